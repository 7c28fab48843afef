"""The player's campaigns, beside the choices that begin a new one."""

import secrets
from functools import partial
from pathlib import Path

from game.ai.levels import LEVELS
from game.campaign import names, terms, wording
from game.campaign.campaign_file import CampaignFile, Listed, list_campaigns
from game.campaign.founding import Founder, campaign_classes, first_purse, found, players_classes
from game.campaign.guide import how_it_works
from game.campaign.offers import squadrons
from game.campaign.state import MOST_SEED, Campaign, Stage
from game.content import limits
from game.content.errors import BadInput
from game.content.specs import ShipSpec
from game.records import saves
from game.records.seats import HUMAN
from game.ui.kit import theme
from game.ui.kit.widgets import (
    Action,
    Button,
    Card,
    Choice,
    Column,
    Divider,
    Icon,
    Label,
    Option,
    Row,
    Scroll,
    Spacer,
    TextField,
    Widget,
)
from game.ui.scenes.campaign.parts import order_of_battle, squadron_picture
from game.ui.scenes.campaign.screen import NEW_PAGE_PAUSE, CampaignScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.dates import when

_NEW_SEEDS = 1_000_000  # short enough to read out to a friend
_ENEMIES = [
    *(Option(level, level.capitalize(), tip, glyph="computer") for level, tip in LEVELS.items()),
    Option(HUMAN, "Another person", "Two fleets meet in every battle, at one screen.", glyph="people"),
]
_PITCH = (
    f"Lead one fleet through {terms.BATTLES} battles. Its ships keep their names and their scars, its crews learn, "
    "and what you cripple you may keep."
)


