"""The campaign's numbers. Money is in the points that ships are priced in, and is called credits."""

from typing import NamedTuple

from game.rules.rule_set import RuleSet

BATTLES = 8
DEFEATS = 3  # that end a run against the computer

SQUADRON_BUDGET = 950  # for the ships that a fleet starts with
FIRST_PURSE = 50
MOST_SHIPS = 8

OFFERS = 3
PAY_PERCENTS = (7, 16, 28)  # of the battle's budget, for a victory: by offer, from the safest
RIVALS_PAY_PERCENT = 14
WAGES_PERCENT = 7  # of the whole fleet's price, after each battle
BONUS_PERCENT = 10  # of the battle's budget, where the reward is more pay
GIFT_PERCENT = 20  # of the battle's budget: the most that a ship given as a reward is worth
SALVAGE_PERCENT = 15  # of the value of a captured ship that belongs to the mission
SALE_PERCENT = 50  # of a ship's price, less its repairs
YARD_PERCENTS = (85, 100, 100, 115)  # of the yard's usual price, drawn afresh at each port

# Between two people.
RIVALS_LEAST_BUDGET = 860  # that a mission is laid out for
RIVALS_RELIEF_PERCENT = 85  # the poorer fleet is made up to this share of the richer
VICTORY_HEAD_START = 50  # points in the last battle, for each victory before it

# What a side that is behind is allowed for harm yet to be done (16.4), so that the last battle is fought out.
LAST_COMEBACK = 1500


class Economy(NamedTuple):
    """The numbers that set how hard a campaign is. A campaign keeps those that it began with."""

    budgets: tuple[int, ...]  # by battle: the enemy's, at an even risk
    line_of_battle: tuple[int, ...]  # by battle: the most ships that a fleet may send
    enemy_percents: tuple[int, ...]  # of the battle's budget: by offer, from the safest
    allowance_percent: int  # of the battle's budget, whatever its result
    relief_percent: int  # of what a fleet's worth and credits lack of the next battle's budget, but for the last's
    prize_money_percent: int  # of the value of each warship that is taken
    yard_percent: int  # of a ship's price: what the yard usually asks
    drill_percent: int  # of a ship's price with its crew, for a pip of gunnery
    gunnery_dice: int  # the most by which a crew's gunnery rises above its class's


# By edition, which is what a campaign stores. To change a number, add an edition.
ECONOMIES = {
    1: Economy(
        budgets=(780, 900, 1020, 1160, 1300, 1420, 1520, 1900),
        line_of_battle=(4, 4, 4, 5, 5, 5, 6, MOST_SHIPS),
        enemy_percents=(66, 94, 122),
        allowance_percent=12,
        relief_percent=25,
        prize_money_percent=0,
        yard_percent=100,
        drill_percent=12,
        gunnery_dice=3,
    ),
    2: Economy(
        budgets=(740, 840, 960, 1100, 1260, 1400, 1520, 2100),
        line_of_battle=(4, 4, 4, 4, 5, 5, 5, MOST_SHIPS),
        enemy_percents=(70, 96, 122),
        allowance_percent=8,
        relief_percent=15,
        prize_money_percent=50,
        yard_percent=130,
        drill_percent=6,
        gunnery_dice=5,
    ),
}
EDITION = max(ECONOMIES)  # of a new campaign


def campaign_rules(rules: RuleSet) -> RuleSet:
    """A mission's rules, with jumps that are quick enough to save a ship."""
    return rules._replace(jump_rounds=2, astrogation=7)
