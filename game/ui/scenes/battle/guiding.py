"""What a guided battle's hints are told of the order that the learner is drawing up."""

from game.explain.lessons.hints import HintSubject
from game.rules.plan import Plan
from game.ui.scenes.battle.firing import Firing
from game.ui.scenes.battle.mode import Mode
from game.ui.scenes.battle.moving import Moving
from game.ui.views.shot.choosing import planned


def hint_subject_of(mode: Mode) -> HintSubject | None:
    """The order that a mode is drawing up, as hints see it. None if it draws up none that could be given."""
    if isinstance(mode, Moving):
        draft = mode.draft
        ships = dict.fromkeys([draft.lead.id, *(flight.ship for flight in draft.ordered_flights)])
        return HintSubject(draft.supposed.guessed, tuple(ships), steered=draft.touched, guessed=bool(draft.guesses))
    if isinstance(mode, Firing) and mode.shot and isinstance(planned(mode.snapshot, mode.shot), Plan):
        return HintSubject(mode.snapshot, mode.shot.attackers, mode.shot)
    return None
