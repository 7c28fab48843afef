"""The admiral: the captain's best moves, weighed again for the enemy's replies and the next round."""

from collections.abc import Sequence

from game.ai.captain import Choice, Style, finished, ranked_choices
from game.ai.firing import Gunner
from game.ai.foresight import Foresight
from game.ai.outlook import Outlook
from game.ai.situation import Situation
from game.ai.stakes import Stakes
from game.battle.orders import EndTurn, Fire, Move
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.rules.movement import Stance

STYLE = Style(caution=0.9, first_strike=1.0, replies=0.7, next_round=0.4)


def _reweighed(outlook: Outlook, foresight: Foresight, choice: Choice) -> Choice:
    contacts = foresight.answered(choice.pose, choice.course.stance)
    exchange = outlook.exchange(choice.pose.speed, choice.course.stance, contacts, outlook.massed(contacts))
    worth = choice.worth + outlook.style.replies * (outlook.net(exchange) - outlook.net(choice.exchange))
    return choice._replace(worth=worth, exchange=exchange)


def best_choice(outlook: Outlook) -> Choice:
    choices, foresight, style = ranked_choices(outlook), Foresight(outlook), outlook.style
    shortlist = [c for stance in Stance for c in [c for c in choices if c.course.stance is stance][: style.shortlist]]
    shortlist = sorted([_reweighed(outlook, foresight, choice) for choice in shortlist], key=lambda c: -c.worth)
    if not style.next_round:
        return shortlist[0]
    later: dict = {}
    for choice in shortlist[:5]:
        if choice.pose not in later:
            later[choice.pose] = foresight.next_round(choice.pose, outlook.contacts(choice.pose))
    return max(shortlist[:5], key=lambda choice: choice.worth + style.next_round * later[choice.pose])


def move(snapshot: Snapshot, ships: Sequence[Ship], style=None) -> Move:
    situation, courses = Situation(snapshot, ships[0].side), []
    for ship in ships:
        outlook = Outlook(situation, ship, style or STYLE)
        courses.append(finished(outlook, best_choice(outlook)))
        situation.commit(courses[-1])
    return Move(tuple(courses))


def fire(snapshot: Snapshot, ships: Sequence[Ship]) -> Fire | EndTurn:
    gunner = Gunner(Stakes(snapshot), ships)
    volleys = [volley for ship in gunner.ships for volley in gunner.volleys(ship)]
    for volley in sorted(volleys, key=lambda volley: -volley.worth):
        if order := gunner.order(volley):
            return order
    return EndTurn()


def worth_of_move(snapshot: Snapshot, move: Move) -> float:
    situation, worth = Situation(snapshot, snapshot.ships[move.courses[0].ship].side), 0.0
    for course in move.courses:
        situation.commit(course)
    for course in move.courses:
        outlook = Outlook(situation, snapshot.ships[course.ship], STYLE)
        pose = outlook.start.flown(course.turn, course.speed)
        contacts = Foresight(outlook).answered(pose, course.stance)
        exchange = outlook.exchange(course.speed, course.stance, contacts, outlook.massed(contacts))
        worth += outlook.net(exchange) + outlook.apart_from_fire(course, pose)
    return worth
