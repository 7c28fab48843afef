"""The editor's controls for where a ship is and how it flies."""

from functools import partial

from game.battle.components import Position
from game.battle.ship import Ship
from game.content.specs import MapSpec
from game.ui.kit.widgets import Column, Widget
from game.ui.shell.app import App
from game.ui.views.form import number_field
from game.ui.views.ship_editor.editing import NUMBER_WIDTH, Editing

_AXES = ("East", "North")


def position_controls(app: App, editing: Editing, on_map: MapSpec) -> Widget:
    """The ship's place on the map. Ships that are changed with it keep their formation."""

    def move(axis: int, ship: Ship, to: float) -> Ship:
        point = list(ship.position)
        point[axis] += to - editing.ship.position[axis]
        return ship._replace(position=Position(*on_map.nearest_point((point[0], point[1]))))

    rows = []
    for axis, name in enumerate(_AXES):
        along = editing.ship.position[axis]
        length = on_map.size[axis]
        tip = f"Units {name.lower()} of the map's corner."
        exact = number_field(app, along, 0, length, editing.setting(partial(move, axis)), tip=tip, width=NUMBER_WIDTH)
        rows.append(editing.slider_row(name, round(along), range(int(length) + 1), partial(move, axis), tip, exact))
    return Column(*rows, gap=2)


def heading_control(editing: Editing) -> Widget:
    def turn(ship: Ship, degrees: int) -> Ship:
        return ship._replace(velocity=ship.velocity._replace(heading=degrees))

    heading = editing.ship.velocity.heading
    return editing.measure("Heading", heading, range(360), turn, "Clockwise from north.", "{}°".format)


def speed_control(editing: Editing, fastest: int) -> Widget:
    def throttle(ship: Ship, speed: int) -> Ship:
        return ship._replace(velocity=ship.velocity._replace(speed=speed))

    return editing.measure("Speed", editing.ship.velocity.speed, range(fastest + 1), throttle, "In units a round.")
