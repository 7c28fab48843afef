"""The attack and the difficulty, itemised, and the damage roll set against the defence."""

from collections.abc import Mapping
from itertools import accumulate

from game.battle.planning import gun_by_gun
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.dice import SIDES
from game.rules.distributions import totals
from game.rules.modifiers import SumTerms
from game.rules.odds import damage_totals, hit_chance, hit_odds, outcome_bands
from game.rules.plan import Plan
from game.ui.kit import theme
from game.ui.kit.draw import Painter, text_width
from game.ui.kit.widgets import Canvas, Column, Divider, Grid, Label, Rich, Row, Size, Spacer, Span, Widget
from game.ui.shell.app import App
from game.ui.views.panels.links import rule_link
from game.ui.views.panels.side_panel import heading, section, strong

_HULL_GREY = theme.MUTED
_BAR = 24
_ON_BAR = theme.SMALL.bold.tint(theme.INK)
_ROOM_FOR_THE_LAST_BAND = 1.06
_ROOM_AT_THE_END = 1.04


def sum_box(app: App, terms: SumTerms, title: str, total: str, note: str = "", case: str = "") -> Widget:
    """A sum, term by term. `case` is that of relative speed, in words."""
    rows = [
        Row(Rich(rule_link(app, label, rule), grow=1), Label(value, theme.STRONG), gap=6, align="start")
        for label, value, rule in words.itemised(terms, case)
    ]
    return Column(
        *rows,
        Label(note, theme.NOTE) if note else None,
        Spacer(),
        Divider(),
        Row(Label(title, theme.STRONG, grow=1), Label(total, theme.TITLE)),
        fill=theme.RAISED,
        radius=theme.RADIUS,
        padding=(10, 4, 10, 0),
    )


def likeliest_hits(plan: Plan) -> int:
    odds = hit_odds(plan)
    return odds.index(max(odds))


def _other_lots(plans: list[Plan], names: Mapping[int, str]) -> list[Widget]:
    """A line for each pool and difficulty but the first, with the guns that roll it."""
    lots: dict[tuple[str, int, str], list[tuple[str, int]]] = {}
    for plan in plans:
        for attack in plan.attacks:
            for lot in attack.lots:
                roll = words.code(lot.pool), attack.difficulty, words.percent(hit_chance(plan, attack, lot), 0)
                lots.setdefault(roll, []).append((lot.terms[0].detail or names[attack.ship], len(lot.guns)))
    lines: list[Widget] = []
    for (pool, difficulty, chance), guns in list(lots.items())[1:]:
        count = words.count(sum(number for _, number in guns), "gun")
        ships = ", ".join(dict.fromkeys(name for name, _ in guns))
        lines.append(Label(f"{count}: {pool} against {difficulty}, {chance} ({ships})", theme.NOTE, elide=True))
    return lines


def _hit_chances(plan: Plan) -> list[float]:
    return [hit_chance(plan, attack, lot) for attack in plan.attacks for lot in attack.lots]


def to_hit(app: App, snapshot: Snapshot, plan: Plan) -> Widget:
    """The first gun's sums, and a line for each lot of guns that rolls otherwise."""
    attack = plan.attacks[0]
    lot = attack.lots[0]
    volleys = [each for guns, each in gun_by_gun(snapshot, plan) for _ in range(guns)]
    chances = {chance for each in volleys for chance in _hit_chances(each)}
    span = dict.fromkeys(words.percent(chance, 0) for chance in (min(chances), max(chances)))
    summary: list[str | Span] = [strong(" to ".join(span)), " per gun"]
    if plan.guns > 1:
        summary += [" · most likely ", strong(words.count(likeliest_hits(plan), "hit"))]
    case = words.speed_case_name(attack.relative_speed, snapshot.rules)
    cap = f"Dice capped at {plan.caps.to_hit}" if plan.caps.to_hit < SIDES else ""
    return Column(
        heading("To hit", *summary),
        Grid(
            sum_box(app, lot.terms, "Attack", words.code(lot.pool), cap),
            sum_box(app, attack.terms, "Difficulty", words.number(attack.difficulty), case=case),
            columns=2,
            gap=8,
        ),
        *_other_lots(volleys, {ship: snapshot.ships[ship].name for ship in plan.shot.attackers}),
        gap=3,
    )


def _middle(chances: dict[int, float]) -> tuple[int, int]:
    """The totals that leave at most a tenth of the rolls on either side."""
    up_to = dict(zip(chances, accumulate(chances.values()), strict=True))

    def first_past(edge: float) -> int:
        return next((total for total, share in up_to.items() if share > edge), max(up_to))

    return first_past(0.1), first_past(0.9)


def _tag(painter: Painter, text: str, left: float, right: float, top: float, fill: theme.Colour) -> bool:
    """A bar, with its words if they fit. Returns whether they did."""
    painter.box((left, top, max(3, right - left), _BAR - 2), fill, radius=4)
    fits = text_width(text, _ON_BAR) + 6 <= right - left
    if fits:
        painter.text(text, ((left + right) / 2, top + _BAR / 2 - 1), _ON_BAR, "center")
    return fits


