"""What a ship's plight is reckoned to cost its side, and so what each result of a shot is worth.

This is judgement, not a rule. Every figure is a share of the ship's stake.
"""

from functools import lru_cache
from typing import NamedTuple

from game.battle.value import SHARE_LOST_BY_CONDITION
from game.content.specs import Goal, Objective, ShipClass
from game.rules.damage import IONIZED_RESULTS, LEVEL_OF, Level, Outcome, compound
from game.rules.effects import DEAD_ROUNDS, FROZEN_ROUNDS, IONIZED_ROUNDS, results_to_freeze
from game.rules.movement import MOVES
from game.rules.rule_set import DamageRule, RuleSet
from game.rules.scale import Scale
from game.rules.scoring import CRIPPLING_QUARTERS, harm_percent, is_crippled, is_hulk
from game.rules.ship_damage import Damage
from game.rules.targeting import Aim, engine_quarters_lost
from game.rules.tractor import shrugs_off_tractors
from game.rules.weapons import GUN_INOPERABLE, Kind
from game.tactics.charges import Charges, well_lost

# A ship's guns are reckoned on for this many rounds ahead, and over them are worth this much.
HORIZON = 5
_FIGHTING_WORTH = 1.3

# By level, from intact: the share of its fighting strength that a ship keeps...
_STRENGTH_BY_CONDITION = (1.0, 0.92, 0.76, 0.45, 0.0)
_STRENGTH_BY_FIRE_CONTROL = (1.0, 0.86, 0.72, 0.62, 0.55)
_STRENGTH_BY_COMMAND = (1.0, 0.97, 0.93, 0.72, 0.25)
_STRENGTH_BY_MANEUVER = (1.0, 0.92, 0.86, 0.82, 0.8)
_STRENGTH_BY_QUARTERS_LOST = (1.0, 0.95, 0.88, 0.8, 0.68)
# ...and how much likelier it is to be destroyed in the end.
_DOOM_BY_CONDITION = (0.0, 0.0, 0.18, 0.5)
_DOOM_OF_A_COUNTDOWN = 0.9

# What one round of each costs, in rounds of the ship's fighting strength.
_IONIZED_RESULT = 0.2
_FROZEN = 1.15
_HELD = 0.55
_SHIELD_POINTS_LOST = 0.05

# How far on the way to being crippled a ship is.
_ONE_HIT_FROM_CRIPPLED = 0.3
_A_LIGHT_SYSTEM = 0.02
_HELPLESS = 0.15

# How far on the way to an objective's level a system is, by the levels still lacking.
_PROGRESS_BY_LEVELS_LACKING = (1.0, 0.4, 0.12, 0.04, 0.0)
# The most that a ship which is not yet crippled is taken to be on the way.
_MOST_PROGRESS = 0.7
# How far a ship is from being stopped: when it is helpless, and when it has lost all its speed.
_STOPPED_IF_HELPLESS = 0.5
_STOPPED_IF_ADRIFT = 0.7
# How far an escape is foiled: for an edge, by stopping the ship; for a jump, by making it helpless.
_FOILS_A_RUN = 0.8
_FOILS_A_JUMP = 0.3
# How much of an objective is won by taking all of a ship's strength, and by putting out nearly enough of its guns.
_WORN_DOWN = 0.15
_NEARLY_DISARMED = 0.8
# How much of the way to disabling a ship is made by freezing it, which masks its shields and stops its dodge.
_LAID_OPEN = 0.3
# The share of its fighting strength that a ship with no guns is taken to have.
_UNARMED_STRENGTH = 0.3
# Tractor beams, and guns of the other scale, count for this many times less of a class's firepower.
_SIDELINE = 6
# Counter-battery fire must name its guns before the dice say how many points there are, so some go to waste.
_GUN_POINTS_USED = 0.8


class Plight(NamedTuple):
    """All about a ship, but for its shields, that decides what harm to it is worth. Like ships have equal ones."""

    ship_class: ShipClass
    rules: RuleSet
    damage: Damage
    guns_out: tuple[float, ...]  # of each battery
    ionized: int
    frozen: int  # rounds
    held: bool
    toll: int  # per cent of its stake that has been scored
    horizon: int  # rounds that are left to fight, up to HORIZON
    strike_chance: float  # that it would be taken if it were crippled
    boarding_chance: float  # that it would be captured if it were frozen
    objective: Objective | None  # the one that names it
    objective_worth: float  # of this ship's part in that, in stakes
    charges: Charges = Charges()


