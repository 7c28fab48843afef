"""What goes with a course: shields, repairs, backups and jumps."""

from game.battle import jobs
from game.battle.course import Course, Jump
from game.battle.courses import check_jump, jumps_in_time
from game.battle.orders import refusal
from game.battle.ship import Ship
from game.content.specs import Goal
from game.rules.damage import Level
from game.rules.geometry import Arc
from game.rules.repairs import Job, JobKind
from game.rules.ship_damage import Drive
from game.tactics.stakes import Stakes
from game.tactics.upkeep import with_upkeep
from game.tactics.worth import loss

# What repairs are worth that a ship's loss does not show, in shares of its stake.
_A_DIE_OF_SHIELDS = 0.08
_A_DIE_OF_MANEUVERABILITY = 0.05
_ANY_REPAIR = 0.02
_IDLE_HYPERDRIVE = 0.01


def with_standing_orders(stakes: Stakes, course: Course, arc: Arc) -> Course:
    """The course with its shields to an arc, the repair that matters most, and any jump."""
    snapshot = stakes.snapshot
    ship = snapshot.ships[course.ship]
    course = with_upkeep(snapshot, course, arc)
    own_objective = stakes.naming(ship.side, ship)
    escaping = own_objective is not None and own_objective.goal is Goal.ESCAPE
    plight = stakes.target(ship).plight

    def gain(job: Job) -> float:
        if job.kind is JobKind.HYPERDRIVE:
            needed = escaping and (ship.hyperdrive.state is Drive.OUT or ship.hyperdrive.plot is None)
            return plight.objective_worth if needed else _IDLE_HYPERDRIVE
        if job.kind is JobKind.SHIELDS:
            return _A_DIE_OF_SHIELDS * job.amount
        if job.kind is JobKind.MANEUVERABILITY:
            return _A_DIE_OF_MANEUVERABILITY * job.amount
        mended = ship.with_component(jobs.mended(ship, job))
        guns_out = tuple([guns.out for guns in mended.arcs.batteries])
        return _ANY_REPAIR + loss(plight) - loss(plight._replace(damage=mended.damage, guns_out=guns_out))

    repair = max(jobs.possible_jobs(ship, arc), key=lambda job: gain(job) * jobs.job_chance(ship, job), default=None)
    return course._replace(repair=repair, jump=_jump(stakes, ship, escaping))


def _jump(stakes: Stakes, ship: Ship, escaping: bool) -> Jump | None:
    """A hurt ship's jump: it plots one, and leaves once it is beaten, unless that gives up the field."""
    if not (escaping or _is_hurt(ship)) or refusal(check_jump, ship) is not None:
        return None
    # With astrogation, a hasty jump need not wait for its plot.
    if not jumps_in_time(stakes.snapshot, ship) and not ship.rules.astrogation:
        return None
    if escaping:
        return Jump.LEAVE
    others_stay = any(not _is_beaten(other) for other in stakes.snapshot.fleet(ship.side))
    return Jump.LEAVE if _is_beaten(ship) and others_stay and not stakes.naming(ship.side, ship) else Jump.PLOT


def _is_hurt(ship: Ship) -> bool:
    return _is_beaten(ship) or max(ship.damage.condition, *ship.damage.systems) >= Level.HEAVY


def _is_beaten(ship: Ship) -> bool:
    return ship.damage.condition is Level.SEVERE or ship.crippled