def _likely(
    painter: Painter, name: str, span: tuple[int, int], unit: float, top: float, fill: theme.Colour, width: float
) -> None:
    """Where a roll falls 8 times in 10. Its name, and its figures if the bar is short, go where there is more room."""
    left, right = span[0] * unit, span[1] * unit
    figures = f"{span[0]} to {span[1]}"
    painter.box((0, top, right, _BAR - 2), theme.fade(fill, 0.25), radius=4)
    text = name if _tag(painter, figures, left, right, top, fill) else f"{name} {figures}"
    start, room = (6, left - 10) if left > width - right else (right + 6, width - right - 6)
    longer = f"{text}, 8 times in 10"
    style = theme.NOTE.tint(theme.TEXT)
    painter.text(longer if text_width(longer, style) <= room else text, (start, top + _BAR / 2 - 1), style, fit=room)


def _paint_scale(plan: Plan, colour: theme.Colour, painter: Painter, size: Size) -> None:
    """The likely damage rolls above, and below them what they must beat and where each outcome begins."""
    defence = plan.defence
    rolls = damage_totals(plan)
    bands = outcome_bands(defence)
    width = size[0]
    low, high = _middle(rolls) if rolls else (0, 0)
    resists = _middle(dict(totals(defence.hull_roll, plan.caps.hull, plan.wild_die))) if defence.hull_roll else None
    if resists:
        _, to_beat = resists
        furthest = max(high, to_beat, 1.0)
    else:
        last_band, _ = bands[-1]
        furthest = max(high, last_band * _ROOM_FOR_THE_LAST_BAND, 1.0)
    unit = width / (furthest * _ROOM_AT_THE_END)
    if rolls:
        _likely(painter, "Damage roll", (low, high), unit, 0, colour, width)
    if resists:
        _likely(painter, "Hull roll", resists, unit, _BAR + 2, _HULL_GREY, width)
        return
    shields = defence.shields * unit
    wall = (defence.shields + defence.hull) * unit
    if defence.shields:
        _tag(painter, str(defence.shields), 0, shields - 2, _BAR + 2, theme.SHIELDS)
    if defence.hull:
        _tag(painter, f"Hull {defence.hull}", shields, wall, _BAR + 2, _HULL_GREY)
    for (start, outcome), end in zip(bands, [*(start * unit for start, _ in bands[1:]), width], strict=True):
        left = start * unit
        tint = theme.OUTCOME_COLOURS[outcome]
        painter.box((left, 2 * _BAR - 6, max(1, end - left - 1), 6), tint)
        if end - left >= 9:
            painter.glyph(outcome, ((left + end) / 2, _BAR + 9), min(12, end - left), tint)
    painter.box((wall - 1, _BAR - 3, 2, _BAR + 3), theme.TEXT)


def damage(app: App, plan: Plan, colour: theme.Colour) -> Widget:
    hits = max(1, likeliest_hits(plan))
    pool = strong(words.code(plan.damage_of(hits)))
    further = plan.damage_of(hits).dice - plan.damage.dice
    summary = f"{hits} hits roll {words.code(plan.damage)} + {further}D = " if hits > 1 else "a hit rolls "
    defence = plan.defence
    against: list[str | Span] = []
    for label, value, rule in words.itemised(plan.defence_terms):
        against += [rule_link(app, f"{label.lower()} {value}", rule, theme.NOTE), ", "]
    total = words.code(defence.hull_roll) if defence.hull_roll else str(defence.shields + defence.hull)
    notes = [
        f"Damage: {words.sum_in_words(plan.damage_terms)}." if len(plan.damage_terms) > 1 else "",
        f"{words.signed_dice(plan.bonus)} if it penetrates." if plan.bonus else "",
        f"Damage dice count {plan.caps.damage} at most." if plan.caps.damage < SIDES else "",
        f"Hull dice count {plan.caps.hull} at most." if plan.caps.hull < SIDES and defence.hull_roll else "",
    ]
    tip = "Above: where the damage roll falls at least 8 times in 10, if anything hits. Below: what it must beat."
    return Column(
        heading("Damage", summary, pool),
        Canvas(lambda painter, size: _paint_scale(plan, colour, painter, size), height=2 * _BAR, version=plan, tip=tip),
        Rich(
            "Against ",
            *against[:-1],
            Span(f" = {total}", theme.SMALL.bold.tint(theme.TEXT)) if len(plan.defence_terms) > 1 else "",
            ". ",
            " ".join(filter(None, notes)),
            style=theme.NOTE,
        ),
        gap=2,
    )


def damage_alone(plan: Plan) -> Widget:
    """The attacker's own dice, for a target whose figures are hidden."""
    most = f"all {plan.guns} hits roll " if plan.guns > 1 else "a hit rolls "
    pool = strong(words.code(plan.damage_of(plan.guns)))
    why = "The referee has hidden that ship's hull and shields, and so the odds."
    return section(heading("Damage", most, pool), Label(why, theme.BODY, wrap=True))
