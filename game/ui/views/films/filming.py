"""Playing a volley or a round on a display that nobody sees, and filming it. This runs in a worker."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.battle.events import VolleyFired
from game.battle.history import Entry
from game.battle.orders import Move
from game.content.config import shipped_settings
from game.explain.log import lines_of
from game.explain.log_line import LogLine
from game.explain.volleys.account import volleys_of
from game.explain.volleys.stages import stages_of
from game.rules.geometry import Point
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Divider, Label, Row, Widget
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.shell.screens import Screens
from game.ui.shell.window import Offscreen
from game.ui.views.mapview import MapView, Playback
from game.ui.views.mapview.beats import beat_of
from game.ui.views.volley import Diagram, one_stage

SIZE = (880, 496)
MOST_BYTES = 4_000_000
_FRAME = 0.07  # seconds. A GIF counts in hundredths
_TO_READ = 2.2
_OPENING = 0.6
_CLOSING = 2.0
_READABLE_ZOOM = 5
_CLOSE_UP = 5  # units of the map that are shown round a volley
_LONGEST_PLAY = 20  # seconds. A longer round is played faster
_AFTERGLOW = 2.4  # for the last sparks and words to fade

MakeScreens = Callable[[App], Screens]


class Take(NamedTuple):
    """An order to film, and the words to show under it."""

    entry: Entry
    words: str

    @classmethod
    def of(cls, entry: Entry, lines: Sequence[LogLine]) -> "Take | None":
        """The take of an entry, or None if nothing is seen of it."""
        beat = beat_of([entry], 0, still=False)
        if not beat.glides and not beat.cues:
            return None
        volleys = [line.text for line in lines if isinstance(line.event, VolleyFired)]
        if len(volleys) > 1:
            return cls(entry, f"The last of {len(volleys)} shots: {volleys[-1]}")
        if volleys:
            return cls(entry, volleys[0])
        return cls(entry, "The ships move." if beat.glides else "")


class _Studio(Scene):
    """A title over whatever is being filmed, at one pixel to a design unit."""

    def __init__(self, screens: MakeScreens, title: str) -> None:
        # Pillow is slow to import, and only a worker needs it.
        from game.ui.kit.film import Film

        super().__init__(App(Offscreen(SIZE), screens))
        self.app.settings = replace(shipped_settings(), mute=True, camera_follows=False)
        self.film = Film(SIZE)
        self._title = title
        self._body: Callable[[], Widget] = Column
        self.app.push(self)

    def wanted_zoom(self, pixels: tuple[int, int]) -> float:
        return theme.DESIGN_SIZE[0] / pixels[0]

    def show(self, body: Callable[[], Widget]) -> None:
        self._body = body
        self.refresh()

    def shoot(self, seconds: float = _FRAME) -> None:
        self.film.add(self.app.screenshot(), seconds)

    def build(self) -> Widget:
        title = Label(self._title, theme.HEADING.tint(theme.AMBER), width=0, grow=1, elide=True)
        bar = Row(title, Label("Capital Combat", theme.CAPS), gap=16, padding=(18, 6), fill=theme.PANEL, align="center")
        return Column(bar, Divider(), self._body())


def film_of_volley(screens: MakeScreens, title: str, excerpt: Entry) -> bytes:
    """The last volley of an excerpt: each step of its explanation, and then the hit on the map."""
    studio = _Studio(screens, title)
    volley = volleys_of(excerpt)[-1]
    diagram = Diagram(volley)
    diagram.replay()

    def stage(place: int) -> Callable[[], Widget]:
        return lambda: Column(
            Column(one_stage(studio.app, volley, place), padding=(18, 8)), diagram.widget(place), grow=1
        )

    for place in range(len(stages_of(volley))):
        studio.show(stage(place))
        while diagram.animating:
            studio.shoot()
            diagram.update(_FRAME)
        studio.shoot(_TO_READ)
    last = excerpt._replace(events=(volley.fired, *volley.aftermath), before=excerpt.before.with_ship(volley.target))
    _play(studio, [Take(last, lines_of(last)[0].text)])
    return studio.film.gif(MOST_BYTES)


def film_of_takes(screens: MakeScreens, title: str, takes: Sequence[Take]) -> bytes:
    """Orders played on the map, one after another."""
    studio = _Studio(screens, title)
    _play(studio, takes)
    return studio.film.gif(MOST_BYTES)


def _play(studio: _Studio, takes: Sequence[Take]) -> None:
    """Film takes on the map.

    The camera cuts and never pans, which keeps the file small. It closes in only where the whole is too wide.
    """
    runs = _runs(takes)
    beats = [beat_of([take.entry for take in run], 0, still=False) for run in runs]
    view = MapView(studio.app, takes[0].entry.before)
    whole = [*(point for beat in beats for point in beat.focus), *(ship.position for ship in view.snapshot.present)]
    playback = Playback(view, people=())
    speed = max(1, sum(beat.seconds for beat in beats) / _LONGEST_PLAY)

    def caption(words: str) -> None:
        label = Label(words, theme.BODY.tint(theme.TEXT), lines=2, elide=True)
        strip = Column(label, height=50, padding=(18, 0), justify="center", fill=theme.PANEL)
        studio.show(lambda: Column(view.widget(grow=1), Divider(), strip, grow=1))

    def cut_to(points: Sequence[Point]) -> None:
        view.fit(points)
        view.camera.arrive()

    caption("")
    cut_to(whole)
    studio.shoot(_OPENING)
    too_wide = view.camera.zoom < _READABLE_ZOOM
    unfilmed = 0.0  # frames that have been played since the last that was kept
    for run, beat in zip(runs, beats, strict=True):
        if too_wide and beat.target is not None and not _is_clear(view, beat.focus):
            cut_to([(x + side, y + side) for x, y in beat.focus for side in (-_CLOSE_UP, _CLOSE_UP)])
        if run[-1].words:
            caption(run[-1].words)
        playback.play([take.entry for take in run])
        while playback.busy:
            playback.update(_FRAME)
            unfilmed += 1
            if unfilmed >= speed:
                unfilmed -= speed
                studio.shoot()
    for _ in range(round(_AFTERGLOW / _FRAME)):
        if playback.animating:
            playback.update(_FRAME)
            studio.shoot()
    cut_to(whole)
    studio.shoot(_CLOSING)


def _is_clear(view: MapView, points: Sequence[Point]) -> bool:
    """Whether a view has these points in it, and is about as close to them as it need be."""
    camera = view.camera
    in_view = all(camera.free.inflate(-60, -60).collidepoint(camera.lens.point(point)) for point in points)
    return in_view and camera.zoom >= min(_READABLE_ZOOM, camera.zoom_to_fit(points) / 2)


def _runs(takes: Sequence[Take]) -> list[list[Take]]:
    """The takes that are played at once: moves in a row, and any other by itself."""
    runs: list[list[Take]] = []
    for take in takes:
        if runs and isinstance(take.entry.order, Move) and isinstance(runs[-1][-1].entry.order, Move):
            runs[-1].append(take)
        else:
            runs.append([take])
    return runs
