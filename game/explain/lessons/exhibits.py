"""The tables that stand beside a lesson's narration, each worked out by the rules for the ships at hand."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from game.battle import jobs
from game.battle.orders import Refused
from game.battle.planning import plan_defence, plan_shot
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.steps.walkthrough import Taken
from game.content.maps.steps import BOOK_SHOWS, Show
from game.explain import words
from game.explain.bands import scale_bands, spans
from game.explain.harmless_shots import aim_in_words
from game.explain.lessons.contrast import contrast
from game.rules.damage import Level, Outcome, compound
from game.rules.dice import Dice
from game.rules.geometry import ARCS, Arc
from game.rules.odds import Odds, chance_of_effect, outcome_bands, outcome_odds
from game.rules.plan import Plan, Shot
from game.rules.relative_speed import relative_speed
from game.rules.rule_set import ChartRow, ScaleRule
from game.rules.scale import Scale, caps, scale_dice
from game.rules.shields import BACKUP_DIFFICULTY
from game.rules.targeting import Aim, chart_row
from game.rules.weapons import Kind

_GUN_ROWS = 4
# The scales of the weapon and of its target.
_SAME_SCALE = Scale.CAPITAL, Scale.CAPITAL
_SCALE_CASES = {
    "Same scale": _SAME_SCALE,
    "Capital at fighter": (Scale.CAPITAL, Scale.STARFIGHTER),
    "Fighter at capital": (Scale.STARFIGHTER, Scale.CAPITAL),
}


class CodeInPoints(NamedTuple):
    """A die code, and what each of its dice and pips is worth."""

    code: Dice
    a_die: int
    a_pip: int


class ExhibitRow(NamedTuple):
    """One row of a lesson's table."""

    cells: tuple[str, ...]
    chosen: bool = False  # it is the case at hand
    outcome: Outcome | None = None  # whose glyph it begins with
    picture: CodeInPoints | Odds | None = None  # a code to count out as points, or chances to draw as a bar


class Exhibit(NamedTuple):
    """A table beside a lesson's narration."""

    headings: tuple[str, ...]
    rows: list[ExhibitRow]
    rule: str
    shot: str = ""  # what its figures are of: the guns, their aim and their vital level


def exhibit_of(taken: Taken, show: Show) -> Exhibit | None:
    """The table that a step shows; None where that is about a shot and none was planned."""
    if show in _OF_SHIPS:
        return _OF_SHIPS[show](taken.before, taken.before.ships[taken.ship])
    if taken.plan is None:
        return None
    return _OF_SHOTS[show](taken.before, taken.plan)._replace(shot=_shot_in_words(taken.plan, show))


def _shot_in_words(plan: Plan, show: Show) -> str:
    """The shot that a table is of, less whatever its rows vary."""
    shot = plan.shot
    if show in (Show.CHART, Show.STRIKE):
        shot = shot._replace(aim=Aim.HULL)
    elif show is Show.VITALS:
        shot = shot._replace(vital=0)
    guns = shot.battery if show is Show.GUNS else f"{plan.guns} {words.TIMES} {shot.battery}"
    return ", ".join([guns, *aim_in_words(shot)])


def _points(snapshot: Snapshot, ship: Ship) -> Exhibit:
    rules = snapshot.rules
    rows = []
    for what, code in (("Hull", ship.ship_class.hull), ("Shields", ship.ship_class.shields)):
        worth = CodeInPoints(code, rules.points_a_die, rules.points_a_pip)
        rows.append(ExhibitRow((what, str(code), str(rules.points(code))), picture=worth))
    return Exhibit((ship.name, "Code", "Points"), rows, "1.5")


def _levels(_: Snapshot, ship: Ship) -> Exhibit:
    hits = (Level.LIGHT, Level.HEAVY, Level.SEVERE)
    rows = [
        ExhibitRow((words.LEVELS[level], *(str(compound(level, hit)) for hit in hits)), level is ship.damage.condition)
        for level in (Level.INTACT, *hits)
    ]
    return Exhibit(("Ship is", *(f"+ {hit}" for hit in hits)), rows, "10.1")


def _repairs(snapshot: Snapshot, ship: Ship) -> Exhibit:
    rows = []
    for job in jobs.possible_jobs(ship, Arc.FRONT):
        name = f"Repair {words.job_name(job, snapshot.rules)}"
        rows.append(ExhibitRow((name, str(jobs.job_difficulty(ship, job)), words.percent(jobs.job_chance(ship, job)))))
    if jobs.can_back_up(ship):
        name = f"Backup of {words.count(jobs.backup_points(ship), 'point')}"
        rows.append(ExhibitRow((name, str(BACKUP_DIFFICULTY), words.percent(jobs.backup_chance(ship)))))
    return Exhibit(("Job", "Difficulty", "Chance"), rows, "11.2")


