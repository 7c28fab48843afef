"""The named characters at a ship's stations."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from game.battle.ship import Ship
from game.content import limits
from game.content.reading.notation import mount_name
from game.content.roster import read_roster
from game.content.specs import Character, Role, Station
from game.content.stations import (
    Stations,
    characters_at,
    is_called,
    skill_at,
    station_for,
    with_sheet,
    with_sheets_made,
)
from game.explain import words
from game.explain.character_words import points_and_wounds
from game.rules.characters import ACTION_PENALTY
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Button, Column, Dropdown, Label, Option, Row, Stepper, Widget
from game.ui.shell.app import App
from game.ui.views.character_sheet import Sheet, wounds_in_words
from game.ui.views.panels.side_panel import heading
from game.ui.views.ship_editor.editing import Editing
from game.ui.views.ship_editor.guns import mounts_of

_ANOTHER_TIP = f"Each station after the first takes {ACTION_PENALTY}D from all of their rolls."


class _Post(NamedTuple):
    """A station without its holder. Only a gunner's has a battery and a gun."""

    role: Role
    battery: str = ""
    gun: int = 0


def station_controls(app: App, editing: Editing, elsewhere: Iterable[Station] = (), in_battle: bool = False) -> Widget:
    """The ship's characters. They belong to one ship, so `editing` must change no other.

    Whoever holds a station `elsewhere` in the battle cannot be seated here too. Wounds have a control of their own
    only `in_battle`: before one, they are the sheet's.
    """
    return _Seating(app, editing, [station.name for station in elsewhere], in_battle).widget()


def _post_of(station: Station) -> _Post:
    return _Post(station.role, station.battery, station.gun)


def _posts(ship: Ship) -> dict[_Post, str]:
    """The names of a ship's posts. The guns of a mount are alike, so each offers only one that is free."""
    held = {_post_of(station) for station in ship.crew.stations}
    guns: dict[_Post, str] = {}
    for battery in ship.ship_class.batteries:
        for arcs, mount in mounts_of(battery):
            posts = [_Post(Role.GUN, battery.name, gun) for gun in mount]
            free = next((post for post in posts if post not in held), None)
            for post in posts:
                if post == free or post in held:
                    guns[post] = f"{battery.name} {post.gun + 1}, {mount_name(arcs)}"
    others = {_Post(role): role.capitalize() for role in Role if role not in (Role.PILOT, Role.GUN)}
    return {_Post(Role.PILOT): "Pilot", **guns, **others}


