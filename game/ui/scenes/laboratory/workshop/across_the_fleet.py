"""Who can hurt whom, under two rule sets."""

from functools import partial

from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.laboratory.matchups import Matchup, Matchups, both_ways
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Label, Row, Scroll, Widget
from game.ui.scenes.laboratory.background_figures import LatestResult
from game.ui.scenes.laboratory.charts import view_frame, working
from game.ui.scenes.laboratory.fleet_choice import FleetChoice
from game.ui.scenes.laboratory.matchup_grid import MatchupCell, TryOut, chance_in_brief, how_it_fires, matchup_grid
from game.ui.scenes.laboratory.workshop.rule_pair import SET_COLOURS, RulePair
from game.ui.shell.scene import Scene

_TITLE = "Who can hurt whom, by two sets"
_LIKELY = 0.5
_NOTICEABLE = 0.005


class AcrossTheFleetView:
    """Tables with both sets' chances in each cell, which is tinted for the set that gives the better one."""

    def __init__(self, scene: Scene, pair: RulePair, choice: FleetChoice, try_out: TryOut) -> None:
        self._pair = pair
        self._choice = choice
        self._try_out = try_out
        self._tables: list[LatestResult[list[Matchups]]] = [LatestResult(scene), LatestResult(scene)]

    def _found(self, snapshot: Snapshot) -> list[list[Matchups]]:
        """Each set's tables, once they are for the same fleets."""
        fleets = self._choice.fleets(snapshot)
        first, second = (
            latest.of(partial(both_ways, fleets, self._choice.conditions(rules)))
            for latest, rules in zip(self._tables, self._pair.sets, strict=True)
        )
        if first and second and (first[0].attackers, first[0].targets) == (second[0].attackers, second[0].targets):
            return [first, second]
        return []

    def _grids(self, found: list[list[Matchups]], width: float) -> list[Widget]:
        names = self._pair.name(0), self._pair.name(1)
        return [
            matchup_grid(ours, side, partial(_cell, names, ours, theirs), self._try_out, width)
            for side, (ours, theirs) in enumerate(zip(*found, strict=True))
        ]

    def _key(self, found: list[list[Matchups]], compact: bool) -> Widget:
        """Each set's name, with how many of the pairings it makes likely."""
        parts = []
        for place, tables in enumerate(found):
            chances = [each.chance for table in tables for row in table.rows for each in row if each]
            likely = len([chance for chance in chances if chance >= _LIKELY])
            said = f"{likely} of {len(chances)} likely"
            if not compact:
                said = f"({'below' if place else 'above'}): {likely} of {len(chances)} pairings at even odds or better"
                said += f", {chances.count(0)} impossible"
            parts.append(Row(self._pair.heading(place, theme.STRONG), Label(said, elide=compact), gap=6))
        return Row(*parts, gap=14) if compact else Column(*parts, gap=2)

    def picture(self, snapshot: Snapshot, width: float) -> Widget:
        """The whole of the tables, which can be taller than the window."""
        found = self._found(snapshot)
        body = [self._key(found, compact=False), *self._grids(found, width)] if found else [working()]
        return view_frame(_TITLE, f"{self._choice.explanation()}.", *body)

    def build(self, snapshot: Snapshot, width: float, compact: bool) -> Widget:
        found = self._found(snapshot)
        body = working()
        if found:
            tables = Scroll(*self._grids(found, width), gap=12, grow=1)
            body = Column(self._key(found, compact), tables, gap=6, grow=1)
        return view_frame(
            _TITLE,
            "" if compact else f"{self._choice.explanation()}.",
            self._choice.controls(compact),
            body,
            tool=self._pair.chooser(compact),
            compact=compact,
        )


def _chance(found: Matchup | None) -> float:
    return found.chance if found else 0.0


def _cell(names: tuple[str, str], ours: Matchups, theirs: Matchups, row: int, column: int) -> MatchupCell:
    both = ours.rows[row][column], theirs.rows[row][column]
    lead = _chance(both[0]) - _chance(both[1])
    fill = theme.SPACE
    if abs(lead) >= _NOTICEABLE:
        fill = theme.mix(theme.RAISED, SET_COLOURS[0 if lead > 0 else 1], 0.06 + 0.26 * abs(lead))
    tip = " ".join(
        f"{names[place]}: {words.percent(found.chance)}, with {how_it_fires(found)}."
        for place, found in enumerate(both)
        if found
    )
    return MatchupCell(chance_in_brief(both[0]), chance_in_brief(both[1]), fill, SET_COLOURS, tip)
