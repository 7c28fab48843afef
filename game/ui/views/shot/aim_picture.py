"""The targeting chart, drawn on the target: a tag for each part, which a click on the tag or the part aims at."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from pygame import BUTTON_LEFT, FRect

from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.explain import words
from game.rules.plan import Shot
from game.rules.targeting import AIMING_KINDS, SYSTEMS, Aim
from game.tactics.best_shots import WORTH_TAKING
from game.ui.kit import theme
from game.ui.kit.art import draw_sky
from game.ui.kit.art.ships import beam_of
from game.ui.kit.draw import XY, Painter
from game.ui.kit.widgets import Pointer, Widget
from game.ui.kit.widgets.buttons import Clickable
from game.ui.views.ship_parts import HULL, PlacedHull, ShipPart, Spot, part_aimed_at, sites_of
from game.ui.views.shot.aim_tags import AimTag, aim_tags
from game.ui.views.shot.choosing import OnShotChange

# A target with more batteries than this has the rest in a list under the picture.
MOST_BATTERY_TAGS = 4
_LEAST_HEIGHT = 140  # of a picture with few tags, or none
_TAG_WIDTH = 114
_TAG_HEIGHT = 36
_TAG_PADDING = 4
_PRICE_WIDTH = 26
_EDGE = 3
_CAPTION = 20
_UNDERLAP = 8  # of a broad hull, beneath each column of tags
_REACH = 9  # a click this near a part is on it
_CANNOT_AIM = "Only beams and missiles can be aimed."


def aim_picture(snapshot: Snapshot, shot: Shot, on_change: OnShotChange) -> Widget:
    """The target, large and with its damage."""
    attacker, target = snapshot.ships[shot.attackers[0]], snapshot.ships[shot.target]
    battery = next(battery for battery in attacker.ship_class.batteries if battery.name == shot.battery)
    if battery.kind not in AIMING_KINDS:
        return _Picture(target, [], None, attacker.side, _CANNOT_AIM)
    chosen = part_aimed_at(shot)
    tags = [_Tag(tag, tag.part == chosen, attacker.side, on_change) for tag in _shown(aim_tags(snapshot, shot), chosen)]
    caption = "Price · one gun's chance" if any(tag.offer.singly for tag in tags) else "Price · chance to damage"
    if any(tag.offer.prospect for tag in tags):
        caption += " · score"
    return _Picture(target, tags, chosen, attacker.side, caption)


def _shown(tags: Sequence[AimTag], chosen: ShipPart) -> list[AimTag]:
    """Every tag there is room for. The chosen battery's is always among them."""
    batteries = sorted((tag for tag in tags if tag.part.aim is Aim.WEAPONS), key=lambda tag: tag.part != chosen)
    return [tag for tag in tags if tag not in batteries[MOST_BATTERY_TAGS:]]


def _too_little(chance: float) -> str:
    """A long shot's chance of any effect."""
    if not chance:
        return "no effect"
    figure = words.percent(chance, 0)
    return f"effect {figure}" if figure.startswith("<") else f"effect only {figure}"


