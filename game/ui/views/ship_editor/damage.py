"""The editor's controls for a ship's damage, apart from its guns."""

from functools import partial

from game.battle.components import Arcs, Hyperdrive, Ionization
from game.battle.ship import Ship, ionized_further
from game.content import limits
from game.explain import words
from game.rules.damage import Level
from game.rules.effects import DEAD_ROUNDS, IONIZED_ROUNDS
from game.rules.geometry import ARCS
from game.rules.movement import MOVES
from game.rules.ship_damage import UNDAMAGED, Drive
from game.rules.targeting import SYSTEMS, Aim
from game.ui.kit.widgets import Button, Column, Dropdown, Option, Widget
from game.ui.views.form import labelled
from game.ui.views.panels.side_panel import heading
from game.ui.views.ship_editor.editing import CONTROL_WIDTH, Editing

_MOST_BACKUP_DICE = 12
_LONGEST_COUNTDOWN = 12


def damage_controls(editing: Editing) -> Widget:
    """The ship's condition, its systems and its ionization: the damage that a map can give it too."""
    ship = editing.ship
    damage = ship.damage
    return Column(
        heading("Damage", "frozen" if ship.frozen else ""),
        *(_level(editing, aim) for aim in (Aim.HULL, *SYSTEMS)),
        _hyperdrive(editing) if ship.ship_class.hyperdrive else None,
        editing.count("Moves lost", damage.moves_lost, MOVES, _lose_moves, "Each is a quarter of top speed."),
        editing.count(
            "Maneuver lost",
            damage.maneuverability_lost,
            ship.ship_class.maneuverability.dice,
            _lose_maneuverability,
            "Dice of maneuverability that hits have cost it.",
            "{}D".format,
        ),
        editing.count(
            "Ionized",
            ship.ionized,
            limits.IONIZED,
            _ionize,
            f"Controls-ionized results. They last {words.count(IONIZED_ROUNDS, 'round')}, this one included.",
        ),
        gap=4,
    )


def passing_controls(editing: Editing) -> Widget:
    """What a ship has only while a battle lasts: a freeze, a countdown, and its stores."""
    ship = editing.ship
    return Column(
        editing.count("Frozen", ship.ionization.frozen, DEAD_ROUNDS, _freeze, "Until its controls answer.", _rounds),
        editing.count(
            "Countdown", ship.damage.countdown or 0, _LONGEST_COUNTDOWN, _count_down, "Until it is destroyed.", _rounds
        ),
        editing.count("Backup dice", ship.shields.backup_dice, _MOST_BACKUP_DICE, _stock_backup, "Of spare shields."),
        gap=4,
    )


def repair_button(editing: Editing) -> Widget:
    tip = "Take away all damage, and refill the shields."
    return Button("Repair everything", partial(editing.make, _repaired), tip=tip)


def _level(editing: Editing, aim: Aim) -> Widget:
    def harm(ship: Ship, level: Level) -> Ship:
        return ship._replace(damage=ship.damage.with_level(aim, level))

    ship = editing.ship
    name = words.AIMS[aim]
    now = ship.damage.level(aim)
    # Destroying a ship also takes it off the map, which is no edit of its damage.
    offered = [level for level in Level if aim is not Aim.HULL or level is not Level.DESTROYED or level is now]
    levels = [Option(level, words.LEVELS[level], words.system_consequence(aim, level, ship.rules)) for level in offered]
    tip = f"Its {name.lower()} damage."
    return labelled(name, Dropdown(levels, now, editing.setting(harm), tip=tip, width=CONTROL_WIDTH, key=name))


def _hyperdrive(editing: Editing) -> Widget:
    states: dict[Drive, str] = {
        state: name.capitalize() for state, name in words.DRIVES.items() if state is not Drive.NONE
    }
    choice = Dropdown(
        states,
        editing.ship.hyperdrive.state,
        editing.setting(_set_drive),
        tip="A damaged drive takes twice as long to jump.",
        width=CONTROL_WIDTH,
        key="Hyperdrive",
    )
    return labelled("Hyperdrive", choice)


def _set_drive(ship: Ship, state: Drive) -> Ship:
    if not ship.ship_class.hyperdrive:
        return ship
    if state is Drive.OUT:
        return ship._replace(hyperdrive=Hyperdrive(state))  # any plotted jump is lost
    return ship._replace(hyperdrive=ship.hyperdrive._replace(state=state))


def _lose_moves(ship: Ship, moves: int) -> Ship:
    return ship._replace(damage=ship.damage._replace(moves_lost=moves))


def _lose_maneuverability(ship: Ship, dice: int) -> Ship:
    return ship._replace(damage=ship.damage._replace(maneuverability_lost=dice))


def _ionize(ship: Ship, results: int) -> Ship:
    clear = ship._replace(ionization=Ionization())
    return ship._replace(ionization=ionized_further(clear, results))


def _freeze(ship: Ship, rounds: int) -> Ship:
    return ship._replace(ionization=ship.ionization._replace(frozen=rounds))


def _count_down(ship: Ship, rounds: int) -> Ship:
    return ship._replace(damage=ship.damage._replace(countdown=rounds or None))


def _stock_backup(ship: Ship, dice: int) -> Ship:
    return ship._replace(shields=ship.shields._replace(backup_dice=dice))


def _rounds(left: int) -> str:
    return words.count(left, "round") if left else "no"


def _repaired(ship: Ship) -> Ship:
    """The ship unharmed. Shields that are short of its class's are made up in the strongest arc."""
    split = ship.shields.split
    missing = max(0, ship.rules.points(ship.ship_class.shields) - split.total)
    refilled = split.plus(max(ARCS, key=split.at), missing)
    sound_guns = (guns._replace(damage=(0,) * len(guns.damage)) for guns in ship.arcs.batteries)
    return _set_drive(ship, Drive.WORKING)._replace(
        damage=UNDAMAGED,
        ionization=Ionization(),
        arcs=Arcs(tuple(sound_guns)),
        shields=ship.shields._replace(split=refilled, limit=max(ship.shields.limit, refilled.total)),
    )
