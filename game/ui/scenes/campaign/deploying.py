"""The deployment screen of a campaign, which saves the ships' places as they are chosen."""

from collections.abc import Callable
from functools import partial

from game.campaign import sortie
from game.muster.deploying import battle_map
from game.muster.weakness import cannot_hurt
from game.ui.scenes.campaign.choices import PortChoices
from game.ui.views.deployment import Deployment

# Seconds without input after which a move is taken to be over, and is saved.
_SETTLED = 0.3


class CampaignDeployment(Deployment):
    """One command's deployment. `done` is called once the places are saved and this screen has gone."""

    def __init__(self, choices: PortChoices, done: Callable[[], object]) -> None:
        campaign = choices.campaign
        side = campaign.acting
        field = sortie.field_of(campaign, campaign.offer)
        fleets = [sortie.fleet_of(campaign, each) for each in (0, 1)]
        super().__init__(
            choices.app,
            field,
            side,
            fleets[side],
            lambda _: self._leave_for(done),
            enemy=fleets[1 - side],
            warning=cannot_hurt(battle_map(field, fleets)),
            onward="Done" if campaign.rivals and side == campaign.chooser else "Start the battle",
            refit=None if campaign.rivals else partial(self._leave_for, partial(choices.make, sortie.back_to_port)),
        )
        self._choices = choices
        self._saved = self.draft.spec

    def _leave_for(self, then: Callable[[], object]) -> None:
        self.app.pop()
        then()

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.app.idle_seconds > _SETTLED:
            self._save_places()

    def leave(self) -> None:
        self._save_places()

    def _save_places(self) -> None:
        if self.draft.spec is not self._saved:
            self._saved = self.draft.spec
            self._choices.make(partial(sortie.place_fleet, fleet=self.draft.fleet))
