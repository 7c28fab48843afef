"""Itemised sums: a total with each of its reasons."""

from typing import NamedTuple

from game.explain import words
from game.rules.modifiers import SumTerms, code_of, number_of
from game.rules.plan import Attack, Plan
from game.rules.rule_set import RuleSet


class Sum(NamedTuple):
    """A total and its terms, as they are shown."""

    name: str
    total: str
    items: tuple[tuple[str, str, str], ...]  # the label, the value and the rule of each term

    def __str__(self) -> str:
        terms = ", ".join(f"{label} {value}" for label, value, _ in self.items)
        return f"{self.name} {self.total}: {terms}"


def dice_sum(name: str, terms: SumTerms) -> Sum:
    """A sum that comes to a die code."""
    return Sum(name, words.code(code_of(terms)), tuple(words.itemised(terms)))


def _number_sum(name: str, terms: SumTerms, case: str = "") -> Sum:
    """A sum that comes to a plain number."""
    return Sum(name, words.number(number_of(terms)), tuple(words.itemised(terms, case)))


def difficulty_sum(attack: Attack, rules: RuleSet) -> Sum:
    """What one ship's guns need to hit."""
    return _number_sum("Difficulty", attack.terms, words.speed_case_name(attack.relative_speed, rules))


def to_hit_sums(plan: Plan, rules: RuleSet) -> tuple[Sum, ...]:
    """The sums of a roll to hit: each different pool, then each different difficulty."""
    pools = [dice_sum("Attack", lot.terms) for attack in plan.attacks for lot in attack.lots]
    difficulties = [difficulty_sum(attack, rules) for attack in plan.attacks]
    return tuple(dict.fromkeys(pools + difficulties))


def defence_sum(plan: Plan) -> Sum:
    """What the damage must beat: points, or the hull roll's dice."""
    if plan.defence.hull_roll is None:
        return _number_sum("Defence", plan.defence_terms)
    return dice_sum("Hull roll", plan.defence_terms)
