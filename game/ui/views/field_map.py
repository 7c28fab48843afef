"""What a map shows before its battle: all that matters on it, and a mission's zones."""

from game.battle.score import ground_in_play
from game.content.specs import MapSpec
from game.muster.missions import Battlefield
from game.rules.geometry import Edge, Point
from game.ui.views.mapview import Area


def zone_area(field: Battlefield, side: int, title: str, detail: str) -> Area:
    zone = field.zones[side]
    return Area(((zone.left, zone.bottom), (zone.right, zone.top)), side, title, detail)


def field_points(field: Battlefield) -> list[Point]:
    corners = [corner for side in (0, 1) for corner in zone_area(field, side, "", "").corners]
    return [*corners, *points_of_interest(field.chart)]


def points_of_interest(spec: MapSpec) -> list[Point]:
    """The ships at the start, the ground, and the nearest part of any edge by which a side is to escape."""
    points = [ship.position for side in spec.sides for ship in side.ships if ship.starts_on_map]
    for ground in ground_in_play(spec, spec.rules):
        x, y = ground.position
        points += [(x - ground.radius, y - ground.radius), (x + ground.radius, y + ground.radius)]
    for side in spec.sides:
        if side.objective and side.objective.edge and side.ships:
            x, y = side.ships[0].position
            width, height = spec.size
            ways_out = {Edge.NORTH: (x, height), Edge.EAST: (width, y), Edge.SOUTH: (x, 0), Edge.WEST: (0, y)}
            points.append(ways_out[side.objective.edge])
    return points
