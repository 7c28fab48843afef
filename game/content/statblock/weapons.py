"""Reading a weapon's lines as a battery."""

import re

from game.content.reading.notation import parse_range
from game.content.reading.spelling import unused_name
from game.content.statblock.ammunition import find_ammo
from game.content.statblock.figures import (
    DIE_CODE,
    IMPLAUSIBLE,
    ReadFigure,
    code_in,
    find_dice,
    find_range,
    is_nothing,
    plain,
    with_digits,
)
from game.content.statblock.headings import WeaponHeading, read_heading, read_kind
from game.content.statblock.labels import BlockLine, FieldLabel
from game.content.statblock.mounts import GunsByMount, has_counts, names_an_arc, read_mounts
from game.content.statblock.notes import Notebook
from game.content.statblock.outline import WeaponEntry
from game.content.statblock.scales import find_scale, is_below_starfighter
from game.rules.dice import NO_DICE, Dice
from game.rules.scale import Scale
from game.rules.weapons import Kind, Range

USUAL_RANGE = {
    Scale.CAPITAL: {
        Kind.BEAM: "3-15/35/75",
        Kind.MISSILE: "2-12/30/60",
        Kind.ION: "1-10/25/50",
        Kind.TRACTOR: "1-5/15/30",
    },
    Scale.STARFIGHTER: {Kind.BEAM: "1-3/12/25", Kind.MISSILE: "1/3/7", Kind.ION: "1-3/7/15", Kind.TRACTOR: "1-3/7/15"},
}

_MOST_DAMAGE_DICE = 16
_MOST_FIRE_CONTROL_DICE = 7
_MOST_LINKED_GUNS = 6
_LONGEST_ASIDE = 30  # words; a longer one is the ship's story

_LINKED = re.compile(r"fire[ -]?l[iln]{2}\w*|\blinked\b")
_MAYBE_LINKED = re.compile(
    r"\b(?:can|may|could|not|non|or|optional\w*|un|if|when)\b[\w -]{0,20}link"
    r"|link\w* (?:or|to|with)\b|linkable|unlinked"
)
_FIRING_AS_ONE = re.compile(r"link|together|tandem|coupled|as 1\b|combined|synchro|\bf[-./]?l\b")
_UNDERSTOOD_REMARK = re.compile(r"\W*(?:fire[ -]?linked|linked|fires? separately|\w+[ -]scale)\W*")
_NAMED_SCALE = re.compile(r"(capital|star ?fighter|fighter|walker|speeder|character|death star)(?: ship)?[ -]scale")
_SCALE_IN_HEADING = {
    Scale.CAPITAL: re.compile(r"(?<!anti[ -])\bcapital\b"),
    Scale.STARFIGHTER: re.compile(r"(?<!anti[ -])\b(?:star)?fighter\b|\(sf\)"),
}


def read_battery(
    weapon: WeaponEntry, ship_scale: Scale, taken: list[str], notebook: Notebook
) -> dict[str, object] | None:
    """A battery's table, or None for a weapon that the game cannot use. `taken` names the batteries before it."""
    heading_line = weapon.heading or next(iter(weapon.fields.values()), None)
    if heading_line is None:
        return None
    heading = read_heading(weapon.heading.value if weapon.heading else "")
    damage_line = weapon.fields.get(FieldLabel.DAMAGE)
    damage = _find_damage(damage_line.value) if damage_line else None
    if damage_line is None or damage is None:
        notebook.skip(heading_line, "does no damage that the game can roll, so it is left out")
        return None
    if fault := _why_unusable(weapon, heading):
        notebook.skip(heading_line, f"{fault}, so it is left out")
        return None

    name = unused_name(heading.name or "Weapon", taken)
    notebook = notebook.on_battery(len(taken) + 1, name)
    if name != heading.name:
        notebook.guess("name", heading_line, "another battery has its name." if heading.name else "it has no heading.")
    remarks = [heading_line._replace(label=FieldLabel.TEXT, typed_label="", value=remark) for remark in heading.remarks]
    asides = [line for line in weapon.asides if len(line.value.split()) <= _LONGEST_ASIDE]

    kind = notebook.take("kind", weapon.heading, read_kind(heading, damage_line.text, [line.text for line in asides]))
    scale = _read_scale(weapon, [*remarks, damage_line, *asides], ship_scale, notebook)
    guns = _find_guns(weapon, heading, kind, [*remarks, *asides])
    if heading.may_be_absent:
        guns = guns.doubted("its heading says that they may not be fitted or may not work")
    fire_control_line = weapon.fields.get(FieldLabel.FIRE_CONTROL)
    range_line = weapon.fields.get(FieldLabel.RANGE)
    battery: dict[str, object] = {
        "name": name,
        "kind": str(kind),
        "scale": str(scale),
        "guns": notebook.take("guns", weapon.fields.get(FieldLabel.ARC, heading_line), guns),
        "fire_control": str(notebook.take("fire_control", fire_control_line, _find_fire_control(fire_control_line))),
        "range": str(notebook.take("range", range_line, _find_range(range_line, scale, kind))),
        "damage": str(notebook.take("damage", damage_line, damage)),
    }
    gun_count = sum(guns.value.values())
    if ammo := _read_ammo(weapon, remarks, asides, kind, gun_count, notebook):
        battery["ammo"] = ammo
    if weapon.heading and weapon.heading.value.endswith(("*", "†", "‡")):
        notebook.guess("name", weapon.heading, "its heading has a footnote, which may change its figures.")
    for remark in remarks:
        if not _UNDERSTOOD_REMARK.fullmatch(plain(remark.value)) and not find_ammo(remark, kind, gun_count):
            notebook.skip(remark, "is a remark, which has no effect in the game")
    for label in (FieldLabel.SKILL, FieldLabel.CREW, FieldLabel.GUNNERS, FieldLabel.AIR_RANGE):
        if label in weapon.fields:
            notebook.unused(weapon.fields[label])
    return battery


