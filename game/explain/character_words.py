"""Named characters and their points, in words."""

from collections.abc import Sequence

from game.battle.characters import character_named
from game.battle.events import CharacterPointsSpent, CharactersEndangered
from game.battle.history import Entry
from game.battle.ship import Ship
from game.content.specs import Character, Role, Station
from game.content.stations import characters_at
from game.explain import words
from game.explain.log_line import Name, Sentence
from game.rules.characters import HARM_ABOARD
from game.rules.rolls import Purpose, Roll, RollRequest

_STATIONS = {Role.PILOT: "the helm", Role.SHIELDS: "the shields", Role.REPAIR: "repairs", Role.COMMAND: "command"}
_ROLLS = {Purpose.TO_HIT: "the roll to hit", Purpose.DODGE: "the dodge"}


def by_name(entry: Entry, ship_id: int, rolls: Sequence[Roll | None], called: str = "") -> tuple[str, ...]:
    """The subject of a sentence on a ship's rolls: the ship, or what it is `called`, with whoever made them."""
    ship = Name(called or entry.after.ships[ship_id].name)
    rollers = dict.fromkeys(roll.request.character for roll in rolls if roll)
    names = [name for name in rollers if name and character_named(entry.before.ships[ship_id].crew, name)]
    if not names:
        return (ship,)
    first = next(roll for roll in rolls if roll).request
    if first.purpose is Purpose.TO_HIT and len(rollers) > 1:
        return ship, ", with ", Name(words.listed(names)), " at the guns,"
    if first.purpose is Purpose.PILOTING:
        return ship, ", flown by ", Name(names[0]), ","
    return Name(names[0]), ", for " if first.purpose is Purpose.COMMAND else ", aboard ", ship, ","


def points_spent(event: CharacterPointsSpent) -> Sentence:
    points = "a Character Point" if event.points == 1 else f"{event.points} Character Points"
    roll = _ROLLS.get(event.purpose, f"the {words.PURPOSES[event.purpose].lower()} roll")
    text = f" spends {points} on {roll}: {words.signed(event.added)} ({event.left} left)."
    return Sentence(event.ship, (Name(event.character), text), "15.5")


def those_aboard(event: CharactersEndangered, entry: Entry) -> Sentence:
    ship = entry.after.ships[event.ship]
    names = Name(words.listed(character.name for character in characters_at(ship.crew.stations)))
    harm = f", may take {HARM_ABOARD[event.level - 1]}D of damage."
    return Sentence(ship.id, (names, ", aboard ", Name(ship.name), harm), "15.3")


def who_rolls(request: RollRequest, ship: Ship) -> str:
    # A station from version 0.1 has its holder's name only in the skill.
    character = request.character or request.terms[0].detail
    return f"{character} rolls, aboard {ship.name}" if character else f"{ship.name} rolls"


def stations_in_words(ship: Ship, name: str) -> str:
    return words.listed(_station_name(station) for station in ship.crew.stations if station.name == name)


def reseating(before: Ship, after: Ship) -> Sentence:
    """Who has taken or left a station, and whose sheet has changed."""
    was = {station.name: station.character for station in before.crew.stations}
    now = {station.name: station.character for station in after.crew.stations}
    changes = [f"{name} leaves" for name in was if name not in now]
    for name, sheet in now.items():
        stations = stations_in_words(after, name)
        if stations != stations_in_words(before, name):
            changes.append(f"{name} takes {stations}")
        if sheet and was.get(name) not in (None, sheet):
            changes.append(f"{name} has a changed sheet, with {points_and_wounds(sheet)}")
    return Sentence(after.id, ("Aboard ", Name(after.name), f", {'; '.join(changes) or 'nobody moves'}."), "15.3")


def _station_name(station: Station) -> str:
    return f"{station.battery} {station.gun + 1}" if station.role is Role.GUN else _STATIONS[station.role]


def points_and_wounds(character: Character) -> str:
    """A character's points and wounds, as in "5 CP · 1 FP · wounds −1D"."""
    points = f"{character.character_points} CP · {character.force_points} FP"
    return f"{points} · wounds {words.signed_dice(-character.wounds)}" if character.wounds else points
