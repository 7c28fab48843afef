"""A ship's card: a summary beside the map, and in full the state of every system."""

from collections.abc import Sequence

from game.battle.components import Guns
from game.battle.hyperspace import projectors_up
from game.battle.score import may_strike, stakes
from game.battle.ship import Ship
from game.battle.skills import can_repair, repair_terms
from game.battle.snapshot import Snapshot
from game.battle.value import class_value
from game.content.specs import Battery
from game.explain import words
from game.explain.progress import prize_state
from game.play.hidden_ships import is_hidden
from game.rules.geometry import ARCS
from game.rules.modifiers import code_of
from game.rules.ship_damage import Drive
from game.rules.targeting import SYSTEMS
from game.rules.weapons import GUN_INOPERABLE, Kind
from game.ui.kit import theme
from game.ui.kit.actions import Callback
from game.ui.kit.widgets import Card, Column, Divider, Grid, Icon, Label, Row, Spacer, Widget
from game.ui.kit.widgets.layout import Track
from game.ui.shell.app import App
from game.ui.shell.dialogs import QuestionDialog
from game.ui.views.panels.side_panel import class_name, portrait
from game.ui.views.ship_signs import harm_within

CARD_WIDTH = 324
HIDDEN_CARD = "The referee has hidden this card."
_BATTERY_COLUMNS: tuple[Track, ...] = ("grow", "fit", "fit", "fit", "fit", "fit", "fit", "fit", "grow")


def _fact(label: str, value: str, colour: theme.Colour = theme.TEXT) -> Widget:
    return Row(Label(label), Label(value, theme.BODY.tint(colour), grow=1, align="right", elide=True), gap=10)


def _figure(label: str, value: str, colour: theme.Colour = theme.TEXT) -> Widget:
    return Column(Label(label, theme.NOTE), Label(value, theme.HEADING.tint(colour), elide=True), grow=1)


def _condition(ship: Ship) -> list[Widget]:
    if not ship.present:
        return [Label(words.FATES[ship.presence.fate], elide=True)]
    level = ship.damage.condition
    if level:
        return [Icon.outcome(str(level), 16), Label(str(level).capitalize())]
    return [Label("Hull intact")] if harm_within(ship) else [Icon("tick", theme.SECONDARY, 12), Label("Intact")]


def troubles(ship: Ship) -> list[str]:
    """All that is wrong with a ship besides its hull, shields and guns, the most pressing first."""
    damage, drive = ship.damage, ship.hyperdrive
    found = [
        f"lost in {words.count(damage.countdown, 'round')}" if damage.countdown else "",
        prize_state(ship),
        f"frozen for {words.count(ship.ionization.frozen, 'round')}" if ship.frozen else "",
        "held" if ship.held else "",
        f"{ship.ionized} ionized" if ship.ionized else "",
        *(f"{words.AIMS[aim].lower()} {damage.level(aim)}" for aim in SYSTEMS if damage.level(aim)),
        f"{words.count(damage.moves_lost, 'Move')} lost" if damage.moves_lost else "",
        f"maneuverability {words.signed_dice(-damage.maneuverability_lost)}" if damage.maneuverability_lost else "",
        f"hyperdrive {words.DRIVES[drive.state]}" if drive.state in (Drive.DAMAGED, Drive.OUT) else "",
    ]
    return [trouble for trouble in found if trouble]


def _ready(guns: Guns) -> int:
    busy = guns.fired | guns.holding
    return sum(points < GUN_INOPERABLE and gun not in busy for gun, points in enumerate(guns.damage))


def _stance(ship: Ship) -> str:
    parts = [words.STANCES[ship.helm.stance].lower()]
    if ship.evading and ship.helm.dodge:
        parts.append(f"dodge {ship.helm.dodge.total}")
    if ship.strain.points:
        parts.append(f"strain {ship.strain.points}")
    if (plot := ship.hyperdrive.plot) is not None:
        parts.append(f"jump in {plot}" if plot else "jump ready")
    return ", ".join(parts)


