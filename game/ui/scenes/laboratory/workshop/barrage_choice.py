"""The shot that the workshop tries: how many guns, whether they must roll to hit, and what counts as harm."""

from functools import partial

from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.laboratory.barrage import HARM_WORDS, Barrage, LeastHarm
from game.explain.laboratory.gun_curves import MOST_GUNS, shields_to_try
from game.rules.plan import Plan
from game.rules.targeting import AIMING_KINDS, Aim
from game.ui.kit import theme
from game.ui.kit.widgets import Choice, Dropdown, Label, Option, Row, Slider, Widget

_HITTING = (
    Option(True, "Every gun hits", "Leave out the roll to hit, and compare only the damage."),
    Option(False, "Roll to hit", "Each gun has the chance to hit that its set gives it."),
)


class BarrageChoice:
    """The workshop's choice of a barrage.

    It follows the bench's shot, and may then be changed without changing that.
    """

    def __init__(self) -> None:
        self.guns = 1
        self.all_hit = True
        self.shielded = True
        self.harm = LeastHarm.ANY
        self._followed: object = None

    def follow(self, snapshot: Snapshot, plan: Plan) -> Barrage:
        """The barrage for the bench's shot. Another shot starts again from its own guns and its struck arc."""
        shot = plan.shot
        target = snapshot.ships[shot.target]
        has_shields = bool(target.shields.split.at(plan.struck_arc))
        classes = [snapshot.ships[ship].ship_class for ship in shot.attackers]
        followed = classes, target.ship_class, shot.battery, shot.guns, has_shields
        if followed != self._followed:
            self._followed = followed
            self.set_guns(plan.attacks[0].available if plan.singly else plan.guns)
            self.shielded = has_shields
        if not shields_to_try(snapshot, plan):
            self.shielded = False
        if self.harm not in _harms(plan):
            self.harm = LeastHarm.ANY
        return Barrage(snapshot, shot, self.all_hit, self.shielded)

    def set_guns(self, guns: int) -> None:
        self.guns = max(1, min(MOST_GUNS, guns))

    def in_words(self, snapshot: Snapshot, plan: Plan) -> str:
        """The barrage, as in "20 Turbolaser hits on a shielded Imperial Star Destroyer"."""
        shot = plan.shot
        guns = words.count(self.guns, f"{shot.battery} {'hit' if self.all_hit else 'shot'}")
        aim = "" if shot.aim is Aim.HULL else f", aimed at its {words.AIMS[shot.aim].lower()}"
        vital = f", at vital level {shot.vital}" if shot.vital else ""
        target = snapshot.ships[shot.target].ship_class.name
        arc = "a shielded" if self.shielded else "an unshielded"
        return f"{guns} {'on' if self.all_hit else 'at'} {arc} {target}{aim}{vital}"

    def controls(self, snapshot: Snapshot, plan: Plan, compact: bool) -> Widget:
        no_shields = None if shields_to_try(snapshot, plan) else "The target has no shields."
        arcs = (
            Option(True, "Shielded", "The struck arc's shields, or else all that the target has.", no_shields),
            Option(False, "Bare arc", "No shields are in the way."),
        )
        hit, shield = partial(setattr, self, "all_hit"), partial(setattr, self, "shielded")
        choices: list[Widget]
        if compact:
            choices = [
                Dropdown(_HITTING, self.all_hit, hit, tip="Whether the guns must roll to hit."),
                Dropdown(arcs, self.shielded, shield, tip="Whether shields are in the way."),
            ]
        else:
            choices = [Choice(_HITTING, self.all_hit, hit), Choice(arcs, self.shielded, shield)]
        return Row(
            *choices,
            Slider(self.guns, self.set_guns, 1, MOST_GUNS, tip="How many guns fire.", grow=1, key="guns"),
            Label(words.count(self.guns, "gun"), theme.NAME, align="right", width=62),
            gap=4 if compact else 16,
        )

    def harm_choice(self, plan: Plan) -> Widget:
        harms = {harm: HARM_WORDS[harm] for harm in _harms(plan)}
        return Dropdown(harms, self.harm, partial(setattr, self, "harm"), tip="What counts as harm.", key="harm")


def _harms(plan: Plan) -> list[LeastHarm]:
    """The harms that a shot can be asked for. Only beams and missiles, at a hull or a system, do damage by levels."""
    if plan.defence.kind in AIMING_KINDS and not plan.defence.counter_battery:
        return list(LeastHarm)
    return [LeastHarm.ANY]
