"""What the log says of each event.

To give a new event its sentence, write a function of the event and its entry, and register it with `sentence_of`.
"""

from collections import Counter
from functools import singledispatch

from game.battle import events as ev
from game.battle.history import Entry
from game.battle.snapshot import Ending
from game.explain import words
from game.explain.character_words import by_name, points_spent, those_aboard
from game.explain.encounter_words import EncounterEvent, encounter_sentence
from game.explain.log_line import Name, Sentence
from game.explain.referee_words import referee_act
from game.explain.rulebook import rule_of_outcome
from game.explain.score_words import ground_sentence, harm_sentence
from game.explain.victory_words import result_sentence
from game.rules.damage import LEVEL_OF, Level
from game.rules.geometry import ARCS, distance
from game.rules.movement import Stance
from game.rules.rolls import Roll
from game.rules.targeting import Aim

# How a ship went, and the rule.
_GONE = {
    ev.Cause.DAMAGE: ("is destroyed.", "10.1"),
    ev.Cause.COUNTDOWN: ("runs out of time and is destroyed.", "10.2"),
    ev.Cause.PLANET: ("cannot miss the planet and is destroyed.", "13.2"),
    ev.Cause.CAPTURE: ("is helpless and is captured.", "12.3"),
    ev.Cause.STRUCK: ("is crippled, strikes its colours and is captured.", "16.6"),
    ev.Cause.JUMP: ("jumps to hyperspace.", "12.4"),
    ev.Cause.EDGE: ("leaves the map.", "12.4"),
}
_RELEASES = {
    ev.Release.BROKE_FREE: " breaks free of ",
    ev.Release.LET_GO: " is let go by ",
    ev.Release.OUT_OF_REACH: " is out of the reach of a beam from ",
    ev.Release.OUT_OF_ACTION: " is freed by the failure of a beam from ",
}
_STANCES = {
    Stance.STEADY: "",
    Stance.EVASIVE: ", evading",
    Stance.FULL_EVASIVE: ", fully evasive",
    Stance.FLAT_OUT: ", flat out",
}
_RULE_OF_ENDING = {
    Ending.OBJECTIVE: "13.3",
    Ending.SPOILED: "13.3",
    Ending.LEAD: "16.4",
    Ending.CONCEDED: "",
    Ending.AGREED: "",
}


@singledispatch
def sentence_of(event: object, entry: Entry) -> Sentence:
    """What the log says of an event. Each kind of event registers its own function below."""
    if isinstance(event, EncounterEvent):
        return encounter_sentence(event, entry.after)
    raise TypeError(f"{type(event).__name__} has no sentence in the log")


def _name(entry: Entry, ship: int) -> Name:
    return Name(entry.after.ships[ship].name)


def _about(entry: Entry, ship: int, predicate: str, rule: str, *rolls: Roll | None) -> Sentence:
    """A sentence that begins with a ship's name, or with that of the character who made its rolls."""
    return Sentence(ship, (*by_name(entry, ship, rolls), f" {predicate}"), rule, rolls)


def _against(roll: Roll) -> str:
    return f"({roll.total} against {roll.request.difficulty})"


# The round


@sentence_of.register
def _round_began(event: ev.PhaseBegan, entry: Entry) -> Sentence:
    return Sentence(None, (f"Round {event.round} begins.",), "3")


@sentence_of.register
def _command_rolled(event: ev.CommandRolled, entry: Entry) -> Sentence:
    text = f" rolls {event.roll.total} for Command." if event.roll else " is frozen and rolls no Command."
    return Sentence(event.ship, (*by_name(entry, event.ship, (event.roll,), event.group), text), "3.1", (event.roll,))


@sentence_of.register
def _tie_tossed(event: ev.TieTossed, entry: Entry) -> Sentence:
    first_ship = next((group.ships[0] for group in entry.after.turn.groups if group.name == event.group), None)
    return Sentence(first_ship, (Name(event.group), " wins the toss for a tie."), "3.1", (event.roll,))


