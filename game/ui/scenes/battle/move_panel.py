"""The panel for a move: flight, shields and upkeep."""

from collections.abc import Callable
from functools import partial

from game.battle import courses, jobs
from game.battle.characters import free_gunners
from game.battle.course import Course
from game.battle.orders import refusal
from game.battle.ship import Ship
from game.battle.skills import dodge_terms, piloting_terms, shield_terms
from game.explain import words
from game.rules.distributions import chance, complement
from game.rules.geometry import ARCS, Arc
from game.rules.modifiers import code_of
from game.rules.movement import EVASION_PENALTY, Stance
from game.rules.repairs import Job
from game.rules.rolls import Purpose
from game.rules.shields import split_difficulty, spread
from game.rules.strain import strain_after
from game.rules.terrain import TerrainKind
from game.rules.tractor import YIELDING_PULL
from game.ui.kit import theme
from game.ui.kit.widgets import Choice, Dropdown, Grid, Label, Option, Row, Slider, Toggle, Widget
from game.ui.scenes.battle.hangar_orders import hangar_section
from game.ui.scenes.battle.jump_orders import jump_controls
from game.ui.scenes.battle.move_aids import MoveAids
from game.ui.scenes.battle.move_draft import MoveDraft, in_stance, shifted
from game.ui.scenes.battle.move_outlook import group_table, outlook_sections
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.panels.links import rule_link
from game.ui.views.panels.side_panel import (
    caution,
    class_name,
    field,
    heading,
    section,
    ship_heading,
    side_panel,
    strong,
)

_FIRST_HINT = "Click in the fan. Point at an enemy, or drag it."
_HINT = "Or drag its ghost on the map."
_field = partial(field, width=50)


def move_panel(scene: Scene, aids: MoveAids, footer: Widget) -> Widget:
    draft = aids.draft
    formation = scene.action_table["formation"]
    lead = draft.lead
    together = Toggle(formation.label, len(draft.selection) > 1, lambda _: formation.run(), tip=formation.tip)
    others = len(draft.selection) - 1
    detail = f"leads {others} more" if others else class_name(lead, draft.snapshot)
    return side_panel(
        section(
            ship_heading(lead, detail, None if formation.disabled else together),
            Label(_FIRST_HINT, theme.NOTE) if draft.snapshot.turn.round == 1 else None,
            *_flight(draft),
        ),
        hangar_section(scene.app, draft),
        *outlook_sections(scene, aids),
        _shields(scene.app, draft),
        _upkeep(scene.app, draft),
        # It goes last, since in a low window it would push orders out of sight.
        group_table(aids),
        footer=footer,
    )


def _why_stuck(ship: Ship) -> str | None:
    if ship.frozen:
        return "It is frozen."
    return "It is held by a tractor beam." if ship.held else None


def flight_sliders(ship: Ship, flight: Course, steer: Callable[..., object]) -> list[Widget]:
    """The sliders for a flight's turn and speed. `steer` takes a `turn` or a `speed`."""
    limit = courses.turn_limit(ship, flight.stance)
    speeds = courses.speeds(ship, flight.stance)
    slider = partial(Slider, colour=theme.SIDE_COLOURS[ship.side], disabled=_why_stuck(ship), grow=1, height=24)
    turn_tip = f"It can turn up to {limit}°, with maneuverability {ship.maneuverability}. {_HINT}"
    turn = slider(flight.turn, lambda turn: steer(turn=turn), -limit, limit, tip=turn_tip)
    turning = words.turn_name(flight.turn)
    speed_tip = f"It can fly at {speeds[0]} to {speeds[-1]} this round; its top speed is {ship.top_speed}. {_HINT}"
    speed = slider(flight.speed, lambda speed: steer(speed=speed), speeds[0], speeds[-1], tip=speed_tip)
    return [
        _field("Turn", turn, Label(turning, theme.STRONG, width=76, align="right")),
        _field("Speed", speed, Label(str(flight.speed), theme.NAME, width=76, align="right")),
    ]


def _flight(draft: MoveDraft) -> list[Widget | None]:
    lead, flight = draft.lead, draft.flight
    stances = [_stance(draft, stance) for stance in Stance]
    columns = 2 if lead.rules.strain_limit else len(stances)
    fields = courses.flown_into(draft.snapshot, lead, flight, TerrainKind.ASTEROIDS)
    return [
        *flight_sliders(lead, flight, draft.steer),
        Choice(stances, flight.stance, lambda stance: draft.steer(stance=stance), columns=columns, style=theme.SMALL),
        _strain(lead, flight.stance),
        _asteroids(draft, max(field.difficulty for field in fields)) if fields else None,
    ]


def _stance(draft: MoveDraft, stance: Stance) -> Option[Stance]:
    dodge = words.code(code_of(dodge_terms(in_stance(draft.lead, stance))))
    free = words.listed(dict.fromkeys(gunner.name for gunner in free_gunners(draft.lead.crew)))
    but_for = f", but for the guns of {free}." if free else "."
    penalty = f"{EVASION_PENALTY}D{but_for}"
    tips = {
        Stance.STEADY: "No dodge, and no penalty.",
        Stance.EVASIVE: f"A dodge of {dodge} replaces the range number, if higher. Its shots lose {penalty}",
        Stance.FULL_EVASIVE: f"A dodge of {dodge} is added to the range number. It cannot fire{but_for}",
        Stance.FLAT_OUT: "Up to twice its top speed, with half the turn. It cannot fire.",
    }
    refused = refusal(courses.check_stance, draft.lead, stance)
    tip = tips[stance]
    detail = ""
    if draft.lead.rules.strain_limit and (change := _strain_after(draft.lead, stance) - draft.lead.strain.points):
        tip += f" Strain {words.signed(change)} at the round's end; each point takes 1D from its dodge."
        detail = f"strain {words.signed(change)}"
    return Option(stance, words.STANCES[stance], tip, None if refused is None else refused.reason, detail)


