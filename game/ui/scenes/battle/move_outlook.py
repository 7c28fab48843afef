"""What a move would lead to: each side's shot if the enemy holds course, and the worst that the enemy can reach."""

from functools import partial

from game.battle.characters import stance_lets_fire
from game.explain import words
from game.explain.harmless_shots import aim_in_words, flak_falls_short
from game.play.outlook import Figure, Foreseen, Likeliest, may_be_fired
from game.rules.odds import shown_percent
from game.tactics.forecast import forecast_of
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Canvas, Column, Dropdown, Grid, Label, Option, Rich, Row, Spacer, Widget
from game.ui.scenes.battle.habits import Shade
from game.ui.scenes.battle.hangar_orders import launch_warning
from game.ui.scenes.battle.move_aids import MoveAids, case_in_words
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.mapview.shading import GIVE_LEVELS, TAKE_LEVELS, paint_swatch
from game.ui.views.panels.links import rule_link
from game.ui.views.panels.side_panel import section, strong
from game.ui.views.shot import outcome_bar

_BAR = 14
_LAST_LINE = 20
_CASE_WIDTH = 132
_SMALL_BUTTON = 24
_FIGURE_WIDTH = 62
_PENDING = "…"
_WORTH_A_LINE = 0.01
_SOMETIMES_BARRED = "The dodge or shield roll may leave no shot."
_EXACT = "The exact chance of any effect, over every dodge and shield order that is still to be rolled."
_TIPS = {
    Figure.GIVE: f"The shot that is expected to do the most harm, at the nearest enemies. {_EXACT}",
    Figure.TAKE: f"The one volley of theirs that is likeliest to have an effect. {_EXACT}",
    Figure.WORST: (
        "The one volley that is likeliest to have an effect, of all their courses, batteries and aims. Each enemy is "
        f"tried on every course while the others hold theirs, and a group combines its fire. {_EXACT}"
    ),
}
_HELD = (
    "The enemy flies straight on, along the dashed lines, unless you have guessed otherwise. Your shot meets its "
    "present stance and shields, and it fires flying steady if it is slow enough."
)


def small_button(scene: Scene, name: str, label: str | None = None, chosen: bool = False) -> Button:
    return scene.button(name, label, style=theme.SMALL, height=_SMALL_BUTTON, chosen=chosen)


def _tip(aids: MoveAids, figure: Figure) -> str:
    least = aids.draft.snapshot.rules.least_chance
    barred = f" Where those rolls would leave a volley under {least}%, it is not fired and counts for nothing."
    return _TIPS[figure] + (barred if least else "")


def _case(aids: MoveAids) -> str:
    if not aids.what_if.unmoved:
        return "Now that they have moved"
    return "If they fly as you guess" if aids.what_if.guesses else "If they hold course"


def outlook_sections(scene: Scene, aids: MoveAids) -> list[Widget | None]:
    if aids.hidden:
        return [section(Label("The referee has hidden the enemy's figures, and so the odds.", theme.SMALL, wrap=True))]
    tool = None
    if aids.what_if.unmoved:
        tool = small_button(scene, "forget_guess" if aids.what_if.guesses else "what_if")
    title = Row(Label(_case(aids), theme.CAPS, grow=1, tip=_HELD if tool else None), tool, align="center")
    supposed = section(title, shot_row(scene.app, aids, Figure.GIVE), shot_row(scene.app, aids, Figure.TAKE))
    return [supposed, worst_section(scene, aids) if aids.what_if.unmoved else None]