@sentence_of.register
def _side_plotted(event: ev.SidePlotted, entry: Entry) -> Sentence:
    side_name = Name(entry.after.map.sides[event.side].name)
    return Sentence(None, ("The plot of ", side_name, " is committed."), "16.1", side=event.side)


@sentence_of.register
def _referee_acted(event: ev.RefereeActed, entry: Entry) -> Sentence:
    return referee_act(event.order, entry)


@sentence_of.register
def _battle_ended(event: ev.BattleEnded, entry: Entry) -> Sentence:
    rule = _RULE_OF_ENDING.get(event.result.ending, "13.4")
    return Sentence(None, (result_sentence(event.result, entry.after),), rule)


# Moving


def _flight(event: ev.ShipMoved) -> str:
    turn = f"turns {abs(event.turn)}° {'left' if event.turn < 0 else 'right'}"
    if event.speed == event.before.speed:
        if not event.speed:
            return f"{turn} at rest" if event.turn else "stays at rest"
        return f"{turn if event.turn else 'holds its course'} at speed {event.speed}"
    if event.speed > event.before.speed:
        throttle = f"speeds up to {event.speed}"
    else:
        throttle = f"slows to {event.speed}" if event.speed else "stops"
    return f"{turn} and {throttle}" if event.turn else throttle


@sentence_of.register
def _ship_moved(event: ev.ShipMoved, entry: Entry) -> Sentence:
    flight = f"{_flight(event)}{_STANCES[event.stance]}"
    if event.sheered_to:
        return _about(entry, event.ship, f"{flight}, but sheers off to keep clear of another ship.", "16.3")
    return _about(entry, event.ship, f"{flight}.", "4.3")


@sentence_of.register
def _jump_plotted(event: ev.JumpPlotted, entry: Entry) -> Sentence:
    return _about(entry, event.ship, f"plots a jump, ready in {words.count(event.rounds, 'round')}.", "12.4")


@sentence_of.register
def _dodge_rolled(event: ev.DodgeRolled, entry: Entry) -> Sentence:
    total, capped = event.roll.total, event.roll.answer.second_total
    also = "" if capped in (None, total) else f" ({capped} against starfighter guns)"
    if event.scale_roll:
        also = f" ({total + event.scale_roll.total} against capital guns)"
    return _about(entry, event.ship, f"dodges with {total}{also}.", "4.4", event.roll, event.scale_roll)


@sentence_of.register
def _shields_rolled(event: ev.ShieldsRolled, entry: Entry) -> Sentence:
    roll = event.roll
    did = f"sets its shields to {words.split_name(event.split)}" if roll.succeeded else "fails to move its shields"
    return _about(entry, event.ship, f"{did} {_against(roll)}.", "4.5", roll)


@sentence_of.register
def _asteroids_rolled(event: ev.AsteroidsRolled, entry: Entry) -> Sentence:
    did = f"takes a {event.hit} hit from an asteroid" if event.hit else "threads the asteroids"
    return _about(entry, event.ship, f"{did} {_against(event.roll)}.", "13.1", event.roll)


# Firing


def _damage_in_words(volley: ev.VolleyFired, damage: Roll) -> str:
    """As in "19D rolls 84 against 56: light damage (22%)"."""
    defence, verdict = volley.plan.defence, volley.verdict
    rolled = f"{words.code(damage.request.code)} rolls {damage.total}"
    if volley.bonus:
        rolled += f" + {volley.bonus.total}"
    resistance = volley.hull.total if volley.hull else defence.shields + defence.hull
    harm = words.harm_done(verdict.outcome, volley.plan.shot.aim)
    if verdict.outcome in LEVEL_OF and verdict.hull_percent:
        harm += f" ({verdict.hull_percent}%)"
    return f"{rolled} against {resistance}: {harm}"


