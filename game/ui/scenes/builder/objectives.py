"""The controls for what each side must do to win."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.content import limits
from game.content.maps.ship_changes import with_side
from game.content.specs import Goal, MapSpec, Objective, ShipSpec
from game.explain.victory_words import how_to_win
from game.explain.words import AIMS, LEVELS
from game.rules.damage import Level
from game.rules.geometry import Edge
from game.rules.rule_set import RuleSet
from game.rules.scoring import FLEET_STAKE
from game.rules.targeting import SYSTEMS, Aim
from game.ui.kit import theme
from game.ui.kit.widgets import (
    Column,
    Dropdown,
    Icon,
    Label,
    Option,
    Row,
    Stepper,
    Toggle,
    Widget,
)
from game.ui.scenes.builder import edits
from game.ui.scenes.builder.draft import MapDraft
from game.ui.views.form import labelled
from game.ui.views.rule_options import hasty_jumps

_CONTROL_WIDTH = 190
_USUAL_GUNS_TO_DISABLE = 4
_HEAD_START_STEP = 25
_GOALS = (
    Option("", "Beat the enemy fleet", "Be the last side on the map, or be ahead at the round limit."),
    Option(Goal.DESTROY.value, "Destroy certain ships", "None of them may remain."),
    Option(Goal.CAPTURE.value, "Capture ships", "Make them helpless, and come alongside with a capital ship."),
    Option(Goal.DISABLE.value, "Disable ships", "Damage a system or a battery, and leave the ship whole."),
    Option(Goal.ESCAPE.value, "Escape", "Get your own ships away, by a jump or an edge."),
    Option(Goal.SURVIVE.value, "Survive", "Keep one of your own ships in the battle to the round limit."),
)


def objective_controls(draft: MapDraft, side: int) -> Widget:
    spec = draft.spec
    objective = spec.sides[side].objective

    def put(changed: Objective | None) -> None:
        draft.change(edits.with_objective(draft.spec, side, changed))

    def put_rules(rules: RuleSet) -> None:
        draft.change(replace(draft.spec, rules=rules))

    def choose(word: str) -> None:
        put(_first_objective(spec, side, Goal(word)) if word else None)

    def offered(option: Option[str]) -> Option[str]:
        if option.value and not edits.candidates(spec, side, Goal(option.value)):
            return replace(option, disabled="Add the ships first.")
        return option

    goals = [offered(option) for option in _GOALS]
    return Column(
        Row(Icon.side(side, 16), Label(spec.sides[side].name, theme.HEADING, grow=1, elide=True), gap=8),
        Dropdown(goals, objective.goal.value if objective else "", choose, tip="What this side must do to win."),
        Label(how_to_win(spec, spec.rules, side), wrap=True),
        _head_start(draft, side) if spec.rules.running_score else None,
        hasty_jumps(spec.rules, put_rules) if objective and objective.goal is Goal.ESCAPE else None,
        *(_details(objective, edits.candidates(spec, side, objective.goal), put) if objective else ()),
        gap=8,
        key=("objective", side),
    )


def _head_start(draft: MapDraft, side: int) -> Widget:
    def put(points: int) -> None:
        draft.change(with_side(draft.spec, side, draft.spec.sides[side]._replace(head_start=points)))

    tip = f"Points that this side begins with. A whole fleet is worth {FLEET_STAKE:,} (rule 16.4)."
    points = draft.spec.sides[side].head_start
    stepper = Stepper(points, put, 0, limits.SCORE, _HEAD_START_STEP, tip=tip, width=_CONTROL_WIDTH)
    return labelled("Head start", stepper)


def _first_objective(spec: MapSpec, side: int, goal: Goal) -> Objective | None:
    """A newly chosen objective, which counts every ship on the map that it could."""
    ships = tuple(ship.name for ship in edits.candidates(spec, side, goal) if ship.named_by_default)
    system = Aim.ENGINES if goal is Goal.DISABLE else None
    return Objective(goal, ships, system) if ships else None


def _details(objective: Objective, ships: tuple[ShipSpec, ...], put: Callable[[Objective], object]) -> list[Widget]:
    """The controls that are particular to an objective, and a switch for each ship that it could count."""

    def mark(name: str, marked: bool) -> None:
        counted = {*objective.ships, name} if marked else set(objective.ships) - {name}
        put(objective._replace(ships=tuple(ship.name for ship in ships if ship.name in counted)))

    def why_not(ship: ShipSpec) -> str | None:
        if objective.ships == (ship.name,):
            return "The objective needs at least one ship."
        if objective.battery and _guns_in(ship, objective.battery) < objective.guns:
            return f"It has too few {objective.battery} guns."
        return None

    marks: list[Widget] = [
        Toggle(
            ship.name,
            ship.name in objective.ships,
            partial(mark, ship.name),
            disabled=why_not(ship),
            tip="The objective counts this ship.",
            elide=True,
        )
        for ship in ships
    ]
    if objective.goal is Goal.ESCAPE:
        ways = {"": "A jump only", **{edge.value: f"Or the {edge} edge" for edge in Edge}}
        way = Dropdown(
            ways,
            objective.edge or "",
            lambda edge: put(objective._replace(edge=Edge(edge) if edge else None)),
            tip="How they may leave.",
            width=_CONTROL_WIDTH,
        )
        return [labelled("Way out", way), *marks]
    if objective.goal is Goal.DISABLE:
        return [*_to_disable(objective, [ship for ship in ships if ship.name in objective.ships], put), *marks]
    return marks


def _guns_in(ship: ShipSpec, battery: str) -> int:
    return sum(len(each.gun_arcs) for each in ship.ship_class.batteries if each.name == battery)


def _to_disable(objective: Objective, ships: list[ShipSpec], put: Callable[[Objective], object]) -> list[Widget]:
    """The choice of a system, or of a battery that all these ships have, and of how badly it must be hit."""
    shared = {
        battery.name: min(_guns_in(ship, battery.name) for ship in ships) for battery in ships[0].ship_class.batteries
    }
    parts: dict[tuple[Aim | None, str], str] = {(system, ""): AIMS[system] for system in SYSTEMS}
    parts |= {(None, battery): battery for battery, guns in shared.items() if guns}

    def choose(part: tuple[Aim | None, str]) -> None:
        system, battery = part
        guns = min(_USUAL_GUNS_TO_DISABLE, shared.get(battery, 0))
        put(Objective(Goal.DISABLE, objective.ships, system, battery=battery, guns=guns))

    what = Dropdown(
        parts, (objective.system, objective.battery), choose, tip="What must be hit.", width=_CONTROL_WIDTH, elide=True
    )
    if objective.battery:
        tip = "How many guns must be out of action."
        guns = Stepper(
            objective.guns,
            lambda guns: put(objective._replace(guns=guns)),
            1,
            shared[objective.battery],
            tip=tip,
            width=_CONTROL_WIDTH,
        )
        return [labelled("Part", what), labelled("Guns", guns)]
    levels = {level: LEVELS[level] for level in Level if level}
    level = Dropdown(
        levels,
        objective.level,
        lambda level: put(objective._replace(level=level)),
        tip="This level or worse.",
        width=_CONTROL_WIDTH,
    )
    return [labelled("Part", what), labelled("Damage", level)]