class _Tag(Clickable):
    """A part's name and damage, over its price, chance and score."""

    def __init__(self, offer: AimTag, chosen: bool, side: int, on_change: OnShotChange) -> None:
        super().__init__(tip=offer.tip, elide=True, key=offer.part)
        self.respond(partial(on_change, offer.shot), offer.refused)
        self.offer = offer
        self.chosen = chosen
        self.colour = theme.SIDE_COLOURS[side]
        self.words = self.name = offer.name
        self.price = words.signed_dice(-offer.price) if offer.price else ""
        self.chance = "" if offer.chance is None else words.percent(offer.chance, 0)
        self.barred = offer.long_shot is not None
        if offer.long_shot is not None:
            # Other tags give the chance to damage, which may be lower than this and still be allowed.
            self.price, self.chance = "", _too_little(offer.long_shot)
        self.score = f"+{offer.prospect.points}" if offer.prospect and offer.chance else ""
        self.flagged = offer.prospect is not None and offer.prospect.may_cripple
        self.spoils = offer.prospect is not None and offer.prospect.may_spoil
        self.detail = " ".join(filter(None, (self.price, self.chance, self.score)))

    def paint(self, painter: Painter) -> None:
        offer = self.offer
        promising = (offer.chance or 0) >= WORTH_TAKING and not self.barred
        if self.chosen:
            painter.box(self.rect, theme.TEXT, radius=self.radius)
            ink = dim = accent = theme.INK
        else:
            painter.box(self.rect, theme.fade(theme.RAISED, 0.9), theme.HAIRLINE, self.radius)
            ink = theme.MUTED if self.disabled or self.barred else theme.TEXT
            dim = theme.MUTED
            accent = self.colour if promising else dim
        if self.disabled or (self.barred and not self.chosen):
            painter.hatch(self.rect, radius=self.radius)
        room = self.rect.inflate(-2 * _TAG_PADDING, 0)
        upper = room.y + 10
        lower = room.bottom - 10
        right = room.right
        if self.flagged:
            painter.glyph("flag", (right - 6, upper), 13, accent)
            right -= 15
        if self.spoils:
            mark = theme.INK if self.chosen else theme.WARNING
            right -= painter.text("may spoil", (right, upper), theme.SMALL.tint(mark), "right") + 3
            painter.glyph("warning", (right - 6, upper), 13, mark)
            right -= 15
        if offer.level:
            painter.outcome(str(offer.level), (right - 7, upper), 13)
            right -= 17
        name = theme.SMALL.bold if self.chosen else theme.SMALL.medium
        painter.text(offer.name, (room.x, upper), name.tint(ink), fit=right - room.x)
        painter.text(self.price, (room.x, lower), theme.SMALL.tint(dim))
        priced = room.x + _PRICE_WIDTH
        chance = (theme.SMALL if self.barred else theme.SMALL.bold).tint(ink if promising else dim)
        if not self.score:
            painter.text(self.chance, (room.right, lower), chance, "right")
            return
        scored = room.right - painter.text(self.score, (room.right, lower), theme.SMALL.tint(accent), "right")
        painter.text(self.chance, ((priced + scored) / 2, lower), chance, "center")


@dataclass
class _Pointed:
    """The part that the mouse is on."""

    part: ShipPart | None = None