class StartScene(Scene):
    def __init__(self, app: App, like: Campaign | None = None) -> None:
        super().__init__(app)
        self._classes = campaign_classes()
        self._listed: list[Listed] = []
        self._enemy = "captain"
        self._founders = [Founder(name) for name in names.FLEETS]
        self._draw_seed()
        if like:
            self._type_seed(str(like.seed))
            self._enemy = like.enemy
            self._founders[: len(like.commands)] = [Founder(command.name) for command in like.commands]

    def enter(self) -> None:
        self._listed = list_campaigns()

    def drop_file(self, path: Path) -> None:
        self.app.screens.campaign(path)

    def _draw_seed(self) -> None:
        self._type_seed(str(secrets.randbelow(_NEW_SEEDS)))

    def _type_seed(self, text: str) -> None:
        self._seed_text = text
        self._seed_problem = None
        digits = "".join(text.replace(",", " ").split())
        if digits.isdecimal() and int(digits) <= MOST_SEED:
            self._seed = int(digits)
        else:
            self._seed_problem = f"A seed is a whole number from 0 to {MOST_SEED:,}."

    def _set_enemy(self, enemy: str) -> None:
        self._enemy = enemy

    def _set_name(self, side: int, name: str) -> None:
        self._founders[side] = self._founders[side]._replace(name=name)

    def _set_squadron(self, side: int, place: int) -> None:
        self._founders[side] = self._founders[side]._replace(squadron=place)

    @property
    def _sides(self) -> range:
        return range(2 if self._enemy == HUMAN else 1)

    def _begin(self) -> None:
        file = CampaignFile(found(self._seed, self._enemy, self._founders[: len(self._sides)], players_classes()))
        file.save()
        self.app.replace(CampaignScene(self.app, file))
        self.app.block_input(NEW_PAGE_PAUSE)

    def actions(self) -> list[Action]:
        explain = partial(self.app.message, "How the campaign works", how_it_works(terms.ECONOMIES[terms.EDITION]))
        return [
            Action("confirm", "Begin", "Start this campaign, in port.", self._begin, self._seed_problem),
            Action("redraw", "Another seed", "Draw other squadrons, missions and enemies.", self._draw_seed),
            Action("briefing", "How it works", "The campaign's rules, in brief.", explain),
        ]

    def build(self) -> Widget:
        seed = TextField(
            self._seed_text,
            self._type_seed,
            error=self._seed_problem,
            limit=20,
            width=130,
            key="seed",
            tip="The same seed gives the same campaign, so that two people can compare.",
        )
        form = Scroll(
            Label("A new campaign", theme.RESULT),
            Label(_PITCH, theme.BODY.sized(16), wrap=True),
            Row(
                Label("Against", theme.CAPS, width=70),
                Choice(_ENEMIES, self._enemy, self._set_enemy, width=600),
                Spacer(),
                Label("Seed", theme.CAPS),
                seed,
                self.button("redraw", glyph="redo"),
                gap=10,
                padding=(0, 6),
            ),
            *map(self._founder, self._sides),
            gap=12,
            padding=(28, 18),
            grow=1,
            width=0,
        )
        begin = self.button("confirm", kind="primary", width=280, height=44)
        footer = Row(self.button("briefing", glyph="info", height=40), Spacer(), begin)
        return self.page("Campaign", Row(self._saved(), Divider(), form, align="stretch"), footer=footer)

    def _founder(self, side: int) -> Widget:
        name = TextField(
            self._founders[side].name,
            partial(self._set_name, side),
            limit=limits.NAME_LENGTH,
            placeholder=names.FLEETS[side],
            width=320,
            key=f"name {side + 1}",
            tip="The fleet's name.",
        )
        cards = [self._squadron(side, *each) for each in enumerate(squadrons(self._seed, self._classes, side))]
        heading = Row(Icon.side(side, 18), name, Label("starts with one of these squadrons"), gap=12)
        return Column(heading, Row(*cards, gap=12, align="stretch", grow=1), gap=8, grow=1)

    def _squadron(self, side: int, place: int, ships: list[ShipSpec]) -> Widget:
        chosen = place == self._founders[side].squadron
        alone = len(self._sides) == 1
        return Card(
            squadron_picture(ships, side, 200 if alone else 96, place, grow=1),
            order_of_battle(ships),
            Label(ships[0].ship_class.tactics, wrap=True, lines=4, elide=True, height=80) if alone else None,
            Row(Label(f"and {first_purse(ships):,} credits", theme.NOTE, grow=1), Icon("tick") if chosen else None),
            on_click=partial(self._set_squadron, side, place),
            chosen=chosen,
            colour=theme.SIDE_COLOURS[side],
            tip="Start with these ships.",
            key=f"squadron {side + 1}.{place + 1}",
            padding=12,
            gap=8 if alone else 4,
            width=0,
            grow=1,
        )

    def _saved(self) -> Widget:
        none = Label("None yet. A campaign saves itself after every choice.", wrap=True)
        listing = Scroll(*([*map(self._saved_card, self._listed)] or [none]), gap=6, grow=1)
        return Column(Label("Your campaigns", theme.CAPS), listing, width=400, padding=16, gap=10, fill=theme.PANEL)

    def _saved_card(self, listed: Listed) -> Widget:
        campaign = listed.campaign
        if campaign is None:
            mark = Icon("warning", theme.WARNING)
            name = listed.path.name
            lines = [Label(listed.problem, theme.NOTE.tint(theme.WARNING), wrap=True)]
        else:
            mark = Icon("flag", theme.MUTED) if campaign.stage is Stage.OVER else Icon("play", theme.AMBER)
            name = wording.opponents(campaign)
            lines = [
                Label(wording.standing(campaign), theme.SMALL, elide=True),
                Label(f"Seed {campaign.seed} · {when(listed.written)}", theme.NOTE, elide=True),
            ]
        card = Card(
            Row(mark, Column(Label(name, theme.NAME.sized(15), elide=True), *lines, grow=1), gap=10),
            on_click=partial(self.app.screens.campaign, listed.path),
            tip=f"Open {listed.path}",
            key=listed.path,
            padding=(12, 8),
            grow=1,
            width=0,
        )
        text = f"“{name}”, saved {when(listed.written)}, will be gone for good."
        ask = partial(self.app.confirm, "Delete this campaign?", text, "Delete it", partial(self._delete, listed.path))
        return Row(card, Button("Delete", ask, glyph="close", bare=True, kind="quiet", tip="Delete this file."), gap=2)

    def _delete(self, path: Path) -> None:
        try:
            saves.delete(path)
        except BadInput as error:
            self.app.message("It could not be deleted", str(error))
        self.enter()
