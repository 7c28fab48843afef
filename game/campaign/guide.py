"""The campaign's rules, as the window tells them."""

from game.campaign import terms
from game.campaign.repairs import MAGAZINE_VOLLEYS
from game.rules.rule_set import MATCH


def how_it_works(economy: terms.Economy) -> str:
    money = economy.prize_money_percent
    pays = f"pays {money}% of its value in prize money, and " if money else ""
    paragraphs = (
        f"Win the last of {terms.BATTLES} battles, to which your whole fleet sails. Against the computer, "
        f"{terms.DEFEATS} defeats end the campaign sooner. Every battle pays an allowance, and a victory its reward. "
        f"Wages take {terms.WAGES_PERCENT}% of the fleet's price, and a fleet that falls far behind is given relief.",
        "Cripple a ship, and it is yours. Aim at its engines, at two of its systems or at its guns, and be within "
        f"{MATCH.strike_range} units when the round ends. Spare its hull: heavy damage there makes it a hulk, which "
        "fights on. The beaten side loses any ship that is left crippled: the victor takes it, unless it is a hulk. "
        f"A prize {pays}joins you as damaged as it is, with a regular crew, or is sold. A wreck brings nothing.",
        f"A jump takes only {terms.campaign_rules(MATCH).jump_rounds} rounds, and a hasty one may work at once. "
        "Take the ship out of formation, and order it with its move, before it is crippled. The enemy scores half of "
        "its points, but you keep it. A ship of yours that is taken may turn up among the enemy, to be won back.",
        "Damage lasts until you pay for it, and so does spent ammunition: unless its class says otherwise, a missile "
        f"battery carries {MAGAZINE_VOLLEYS} full volleys. Shields come back free. A crew gains a pip in each battle "
        "that it fights, every other one in gunnery.",
        "Between two people, whoever last lost chooses the mission, and after each battle the weaker fleet is paid "
        f"up to {terms.RIVALS_RELIEF_PERCENT}% of the stronger. Each victory is a head start of "
        f"{terms.VICTORY_HEAD_START} points in the last battle.",
    )
    return "\n\n".join(paragraphs)


# A title and a sentence each, for the first port.
FIRST_HINTS = (
    (
        "Cripple, don't kill",
        "Aim at engines, spare the hull and close in. A ship that strikes is yours to keep or to sell, "
        "and a fleet that takes none stays small.",
    ),
    (
        "Jump to save a ship",
        f"A jump takes {terms.campaign_rules(MATCH).jump_rounds} rounds. Order it at the foot of the ship's move, "
        "before the ship is crippled.",
    ),
    ("Scars last", "Nothing but shields is mended free, and one defeat is not the end."),
)