def _why_unusable(weapon: WeaponEntry, heading: WeaponHeading) -> str:
    values = {label: line.value for label, line in weapon.fields.items()}
    if heading.names_no_weapon or re.match(r"sensors|communications", plain(values.get(FieldLabel.SKILL, ""))):
        return "is no weapon"
    if is_below_starfighter(values.get(FieldLabel.SCALE, "")) and not re.search(
        "[1-9]", values.get(FieldLabel.RANGE, "")
    ):
        return "is too small a weapon to fire in space"
    return ""


def _find_damage(value: str) -> ReadFigure[Dice] | None:
    """The damage against ships. A modifier, such as "-1D from fire control", is no damage."""
    text = plain(value)
    damage = find_dice(text, _MOST_DAMAGE_DICE)
    if damage is None or is_nothing(text) or re.match(r"-\d|\+\d+d \w|(reduces|adds|subtracts|lowers)\b", text):
        return None
    clauses = [clause for clause in re.split(r"[,;(/]", text) if DIE_CODE.search(clause)]
    fitting = [clause for clause in clauses if re.search(r"\b(against|vs\.?|versus|to) (star|other )?ships?\b", clause)]
    fitting += [clause for clause in clauses if not re.search(r"planet|ground|surface|atmosph", clause)]
    if len(clauses) > 1 and fitting and (found := DIE_CODE.search(fitting[0])):
        return ReadFigure(code_in(found), "it gives more than one code")
    return damage if damage.value.dice else damage.doubted(IMPLAUSIBLE)


def _find_fire_control(line: BlockLine | None) -> ReadFigure[Dice]:
    code = find_dice(line.value, _MOST_FIRE_CONTROL_DICE) if line else None
    return code or ReadFigure(NO_DICE, "it has no die code")


def _find_range(line: BlockLine | None, scale: Scale, kind: Kind) -> ReadFigure[Range]:
    usual = parse_range(USUAL_RANGE[scale][kind])
    bands = find_range(line.value, usual) if line else None
    return bands or ReadFigure(usual, "that is only the usual range of such a weapon")


def _read_scale(weapon: WeaponEntry, other_lines: list[BlockLine], ship_scale: Scale, notebook: Notebook) -> Scale:
    """A weapon has its ship's scale, unless it has one of its own or is fired with the other scale's skill."""
    if line := weapon.fields.get(FieldLabel.SCALE):
        return notebook.take("scale", line, find_scale(line.value) or ReadFigure(ship_scale, "it names no scale"))
    for line in other_lines:
        named = _NAMED_SCALE.search(plain(line.text))
        if named and (scale := find_scale(named[1])):
            is_plain = _UNDERSTOOD_REMARK.fullmatch(plain(line.text))
            return notebook.take("scale", line, scale if is_plain else scale.doubted("it has no line for its scale"))
    other_scale = Scale.STARFIGHTER if ship_scale is Scale.CAPITAL else Scale.CAPITAL
    skill = weapon.fields.get(FieldLabel.SKILL)
    if skill and plain(skill.value).startswith("cap" if other_scale is Scale.CAPITAL else "star"):
        return notebook.take("scale", skill, ReadFigure(other_scale, "only its skill says so"))
    if weapon.heading and _SCALE_IN_HEADING[other_scale].search(plain(weapon.heading.value)):
        return notebook.take("scale", weapon.heading, ReadFigure(other_scale, "only its heading says so"))
    return ship_scale


