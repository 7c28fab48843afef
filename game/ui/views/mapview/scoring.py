"""The circles that bear on the score: ground to hold, and the range within which a ship strikes or is captured."""

from functools import partial
from typing import NamedTuple

from game.battle.score import ground_in_play, may_strike
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.content.specs import Goal
from game.rules.geometry import Point
from game.rules.scoring import Ground
from game.ui.kit import theme
from game.ui.views.mapview.camera import toward
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.overlays import Projection
from game.ui.views.mapview.strokes import hairline
from game.ui.views.mapview.tags import legend, legend_size
from game.ui.views.remembered import for_the_moment
from game.ui.views.standing_words import capture_state, ground_state

_RIM = [toward((0, 0), bearing, 1) for bearing in range(0, 361, 3)]
_STEPS_A_TICK = 4


class ScoringCircle(NamedTuple):
    centre: Point  # on the map
    radius: float
    title: str
    detail: str
    colour: theme.Colour
    is_ground: bool


def _ground_zone(snapshot: Snapshot, ground: Ground) -> ScoringCircle:
    side, state = ground_state(snapshot, ground, "would be held")
    colour = theme.SECONDARY if side is None else theme.SIDE_COLOURS[side]
    title = f"{ground.name or 'Ground'} · {ground.points} a round"
    return ScoringCircle(ground.position, ground.radius, title, state, colour, is_ground=True)


def _capture_zone(snapshot: Snapshot, ship: Ship) -> ScoringCircle | None:
    """The ring round a ship that is crippled, that an objective wants captured, or that is open to capture."""
    objective = snapshot.map.sides[1 - ship.side].objective
    if ship.capital and ship.crippled and may_strike(snapshot, ship):
        title = f"{ship.name} is crippled"
    elif objective and objective.goal is Goal.CAPTURE and ship.name in objective.ships:
        title = f"To capture {ship.name}"
    elif ship.capital and ship.helpless and any(enemy.can_capture(ship) for enemy in snapshot.enemies(ship.side)):
        title = f"{ship.name} is {'a helpless hulk' if ship.hulk else 'helpless'}"
    elif ship.crippled and ship.hulk:
        title = f"{ship.name} is a hulk"
    else:
        return None
    reach, lacking = capture_state(snapshot, ship)
    return ScoringCircle(ship.position, reach, title, lacking, theme.WARNING, is_ground=False)


@for_the_moment
def _zones(snapshot: Snapshot) -> list[tuple[int | None, ScoringCircle]]:
    """Every zone, with the id of the ship that it is round."""
    zones: list[tuple[int | None, ScoringCircle]] = [
        (None, _ground_zone(snapshot, ground)) for ground in ground_in_play(snapshot.map, snapshot.rules)
    ]
    return zones + [(ship.id, zone) for ship in snapshot.present if (zone := _capture_zone(snapshot, ship))]


def zones_of(frame: MapFrame) -> list[ScoringCircle]:
    snapshot = next((projection.snapshot for projection in frame.each(Projection)), frame.snapshot)
    poses = frame.staging.poses
    return [
        zone._replace(centre=poses[ship].position) if ship is not None and ship in poses else zone
        for ship, zone in _zones(snapshot)
    ]


def draw_zones(frame: MapFrame, zones: list[ScoringCircle]) -> None:
    """Ground has a solid rim with ticks pointing in, and the range of a capture a dashed one."""
    for zone in zones:
        (x, y), radius = frame.lens.point(zone.centre), zone.radius * frame.lens.zoom
        if not frame.area.inflate(2 * radius, 2 * radius).collidepoint(x, y):
            continue
        colour = theme.mix(theme.SPACE, zone.colour, 0.75)
        rim = [(x + across * radius, y + down * radius) for across, down in _RIM]
        inner = radius - min(8, radius / 6)
        for step in range(0, len(rim) - 1, _STEPS_A_TICK):
            across, down = _RIM[step]
            tick = [rim[step], (x + across * inner, y + down * inner)] if zone.is_ground else rim[step : step + 3]
            hairline(frame.painter, tick, colour)
        if zone.is_ground:
            hairline(frame.painter, rim, colour)


def label_zones(frame: MapFrame, zones: list[ScoringCircle]) -> None:
    for index, zone in enumerate(zones):
        centre, radius = frame.lens.point(zone.centre), zone.radius * frame.lens.zoom
        if not frame.labels.bounds.inflate(2 * radius, 2 * radius).collidepoint(centre):
            continue
        size = legend_size(zone.title, zone.detail)
        bearings = (0, 180, 30, 330, 150, 210, 60, 300, 120, 240, 90, 270)
        reaches = (radius + 24, max(0, radius - 32), radius + 64, radius / 2)
        places = [toward(centre, bearing, reach) for reach in reaches for bearing in bearings]
        paint = partial(legend, frame.painter, zone.title, zone.detail, zone.colour, backed=True)
        if not frame.labels.place(("zone", index), size, places, paint):
            frame.labels.place(("zone", index), size, places, paint, cross_lines=True)
