"""History into beats: what is seen and heard for an order, and when. Nothing is decided here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.battle import events
from game.battle.components import Fate
from game.battle.history import Entry
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot
from game.explain.progress import prize_state
from game.rules import geometry
from game.rules.damage import Outcome
from game.rules.geometry import Point
from game.rules.scale import Scale
from game.rules.targeting import Aim
from game.rules.weapons import Kind
from game.ui.views.mapview.callouts import Lettering, points_scored, speed_cases
from game.ui.views.mapview.captions import SHEERS_OFF, Caption, caption_of, volley_caption
from game.ui.views.mapview.effects import BREAKS_AT, Blast, BreakUp, FadeOut, MapEffect, ShieldFlare, Static, Words
from game.ui.views.mapview.hyperspace import DROPS_OUT_AT, DropOut, Sortie
from game.ui.views.mapview.map_frame import Pose
from game.ui.views.mapview.salvo import FLIGHT, Salvo
from game.ui.views.ship_parts import ShipPart, part_aimed_at

# Seconds at normal speed.
_GLIDE = 0.85
_SALVO = 1.05
_WORDS = 1.9
_ARRIVAL = 1.6
_FLIGHT_OF_ALL = 1.3
_TIME_TO_READ = 1.1
# What one beat draws at most.
_MOST_SHOTS = 28
_MOST_VOLLEYS = 12
_MOST_ROWS = 3
_MOST_WORDS = 14
_MOST_SHEERING = 2  # in a press nearly every ship sheers off, and the words would hide the fight


class Glide(NamedTuple):
    """A ship's flight across the map during a beat."""

    start: Point
    heading: float
    course: float  # the bearing that it sets off on: its heading, unless it is being pulled
    turn: float
    length: float
    sheer: Point = (0, 0)  # how far it ends from the end of its arc, to keep clear of another ship

    def pose(self, share: float) -> Pose:
        x, y = geometry.along_arc(self.start, self.course, self.turn * share, self.length * share)
        return Pose((x + self.sheer[0] * share**2, y + self.sheer[1] * share**2), self.heading + self.turn * share)

    def ending_at(self, end: Point) -> "Glide":
        x, y = self.pose(1).position
        return self._replace(sheer=(end[0] - x, end[1] - y))

    def path(self, share: float = 1) -> tuple[Point, ...]:
        legs = int(abs(self.turn) * share / 9) + 1
        return tuple(self.pose(share * leg / legs).position for leg in range(legs + 1))


class Cue(NamedTuple):
    """When an effect plays."""

    start: float
    seconds: float
    effect: MapEffect | Lettering


@dataclass
class Beat:
    """What is seen and heard for one order. Times are seconds at normal speed, and effects may outlast the beat."""

    before: Snapshot
    after: Snapshot
    lands: float = 0  # when `after` takes the place of `before`, and glides end
    seconds: float = 0
    glides: dict[int, Glide] = field(default_factory=dict)
    cues: list[Cue] = field(default_factory=list)
    sounds: list[tuple[float, str]] = field(default_factory=list)
    focus: list[Point] = field(default_factory=list)
    target: int | None = None  # the ship that its last volley is fired at


def beat_of(entries: Sequence[Entry], seed: int, still: bool) -> Beat:
    """The beat in which these entries play at once. A `still` one has no motion, only its words and sounds."""
    beat = Beat(entries[0].before, entries[-1].after)
    happened = [event for entry in entries for event in entry.events]
    volleys = [event for event in happened if isinstance(event, events.VolleyFired)]
    _add_glides(beat, happened)
    _add_arrivals(beat, happened)
    _add_volleys(beat, volleys, seed)
    beat.seconds = max(beat.seconds, beat.lands)
    for index, event in enumerate(happened):
        _add_aftermath(beat, event, seed + index)
    if still:
        beat.glides = {}
        beat.cues = []
        beat.lands = 0
        beat.seconds = min(beat.seconds, 0.7 if volleys else 0.3)
        beat.sounds = [(when / 4, name) for when, name in beat.sounds]
    _add_words(beat, happened, volleys, rises=not still)
    _add_callouts(beat, happened)
    return beat


