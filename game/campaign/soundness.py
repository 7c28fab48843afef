"""Whether the parts of a loaded campaign fit each other, so that whatever reads it later may trust it."""

from game.ai.levels import LEVELS
from game.battle.snapshot import Snapshot
from game.campaign import terms
from game.campaign.state import Campaign, Command, Reward, Stage
from game.content.specs import ShipSpec
from game.records.decoding import DamagedSave
from game.rules.damage import Level
from game.rules.scale import Scale

# A full fleet, all of another, and a reward.
_MOST_WITH_PRIZES = 2 * terms.MOST_SHIPS + 1


def _need(holds: object, what: str) -> None:
    if not holds:
        raise DamagedSave(f"{what} does not fit the rest")


def check_campaign(campaign: Campaign) -> None:
    commands, fought = campaign.commands, campaign.fought
    _need(campaign.rivals or campaign.enemy in LEVELS, "its enemy")
    _need(len(commands) == (2 if campaign.rivals else 1) and campaign.acting < len(commands), "the number of fleets")
    _need(len(campaign.classes) > 1, "its list of classes")
    _need(campaign.rivals or 0 < len(campaign.last_fleet) <= terms.MOST_SHIPS, "the last fleet")
    _need(all(len(battle.accounts) == len(commands) for battle in fought), "an earlier battle")
    if campaign.stage in (Stage.AFTERMATH, Stage.OVER):
        _need(0 < len(fought) <= terms.BATTLES, "the number of battles")
    else:
        _need(len(fought) < terms.BATTLES, "the number of battles")
        _check_offers(campaign)
    for command in commands:
        _check_command(campaign, command)
    for ship in campaign.last_fleet:
        _check_ship(ship)


def _check_offers(campaign: Campaign) -> None:
    _need(campaign.chosen < len(campaign.offers) <= terms.OFFERS, "the chosen mission")
    for offer in campaign.offers:
        _need(campaign.rivals or 0 < len(offer.enemy) <= terms.MOST_SHIPS, "a mission's enemy")
        _need(len({ship.name for ship in offer.enemy}) == len(offer.enemy), "a mission's enemy")
        _need(offer.reward is not Reward.WEAKEN or len(campaign.last_fleet) > 1, "a mission's reward")
        for ship in (*offer.enemy, *([offer.gift] if offer.gift else [])):
            _check_ship(ship)


def _check_command(campaign: Campaign, command: Command) -> None:
    _need(len(set(command.names)) == len(command.names), "a ship's name")
    _need(len(command.vessels) + len(command.prizes) <= _MOST_WITH_PRIZES, "the size of a fleet")
    _need(command.sailing or campaign.stage not in (Stage.DEPLOYING, Stage.BATTLE), "the fleet that sails")
    _need(all(gone.battle <= len(campaign.fought) for gone in command.departures), "a ship's record")
    for vessel in (*command.vessels, *command.prizes, *(gone.vessel for gone in command.departures)):
        _need(vessel.record.joined <= len(campaign.fought), "a ship's record")
    for vessel in (*command.vessels, *command.prizes):
        _check_ship(vessel.spec)
    for gone in command.departures:
        _check_armament(gone.vessel.spec)


def _check_ship(ship: ShipSpec) -> None:
    _need(ship.ship_class.scale is Scale.CAPITAL and ship.starts_on_map and not ship.stations, "a ship")
    _need(ship.damage.condition is not Level.DESTROYED, "a ship's damage")
    _check_armament(ship)


def _check_armament(ship: ShipSpec) -> None:
    batteries = {battery.name: battery for battery in ship.ship_class.batteries}
    for name, points in ship.gun_damage:
        _need(name in batteries and len(points) == len(batteries[name].gun_arcs), "a ship's damage")
    for name, shots in ship.ammo:
        _need(name in batteries and shots < (batteries[name].ammo or 0), "a ship's ammunition")


def check_battle(campaign: Campaign, start: Snapshot) -> None:
    """Each side of the battle in progress must begin with the ships that the campaign sent."""
    fleets = [[vessel.spec for vessel in command.sailing] for command in campaign.commands]
    for side, sent in enumerate([*fleets, list(campaign.offer.enemy)][:2]):
        classes = [ship.ship_class for ship in start.ships if ship.side == side]
        _need(classes[: len(sent)] == [ship.ship_class for ship in sent], "the battle in progress")
