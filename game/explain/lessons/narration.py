"""Filling the placeholders of a step's narration from the battle, so that no figure in a lesson is typed in."""

import re
from collections.abc import Mapping

from game.battle.courses import turn_limit
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steps.rolls import BadStep
from game.battle.steps.walkthrough import Taken
from game.content.maps.steps import BOOK_SHOWS, DrillStep, TryStep
from game.content.reading.spelling import suggestion, word_key
from game.explain import words
from game.explain.lessons.contrast import Case, contrast
from game.explain.rule_figures import rule_figures
from game.explain.volleys.account import VolleyAccount, volleys_of
from game.rules import dice, effects, weapons
from game.rules.damage import Outcome
from game.rules.modifiers import Source
from game.rules.movement import Stance
from game.rules.odds import chance_of_effect, kill_chance, outcome_odds
from game.rules.plan import Plan

Figures = Mapping[str, object]

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


def fill(text: str, figures: Figures, key: str = "say") -> str:
    """The text with its placeholders filled. Raises `BadStep` for one that this step has no figure for."""
    keyed = {word_key(name): value for name, value in figures.items()}

    def figure(match: re.Match[str]) -> str:
        if (name := word_key(match[1])) not in keyed:
            raise BadStep(key, f"this step has no figure {match[0]}. {suggestion(name, figures)}".rstrip("."))
        return str(keyed[name])

    return _PLACEHOLDER.sub(figure, text)


def refill(text: str, figures: Figures) -> str:
    """The text filled as by `fill`, for a step that has changed since it was read. A figure that it lacks is a dash."""
    keyed = {word_key(name): value for name, value in figures.items()}
    return _PLACEHOLDER.sub(lambda match: str(keyed.get(word_key(match[1]), words.DASH)), text)


def _prefixed(prefix: str, figures: Figures) -> dict[str, object]:
    return {f"{prefix}.{name}": value for name, value in figures.items()}


def figures_of(taken: Taken) -> Figures:
    """A step's own figures, the rules', and each ship's after the step."""
    return _of_step(taken) | battle_figures(taken.after)


def battle_figures(snapshot: Snapshot) -> dict[str, object]:
    """The rules' figures, and each ship's."""
    figures = _prefixed("rule", rule_figures(snapshot.rules))
    for ship in snapshot.ships:
        figures |= _prefixed(ship.name, _of_ship(ship))
    return figures


def _of_ship(ship: Ship) -> Figures:
    listed = ship.ship_class
    return {
        "hull_code": listed.hull,
        "hull": ship.hull_value,
        "shield_code": listed.shields,
        "shields": ship.shields.split.total,
        "shield_limit": ship.shields.limit,
        "backup": dice.Dice(ship.shields.backup_dice),
        "speed": ship.velocity.speed,
        "top_speed": ship.top_speed,
        "condition": words.CONDITIONS[ship.damage.condition],
        "turn_limit": f"{turn_limit(ship, Stance.STEADY)}°",
        "command": ship.command,
        "ionized": ship.ionized,
        "freezes_at": effects.results_to_freeze(listed.maneuverability, ship.rules.freeze_at),
        "working_guns": ship.working_guns,
    }


def _of_step(taken: Taken) -> dict[str, object]:
    step = taken.step
    figures = _of_plan(taken.plan) if taken.plan else {}
    if taken.entry and (volleys := volleys_of(taken.entry)):
        figures |= _of_volley(volleys[0])
    if taken.plan and step.show in BOOK_SHOWS:
        figures |= _prefixed("book", _of_case(contrast(taken.before, taken.plan.shot).book))
    if taken.difficulty is not None:
        figures |= {"difficulty": taken.difficulty, "chance": words.percent(taken.chance or 0)}
        if taken.entry:
            figures["check"] = taken.entry.rolls[0].total
    if isinstance(step, TryStep):
        percents = [f"{chance}%" for chance in (step.chance_over, step.chance_under) if chance is not None]
        goal = {"difficulty": step.difficulty_under, "guns": step.guns_at_most, "chance": next(iter(percents), None)}
        figures |= _prefixed("goal", {name: value for name, value in goal.items() if value is not None})
    if isinstance(step, DrillStep):
        figures["goal.rounds"] = step.rounds
    return figures


def _of_plan(plan: Plan) -> dict[str, object]:
    attack = plan.attacks[0]
    odds = outcome_odds(plan)
    figures: dict[str, object] = {
        "guns": plan.guns,
        "pool": words.pools(plan),
        "difficulty": words.difficulties(plan),
        "distance": words.number(attack.distance),
        "range_number": weapons.RANGE_NUMBER[attack.band],
        "aim_penalty": dice.Dice(-sum(term.dice for term in attack.lots[0].terms if term.source is Source.AIM)),
        "bonus_dice": dice.Dice(plan.bonus),
        "named_guns": len(plan.guns_named),
        "weapon": words.code(plan.damage),
        "shields": plan.defence.shields,
        "hull": plan.defence.hull_roll or plan.defence.hull,
        "defence": plan.defence.hull_roll or plan.defence.shields + plan.defence.hull,
        "hit_chance": words.hit_chance_in_words(plan),
        "harm_chance": words.percent(chance_of_effect(odds)),
        "kill_chance": words.percent(kill_chance(plan)),
        **_prefixed("cap", plan.caps._asdict()),
        **_prefixed("chance", {outcome: words.percent(odds.get(outcome, 0)) for outcome in Outcome}),
    }
    if speed := attack.relative_speed:
        figures |= {"speed_modifier": speed.modifier, "angle": f"{speed.angle}°"}
    return figures


def _of_case(case: Case) -> dict[str, object]:
    if not case.volleys:
        return {}
    return {
        "shots": case.shots,
        "difficulty": case.difficulty,
        "defence": case.plan.defence.hull_roll,
        "hit_chance": case.hit_chance,
        "harm_chance": case.harm_chance,
        "kill_chance": case.kill_chance,
    }


def _of_volley(volley: VolleyAccount) -> dict[str, object]:
    fired, verdict = volley.fired, volley.verdict
    rolls = {"damage": fired.damage, "hull_roll": fired.hull, "bonus": fired.bonus}
    return {
        "hits": fired.hits,
        **({"dice": words.code(fired.damage.request.code)} if fired.damage else {}),
        **{name: roll.total for name, roll in rolls.items() if roll},
        "excess": words.number(verdict.excess),
        "shields_lost": verdict.shields_lost,
        "hull_damage": verdict.hull_damage,
        "percent": f"{verdict.hull_percent}%",
        "gun_points": verdict.gun_points,
        "outcome": words.outcome_name(verdict.outcome, volley.plan.shot.aim).lower(),
    }