def _add_glides(beat: Beat, happened: list[events.Event]) -> None:
    for event in happened:
        if isinstance(event, events.ShipMoved) and (event.speed or event.turn):
            heading = event.before.heading
            glide = Glide(event.start, heading, heading, event.turn, event.speed)
            beat.glides[event.ship] = glide.ending_at(event.sheered_to) if event.sheered_to else glide
        elif isinstance(event, events.Pulled) and event.start != event.end:
            ship = beat.before.ships[event.ship]
            course = geometry.bearing(ship.position, event.end)
            length = geometry.distance(ship.position, event.end)
            beat.glides[event.ship] = Glide(ship.position, ship.velocity.heading, course, 0, length)
    if beat.glides:
        beat.lands = _FLIGHT_OF_ALL if beat.before.turn.phase is Phase.PLOT else _GLIDE
        beat.focus += [beat.after.ships[ship].position for ship in beat.glides]
        beat.sounds.append((0, "engines"))


def _add_arrivals(beat: Beat, happened: list[events.Event]) -> None:
    arrived = [beat.after.ships[event.ship] for event in happened if isinstance(event, events.ShipArrived)]
    if arrived:
        beat.cues += [Cue(0, _ARRIVAL, DropOut(ship)) for ship in arrived[:_MOST_SHOTS]]
        beat.focus += [ship.position for ship in arrived]
        beat.sounds.append((0, "jump"))
        beat.lands = _ARRIVAL * DROPS_OUT_AT
        beat.seconds = _ARRIVAL


def _add_volleys(beat: Beat, volleys: list[events.VolleyFired], seed: int) -> None:
    shown = volleys[-_MOST_VOLLEYS:]
    for index, volley in enumerate(shown):
        plan = volley.plan
        start = 0.1 + index * min(0.16, 0.7 / len(shown))
        target = beat.before.ships[plan.shot.target]
        beat.target = target.id
        kind = plan.defence.kind
        rolls = iter(volley.hit_rolls)
        part = part_aimed_at(plan.shot)
        shielded = plan.defence.shields > 0
        stopped = shielded and volley.verdict.outcome in (Outcome.NONE, Outcome.SHIELDS)
        thinning = min(1, _MOST_SHOTS / plan.guns)
        for attack in plan.attacks:
            attacker = beat.before.ships[attack.ship]
            hits = sum(next(rolls).total for _ in attack.lots)
            heavy = any(b.name == plan.shot.battery and b.scale is Scale.CAPITAL for b in attacker.ship_class.batteries)
            # A lone beam is drawn as a short burst, which the eye can follow.
            repeats = 3 if kind is Kind.BEAM and plan.guns * len(shown) == 1 else thinning
            drawn = [max(1, round(count * repeats)) if count else 0 for count in (hits, attack.guns - hits)]
            scatter = seed + 31 * index + attack.ship
            salvo = Salvo(attacker, target, kind, heavy, drawn[0], drawn[1], stopped, scatter, plan.shot.battery, part)
            beat.cues.append(Cue(start, _SALVO, salvo))
            beat.focus += [attacker.position, target.position]
            if attack is plan.attacks[0]:
                beat.sounds.append((start, _sound_of(kind, heavy)))
        strikes = start + _SALVO * FLIGHT
        if volley.hits and shielded:
            beat.cues.append(Cue(strikes, 0.8, ShieldFlare(target, plan.struck_arc)))
            beat.sounds.append((strikes, "shields"))
        if volley.verdict.outcome is Outcome.GUNS:
            beat.cues.append(Cue(strikes, 0.8, Blast(target, 3, seed, part)))
            beat.sounds.append((strikes, "hit"))
        beat.lands = strikes + 0.25
        beat.seconds = start + _SALVO + 0.1


def _sound_of(kind: Kind, heavy: bool) -> str:
    if kind is Kind.BEAM:
        return "turbolaser" if heavy else "laser"
    return kind