class _Seating:
    def __init__(self, app: App, editing: Editing, elsewhere: list[str], in_battle: bool) -> None:
        ship = editing.ship
        self._app = app
        self._editing = editing
        self._elsewhere = elsewhere
        self._in_battle = in_battle
        self._stations = with_sheets_made(ship.crew.stations, ship.crew.skills)
        self._crews_skills = ship.crew.skills
        self._posts = _posts(ship)
        self._holders = {_post_of(station): station for station in self._stations}
        self._free = [post for post in self._posts if post not in self._holders]
        has_room = self._free and len(self._stations) < limits.STATIONS
        self._why_no_room = None if has_room else "There is no free station."

    def _set(self, stations: Stations) -> None:
        self._editing.make(lambda ship: ship._replace(crew=ship.crew._replace(stations=stations)))

    def _seat(self, sheet: Character) -> None:
        """Seat a character at the free station that suits them best."""
        post = max(self._free, key=lambda post: skill_at(sheet, post.role).mean)
        self._set((*self._stations, station_for(sheet, *post)))

    def _leave(self, station: Station) -> None:
        self._set(tuple(other for other in self._stations if other is not station))

    def _move(self, station: Station, post: _Post) -> None:
        """Take another post. Whoever holds it takes this one."""
        moves = {_post_of(station): post, post: _post_of(station)}
        stations = []
        for each in self._stations:
            if each.character:
                was = _post_of(each)
                stations.append(station_for(each.character, *moves.get(was, was)))
        self._set(tuple(stations))

    def _change_sheet(self, name: str, sheet: Character) -> None:
        self._set(with_sheet(self._stations, name, sheet))

    def _names_but(self, name: str) -> list[str]:
        return [*self._elsewhere, *(station.name for station in self._stations if station.name != name)]

    def _open_sheet(self, sheet: Character) -> None:
        done = partial(self._change_sheet, sheet.name) if sheet.name else self._seat
        others = [name for name in self._names_but(sheet.name) if not is_called(name, sheet.name)]
        self._app.open(Sheet(self._app, sheet, done, others, seated=True))

    def _offer_the_roster(self) -> None:
        roster = read_roster()
        taken = self._names_but("")
        offers = [
            Action(
                f"seat {sheet.name}",
                sheet.name,
                f"{points_and_wounds(sheet)}.",
                partial(self._seat, sheet),
                f"{sheet.name} is seated already." if any(is_called(sheet.name, name) for name in taken) else None,
            )
            for sheet in roster.characters
        ]
        newcomer = partial(self._open_sheet, Character("", self._crews_skills))
        offers.append(Action("new_character", "Somebody new…", "Fill in a sheet, starting from the crew's.", newcomer))
        if roster.problems:
            show = partial(self._app.message, "The roster has a mistake", "\n\n".join(roster.problems[:8]))
            offers.append(Action("roster_problems", "Somebody is missing…", "See what to mend in the roster.", show))
        self._app.menu(offers)

    def _station(self, place: int) -> Widget:
        station = self._stations[place]
        options = []
        for post, name in self._posts.items():
            holder = self._holders.get(post, station)
            options.append(Option(post, name if holder is station else f"{name}: swap with {holder.name}"))
        move = partial(self._move, station)
        crews = self._crews_skills.at(station.role)
        tip = f"Their own code here. The crew's is {words.code(crews)}." if crews else "Their own code here."
        return Row(
            Dropdown(options, _post_of(station), move, tip="Change station.", elide=True, grow=1, key=f"post-{place}"),
            Label(words.code(station.skill), theme.STRONG, align="right", width=48, tip=tip),
            Button(
                "Leave the station",
                partial(self._leave, station),
                glyph="close",
                bare=True,
                tip="Give the station back to the crew.",
                key=f"leave-{place}",
            ),
            gap=4,
        )

    def _character(self, sheet: Character) -> Widget:
        name = sheet.name
        points = points_and_wounds(sheet._replace(wounds=0) if self._in_battle else sheet)
        title = Row(
            Label(name, theme.NAME, grow=1, elide=True),
            Label(points, theme.NOTE, tip="Character Points and Force Points."),
            Button("Sheet…", partial(self._open_sheet, sheet), tip="Their skills and points.", key=f"sheet of {name}"),
            gap=8,
        )
        wounds = Stepper(
            sheet.wounds,
            lambda dice: self._change_sheet(name, sheet._replace(wounds=dice)),
            0,
            limits.WOUNDS,
            show=wounds_in_words,
            width=164,
            tip="The dice that wounds take from each of their rolls.",
            key=f"wounds of {name}",
        )
        another = Button(
            "Another station",
            partial(self._seat, sheet),
            glyph="plus",
            kind="quiet",
            disabled=self._why_no_room,
            tip=_ANOTHER_TIP,
            key=f"another for {name}",
        )
        stations = (self._station(place) for place, station in enumerate(self._stations) if station.name == name)
        return Column(title, *stations, Row(wounds if self._in_battle else None, another, gap=4), gap=3)

    def widget(self) -> Widget:
        add = Button(
            "Seat a character…",
            self._offer_the_roster,
            glyph="person",
            disabled=self._why_no_room,
            tip="One of your roster, or somebody new. They roll their own dice in place of the crew's.",
        )
        return Column(heading("Characters"), *map(self._character, characters_at(self._stations)), add, gap=12)