def _chief_facts(ship: Ship) -> list[Widget]:
    wrong = troubles(ship)
    batteries = ship.arcs.batteries
    return [
        Row(
            _figure("Hull", str(ship.hull_value) if ship.capital else words.code(ship.ship_class.hull)),
            _figure("Shields", f"{ship.shields.split.total}/{ship.shields.limit}", theme.SHIELDS),
            _figure("Speed", f"{ship.velocity.speed}/{ship.top_speed}"),
        ),
        Divider(),
        Spacer(4),
        _fact("Guns", f"{sum(map(_ready, batteries))} of {sum(len(guns.damage) for guns in batteries)} ready"),
        _fact("Systems", ", ".join(wrong) or "all working", theme.WARNING if wrong else theme.TEXT),
        _fact("Stance", _stance(ship)),
    ]


def ship_card(snapshot: Snapshot, ship: Ship, on_click: Callback) -> Widget:
    """A ship's chief figures or, if it is hidden, what can be seen from outside."""
    hidden = is_hidden(ship)
    kind = class_name(ship, snapshot)
    title = Row(Icon.side(ship.side), Label(ship.name, theme.HEADING, grow=1, elide=True), *_condition(ship), gap=6)
    facts = [Label(kind, elide=True), Label(HIDDEN_CARD, theme.NOTE, wrap=True)] if hidden else _chief_facts(ship)
    # The card has room for only the first of a ship's troubles.
    wrong = [] if hidden else troubles(ship)
    summary = f"{kind}: {words.listed(wrong)}" if wrong else kind
    return Card(
        Row(portrait(ship, 64, 140), Column(title, *facts, grow=1, padding=(0, 2, 0, 0)), gap=12),
        on_click=on_click,
        disabled=HIDDEN_CARD if hidden else None,
        width=CARD_WIDTH,
        fill=theme.PANEL,
        padding=(7, 7, 12, 7),
        key="ship card",
        tip=f"{summary}. Click for the state of every system.",
    )


def _working_of(guns: Guns, bearing: Sequence[int]) -> str:
    """How many of the guns that bear on one arc still work, as in "18/20"."""
    if not bearing:
        return words.DASH
    working = sum(guns.damage[gun] < GUN_INOPERABLE for gun in bearing)
    return f"{working}/{len(bearing)}"


def _battery_row(battery: Battery, guns: Guns) -> list[Widget]:
    arcs = [_working_of(guns, battery.bearing[arc]) for arc in ARCS]
    state = [
        f"{guns.damage.count(points)} {name}"
        for points, name in words.GUN_STATES.items()
        if points and points in guns.damage
    ]
    if guns.fired:
        state.append(f"{len(guns.fired)} fired")
    if guns.ammo is not None:
        state.append(f"{words.count(guns.ammo, 'shot')} left")
    firing = [words.code(battery.fire_control), str(battery.range), words.code(battery.damage)]
    if battery.kind is Kind.GRAVITY:
        firing = [words.DASH for _ in firing]
    name = Label(battery.name, theme.STRONG, elide=True, tip=f"{battery.name}: {battery.scale}-scale {battery.kind}.")
    return [
        name,
        *(Label(figure, align="right") for figure in (*arcs, *firing)),
        Label(", ".join(state) or "all working", wrap=True),
    ]


def _hull_facts(ship: Ship) -> list[Widget]:
    ship_class, damage = ship.ship_class, ship.damage
    return [
        _fact("Condition", words.CONDITIONS[damage.condition] if ship.present else words.FATES[ship.presence.fate]),
        _fact("Hull", f"{words.code(ship_class.hull)} = {ship.hull_value} points"),
        _fact("Shields", f"{ship.shields.split.total} of {ship.shields.limit}", theme.SHIELDS),
        _fact("Front, left, right, back", ", ".join(map(str, ship.shields.split)), theme.SHIELDS),
        _fact("Backup shields", f"{ship.shields.backup_dice}D"),
        _fact("Speed", f"{ship.velocity.speed} of {ship.top_speed} (Space {ship_class.space})"),
        _fact("Heading", f"{ship.velocity.heading}°"),
        _fact("Maneuverability", f"{words.code(ship.maneuverability)} of {words.code(ship_class.maneuverability)}"),
        _fact("Stance", _stance(ship)),
    ]


