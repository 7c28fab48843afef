"""The editor's fields: one for every key of a ship file."""

from functools import partial
from itertools import combinations

from game.content import library, limits
from game.content.reading.notation import TURRET, mount_name
from game.content.ships.reader import DEFAULT_COMMAND, DEFAULT_REPAIR, DEFAULT_SHIELD_SKILL
from game.content.specs import FREIGHTER_ART
from game.rules.geometry import ARCS
from game.rules.rule_set import RuleSet
from game.rules.scale import Scale
from game.rules.weapons import Kind
from game.ui.kit import theme
from game.ui.kit.theme import Colour
from game.ui.kit.widgets import (
    Button,
    Choice,
    Column,
    Dropdown,
    Grid,
    Icon,
    Label,
    Panel,
    Row,
    Spacer,
    TextArea,
    TextField,
    Toggle,
    Widget,
)
from game.ui.scenes.shipyard.form import FormSection, ShipForm

_SCALES = {str(scale): scale.capitalize() for scale in Scale}
_KINDS = {str(kind): kind.capitalize() for kind in Kind}
_KINDS_TIP = "Beams and missiles damage, ion cannons disable, tractors hold, and gravity-well projectors bar jumps."
_PLAIN_MOUNTS = (*ARCS, TURRET)
_SHARED_MOUNTS = tuple(mount_name(arcs) for size in (2, 3) for arcs in combinations(ARCS, size))


def _remark_on(part: FormSection, key: str) -> tuple[str | None, Colour]:
    """The mistake in a field or the guess that filled it, if there is one, and the colour that marks it."""
    if key in part.mistakes:
        return part.mistakes[key], theme.DANGER
    if key in part.guesses:
        return part.guesses[key], theme.WARNING
    return None, theme.MUTED


def _captioned(part: FormSection, key: str, caption: str, control: Widget, grow: float = 0) -> Widget:
    """A control under its caption, which is marked while its value is a mistake or only a guess."""
    remark, colour = _remark_on(part, key)
    glyph = "close" if key in part.mistakes else "warning"
    mark = Icon(glyph, colour, 12, tip=remark) if remark else None
    heading = Row(mark, Label(caption, theme.NOTE.tint(colour), tip=remark, grow=1), gap=4)
    return Column(heading, control, gap=2, grow=grow)


def _text(
    form: ShipForm, part: FormSection, key: str, caption: str, tip: str, usual: object = "", grow: float = 0
) -> Widget:
    """A field to type in. `usual` is what it stands for while it is empty."""
    guess = part.guesses.get(key)
    box = TextField(
        part[key],
        partial(form.set, part, key),
        error=part.mistakes.get(key),
        placeholder=str(usual),
        tip=f"Guessed. {guess}" if guess else tip,
        key=key,
        limit=limits.NAME_LENGTH,
    )
    return _captioned(part, key, caption, box, grow)


def _choice(form: ShipForm, part: FormSection, key: str, options: dict[str, str], tip: str) -> Widget:
    choice = Choice(options, part[key], partial(form.set, part, key), tip=tip, key=key, width=74 * len(options) + 56)
    return _captioned(part, key, key.capitalize(), choice)


def ship_fields(form: ShipForm, rules: RuleSet) -> list[Widget]:
    """The fields of the ship's own figures and of its crew."""
    ship = form.ship
    text = partial(_text, form, ship)
    shield_tip = f"A die code. Each die is {rules.points_a_die} points, shared among the arcs."
    usual_repair = DEFAULT_REPAIR[form.scale] or "none"
    drive = Toggle(
        "Fitted",
        ship["hyperdrive"] == "True",
        partial(form.set, ship, "hyperdrive"),
        tip="It can jump out of a battle.",
    )
    return [
        Row(
            text("name", "Name", "The name of the class.", grow=3),
            text("hangar", "Hangar", "How many starfighters it can carry.", 0, grow=1),
            _choice(form, ship, "scale", _SCALES, "Capital ships are hurt by points, and starfighters by a hull roll."),
            gap=8,
        ),
        Grid(
            text("hull", "Hull", "A die code, such as 4D+2."),
            text("shields", "Shields", shield_tip, "0D"),
            text("backup_shields", "Backup shields", "Dice that can be brought up when shields are lost.", "0D"),
            text("space", "Space", "Its top speed, in units a round."),
            text(
                "maneuverability", "Maneuverability", "A die code. It sets how far the ship turns, and helps it dodge."
            ),
            _captioned(ship, "hyperdrive", "Hyperdrive", drive),
            columns=6,
            gap=8,
        ),
        Label("Crew", theme.CAPS),
        Grid(
            text("crew.gunnery", "Gunnery", "Added to each gun's fire control."),
            text("crew.piloting", "Piloting", "Rolled to dodge and to fly through asteroids."),
            text("crew.shields", "Shields", "Rolled to move shields and to bring up backups.", DEFAULT_SHIELD_SKILL),
            text("crew.command", "Command", "Rolled for initiative and to combine fire.", DEFAULT_COMMAND),
            text("crew.repair", "Repair", 'Rolled for repairs; "none" if it cannot.', usual_repair),
            text("gunners", "Extra gunners", "A starfighter fires one more battery a round for each.", 0),
            columns=6,
            gap=8,
        ),
    ]


