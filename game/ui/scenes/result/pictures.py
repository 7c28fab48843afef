"""The debrief's small maps: a volley, or two orders on the same piece of the map, with only the ships concerned."""

from collections.abc import Collection, Sequence

from game.ai.coach.comparisons import Comparison, Telling, course_of
from game.ai.coach.course_reasons import CourseProspect, chance_of_harm
from game.battle.components import Fate, Presence
from game.battle.orders import Fire, Move, Plot
from game.battle.snapshot import Snapshot
from game.explain.words import percent
from game.rules.geometry import Point, distance
from game.rules.movement import Stance
from game.rules.plan import Shot
from game.tactics.best_shots import nearest
from game.ui.shell.app import App
from game.ui.views.mapview import Emphasis, Ghost, HeldCourse, Insets, LineOfFire, MapView, Overlay, Plate, Projection
from game.ui.views.mapview.camera import Camera, Lens
from game.ui.views.shot import shot_overlays

# An enemy further off than this would leave a move too small to see, so it is left out of the frame.
_NEAR = 25
_LARGEST_HULL = 0.55
_COURSES_DRAWN = 3
# A shot is drawn if it is this likely to do harm.
_WORTH_DRAWING = 0.01


class _SmallHulls(Camera):
    """A camera for a small picture, in which full-sized hulls would hide the paths and the lines of fire."""

    @property
    def lens(self) -> Lens:
        lens = super().lens
        return lens._replace(capital_size=min(lens.capital_size, _LARGEST_HULL))


def _view(
    app: App,
    snapshot: Snapshot,
    shown: Collection[int],
    overlays: Sequence[Overlay],
    frame: Sequence[Point],
    judged: Snapshot | None = None,
) -> MapView:
    away = Presence(Fate.RESERVE)
    ships = tuple(ship if ship.id in shown else ship._replace(presence=away) for ship in snapshot.ships)
    view = MapView(app, snapshot._replace(ships=ships))
    # Ground and prizes are judged with all the ships, and not only with those on show.
    view.overlays = (*overlays, Projection(judged or snapshot))
    view.insets = Insets(6, 6, 6, 6)
    view.camera = _SmallHulls()
    view.fit(list(frame))
    return view


def volley_view(app: App, snapshot: Snapshot, shot: Shot) -> MapView:
    shown = [*shot.attackers, shot.target]
    return _view(app, snapshot, shown, shot_overlays(snapshot, shot), [snapshot.ships[ship].position for ship in shown])


def comparison_views(app: App, comparison: Comparison) -> list[MapView]:
    """A view of the order that was given, and one of the better order."""
    snapshot = comparison.snapshot
    tellings = (comparison.given, comparison.better)
    outlooks = [telling.outlook for telling in tellings if telling.outlook]
    if not outlooks:
        shots = [telling.order.shot for telling in tellings if isinstance(telling.order, Fire)]
        shown = {ship for shot in shots for ship in (*shot.attackers, shot.target)}
        frame = [snapshot.ships[ship].position for ship in shown]
        return [_view(app, snapshot, shown, _fire_overlays(comparison, telling), frame) for telling in tellings]

    lead = snapshot.ships[comparison.ships[0]]
    enemies = {ship.id for outlook in outlooks for line in _lines(outlook) for ship in (line.attacker, line.target)}
    if comparison.quarry is not None:
        enemies.add(comparison.quarry)
    enemies = enemies - {lead.id} or {ship.id for ship in nearest(lead, snapshot.enemies(lead.side), 1)}
    shown = {*comparison.ships[:_COURSES_DRAWN], *enemies}
    moments = [snapshot, *(outlook.snapshot for outlook in outlooks)]
    points = [moment.ships[ship].position for moment in moments for ship in shown]
    frame = [point for point in points if distance(point, lead.position) < _NEAR]
    frame += [each.ship.position for each in outlooks]
    return [
        _view(app, snapshot, shown, _course_overlays(comparison, telling, enemies), frame, outlook.snapshot)
        for telling, outlook in zip(tellings, outlooks, strict=True)
    ]


def _fire_overlays(comparison: Comparison, telling: Telling) -> list[Overlay]:
    if isinstance(telling.order, Fire):
        return shot_overlays(comparison.snapshot, telling.order.shot)
    return [Plate(comparison.snapshot.ships[ship], Emphasis.ACTING, "holds fire") for ship in comparison.ships]


def _lines(outlook: CourseProspect) -> list[LineOfFire]:
    """The best shot that a course gives and the worst that it invites."""
    lines = []
    for forecast, word in ((outlook.shot, "gives"), (outlook.threat, "risks")):
        if forecast and (chance := chance_of_harm(forecast)) >= _WORTH_DRAWING:
            ships = outlook.snapshot.ships
            shot = forecast.plan.shot
            lines.append(LineOfFire(ships[shot.attackers[0]], ships[shot.target], label=f"{word} {percent(chance, 0)}"))
    return lines


def _course_overlays(comparison: Comparison, telling: Telling, enemies: Collection[int]) -> list[Overlay]:
    assert telling.outlook is not None and isinstance(telling.order, Move | Plot)
    ships = comparison.snapshot.ships
    after = telling.outlook.snapshot.ships
    overlays: list[Overlay] = [
        HeldCourse(ships[each], 0, after[each]) for each in enemies if not ships[each].helm.moved
    ]
    for ship in (ships[each] for each in comparison.ships[:_COURSES_DRAWN]):
        course = course_of(telling.order, ship.id)
        label = "" if course.stance is Stance.STEADY else str(course.stance).replace("-", " ")
        split = course.split or ship.shields.split
        advice = telling is comparison.better
        overlays.append(Ghost(ship, course.turn, course.speed, label, split, advice))
    return [*overlays, *_lines(telling.outlook), Plate(ships[comparison.ships[0]], Emphasis.ACTING)]