@lru_cache(maxsize=4096)
def loss(plight: Plight) -> float:
    """What a ship's side has lost in it, and can expect to. It is about 0 for a sound ship."""
    damage = plight.damage
    fighting = _fighting_worth(plight)
    if damage.condition is Level.DESTROYED:
        return 1 + fighting + _indirect_loss(plight, killed=1.0, taken=0.0)
    time_left = min(1.0, (plight.horizon + 0.5) / 3)
    killed = (_DOOM_OF_A_COUNTDOWN if damage.countdown else _DOOM_BY_CONDITION[damage.condition]) * time_left
    boarded = plight.boarding_chance if plight.frozen else 0.0
    taken = (1 - killed) * max(boarded, _chance_of_striking(plight, time_left))
    afloat = _scored(plight) + fighting * (1 - _strength(plight))
    expected = killed * (1 + fighting) + taken * (_prize(plight.rules) + fighting) + (1 - killed - taken) * afloat
    return expected + _indirect_loss(plight, killed, taken)


def loss_of_a_prize(plight: Plight) -> float:
    """What a ship's side loses if it is captured."""
    return _prize(plight.rules) + _fighting_worth(plight) + _indirect_loss(plight, killed=0.0, taken=1.0)


def _prize(rules: RuleSet) -> float:
    return rules.prize_score / 100 if rules.running_score else 1


def _fighting_worth(plight: Plight) -> float:
    """What a sound ship's guns are worth over the rounds that are left."""
    return _FIGHTING_WORTH * (plight.horizon + 0.5) / (HORIZON + 0.5)


def _guns(plight: Plight) -> list[int]:
    return [len(battery.gun_arcs) for battery in plight.ship_class.batteries]


def _scored(plight: Plight) -> float:
    """The share of a ship's stake that its damage has already cost."""
    if not plight.rules.running_score:
        return SHARE_LOST_BY_CONDITION.get(plight.damage.condition, 0.0)
    percent = harm_percent(plight.damage, round(sum(plight.guns_out)), sum(_guns(plight)), plight.rules)
    return max(plight.toll, percent) / 100


def _quarters_lost(plight: Plight) -> int:
    return min(MOVES, plight.damage.moves_lost + engine_quarters_lost(plight.damage.engines, plight.rules))


def _strength(plight: Plight) -> float:
    """The share of its fighting strength that a ship will have over the rounds ahead."""
    damage = plight.damage
    lasting = (
        _STRENGTH_BY_CONDITION[damage.condition]
        * _STRENGTH_BY_FIRE_CONTROL[damage.fire_control]
        * _STRENGTH_BY_MANEUVER[damage.maneuver]
        * _STRENGTH_BY_QUARTERS_LOST[_quarters_lost(plight)]
        * _armament_left(plight)
    )
    if plight.ship_class.scale is Scale.CAPITAL and plight.rules.damage is DamageRule.POINTS:
        lasting *= _STRENGTH_BY_COMMAND[damage.command]
    # Half of this round's fire is over, on average.
    rounds = plight.horizon + 0.5
    rounds_lost = _IONIZED_RESULT * min(4, plight.ionized) * min(rounds, IONIZED_ROUNDS - 0.5)
    if plight.frozen:
        rounds_lost = max(rounds_lost, _FROZEN * min(rounds, plight.frozen - 0.5))
    elif plight.held:
        rounds_lost += _HELD * min(rounds, 1.5)
    return lasting * max(0.0, 1 - rounds_lost / rounds)


def _armament_left(plight: Plight) -> float:
    weights = _battery_weights(plight.ship_class)
    if not weights:
        return _UNARMED_STRENGTH
    # The guns that are lost are those that faced the enemy, and a smaller volley loses more than its share.
    left = [(1 - out / guns) ** 1.5 for out, guns in zip(plight.guns_out, _guns(plight), strict=True)]
    return float(sum(weight * share for weight, share in zip(weights, left, strict=True)))


@lru_cache(maxsize=256)
def _battery_weights(ship_class: ShipClass) -> tuple[float, ...]:
    """Each battery's share of a class's firepower, which goes by the square of its heaviest volley."""
    powers = []
    for battery in ship_class.batteries:
        power = (battery.damage.dice + battery.broadside) ** 2
        sideline = battery.kind is Kind.TRACTOR or battery.scale is not ship_class.scale
        if battery.kind is Kind.GRAVITY:
            power = 0
        powers.append(power / _SIDELINE if sideline else power)
    return tuple(power / (sum(powers) or 1) for power in powers)


def _chance_of_striking(plight: Plight, time_left: float) -> float:
    """How likely a ship is to strike in the end, beyond the chance that any sound ship has."""
    damage = plight.damage
    guns = sum(_guns(plight))
    guns_out = sum(plight.guns_out)
    if not plight.strike_chance or is_hulk(damage.condition, plight.rules):
        return 0.0
    if is_crippled(damage, round(guns_out), guns, plight.rules):
        return plight.strike_chance
    nearly = _quarters_lost(plight) == CRIPPLING_QUARTERS - 1 or max(damage.systems) >= Level.HEAVY
    progress = _ONE_HIT_FROM_CRIPPLED if nearly else 0.0
    progress += _A_LIGHT_SYSTEM * damage.systems.count(Level.LIGHT)
    if plight.held or plight.frozen > 1:
        progress += _HELPLESS
    if guns:
        progress += _ONE_HIT_FROM_CRIPPLED * (2 * guns_out / guns) ** 2
    return min(_MOST_PROGRESS, progress) * time_left * plight.strike_chance


