import pygame
import pytest

from game.ui.kit import theme
from game.ui.kit.draw import Painter, SurfaceCache
from game.ui.kit.draw.glyphs import GLYPHS, glyph


def blank(scale=1):
    return Painter(pygame.Surface((800, 800), pygame.SRCALPHA), scale)


@pytest.mark.parametrize("size", [(12, 12), (100, 30), (350, 300)])
def test_a_box_fills_its_area_but_for_the_corners(size):
    painter = blank(2)
    painter.box((10, 20, *size), theme.RAISED, theme.AMBER, radius=5)
    area = pygame.Rect(20, 40, 2 * size[0], 2 * size[1])
    assert painter.surface.get_bounding_rect() == area
    assert painter.surface.get_at(area.topleft).a == 0
    assert tuple(painter.surface.get_at(area.center)) == pytest.approx((*theme.RAISED, 255), abs=3)
    assert tuple(painter.surface.get_at(area.midtop)) == pytest.approx((*theme.AMBER, 255), abs=3)


@pytest.mark.parametrize("radius", [30, 100, 380])
def test_a_sector_lies_clockwise_from_straight_up_at_any_size(radius):
    painter = blank()
    painter.sector((400, 400), 0, radius, 0, 90, theme.fade(theme.AMBER, 0.5))
    assert tuple(painter.surface.get_bounding_rect(40)) == pytest.approx((400, 400 - radius, radius, radius), abs=2)
    assert painter.surface.get_at((410, 390)).a == pytest.approx(128, abs=3)


def test_nothing_is_drawn_outside_the_clip():
    painter = blank()
    with painter.clipped((100, 100, 50, 50)):
        painter.box((-50, -50, 900, 900), theme.PANEL)
        painter.line((0, 0), (700, 690), theme.TEXT, 3)
    assert painter.surface.get_bounding_rect() == (100, 100, 50, 50)


def test_every_outcome_and_side_has_a_glyph_of_its_own():
    names = [*theme.OUTCOME_COLOURS, *theme.SIDE_EMBLEMS]
    assert len({pygame.image.tobytes(glyph(name, 16, theme.TEXT), "RGBA") for name in names}) == len(names)
    assert all(glyph(name, 16, theme.TEXT).get_bounding_rect() for name in GLYPHS)


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_shows_as_many_pips_as_its_face(face):
    assert len(pygame.mask.from_surface(glyph(f"pips-{face}", 40, theme.INK)).connected_components()) == face


@pytest.mark.parametrize(("window", "bakings"), [((1280, 720), "abcb"), ((1920, 1080), "abcb"), ((3840, 2160), "abc")])
def test_the_cache_forgets_what_was_used_longest_ago_and_grows_with_the_window(window, bakings, monkeypatch):
    monkeypatch.setattr(SurfaceCache, "_growth", 1.0)
    SurfaceCache.fit_all_to(window)
    cache, baked = SurfaceCache(megabytes=1), []
    for key in "abacab":
        cache.get(key, lambda key=key: baked.append(key) or pygame.Surface((340, 340)))
    assert baked == list(bakings)


def test_aalines_is_never_given_two_points_since_it_would_read_a_third(monkeypatch):
    counts = set()
    monkeypatch.setattr(pygame.draw, "aalines", lambda _surface, _colour, _closed, points: counts.add(len(points)))
    painter = blank()
    painter.lines([(10, 10), (700, 500)], theme.TEXT)
    assert tuple(painter.surface.get_bounding_rect()) == pytest.approx((10, 10, 690, 490), abs=2)
    painter.lines([(10, 10), (700, 500), (10, 500)], theme.TEXT)
    assert counts == {3}
