"""A battle's history as a printable page: the fleets, the result, its course, and every roll."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from game.battle.battle import Battle
from game.battle.events import GroundScored, ShipMoved, VolleyFired
from game.battle.history import Entry, standing
from game.battle.orders import TakeBack
from game.battle.score import ground_in_play, stakes
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain.log import lines_of
from game.explain.log_line import LogLine
from game.explain.reports.chart import chart_of
from game.explain.reports.page import Portrait, filled_page
from game.explain.reports.score_sheet import score_sheet
from game.explain.roll_words import faces_of, throw_in_words
from game.explain.score_words import ground_in_words
from game.explain.victory_words import how_to_win, result_sentence
from game.rules.damage import Outcome
from game.rules.geometry import Point, flight_path
from game.rules.scoring import Ground

MAP_SIZE = 440, 300
_MAP_MARGIN = 26
_LABEL_LENGTH = 20
_LETTER_WIDTH = 6
_MARK_RADIUS = 5.0  # of a ship on the map
_LABEL_HEIGHT = 11


class ReportLine(NamedTuple):
    """A line of the report's log."""

    line: LogLine
    taken_back: bool
    snapshot: Snapshot  # after its order

    @property
    def volley(self) -> VolleyFired | None:
        return self.line.event if isinstance(self.line.event, VolleyFired) else None


class Service(NamedTuple):
    """What one ship did, and what became of it. A combined volley counts for every ship in it."""

    ship: Ship  # at the end
    track: list[Point]  # empty if it was never on the map
    volleys: list[VolleyFired]

    @property
    def harmful(self) -> int:
        return sum(volley.verdict.outcome is not Outcome.NONE for volley in self.volleys)


class PageMap(NamedTuple):
    """Turns the map's units into those of the page's picture of it."""

    centre: Point
    scale: float

    def at(self, point: Point) -> Point:
        x, y = ((along - middle) * self.scale for along, middle in zip(point, self.centre, strict=True))
        return round(MAP_SIZE[0] / 2 + x, 1), round(MAP_SIZE[1] / 2 - y, 1)


def _services(start: Snapshot, entries: Sequence[Entry], end: Snapshot) -> list[Service]:
    """The service of each ship that is known at the end."""
    services = [Service(ship, [], []) for ship in end.ships]
    for ship in start.present:
        services[ship.id].track.append(ship.position)
    for entry in entries:
        for event in entry.events:
            if isinstance(event, ShipMoved):
                path = flight_path(event.start, event.before.heading, event.turn, event.speed)
                services[event.ship].track.extend(path)
            elif isinstance(event, VolleyFired):
                for attacker in event.plan.shot.attackers:
                    services[attacker].volleys.append(event)
        # A ship also comes to a place by arriving, sheering off, being towed or being put there.
        for ship in entry.after.present:
            track = services[ship.id].track
            if not track or track[-1] != ship.position:
                track.append(ship.position)
    return [service for service in services if not service.ship.unseen]


def _page_map(services: Sequence[Service], ground: Sequence[Ground]) -> PageMap:
    """The largest view that has every track and all the ground in it."""
    points = [point for service in services for point in service.track]
    for (x, y), radius, *_ in ground:
        points += [(x - radius, y - radius), (x + radius, y + radius)]
    xs, ys = zip(*(points or [(0, 0)]), strict=True)
    spans = max(xs) - min(xs), max(ys) - min(ys)
    scale = min((room - 2 * _MAP_MARGIN) / max(10, span) for room, span in zip(MAP_SIZE, spans, strict=True))
    return PageMap(((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), scale)


def _labels(services: Sequence[Service], page_map: PageMap) -> list[tuple[Ship, float, float]]:
    """Where names go: beside their ships, the capital ships first, and none on top of another."""
    ships = [service.ship for service in services if service.track]
    # The centre and half the width of each ship's mark, and of each label so far.
    taken = [(*page_map.at(ship.position), _MARK_RADIUS) for ship in ships]
    labels = []
    for ship in sorted(ships, key=lambda ship: not ship.capital):
        x, y = page_map.at(ship.position)
        half = _LETTER_WIDTH * min(_LABEL_LENGTH, len(ship.name)) / 2
        below, above = (x, y + 14), (x, y - 14)
        right, left = (x + half + 9, y), (x - half - 9, y)
        for centre, middle in (below, above, right, left):
            at = max(half + 2, min(MAP_SIZE[0] - half - 2, centre))
            if all(
                abs(at - across) > half + reach or abs(middle - down) > _LABEL_HEIGHT for across, down, reach in taken
            ):
                taken.append((at, middle, half))
                labels.append((ship, round(at, 1), round(middle + 3.5, 1)))
                break
    return labels


def _round_ends(start: Snapshot, entries: Sequence[Entry]) -> dict[int, Snapshot]:
    """The battle at the end of each round, beginning with the round before the first."""
    return {start.turn.round - 1: start} | {entry.before.turn.round: entry.after for entry in entries}


def _is_reported(line: LogLine, end: Snapshot) -> bool:
    if line.ship is None:
        return line.tag in ("Referee", "Result") or isinstance(line.event, GroundScored)
    return line.ship >= len(end.ships) or not end.ships[line.ship].unseen


def battle_report(battle: Battle, portrait: Portrait) -> str:
    """A battle's report in HTML, as far as it has gone. What a referee took back is only in the log."""
    # Until the battle is over, a report may not give a surprise away.
    end = battle.snapshot if battle.snapshot.turn.result else battle.snapshot.as_known_to(None)
    places = set(standing(battle.history))
    stands = [entry for place, entry in enumerate(battle.history) if place in places]
    log = [
        ReportLine(line, place not in places and not isinstance(entry.order, TakeBack), entry.after)
        for place, entry in enumerate(battle.history)
        for line in lines_of(entry)
        if _is_reported(line, end)
    ]
    services = _services(battle.start, stands, end)
    ground = ground_in_play(end.map, end.rules)
    page_map = _page_map(services, ground)
    round_ends = _round_ends(battle.start, stands)
    return filled_page(
        "report.html",
        end.known,
        portrait,
        end=end,
        seed=battle.seed,
        rules=end.rules,
        services=services,
        page_map=page_map,
        ground=ground,
        stakes=stakes(end),
        labels=_labels(services, page_map),
        label_length=_LABEL_LENGTH,
        map_size=MAP_SIZE,
        chart=chart_of(round_ends, end.rules),
        score_sheet=score_sheet(round_ends) if end.rules.running_score else None,
        volleys=[logged for logged in log if logged.volley and not logged.taken_back],
        rounds=[(number, list(lines)) for number, lines in groupby(log, lambda logged: logged.line.round)],
        how_to_win=how_to_win,
        result_sentence=result_sentence,
        ground_in_words=ground_in_words,
        faces_of=faces_of,
        throw_in_words=throw_in_words,
    )
