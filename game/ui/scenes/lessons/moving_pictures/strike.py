"""A row of the targeting chart at work: the hit lands on its part, and the ship is seen as it was and as it is."""

import math
from functools import partial

from game.battle.courses import turn_limit
from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.lessons.before_and_after import Ability, Aftermath, Performance, aftermath_of
from game.explain.lessons.exhibits import ExhibitRow, whole_chart
from game.explain.volleys.account import VolleyAccount
from game.rules.damage import LEVEL_OF, Outcome
from game.rules.geometry import along_arc
from game.rules.movement import Stance
from game.rules.odds import chance_of_damage, hit_chance, outcome_odds
from game.ui.kit import theme
from game.ui.kit.art import draw_sky
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import Canvas, Column, Divider, Label, Row, Size, Spacer, Widget
from game.ui.scenes.lessons.moving_pictures.tableau import (
    Composition,
    Showing,
    draw_hull,
    draw_line_of_fire,
    draw_tableau,
    draw_tag,
    progress,
    salvo_of,
)
from game.ui.views.mapview.effects import Blast
from game.ui.views.picture_framing import magnified
from game.ui.views.ship_parts import PlacedHull, part_aimed_at

SECONDS = 9.4

_COMPOSITION = Composition((0.15, 0.5), (0.66, 0.5), 0.72, 1.55)
_CHART_WIDTH = 236
_TRIAL_HEIGHT = 146
_SALVO = 0.3, 1.5
_LANDS = 1.3
_TRIALS_BEGIN = 2.4
_TRIAL = 2.0  # seconds, after which it rests a moment and runs again
_REST = 0.4
_RUNS = 3
_IN_FLIGHT = 0.4  # the share of a salvo at which the last run stops, so that a still picture shows its bolts
_LENGTH = 72  # of a ship on trial


def strike(showing: Showing, before: Snapshot, volley: VolleyAccount | None, after: Snapshot) -> Widget:
    """The chart, the hit and the trials. With no `volley`, the ships have been moved to where there is no shot."""
    paint = partial(_paint, showing, volley, after) if volley else partial(_paint_no_shot, showing, before)
    picture = showing.grip.canvas(paint, showing.zoom, grow=1, key="picture")
    trials: list[Widget] = []
    if volley:
        aftermath = aftermath_of(before.with_ship(volley.target), after, showing.shot)

        def trial(later: bool) -> Widget:
            paint_trial = partial(_paint_trial, showing, aftermath, volley, later)
            return Canvas(magnified(paint_trial, showing.zoom), live=True, grow=1)

        trials = [trial(later=False), Divider(), trial(later=True)]
    below = Row(*trials, height=_TRIAL_HEIGHT * showing.zoom)
    return Row(_chart(showing, before, volley), Divider(), Column(picture, Divider(), below, grow=1), grow=1)


def _chart(showing: Showing, snapshot: Snapshot, volley: VolleyAccount | None) -> Widget:
    """The chart, over the price and the chance of this shot."""
    chart = whole_chart(snapshot, showing.shot)
    style = showing.type(theme.SMALL)
    wide = showing.type_zoom

    def line(row: ExhibitRow, look: theme.Style) -> Widget:
        name, to_hit, damage = row.cells
        look = look.bold.tint(theme.INK) if row.chosen else look
        return Row(
            Label(name, look, grow=1),
            Label(to_hit, look, width=42 * wide, align="right"),
            Label(damage, look, width=74 * wide, align="right"),
            padding=(8, 0),
            height=23 * showing.zoom,
            radius=4,
            fill=theme.AMBER if row.chosen else None,
        )

    return Column(
        line(ExhibitRow(chart.headings), style.tint(theme.MUTED)),
        *(line(row, style) for row in chart.rows),
        Spacer(),
        *(_facts(volley, style) if volley else ()),
        gap=1,
        padding=6,
        width=_CHART_WIDTH * wide,
        fill=theme.PANEL,
    )


def _facts(volley: VolleyAccount, style: theme.Style) -> list[Widget]:
    plan = volley.plan
    strong = style.bold.tint(theme.TEXT)
    facts = {
        "Each rolls": words.pools(plan),
        "and needs": words.difficulties(plan),
        "Chance of damage": words.percent(chance_of_damage(outcome_odds(plan))),
        "This time": words.count(volley.fired.hits, "hit"),
    }
    guns = Row(Label(f"{plan.guns} {words.TIMES} {plan.shot.battery}", strong, elide=True), padding=(8, 1))
    rows = [
        Row(Label(what, style, grow=1, elide=True), Label(figure, strong), padding=(8, 1))
        for what, figure in facts.items()
    ]
    return [guns, Divider(), *rows]


def _paint_no_shot(showing: Showing, snapshot: Snapshot, painter: Painter, size: Size) -> None:
    draw_line_of_fire(painter, size, draw_tableau(painter, size, showing, snapshot, _COMPOSITION), possible=False)


