"""The log: a sentence for every event, with its rule and its rolls."""

from collections import Counter

from game.battle import events as ev
from game.battle.history import Entry
from game.battle.snapshot import Phase, Snapshot
from game.explain import words
from game.explain.line import Line, Name, Said
from game.explain.referee_words import referee_act
from game.explain.rulebook import rule_of_outcome
from game.rules.damage import LEVEL_OF, Level
from game.rules.geometry import ARCS, distance
from game.rules.movement import Stance
from game.rules.rolls import Roll
from game.rules.targeting import Aim

# What follows a ship's name in its sentence, the rule, and the rolls.
_Predicate = tuple[str, str, *tuple[Roll | None, ...]]

_GONE = {
    ev.Cause.DAMAGE: (" is destroyed.", "10.1"),
    ev.Cause.COUNTDOWN: (" runs out of time and is destroyed.", "10.2"),
    ev.Cause.PLANET: (" cannot miss the planet and is destroyed.", "13.2"),
    ev.Cause.CAPTURE: (" is helpless and is captured.", "12.3"),
    ev.Cause.JUMP: (" jumps to hyperspace.", "12.4"),
    ev.Cause.EDGE: (" leaves the map.", "12.4"),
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


def lines_of(entry: Entry) -> list[Line]:
    """One line for each event, but for the beginnings of phases within a round."""
    lines = []
    round_, phase = entry.before.turn.round, entry.before.turn.phase
    for event in entry.events:
        if isinstance(event, ev.PhaseBegan):
            round_, phase = event.round, event.phase
            if phase is not Phase.COMMAND:
                continue
        said = _say(event, entry)
        tag = {ev.RefereeActed: "Referee", ev.BattleEnded: "Result"}.get(type(event), phase.capitalize())
        side = None if said.ship is None else entry.after.ships[said.ship].side
        rolls = tuple(roll for roll in said.rolls if roll)
        lines.append(Line(tag, round_, side, said.ship, said.parts, said.rule, event, rolls))
    return lines


def _say(event: ev.Event, entry: Entry) -> Said:
    snapshot = entry.after
    match event:
        case ev.PhaseBegan():
            return Said(None, (f"Round {event.round} begins.",), "3")
        case ev.CommandRolled(group, ship, roll):
            text = f" rolls {roll.total} for Command." if roll else " is frozen and rolls no Command."
            return Said(ship, (Name(group), text), "3.1", (roll,))
        case ev.TieTossed(group, roll):
            first = next((g.ships[0] for g in snapshot.turn.groups if g.name == group), None)
            return Said(first, (Name(group), " wins the toss for a tie."), "3.1", (roll,))
        case ev.VolleyFired():
            return _volley(event, snapshot)
        case ev.RefereeActed(order):
            return referee_act(order, entry)
        case ev.BattleEnded(result):
            rule = {"objective": "13.3", "spoiled": "13.3", "conceded": "", "agreed": ""}.get(result.ending, "13.4")
            return Said(None, (words.result_sentence(result, snapshot),), rule)
        case ev.HoldContested() | ev.Pulled() | ev.HoldEnded():
            return _tractor(event, snapshot)
        case ev.BackupRolled(ship_id, _, None):
            name, shields = snapshot.ships[ship_id].name, snapshot.ships[ship_id].shields
            full = shields.split.total >= shields.limit
            text = " needs no backup shield: its shields are full." if full else " can no longer raise a backup shield."
            return Said(ship_id, (Name(name), text), "11.3")
    text, rule, *rolls = _deed(event) or _harm(event)
    return Said(event.ship, (Name(snapshot.ships[event.ship].name), text), rule, tuple(rolls))


def _check(roll: Roll) -> str:
    return f"{roll.total} against {roll.request.difficulty}"


def _deed(event: ev.Event) -> _Predicate | None:
    match event:
        case ev.ShipMoved():
            return _move(event), "4.3"
        case ev.JumpPlotted(_, rounds):
            return f" plots a jump, ready in {words.count(rounds, 'round')}.", "12.4"
        case ev.DodgeRolled(_, roll):
            capped = roll.answer.second_total
            also = "" if capped in (None, roll.total) else f" ({capped} against starfighter guns)"
            return f" dodges with {roll.total}{also}.", "4.4", roll
        case ev.ShieldsRolled(_, split, roll):
            did = f"sets its shields to {words.split_name(split)}" if roll.succeeded else "fails to move its shields"
            return f" {did} ({_check(roll)}).", "4.5", roll
        case ev.AsteroidsRolled(_, roll, hit):
            did = f"takes a {hit} hit from an asteroid" if hit else "threads the asteroids"
            return f" {did} ({_check(roll)}).", "13.1", roll
        case ev.RepairRolled(_, job, roll):
            if roll is None:
                return f" can no longer repair {words.job_name(job)}.", "11.2"
            did = "repairs" if roll.succeeded else "fails to repair"
            return f" {did} {words.job_name(job)} ({_check(roll)}).", "11.2", roll
        case ev.BackupRolled(_, arc, Roll() as roll, points):
            did = f"raises {points} backup points on its {arc} arc" if points else "fails to raise a backup shield"
            return f" {did} ({_check(roll)}).", "11.3", roll
    return None


def _harm(event: ev.Event) -> _Predicate:
    match event:
        case ev.ShieldsLost(_, before, after):
            arcs = [f"{arc} {before.at(arc)} to {after.at(arc)}" for arc in ARCS if before.at(arc) != after.at(arc)]
            return f" loses {words.count(before.total - after.total, 'shield point')}: {', '.join(arcs)}.", "8.1"
        case ev.Ionized(_, results, in_all, frozen_for):
            text = f" takes {words.count(results, 'ionized result')}{f', {in_all} in all' if in_all > results else ''}"
            frozen = f"{text}, and is frozen for this round and {frozen_for - 1} more."
            return (frozen, "10.5") if frozen_for else (f"{text}: controls {words.signed_dice(-in_all)}.", "10.4")
        case ev.Damaged():
            return _damaged(event), "10.1" if event.aim is Aim.HULL else "9.5"
        case ev.EffectRolled(_, _, roll, effect, pick, countdown):
            when = f" after {words.count(countdown.total, 'round')}" if countdown else ""
            return f" rolls {roll.total} for effect: {words.effect_name(effect)}{when}.", "10.2", roll, pick, countdown
        case ev.GunsDamaged(_, battery, points, arc):
            states = (f"{guns} {words.GUN_STATES[state]}" for state, guns in sorted(Counter(points).items())[::-1])
            return f" has {battery} guns harmed{f' in its {arc} arc' if arc else ''}: {', '.join(states)}.", "9.6"
        case ev.ShipGone(_, _, cause):
            return _GONE[cause]
        case ev.ControlsRecovered(_, ionized, thawed):
            left = f"has {words.count(ionized, 'ionized result')} left" if ionized else "has no ionized result left"
            return (f" is no longer frozen, and {left}.", "10.5") if thawed else (f" {left}.", "10.4")
    raise TypeError(event)


def _move(event: ev.ShipMoved) -> str:
    was, speed = event.before.speed, event.speed
    turn = f"turns {abs(event.turn)}° {'left' if event.turn < 0 else 'right'}" if event.turn else "holds its course"
    if speed == was:
        text = f"{turn} at speed {speed}" if speed else f"{turn} at rest" if event.turn else "stays at rest"
    else:
        change = f"speeds up to {speed}" if speed > was else f"slows to {speed}" if speed else "stops"
        text = f"{turn} and {change}" if event.turn else change
    return f" {text}{_STANCES[event.stance]}."


def _damaged(event: ev.Damaged) -> str:
    compounded = f" ({event.hit} on top of {event.before})" if event.before and event.after is not event.hit else ""
    if event.aim is not Aim.HULL:
        system, cost = words.AIMS[event.aim].lower(), words.system_consequence(event.aim, event.after)
        return f" has its {system} {words.CONDITIONS[event.after]}{compounded}: {cost}."
    if event.after is Level.DESTROYED:
        return f" takes fatal damage{compounded}."
    return f" is {'still ' if event.after is event.before else ''}{words.CONDITIONS[event.after]}{compounded}."


def _volley(volley: ev.VolleyFired, snapshot: Snapshot) -> Said:
    plan, shot = volley.plan, volley.plan.shot
    lead, target = snapshot.ships[shot.attackers[0]], Name(snapshot.ships[shot.target].name)
    who: tuple[str, ...] = (Name(lead.name),)
    if len(shot.attackers) > 1:
        who = (Name(lead.identity.group), f" ({len(shot.attackers)} ships)")
    rolls = (*volley.hit_rolls, volley.damage, volley.hull, volley.bonus)
    if volley.damage is None:
        return Said(lead.id, (*who, " misses ", target, f" with {words.guns_fired(plan)}."), "6.1", rolls)
    rolled = f"{words.code(volley.damage.request.code)} rolls {volley.damage.total}"
    bonus = f" + {volley.bonus.total}" if volley.bonus else ""
    against = volley.hull.total if volley.hull else plan.defence.shields + plan.defence.hull
    outcome = volley.verdict.outcome
    result = words.harm_done(outcome, shot.aim)
    if outcome in LEVEL_OF and volley.verdict.hull_percent:
        result += f" ({volley.verdict.hull_percent}%)"
    if volley.lowered_from:
        result += f", lowered by the referee from {volley.lowered_from}"
    text = f" with {words.guns_that_hit(volley.hits, plan)}. {rolled}{bonus} against {against}: {result}."
    return Said(lead.id, (*who, " hits ", target, text), rule_of_outcome(outcome, plan), rolls)


def _tractor(event: ev.HoldContested | ev.Pulled | ev.HoldEnded, snapshot: Snapshot) -> Said:
    captive = Name(snapshot.ships[event.ship].name)
    captor = Name(snapshot.ships[event.captor if isinstance(event, ev.Pulled) else event.hold.captor].name)
    match event:
        case ev.HoldContested(_, _, beam, hull):
            text = f": hull {hull.total} against the beam's {beam.total}."
            return Said(event.ship, (captive, " strains against ", captor, text), "12.2", (beam, hull))
        case ev.Pulled(_, _, start, end, moves):
            lost = f" and loses {words.count(moves, 'Move')}." if moves else "."
            return Said(event.ship, (captive, f" is pulled {distance(start, end):g} toward ", captor, lost), "12.2")
    ship = snapshot.ships[event.ship]
    ending = ", but another beam still holds it." if ship.present and ship.held else "."
    return Said(event.ship, (captive, _RELEASES[event.why], captor, ending), "12.2")
