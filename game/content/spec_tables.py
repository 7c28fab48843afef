"""Specs back into the tables of their files, which read back as the same specs."""

from collections.abc import Mapping
from dataclasses import asdict

import tomli_w

from game.content.errors import BadInput
from game.content.folders import cached_class, class_files
from game.content.maps.fleets import HYPERDRIVE_STATES
from game.content.maps.rules_table import rules_table
from game.content.maps.step_reader import AMOUNT_KEYS
from game.content.maps.steps import FireStep, RepairStep, Step
from game.content.reading.notation import mount_name
from game.content.reading.spelling import unused_name, word_key
from game.content.specs import Battery, Goal, MapSpec, Objective, Role, ShipClass, ShipSpec, Skills, Station
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.rule_set import RuleSet
from game.rules.shields import Split
from game.rules.terrain import Terrain
from game.rules.weapons import Kind, Range

Tables = dict[str, object]

# These get a [heading] or [[headings]]; any other table is written on one line.
_HEADED = {"crew", "batteries", "rules", "classes", "terrain", "ground", "sides", "ships", "steps", "stations"}


def class_tables(ship: ShipClass) -> Tables:
    return _table(
        name=ship.name,
        scale=ship.scale,
        space=ship.space,
        maneuverability=ship.maneuverability,
        hull=ship.hull,
        shields=ship.shields,
        backup_shields=ship.backup_shields,
        hyperdrive=ship.hyperdrive,
        gunners=ship.gunners or None,
        hangar=ship.hangar or None,
        value=ship.value,
        metres=ship.metres,
        art=ship.art,
        tactics=ship.tactics,
        crew=_crew(ship.crew),
        batteries=[_battery(battery) for battery in ship.batteries],
    )


def map_tables(spec: MapSpec, self_contained: bool = False) -> Tables:
    """A map's tables. A class or a rule set with a file of its own is only named, unless they are `self_contained`."""
    used = dict.fromkeys(ship.ship_class for side in spec.sides for ship in side.ships)
    ids = {ship_class: ship_class.id for ship_class in used if not self_contained and _has_file(ship_class)}
    classes = {}
    for ship_class in used:
        if ship_class not in ids:
            ids[ship_class] = unused_name(ship_class.id, ids.values(), "-")
            classes[ids[ship_class]] = class_tables(ship_class)
    return _table(
        name=spec.name,
        size=spec.size,
        rounds=spec.rounds,
        teaches=spec.teaches,
        briefing=spec.briefing,
        rules=rules_table(spec.rules, self_contained),
        classes=classes,
        terrain=[_terrain(circle) for circle in spec.terrain],
        ground=[_table(**circle._asdict()) for circle in spec.ground],
        sides=[
            _table(
                name=side.name,
                objective=side.objective and _objective(side.objective),
                head_start=side.head_start or None,
                ships=[_ship(ship, ids[ship.ship_class], spec.rules) for ship in side.ships],
            )
            for side in spec.sides
        ],
        steps=[_step(step) for step in spec.steps],
    )


def to_toml(tables: Mapping[str, object]) -> str:
    """The text of a file, laid out as a person would: unlike tomli_w, it keeps a position or a gun list on one line."""
    return "\n".join(_lines(tables, ())).strip() + "\n"


def _lines(table: Mapping[str, object], path: tuple[str, ...]) -> list[str]:
    plain = []
    headed = []
    for key, value in table.items():
        inner = (*path, key)
        heading = ".".join(map(_key, inner))
        if key in _HEADED and isinstance(value, list) and isinstance(value[0], dict):
            headed += [line for item in value for line in ("", f"[[{heading}]]", *_lines(item, inner))]
        elif inner == ("classes",) and isinstance(value, dict):
            headed += _lines(value, inner)
        elif isinstance(value, dict) and (path == ("classes",) or (key in _HEADED and "sides" not in path)):
            headed += ["", f"[{heading}]", *_lines(value, inner)]
        else:
            plain.append(f"{_key(key)} = {_inline(value)}")
    return plain + headed


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")