def _system_facts(snapshot: Snapshot, ship: Ship) -> list[Widget]:
    damage = ship.damage
    captors = words.listed(dict.fromkeys(snapshot.ships[hold.captor].name for hold in ship.holds.beams))
    return [
        *(_fact(words.AIMS[aim], str(damage.level(aim))) for aim in SYSTEMS),
        _fact("Moves lost", str(damage.moves_lost)),
        _fact("Hyperdrive", words.DRIVES[ship.hyperdrive.state]),
        _fact(
            "Controls ionized", f"{ship.ionized}" + (f", frozen for {ship.ionization.frozen}" if ship.frozen else "")
        ),
        _fact("Held by", captors or "nothing"),
        _fact("Countdown", words.count(damage.countdown, "round") if damage.countdown else "none"),
        *_hangar_and_well(snapshot, ship),
        *_score_facts(snapshot, ship),
    ]


def _hangar_and_well(snapshot: Snapshot, ship: Ship) -> list[Widget]:
    facts = []
    if ship.ship_class.hangar:
        facts.append(_fact("Hangar", f"{len(snapshot.aboard(ship.id))} of {ship.ship_class.hangar}"))
    if ship.ship_class.projectors:
        up = projectors_up(ship)
        facts.append(_fact("Gravity well", f"up, with {words.count(up, 'projector')}" if up else "down"))
    return facts


def _crew_facts(ship: Ship) -> list[Widget]:
    skills = ship.crew.skills
    return [
        _fact("Gunnery", words.code(skills.gunnery)),
        _fact("Piloting", words.code(skills.piloting)),
        _fact("Shields", words.code(skills.shields)),
        _fact("Command", words.code(ship.command)),
        _fact("Repair", words.code(code_of(repair_terms(ship))) if can_repair(ship) else "none"),
        *(_fact(station.role.capitalize(), f"{station.name} {station.skill}") for station in ship.crew.stations),
        _fact("Value", str(class_value(ship.ship_class))),
    ]


def _score_facts(snapshot: Snapshot, ship: Ship) -> list[Widget]:
    facts = []
    if snapshot.rules.running_score:
        facts.append(_fact("Stake", f"{stakes(snapshot)[ship.id]}, and {ship.toll.points} scored"))
    if may_strike(snapshot, ship):
        facts.append(
            _fact("Crippled", "yes" if ship.crippled else "no", theme.WARNING if ship.crippled else theme.TEXT)
        )
    elif ship.hulk:
        facts.append(_fact("Hulk", "never strikes", theme.WARNING))
    return facts


def _full_card(snapshot: Snapshot, ship: Ship) -> Widget:
    ship_class = ship.ship_class
    titles = ("Battery", *(arc.capitalize() for arc in ARCS), "Control", "Range", "Damage", "State")
    headings = [
        Label(title, theme.CAPS, align="left" if title in ("Battery", "State") else "right") for title in titles
    ]
    cells = [cell for battery, guns in ship.batteries for cell in _battery_row(battery, guns)]
    lists = {"Ship": _hull_facts(ship), "Systems": _system_facts(snapshot, ship), "Crew": _crew_facts(ship)}
    columns = [Column(Label(title, theme.CAPS), *facts, gap=2) for title, facts in lists.items()]
    return Column(
        Row(
            portrait(ship, 200, 72),
            Column(
                Label(f"{class_name(ship, snapshot)}, {ship_class.scale} scale", theme.NAME, elide=True),
                Label(ship_class.tactics, wrap=True),
                grow=1,
            ),
            gap=16,
        ),
        Grid(*columns, columns=3, gap=36),
        Divider(),
        Grid(*headings, *cells, columns=_BATTERY_COLUMNS, gap=16, row_gap=4) if cells else Label("It has no guns."),
        gap=14,
    )


def open_card(app: App, snapshot: Snapshot, ship: Ship) -> None:
    app.open(QuestionDialog(app, ship.name, lambda: _full_card(snapshot, ship), width=980))
