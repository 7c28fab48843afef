"""The figures of a rule set by name, for the placeholders of the rulebook and of lessons."""

from game.battle import hangars, score
from game.battle.elbow_room import ARRIVAL_GAP
from game.content.maps.reader import DEFAULT_GROUND_POINTS
from game.explain import words
from game.explain.rule_words import value_in_words
from game.rules import effects, hyperspace, scoring, tractor, weapons
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.grouped_fire import scaled_hits, volley_damage
from game.rules.movement import Stance
from game.rules.rule_set import ChartRow, RuleSet, SpeedAdds
from game.rules.strain import strain_after
from game.rules.targeting import SYSTEMS, Aim

_SPEED_ADDS = {
    SpeedAdds.NOTHING: "Nothing",
    SpeedAdds.DIFFERENCE: "The difference of the speeds",
    SpeedAdds.TARGET: "The target's speed",
    SpeedAdds.ATTACKER: "The attacker's speed",
    SpeedAdds.SUM: "The sum of the speeds",
}
# The keys whose numbers are of dice, and read as "2D".
_OF_DICE = ("further_hit_dice", "vital_penalty", "vital_hull_dice", "scale_dice")
_HULL_BANDS = ("ionized", "light", "heavy", "severe")


def rule_figures(rules: RuleSet) -> dict[str, object]:
    """Every key of the rule set as it reads in a sentence, and the figures that follow from the keys."""
    derived = _of_hull_bands(rules) | _of_systems(rules) | _of_the_match(rules) | _of_encounters(rules)
    return _of_keys(rules) | derived | _examples(rules) | _constants()


def _of_keys(rules: RuleSet) -> dict[str, object]:
    figures: dict[str, object] = {}
    for key, value in rules.by_key().items():
        if isinstance(value, ChartRow):
            figures[f"{key}.to_hit"] = words.signed_dice(-value.penalty) if value.penalty else "No change"
            figures[f"{key}.damage"] = _chart_damage(value)
        elif isinstance(value, SpeedAdds):
            figures[key] = _SPEED_ADDS[value]
        elif key in _OF_DICE:
            figures[key] = Dice(value)
        else:
            figures[key] = value if type(value) is int else value_in_words(value)
    return figures | {"same_direction": f"{rules.same_direction_angle}°", "approaching": f"{rules.approaching_angle}°"}


def _chart_damage(row: ChartRow) -> str:
    parts = []
    if row.damage_penalty:
        parts.append(words.signed_dice(-row.damage_penalty))
    if row.bonus:
        parts.append(f"{words.signed_dice(row.bonus)} if it penetrates the shields")
    return ", then ".join(parts) or "No change"


def _of_hull_bands(rules: RuleSet) -> dict[str, object]:
    """The percentages of each outcome, as in `band.light`."""
    figures: dict[str, object] = {}
    least = 1
    for name, top in zip(_HULL_BANDS, rules.hull_bands, strict=True):
        figures[f"band.{name}"] = f"{least}% to {top}%" if least < top else f"{top}%"
        least = top + 1
    return figures | {"band.destroyed": f"{least}% or more"}


def _of_systems(rules: RuleSet) -> dict[str, object]:
    """What each level of each system costs, as in `loss.engines.light`."""
    figures: dict[str, object] = {}
    for aim in SYSTEMS:
        for level in (Level.LIGHT, Level.HEAVY, Level.SEVERE):
            if aim is Aim.ENGINES:
                loss = words.system_consequence(aim, level, rules).removeprefix("speed ")
            else:
                loss = words.signed_dice(-getattr(rules, f"{aim.name.lower()}_loss")[level - 1])
            figures[f"loss.{aim.name.lower()}.{level}"] = loss
    return figures


def strain_change(stance: Stance) -> int:
    """What a round in this stance does to a strain that is neither at 0 nor near its limit."""
    midway = 10
    return strain_after(midway, stance, 2 * midway) - midway


def _of_the_match(rules: RuleSet) -> dict[str, object]:
    """The figures of section 16."""
    strain: dict[str, object] = {f"strain.{each.name.lower()}": words.signed(strain_change(each)) for each in Stance}
    return strain | {
        "score.condition": words.listed((f"{share}%" for share in rules.condition_scores), "or"),
        "score.system": words.listed((f"{share}%" for share in rules.system_scores), "or"),
        "fleet_stake": f"{scoring.FLEET_STAKE:,}",
        "most_while_afloat": scoring.MOST_WHILE_AFLOAT,
        "fled_score": scoring.FLED_SCORE,
        "destroyed_score": scoring.DESTROYED_SCORE,
        "holding_odds": scoring.HOLDING_ODDS,
        "crippling_quarters": scoring.CRIPPLING_QUARTERS,
        "ground_points": DEFAULT_GROUND_POINTS,
        "middle_radius": score.MIDDLE_RADIUS,
    }


def _of_encounters(rules: RuleSet) -> dict[str, object]:
    """The figures of section 17."""
    return {
        "arrival_gap": max(ARRIVAL_GAP, rules.clearance),
        "launch_ahead": hangars.LAUNCH_AHEAD,
        "launch_gap": max(hangars.LAUNCH_GAP, rules.clearance),
        "no_jump_margin": hyperspace.NO_JUMP_MARGIN,
        "hasty_difficulty": hyperspace.hasty_difficulty(rules.astrogation),
    }


def _examples(rules: RuleSet) -> dict[str, object]:
    """The rulebook's worked examples, and the multiples that it quotes."""
    sample_hits = rules.sample_size // 2 + 1
    sampled_guns = 4 * rules.sample_size
    scaled = scaled_hits(sample_hits, rules.sample_size, sampled_guns)
    return {
        "example.7d": rules.points(Dice(7)),
        "example.3d2": rules.points(Dice(3, 2)),
        "example.three_hits": volley_damage(Dice(4), 3, rules.further_hit_dice),
        "example.sample": f"{words.count(sample_hits, 'hit')} of {rules.sample_size} is {scaled} of {sampled_guns}",
        "rounds_to_jump": words.count(rules.jump_rounds, "round"),
        "vital_points": rules.points(Dice(rules.vital_hull_dice)),
        "scale_points": rules.points(Dice(rules.scale_dice)),
    }


def _constants() -> dict[str, object]:
    """The figures that lessons quote and no rule set changes."""
    return {
        "average_die": Dice(1).mean,
        "one_die": Dice(1),
        "gun_impaired": weapons.GUN_IMPAIRED,
        "gun_inoperable": weapons.GUN_INOPERABLE,
        "gun_destroyed": weapons.GUN_DESTROYED,
        "frozen_rounds": effects.FROZEN_ROUNDS,
        "yielding_pull": tractor.YIELDING_PULL,
    }
