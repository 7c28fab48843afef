"""Every aim and vital level, side by side."""

from functools import partial

from game.battle.orders import Refused
from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.laboratory.aim_table import AimCell, AimRow, AimTable, aim_table
from game.rules.plan import Shot
from game.rules.rule_set import RuleSet
from game.rules.targeting import AIMING_KINDS, Aim
from game.rules.weapons import Kind
from game.ui.kit import theme
from game.ui.kit.widgets import Card, Column, Grid, Icon, Label, Rich, Row, Scroll, Spacer, Widget
from game.ui.kit.widgets.layout import Track
from game.ui.scenes.laboratory.background_figures import LatestResult
from game.ui.scenes.laboratory.charts import notice, outcome_key, view_frame, working
from game.ui.shell.scene import Scene
from game.ui.views.shot import outcome_bar
from game.ui.views.shot.choosing import OnShotChange

_CELL_HEIGHT = 78
_COMPACT_HEIGHT = 39
_ROOM_FOR_BEST = 4
_ROOM_FOR_DETAILS = 5
# With more vital levels than these, a cell has less and less room for words.


class AimsView:
    """The table of every aim at the present target. A click on a cell gives its shot to `choose`."""

    def __init__(self, scene: Scene, choose: OnShotChange) -> None:
        self._table: LatestResult[AimTable] = LatestResult(scene)
        self._choose = choose

    def build(self, snapshot: Snapshot, shot: Shot, compact: bool) -> Widget:
        plain = Shot(shot.attackers, shot.target, shot.battery, shot.guns, aim_guns=shot.aim_guns)
        table = self._table.of(partial(aim_table, snapshot, plain))
        if table is None:
            return working()
        first = table.rows[0].cells[0]
        if isinstance(first, Refused):
            return notice("No shot", first.reason)
        levels = range(len(table.rows[0].cells))
        tracks: list[Track] = ["grow"] * len(levels)
        cells: list[Widget] = [Spacer(0)]
        for vital in levels:
            cost = "" if compact else f" · {words.signed_dice(-snapshot.rules.vital_penalty * vital)}"
            title = f"Vital {vital}{cost}" if vital else "No vital"
            cells.append(Label(title, theme.KEY if compact else theme.CAPS, align="center"))
        for row in table.rows:
            cells += [_row_heading(row, compact), *(self._cell(cell, row, table, shot, compact) for cell in row.cells)]
        plan = first.option.plan
        explanation = _explanation(plan.defence.kind, snapshot.rules)
        if compact:
            grid = Scroll(Grid(*cells, columns=[90, *tracks], gap=2), grow=1)
            return view_frame("Every aim and vital level", explanation, grid, compact=True)
        marks = Rich(
            Icon("star", theme.AMBER),
            " Best, as the computer weighs how bad each outcome is as well as how likely.    ",
            Icon("tick", theme.GOOD),
            " The likeliest vital level for its aim.",
            style=theme.NOTE,
        )
        return view_frame(
            "Every aim and vital level",
            explanation,
            Scroll(Grid(*cells, columns=[112, *tracks], gap=5), grow=1),
            outcome_key(outcome for row in table.rows for cell in row.possible for outcome in cell.odds),
            marks if table.best else Label(_why_no_best(table, snapshot.rules), theme.BODY.tint(theme.WARNING)),
        )

    def _cell(self, cell: AimCell | Refused, row: AimRow, table: AimTable, present: Shot, compact: bool) -> Widget:
        if isinstance(cell, Refused):
            why = "Under 1D" if cell.rule == "6.1" else "No shot"
            reason = Label(words.DASH if compact else why, theme.NOTE, align="center", grow=1)
            tip = "This shot cannot be taken."
            return Card(reason, on_click=lambda: None, disabled=cell.reason, fill=theme.PANEL, tip=tip)
        plan = cell.option.plan
        shot = plan.shot
        best = shot == table.best
        pool = words.pools(plan)
        each = words.hit_chance_in_words(plan, 0)
        roomy = len(row.cells) <= _ROOM_FOR_DETAILS
        barred = cell.option.long_shot
        ink = theme.TEXT if cell.chance and not barred else theme.MUTED
        figure = theme.HEADING.tint(theme.AMBER if best else ink)
        battery = shot.aim_battery if shot.aim is Aim.WEAPONS else present.aim_battery
        padding = (10 if roomy else 6, 7)
        if compact:
            padding = (3, 4)
            brief = Label(words.percent(cell.chance, 0), figure.sized(15), align="center")
            lines = [brief, Label("no shot", theme.KEY, align="center") if barred else outcome_bar(cell.odds, 6)]
        else:
            lines = [
                Row(
                    Label(words.percent(cell.chance, 1 if roomy else 0), figure, grow=1),
                    Label("Best", theme.CAPS.tint(theme.AMBER)) if best and len(row.cells) <= _ROOM_FOR_BEST else None,
                    Icon("star", theme.AMBER) if best else None,
                    Icon("tick", theme.GOOD) if cell is row.likeliest else None,
                    gap=4 if roomy else 1,
                ),
                Label("No shot", theme.NOTE.tint(theme.WARNING))
                if barred
                else Label(f"{pool} · {each} hit" if roomy else pool, theme.NOTE),
                outcome_bar(cell.odds, 14),
            ]
        tip = f"Each gun rolls {pool} against {words.difficulties(plan)} and hits {each} of the time."
        return Card(
            *lines,
            on_click=partial(self._choose, shot),
            chosen=(shot.aim, shot.vital, battery) == (present.aim, present.vital, present.aim_battery),
            border=theme.AMBER if best else theme.HAIRLINE,
            tip=f"{tip} {cell.too_long}" if barred else tip,
            padding=padding,
            height=_COMPACT_HEIGHT if compact else _CELL_HEIGHT,
            key=(shot.aim, shot.aim_battery, shot.vital),
        )


def _why_no_best(table: AimTable, rules: RuleSet) -> str:
    if any(cell.too_long and cell.option.chance for row in table.rows for cell in row.possible):
        return f"No aim that would gain anything has the {rules.least_chance}% chance that a volley needs."
    return "No aim can do any harm from here."


def _explanation(kind: Kind, rules: RuleSet) -> str:
    if not rules.targeting_chart:
        return "These rules have no aimed shots. The large figure is the chance of any effect."
    if kind not in AIMING_KINDS:
        return "Only beams and missiles can aim. The large figure is the chance of any effect."
    return "The large figure is the chance of damaging what is aimed at. Click a shot to take it."


def _row_heading(row: AimRow, compact: bool) -> Widget:
    shot = row.shot
    if compact:
        name = shot.aim_battery if shot.aim is Aim.WEAPONS else words.AIMS[shot.aim]
        return Label(name, theme.STRONG, lines=2, elide=True)
    guns = f"{shot.aim_battery} {words.TIMES}{shot.aim_guns}"
    detail = Label(guns, theme.NOTE, lines=2, elide=True) if shot.aim is Aim.WEAPONS else None
    return Column(Label(words.AIMS[shot.aim], theme.NAME), detail, justify="center", height=_CELL_HEIGHT)
