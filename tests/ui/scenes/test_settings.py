from game.content import config
from tests.ui.driver import Driver


def settings_screen():
    game = Driver(draws=False)
    game.click("Settings")
    return game


def test_changes_are_there_at_the_next_start_until_the_defaults_are_restored():
    game = settings_screen()
    for label in ("Instant", "Wild die", "By the book", "Reduced motion", "100%", "120%"):
        game.click(label)
    game.drag("How loud.", (0, 0))
    game = settings_screen()
    kept = game.app.settings
    assert (kept.time_factor, kept.loudness, kept.interface_scale, kept.reduced_motion) == (0, 0, 120, True)
    assert (kept.rules.wild_die, kept.rules.damage) == (True, "book")
    game.click("Restore defaults")
    game.click("Restore")
    assert config.load_settings() == config.shipped_settings()


def test_a_rebound_key_replaces_the_old_one():
    game = settings_screen()
    game.click("List the keys")
    game.press("Ctrl+K", "F1")
    assert game.front is game.scene
    game.press("Ctrl+K")
    assert "Keys on this screen" in game.text()


def test_a_key_that_is_already_in_use_is_pointed_out():
    game = settings_screen()
    game.click("Hold course")
    game.press("L")
    assert "L is also the key for: Full log" in game.text()


def test_with_a_broken_file_changes_last_until_quitting():
    config.player_config().write_text("[sound]\nvolume = 900")
    game = settings_screen()
    game.click("Mute")
    assert game.app.settings.mute and "sound.volume" in game.text() and game.problems() == []
    assert config.player_config().read_text() == "[sound]\nvolume = 900"
