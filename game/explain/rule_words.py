"""A rule set in words: which one is in force, and the values of its keys."""

from game.explain import words
from game.rules.rule_set import ChartRow, DamageRule, RuleSet


def value_in_words(value: object) -> str:
    """The value of one key, as a file spells it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, ChartRow):
        columns = [f"{column} = {dice}" for column, dice in value._asdict().items()]
        return f"{{ {', '.join(columns)} }}"
    if isinstance(value, tuple):
        return str(list(value))
    return f'"{value}"' if isinstance(value, str) else str(value)


def keys_in_words(keys: dict[str, object]) -> str:
    """Some keys with their values, as in "points_a_die = 12 and wild_die = true"."""
    return words.listed(f"{key} = {value_in_words(value)}" for key, value in keys.items())


def rules_in_words(rules: RuleSet) -> str:
    """The named set and every key that differs from it, as in "the table rules, with points_a_die = 12"."""
    changes = keys_in_words(rules.changes())
    said = f"the {rules.set} rules, with {changes}" if changes else f"the {rules.set} rules"
    return f"{said} (from the set “{rules.name}”)" if rules.saved_as else said


def rules_in_brief(rules: RuleSet) -> str:
    """What a player most needs to know of the rules, in a line."""
    notes = [
        "House-rule damage" if rules.damage is DamageRule.POINTS else "Damage by the book",
        "relative speed" if rules.relative_speed else "no relative speed",
    ]
    if rules.orders_together:
        notes.append("secret plots")
    if rules.running_score:
        notes.append("running score")
    if rules.strain_limit:
        notes.append("strain")
    if rules.strike_range:
        notes.append("prizes")
    if rules.least_chance:
        notes.append(f"no shots under {rules.least_chance}%")
    if rules.flak_limit:
        notes.append("short flak")
    if not rules.targeting_chart:
        notes.append("no aimed shots")
    if rules.sample_rolls:
        notes.append(f"samples of {rules.sample_size} guns")
    if rules.wild_die:
        notes.append("wild die")
    if rules.tractor_limit:
        notes.append("limited tractor beams")
    return " · ".join(notes)
