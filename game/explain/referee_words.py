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
    SetRules,
    TakeBack,
)
from game.battle.ship import Ship
from game.content.ships.namesakes import class_label
from game.explain import words
from game.explain.character_words import reseating
from game.explain.log_line import Name, Sentence
from game.explain.rule_words import keys_in_words
from game.rules.rule_set import RuleSet
from game.rules.targeting import SYSTEMS

_RULE = "15.4"


def boost_name(boost: Boost) -> str:
    """A named modifier with what it does, as in "Luck (to hit +2D)"."""
    parts = ["doubled"] if boost.doubles else []
    if boost.dice or boost.pips:
        parts.append(words.signed_dice(boost.dice, boost.pips))
    return f"{boost.name} ({words.PURPOSES[boost.purpose].lower()} {', '.join(parts)})"


def _ship_state(ship: Ship) -> dict[str, str]:
    """All that can change on a ship, by the name that a player knows it by."""
    damage = ship.damage
    return {
        "position": f"({words.number(ship.position.x)}, {words.number(ship.position.y)})",
        "heading": f"{ship.velocity.heading}°",
        "speed": str(ship.velocity.speed),
        "stance": words.STANCES[ship.helm.stance].lower(),
        "dodge": str(ship.helm.dodge.total) if ship.helm.dodge else "none",
        "strain": str(ship.strain.points),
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
        "rounds to its jump": "none plotted" if ship.hyperdrive.plot is None else str(ship.hyperdrive.plot),
        "round of arrival": str(ship.arrival.round or "none"),
        "working guns": str(ship.working_guns),
        "characters": ", ".join(f"{s.name} {words.code(s.skill)}" for s in ship.crew.stations) or "none",
    }


def _changes(before: Ship, after: Ship) -> list[tuple[str, str, str]]:
    """Each figure of a ship that differs: its name, what it was, and what it is."""
    was = _ship_state(before)
    return [(what, was[what], now) for what, now in _ship_state(after).items() if now != was[what]]


def changes_in_words(before: Ship, after: Ship) -> str:
    """What has changed on a ship, as in "speed 3 → 1"."""
    return "; ".join(f"{what} {was} → {now}" for what, was, now in _changes(before, after))


def referee_act(order: RefereeOrder, entry: Entry) -> Sentence:
    """The log's sentence for a referee's order."""
    match order:
        case TakeBack():
            return Sentence(None, (f"The referee takes play back, to round {entry.after.turn.round}.",), _RULE)
        case SetRules(rules):
            changed = _rules_changed(entry.before.rules, rules)
            return Sentence(None, (f"The referee changes the rules: {changed}.",), "14")
        case AddShip(_, spec):
            label = class_label(spec.ship_class, (each.ship_class for each in entry.after.ships))
            return _acts_on(entry.after.ships[-1], "adds", f" ({label})")
        case SetBoosts(ship, boosts):
            new = [boost_name(boost) for boost in boosts if boost not in entry.before.ships[ship].crew.boosts]
            if new:
                return _acts_on(entry.after.ships[ship], "gives", f" a modifier: {words.listed(new)}")
            return _acts_on(entry.after.ships[ship], "takes a modifier from")
        case GiveTurn(ship, phase):
            return _acts_on(entry.after.ships[ship], "gives", f" a turn to {phase}")
        case Reroll(ship):
            return _acts_on(entry.after.ships[ship], "has a roll against", " made again")
        case RepairNow(ship):
            return _acts_on(entry.after.ships[ship], "lets", " make its repairs now")
        case EditShip(ship):
            return _edited(entry.before.ships[ship], entry.after.ships[ship])


def _acts_on(ship: Ship, verb: str, rest: str = "") -> Sentence:
    return Sentence(ship.id, (f"The referee {verb} ", Name(ship.name), f"{rest}."), _RULE)


def _edited(before: Ship, after: Ship) -> Sentence:
    if after.present and not before.present:
        return _acts_on(after, "brings in")
    if before.present and not after.present:
        fate = after.presence.fate
        return _acts_on(after, "removes", "" if fate is Fate.RESERVE else f", as {words.FATES[fate]}")
    if before.crew.stations != after.crew.stations and before._replace(crew=after.crew) == after:
        return reseating(before, after)
    changed = changes_in_words(before, after)
    return _acts_on(after, "changes", f": {changed}" if changed else "")


def _rules_changed(before: RuleSet, after: RuleSet) -> str:
    differing = {key: value for key, value in after._asdict().items() if value != getattr(before, key)}
    return keys_in_words(differing) or "as they were"