def _strain_after(ship: Ship, stance: Stance) -> int:
    return strain_after(ship.strain.points, stance, ship.rules.strain_limit)


def _strain(ship: Ship, stance: Stance) -> Widget | None:
    """The ship's strain now and after this round, while it has or would have any."""
    now = ship.strain.points
    after = _strain_after(ship, stance)
    if not ship.rules.strain_limit or not (now or after):
        return None
    cost = f" takes {now}D from its dodge" if now else ""
    return Label(f"Strain {now}{cost}; {after} after this round.", theme.NOTE.tint(theme.WARNING), wrap=True)


def _asteroids(draft: MoveDraft, difficulty: int) -> Widget:
    pool = code_of(piloting_terms(draft.flying))
    fails = words.percent(complement(chance(pool, difficulty, wild=draft.snapshot.rules.wild_die)))
    return caution(f"Asteroids: {words.code(pool)} against {difficulty}, so {fails} to be damaged.")


def _shields(app: App, draft: MoveDraft) -> Widget | None:
    lead, choices = draft.flying, draft.choices
    split = draft.split
    if not split.total or lead.frozen:
        return None

    def set_points(arc: Arc, points: int) -> None:
        draft.choose(choices._replace(split=shifted(split, arc, points)))

    def points(arc: Arc) -> Widget:
        tip = f"Shield points in the {arc} arc. They come from the fullest other arc."
        slider = Slider(
            split.at(arc), partial(set_points, arc), 0, split.total, colour=theme.SHIELDS, tip=tip, grow=1, height=22
        )
        return Row(
            Label(arc.capitalize(), theme.SMALL, width=36),
            slider,
            Label(str(split.at(arc)), theme.STRONG, width=26, align="right"),
        )

    presets = [
        Option(None, "Auto", "All toward the greatest threat."),
        *(Option(spread(split.total, [arc]), arc.capitalize(), f"All in the {arc} arc.") for arc in ARCS),
    ]
    summary = [rule_link(app, "as they are: no roll", "4.5")]
    if split != lead.shields.split:
        roll = f"{words.code(code_of(shield_terms(lead, Purpose.SHIELDS)))} against {split_difficulty(split)}"
        fails = words.percent(complement(courses.split_chance(lead, split)))
        summary = [rule_link(app, f"{roll}: the change fails ", "4.5"), strong(fails)]
    return section(
        heading("Shields", *summary),
        Choice(presets, choices.split, lambda chosen: draft.choose(choices._replace(split=chosen)), style=theme.SMALL),
        Grid(*map(points, (Arc.FRONT, Arc.BACK, Arc.LEFT, Arc.RIGHT)), columns=2, gap=16, row_gap=0),
    )


def _repairs(draft: MoveDraft) -> Widget | None:
    lead = draft.flying
    present = draft.course.repair
    possible = jobs.possible_jobs(lead, present.arc if present else Arc.FRONT)
    if not possible:
        return None
    offered: list[Option[Job | None]] = [Option(None, "No repair")]
    for job in possible:
        label = f"{words.capitalised(words.job_name(job, lead.rules))}: {words.percent(jobs.job_chance(lead, job), 0)}"
        offered.append(
            Option(job, label, f"All or nothing, at the round's end. Difficulty {jobs.job_difficulty(lead, job)}.")
        )

    def choose(job: Job | None) -> None:
        draft.choose(draft.choices._replace(picks_repair=True, repair=job))

    return _field(
        "Repair", Dropdown(offered, present, choose, tip="The one job that it tries this round.", grow=1, elide=True)
    )


def _backup(draft: MoveDraft) -> Widget | None:
    lead, choices = draft.flying, draft.choices
    if not jobs.can_back_up(lead):
        return None
    label = f"Backup shield, of {lead.shields.backup_dice} left: {words.percent(jobs.backup_chance(lead), 0)}"
    tip = f"Win back {jobs.backup_points(lead)} points at the round's end. The die is spent only on success."
    return Toggle(label, choices.backs_up, lambda on: draft.choose(choices._replace(backs_up=on)), tip=tip)


def _yielding(draft: MoveDraft) -> Widget | None:
    lead, choices = draft.lead, draft.choices
    if not lead.held:
        return None
    yields = lead.holds.yields if choices.yields is None else choices.yields
    tip = f"Yielding, it is pulled {YIELDING_PULL} units. Resisting, it may break free, or lose Moves."
    return Toggle("Yield to the tractor beam", yields, lambda on: draft.choose(choices._replace(yields=on)), tip=tip)


def _release(draft: MoveDraft, captive: Ship) -> Widget:
    choices = draft.choices
    others = tuple(other for other in choices.release if other != captive.id)

    def choose(on: bool) -> None:
        draft.choose(choices._replace(release=(*others, captive.id) if on else others))

    tip = "The hold ends at this round's end."
    return Toggle(f"Let go of {captive.name}", captive.id in choices.release, choose, tip=tip, elide=True)


def _upkeep(app: App, draft: MoveDraft) -> Widget | None:
    captor = draft.lead.id
    captives = [ship for ship in draft.snapshot.present if any(hold.captor == captor for hold in ship.holds.beams)]
    rows = [_repairs(draft), jump_controls(app, draft), _backup(draft), _yielding(draft)]
    rows += [_release(draft, captive) for captive in captives]
    return section(*rows) if any(rows) else None
