"""Relative speed in motion: two ships fly in, and their vectors leave them to be added up along the bottom."""

from functools import partial
from typing import NamedTuple

from game.battle.sighting import speed_case
from game.battle.snapshot import Snapshot
from game.explain import words
from game.explain.lessons.contrast import Case, contrast
from game.rules.geometry import turn_between
from game.rules.relative_speed import RelativeSpeed, what_it_adds
from game.rules.rule_set import SpeedAdds
from game.ui.kit import theme
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import Column, Divider, Size, Widget
from game.ui.scenes.lessons.moving_pictures.cards import cards
from game.ui.scenes.lessons.moving_pictures.tableau import (
    Composition,
    Showing,
    Tableau,
    draw_line_of_fire,
    draw_tableau,
    eased,
    progress,
    salvo_of,
)
from game.ui.views.mapview.camera import toward
from game.ui.views.ship_parts import PlacedHull

SECONDS = 6.4

_COMPOSITION = Composition((0.32, 0.5), (0.66, 0.5), 0.95, 0.95)
_STRIP = 52  # the height of the sum
_LEFT, _RIGHT = 168, 250  # of the strip, kept for words
_WIDEST_DASH = 24
# When each part of the play begins, and how long it takes.
_FLIGHT = 0.0, 2.0
_LIFT = 2.2, 1.2
_COUNT = 3.5, 1.3
_FIRE = 5.0, 1.3


class _Term(NamedTuple):
    """One ship's vector, as it lies in the sum."""

    hull: PlacedHull
    offset: int  # the dashes before its own
    row: float
    counted: range  # those of its dashes that add to the difficulty


def vectors(showing: Showing, snapshot: Snapshot) -> Widget:
    both = contrast(snapshot, showing.shot)
    picture = showing.grip.canvas(partial(_paint, showing, both.house), showing.zoom, grow=1, key="picture")
    return Column(picture, Divider(), cards(showing, both), grow=1)


def _paint(showing: Showing, case: Case, painter: Painter, size: Size) -> None:
    seconds = showing.clock()
    sky = (size[0], size[1] - _STRIP)
    with painter.clipped((0, 0, *sky)):
        rounds_ago = (1 - progress(seconds, *_FLIGHT)) ** 1.5
        tableau = draw_tableau(painter, sky, showing, case.snapshot, _COMPOSITION, rounds_ago)
        if not rounds_ago:
            draw_line_of_fire(painter, sky, tableau, possible=bool(case.volleys))
        if case.volleys and 0 < (share := progress(seconds, *_FIRE)) < 1:
            lead = tableau.attackers[0]
            target = tableau.target
            plan = case.plan
            salvo = salvo_of(plan, lead.ship, target.ship, case.hits_expected, plan.guns, stopped=False)
            salvo.draw_between(painter, lead, target, share)
    painter.box((0, sky[1], size[0], _STRIP), theme.RAISED)
    middle = sky[1] + _STRIP / 2
    lead = tableau.attackers[0]
    target = tableau.target
    if speed := speed_case(lead.ship, target.ship):
        _draw_sum(painter, size[0], middle, tableau, speed, seconds)
    else:
        why = "Speed counts only between ships of one scale."
        if not case.snapshot.rules.relative_speed:
            why = "These rules take no account of speed."
        painter.text(why, (14, middle), theme.HEADING)
        painter.text("+0 difficulty", (size[0] - 14, middle), theme.TITLE.tint(theme.AMBER), "right")


def _terms(tableau: Tableau, adds: SpeedAdds) -> list[_Term]:
    """The two vectors of the sum. Speeds that add lie end to end; otherwise one lies over the other."""
    lead = tableau.attackers[0]
    target = tableau.target
    ours, theirs = lead.ship.velocity.speed, target.ship.velocity.speed
    if adds is SpeedAdds.SUM:
        return [_Term(lead, 0, 0, range(ours)), _Term(target, ours, 0, range(theirs))]
    counted = {
        SpeedAdds.DIFFERENCE: (range(theirs, ours), range(ours, theirs)),
        SpeedAdds.TARGET: (range(0), range(theirs)),
        SpeedAdds.ATTACKER: (range(ours), range(0)),
        SpeedAdds.NOTHING: (range(0), range(0)),
    }[adds]
    return [_Term(lead, 0, -10, counted[0]), _Term(target, 0, 10, counted[1])]


def _draw_sum(
    painter: Painter, width: float, middle: float, tableau: Tableau, speed: RelativeSpeed, seconds: float
) -> None:
    lead = tableau.attackers[0].ship
    target = tableau.target.ship
    rules = lead.rules
    ours = lead.velocity.speed
    theirs = target.velocity.speed
    painter.text(words.speed_case_name(speed, rules).capitalize(), (14, middle - 9), theme.HEADING)
    painter.text(f"headings {speed.angle}° apart", (14, middle + 12), theme.SMALL)
    lifted, counting = progress(seconds, *_LIFT), progress(seconds, *_COUNT)
    if not lifted:
        return
    dash = min(_WIDEST_DASH, (width - _LEFT - _RIGHT - 20) / max(1, ours + theirs))
    so_far = unlit = round(speed.modifier * counting)
    for term in _terms(tableau, what_it_adds(speed.motion, rules)):
        lit = term.counted[:unlit]
        unlit -= len(lit)
        end = _LEFT + term.offset * dash, middle + term.row
        _draw_vector(painter, term.hull, end, dash, eased(lifted), lit)
    if counting:
        total = painter.text(f"+{so_far} difficulty", (width - 14, middle), theme.TITLE.tint(theme.AMBER), "right")
        if counting == 1:
            worked = words.speed_sum(speed.motion, ours, theirs, rules)
            painter.text(f"{worked} =", (width - 22 - total, middle), theme.HEADING, "right")


def _draw_vector(painter: Painter, hull: PlacedHull, end: XY, dash: float, flown: float, lit: range) -> None:
    """A ship's vector, on its way from its bow to the sum: a chevron for each unit of speed."""
    colour = theme.SIDE_COLOURS[hull.ship.side]
    bow = toward(hull.centre, hull.heading, hull.length * 0.54)
    tail = bow[0] + (end[0] - bow[0]) * flown, bow[1] + (end[1] - bow[1]) * flown
    heading = hull.heading + turn_between(hull.heading, 90) * flown
    step = min(8, dash) + (dash - min(8, dash)) * flown
    half = 3 + 5 * flown
    for place in range(hull.ship.velocity.speed):
        back, front = (toward(tail, heading, step * (place + share)) for share in (0, 0.8))
        point = min(half * 0.7, step * 0.3)
        outline = [
            toward(back, heading - 90, half),
            toward(front, heading - 90, half),
            toward(front, heading, point),
            toward(front, heading + 90, half),
            toward(back, heading + 90, half),
            toward(back, heading, point),
        ]
        strength = 1 if place in lit else 1 - 0.7 * flown**4
        painter.polygon(outline, theme.mix(theme.RAISED, colour, strength))
