"""The choice of which named gunner fires."""

from game.battle.orders import Refused
from game.battle.snapshot import Snapshot
from game.play.gunners import own_shots
from game.rules.plan import Shot
from game.ui.kit import theme
from game.ui.kit.widgets import Choice, Dropdown, Option, Widget
from game.ui.views.shot.choosing import OnShotChange, planned
from game.ui.views.shot.controls import control_row

_MOST_BUTTONS = 4


def _option(snapshot: Snapshot, shot: Shot, own: Shot, names_battery: bool) -> Option[Shot]:
    """A gunner's own shot, at the present aim if they can take it."""
    aimed = shot._replace(attackers=own.attackers, battery=own.battery, gunner=own.gunner, guns=None)
    if isinstance(planned(snapshot, aimed), Refused):
        aimed = own
    plan = planned(snapshot, aimed)
    label = f"{own.gunner}: {own.battery}" if names_battery else own.gunner
    tip = f"{own.gunner} fires the {own.battery} now, alone. The other guns stay ready."
    return Option(aimed, label, tip, plan.reason if isinstance(plan, Refused) else None)


def gunner_choice(snapshot: Snapshot, shot: Shot, on_change: OnShotChange) -> Widget | None:
    shots = own_shots(snapshot.ships[shot.attackers[0]], snapshot.ships[shot.target])
    if not shots:
        return None
    names = [own.gunner for own in shots]
    everybody = Option(shot._replace(gunner=""), "All", "Every gun of the battery that bears.")
    options = [everybody, *(_option(snapshot, shot, own, names.count(own.gunner) > 1) for own in shots)]
    chosen = next(
        (each.value for each in options if (each.value.gunner, each.value.battery) == (shot.gunner, shot.battery)), None
    )
    if len(options) > _MOST_BUTTONS:
        return control_row(
            "Who", Dropdown(options, chosen, on_change, tip="Who fires.", grow=1, elide=True, key="gunner")
        )
    return control_row("Who", Choice(options, chosen, on_change, style=theme.SMALL, grow=1, elide=True, key="gunner"))
