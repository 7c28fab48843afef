"""The campaign's course: a star for each battle, and at the end the fleet that waits for the last."""

from game.campaign import terms, wording
from game.campaign.aftermath import is_decided
from game.campaign.offers import last_place
from game.campaign.repairs import fleet_worth
from game.campaign.state import Campaign
from game.explain.words import capitalised, count, listed
from game.ui.kit import theme
from game.ui.kit.art import draw_portrait, draw_sky
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import Canvas, Size, Widget

_HEIGHT = 92
_FIRST_STAR = 96
_LAST_FLEET_WIDTH = 470
_RISES = (4, -5, 3, -6, 5, -3, 4, -1)  # so that the course wanders
_STAR_LINE = 34
_BERTH = 40


class _Track:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._step = 0.0

    def _star(self, place: int) -> XY:
        return _FIRST_STAR + place * self._step, _STAR_LINE + _RISES[place % len(_RISES)]

    def paint(self, painter: Painter, size: Size) -> None:
        fought = len(self._campaign.fought)
        self._step = (size[0] - _FIRST_STAR - _LAST_FLEET_WIDTH) / (terms.BATTLES - 1)
        draw_sky(painter, (0, 0, *size), (300, 1500))
        stars = [self._star(place) for place in range(terms.BATTLES)]
        if fought:
            painter.lines(stars[: fought + 1], theme.SECONDARY, 2)
        if fought < terms.BATTLES - 1:
            painter.dashes(stars[fought:], theme.MUTED, 1.5)
        for place, star in enumerate(stars):
            self._paint_star(painter, place, star)
        self._paint_the_end(painter, stars[-1][0] + 84, size)

    def _paint_star(self, painter: Painter, place: int, star: XY) -> None:
        fought = self._campaign.fought
        style = theme.NOTE
        radius = 17 if place == terms.BATTLES - 1 else 13
        label = capitalised(last_place(self._campaign.seed)) if place == terms.BATTLES - 1 else ""
        if place < len(fought):
            winner = fought[place].winner
            colour = theme.MUTED if winner is None else theme.SIDE_COLOURS[winner]
            painter.circle(star, radius, colour)
            glyphs = theme.SIDE_EMBLEMS if self._campaign.rivals else ("tick", "close")
            painter.glyph("minus" if winner is None else glyphs[winner], star, 14, theme.INK)
            label = capitalised(fought[place].place)
            style = theme.SMALL
        elif place == len(fought) and not is_decided(self._campaign):
            painter.circle(star, radius + 6, theme.fade(theme.TEXT, 0.18))
            painter.circle(star, radius, theme.TEXT)
            painter.text(str(place + 1), star, theme.STRONG.tint(theme.INK), "center")
            label = label or "Next"
            style = theme.SMALL.bold.tint(theme.TEXT)
        else:
            painter.circle(star, radius, theme.PANEL, theme.MUTED, 1.5)
            painter.text(str(place + 1), star, theme.NOTE, "center")
        painter.text(label, (star[0], 72), style, "center", fit=self._step - 8)

    def _paint_the_end(self, painter: Painter, left: float, size: Size) -> None:
        campaign = self._campaign
        room = size[0] - left - 16
        if campaign.rivals:
            painter.text("Head starts in the last battle", (left, 22), theme.CAPS, fit=room)
            for side, command in enumerate(campaign.commands):
                points = terms.VICTORY_HEAD_START * campaign.victories(side)
                painter.emblem(side, (left + 7, 46 + 22 * side))
                painter.text(f"{points} for {command.name}", (left + 22, 46 + 22 * side), theme.STRONG, fit=room - 22)
            return
        fleet = campaign.last_fleet
        painter.text(f"The last fleet, worth {fleet_worth(fleet):,}", (left, 16), theme.CAPS, fit=room)
        for place, ship in enumerate(fleet):
            length = 48 if place else 58
            area = left + place * (_BERTH + 6), 58 - length / 2, _BERTH, length
            draw_portrait(painter, area, ship.ship_class, 1)

    def tip_at(self, point: XY) -> str | None:
        campaign = self._campaign
        place = round((point[0] - _FIRST_STAR) / self._step) if self._step else 0
        if 0 <= place < len(campaign.fought):
            battle = campaign.fought[place]
            result = wording.result_in_words(campaign, battle)
            return f"{battle.title}. {result}. {wording.toll_in_words(campaign, battle)}"
        if 0 <= place < terms.BATTLES - 1:
            return f"Up to {count(campaign.economy.line_of_battle[place], 'ship')} may sail to battle {place + 1}."
        if campaign.rivals:
            return f"The last battle decides the campaign. Each victory is {terms.VICTORY_HEAD_START} points in it."
        ships = listed(f"the {ship.ship_class.name} {ship.name}" for ship in campaign.last_fleet)
        return f"Your whole fleet sails to the last battle, and must win it. It will meet {ships}."


def track(campaign: Campaign) -> Widget:
    course = _Track(campaign)
    version = campaign.seed, campaign.fought, len(campaign.last_fleet)
    return Canvas(course.paint, height=_HEIGHT, tip_at=course.tip_at, version=version)
