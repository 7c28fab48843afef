"""Repairs and backup shields (section 11)."""

from game.battle import jobs
from game.battle.components import Shields, Tasks
from game.battle.events import BackupRolled, RepairRolled, ShieldsReturned
from game.battle.orders import refusal
from game.battle.skills import repair_terms, shield_terms
from game.battle.systems.base import System
from game.battle.systems.intents import FinishRound
from game.battle.world import World
from game.rules.geometry import ARCS, Arc
from game.rules.repairs import Job
from game.rules.rolls import Purpose
from game.rules.shields import BACKUP_DIFFICULTY


class RepairSystem(System[FinishRound]):
    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        for ship_id, tasks in world.query(Tasks):
            ship = world.ship(ship_id)
            job = tasks.repair
            arc = tasks.backup
            if job and refusal(jobs.job_difficulty, ship, job) is not None:
                world.emit(RepairRolled(ship.id, job, None))
            elif job:
                try_repair(world, ship.id, job)
            if arc and not jobs.can_back_up(world.ship(ship.id)):
                world.emit(BackupRolled(ship.id, arc, None))
            elif arc:
                try_backup(world, ship.id, arc)


class ShieldReturnSystem(System[FinishRound]):
    """Where the rules say so, a loss of less than a die comes back by itself, to the strongest arc (11.1)."""

    intent = FinishRound

    def act(self, world: World, _: FinishRound) -> None:
        if not world.rules.small_shield_losses_return:
            return
        for ship_id, shields in world.query(Shields):
            missing = shields.limit - shields.split.total
            if 0 < missing < world.rules.points_a_die:
                arc = max(ARCS, key=shields.split.at)
                world.put(ship_id, shields._replace(split=shields.split.plus(arc, missing)))
                world.emit(ShieldsReturned(ship_id, arc, missing))


def try_repair(world: World, ship_id: int, job: Job) -> None:
    ship = world.ship(ship_id)
    roll = world.roll(Purpose.REPAIR, ship_id, repair_terms(ship), jobs.job_difficulty(ship, job))
    if roll.succeeded:
        world.put(ship_id, jobs.mended(ship, job))
    world.emit(RepairRolled(ship_id, job, roll))


def try_backup(world: World, ship_id: int, arc: Arc) -> None:
    ship = world.ship(ship_id)
    points = jobs.backup_points(ship)
    roll = world.roll(Purpose.BACKUP, ship_id, shield_terms(ship, Purpose.BACKUP), BACKUP_DIFFICULTY)
    if roll.succeeded:
        split, limit, backup_dice = ship.shields
        world.put(ship_id, Shields(split.plus(arc, points), limit, backup_dice - 1))
    world.emit(BackupRolled(ship_id, arc, roll, points if roll.succeeded else 0))
