"""The controls of a move that launch a carrier's flights, and that land starfighters on one (17.2)."""

from functools import partial

from game.battle.courses import flown
from game.battle.hangars import check_hangar_open, check_landing, flights_aboard
from game.battle.orders import refusal
from game.battle.ship import Ship
from game.battle.steering import course_to
from game.explain import words
from game.explain.encounter_words import flight_name
from game.rules.geometry import distance
from game.rules.movement import FIRING
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Label, Toggle, Widget
from game.ui.scenes.battle.move_draft import MoveDraft
from game.ui.shell.app import App
from game.ui.views.panels.links import rule_link
from game.ui.views.panels.side_panel import caution, heading, section

# A full hangar has a dozen flights, of which only the first few can go this round.
_MOST_FLIGHTS = 4
_MOST_CARRIERS = 2


def hangar_section(app: App, draft: MoveDraft) -> Widget | None:
    if flights := _flights(draft):
        aboard = len(draft.snapshot.aboard(draft.lead.id))
        summary = rule_link(app, f"{aboard} aboard, {draft.lead.rules.launch_rate} a round", "17.2")
        return section(heading("Hangar", summary), *(_launch_toggle(draft, flight) for flight in flights))
    if carriers := _carriers_in_reach(draft):
        return section(*(_landing_toggle(draft, carrier) for carrier in carriers), _landing_outlook(draft))
    return None


def hangar_action(draft: MoveDraft) -> Action:
    """The key for the first of those controls."""
    if flights := _flights(draft):
        waiting = [flight for flight in flights if not _is_launching(draft, flight) and not _why_not(draft, flight)]
        tip = "Launch the next flight or, when no more can go, none."
        if waiting:
            return Action("hangar", "Launch", tip, partial(_launch, draft, waiting[0], True))
        cancel = partial(draft.choose, draft.choices._replace(launch=()))
        return Action("hangar", "Launch", tip, cancel, None if draft.choices.launch else _why_not(draft, flights[0]))
    carriers = _carriers_in_reach(draft)
    why_not = None if carriers else "It has nothing to launch, and no carrier is near enough to land on."

    def land() -> None:
        _land(draft, carriers[0], draft.choices.land is None)

    return Action("hangar", "Land", "Fly to the nearest carrier and land on it, or call that off.", land, why_not)


def launch_warning(draft: MoveDraft) -> Widget | None:
    """A note on the enemy carriers that could yet launch this round, whose flights no figure of the panel counts."""
    snapshot = draft.snapshot
    unmoved = (enemy for enemy in snapshot.enemies(draft.lead.side) if not enemy.helm.moved and not enemy.frozen)
    carriers = [enemy.name for enemy in unmoved if enemy.ship_class.hangar and snapshot.aboard(enemy.id)]
    if not carriers:
        return None
    return Label(f"Not counted: any flight that {words.listed(carriers, 'or')} launches.", theme.NOTE, wrap=True)


# Launching


def _flights(draft: MoveDraft) -> list[list[Ship]]:
    """The leader's flights: the first few, and the first of each other class."""
    flights = flights_aboard(draft.snapshot, draft.lead.id) if draft.lead.ship_class.hangar else []
    shown = flights[:_MOST_FLIGHTS]
    for flight in flights[_MOST_FLIGHTS:]:
        if _is_launching(draft, flight) or all(flight[0].ship_class != other[0].ship_class for other in shown):
            shown.append(flight)
    return shown


def _is_launching(draft: MoveDraft, flight: list[Ship]) -> bool:
    return any(ship.id in draft.course.launch for ship in flight)


def _why_not(draft: MoveDraft, flight: list[Ship]) -> str | None:
    if refused := refusal(check_hangar_open, draft.lead, draft.flight.stance):
        return refused.reason
    rate = draft.lead.rules.launch_rate
    full = not _is_launching(draft, flight) and len(draft.course.launch) + len(flight) > rate
    return f"It can launch only {rate} ships in a round." if full else None


def _launch(draft: MoveDraft, flight: list[Ship], on: bool) -> None:
    ids = tuple(ship.id for ship in flight)
    others = tuple(ship for ship in draft.course.launch if ship not in ids)
    draft.choose(draft.choices._replace(launch=others + ids if on else others))


def _launch_toggle(draft: MoveDraft, flight: list[Ship]) -> Widget:
    return Toggle(
        f"Launch {flight_name(flight)}",
        _is_launching(draft, flight),
        partial(_launch, draft, flight),
        disabled=_why_not(draft, flight),
        tip=f"{flight[0].ship_class.name}. They come out just ahead of where this move ends, and can fire this round.",
        elide=True,
        key=f"launch-{flight[0].id}",
    )


# Landing


def _carriers_in_reach(draft: MoveDraft) -> list[Ship]:
    """The carriers that the leader might land on this round, the nearest first."""
    snapshot, lead = draft.snapshot, draft.lead
    if lead.capital:
        return []
    reach = snapshot.rules.recovery_range + 2 * lead.top_speed
    carriers = [
        ship
        for ship in snapshot.fleet(lead.side)
        if ship.ship_class.hangar
        and (distance(ship.position, lead.position) <= reach or ship.id == draft.choices.land)
        and refusal(check_landing, snapshot, lead, ship.id) is None
    ]
    return sorted(carriers, key=lambda ship: distance(ship.position, lead.position))[:_MOST_CARRIERS]


def _land(draft: MoveDraft, carrier: Ship, on: bool) -> None:
    """Order the selected ships to land, each on its own course to where the carrier will be; or call that off."""
    snapshot = draft.snapshot
    goal = draft.supposed.held.ships[carrier.id].position
    selected = {ship.id for ship in draft.selection}
    courses = []
    for course in sorted(draft.courses, key=lambda course: course.ship != draft.lead.id):
        ship = snapshot.ships[course.ship]
        if ship.id in selected and on and refusal(check_landing, snapshot, ship, carrier.id) is None:
            home = course_to(snapshot, ship, goal, course.stance)
            courses.append(course._replace(turn=home.turn, speed=home.speed, stance=home.stance, land=carrier.id))
        elif ship.id in selected:
            courses.append(course._replace(land=None))
    draft.adopt(courses)


def _landing_toggle(draft: MoveDraft, carrier: Ship) -> Widget:
    reach = draft.snapshot.rules.recovery_range
    tip = f"Fly to it, and go aboard at the round's end if within {reach}: to rearm, to shelter, or to jump with it."
    chosen = draft.choices.land == carrier.id
    return Toggle(f"Land on {carrier.name}", chosen, partial(_land, draft, carrier), tip=tip, elide=True)


def _landing_outlook(draft: MoveDraft) -> Widget | None:
    """Whether those that are to land will be near enough, if the carrier flies as is now supposed."""
    if draft.choices.land is None:
        return None
    carrier = draft.supposed.held.ships[draft.choices.land]
    reach = draft.snapshot.rules.recovery_range
    if carrier.frozen or carrier.helm.stance not in FIRING:
        return caution(f"{carrier.name} must be steady or evasive, and not frozen, to recover a ship.")
    ships = draft.snapshot.ships
    gaps = [distance(flown(ships[each.ship], each).position, carrier.position) for each in draft.flights]
    short = [gap for gap in gaps if gap > reach]
    if not short:
        return Label(f"Ends {words.number(max(gaps))} from it; {reach} is near enough.", theme.NOTE, wrap=True)
    who = "It" if len(gaps) == 1 else f"{len(short)} of {len(gaps)}"
    return caution(f"{who} would end too far to land: {words.number(max(short))}, and it takes {reach}.")
