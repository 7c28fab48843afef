"""Saving a battle report, record sheets, a handout or a roll of honour in the player's folder, and saying where."""

import webbrowser
from collections.abc import Sequence
from pathlib import Path

import pygame

from game.battle.battle import Battle
from game.battle.ship import Ship
from game.campaign.state import Campaign
from game.content import paths
from game.content.atomic_write import write_atomically
from game.content.file_names import export_path, file_stem
from game.content.specs import ShipClass
from game.rules.rule_set import RuleSet
from game.ui.kit.actions import Action
from game.ui.kit.art import draw_portrait
from game.ui.kit.draw import Painter
from game.ui.kit.png import png_of
from game.ui.shell.app import App
from game.ui.shell.dialogs import QuestionDialog

_PORTRAIT = 300, 180


def save_report(app: App, battle: Battle) -> None:
    """Save a battle's report, and say where it is."""
    # Jinja2 is slow to import, and most battles never need it.
    from game.explain.reports.battle_report import battle_report

    _save(app, "battle report", battle.snapshot.map.name, battle_report(battle, portrait_png))


def save_sheets(
    app: App, ships: Sequence[Ship | ShipClass], title: str, rules: RuleSet | None = None, stakes: Sequence[int] = ()
) -> None:
    """Save a record sheet for each ship or class. Without a battle's `rules`, they follow the player's settings."""
    from game.explain.reports.record_sheets import record_sheets

    if ships:
        page = record_sheets(ships, title, rules or app.settings.rules, portrait_png, stakes)
        _save(app, "record sheets", title, page)
    else:
        app.refuse("There is no ship to make a sheet for.")


def save_handout(app: App, rules: RuleSet) -> None:
    """Save a rule set as one page to print."""
    from game.explain.laboratory.handout import handout

    _save(app, "handout", rules.name, handout(rules, portrait_png))


def save_roll(app: App, campaign: Campaign) -> None:
    """Save a campaign's roll of honour."""
    from game.campaign.roll_page import roll_page

    _save(app, "roll of honour", campaign.commands[0].name, roll_page(campaign, portrait_png))


def portrait_png(ship_class: ShipClass, side: int) -> bytes:
    """A class's picture in a side's colours, for a printed page."""
    picture = pygame.Surface(_PORTRAIT, pygame.SRCALPHA)
    draw_portrait(Painter(picture), pygame.FRect(picture.get_rect()).inflate(-16, -16), ship_class, side)
    return png_of(picture)


def _save(app: App, what: str, title: str, page: str) -> None:
    try:
        path = export_path(f"{file_stem(title)}-{file_stem(what)}", ".html")
        write_atomically(path, page)
    except OSError as error:
        app.message(f"The {what} could not be saved", f"{paths.player_exports()}: {error.strerror}.")
        return
    show = Action("confirm", "Open in a browser", "Read or print it there.", lambda: _open(app, path))
    question = QuestionDialog(
        app, f"Saved the {what}", f"It is one file, ready to print or to send:\n{path.resolve()}", [show], width=680
    )
    question.dismiss = "Close"
    app.open(question)


def _open(app: App, path: Path) -> None:
    if not webbrowser.open(path.resolve().as_uri()):
        app.refuse("No browser was found. Open the file from your folder.")