@sentence_of.register
def _volley_fired(volley: ev.VolleyFired, entry: Entry) -> Sentence:
    plan, shot, outcome = volley.plan, volley.plan.shot, volley.verdict.outcome
    lead, target = entry.after.ships[shot.attackers[0]], _name(entry, shot.target)
    who = by_name(entry, lead.id, volley.hit_rolls)
    if len(shot.attackers) > 1:
        who = (Name(lead.identity.group), f" ({len(shot.attackers)} ships)")
    if volley.damage is None:
        parts = (*who, " misses ", target, f" with {words.guns_fired(plan)}.")
        return Sentence(lead.id, parts, "6.1", volley.hit_rolls)
    hits = f" with {words.guns_that_hit(volley.hits, plan)}"
    rule = rule_of_outcome(outcome, plan)
    if volley.lowered_from:
        # The referee lowered it in private, and the dice that judged it would give that away.
        parts = (*who, " hits ", target, f"{hits}: {words.harm_done(outcome, shot.aim)}.")
        return Sentence(lead.id, parts, rule, volley.hit_rolls)
    parts = (*who, " hits ", target, f"{hits}. {_damage_in_words(volley, volley.damage)}.")
    return Sentence(lead.id, parts, rule, (*volley.hit_rolls, volley.damage, volley.hull, volley.bonus))


# Harm


@sentence_of.register
def _shields_lost(event: ev.ShieldsLost, entry: Entry) -> Sentence:
    before, after = event.before, event.after
    arcs = ", ".join(f"{arc} {before.at(arc)} to {after.at(arc)}" for arc in ARCS if before.at(arc) != after.at(arc))
    return _about(entry, event.ship, f"loses {words.count(before.total - after.total, 'shield point')}: {arcs}.", "8.1")


@sentence_of.register
def _ionized(event: ev.Ionized, entry: Entry) -> Sentence:
    takes = f"takes {words.count(event.results, 'ionized result')}"
    if event.in_all > event.results:
        takes += f", {event.in_all} in all"
    if event.frozen_for:
        frozen = f"{takes}, and is frozen for this round and {event.frozen_for - 1} more."
        return _about(entry, event.ship, frozen, "10.5")
    return _about(entry, event.ship, f"{takes}: controls {words.signed_dice(-event.in_all)}.", "10.4")


@sentence_of.register
def _damaged(event: ev.Damaged, entry: Entry) -> Sentence:
    condition = words.CONDITIONS[event.after]
    compounded = f" ({event.hit} on top of {event.before})" if event.before and event.after is not event.hit else ""
    if event.aim is not Aim.HULL:
        system = words.AIMS[event.aim].lower()
        cost = words.system_consequence(event.aim, event.after, entry.after.rules)
        return _about(entry, event.ship, f"has its {system} {condition}{compounded}: {cost}.", "9.5")
    if event.after is Level.DESTROYED:
        return _about(entry, event.ship, f"takes fatal damage{compounded}.", "10.1")
    still = "still " if event.after is event.before else ""
    return _about(entry, event.ship, f"is {still}{condition}{compounded}.", "10.1")


@sentence_of.register
def _effect_rolled(event: ev.EffectRolled, entry: Entry) -> Sentence:
    effect = words.effect_name(event.effect, entry.after.rules)
    if event.countdown:
        effect += f" after {words.count(event.countdown.total, 'round')}"
    text = f"rolls {event.roll.total} for effect: {effect}."
    return _about(entry, event.ship, text, "10.2", event.roll, event.pick, event.countdown)


@sentence_of.register
def _guns_damaged(event: ev.GunsDamaged, entry: Entry) -> Sentence:
    worst_first = sorted(Counter(event.points).items(), reverse=True)
    states = ", ".join(f"{guns} {words.GUN_STATES[points]}" for points, guns in worst_first)
    where = f" in its {event.arc} arc" if event.arc else ""
    return _about(entry, event.ship, f"has {event.battery} guns harmed{where}: {states}.", "9.6")


@sentence_of.register
def _ship_gone(event: ev.ShipGone, entry: Entry) -> Sentence:
    how, rule = _GONE[event.cause]
    return _about(entry, event.ship, how, rule)


# The round's end


@sentence_of.register
def _hold_contested(event: ev.HoldContested, entry: Entry) -> Sentence:
    rolls = f": hull {event.hull.total} against the beam's {event.beam.total}."
    parts = (_name(entry, event.ship), " strains against ", _name(entry, event.hold.captor), rolls)
    return Sentence(event.ship, parts, "12.2", (event.beam, event.hull))


