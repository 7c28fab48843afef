"""A rule set on one page, to hand round a table: what was changed, its tables, and a worked example."""

from collections.abc import Iterator
from typing import NamedTuple

from game.content import library
from game.content.rule_sets.files import starting_set
from game.explain.bands import spans
from game.explain.laboratory.examples import EXAMPLES
from game.explain.laboratory.rule_keys import key_title, value_in_brief
from game.explain.laboratory.trials import roll_once
from game.explain.reports.page import Portrait, filled_page
from game.explain.rule_figures import rule_figures
from game.explain.rulebook import rulebook
from game.explain.volleys.account import VolleyAccount, volley_of
from game.explain.volleys.stages import stages_of
from game.rules.damage import BAND_OUTCOMES, LEVEL_OF, MARGIN_BANDS, Outcome
from game.rules.odds import chance_of_effect, outcome_odds
from game.rules.rule_set import NAMED_SETS, RuleSet

_THROWS = 60  # of the example's volley, to find one that shows the rules at work
# The classes whose points are worked out, from small to large.
_CLASSES = ("corellian-corvette", "nebulon-b-frigate", "imperial-star-destroyer")


class ChangedKey(NamedTuple):
    """A key that differs from the bundled set's."""

    title: str
    value: str
    was: str


def _throws(rules: RuleSet) -> Iterator[VolleyAccount]:
    snapshot, shot = EXAMPLES[0].set_up(rules)
    return (volley_of(*roll_once(snapshot, shot, seed)) for seed in range(_THROWS))


def worked_example(rules: RuleSet) -> VolleyAccount:
    """A broadside at a frigate, really rolled under these rules.

    It is the first throw that damages the ship and leaves it afloat, or else the first that does anything.
    """

    def interest(volley: VolleyAccount) -> tuple[bool, bool]:
        outcome = volley.verdict.outcome
        return outcome in LEVEL_OF and outcome is not Outcome.DESTROYED, outcome is not Outcome.NONE

    return max(_throws(rules), key=interest)


def handout(rules: RuleSet, portrait: Portrait) -> str:
    """One self-contained HTML page."""
    bundled = NAMED_SETS[rules.set]
    changes = [
        ChangedKey(key_title(key), value_in_brief(value), value_in_brief(getattr(bundled, key)))
        for key, value in rules.changes().items()
    ]
    start = starting_set(rules)
    name = start.name if start.saved_as else f"The {start.set} rules"
    volley = worked_example(rules)
    tables = {
        id: passage.table
        for id, rule in rulebook(rules).items()
        for passage in reversed(rule.passages)
        if passage.table
    }
    percents = spans([1, *(top + 1 for top in rules.hull_bands)], "%")
    return filled_page(
        "handout.html",
        volley.snapshot.ships,
        portrait,
        title=f"{name}, amended" if rules.changes_from(start) else name,
        rules=rules,
        figures=rule_figures(rules),
        changes=changes,
        tables=tables,
        bands=list(zip(BAND_OUTCOMES, percents, spans(MARGIN_BANDS), strict=True)),
        classes=[library.ship_class(id) for id in _CLASSES],
        attacker=volley.snapshot.ships[0],
        volley=volley,
        stages=stages_of(volley),
        chance=chance_of_effect(outcome_odds(volley.plan)),
    )