def _add_aftermath(beat: Beat, event: events.Event, seed: int) -> None:
    now = beat.lands
    match event:
        case events.Damaged():
            ship = beat.after.ships[event.ship]
            beat.cues.append(
                Cue(now, 0.9, Blast(ship, 1 + event.hit if ship.capital else 1, seed, ShipPart(event.aim)))
            )
            beat.sounds.append((now, "hit"))
        case events.Ionized():
            beat.cues.append(Cue(now, 0.9, Static(beat.after.ships[event.ship])))
        case events.BackupRolled() if event.points:
            beat.cues.append(Cue(now, 0.9, ShieldFlare(beat.after.ships[event.ship], event.arc)))
            beat.sounds.append((now, "repair"))
        case events.FlightLaunched():
            carrier = beat.after.ships[event.ship]
            beat.cues += [Cue(now, 0.7, Sortie(carrier, beat.after.ships[ship])) for ship in event.flight[:_MOST_SHOTS]]
        case events.LandingTried(miss=None):
            beat.cues.append(Cue(now, 0.9, FadeOut(beat.before.ships[event.ship], jumps=False)))
        case events.ShipGone():
            _add_exit(beat, beat.after.ships[event.ship], event.fate)


def _add_exit(beat: Beat, ship: Ship, fate: Fate) -> None:
    now = beat.lands
    if fate is Fate.DESTROYED:
        seconds = 2.3 if ship.capital else 0.9
        beat.cues.append(Cue(now, seconds, BreakUp(ship)))
        beat.sounds.append((now + seconds * BREAKS_AT - 0.45, "explosion") if ship.capital else (now, "hit"))
    else:
        seconds = 1.1
        beat.cues.append(Cue(now, seconds, FadeOut(ship, jumps=fate is Fate.JUMPED)))
        if fate is Fate.JUMPED:
            beat.sounds.append((now, "jump"))
    beat.focus.append(ship.position)
    beat.seconds = max(beat.seconds, now + seconds * 0.7)


def _add_words(beat: Beat, happened: list[events.Event], volleys: list[events.VolleyFired], rises: bool) -> None:
    captions = [volley_caption(volleys)] if volleys else []
    killed = any(v.verdict.outcome is Outcome.DESTROYED and v.plan.shot.aim is Aim.HULL for v in volleys)
    if not killed:
        captions += filter(None, (caption_of(event, beat.after) for event in happened))
    for before, after in zip(beat.before.ships, beat.after.ships, strict=False):
        if after is not before and after.present and after.crippled and prize_state(after) != prize_state(before):
            captions.append(Caption(after.id, prize_state(after).capitalize(), Outcome.SEVERE))
    if sum(caption.text == SHEERS_OFF for caption in captions) > _MOST_SHEERING:
        captions = [caption for caption in captions if caption.text != SHEERS_OFF]
    rows: Counter[int] = Counter()
    for ship, text, outcome in list(dict.fromkeys(captions))[:_MOST_WORDS]:
        if rows[ship] < _MOST_ROWS:
            words = Words(beat.after.ships[ship], text, outcome, rises)
            beat.cues.append(Cue(beat.lands + 0.12 * rows[ship], _WORDS, words))
            beat.seconds = max(beat.seconds, beat.lands + 0.4)
            rows[ship] += 1


def _add_callouts(beat: Beat, happened: list[events.Event]) -> None:
    """The points that were scored and, when all ships have flown at once, the speed cases that came of it."""
    for index, points in enumerate(points_scored(happened, beat.after)):
        beat.cues.append(Cue(beat.lands + 0.3 + 0.12 * index, _WORDS, points))
        beat.seconds = max(beat.seconds, beat.lands + 0.7)
    if (beat.before.turn.phase, beat.after.turn.phase) == (Phase.PLOT, Phase.FIRE):
        for index, case in enumerate(speed_cases(beat.after)):
            beat.cues.append(Cue(beat.lands + 0.15 * index, _WORDS, case))
            beat.seconds = max(beat.seconds, beat.lands + 0.15 * index + _TIME_TO_READ)
