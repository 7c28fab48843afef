import pygame
import pytest

from game.ui.kit import theme
from game.ui.kit.draw import fonts, text
from game.ui.kit.draw.fonts import InstalledFonts, runs_of

NAMES = ["星际驱逐舰", "星际巡洋舰", "المدمرة", "الطرادة", "ヤマト", "ムサシ", "🚀 1", "🛸 1"]


@pytest.fixture
def install(monkeypatch):
    """Pretend that only some font families are installed."""

    def forget():
        fonts._run_of_one.cache_clear()
        text._ems.cache_clear()

    def only(families):
        installed = InstalledFonts(families)
        monkeypatch.setattr(fonts, "_installed_fonts", lambda: installed)
        monkeypatch.setattr(text, "_lines", text.SurfaceCache(1))
        forget()

    yield only
    forget()


def pictures():
    return {pygame.image.tobytes(text.render(name, theme.NAME, 1), "RGBA") for name in NAMES}


def test_with_no_font_for_them_names_are_still_told_apart(install):
    install([])
    assert len(pictures()) == len(NAMES)
    assert [run.file for run in runs_of("ISD 星际 2")] == [None] * 3
    assert runs_of("ISD 星际 2")[1] == runs_of("星际")[0]


def test_with_this_computers_fonts_names_are_told_apart():
    assert len(pictures()) == len(NAMES)


@pytest.mark.parametrize("name", ["星际驱逐舰", "ヤマト", "المدمرة"])
def test_a_font_that_has_the_letters_is_found_whatever_it_is_called(name, install, monkeypatch):
    if runs_of(name)[0].file is None:
        pytest.skip("No installed font has these letters.")
    monkeypatch.setattr(fonts, "_PREFERRED", ())
    install(pygame.font.get_fonts())
    runs = runs_of(name)
    assert "".join(run.text for run in runs) == name and all(run.file for run in runs)


def test_arabic_words_are_joined_and_set_together_from_the_right():
    name = "نجمة الموت"
    if runs_of(name)[0].file is None:
        pytest.skip("No installed font has Arabic.")
    latin, arabic = runs_of(f"ISD {name}")
    assert (latin.text, arabic.text, arabic.right_to_left) == ("ISD ", name, True)
    assert text.text_width("سسس", theme.NAME) < 2.7 * text.text_width("س", theme.NAME)


def test_our_own_typeface_sets_all_that_it_can():
    assert runs_of("Крейсер Ω Łódź −2 ≤ 5°") == [fonts.TextRun("Крейсер Ω Łódź −2 ≤ 5°")]