def _indirect_loss(plight: Plight, killed: float, taken: float) -> float:
    """What is lost along with a ship: its part in an objective, the ships in its hangar, and its gravity well."""
    hangar, well, jump_waits = plight.charges
    fighting = _fighting_worth(plight)
    gone = killed + taken
    lost = _objective_loss(plight, killed, taken) + hangar * (killed + taken * _prize(plight.rules) + gone * fighting)
    if well:
        afloat = well_lost(plight.ship_class, plight.guns_out, plight.ionized, bool(plight.frozen), jump_waits)
        lost += well * (gone + (1 - gone) * afloat)
    return lost


def _objective_loss(plight: Plight, killed: float, taken: float) -> float:
    """How near the enemy is to what an objective wants of this ship. It is below 0 where the enemy is spoiling it."""
    objective = plight.objective
    if objective is None:
        return 0.0
    helpless = 1.0 if plight.frozen > 1 or plight.held else 0.0
    stopped = max(helpless * _STOPPED_IF_HELPLESS, _STOPPED_IF_ADRIFT * (_quarters_lost(plight) / MOVES) ** 2)
    afloat = 1 - killed - taken
    match objective.goal:
        case Goal.DISABLE:
            done = _disabling(plight, objective)
            laid_open = _LAID_OPEN if plight.frozen > 1 and plight.horizon else 0.0
            progress = (1 - killed) * (done + (1 - done) * laid_open) - killed
        case Goal.CAPTURE:
            progress = taken + afloat * stopped - killed
        case Goal.ESCAPE:
            foiled = _FOILS_A_RUN * stopped if objective.edge else _FOILS_A_JUMP * helpless
            progress = killed + taken + afloat * foiled
        case Goal.DESTROY | Goal.SURVIVE:
            worn = 1 - _strength(plight) if afloat else 0.0
            progress = killed + taken + afloat * _WORN_DOWN * worn
    return plight.objective_worth * progress


def _disabling(plight: Plight, objective: Objective) -> float:
    """How far a ship is on the way to being disabled as an objective wants, from 0 to 1."""
    if objective.system:
        level = plight.damage.level(objective.system)
        return _PROGRESS_BY_LEVELS_LACKING[max(0, objective.level - level)] if level else 0.0
    place = plight.ship_class.battery_named(objective.battery)
    share = 0.0 if place is None else plight.guns_out[place] / objective.guns
    return 1.0 if share >= 1 else _NEARLY_DISARMED * share


def harm_of_outcome(plight: Plight, aim: Aim, outcome: Outcome) -> float:
    """What an outcome adds to a ship's loss. It is below 0 where it throws away a prize or spoils an objective."""
    before = loss(plight)
    if outcome is Outcome.SHIELDS:
        return _SHIELD_POINTS_LOST * min(1.0, (plight.horizon + 1) / 3) * max(0.0, 1 - before / 2)
    if outcome is Outcome.HELD:
        return 0.0 if _too_fast_to_hold(plight) else loss(plight._replace(held=True)) - before
    if outcome in IONIZED_RESULTS:
        return loss(_ionized(plight, outcome)) - before
    if outcome not in LEVEL_OF:
        return 0.0
    level = compound(plight.damage.level(aim), LEVEL_OF[outcome])
    after = loss(plight._replace(damage=plight.damage.with_level(aim, level)))
    if aim is Aim.HULL and level is plight.damage.condition:
        # Light damage stays light, but something more breaks.
        return (1 - _STRENGTH_BY_CONDITION[Level.LIGHT]) * max(0.0, 1 - before / 2)
    return after - before


def _too_fast_to_hold(plight: Plight) -> bool:
    return shrugs_off_tractors(plight.ship_class.scale, _quarters_lost(plight), bool(plight.frozen), plight.rules)


def _ionized(plight: Plight, outcome: Outcome) -> Plight:
    results = plight.ionized + IONIZED_RESULTS[outcome]
    frozen = plight.frozen
    if not frozen and outcome is Outcome.ION_DEAD:
        frozen = DEAD_ROUNDS
    elif not frozen and results >= results_to_freeze(plight.ship_class.maneuverability, plight.rules.freeze_at):
        frozen = FROZEN_ROUNDS
    return plight._replace(ionized=results, frozen=frozen)


def harm_of_gun_points(plight: Plight, battery: int, points: float) -> float:
    """What so many points of counter-battery fire at one battery add to a ship's loss."""
    guns_out = list(plight.guns_out)
    guns_out[battery] = min(_guns(plight)[battery], guns_out[battery] + _GUN_POINTS_USED * points / GUN_INOPERABLE)
    return loss(plight._replace(guns_out=tuple(guns_out))) - loss(plight)
