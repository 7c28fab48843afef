"""Who can hurt whom, for any two fleets."""

from functools import partial

from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.laboratory.matchups import Matchups, both_ways
from game.explain.rule_words import rules_in_words
from game.ui.kit import theme
from game.ui.kit.widgets import Scroll, Widget
from game.ui.scenes.laboratory.background_figures import LatestResult
from game.ui.scenes.laboratory.charts import view_frame, working
from game.ui.scenes.laboratory.fleet_choice import FleetChoice
from game.ui.scenes.laboratory.matchup_grid import MatchupCell, TryOut, chance_in_brief, how_it_fires, matchup_grid
from game.ui.scenes.laboratory.view_names import View
from game.ui.shell.scene import Scene


class FleetsView:
    """The tables of two fleets' chances. A click on a cell gives its shot to `try_out`."""

    def __init__(self, scene: Scene, choice: FleetChoice, try_out: TryOut) -> None:
        self.choice = choice
        self._try_out = try_out
        self._tables: LatestResult[list[Matchups]] = LatestResult(scene)

    def _grids(self, snapshot: Snapshot, width: float, compact: bool) -> list[Widget]:
        tables = self._tables.of(
            partial(both_ways, self.choice.fleets(snapshot), self.choice.conditions(snapshot.rules))
        )
        if tables is None:
            return [working()]
        return [
            matchup_grid(table, side, partial(_cell, table, side, compact), self._try_out, width)
            for side, table in enumerate(tables)
        ]

    def _explanation(self, snapshot: Snapshot) -> str:
        return f"{self.choice.explanation()}, by {rules_in_words(snapshot.rules)}."

    def picture(self, snapshot: Snapshot, width: float) -> Widget:
        """The whole of the tables, which can be taller than the window."""
        return view_frame(View.FLEETS, self._explanation(snapshot), *self._grids(snapshot, width, compact=False))

    def build(self, snapshot: Snapshot, width: float, compact: bool) -> Widget:
        said = "The chance that a round's fire from the best battery does anything."
        tables = Scroll(*self._grids(snapshot, width, compact), gap=12, grow=1)
        controls = self.choice.controls(compact)
        return view_frame(
            View.FLEETS, said if compact else self._explanation(snapshot), controls, tables, compact=compact
        )


def _cell(table: Matchups, side: int, compact: bool, row: int, column: int) -> MatchupCell:
    found = table.rows[row][column]
    tip = f"{how_it_fires(found)}: {words.percent(found.chance)}." if found else ""
    if found is None or not found.chance:
        return MatchupCell(chance_in_brief(found), "", theme.SPACE, (theme.MUTED, theme.MUTED), tip)
    fill = theme.mix(theme.RAISED, theme.SIDE_COLOURS[side], 0.9 * found.chance)
    ink = theme.ink_on(fill)
    return MatchupCell(chance_in_brief(found), "" if compact else how_it_fires(found), fill, (ink, ink), tip)
