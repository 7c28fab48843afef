"""One ship's share of a shot: which guns can take it, their pools and their difficulty (sections 5 and 6)."""

from game.battle.orders import Refused
from game.battle.ship import Ship
from game.battle.skills import boosted
from game.battle.snapshot import Snapshot
from game.content.specs import Role, Station
from game.rules import terrain
from game.rules.dice import SIDES, Dice
from game.rules.difficulty import difficulty_of
from game.rules.geometry import Arc, ahead, distance
from game.rules.modifiers import Modifier, Source, Terms, change, code_of, number_of, penalised
from game.rules.movement import EVASION_PENALTY, FIRING, Stance
from game.rules.options import Options
from game.rules.plan import Attack, Lot, Shot
from game.rules.relative_speed import RelativeSpeed, relative_speed
from game.rules.rolls import Purpose
from game.rules.scale import caps
from game.rules.targeting import VITAL_PENALTY, ChartRow, system_code
from game.rules.weapons import GUN_INOPERABLE, Band


def speed_case(attacker: Ship, target: Ship, options: Options) -> RelativeSpeed | None:
    """Section 5, from the actual headings; None where it does not apply."""
    if not options.relative_speed or attacker.capital is not target.capital:
        return None
    a, b = attacker.position, target.position
    ours, theirs = ahead((0, 0), *attacker.velocity), ahead((0, 0), *target.velocity)
    closing = (ours[0] - theirs[0]) * (b.x - a.x) + (ours[1] - theirs[1]) * (b.y - a.y) >= 0
    return relative_speed(*attacker.velocity, *target.velocity, closing)


def check_can_fire(ship: Ship, place: int) -> None:
    """What stops a battery whatever the target."""
    if ship.frozen:
        raise Refused(f"{ship.name} is frozen and cannot fire.", "10.5")
    if ship.helm.stance not in FIRING:
        raise Refused(f"{ship.name} is {ship.helm.stance} this round and cannot fire.", "4.4")
    guns = ship.arcs.batteries[place]
    if guns.ammo == 0:
        raise Refused(f"{ship.name} has no {ship.ship_class.batteries[place].name} left.", "6.4")
    if not ship.capital and not guns.fired:
        allowed = 1 + ship.ship_class.gunners
        if sum(bool(other.fired) for other in ship.arcs.batteries) >= allowed:
            batteries = "one battery" if allowed == 1 else f"{allowed} batteries"
            raise Refused(f"{ship.name} is a starfighter and fires only {batteries} a round.", "6.4")


def ready_guns(ship: Ship, place: int, arc: Arc) -> list[int]:
    """The working guns of a battery that bear on an arc and are free to fire, the undamaged first (7.1)."""
    guns = ship.arcs.batteries[place]
    damage, busy = guns.damage, guns.fired | guns.holding
    bearing = ship.identity.ship_class.batteries[place].bearing[arc]
    if not busy and not any(damage):
        return list(bearing)
    return sorted([gun for gun in bearing if damage[gun] < GUN_INOPERABLE and gun not in busy], key=damage.__getitem__)


def _why_no_guns(ship: Ship, place: int, arc: Arc, target: Ship) -> Refused:
    battery, guns = ship.batteries[place]
    working = [gun for gun in battery.bearing[arc] if guns.damage[gun] < GUN_INOPERABLE]
    if not battery.bearing[arc]:
        return Refused(f"{target.name} is in the {arc} arc of {ship.name}, which has no {battery.name} there.", "2.3")
    if not working:
        return Refused(f"Every {battery.name} in the {arc} arc of {ship.name} is out of action.", "9.6")
    if guns.holding.issuperset(working):
        return Refused(f"Every {battery.name} in the {arc} arc of {ship.name} is holding a captive.", "12.2")
    return Refused(f"Every {battery.name} in the {arc} arc of {ship.name} has fired this round.", "6.4")


def pool_terms(ship: Ship, place: int, shot: Shot, row: ChartRow, points: int, gunner: Station | None) -> Terms:
    """6.1: what a gun with so many damage points rolls to hit."""
    listed = ship.identity.ship_class.batteries[place].fire_control
    skill = gunner.skill if gunner else ship.crew.skills.gunnery
    terms: Terms = (
        Modifier(Source.GUNNERY, skill.dice, skill.pips, gunner.name if gunner else ""),
        Modifier(Source.FIRE_CONTROL, listed.dice, listed.pips),
    )
    if points or ship.damage.fire_control or ship.ionization.timers:
        central = system_code(listed, ship.damage.fire_control)
        own = central.less(points)
        terms += change(Source.SYSTEM_DAMAGE, listed, central) + change(Source.GUN_DAMAGE, central, own)
        terms += change(Source.IONIZED, own, own.less(ship.ionized))
    terms = boosted(terms, ship, Purpose.TO_HIT)
    terms = penalised(terms, Source.EVADING, EVASION_PENALTY if ship.helm.stance is Stance.EVASIVE else 0)
    terms = penalised(terms, Source.AIM, row.penalty, shot.aim)
    return penalised(terms, Source.VITAL, VITAL_PENALTY * shot.vital)


