"""The pools that a ship's crew rolls, itemised."""

from game.battle.characters import doubled, is_pilots, paid_for, pilots_dodging
from game.battle.ship import Ship
from game.content.specs import Role, Station
from game.rules.dice import NO_DICE, SIDES, Dice
from game.rules.distributions import totals, totals_with_more_dice
from game.rules.modifiers import Modifier, Source, SumTerms, change, code_of, penalised
from game.rules.movement import EVASION_PENALTY, Stance
from game.rules.rolls import Purpose
from game.rules.scale import Scale, caps, other_scale, scale_dice
from game.rules.targeting import command_code


def boosted(terms: SumTerms, ship: Ship, purpose: Purpose) -> SumTerms:
    """The terms with the table's named modifiers. The first term is the skill, and names any character who has it."""
    first = terms[0]
    for boost in ship.crew.boosts:
        if boost.purpose is purpose and boost.station in ("", first.detail):
            again = Dice(first.dice, first.pips) if boost.doubles else NO_DICE
            terms += change(Source.BOOST, NO_DICE, again.plus(Dice(max(0, boost.dice), boost.pips)), boost.name)
            terms = penalised(terms, Source.BOOST, max(0, -boost.dice), boost.name)
    return terms


def _station(ship: Ship, role: Role) -> Station | None:
    return next((station for station in ship.crew.stations if station.role is role), None)


def skill_terms(ship: Ship, station: Station | None, source: Source, crews: Dice) -> SumTerms:
    """The skill of the character at a station, with any Force Point, or else the crew's."""
    if station is None:
        return (Modifier(source, crews.dice, crews.pips),)
    return doubled((Modifier(source, *station.skill, station.name),), ship.crew, station)


def command_terms(ship: Ship) -> SumTerms:
    commander = _station(ship, Role.COMMAND)
    skill = skill_terms(ship, commander, Source.COMMAND, ship.crew.skills.command)
    listed = code_of(skill)
    damage = change(Source.SYSTEM_DAMAGE, listed, command_code(listed, ship.damage.command, ship.rules))
    return paid_for(boosted((*skill, *damage), ship, Purpose.COMMAND), ship, commander)


def _flying_terms(ship: Ship, purpose: Purpose) -> SumTerms:
    pilot = _station(ship, Role.PILOT)
    listed = ship.ship_class.maneuverability
    sound = ship.sound_maneuverability
    terms = (
        *skill_terms(ship, pilot, Source.PILOTING, ship.crew.skills.piloting),
        Modifier(Source.MANEUVERABILITY, listed.dice, listed.pips),
        *change(Source.SYSTEM_DAMAGE, listed, sound),
        *change(Source.IONIZED, sound, ship.maneuverability),
    )
    return paid_for(boosted(terms, ship, purpose), ship, pilot)


def piloting_terms(ship: Ship) -> SumTerms:
    return pilots_dodging(_flying_terms(ship, Purpose.PILOTING), ship, _station(ship, Role.PILOT))


def astrogation_terms(ship: Ship) -> SumTerms:
    """The roll for a hasty jump (17.4): the pilot's skill, with no help from maneuverability."""
    return _task_terms(ship, Role.PILOT, Source.PILOTING, ship.crew.skills.piloting, Purpose.ASTROGATION)


def dodge_terms(ship: Ship) -> SumTerms:
    penalty = EVASION_PENALTY if ship.helm.stance is Stance.EVASIVE else 0
    terms = penalised(_flying_terms(ship, Purpose.DODGE), Source.EVADING, penalty)
    return penalised(terms, Source.STRAIN, min(ship.strain.points, ship.rules.strain_limit))


def dodge_cap(ship: Ship) -> int:
    """The cap that weapons of the other scale put on this ship's dodge (1.4)."""
    scale = ship.ship_class.scale
    return caps(other_scale(scale), scale, ship.rules).dodge


def dodge_scale_dice(ship: Ship) -> int:
    """The dice that this ship adds to its dodge against weapons of the other scale (1.4)."""
    scale = ship.ship_class.scale
    return scale_dice(other_scale(scale), scale, ship.rules).dodge


def dodge_totals(ship: Ship, weapon: Scale) -> tuple[tuple[int, float], ...]:
    """Each dodge that a ship could roll against a weapon of this scale, with its chance."""
    code = code_of(dodge_terms(ship))
    wild = ship.rules.wild_die
    if weapon is ship.ship_class.scale:
        return totals(code, SIDES, wild)
    return totals_with_more_dice(code, dodge_scale_dice(ship), dodge_cap(ship), wild)


def mean_dodge(ship: Ship, weapon: Scale) -> float:
    return sum(total * weight for total, weight in dodge_totals(ship, weapon))


def _task_terms(ship: Ship, role: Role, source: Source, crews: Dice, purpose: Purpose) -> SumTerms:
    """The roll of a station that a pilot who holds it too leaves to the crew during a full dodge (15.3)."""
    station = _station(ship, role)
    if station and ship.helm.stance is Stance.FULL_EVASIVE and is_pilots(ship.crew, station):
        station = None
    terms = boosted(skill_terms(ship, station, source, crews), ship, purpose)
    return pilots_dodging(paid_for(terms, ship, station), ship, station)


def shield_terms(ship: Ship, purpose: Purpose) -> SumTerms:
    """The shields roll, for a change of split or for a backup shield."""
    return _task_terms(ship, Role.SHIELDS, Source.SHIELD_SKILL, ship.crew.skills.shields, purpose)


def can_repair(ship: Ship) -> bool:
    return ship.crew.skills.repair is not None or any(station.role is Role.REPAIR for station in ship.crew.stations)


def repair_terms(ship: Ship) -> SumTerms:
    return _task_terms(ship, Role.REPAIR, Source.REPAIR_SKILL, ship.crew.skills.repair or NO_DICE, Purpose.REPAIR)
