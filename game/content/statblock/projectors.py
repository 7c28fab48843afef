"""Reading gravity-well projectors, which the books list among the weapons although they do no damage."""

import re

from game.content.reading.spelling import unused_name
from game.content.statblock.figures import ReadFigure, plain
from game.content.statblock.headings import read_heading
from game.content.statblock.labels import BlockLine, FieldLabel
from game.content.statblock.mounts import read_mounts
from game.content.statblock.notes import Notebook
from game.content.statblock.outline import Outline, WeaponEntry, could_be_a_title
from game.rules.scale import Scale
from game.rules.weapons import Kind

_PROJECTOR = re.compile(r"\bgrav\w*[ -]?wells?\b|\binterdict\w* (?:field )?(?:project|generat|emitt|arra)")
_MOST_PROJECTORS = 12


def names_projectors(heading: BlockLine | None) -> bool:
    return heading is not None and bool(_PROJECTOR.search(plain(read_heading(heading.value).name)))


def projectors_with_no_figures(outline: Outline) -> list[WeaponEntry]:
    """Headings of projectors that have nothing under them, which they can do without. They leave the prose."""
    headings = [line for line in outline.prose if could_be_a_title(line) and names_projectors(line)]
    counted = [line for line in headings if read_heading(line.value).guns][:1]
    if any(names_projectors(weapon.heading) for weapon in outline.weapons):
        return []
    outline.prose[:] = [line for line in outline.prose if line not in counted]
    return [WeaponEntry(line) for line in counted]


def read_projectors(weapon: WeaponEntry, ship_scale: Scale, taken: list[str], notebook: Notebook) -> dict[str, object]:
    """A battery's table. `taken` names the batteries before it."""
    assert weapon.heading is not None
    heading = read_heading(weapon.heading.value)
    arc_line = weapon.fields.get(FieldLabel.ARC)
    name = unused_name(heading.name, taken)
    notebook = notebook.on_battery(len(taken) + 1, name)
    notebook.take("kind", weapon.heading, ReadFigure(Kind.GRAVITY))
    guns = read_mounts(plain(arc_line.value), heading.guns) if arc_line else None
    guns = (guns or ReadFigure({"turret": heading.guns or 1})).doubted(heading.doubt_of_count(Kind.GRAVITY))
    if sum(guns.value.values()) > _MOST_PROJECTORS:
        guns = guns.doubted("few ships have so many")
    for label, line in weapon.fields.items():
        if label is not FieldLabel.ARC:
            notebook.unused(line)
    mounts = notebook.take("guns", arc_line or weapon.heading, guns)
    return {"name": name, "kind": str(Kind.GRAVITY), "scale": str(ship_scale), "guns": mounts}