def _odds(_: Snapshot, plan: Plan) -> Exhibit:
    rows = []
    for outcome, chance in outcome_odds(plan).items():
        cells = words.outcome_name(outcome, plan.shot.aim), words.percent(chance)
        rows.append(ExhibitRow(cells, outcome=outcome, picture={outcome: chance}))
    return Exhibit(("Outcome", "Chance"), rows, "8")


def _scale(_: Snapshot, plan: Plan) -> Exhibit:
    starts, outcomes = zip(*outcome_bands(plan.defence), strict=True)
    rows = [
        ExhibitRow((words.outcome_name(outcome, plan.shot.aim), span), outcome=outcome)
        for outcome, span in zip(outcomes, spans(starts), strict=True)
    ]
    if plan.defence.hull_roll is not None:
        return Exhibit(("Outcome", "Margin"), rows, "8.2")
    shares: dict[Outcome | None, str] = {band.outcome: band.span for band in scale_bands(plan.defence)}
    rows = [row._replace(cells=(*row.cells, shares.get(row.outcome, "none"))) for row in rows]
    return Exhibit(("Outcome", "Damage roll", "Of the hull"), rows, "8.1")


def _arcs(snapshot: Snapshot, plan: Plan) -> Exhibit:
    target = snapshot.ships[plan.shot.target]
    attack = plan.attacks[0]
    battery = snapshot.ships[attack.ship].ship_class.batteries[attack.battery]
    rows = []
    for arc in ARCS:
        _, defence = plan_defence(target, arc, battery.kind, battery.scale, plan.shot)
        bands = outcome_bands(defence)
        least_harm, _ = bands[0]
        least_past_shields = next(least for least, outcome in bands if outcome is not Outcome.SHIELDS)
        figures = (least_harm, least_past_shields) if defence.hull_roll is None else (defence.hull_roll,)
        rows.append(ExhibitRow((arc.capitalize(), str(defence.shields), *map(str, figures)), arc is plan.struck_arc))
    if plan.defence.hull_roll is None:
        return Exhibit(("Arc", "Shields", "Harm from", "Hull from"), rows, "8.1")
    return Exhibit(("Arc", "Shields", "Hull roll"), rows, "8.2")


def _plans(snapshot: Snapshot, shots: Sequence[Shot]) -> Iterator[Plan]:
    """The plans of those shots that can be taken."""
    for shot in shots:
        with suppress(Refused):
            yield plan_shot(snapshot, shot)


def _with_odds(cells: tuple[str, ...], plan: Plan, chosen: bool) -> ExhibitRow:
    """A row that ends with a plan's chance of harm, and draws its odds."""
    odds = outcome_odds(plan)
    return ExhibitRow((*cells, words.percent(chance_of_effect(odds))), chosen, picture=odds)


