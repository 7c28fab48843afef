"""The results that wait for the referee's say before they fall on the players' ships."""

from collections.abc import Iterator
from typing import NamedTuple

from game.battle.events import AsteroidsRolled, Damaged, EffectRolled, Ionized, VolleyFired
from game.battle.history import Entry
from game.explain import words
from game.rules.damage import BAND_OUTCOMES, ION_OUTCOMES, Level, Outcome
from game.rules.effects import chance_of_loss
from game.rules.rolls import Roll
from game.rules.targeting import Aim


class GraveBlow(NamedTuple):
    ship: int
    outcome: Outcome
    volley: VolleyFired | None  # None for asteroids
    rolls: tuple[Roll, ...]  # that decided it; the first is the one that can be rerolled

    @property
    def number(self) -> int:
        """The number of the roll that can be rerolled, by which the blow is known."""
        return self.rolls[0].request.number

    @property
    def milder_outcomes(self) -> list[Outcome]:
        """What a volley's result can be lowered to, the gravest first."""
        for ladder in (BAND_OUTCOMES, ION_OUTCOMES):
            if self.volley and self.outcome in ladder:
                return [*reversed(ladder[: ladder.index(self.outcome)]), Outcome.NONE]
        return []


def grave_blows(entry: Entry, side: int | None) -> Iterator[GraveBlow]:
    """The hits that leave one of a side's ships frozen, or it or a system of it newly heavy or worse."""
    volley: VolleyFired | None = None
    outcome = Outcome.NONE
    rolls: tuple[Roll, ...] = ()
    for event in entry.events:
        match event:
            case VolleyFired():
                volley = event
                outcome = event.verdict.outcome
                rolls = tuple(filter(None, (event.damage, event.hull, event.bonus)))
            case AsteroidsRolled() if event.hit:
                volley = None
                outcome = Outcome[event.hit.name]
                rolls = (event.roll,)
            case EffectRolled():
                rolls = (event.roll,)
            case Damaged() | Ionized() if _is_grave(event, outcome) and entry.before.ships[event.ship].side == side:
                yield GraveBlow(event.ship, outcome, volley, rolls)


def _is_grave(event: Damaged | Ionized, outcome: Outcome) -> bool:
    if isinstance(event, Ionized):
        return event.frozen_for > 0 or outcome is Outcome.ION_DEAD
    return event.after > max(event.before, Level.LIGHT)


def state_left(trial: Entry, blow: GraveBlow) -> str:
    """What an order does to the blow's ship, in words, as far as the blow's own rolls settle it."""
    states = []
    for event in trial.events:
        if isinstance(event, EffectRolled) and event.roll.request.number > blow.number:
            break
        if isinstance(event, Damaged) and event.ship == blow.ship:
            states.append(_damage_left(event))
        elif isinstance(event, Ionized) and event.ship == blow.ship:
            frozen = f"frozen for {words.count(event.frozen_for, 'round')}"
            states.append(frozen if event.frozen_for else words.count(event.in_all, "ionized result"))
    return ", and ".join(states) or "no new damage"


def _damage_left(event: Damaged) -> str:
    condition = words.CONDITIONS[event.after]
    if event.aim is not Aim.HULL:
        return f"{words.AIMS[event.aim].lower()} {condition}"
    risk = chance_of_loss(event.before, event.hit)
    return f"{condition}, and lost outright {words.percent(risk, 0)} of the time" if 0 < risk < 1 else condition
