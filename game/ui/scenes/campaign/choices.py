"""The choices that a player makes in a campaign: each is saved as it is made, and those in port can be undone."""

from collections.abc import Callable
from functools import partial

from game.battle.orders import Refused, refusal
from game.campaign.campaign_file import CampaignFile
from game.campaign.state import Campaign
from game.ui.kit.actions import Action
from game.ui.shell.app import App

PortChoice = Callable[[Campaign], Campaign]


class PortChoices:
    def __init__(self, app: App, file: CampaignFile) -> None:
        self.app = app
        self._file = file
        self._earlier: list[Campaign] = []

    @property
    def campaign(self) -> Campaign:
        return self._file.campaign

    def make(self, choice: PortChoice) -> None:
        """Make a choice and save it, or say why not."""
        before = self.campaign
        try:
            after = choice(before)
        except Refused as refused:
            self.app.refuse(refused.reason)
            return
        if (after.stage, after.acting) != (before.stage, before.acting):
            self._earlier.clear()
        elif after != before:
            self._earlier.append(before)
        self._file.change(after)

    def why_not(self, choice: PortChoice) -> str | None:
        refused = refusal(choice, self.campaign)
        return refused.reason if refused else None

    def action(self, name: str, label: str, tip: str, choice: PortChoice) -> Action:
        return Action(name, label, tip, partial(self.make, choice), self.why_not(choice))

    def undo_action(self) -> Action:
        nothing = None if self._earlier else "There is no choice on this screen to take back."
        return Action("undo", "Undo", "Take back your last choice on this screen.", self._undo, nothing)

    def _undo(self) -> None:
        self._file.change(self._earlier.pop())
