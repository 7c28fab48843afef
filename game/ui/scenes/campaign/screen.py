"""The campaign's screen. It shows whichever stage the campaign is at, and stays under its battles."""

from functools import partial
from pathlib import Path

from game.campaign import aftermath, port, quartermaster, sortie, terms, wording
from game.campaign.campaign_file import CampaignFile, open_campaign
from game.campaign.guide import how_it_works
from game.campaign.state import Campaign, Stage
from game.content.errors import BadInput
from game.rules.rule_set import MATCH, RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Column, Divider, Icon, Row, Scroll, Spacer, Widget
from game.ui.scenes.campaign.aftermath_page import aftermath_page
from game.ui.scenes.campaign.choices import PortChoices
from game.ui.scenes.campaign.deploying import CampaignDeployment
from game.ui.scenes.campaign.fleet_cards import fleet_panel
from game.ui.scenes.campaign.honours_page import honours_page
from game.ui.scenes.campaign.mission_cards import missions, yard_panel
from game.ui.scenes.campaign.parts import figure
from game.ui.scenes.campaign.track import track
from game.ui.scenes.campaign.waiting_page import waiting_page
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.panels.side_panel import caution
from game.ui.views.printouts import save_roll

# Seconds in which presses do nothing, so that a doubled one cannot also pass the next page.
NEW_PAGE_PAUSE = 0.3


def open_saved(app: App, path: Path) -> None:
    """Open a campaign where it was left, or say why it cannot be opened."""
    try:
        file = open_campaign(path)
    except BadInput as error:
        app.message("That campaign cannot be opened", f"{error}\nThe file has been left as it is.")
        return
    app.push(CampaignScene(app, file))
    if file.battle:
        app.screens.campaign_battle(file)