def _table(**keys: object) -> Tables:
    """Plain data, without the keys that hold nothing."""
    return {key: _plain(value) for key, value in keys.items() if value not in (None, "", (), [], {})}


def _plain(value: object) -> object:
    if isinstance(value, str | Dice | Range | Level):
        return str(value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _has_file(ship_class: ShipClass) -> bool:
    path = class_files().get(word_key(ship_class.id))
    try:
        return path is not None and cached_class(path) == ship_class
    except BadInput:
        return False


def _crew(crew: Skills) -> dict[str, str]:
    return {skill: "none" if code is None else str(code) for skill, code in crew._asdict().items()}


def _battery(battery: Battery) -> Tables:
    guns: dict[str, int] = {}
    for arcs, count in battery.mounts:
        guns[mount_name(arcs)] = guns.get(mount_name(arcs), 0) + count
    if battery.kind is Kind.GRAVITY:
        return _table(name=battery.name, kind=battery.kind, scale=battery.scale, guns=guns)
    return _table(
        name=battery.name,
        kind=battery.kind,
        scale=battery.scale,
        guns=guns,
        fire_control=battery.fire_control,
        range=battery.range,
        damage=battery.damage,
        ammo=battery.ammo,
    )


def _terrain(circle: Terrain) -> Tables:
    return _table(**{**circle._asdict(), "difficulty": circle.difficulty or None})


def _objective(objective: Objective) -> Tables:
    level = objective.level if objective.goal is Goal.DISABLE and objective.system else None
    return _table(**{**objective._asdict(), "level": level, "guns": objective.guns or None})


def _ship(ship: ShipSpec, class_id: str, rules: RuleSet) -> Tables:
    usual_crew = _crew(ship.ship_class.crew)
    usual_shields = ship.shields == Split(rules.points(ship.ship_class.shields))
    shields = {arc: points for arc, points in ship.shields._asdict().items() if points} or {"front": 0}
    start = {"position": ship.position, "heading": ship.heading, "speed": ship.speed}
    return _table(
        name=ship.name,
        **{"class": class_id},
        **({"aboard": ship.aboard} if ship.aboard else start),
        group=ship.group,
        stance=None if ship.stance is ShipSpec.stance else ship.stance,
        reserve=ship.reserve or None,
        arrives=ship.arrives,
        announced=ship.announced or None,
        shields=None if usual_shields else shields,
        crew={skill: code for skill, code in _crew(ship.crew).items() if code != usual_crew[skill]},
        damage=_damage(ship),
        ammo=dict(ship.ammo),
        stations=[_station(station) for station in ship.stations],
    )


def _damage(ship: ShipSpec) -> Tables:
    return _table(
        **{key: value for key, value in ship.damage._asdict().items() if value},
        ionized=ship.ionized or None,
        hyperdrive=HYPERDRIVE_STATES[ship.hyperdrive] if ship.hyperdrive else None,
        guns={battery: list(points) for battery, points in ship.gun_damage},
    )


def _station(station: Station) -> Tables:
    sheet = station.character
    return _table(
        role=station.role,
        name=station.name,
        skill=station.skill,
        battery=station.battery,
        gun=station.gun + 1 if station.role is Role.GUN else None,
        character_points=sheet and (sheet.character_points or None),
        force_points=sheet and (sheet.force_points or None),
        wounds=sheet and (sheet.wounds or None),
        specialized=sheet and (station.role in sheet.specializations or None),
    )


def _step(step: Step) -> Tables:
    keys = asdict(step)
    if rolled := keys.pop("rolled", None):
        keys["rolled"] = _table(**rolled._asdict())
    if isinstance(step, FireStep):
        keys = {"from": keys.pop("attackers"), "at": keys.pop("target"), **keys}
    if isinstance(step, RepairStep):
        job = step.job
        keys.update(job=job.kind, arc=job.arc, system=job.system, battery=job.battery)
        if job.kind in AMOUNT_KEYS:
            keys[AMOUNT_KEYS[job.kind]] = job.amount
    return _table(do=type(step).__name__.removesuffix("Step").lower(), **keys)