def worst_section(scene: Scene, aids: MoveAids) -> Widget:
    who = "it" if aids.what_if.enemy else "they"
    title = Label(f"Worst {who} can reach", theme.CAPS.tint(theme.DANGER), grow=1, tip=_tip(aids, Figure.WORST))
    worst = aids.answer(Figure.WORST, aids.draft.lead) or ()
    # The line is kept even when it is empty, so that the controls below stay still.
    also: Widget = Spacer(theme.NOTE.line_height)
    if len(worst) > 1 and worst[1].forecast.chance >= _WORTH_A_LINE:
        also = Label(f"Or {_chance(worst[1:])}: {_guns(worst[1])} from {_who(worst[1])}", theme.NOTE, elide=True)
    heading = Row(title, small_button(scene, "show_worst"), align="center")
    return section(heading, shot_row(scene.app, aids, Figure.WORST), also, launch_warning(aids.draft))


def _chance(answer: Likeliest | None) -> str:
    if answer is None:
        return _PENDING
    return words.percent(answer[0].forecast.chance, 0) if may_be_fired(answer) else "none"


def _guns(foreseen: Foreseen) -> str:
    plan = foreseen.forecast.plan
    volleys = plan.attacks[0].available if plan.singly else 1
    return ", ".join([words.battery_fired(plan, volleys), *aim_in_words(plan.shot)])


def _who(foreseen: Foreseen) -> str:
    plan = foreseen.forecast.plan
    lead, *mates = plan.shot.attackers
    return foreseen.after.ships[lead].name + (f" and {len(mates)} more" if mates else "")


def _why_none(aids: MoveAids, figure: Figure) -> str:
    ship = aids.draft.lead_after
    if not ship.present:
        return "It would have left the map."
    if answer := aids.answer(figure, aids.draft.lead):
        under = f"under {ship.rules.least_chance}%: no shot."
        nearest_to_it = figure is Figure.GIVE and answer[0].forecast.long_shot
        return f"At best {words.percent(nearest_to_it, 0)}, which is {under}" if nearest_to_it else f"All are {under}"
    if figure is not Figure.GIVE:
        return "No enemy could fire on it."
    if ship.frozen:
        return "It is frozen, and cannot fire."
    if not stance_lets_fire(ship):
        return f"It cannot fire while {words.STANCES[ship.helm.stance].lower()}."
    if reach := flak_falls_short(aids.draft.supposed.guessed, ship):
        return f"Its flak reaches a starfighter only within {reach}."
    return "No gun would bear on an enemy in range."


def _hangs_on_the_rolls(foreseen: Foreseen) -> bool:
    """Whether a volley's chance is under the least only because it is not always fired."""
    forecast, after = foreseen.forecast, foreseen.after
    too_little = shown_percent(forecast.chance) < after.rules.least_chance
    return too_little and forecast_of(after, forecast.plan.shot).chance > forecast.chance


def shot_row(app: App, aids: MoveAids, figure: Figure) -> Widget:
    """A volley: its chance, its guns and the arc that they strike, its speed case and the bar of its outcomes."""
    answer = aids.answer(figure, aids.draft.lead)
    title = "Your best shot" if figure is Figure.GIVE else "Their shot"
    whom = ""
    how: Widget = Label(_PENDING if answer is None else _why_none(aids, figure), theme.NOTE, elide=True)
    # It keeps its height while it has no volley, so that the controls below stay still.
    outcomes: Widget = Spacer(_LAST_LINE)
    if answer and may_be_fired(answer):
        plan, odds = answer[0].forecast.plan, answer[0].forecast.odds
        target = answer[0].after.ships[plan.shot.target]
        attack = plan.attacks[0]
        whom = f"at {target.name}" if figure is Figure.GIVE else f"from {_who(answer[0])}"
        pending = f"These odds allow for the shield order of {target.name}." if target.tasks.split else None
        arc = Rich("its " if figure is Figure.GIVE else "your ", strong(plan.struck_arc), " arc", style=theme.SMALL)
        how = Row(Label(_guns(answer[0]), theme.SMALL, grow=1, elide=True, tip=pending), arc, gap=8)
        case = rule_link(app, f"{attack.band} range", "6.2", theme.SMALL)
        if speed := attack.relative_speed:
            case = rule_link(app, case_in_words(speed, target.rules), "5", theme.SMALL)
        bar = Column(outcome_bar(odds, _BAR), grow=1)
        outcomes = Row(Rich(case, width=_CASE_WIDTH), bar, align="center", height=_LAST_LINE)
        if _hangs_on_the_rolls(answer[0]):
            outcomes = Label(_SOMETIMES_BARRED, theme.NOTE, height=_LAST_LINE, elide=True, tip=_tip(aids, figure))
    first = Row(
        Label(title, theme.STRONG),
        Label(whom, theme.SMALL, grow=1, elide=True),
        Label("effect" if answer and may_be_fired(answer) else "", theme.NOTE),
        Label(_chance(answer), theme.STRONG, tip=_tip(aids, figure)),
        gap=5,
    )
    return Column(first, how, outcomes, key=figure.name)


