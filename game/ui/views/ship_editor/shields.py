"""The editor's controls for a ship's shield points."""

from functools import partial

from game.battle.ship import Ship
from game.rules.geometry import ARCS, Arc
from game.rules.shields import Split, drained, spread
from game.ui.kit.widgets import Choice, Column, Widget
from game.ui.views.cycling import next_after
from game.ui.views.panels.side_panel import heading
from game.ui.views.ship_editor.editing import Editing

_SPARE_DICE = 3  # of points that an arc's slider offers beyond the ship's limit


def shield_controls(editing: Editing, limit: int, fixed_total: bool = False) -> Widget:
    """The points in each arc. A ship that is given more than `limit` has its limit raised to that.

    With `fixed_total`, the points are only moved from arc to arc, one slider at a time.
    """
    ship = editing.ship
    split = ship.shields.split

    def put(arc: Arc, ship: Ship, points: int) -> Ship:
        old = ship.shields.split
        new = _moved(old, arc, points) if fixed_total else old._replace(**{arc: points})
        return ship._replace(shields=ship.shields._replace(split=new, limit=max(limit, new.total)))

    most = split.total if fixed_total else limit + _SPARE_DICE * ship.rules.points_a_die
    arcs = (
        editing.measure(
            arc.capitalize(), split.at(arc), range(most + 1), partial(put, arc), f"Points in the {arc} arc."
        )
        for arc in ARCS
    )
    listed = ship.rules.points(ship.ship_class.shields)
    return Column(
        heading("Shields", f"{split.total} points; its class has {listed}"),
        _facing(editing) if split.total and not fixed_total else None,
        *arcs,
        gap=2,
    )


def _facing(editing: Editing) -> Widget:
    """Buttons that put all the points in one arc, or spread them evenly."""

    def face(ship: Ship, arcs: tuple[Arc, ...]) -> Ship:
        return ship._replace(shields=ship.shields._replace(split=spread(ship.shields.split.total, arcs)))

    facings: dict[tuple[Arc, ...], str] = {(arc,): arc.capitalize() for arc in ARCS}
    facings[ARCS] = "All"
    covered = tuple(arc for arc in ARCS if editing.ship.shields.split.at(arc))
    return Choice(facings, covered, editing.setting(face), tip="The arcs that share all its points.")


def _moved(split: Split, arc: Arc, points: int) -> Split:
    """The same total with so many points in one arc. The others give what it gains; the next takes what it loses."""
    points = min(points, split.total)
    gain = points - split.at(arc)
    others = split._replace(**{arc: 0})
    following = next_after(ARCS, arc)
    if gain > 0:
        return drained(others, gain, following).plus(arc, points)
    return others.plus(following, -gain).plus(arc, points)
