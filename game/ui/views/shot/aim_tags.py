"""What each part of a target offers a shot: its price, its exact chance, and what it can score."""

from typing import NamedTuple

from game.battle.long_shots import long_shot_chance
from game.battle.planning import plan_shot
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.prizes import Prospect, aim_sentence, prospect_of
from game.play.hidden_ships import is_hidden
from game.rules.damage import Level
from game.rules.odds import chance_of_damage, chance_of_effect
from game.rules.plan import Shot
from game.rules.rule_set import ChartRow, RuleSet
from game.rules.targeting import SYSTEMS, Aim, chart_row
from game.tactics.forecast import odds_of
from game.ui.views.ship_parts import ShipPart
from game.ui.views.shot import choosing
from game.ui.views.shot.choosing import Alternative

_DRAWN_AS = {
    Aim.ENGINES: "The engines",
    Aim.MANEUVER: "The thrusters",
    Aim.FIRE_CONTROL: "The fire control dishes",
    Aim.COMMAND: "The bridge",
}


class AimTag(NamedTuple):
    """One part of the target, and the shot that a click on it would choose."""

    part: ShipPart
    name: str
    shot: Shot
    refused: str | None
    price: int  # in dice, lost to hit
    level: Level  # of the damage that a system has already
    chance: float | None  # of damaging it; None if the shot is refused or the target's figures are hidden
    singly: bool  # the guns fire one by one, and the chance is the first one's
    prospect: Prospect | None  # only under a running score
    long_shot: float | None  # its chance of any effect, if that is too small for it to be fired
    tip: str


def aim_tags(snapshot: Snapshot, shot: Shot) -> list[AimTag]:
    return [_tag(snapshot, part, alternative) for part, alternative in choosing.aims(snapshot, shot).items()]


def _tag(snapshot: Snapshot, part: ShipPart, alternative: Alternative) -> AimTag:
    shot, refused = alternative
    rules = snapshot.rules
    target = snapshot.ships[shot.target]
    place = target.ship_class.battery_named(part.battery)
    row = chart_row(part.aim, rules, None if place is None else target.ship_class.batteries[place].kind)
    sentences = [_what_it_is(target, part, rules), *_price_sentences(row)]
    chance = prospect = long_shot = None
    singly = False
    if not refused and not is_hidden(target):
        odds = odds_of(snapshot, shot)
        chance = chance_of_damage(odds)
        at_vital = f", at vital level {shot.vital}" if shot.vital else ""
        plan = plan_shot(snapshot, shot)
        singly, long_shot = plan.singly, long_shot_chance(snapshot, plan)
        whose = "One gun's chance" if singly else "Chance"
        sentences.append(f"{whose} to damage it{at_vital}: {words.percent(chance)}.")
        if long_shot is not None:
            sentences.insert(0, str(choosing.why_too_long(snapshot, shot)))
        elif rules.least_chance and not singly:
            sentences.append(f"Chance of any effect: {words.percent(chance_of_effect(odds), 0)}.")
        if rules.running_score:
            prospect = prospect_of(snapshot, shot, odds) if long_shot is None else None
            sentences.append(aim_sentence(snapshot, target, shot))
    level = target.damage.level(part.aim) if part.aim is not Aim.WEAPONS else Level.INTACT
    name = part.battery or words.AIMS[part.aim]
    return AimTag(
        part, name, shot, refused, row.penalty, level, chance, singly, prospect, long_shot, " ".join(sentences)
    )


def _what_it_is(target: Ship, part: ShipPart, rules: RuleSet) -> str:
    if part.aim in SYSTEMS:
        levels = (level for level in Level if level)
        costs = "; ".join(f"{level}: {words.system_consequence(part.aim, level, rules)}" for level in levels)
        return f"{_DRAWN_AS[part.aim]}, now {target.damage.level(part.aim)}. {words.capitalised(costs)}."
    if part.aim is Aim.WEAPONS:
        working = choosing.working_guns(target, part.battery)
        return (
            f"{part.battery}, with {words.count(working, 'gun')} working. "
            "Counter-battery fire deals the damage as points to the guns that you name."
        )
    return "The hull: damage falls on the ship itself."


def _price_sentences(row: ChartRow) -> list[str]:
    sentences = []
    if row.penalty:
        sentences.append(f"Aiming here is {words.signed_dice(-row.penalty)} to hit.")
    if row.bonus:
        sentences.append(f"Damage is {words.signed_dice(row.bonus)} if the hit penetrates the shields.")
    if row.damage_penalty:
        sentences.append(f"Damage is {words.signed_dice(-row.damage_penalty)}.")
    return sentences