def _lots(ship: Ship, place: int, ready: list[int], shot: Shot, row: ChartRow) -> list[Lot]:
    """The ready guns that keep at least 1D, by pool."""
    damage = ship.arcs.batteries[place].damage
    gunners = {s.gun: s for s in ship.crew.stations if s.role is Role.GUN and s.battery == shot.battery}
    alike: dict[tuple[int, Station | None], list[int]] = {}
    if gunners or damage[ready[-1]]:
        # Characters take the shot before the rest of the crew.
        for gun in sorted(ready, key=lambda gun: (damage[gun], gun not in gunners)):
            alike.setdefault((damage[gun], gunners.get(gun)), []).append(gun)
    else:
        alike[0, None] = ready
    # Guns whose penalties differ but come to the same pool are one lot, which matters when sampling (14).
    lots: dict[tuple[Dice, str], Lot] = {}
    for (points, gunner), guns in alike.items():
        terms = pool_terms(ship, place, shot, row, points, gunner)
        pool, name = code_of(terms), terms[0].detail
        same = lots.get((pool, name))
        lots[pool, name] = same._replace(guns=(*same.guns, *guns)) if same else Lot(tuple(guns), terms, pool)
    return [lot for lot in lots.values() if lot.pool.dice >= 1]


def _first_guns(lots: list[Lot], wanted: int) -> tuple[Lot, ...]:
    taken = []
    for lot in lots:
        if wanted > 0:
            taken.append(lot if wanted >= len(lot.guns) else Lot(lot.guns[:wanted], lot.terms, lot.pool))
        wanted -= len(lot.guns)
    return tuple(taken)


def difficulty_terms(
    snapshot: Snapshot, ship: Ship, place: int, target: Ship, band: Band, speed: RelativeSpeed | None
) -> Terms:
    """6.3. A dodge that has not been rolled yet counts for nothing."""
    battery, circles, dodge = ship.identity.ship_class.batteries[place], snapshot.map.terrain, None
    if (rolled := target.helm.dodge) and target.evading:
        dodge = rolled.total if caps(battery.scale, target.ship_class.scale).dodge == SIDES else rolled.capped
    covered = circles and terrain.crossed(circles, terrain.TerrainKind.ASTEROIDS, (ship.position, target.position))
    return difficulty_of(battery.kind, band, target.helm.stance, dodge, speed, target.velocity.speed, bool(covered))


def plan_attack(
    snapshot: Snapshot, ship: Ship, place: int, shot: Shot, row: ChartRow, speed: RelativeSpeed | None, singly: bool
) -> Attack:
    target, battery = snapshot.ships[shot.target], ship.identity.ship_class.batteries[place]
    check_can_fire(ship, place)
    arc = ship.arc_toward(target.position)
    ready = ready_guns(ship, place, arc)
    if not ready:
        raise _why_no_guns(ship, place, arc, target)
    apart = distance(ship.position, target.position)
    band = battery.range.band(apart)
    if band is None:
        reach = f"its {battery.name} reaches {battery.range.long}"
        raise Refused(f"{target.name} is {apart:g} from {ship.name}, and {reach}.", "6.2")
    circles = snapshot.map.terrain
    if circles and terrain.crossed(circles, terrain.TerrainKind.PLANET, (ship.position, target.position)):
        raise Refused(f"A planet lies between {ship.name} and {target.name}.", "13.2")
    lots = _lots(ship, place, ready, shot, row)
    if not lots:
        raise Refused(f"That shot would leave each {battery.name} of {ship.name} with less than 1D to hit.", "6.1")
    available = sum([len(lot.guns) for lot in lots])
    if (ammo := ship.arcs.batteries[place].ammo) is not None:
        available = min(available, ammo)
    wanted = shot.guns if shot.guns is not None else 1 if singly else available
    if not 1 <= wanted <= available:
        raise Refused(f"{ship.name} has {available} {battery.name} that can take this shot, not {wanted}.", "7.1")
    terms = difficulty_terms(snapshot, ship, place, target, band, speed)
    return Attack(
        ship.id, place, arc, apart, band, speed, terms, number_of(terms), _first_guns(lots, wanted), available
    )