@sentence_of.register
def _pulled(event: ev.Pulled, entry: Entry) -> Sentence:
    pulled = f" is pulled {distance(event.start, event.end):g} toward "
    ending = f" and loses {words.count(event.moves_lost, 'Move')}." if event.moves_lost else "."
    return Sentence(event.ship, (_name(entry, event.ship), pulled, _name(entry, event.captor), ending), "12.2")


@sentence_of.register
def _hold_ended(event: ev.HoldEnded, entry: Entry) -> Sentence:
    captive, captor = entry.after.ships[event.ship], entry.after.ships[event.hold.captor]
    how = _RELEASES[event.why]
    if event.why is ev.Release.OUT_OF_ACTION and not captor.present:
        how = " is freed by the loss of " if captor.damage.condition is Level.DESTROYED else " is left behind by "
    ending = ", but another beam still holds it." if captive.present and captive.held else "."
    return Sentence(event.ship, (Name(captive.name), how, Name(captor.name), ending), "12.2")


@sentence_of.register
def _repair_rolled(event: ev.RepairRolled, entry: Entry) -> Sentence:
    job, roll = words.job_name(event.job, entry.after.rules), event.roll
    if roll is None:
        return _about(entry, event.ship, f"can no longer repair {job}.", "11.2")
    did = "repairs" if roll.succeeded else "fails to repair"
    return _about(entry, event.ship, f"{did} {job} {_against(roll)}.", "11.2", roll)


@sentence_of.register
def _backup_rolled(event: ev.BackupRolled, entry: Entry) -> Sentence:
    shields = entry.after.ships[event.ship].shields
    if event.roll and event.points:
        text = f"raises {event.points} backup points on its {event.arc} arc {_against(event.roll)}."
    elif event.roll:
        text = f"fails to raise a backup shield {_against(event.roll)}."
    elif shields.split.total >= shields.limit:
        text = "needs no backup shield: its shields are full."
    else:
        text = "can no longer raise a backup shield."
    return _about(entry, event.ship, text, "11.3", event.roll)


@sentence_of.register
def _shields_returned(event: ev.ShieldsReturned, entry: Entry) -> Sentence:
    points = words.count(event.points, "shield point")
    return _about(entry, event.ship, f"regains {points} on its {event.arc} arc, with no repair.", "11.1")


@sentence_of.register
def _controls_recovered(event: ev.ControlsRecovered, entry: Entry) -> Sentence:
    results = words.count(event.ionized, "ionized result") if event.ionized else "no ionized result"
    if event.thawed:
        return _about(entry, event.ship, f"is no longer frozen, and has {results} left.", "10.5")
    return _about(entry, event.ship, f"has {results} left.", "10.4")


@sentence_of.register
def _strain_changed(event: ev.StrainChanged, entry: Entry) -> Sentence:
    if not event.after:
        return _about(entry, event.ship, "is rested, and has no strain left.", "16.2")
    change = "is strained by evading" if event.after > event.before else "rests"
    cost = f"strain {event.before} to {event.after}, dodge {words.signed_dice(-event.after)}"
    return _about(entry, event.ship, f"{change}: {cost}.", "16.2")


# Characters


@sentence_of.register
def _force_point_spent(event: ev.ForcePointSpent, entry: Entry) -> Sentence:
    text = f" spends a Force Point: skills are doubled for the round ({event.left} left)."
    return Sentence(event.ship, (Name(event.character), text), "15.5")


@sentence_of.register
def _character_points_spent(event: ev.CharacterPointsSpent, entry: Entry) -> Sentence:
    return points_spent(event)


@sentence_of.register
def _characters_endangered(event: ev.CharactersEndangered, entry: Entry) -> Sentence:
    return those_aboard(event, entry)


# The score


@sentence_of.register
def _harm_scored(event: ev.HarmScored, entry: Entry) -> Sentence:
    return harm_sentence(event, entry.after)


@sentence_of.register
def _ground_scored(event: ev.GroundScored, entry: Entry) -> Sentence:
    return ground_sentence(event, entry.after.map)