class CampaignScene(Scene):
    def __init__(self, app: App, file: CampaignFile) -> None:
        super().__init__(app)
        self.file = file
        self._choices = PortChoices(app, file)

    @property
    def campaign(self) -> Campaign:
        return self.file.campaign

    @property
    def rules(self) -> RuleSet:
        return terms.campaign_rules(MATCH)

    def enter(self) -> None:
        battle = self.file.battle
        if battle and battle.snapshot.turn.result:
            self.file.change(aftermath.settle(self.campaign, battle))
            self.app.block_input(NEW_PAGE_PAUSE)

    def unsaved(self) -> str | None:
        return self.file.problem and self.file.save()

    def rescue(self) -> Path | None:
        return None if self.file.save() else self.file.path

    def actions(self) -> list[Action]:
        explain = partial(self.app.message, "How the campaign works", how_it_works(self.campaign.economy))
        roll = partial(save_roll, self.app, self.campaign)
        by_stage = {
            Stage.PORT: self._port_actions,
            Stage.DEPLOYING: self._deploying_actions,
            Stage.BATTLE: self._battle_actions,
            Stage.AFTERMATH: self._aftermath_actions,
            Stage.OVER: self._last_actions,
        }
        return [
            *by_stage[self.campaign.stage](),
            Action("briefing", "How it works", "The campaign's rules, in brief.", explain),
            Action("export", "Print the roll of honour", "Save every ship's record as a page to print or send.", roll),
            Action("back", "Leave", "It is saved. Continue, on the menu, goes on with it.", self.go_back),
        ]

    def _port_actions(self) -> list[Action]:
        choices, campaign = self._choices, self.campaign
        hands_over = campaign.rivals and campaign.acting == campaign.chooser
        label, tip = ("Done", "Hand over to the other player.") if hands_over else ("Set sail", "Go on to deploy.")
        after, before = (
            partial(port.choose, place=(campaign.chosen + step) % len(campaign.offers)) for step in (1, -1)
        )
        advice = "Spend your credits as the computer would. Undo takes it back."
        return [
            Action("confirm", label, tip, self._set_sail, choices.why_not(sortie.leave_port)),
            choices.action("advise", "Leave it to the quartermaster", advice, quartermaster.refit),
            choices.undo_action(),
            choices.action("next_mission", "Next mission", "Choose the next mission on offer.", after),
            choices.action("previous_mission", "Mission before", "Choose the mission before.", before),
        ]

    def _set_sail(self) -> None:
        self._choices.make(sortie.leave_port)
        if not self.campaign.rivals:
            self._deploy()
        elif self.campaign.stage is Stage.PORT:
            self.app.toast(f"Over to {self.campaign.command.name}.")
        self.app.block_input(NEW_PAGE_PAUSE)

    def _deploying_actions(self) -> list[Action]:
        return [Action("confirm", "Deploy", "Place your ships.", self._deploy)]

    def _deploy(self) -> None:
        self.app.push(CampaignDeployment(self._choices, self._deployed))

    def _deployed(self) -> None:
        campaign = sortie.finish_deploying(self.campaign)
        self.file.change(campaign, sortie.battle_of(campaign) if campaign.stage is Stage.BATTLE else None)
        if self.file.battle:
            self.app.screens.campaign_battle(self.file)
        else:
            self.app.block_input(NEW_PAGE_PAUSE)

    def _battle_actions(self) -> list[Action]:
        resume = partial(self.app.screens.campaign_battle, self.file)
        return [Action("confirm", "Back to the battle", "Go on from where it was left.", resume)]

    def _aftermath_actions(self) -> list[Action]:
        label = "The roll of honour" if aftermath.is_decided(self.campaign) else "Make port"
        why_not = self._choices.why_not(aftermath.make_port)
        return [
            Action("confirm", label, "Leave this battle behind.", self._make_port, why_not),
            self._choices.undo_action(),
        ]

    def _make_port(self) -> None:
        self._choices.make(aftermath.make_port)
        self.app.block_input(NEW_PAGE_PAUSE)

    def _last_actions(self) -> list[Action]:
        anew, again = (partial(self._begin_again, like) for like in (None, self.campaign))
        return [
            Action("confirm", "A new campaign", "Choose a squadron, and begin again.", anew),
            Action("rematch", "The same seed again", "Meet the same missions and enemies, from the start.", again),
        ]

    def _begin_again(self, like: Campaign | None) -> None:
        self.app.home()
        self.app.screens.campaigns(like)

    def build(self) -> Widget:
        campaign = self.campaign
        if campaign.stage is Stage.OVER:
            body = honours_page(campaign)
        elif campaign.stage is Stage.AFTERMATH:
            body = aftermath_page(self._choices)
        else:
            page = self._port() if campaign.stage is Stage.PORT else waiting_page(campaign, self.file.battle)
            page.grow = 1
            body = Column(track(campaign), Divider(), page)
        personal = not campaign.rivals or campaign.stage in (Stage.PORT, Stage.DEPLOYING)
        title = campaign.command.name if personal else wording.opponents(campaign)
        against = "" if campaign.rivals else f", against the {campaign.enemy}"
        subtitle = f"{wording.standing(campaign)}{against} · seed {campaign.seed}"
        tools = self._standing() if personal and campaign.stage is not Stage.OVER else []
        return self.page(title, body, *tools, kicker="Campaign", subtitle=subtitle, footer=self._footer())

    def _port(self) -> Widget:
        offers = Scroll(missions(self._choices), yard_panel(self._choices), gap=14, padding=(20, 12), grow=1, width=0)
        return Row(fleet_panel(self._choices), Divider(), offers, align="stretch")

    def _standing(self) -> list[Widget]:
        campaign = self.campaign
        side = campaign.acting
        purse = figure("Credits", f"{campaign.command.credits:,}", "What you have to spend.", theme.SIDE_COLOURS[side])
        if campaign.rivals:
            return [Icon.side(side, 18), purse, Spacer(8)]
        tip = f"{terms.DEFEATS} defeats end the campaign, and so does the last battle."
        defeats = campaign.victories(1)
        colour = theme.DANGER if defeats == terms.DEFEATS - 1 else theme.TEXT
        return [figure("Defeats", f"{defeats} of {terms.DEFEATS}", tip, colour), Spacer(8), purse, Spacer(8)]

    def _footer(self) -> Widget:
        def button(name: str, glyph: str) -> Widget | None:
            return self.button(name, glyph=glyph, height=40) if name in self.action_table else None

        campaign = self.campaign
        problem = self.file.problem or self.action_table["confirm"].disabled
        notice = Column(caution(problem) if problem else None, grow=1, width=0, justify="center", padding=(12, 0))
        colour = theme.SIDE_COLOURS[campaign.acting]
        return Row(
            button("briefing", "info"),
            button("export", "book") if campaign.fought else None,
            notice,
            button("rematch", "redo"),
            button("undo", "undo"),
            button("advise", "computer"),
            self.button("confirm", kind="primary", colour=colour, width=280, height=44),
            gap=8,
        )
