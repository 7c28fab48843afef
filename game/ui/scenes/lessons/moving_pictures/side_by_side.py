"""One shot by the book and by the house rules, side by side. Each half plays its likeliest outcome."""

from functools import partial

from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.lessons.contrast import Case, contrast
from game.rules.damage import LEVEL_OF, Outcome
from game.ui.kit import theme
from game.ui.kit.draw import Painter
from game.ui.kit.widgets import Column, Divider, Label, Row, Size, Widget
from game.ui.scenes.lessons.moving_pictures.cards import cards
from game.ui.scenes.lessons.moving_pictures.tableau import (
    Composition,
    Showing,
    Tableau,
    draw_line_of_fire,
    draw_tableau,
    draw_tag,
    progress,
    salvo_of,
)
from game.ui.views.mapview.effects import Blast
from game.ui.views.ship_parts import part_aimed_at

SECONDS = 4.4

_COMPOSITION = Composition((0.17, 0.52), (0.63, 0.52), 0.6, 0.7)
_HINT = "On any page, drag a ship or the knob on its vector, and the figures follow."
_SALVO = 1.3
_SEPARATE_BURSTS = 6
_BURST_GAP = 0.4
_VOLLEY_STARTS = 2.1
_VERDICT_AT = 3.4


def side_by_side(showing: Showing, snapshot: Snapshot, book_alone: bool) -> Widget:
    both = contrast(snapshot, showing.shot)

    def picture(case: Case, key: str) -> Widget:
        return showing.grip.canvas(partial(_paint, showing, case), showing.zoom, width=0, grow=1, key=key)

    question = Label("?", theme.RESULT.sized(72).tint(theme.HAIRLINE), align="center")
    hint = Label(_HINT, showing.type(theme.NOTE), wrap=True, align="center")
    veil = Column(question, hint, justify="center", padding=(40, 0), width=0, grow=1)
    right = veil if book_alone else picture(both.house, "house picture")
    pictures = Row(picture(both.book, "picture"), Divider(), right, grow=1)
    return Column(pictures, Divider(), cards(showing, both, book_alone), grow=1)


def _paint(showing: Showing, case: Case, painter: Painter, size: Size) -> None:
    tableau = draw_tableau(painter, size, showing, case.snapshot, _COMPOSITION)
    draw_line_of_fire(painter, size, tableau, possible=bool(case.volleys))
    if not case.volleys:
        return
    seconds = showing.clock()
    odds = case.odds
    likeliest = max(odds, key=odds.__getitem__)
    _draw_fire(painter, case, tableau, likeliest, seconds)
    if seconds >= _VERDICT_AT:
        name = words.outcome_name(likeliest, case.plan.shot.aim).lower()
        colour = theme.mix(theme.OUTCOME_COLOURS[likeliest], theme.TEXT, 0.55)
        what = "Likeliest worst hit" if case.shots > 1 and likeliest is not Outcome.NONE else "Likeliest"
        verdict = f"{what}: {name}, {words.percent(odds[likeliest], 0)}"
        draw_tag(painter, size, (size[0], 0), verdict, theme.NAME.tint(colour))


def _draw_fire(painter: Painter, case: Case, tableau: Tableau, likeliest: Outcome, seconds: float) -> None:
    """Separate shots come a few at a time, and a volley all at once."""
    plan = case.plan
    target = tableau.target
    stopped = plan.defence.shields > 0 and likeliest in (Outcome.NONE, Outcome.SHIELDS)
    firing = {attack.ship for _, each in case.volleys for attack in each.attacks}
    attackers = [hull for hull in tableau.attackers if hull.ship.id in firing]
    starts = [_BURST_GAP * burst for burst in range(_SEPARATE_BURSTS)] if case.shots > 1 else [0.2, _VOLLEY_STARTS]
    each_burst = 1 if case.shots > 1 else max(1, case.guns // len(attackers))
    hits = each_burst * case.chances.hit
    for burst, start in enumerate(starts):
        if 0 < (share := progress(seconds, start, _SALVO)) < 1:
            for hull in attackers:
                salvo = salvo_of(plan, hull.ship, target.ship, hits, each_burst, stopped, seed=7 * burst)
                salvo.draw_between(painter, hull, target, share, 0.75)
        if likeliest in LEVEL_OF and (case.shots == 1 or start == starts[-1]):
            blast = Blast(target.ship, 1 + 2 * LEVEL_OF[likeliest], burst, part_aimed_at(plan.shot))
            blast.draw_on(painter, target, (seconds - start - _SALVO / 2) / 1.2)