class _Picture(Widget):
    """The ship, bow up, between its systems' tags and those of its hull and batteries."""

    interactive = solid = True

    def __init__(self, ship: Ship, tags: list[_Tag], chosen: ShipPart | None, side: int, caption: str) -> None:
        systems = sum(tag.offer.part.aim in SYSTEMS for tag in tags)
        column = max(systems, len(tags) - systems) * (_TAG_HEIGHT + _EDGE) + _EDGE
        super().__init__(height=max(_LEAST_HEIGHT, column + _CAPTION), key="aim")
        self.children = [*tags]
        self.tags = {tag.offer.part: tag for tag in tags}
        self.chosen = chosen
        self.colour = theme.SIDE_COLOURS[side]
        self.words = caption
        self.hull = PlacedHull(ship, (0, 0), 0)

    def arrange(self, x: float, y: float, width: float, height: float) -> None:
        ship = self.hull.ship
        between = width - 2 * (_TAG_WIDTH + _EDGE - _UNDERLAP)
        # In steps, so that a small change of room does not bake a new picture.
        length = min(height - _CAPTION - 10, between / beam_of(ship.ship_class)) // 6 * 6
        self.hull = PlacedHull(ship, (x + width / 2, y + (height - _CAPTION) / 2), length)
        fore_to_aft = sorted(self.tags, key=self._astern)
        columns = (
            (x + _EDGE, [part for part in fore_to_aft if part.aim in SYSTEMS]),
            (x + width - _EDGE - _TAG_WIDTH, [part for part in fore_to_aft if part.aim not in SYSTEMS]),
        )
        for left, parts in columns:
            pitch = (height - _CAPTION - _EDGE) / max(1, len(parts))
            for row, part in enumerate(parts):
                top = y + _EDGE + pitch * (row + 0.5) - _TAG_HEIGHT / 2
                self.tags[part].place(left, top, _TAG_WIDTH, _TAG_HEIGHT)

    def _astern(self, part: ShipPart) -> float:
        """How far aft a part is. The hull comes before all."""
        sites = sites_of(self.hull.ship.ship_class, part)
        return -fmean(site.y for site in sites) if sites else -math.inf

    def _part_at(self, pos: XY) -> ShipPart | None:
        """The part at a point, measured from the picture's top left."""
        point = self.rect.x + pos[0], self.rect.y + pos[1]
        gaps = [
            (math.dist(point, spot.centre) - spot.radius, part) for part in self.tags for spot in self.hull.spots(part)
        ]
        gap, nearest = min(gaps, default=(math.inf, HULL))
        if gap <= _REACH / 2:
            return nearest
        return HULL if self.tags and self._outline().collidepoint(point) else None

    def _outline(self) -> FRect:
        hull = self.hull
        return FRect(0, 0, hull.length * beam_of(hull.ship.ship_class), hull.length).move_to(center=hull.centre)

    def hover(self, pos: XY | None) -> None:
        pointed = self.remember(_Pointed)
        part = pos and self._part_at(pos)
        if part != pointed.part:
            pointed.part = part
            self.tree.host.refresh()

    def tooltip(self, pos: XY | None) -> str | None:
        part = pos and self._part_at(pos)
        if not part:
            return None
        return self.tags[part].disabled or self.tags[part].tip

    def pointer(self, event: Pointer) -> None:
        if event.kind == "release" and event.button == BUTTON_LEFT and (part := self._part_at(event.pos)):
            self.tags[part].activate(self.tags[part].on_click)

    def paint(self, painter: Painter) -> None:
        rect = self.rect
        pointed = self.remember(_Pointed).part
        with painter.clipped(rect):
            draw_sky(painter, rect)
            painter.box(rect, theme.fade(theme.SPACE, 0.45))
            self.hull.draw(painter)
            for part in sorted(self.tags, key=lambda part: part in (self.chosen, pointed)):
                self._mark(painter, part, part == pointed)
        self._paint_caption(painter, FRect(rect.x, rect.bottom - _CAPTION, rect.width, _CAPTION))
        painter.box(rect, None, theme.HAIRLINE)

    def _paint_caption(self, painter: Painter, strip: FRect) -> None:
        painter.box(strip, theme.fade(theme.SPACE, 0.88))
        painter.text(self.words, (strip.x + 8, strip.centery), theme.NOTE)
        if any(tag.flagged for tag in self.tags.values()):
            width = painter.text("can cripple", (strip.right - 8, strip.centery), theme.NOTE, "right")
            painter.glyph("flag", (strip.right - width - 18, strip.centery), 13, self.colour)

    def _mark(self, painter: Painter, part: ShipPart, pointed: bool) -> None:
        """A leader from a tag to its part. A part that is aimed or pointed at is ringed wherever it is."""
        lit = pointed or part == self.chosen
        if part == self.chosen:
            colour = self.colour
        elif pointed:
            colour = theme.TEXT
        else:
            colour = theme.fade(theme.SECONDARY, 0.62)
        if part == HULL:
            if lit:
                _brackets(painter, self._outline().clip(self._between_the_tags()), colour)
            return
        tag = self.tags[part].rect
        start = tag.midright if tag.centerx < self.rect.centerx else tag.midleft
        rings = [Spot(spot.centre, spot.radius + 3) for spot in self.hull.spots(part)]
        nearest = min(rings, key=lambda ring: math.dist(start, ring.centre))
        if (length := math.dist(start, nearest.centre)) > nearest.radius:
            share = 1 - nearest.radius / length
            end = start[0] + (nearest.centre[0] - start[0]) * share, start[1] + (nearest.centre[1] - start[1]) * share
            painter.lines([start, end], colour, 1.6 if lit else 1)
        for centre, radius in rings if lit else [nearest]:
            if lit:
                painter.circle(centre, radius + 1.2, border=theme.fade(theme.INK, 0.7), width=4)
            painter.circle(centre, radius, border=colour, width=1.8 if lit else 1)

    def _between_the_tags(self) -> FRect:
        return self.rect.inflate(-2 * (_TAG_WIDTH + 2 * _EDGE), 0)


def _brackets(painter: Painter, area: FRect, colour: theme.Colour) -> None:
    """The four corners of a box."""
    for x, across in ((area.left, 12), (area.right, -12)):
        for y, down in ((area.top, 12), (area.bottom, -12)):
            painter.lines([(x + across, y), (x, y), (x, y + down)], colour, 2)
