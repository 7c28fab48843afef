"""Choosing a guided battle's hint for a turn, and filling it in from the battle and the order being drawn up."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from game.battle.events import ShipMoved
from game.battle.history import Entry
from game.battle.long_shots import is_long_shot
from game.battle.planning import plan_shot
from game.battle.ship import Ship
from game.battle.snapshot import Phase, Snapshot
from game.content.maps.steps import Fact, HintStep, Moment
from game.explain import words
from game.explain.lessons.narration import Figures, battle_figures, fill
from game.explain.prizes import chance_of_crippling
from game.rules.geometry import distance, fly
from game.rules.odds import chance_of_damage, chance_of_effect, outcome_odds
from game.rules.plan import Shot
from game.rules.targeting import Aim
from game.tactics.best_shots import nearest

_TOO_LONG = "That shot is too unlikely to be allowed. Choose a lower vital level, or a part whose tag is not hatched."


class HintSubject(NamedTuple):
    """What a hint is about. While a move is drawn up, the ships stand where it is supposed to leave them."""

    snapshot: Snapshot
    ships: tuple[int, ...]  # the learner's ships whose turn it is, the one in hand first
    shot: Shot | None = None  # one that can be fired
    steered: bool = False
    guessed: bool = False

    def enemy_of(self, ship: Ship) -> Ship:
        """The target, or else the nearest enemy."""
        if self.shot:
            return self.snapshot.ships[self.shot.target]
        others = [other for other in self.snapshot.ships if other.side != ship.side]
        return nearest(ship, self.snapshot.enemies(ship.side) or others, 1)[0]

    def ship_with(self, facts: Sequence[Fact]) -> Ship | None:
        """The first of its ships of which all the facts hold."""
        for ship in (self.snapshot.ships[each] for each in self.ships):
            if all(_TESTS[fact](self, ship, self.enemy_of(ship)) for fact in facts):
                return ship
        return None


def _is_near(now: HintSubject, ship: Ship, enemy: Ship) -> bool:
    return not ship.crippled and distance(ship.position, enemy.position) <= now.snapshot.rules.strike_range


_TESTS: dict[Fact, Callable[[HintSubject, Ship, Ship], bool]] = {
    Fact.STEERED: lambda now, ship, enemy: now.steered,
    Fact.GUESSED: lambda now, ship, enemy: now.guessed,
    Fact.EVADING: lambda now, ship, enemy: ship.evading,
    Fact.STRAINED: lambda now, ship, enemy: ship.strain.points > 0,
    Fact.BARE_ARC: lambda now, ship, enemy: not enemy.shields_facing(enemy.arc_toward(ship.position)),
    Fact.AT_ENGINES: lambda now, ship, enemy: now.shot is not None and now.shot.aim is Aim.ENGINES,
    Fact.SLOWED: lambda now, ship, enemy: enemy.quarters_lost > 0,
    Fact.CRIPPLED: lambda now, ship, enemy: enemy.crippled and not enemy.hulk,
    Fact.HULK: lambda now, ship, enemy: enemy.hulk,
    Fact.NEAR: _is_near,
}


def next_hint(hints: Iterable[HintStep], told: set[str], turn: HintSubject) -> HintStep | None:
    """The first hint that suits the start of a turn. A title that has been `told` comes again only if it repeats."""
    moment = Moment.FIRE if turn.snapshot.turn.phase is Phase.FIRE else Moment.MOVE
    for hint in hints:
        if hint.when is moment and (hint.repeats or hint.title not in told) and turn.ship_with(hint.given):
            return hint
    return None


class ToldHint(NamedTuple):
    title: str
    text: str
    task: str  # what to do or, once that is `done`, what has come of it
    done: bool


def told_hint(hint: HintStep, turn: HintSubject, draft: HintSubject, history: Sequence[Entry]) -> ToldHint:
    """A hint in words. Its text is about the start of a turn to move, and about the shot in hand in a turn to fire."""
    about = draft if draft.shot else turn
    ship = turn.ship_with(hint.given) or turn.snapshot.ships[turn.ships[0]]
    figures = _figures(about, ship, history)
    doer = draft.ship_with(hint.until) if hint.until else None
    task = fill(hint.then, _figures(draft, doer, history)) if doer else fill(hint.ask, figures)
    if draft.shot and is_long_shot(draft.snapshot, plan_shot(draft.snapshot, draft.shot)):
        doer, task = None, _TOO_LONG
    return ToldHint(fill(hint.title, figures), fill(hint.say, figures), task, doer is not None)


class _ShipFigures(NamedTuple):
    ship: str
    enemy: str
    distance: str
    arc: str  # the enemy's, that the ship would strike
    shields: int  # on that arc
    strain: int
    off_course: str  # how far the enemy's last move took it from where holding course would have


class _ShotFigures(NamedTuple):
    aim: str
    pool: str
    difficulty: str
    hit_chance: str
    speed_case: str
    defence: str
    harm_chance: str
    damage_chance: str
    cripple_chance: str


def figure_names(hint: HintStep) -> tuple[str, ...]:
    """The placeholders that a hint has besides those of the rules and the ships."""
    return _ShipFigures._fields + (_ShotFigures._fields if hint.when is Moment.FIRE else ())


def _figures(now: HintSubject, ship: Ship, history: Sequence[Entry]) -> Figures:
    figures = battle_figures(now.snapshot) | _of_ship(ship, now.enemy_of(ship), history)._asdict()
    if now.shot:
        figures |= _of_shot(now.snapshot, now.shot)._asdict()
    return figures


def _of_ship(ship: Ship, enemy: Ship, history: Sequence[Entry]) -> _ShipFigures:
    events = (event for entry in reversed(history) for event in entry.events)
    moved = next((event for event in events if isinstance(event, ShipMoved) and event.ship == enemy.id), None)
    off_course = 0.0
    if moved:
        held = fly(moved.start, moved.before.heading, 0, moved.before.speed)
        off_course = distance(held, moved.sheered_to or fly(moved.start, moved.before.heading, moved.turn, moved.speed))
    arc = enemy.arc_toward(ship.position)
    return _ShipFigures(
        ship=ship.name,
        enemy=enemy.name,
        distance=words.number(distance(ship.position, enemy.position)),
        arc=arc,
        shields=enemy.shields_facing(arc),
        strain=ship.strain.points,
        off_course=words.number(round(off_course, 1)),
    )


def _of_shot(snapshot: Snapshot, shot: Shot) -> _ShotFigures:
    plan = plan_shot(snapshot, shot)
    odds = outcome_odds(plan)
    speed = plan.attacks[0].relative_speed
    case = f"{words.speed_case_name(speed, snapshot.rules)} {words.signed(speed.modifier)}" if speed else "none"
    return _ShotFigures(
        aim=shot.aim_battery if shot.aim is Aim.WEAPONS else words.AIMS[shot.aim].lower(),
        pool=words.pools(plan),
        difficulty=words.difficulties(plan),
        hit_chance=words.hit_chance_in_words(plan),
        speed_case=case,
        defence=str(plan.defence.hull_roll or plan.defence.shields + plan.defence.hull),
        harm_chance=words.percent(chance_of_effect(odds), 0),
        damage_chance=words.percent(chance_of_damage(odds), 0),
        cripple_chance=words.percent(chance_of_crippling(snapshot, shot, odds)),
    )