def battery_fields(form: ShipForm) -> list[Widget]:
    """A panel for each battery, and the button that adds one."""
    full = f"A ship has at most {limits.BATTERIES} batteries." if len(form.batteries) >= limits.BATTERIES else None
    add = Button("Add a battery", form.add_battery, glyph="plus", disabled=full, tip="Add a set of guns of one type.")
    unarmed = None if form.batteries else Label("It is unarmed.", theme.NOTE)
    panels = (_battery(form, battery, place) for place, battery in enumerate(form.batteries))
    return [Label("Batteries", theme.CAPS), *panels, Row(add, unarmed, gap=12)]


def _battery(form: ShipForm, battery: FormSection, place: int) -> Widget:
    text = partial(_text, form, battery)
    shared = [mount for mount in _SHARED_MOUNTS if f"guns.{mount}" in battery.values]
    more = Dropdown(
        {mount: mount.capitalize() for mount in _SHARED_MOUNTS if mount not in shared},
        None,
        lambda mount: form.set(battery, f"guns.{mount}", 1),
        placeholder="Add…",
        disabled="Every shared mount is listed." if len(shared) == len(_SHARED_MOUNTS) else None,
        tip="Add guns that bear on two or three arcs.",
    )
    counts = (
        text(f"guns.{mount}", mount.capitalize(), f"How many guns bear {_bearing(mount)}.", 0)
        for mount in (*_PLAIN_MOUNTS, *shared)
    )
    remove = Button(
        "Remove", partial(form.remove_battery, battery), glyph="close", bare=True, tip="Remove this battery."
    )
    remark, colour = _remark_on(battery, "guns")
    return Panel(
        Row(
            text("name", "Name", "Ships combine fire only from batteries of one name.", grow=1),
            _choice(form, battery, "kind", _KINDS, _KINDS_TIP),
            Column(Spacer(), remove),
            gap=8,
        ),
        _firing_fields(form, battery),
        Grid(*counts, _captioned(battery, "", "Shared arcs", more), columns=6, gap=8),
        Label(remark, theme.NOTE.tint(colour), wrap=True) if remark else None,
        key=("battery", place),
        padding=(14, 10, 14, 14),
        gap=6,
    )


def _firing_fields(form: ShipForm, battery: FormSection) -> Widget:
    if battery["kind"] == Kind.GRAVITY:
        return Label("Projectors never fire. While one works, no enemy nearby can jump.", theme.NOTE, wrap=True)
    text = partial(_text, form, battery)
    return Row(
        text("damage", "Damage", "A die code, for the first hit of a volley.", grow=1),
        text("fire_control", "Fire control", "A die code, added to gunnery.", grow=1),
        text("range", "Range", "Such as 3-15/35/75 or 1/3/7.", grow=1),
        text("ammo", "Ammunition", "Shots for the whole battery.", "no limit", grow=1),
        _choice(form, battery, "scale", _SCALES, "It matters when the battery fires at a ship of the other scale."),
        gap=8,
    )


def _bearing(mount: str) -> str:
    return "on all four arcs" if mount == TURRET else f"to the {mount.replace('+', ' and ')}"


def look_fields(form: ShipForm) -> list[Widget]:
    """The fields that change no roll: its picture, length, value and advice."""
    ship = form.ship
    drawings = {FREIGHTER_ART: "A freighter"} | {entry.id: entry.name for entry in library.classes() if entry.bundled}
    art = Dropdown(
        {"": "Drawn from its name", **drawings},
        ship["art"] if ship["art"] in drawings else "",
        partial(form.set, ship, "art"),
        tip="Have a picture made for it, or borrow another class's.",
        elide=True,
    )
    tactics = TextArea(
        ship["tactics"],
        partial(form.set, ship, "tactics"),
        height=96,
        limit=limits.PROSE_LENGTH,
        tip="A sentence for whoever flies it.",
        key="tactics",
    )
    return [
        _captioned(ship, "art", "Picture", art),
        Grid(
            _text(form, ship, "metres", "Length in metres", "It sets the size of the ship's symbol on the map."),
            _text(form, ship, "value", "Value", "What losing it costs. Leave it empty for the formula.", "by formula"),
            columns=2,
            gap=8,
        ),
        _captioned(ship, "tactics", "How to fight it", tactics),
    ]
