"""The one crew editor: a crew's quality and skills."""

from game.battle.ship import Ship
from game.content import limits
from game.content.specs import ShipClass, Skills
from game.explain import words
from game.rules.dice import Dice
from game.ui.kit.widgets import Choice, Column, Option, Widget
from game.ui.views.panels.side_panel import heading
from game.ui.views.ship_editor.editing import Editing

_QUALITIES = (
    Option(-1, "Green", "Every skill is 1D below the class's."),
    Option(0, "Regular", "The class's own skills."),
    Option(1, "Veteran", "Every skill is 1D above the class's."),
    Option(2, "Elite", "Every skill is 2D above the class's."),
)
_STEPS_A_DIE = 3  # as skills rise: 4D, 4D+1, 4D+2, 5D
_SKILL_STEPS = range(_STEPS_A_DIE, 12 * _STEPS_A_DIE + 1)


def crew_controls(editing: Editing) -> Widget:
    """The crew's quality, and its skills one by one."""

    def train(ship: Ship, quality: int) -> Ship:
        return ship._replace(crew=ship.crew._replace(skills=_crew_of(ship.ship_class, quality)))

    ship = editing.ship
    skills = ship.crew.skills
    quality = next((each.value for each in _QUALITIES if _crew_of(ship.ship_class, each.value) == skills), None)
    return Column(
        heading("Crew"),
        Choice(_QUALITIES, quality, editing.setting(train)),
        *(_skill(editing, name, code) for name, code in skills._asdict().items()),
        gap=4,
    )


def _crew_of(ship_class: ShipClass, quality: int) -> Skills:
    """A class's crew with `quality` more dice in every skill. No skill falls below 1D."""

    def trained(code: Dice) -> Dice:
        fewest = min(1, code.dice)
        return Dice(min(limits.DICE, max(fewest, code.dice + quality)), code.pips)

    gunnery, piloting, shields, command, repair = ship_class.crew
    return Skills(trained(gunnery), trained(piloting), trained(shields), trained(command), repair and trained(repair))


def _skill(editing: Editing, name: str, code: Dice | None) -> Widget:
    now = code.dice * _STEPS_A_DIE + code.pips if code else 0

    def code_at(steps: int) -> Dice:
        return Dice(*divmod(steps, _STEPS_A_DIE))

    def show(steps: int) -> str:
        if steps != now:
            return words.code(code_at(steps))
        return words.code(code) if code else "none"

    def train(ship: Ship, steps: int) -> Ship:
        skills = ship.crew.skills._replace(**{name: code_at(steps)})
        return ship._replace(crew=ship.crew._replace(skills=skills))

    return editing.measure(name.capitalize(), now, _SKILL_STEPS, train, f"The crew's {name} skill.", show)