def _paint(showing: Showing, volley: VolleyAccount, after: Snapshot, painter: Painter, size: Size) -> None:
    seconds = showing.clock()
    plan = volley.plan
    outcome = volley.verdict.outcome
    shown = volley.snapshot.with_ship(after.ships[plan.shot.target] if seconds >= _LANDS else volley.target)
    tableau = draw_tableau(painter, size, showing, shown, _COMPOSITION)
    draw_line_of_fire(painter, size, tableau, possible=True)
    target = tableau.target
    part = part_aimed_at(plan.shot)
    for spot in target.spots(part):
        painter.circle(spot.centre, spot.radius + 4, None, theme.TEXT, 1.5)
    if 0 < (share := progress(seconds, *_SALVO)) < 1:
        stopped = plan.defence.shields > 0 and outcome in (Outcome.NONE, Outcome.SHIELDS)
        for hull, attack in zip(tableau.attackers, plan.attacks, strict=True):
            hits = volley.fired.hits * attack.guns / plan.guns
            salvo = salvo_of(plan, hull.ship, target.ship, hits, attack.guns, stopped)
            salvo.draw_between(painter, hull, target, share)
    if outcome in LEVEL_OF or outcome is Outcome.GUNS:
        Blast(target.ship, 6, 1, part).draw_on(painter, target, (seconds - _LANDS + 0.2) / 1.3)
    if seconds >= _LANDS:
        colour = theme.mix(theme.OUTCOME_COLOURS[outcome], theme.TEXT, 0.45)
        draw_tag(painter, size, (size[0], 0), words.outcome_name(outcome, plan.shot.aim), theme.HEADING.tint(colour))


def _paint_trial(
    showing: Showing, aftermath: Aftermath, volley: VolleyAccount, later: bool, painter: Painter, size: Size
) -> None:
    """The ship put through its paces, before the hit or after it."""
    seconds = showing.clock() - _TRIALS_BEGIN
    performance = aftermath.after if later else aftermath.before
    draw_sky(painter, (0, 0, *size), (900 if later else 0, 500))
    painter.text("After" if later else "Before", (12, 17), theme.CAPS)
    if later and showing.clock() < _LANDS:
        return
    changed = later and performance.headline + performance.note != aftermath.before.headline + aftermath.before.note
    colour = theme.DANGER if changed else theme.TEXT
    painter.text(performance.headline, (size[0] - 12, 17), theme.TITLE.tint(colour), "right", fit=size[0] - 96)
    painter.text(performance.note, (size[0] - 12, 39), theme.SMALL, "right", fit=size[0] - 24)
    run = min(_RUNS - 1, max(0, seconds // (_TRIAL + _REST)))
    share = progress(seconds, run * (_TRIAL + _REST), _TRIAL)
    ship = performance.ship
    if not ship.present:
        draw_hull(painter, PlacedHull(ship, (size[0] / 2, size[1] - 48), _LENGTH, 90))
    elif aftermath.ability is Ability.SPEED:
        _draw_run(painter, size, performance, aftermath.before.ship.top_speed, share)
    elif aftermath.ability is Ability.TURN:
        _draw_turn(painter, size, performance, share)
    else:
        _draw_reply(painter, size, performance, volley, min(share, _IN_FLIGHT) if run == _RUNS - 1 else share)


def _draw_run(painter: Painter, size: Size, performance: Performance, full_speed: int, share: float) -> None:
    """A round at top speed, along a scale of units."""
    ship = performance.ship
    y = size[1] - 56
    colour = theme.SIDE_COLOURS[ship.side]
    left = _LENGTH * 0.7
    unit = (size[0] - left - _LENGTH * 0.7) / max(1, full_speed, ship.top_speed)
    for mark in range(0, full_speed + 1, math.ceil(20 / unit)):
        x = left + mark * unit
        painter.line((x, y + 24), (x, y + 30), theme.MUTED)
        painter.text(str(mark), (x, y + 42), theme.NOTE, "center")
    painter.line((left, y + 27), (left + full_speed * unit, y + 27), theme.HAIRLINE, 2)
    reached = left + ship.top_speed * unit * share
    painter.line((left, y + 27), (reached, y + 27), colour, 3)
    flying = ship._replace(velocity=ship.velocity._replace(speed=ship.top_speed))
    draw_hull(painter, PlacedHull(flying, (reached, y), _LENGTH, 90))


def _draw_turn(painter: Painter, size: Size, performance: Performance, share: float) -> None:
    """A round's tightest turn, beside the straight course."""
    ship = performance.ship
    limit = turn_limit(ship, Stance.STEADY)
    colour = theme.SIDE_COLOURS[ship.side]
    start = (48, size[1] - 22)
    length = 130 * 50 / max(50, limit)

    def along(part: float) -> XY:
        x, y = along_arc((0, 0), 90, -limit * part, length * part)
        return start[0] + x, start[1] - y

    painter.dashes([start, (size[0] - 16, start[1])], theme.fade(theme.MUTED, 0.6))
    if share:
        painter.lines([along(share * leg / 16) for leg in range(17)], colour, 2.5)
    draw_hull(painter, PlacedHull(ship, along(share), _LENGTH, 90 - limit * share))


def _draw_reply(painter: Painter, size: Size, performance: Performance, volley: VolleyAccount, share: float) -> None:
    """The ship firing back, with as many of its bolts landing as its odds give."""
    ship = performance.ship
    plan = performance.reply
    y = size[1] - 46
    hull = PlacedHull(ship, (52, y), _LENGTH, 90)
    enemy = PlacedHull(volley.attackers[0], (size[0] - 56, y), _LENGTH, 20)
    draw_hull(painter, hull)
    draw_hull(painter, enemy)
    if plan is None:
        return
    for spot in enemy.spots(part_aimed_at(plan.shot)):
        painter.circle(spot.centre, spot.radius + 3, None, theme.TEXT, 1.5)
    if 0 < share < 1:
        attack = plan.attacks[0]
        for gun in range(min(attack.available, 8)):
            chance = hit_chance(plan, attack, attack.lots[0])
            salvo = salvo_of(plan, ship, enemy.ship, chance, 1, stopped=False, seed=11 * gun)
            salvo.draw_between(painter, hull, enemy, share, 0.6)
