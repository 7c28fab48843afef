"""The panel's controls: battery, guns, guns named, vital location and combining."""

from functools import partial

from game.battle.attack import range_against, ready_guns
from game.battle.orders import refusal
from game.battle.planning import battery_place, plan_shot
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.dice import Dice
from game.rules.plan import Plan, Shot
from game.rules.targeting import Aim
from game.rules.weapons import GUN_DESTROYED, GUN_IMPAIRED, GUN_INOPERABLE
from game.tactics.best_shots import group_mates
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.widgets import Button, Canvas, Choice, Dropdown, Label, Option, Pointer, Row, Size, Stepper, Widget
from game.ui.shell.app import App
from game.ui.views.shot import choosing
from game.ui.views.shot.aim_picture import MOST_BATTERY_TAGS
from game.ui.views.shot.choosing import OnShotChange

_INNER_WIDTH = theme.SIDE_PANEL - 2 * theme.MARGIN - 4  # beside a scroll bar
_MOST_BUTTONS = 4
_PIPS = 30
_COUNT_WIDTH = 56


def control_row(label: str, *controls: Widget) -> Widget:
    return Row(Label(label, width=40, height=theme.CONTROL), *controls, gap=4, align="start")


def battery_choice(snapshot: Snapshot, shot: Shot, on_change: OnShotChange) -> Widget:
    ship = snapshot.ships[shot.attackers[0]]
    target = snapshot.ships[shot.target]
    arc = ship.arc_toward(target.position)
    alternatives = choosing.batteries(snapshot, shot)
    options = []
    for place, (battery, guns) in enumerate(ship.batteries):
        if place in ship.ship_class.projectors and battery.name != shot.battery:
            continue
        ammo = "" if guns.ammo is None else f" {words.count(guns.ammo, 'shot')} left."
        tip = f"A {battery.scale}-scale {battery.kind}: damage {battery.damage}, range {battery.range}.{ammo}"
        if (flak := range_against(battery, target.ship_class, ship.rules)) != battery.range:
            tip += f" It reaches a starfighter only to {flak.long}."
        if too_long := choosing.why_too_long(snapshot, alternatives[place].shot):
            tip += f" {too_long}"
        ready = f"{words.TIMES}{len(ready_guns(ship, place, arc))}"
        options.append(Option(place, battery.name, tip, alternatives[place].refused, ready))

    def choose(place: int) -> None:
        on_change(alternatives[place].shot)

    present = battery_place(ship, shot.battery)
    widths = [text_width(f"{option.label} {option.detail}", theme.SMALL.bold) + 9 for option in options]
    in_one_row = sum(widths) + 4 * (len(options) - 1) <= _INNER_WIDTH
    if not in_one_row and (len(options) > _MOST_BUTTONS or 2 * max(widths) + 4 > _INNER_WIDTH):
        return Dropdown(options, present, choose, tip="The battery that fires.", elide=True)
    choice = Choice(options, present, choose, columns=len(options) if in_one_row else 2, style=theme.SMALL)
    if in_one_row and len(options) * (max(widths) + 4) > _INNER_WIDTH:
        choice.tracks = widths
    return choice


def gun_count(plan: Plan, shot: Shot, colour: theme.Colour, on_change: OnShotChange) -> Widget:
    most = choosing.most_guns(plan)
    chosen = shot.guns or most
    if plan.singly:
        return control_row(
            "Guns", Label(f"{plan.attacks[0].available} ready; each is its own volley", height=theme.CONTROL)
        )
    width = _INNER_WIDTH - 40 - 2 * theme.CONTROL - _COUNT_WIDTH - 16

    def paint(painter: Painter, size: Size) -> None:
        pips = min(most, _PIPS)
        pitch = min(16, (width - 12) / pips)
        for pip in range(pips):
            lit = pip < chosen * pips / most
            painter.box((6 + pip * pitch, 7, max(2, pitch - 3), 16), colour if lit else theme.HAIRLINE, radius=1.5)

    def point(pointer: Pointer) -> None:
        length = min(16 * min(most, _PIPS), width - 12)
        on_change(choosing.with_guns(shot, plan, int((pointer.pos[0] - 6) / length * most) + 1))

    def step(label: str, glyph: str, by: int, disabled: str | None) -> Widget:
        change = partial(on_change, choosing.with_guns(shot, plan, chosen + by))
        return Button(label, change, disabled=disabled, glyph=glyph, bare=True, tip=f"{label} in this volley.")

    each = " of each ship" if len(plan.attacks) > 1 else ""
    tip = (
        f"How many guns{each} fire. Each hit after the first adds {plan.further_hit_dice}D; "
        "guns kept back can fire at something else."
    )
    return control_row(
        "Guns",
        step("Fewer guns", "minus", -1, "A volley has at least one gun." if chosen == 1 else None),
        Canvas(paint, on_pointer=point, width=width, height=theme.CONTROL, tip=tip, key="guns"),
        step("More guns", "plus", 1, "Every gun that bears is firing." if chosen == most else None),
        Label(
            f"{chosen} each" if each else str(chosen),
            theme.STRONG if each else theme.TITLE,
            align="right",
            width=_COUNT_WIDTH,
            height=theme.CONTROL,
            elide=True,
        ),
    )


