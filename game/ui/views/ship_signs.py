"""The small tiles that say what is the matter with a ship, on its name plate and in the list of the fleets."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from pygame import SRCALPHA, Surface

from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.encounter_words import jump_state
from game.rules.movement import Stance
from game.rules.targeting import SYSTEMS
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter
from game.ui.views.remembered import for_each_ship


class Sign(NamedTuple):
    glyph: str  # or a number
    fill: theme.Colour


FLAG = Sign("flag", theme.TEXT)
CRIPPLED = Sign("warning", theme.WARNING)
SYSTEMS_DAMAGED = Sign("spanner", theme.OUTCOME_COLOURS["guns"])
JUMPING = Sign("jump", theme.SECONDARY)
FULL_EVASION = Sign("weave", theme.HAIRLINE)


def _outcome(name: str) -> Sign:
    return Sign(name, theme.OUTCOME_COLOURS[name])


def condition_sign(ship: Ship) -> Sign | None:
    return _outcome(str(ship.damage.condition)) if ship.damage.condition else None


def harm_within(ship: Ship) -> str | None:
    """The harm to a ship whose hull is whole, which would otherwise pass for intact."""
    if ship.damage.condition:
        return None
    if ship.crippled:
        return "crippled"
    if any(map(ship.damage.level, SYSTEMS)):
        return "systems hit"
    return f"{words.count(ship.guns_out, 'gun')} out" if ship.guns_out else None


def signs_of(snapshot: Snapshot, ship: Ship) -> Mapping[Sign, str]:
    """Every vital state of a ship but its condition, the most pressing first, each with its meaning."""
    signs = dict(_troubles(ship))
    if ship.hyperdrive.plot is not None:
        signs[JUMPING] = jump_state(snapshot, ship)
    if ship.helm.stance is Stance.FULL_EVASIVE:
        signs[FULL_EVASION] = "in full evasion"
    if ship.identity.name in snapshot.map.named_by_objectives:
        signs[FLAG] = "named by an objective"
    return signs


@for_each_ship
def _troubles(ship: Ship) -> Mapping[Sign, str]:
    damage = ship.damage
    signs = {}
    if damage.countdown:
        sign = Sign(str(min(9, damage.countdown)), theme.OUTCOME_COLOURS["destroyed"])
        signs[sign] = f"breaks up in {words.count(damage.countdown, 'round')}"
    harmed = [f"{words.AIMS[aim].lower()} {level}" for aim in SYSTEMS if (level := damage.level(aim))]
    if ship.crippled:
        signs[CRIPPLED] = ", ".join(["crippled, but a hulk that will not strike" if ship.hulk else "crippled", *harmed])
    elif harmed:
        signs[SYSTEMS_DAMAGED] = ", ".join(harmed)
    if ship.frozen:
        signs[_outcome("ion-dead")] = "frozen"
    elif ship.ionized:
        signs[_outcome("ionized")] = f"{ship.ionized} ionized"
    if ship.held:
        signs[_outcome("held")] = "held by a tractor beam"
    return signs


def paint_sign(painter: Painter, sign: Sign, centre: XY, size: float) -> None:
    painter.picture(_tile(sign, size, painter.scale), centre)


@lru_cache(maxsize=256)
def _tile(sign: Sign, size: float, scale: float) -> Surface:
    painter = Painter(Surface((round(size * 1.05 * scale), round(size * scale)), SRCALPHA), scale)
    centre = size * 1.05 / 2, size / 2
    ink = theme.ink_on(sign.fill)
    painter.box((0, 0, size * 1.05, size), sign.fill, radius=3)
    if sign.glyph.isdigit():
        painter.text(sign.glyph, centre, theme.SMALL.bold.tint(ink), "center")
    else:
        painter.glyph(sign.glyph, centre, size * 0.78, ink)
    return painter.surface