def _guns(snapshot: Snapshot, plan: Plan) -> Exhibit:
    """The same shot with one gun, and with each quarter of those that could take it."""
    most = min(attack.available for attack in plan.attacks)
    counts = sorted({1, plan.attacks[0].guns, *(max(1, most * n // _GUN_ROWS) for n in range(1, _GUN_ROWS + 1))})
    rows = [
        _with_odds((str(each.guns), words.code(each.damage_of(each.guns))), each, each.guns == plan.guns)
        for each in _plans(snapshot, [plan.shot._replace(guns=guns) for guns in counts])
    ]
    return Exhibit(("Guns", "If all hit", "Any harm"), rows, "7.1")


def _speeds(snapshot: Snapshot, plan: Plan) -> Exhibit:
    rules = snapshot.rules
    attack = plan.attacks[0]
    ours, theirs = snapshot.ships[attack.ship].velocity.speed, snapshot.ships[plan.shot.target].velocity.speed
    near, far = rules.same_direction_angle, rules.approaching_angle
    # An angle that stands for each case, and the words for all of that case's angles.
    angles = {near: f"{near}° or less", near + 1: "between", far: f"{far}° or more"}
    if not (ours and theirs):
        angles = {far: "any"}
    present = attack.relative_speed.motion if attack.relative_speed else None
    rows = []
    for angle, span in angles.items():
        case = relative_speed(0, ours, angle, theirs, closing=True, rules=rules)
        name = words.speed_case_name(case, rules).capitalize()
        worked = words.speed_sum(case.motion, ours, theirs, rules)
        added = words.signed(case.modifier) if rules.relative_speed else "off"
        rows.append(ExhibitRow((name, span, worked, added), case.motion is present))
    return Exhibit(("Case", "Headings", "Speeds", "Adds"), rows, "5")


def _caps(snapshot: Snapshot, plan: Plan) -> Exhibit:
    """The die caps between the scales, or the dice that scale adds where the rules have those."""
    rules = snapshot.rules
    attack = plan.attacks[0]
    weapon = snapshot.ships[attack.ship].ship_class.batteries[attack.battery].scale
    target = snapshot.ships[plan.shot.target].ship_class.scale
    present = _SAME_SCALE if weapon is target else (weapon, target)
    rows = []
    for name, scales in _SCALE_CASES.items():
        if rules.scale is ScaleRule.CAPS:
            figures = [str(cap) for cap in caps(*scales, rules)]
        else:
            figures = [_dice_or_dash(dice) for dice in scale_dice(*scales, rules)]
        rows.append(ExhibitRow((name, *figures), scales == present))
    what = "A die counts up to" if rules.scale is ScaleRule.CAPS else "Scale adds"
    return Exhibit((what, "To hit", "Dodge", "Damage", "Hull"), rows, "1.4")


def _dice_or_dash(dice: int) -> str:
    return words.signed_dice(dice) if dice else words.DASH


def _chart(snapshot: Snapshot, plan: Plan) -> Exhibit:
    """The targeting chart. Its row for weapons is for the battery that the shot names, or else the target's first."""
    target = snapshot.ships[plan.shot.target].ship_class
    named = target.batteries[target.battery_named(plan.shot.aim_battery) or 0] if target.batteries else None
    shot = plan.shot._replace(aim_battery=named.name if named else "")
    rows = []
    for each in _plans(snapshot, [shot._replace(aim=aim) for aim in Aim]):
        aim = each.shot.aim
        row = chart_row(aim, snapshot.rules, named.kind if named else None)
        rows.append(_with_odds((words.AIMS[aim], *_chart_cells(row)), each, aim is shot.aim))
    return Exhibit(("Aim", "To hit", "Damage", "Any harm"), rows, "9")


def _chart_cells(row: ChartRow) -> tuple[str, str]:
    damage = [words.signed_dice(dice) for dice in (-row.damage_penalty, row.bonus) if dice]
    return _dice_or_dash(-row.penalty), " ".join(damage) or words.DASH


def whole_chart(snapshot: Snapshot, shot: Shot) -> Exhibit:
    """Every row of the targeting chart, with those that a shot uses chosen."""
    rules = snapshot.rules
    target = snapshot.ships[shot.target].ship_class
    named = target.battery_named(shot.aim_battery)
    at_missiles = named is not None and target.batteries[named].kind is Kind.MISSILE
    rows = []
    for aim in Aim:
        if aim is Aim.WEAPONS:
            chosen = aim is shot.aim
            rows.append(ExhibitRow(("Beams", *_chart_cells(rules.aim_beams)), chosen and not at_missiles))
            rows.append(ExhibitRow(("Missiles", *_chart_cells(rules.aim_missiles)), chosen and at_missiles))
        else:
            rows.append(ExhibitRow((words.AIMS[aim], *_chart_cells(chart_row(aim, rules))), aim is shot.aim))
    vital = "Vital", words.signed_dice(-rules.vital_penalty), f"hull {words.signed_dice(-rules.vital_hull_dice)}"
    return Exhibit(("Aim", "To hit", "Damage"), [*rows, ExhibitRow(vital, shot.vital > 0)], "9")


def _vitals(snapshot: Snapshot, plan: Plan) -> Exhibit:
    rows = []
    for vital in count():
        try:
            each = plan_shot(snapshot, plan.shot._replace(vital=vital))
        except Refused:
            break
        level = f"{vital} ({words.signed_dice(-snapshot.rules.vital_penalty * vital)})" if vital else "Off"
        hull = str(each.defence.hull_roll or each.defence.hull)
        rows.append(_with_odds((level, words.pools(each), hull), each, vital == plan.shot.vital))
    return Exhibit(("Vital", "Attack", "Hull", "Any harm"), rows, "9.1")


def _beside_the_book(snapshot: Snapshot, plan: Plan) -> Exhibit:
    rows = []
    for case in contrast(snapshot, plan.shot):
        if case.volleys:
            cells = case.title, case.difficulty, case.hit_chance, case.harm_chance, case.kill_chance
            rows.append(ExhibitRow(cells, picture=case.odds))
    return Exhibit(("Rules", "Difficulty", "A gun hits", "Any harm", "Destroyed"), rows, "14.1")


_OF_SHIPS: dict[Show, Callable[[Snapshot, Ship], Exhibit]] = {
    Show.POINTS: _points,
    Show.LEVELS: _levels,
    Show.REPAIRS: _repairs,
}
_OF_SHOTS: dict[Show, Callable[[Snapshot, Plan], Exhibit]] = {
    Show.ODDS: _odds,
    Show.SCALE: _scale,
    Show.ARCS: _arcs,
    Show.GUNS: _guns,
    Show.SPEEDS: _speeds,
    Show.CAPS: _caps,
    Show.CHART: _chart,
    Show.VITALS: _vitals,
    Show.STRIKE: _chart,
    **dict.fromkeys(BOOK_SHOWS, _beside_the_book),
}
