"""Players of the guided battle: one who does as its hints ask, and one who only presses Enter."""

import math

from game.ai.players import decide
from game.battle.battle import Battle
from game.battle.long_shots import is_long_shot
from game.battle.orders import EndTurn, Fire, Plot, refusal
from game.battle.planning import plan_shot
from game.battle.snapshot import Phase
from game.battle.steering import course_to, held_course
from game.explain.prizes import chance_of_crippling
from game.play.plot_preview import after_plot, with_plotted_upkeep
from game.rules.geometry import bearing, distance, fly
from game.rules.movement import Stance
from game.rules.odds import chance_of_damage, outcome_odds
from game.rules.targeting import Aim
from game.tactics.best_shots import best_shot


def _plot(snapshot, flights):
    after = after_plot(snapshot, flights)
    return Plot(0, tuple(with_plotted_upkeep(snapshot, after, flight) for flight in flights))


def _offered(snapshot):
    option = best_shot(snapshot, snapshot.members(snapshot.acting)[0])
    return option.plan.shot if option and option.worth_taking else None


def presses_enter(snapshot, chance):
    if snapshot.turn.phase is Phase.PLOT:
        return _plot(snapshot, [held_course(snapshot, ship) for ship in snapshot.fleet(0)])
    shot = _offered(snapshot)
    return Fire(shot) if shot else EndTurn()


def _rough_course(snapshot, ship, enemy, chance):
    """Toward a point on its own side of the enemy, give or take, at any speed that it likes."""
    aside = 90 if ship.id == 0 else -90
    goal = fly(enemy.position, bearing(enemy.position, snapshot.map.sides[0].ships[ship.id].position) + aside, 0, 9)
    goal = goal[0] + chance.uniform(-4, 4), goal[1] + chance.uniform(-4, 4)
    if (far := distance(ship.position, goal)) > (step := chance.uniform(3, 8)):
        goal = tuple(here + (there - here) * step / far for here, there in zip(ship.position, goal, strict=True))
    evades = snapshot.turn.round == 3 and ship is min(
        snapshot.fleet(0), key=lambda s: math.dist(s.position, enemy.position)
    )
    return course_to(snapshot, ship, goal, Stance.EVASIVE if evades else Stance.STEADY)


def follows_the_hints(snapshot, chance):
    (enemy,) = snapshot.enemies(0)
    if snapshot.turn.phase is Phase.PLOT:
        return _plot(snapshot, [_rough_course(snapshot, ship, enemy, chance) for ship in snapshot.fleet(0)])
    shot = _offered(snapshot)
    if shot is None or enemy.crippled:
        return EndTurn()
    if plan_shot(snapshot, shot).defence.shields:
        return Fire(shot)

    def promise(aimed):
        odds = outcome_odds(plan_shot(snapshot, aimed))
        return chance_of_crippling(snapshot, aimed, odds) + chance_of_damage(odds)

    aimed = [shot._replace(aim=Aim.ENGINES, vital=vital) for vital in range(3)]
    plans = [plan_shot(snapshot, each) for each in aimed if not refusal(plan_shot, snapshot, each)]
    return Fire(max((plan.shot for plan in plans if not is_long_shot(snapshot, plan)), key=promise, default=shot))


def played(spec, seed, learner, chance):
    battle = Battle(spec, seed)
    while not (snapshot := battle.snapshot).turn.result:
        if snapshot.acting and snapshot.acting.side == 0:
            battle.do(learner(snapshot, chance))
        else:
            battle.do(decide("cadet", snapshot.as_known_to(1)))
    return battle