def group_table(aids: MoveAids) -> Widget | None:
    """The three chances for every ship of the group."""
    ships = aids.draft.waiting
    if len(ships) < 2 or aids.hidden:
        return None
    titles = {Figure.GIVE: "Yours", Figure.TAKE: "Theirs"}
    if aids.what_if.unmoved:
        titles[Figure.WORST] = "Worst"
    cell = partial(Label, align="right")
    cells: list[Widget] = [Label("Each ship", theme.CAPS)]
    cells += [cell(title, theme.NOTE, tip=_tip(aids, figure)) for figure, title in titles.items()]
    for ship in ships:
        style = theme.STRONG if ship is aids.draft.lead else theme.SMALL
        cells.append(Label(ship.name, style, elide=True))
        cells += [cell(_chance(aids.answer(figure, ship)), style) for figure in titles]
    return section(Grid(*cells, columns=["grow", *[_FIGURE_WIDTH] * len(titles)], gap=4, row_gap=0))


def _swatches(side: int, looks: list[tuple[int, int]]) -> Widget:
    def swatch(give: int, take: int) -> Widget:
        paint = partial(paint_swatch, side=side, give=give, take=take)
        return Canvas(paint, width=14, height=16, version=(side, give, take))

    return Row(*(swatch(*look) for look in looks), gap=1)


def fan_legend(scene: Scene, aids: MoveAids) -> Widget | None:
    """What the shading means, with the switches for it and for the enemy's reach."""
    if aids.hidden:
        return None
    side = aids.draft.lead.side
    held = _case(aids).lower()
    key = scene.app.key_for("next_shading")
    options = [
        Option(Shade.HELD, words.capitalised(held), "Shade the fan by the harm to expect in that case."),
        Option(Shade.WORST, "At their worst", "Bar it by the most harm from a spread of each enemy's courses."),
        Option(Shade.OFF, "Off", "Leave the fan plain."),
    ]
    shading = [
        _swatches(side, [(level, 0) for level in range(GIVE_LEVELS)]),
        Label("you give", theme.SMALL, tip="The lighter the fan, the more harm this ship can expect to do from there."),
        _swatches(side, [(GIVE_LEVELS - 2, level) for level in range(1, TAKE_LEVELS)]),
        Label("you take", theme.SMALL, tip="The heavier the bars, the more harm it can expect to take there."),
        scene.button("best_trade", "Best", glyph="star", style=theme.SMALL, height=_SMALL_BUTTON),
    ]
    plain = "Shading" if aids.habits.shade is Shade.OFF else "No fire to shade the fan by"
    legend = Row(
        *(shading if aids.shading else [Label(plain, theme.SMALL)]),
        Dropdown(options, aids.habits.shade, aids.shade, tip=f"What shades the fan ({key}).", height=_SMALL_BUTTON),
        small_button(scene, "enemy_reach", chosen=aids.habits.shows_enemy_reach),
        gap=6,
        align="center",
        padding=(10, 4, 4, 4),
        fill=theme.fade(theme.PANEL, 0.85),
        radius=theme.RADIUS,
    )
    return Row(legend, justify="end")
