"""A referee's acts, in words."""

from game.battle.components import Boost, Fate
from game.battle.history import Entry
from game.battle.orders import (
    AddShip,
    EditShip,
    GiveTurn,
    RefereeOrder,
    RepairNow,
    Reroll,
    SetBoosts,
    SetOptions,
    TakeBack,
)
from game.battle.ship import Ship
from game.explain import words
from game.explain.line import Name, Said
from game.rules.options import Options
from game.rules.targeting import SYSTEMS

_RULE = "15.4"


def boost_name(boost: Boost) -> str:
    parts = ["doubled"] if boost.doubles else []
    if boost.dice or boost.pips:
        parts.append(words.signed_dice(boost.dice, boost.pips))
    return f"{boost.name} ({words.PURPOSES[boost.purpose].lower()} {', '.join(parts)})"


def ship_state(ship: Ship) -> dict[str, str]:
    """All that can change on a ship, by the name that a player knows it by."""
    damage = ship.damage
    return {
        "position": f"({words.number(ship.position.x)}, {words.number(ship.position.y)})",
        "heading": f"{ship.velocity.heading}°",
        "speed": str(ship.velocity.speed),
        "stance": words.STANCES[ship.helm.stance].lower(),
        "dodge": str(ship.helm.dodge.total) if ship.helm.dodge else "none",
        "shields": words.split_name(ship.shields.split),
        "backup shields": f"{ship.shields.backup_dice}D",
        "condition": str(damage.condition),
        **{words.AIMS[aim].lower(): str(damage.level(aim)) for aim in SYSTEMS},
        "top speed": str(ship.top_speed),
        "maneuverability": words.code(ship.maneuverability),
        "ionized": str(ship.ionized),
        "frozen": "yes" if ship.frozen else "no",
        "held": "yes" if ship.held else "no",
        "hyperdrive": words.DRIVES[ship.hyperdrive.state],
        "working guns": str(ship.working_guns),
        "characters": ", ".join(f"{s.name} {words.code(s.skill)}" for s in ship.crew.stations) or "none",
    }


def changes(before: Ship, after: Ship) -> list[tuple[str, str, str]]:
    """What differs, as it was, and as it is."""
    was = ship_state(before)
    return [(what, was[what], now) for what, now in ship_state(after).items() if now != was[what]]


def changes_in_words(before: Ship, after: Ship) -> str:
    return "; ".join(f"{what} {was} → {now}" for what, was, now in changes(before, after))


def referee_act(order: RefereeOrder, entry: Entry) -> Said:
    match order:
        case TakeBack():
            return Said(None, (f"The referee takes play back, to round {entry.after.turn.round}.",), _RULE)
        case SetOptions(options):
            return Said(None, (f"The referee changes the rules: {_changed(entry.before.options, options)}.",), "14")
        case AddShip(_, spec):
            added = len(entry.after.ships) - 1
            return Said(added, ("The referee adds ", Name(spec.name), f" ({spec.ship_class.name})."), _RULE)
    before, after = entry.before.ships[order.ship], entry.after.ships[order.ship]
    match order:
        case SetBoosts(_, boosts) if new := [boost for boost in boosts if boost not in before.crew.boosts]:
            verb, rest = "gives", f" a modifier: {words.listed(map(boost_name, new))}"
        case SetBoosts():
            verb, rest = "takes a modifier from", ""
        case GiveTurn(_, phase):
            verb, rest = "gives", f" a turn to {phase}"
        case Reroll():
            verb, rest = "has a roll against", " made again"
        case RepairNow():
            verb, rest = "lets", " make its repairs now"
        case EditShip() if before.present is not after.present:
            fate = after.presence.fate
            verb, rest = ("brings in" if after.present else "removes"), ""
            if fate not in (Fate.PRESENT, Fate.RESERVE):
                rest = f", as {words.FATES[fate]}"
        case EditShip() if [what for what, *_ in changes(before, after)] == ["characters"]:
            seated = [f"{s.name} ({s.role}, {words.code(s.skill)})" for s in after.crew.stations]
            verb, rest = (f"seats {words.listed(seated)} aboard" if seated else "takes every character off"), ""
        case _:
            changed = changes_in_words(before, after)
            verb, rest = "changes", f": {changed}" if changed else ""
    return Said(order.ship, (f"The referee {verb} ", Name(after.name), f"{rest}."), _RULE)


def _changed(before: Options, after: Options) -> str:
    differing = [(key, value) for key, value in after._asdict().items() if value != getattr(before, key)]
    shown = (f"{key.replace('_', ' ')} {('off', 'on')[v] if isinstance(v, bool) else v}" for key, v in differing)
    return ", ".join(shown) or "as they were"
