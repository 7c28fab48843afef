"""Gravity wells and announced arrivals on the map, and the flashes of arriving and launching."""

from dataclasses import dataclass
from functools import partial

from game.battle.components import Fate
from game.battle.hyperspace import projectors_up
from game.battle.ship import Ship
from game.explain.encounter_words import flight_name
from game.explain.words import count
from game.rules.geometry import distance
from game.ui.kit import theme
from game.ui.kit.art import ships
from game.ui.kit.art.glow import bolt, glow
from game.ui.kit.draw import Painter
from game.ui.views.mapview.camera import Lens, bearing_in_view, toward
from game.ui.views.mapview.effects import ease_out
from game.ui.views.mapview.map_frame import MapFrame
from game.ui.views.mapview.overlays import Projection
from game.ui.views.mapview.scoring import ScoringCircle
from game.ui.views.mapview.strokes import hairline
from game.ui.views.ship_parts import look_of

# How far into its arrival a ship has come to its place.
DROPS_OUT_AT = 0.45
_ROOM_ROUND_AN_ARRIVAL = 4
_RIPPLES = ((0, 0.9), (1, 0.9), (7, 0.45), (15, 0.28), (25, 0.16))  # how far inside the rim, and how bright
_STREAK = (150, 200, 255)


def wells_of(frame: MapFrame) -> list[ScoringCircle]:
    """Each gravity well, about where its ship is flying or, in a plot, is supposed to end."""
    snapshot = next((projection.snapshot for projection in frame.each(Projection)), frame.snapshot)
    wells = []
    for ship in snapshot.present:
        if projectors := projectors_up(ship):
            pose = frame.staging.poses.get(ship.id)
            title = f"Gravity well of {ship.name}"
            detail = f"{snapshot.map.sides[1 - ship.side].name} cannot jump · {count(projectors, 'projector')}"
            centre, radius = pose.position if pose else ship.position, snapshot.rules.well_radius
            wells.append(ScoringCircle(centre, radius, title, detail, theme.ION, is_ground=False))
    return wells


def draw_wells(frame: MapFrame, wells: list[ScoringCircle]) -> None:
    """A bright rim, with ripples that fade inward to tell which side of it is barred."""
    for well in wells:
        centre, radius = frame.lens.point(well.centre), well.radius * frame.lens.zoom
        for inward, strength in _RIPPLES:
            if inward < radius:
                rim = [toward(centre, bearing, radius - inward) for bearing in range(0, 361, 3)]
                hairline(frame.painter, rim, theme.mix(theme.SPACE, well.colour, strength))


def _due(frame: MapFrame) -> list[Ship]:
    return [ship for ship in frame.snapshot.ships if ship.presence.fate is Fate.DUE]


def arrivals_of(frame: MapFrame) -> list[ScoringCircle]:
    """A circle round each group that is announced."""
    groups: dict[object, list[Ship]] = {}
    for ship in _due(frame):
        groups.setdefault((ship.side, ship.identity.group or ship.id, ship.arrival), []).append(ship)
    zones = []
    for group in groups.values():
        first = group[0]
        centre = (
            sum(ship.position.x for ship in group) / len(group),
            sum(ship.position.y for ship in group) / len(group),
        )
        reach = max(distance(centre, ship.position) for ship in group) + _ROOM_ROUND_AN_ARRIVAL
        radius = max(reach, frame.lens.ring(first) / frame.lens.zoom)
        detail = f"arrives in round {first.arrival.round}"
        zones.append(
            ScoringCircle(centre, radius, flight_name(group), detail, theme.SIDE_COLOURS[first.side], is_ground=False)
        )
    return zones


def draw_arrivals(frame: MapFrame) -> None:
    """A ghost of each announced ship, where it will come."""
    for ship in _due(frame):
        centre = frame.lens.point(ship.position)
        if frame.area.collidepoint(centre):
            tint, heading = theme.mix(theme.SPACE, theme.SIDE_COLOURS[ship.side], 0.6), ship.velocity.heading
            look, pixels = look_of(ship), frame.lens.length(ship) * frame.painter.scale
            bake = partial(ships.ghost, look, pixels, heading, tint)
            frame.painter.picture(frame.sprites.get(("due", ship.id), (look, tint), pixels, heading, bake), centre)


@dataclass(frozen=True)
class DropOut:
    """A ship streaks in from astern, and stops in a flash."""

    ship: Ship

    def draw(self, painter: Painter, lens: Lens, share: float) -> None:
        centre, length, heading = lens.centre(self.ship), lens.length(self.ship), self.ship.velocity.heading
        if share >= DROPS_OUT_AT:
            glow(painter, centre, max(30, length), _STREAK, (1 - share) / (1 - DROPS_OUT_AT))
            return
        run = 1 - share / DROPS_OUT_AT
        nose = toward(centre, heading, -1100 * run**2)
        for across in (-0.14, 0, 0.14):
            streak = toward(nose, heading + 90, across * length)
            bolt(painter, streak, heading, 80 + 340 * run, max(3, length / 26), _STREAK)


@dataclass(frozen=True)
class Sortie:
    """The trail of a starfighter between a carrier's hangar and its own place."""

    carrier: Ship
    ship: Ship

    def draw(self, painter: Painter, lens: Lens, share: float) -> None:
        (x1, y1), (x2, y2), flown = lens.centre(self.carrier), lens.centre(self.ship), ease_out(share)
        place, colour = (x1 + (x2 - x1) * flown, y1 + (y2 - y1) * flown), theme.SIDE_COLOURS[self.ship.side]
        bolt(painter, place, bearing_in_view((x1, y1), (x2, y2)), 10 + 30 * (1 - share), 3, colour)
        glow(painter, place, 22, colour, 1 - share)
