"""Where the main menu leads."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from game.campaign import campaign_file
from game.campaign.wording import standing
from game.content.errors import BadInput
from game.content.specs import MapSpec
from game.records.save_file import SUFFIX
from game.records.saves import latest_unfinished
from game.ui.shell.screens import Screens


class MenuEntry(NamedTuple):
    label: str
    glyph: str
    tip: str
    open: Callable[[Screens], object]
    summary: str = ""


def open_screen_for(path: Path, screens: Screens) -> None:
    """Open the screen that can use a dropped file."""
    if path.suffix.lower() == SUFFIX:
        screens.saves()
    elif path.suffix.lower() == campaign_file.SUFFIX:
        screens.campaigns()
    elif _is_a_map(path):
        screens.map_picker(solo=False)
    else:
        screens.shipyard()


def _is_a_map(path: Path) -> bool:
    from game.content.library import load_file  # the menu opens sooner without it

    try:
        return isinstance(load_file(path), MapSpec)
    except BadInput:
        return False


def unfinished_battle() -> MenuEntry | None:
    """The battle or the campaign that was last played and is not over."""
    latest = latest_unfinished()
    run = campaign_file.latest_unfinished_campaign()
    if run and run.campaign and (latest is None or run.written >= latest.written):
        summary = f"{run.campaign.commands[0].name}: {standing(run.campaign).lower()}"
        tip = "Carry on with your campaign."
        return MenuEntry("Continue", "play", tip, lambda screens: screens.campaign(run.path), summary)
    if latest is None:
        return None
    summary = f"{latest.name}, round {latest.progress.round}"
    return MenuEntry(
        "Continue",
        "play",
        "Carry on with your latest unfinished battle.",
        lambda screens: screens.continue_latest(),
        summary,
    )


PLAY = (
    MenuEntry(
        "Two players",
        "people",
        "Choose a map for two people, or for a table with real dice.",
        lambda screens: screens.map_picker(solo=False),
        "Take turns at one screen.",
    ),
    MenuEntry(
        "Solo practice",
        "computer",
        "Choose a map, and the cadet, the captain or the admiral.",
        lambda screens: screens.map_picker(solo=True),
        "Fight a scenario against the computer.",
    ),
    MenuEntry(
        "Campaign",
        "star",
        "Lead one fleet through a run of battles, against the computer or a friend.",
        lambda screens: screens.campaigns(),
        "Eight battles, in which prizes and scars last.",
    ),
    MenuEntry(
        "Quick skirmish",
        "pips-5",
        "Choose only a size and a level.",
        lambda screens: screens.skirmish(),
        "A fair fight, made up on the spot.",
    ),
)
LEARN = (
    MenuEntry(
        "Lessons",
        "stairs",
        "New here? A guided first battle, and both house rules step by step.",
        lambda screens: screens.lessons(),
    ),
    MenuEntry(
        "Laboratory",
        "flask",
        "Watch a shot's exact odds follow the ships, or amend the house rules in its workshop.",
        lambda screens: screens.laboratory(),
    ),
    MenuEntry("Rulebook", "book", "Read or search every rule.", lambda screens: screens.rulebook()),
)
MAKE = (
    MenuEntry(
        "Shipyard", "ship", "Paste in a stat block, or design a ship of your own.", lambda screens: screens.shipyard()
    ),
    MenuEntry(
        "Skirmish builder",
        "flag",
        "Set up a battle: fleets, terrain, objectives and rules.",
        lambda screens: screens.builder(),
    ),
    MenuEntry(
        "Characters", "person", "Keep your players' skills, points and wounds.", lambda screens: screens.roster()
    ),
    MenuEntry(
        "Saved battles", "folder", "Carry on with a battle, or watch one again.", lambda screens: screens.saves()
    ),
)