def counter_battery(snapshot: Snapshot, shot: Shot, on_change: OnShotChange) -> Widget:
    """How many guns to name, and which battery, if the picture has no room for a tag on each."""
    target = snapshot.ships[shot.target]
    working = choosing.working_guns(target, shot.aim_battery)
    named = Stepper(
        shot.aim_guns,
        lambda guns: on_change(shot._replace(aim_guns=guns)),
        1,
        max(1, working),
        tip=(
            f"How many of its guns share the damage: {words.count(GUN_IMPAIRED, 'point')} impairs a gun, "
            f"{GUN_INOPERABLE} stop it and {GUN_DESTROYED} destroy it."
        ),
        width=108,
    )
    if len(target.batteries) <= MOST_BATTERY_TAGS:
        of_all = Label(f" of its {working} {shot.aim_battery}", height=theme.CONTROL, grow=1, elide=True)
        return control_row("At", named, of_all)
    options = [
        Option(aimed.shot, part.battery, disabled=aimed.refused)
        for part, aimed in choosing.aims(snapshot, shot).items()
        if part.battery
    ]
    return control_row(
        "At", named, Dropdown(options, shot, on_change, tip="The battery to knock out.", grow=1, elide=True)
    )


def _long_shot_tip(snapshot: Snapshot, shot: Shot) -> str | None:
    too_long = choosing.why_too_long(snapshot, shot)
    return too_long.reason if too_long else None


def vital_choice(snapshot: Snapshot, shot: Shot, on_change: OnShotChange) -> Widget:
    rules = snapshot.rules
    if rules.vital_needs_system and shot.aim is Aim.HULL and not shot.vital:
        why = "A vital shot lowers the hull's resistance, but under these rules it must be aimed at a part of the ship."
        return Row(Label("Vital", width=40), Label("Aim at a system or at weapons first.", theme.NOTE, tip=why), gap=4)
    levels = choosing.vitals(snapshot, shot)
    options = [Option(0, "Off", "No vital location.", levels[0].refused)]
    for vital, level in enumerate(levels[1:], 1):
        price = words.signed_dice(-rules.vital_penalty * vital)
        options.append(Option(vital, f"{vital}:", _long_shot_tip(snapshot, level.shot), level.refused, price))
    less = Dice(rules.vital_hull_dice)
    tip = (
        f"Each level of vital location costs {rules.vital_penalty}D to hit, "
        f"and the hull resists with {words.code(less)}, or {words.count(rules.points(less), 'point')}, less."
    )
    columns = choosing.VITALS_SHOWN
    return control_row(
        "Vital",
        Choice(
            options,
            shot.vital,
            lambda vital: on_change(levels[vital].shot),
            columns=columns,
            style=theme.SMALL,
            grow=1,
            tip=tip,
        ),
    )


def combine_choice(app: App, snapshot: Snapshot, shot: Shot, on_change: OnShotChange) -> Widget | None:
    lead = snapshot.ships[shot.attackers[0]]
    mates = [mate for mate in group_mates(snapshot, lead) if mate.id != lead.id]
    if not mates:
        return None

    def with_ships(ships: tuple[int, ...]) -> Shot:
        return shot._replace(attackers=ships, guns=None)

    def why_not(ships: tuple[int, ...]) -> str | None:
        refused = refusal(plan_shot, snapshot, with_ships(ships))
        return None if refused is None else refused.reason

    def pick() -> None:
        items = []
        for mate in mates:
            leaving = mate.id in shot.attackers
            others = tuple(other for other in shot.attackers if other != mate.id)
            ships = others if leaving else (*others, mate.id)
            label = f"{'Leave out' if leaving else 'Add'} {mate.name}"
            run = partial(on_change, with_ships(ships))
            items.append(Action(f"ship-{mate.id}", label, f"{label}.", run, None if leaving else why_not(ships)))
        app.menu(items)

    able = choosing.joinable(snapshot, shot)
    tip = "Every ship of the group that can joins in one volley, with one damage roll."
    options: list[Option[tuple[int, ...]]] = [Option((lead.id,), "Alone", "Only this ship fires.")]
    if len(able) > 1:
        options.append(Option(able, "Combine", tip, why_not(able), f"{words.TIMES}{len(able)}"))
    else:
        options.append(Option((), "Combine", tip, why_not((lead.id, mates[0].id))))
    choice = Choice(options, shot.attackers, lambda ships: on_change(with_ships(ships)), style=theme.SMALL, grow=1)
    return control_row(
        "Ships", choice, Button("Pick…", pick, style=theme.SMALL, tip="Choose the ships of the volley singly.")
    )
