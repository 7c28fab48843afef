"""How crews improve, a pip at a time."""

from dataclasses import replace

from game.campaign.terms import Economy
from game.content.specs import ShipSpec
from game.rules.dice import Dice

GUNNERY = "gunnery"
# What a crew learns from its first battle, its second, and so on.
_LESSONS = (GUNNERY, "piloting", GUNNERY, "command", GUNNERY, "repair", GUNNERY, "shields")
_PIPS_A_DIE = 3


def lesson_of(battles: int) -> str:
    """The skill that gains a pip in the next battle of a crew that has fought so many."""
    return _LESSONS[battles % len(_LESSONS)]


def can_learn(ship: ShipSpec, skill: str, economy: Economy) -> bool:
    """Whether a skill can rise. Gunnery has a limit, and some crews cannot repair at all."""
    if skill == GUNNERY:
        return _in_pips(ship.crew.gunnery) < _in_pips(ship.ship_class.crew.gunnery.plus(Dice(economy.gunnery_dice)))
    return getattr(ship.crew, skill) is not None


def with_pip(ship: ShipSpec, skill: str, economy: Economy) -> ShipSpec:
    """The ship with a pip more in a skill, if that can rise. Three pips make a die."""
    if not can_learn(ship, skill, economy):
        return ship
    code = Dice(*divmod(_in_pips(getattr(ship.crew, skill)) + 1, _PIPS_A_DIE))
    return replace(ship, crew=ship.crew._replace(**{skill: code}))


def _in_pips(code: Dice) -> int:
    return _PIPS_A_DIE * code.dice + code.pips