def _find_guns(
    weapon: WeaponEntry, heading: WeaponHeading, kind: Kind, remarks: list[BlockLine]
) -> ReadFigure[GunsByMount]:
    arc_line = weapon.fields.get(FieldLabel.ARC)
    arcs = plain(arc_line.value) if arc_line else ""
    title = with_digits(plain(weapon.heading.value)) if weapon.heading else ""
    guns = read_mounts(re.sub(r"\(?fire[ -]?linked\)?", "", arcs), heading.guns)
    if guns is None:
        in_title = read_mounts(re.sub(r"\d|\b\w\b", "", title), heading.guns)
        mounts = in_title.value if in_title else {"front": heading.guns or 1}
        guns = ReadFigure(mounts, "it names no arc" if arc_line else "no fire arc is given")

    heading_doubt = weapon.heading.doubt if weapon.heading else "it has no heading to count its guns"
    linking = f"{title} {arcs}"
    if _LINKED.search(linking) and not _MAYBE_LINKED.search(linking):
        return _fire_linked(guns, title).doubted(heading_doubt)
    if not has_counts(arcs):
        guns = guns.doubted(heading_doubt)
        guns = guns.doubted(heading.doubt_of_count(kind))
        if any(names_an_arc(remark.value) for remark in remarks if remark.value in heading.remarks):
            guns = guns.doubted("its heading speaks of arcs too")
        if any(re.match(r"(number|quantity|qty|count)\b", plain(remark.text)) for remark in remarks):
            guns = guns.doubted("another line counts its guns")
    elif heading.guns is None and not heading.is_plural and sum(guns.value.values()) > 1:
        guns = guns.doubted("its heading names only one gun")
    all_said = with_digits(plain(" ".join(line.text for line in (*remarks, *weapon.fields.values()))))
    if sum(guns.value.values()) > 1 and _FIRING_AS_ONE.search(f"{title} {all_said}"):
        guns = guns.doubted("they may be fire-linked, which would make them one gun")
    return guns


def _fire_linked(guns: ReadFigure[GunsByMount], title: str) -> ReadFigure[GunsByMount]:
    """Fire-linked guns are one gun: one for each pair or stated group, or else one for each mount."""
    total = sum(guns.value.values())
    after_count = title.lstrip("0123456789")
    if size := re.search(r"(?:groups?|sets?|banks?|batteries) of ([1-9]\d?)\b", after_count):
        together = int(size[1])
    elif "pair" in after_count:
        together = 2
    elif groups := re.search(r"\b([1-9]\d?) (?:fire.?linked |linked )?(?:groups|sets|banks|batteries)", after_count):
        together = max(1, total // int(groups[1]))
    else:
        one_a_mount = ReadFigure(dict.fromkeys(guns.value, 1), guns.doubt)
        is_explained = not re.search(
            r"\b\d+ (?:\w+ )?(?:fire.?)?linked|twin.linked|linked (?:in|by|as|per)\b", after_count
        )
        if len(guns.value) > 1 or total > _MOST_LINKED_GUNS or not is_explained:
            return one_a_mount.doubted("it does not say which guns are linked with which")
        return one_a_mount
    count = re.match(r"\d+", title)
    if count and total * together == int(count[0]):
        return guns.doubted("its arcs seem to count the groups")
    grouped = {mount: max(1, each // together) for mount, each in guns.value.items()}
    return ReadFigure(grouped, f"that counts each {together} fire-linked guns as one")


def _read_ammo(
    weapon: WeaponEntry, remarks: list[BlockLine], asides: list[BlockLine], kind: Kind, guns: int, notebook: Notebook
) -> int | None:
    """A battery's shots, from its own line or its heading. Those of missiles are looked for everywhere else too."""
    places = [weapon.fields[FieldLabel.AMMO]] if FieldLabel.AMMO in weapon.fields else list(remarks)
    elsewhere = [
        line for label, line in weapon.fields.items() if label in (FieldLabel.ARC, FieldLabel.CREW, FieldLabel.DAMAGE)
    ]
    if weapon.heading:
        elsewhere.append(weapon.heading._replace(value=read_heading(weapon.heading.value).name))
    if kind is Kind.MISSILE:
        places += [line.doubted("that is not where ammunition is given") for line in (*elsewhere, *asides)]
    for line in places:
        if ammo := find_ammo(line, kind, guns):
            is_linked = weapon.heading and _LINKED.search(plain(weapon.heading.value))
            return notebook.take("ammo", line, ammo.doubted("its launchers fire as one gun") if is_linked else ammo)
    for remark in remarks:
        if kind is Kind.MISSILE and re.search(r"\d|single|limited|dozen", with_digits(plain(remark.value))):
            return notebook.take("ammo", remark, ReadFigure(None, "that may count its ammunition"))
    return None
