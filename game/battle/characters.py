"""What the named characters aboard a ship pay for their own actions, and may spend (15.3, 15.5)."""

from game.battle.components import Crew
from game.battle.orders import Refused
from game.battle.ship import Ship
from game.content.specs import Character, Role, Station
from game.rules.characters import ACTION_PENALTY, most_points
from game.rules.modifiers import Modifier, Source, SumTerms, penalised
from game.rules.movement import EVASION_PENALTY, FIRING, Stance
from game.rules.rolls import Purpose

_ROLE_OF = {
    Purpose.TO_HIT: Role.GUN,
    Purpose.DODGE: Role.PILOT,
    Purpose.PILOTING: Role.PILOT,
    Purpose.SHIELDS: Role.SHIELDS,
    Purpose.BACKUP: Role.SHIELDS,
    Purpose.REPAIR: Role.REPAIR,
}


def character_named(crew: Crew, name: str) -> Character | None:
    return next((station.character for station in crew.stations if station.name == name), None)


def pilot_of(crew: Crew) -> Character | None:
    return next((station.character for station in crew.stations if station.role is Role.PILOT), None)


def is_pilots(crew: Crew, station: Station) -> bool:
    """Whether the character at a station also flies the ship."""
    return station.character is not None and station.character == pilot_of(crew)


def leaves_dodging_to_pilot(crew: Crew, station: Station | None) -> bool:
    """Whether a station is held by a character who pays nothing for evading, since another character flies."""
    return bool(station and station.character and pilot_of(crew) and not is_pilots(crew, station))


def free_gunners(crew: Crew) -> list[Station]:
    """The gunners who fire however their pilot dodges."""
    return [each for each in crew.stations if each.role is Role.GUN and leaves_dodging_to_pilot(crew, each)]


def stance_lets_fire(ship: Ship) -> bool:
    """Whether any gun of a ship may fire in its stance (4.4)."""
    stance = ship.helm.stance
    return stance in FIRING or (stance is Stance.FULL_EVASIVE and bool(free_gunners(ship.crew)))


def doubled(terms: SumTerms, crew: Crew, station: Station | None) -> SumTerms:
    """The terms with a character's own code once more, in a round in which they have spent a Force Point."""
    if station and station.name in crew.spent_force:
        return (*terms, Modifier(Source.FORCE_POINT, *station.skill))
    return terms


def paid_for(terms: SumTerms, ship: Ship, station: Station | None) -> SumTerms:
    """The terms less the dice for a character's wounds, and for each station of theirs after the first."""
    if station is None or station.character is None:
        return terms
    terms = penalised(terms, Source.WOUNDS, station.character.wounds)
    if station.role is Role.PILOT and ship.helm.stance is Stance.FULL_EVASIVE:
        return terms  # a full dodge is the only action
    held = sum(other.name == station.name for other in ship.crew.stations)
    return penalised(terms, Source.STATIONS, ACTION_PENALTY * (held - 1))


def pilots_dodging(terms: SumTerms, ship: Ship, station: Station | None) -> SumTerms:
    """The terms less the die for evading, if the character at this station is the one who evades."""
    if station and ship.helm.stance is Stance.EVASIVE and is_pilots(ship.crew, station):
        return penalised(terms, Source.EVADING, EVASION_PENALTY)
    return terms


def points_allowed(crew: Crew, character: Character, purpose: Purpose) -> int:
    """The most Character Points that a character could spend on a roll of their own."""
    if character.name in crew.spent_force:
        return 0
    specialized = _ROLE_OF.get(purpose) in character.specializations
    return min(character.character_points, most_points(purpose, specialized))


def check_force_point(ship: Ship, name: str) -> Character:
    """The character, or `Refused` if they cannot spend a Force Point now."""
    character = character_named(ship.crew, name)
    if character is None or not ship.present:
        raise Refused(f"{name} holds no station in the battle.", "15.3")
    if name in ship.crew.spent_force:
        raise Refused(f"{name} has spent a Force Point this round already.", "15.5")
    if name in ship.crew.spent_points:
        raise Refused(f"{name} has spent a Character Point this round, and so may spend no Force Point.", "15.5")
    if not character.force_points:
        raise Refused(f"{name} has no Force Point left.", "15.5")
    return character
