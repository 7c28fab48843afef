"""The labels of a stat block, in their many spellings."""

import difflib
import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

WEAPON_WORDS = re.compile(
    r"laser|cannon|canon|batter|blaster|missile|torpedo|launcher|tractor|projector|\bion\b|turret|\bguns?\b|tubes?\b"
    r"|bomb|rocket|beam|emplacement|driver|\bmines?\b",
    re.IGNORECASE,
)

_LONGEST = 32
_LIKENESS = 0.8


class Label(Enum):
    TEXT = auto()  # a line with no label that we know: a title, a weapon's heading or prose
    UNUSED = auto()
    NOTE = auto()
    NAME = auto()
    CRAFT = auto()
    SCALE = auto()
    LENGTH = auto()
    SKILL = auto()
    CREW = auto()
    GUNNERS = auto()
    CREW_SKILL = auto()
    HYPERDRIVE = auto()
    MANEUVERABILITY = auto()
    SPACE = auto()
    HULL = auto()
    SHIELDS = auto()
    BACKUP = auto()
    WEAPONS = auto()
    ARC = auto()
    FIRE_CONTROL = auto()
    RANGE = auto()
    AIR_RANGE = auto()
    DAMAGE = auto()
    AMMO = auto()


SPELLINGS = {
    Label.NAME: "name, ship name",
    Label.CRAFT: "craft, model, ship, vessel, starship",
    Label.SCALE: "scale",
    Label.LENGTH: "length, size, diameter",
    Label.SKILL: "skill, skills",
    Label.CREW: "crew",
    Label.GUNNERS: "gunners",
    Label.CREW_SKILL: "crew skill, crew skills, crew skill level, typical crew skill",
    Label.HYPERDRIVE: "hyperdrive multiplier, hyperdrive, hyperdrive rating, hyperdrive class, hyperdrive modifier",
    Label.MANEUVERABILITY: "maneuverability, manoeuvrability, maneuver, manoeuvre, maneuvering, handling",
    Label.SPACE: "space, space speed, speed space, space move, move space, space movement, sublight speed, sublight",
    Label.HULL: "hull, hull code, hull rating, hull strength, hull dice, body strength",
    Label.SHIELDS: "shields, shield, shielding, shield code, shield strength, deflector shields, particle shields",
    Label.BACKUP: "backup shields, shields backup, shield backup, backup, reserve shields, redundant shields",
    Label.WEAPONS: "weapons, weapon, armament, armaments, weaponry, weapon systems, weapons systems",
    Label.ARC: "fire arc, fire arcs, firing arc, firing arcs, arc, arcs, arc of fire",
    Label.FIRE_CONTROL: "fire control, firing control, fc",
    Label.RANGE: "space range, space ranges, range, ranges, range space",
    Label.AIR_RANGE: "atmosphere range, atmospheric range, atmos range, atm range, range atmosphere, orbital range",
    Label.DAMAGE: "damage, dmg, damage code, ionization damage, ion damage, strength, tractor strength",
    Label.AMMO: "ammo, ammunition, payload, magazine",
    Label.NOTE: "note, notes, game notes, special, capsule, description, background",
    Label.UNUSED: (
        "type, class, affiliation, alignment, era, source, sources, designer, manufacturer, cost, price, availability, "
        "passengers, troops, passengers troops, skeleton, skeleton crew, cargo capacity, cargo, consumables, "
        "hyperdrive backup, backup hyperdrive, nav computer, atmosphere, speed, move, altitude range, cover, "
        "width, height, "
        "sensors, passive, scan, search, focus, fire rate, rate of fire, blast radius, location, fighters, transports, "
        "starfighter complement, complement, carried craft, support craft, ground air complement"
    ),
}


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold())


_LABELS = {_letters(word): label for label, words in SPELLINGS.items() for word in words.split(", ")}


@lru_cache(maxsize=4096)
def label_of(text: str) -> tuple[Label, bool]:
    """The label that this is, and whether it was misspelled."""
    if len(text) > _LONGEST:
        return Label.TEXT, False
    bare = _letters(re.sub(r"\(.*?\)", "", text))
    if exact := _LABELS.get(_letters(text)) or _LABELS.get(bare):
        return exact, False
    if len(bare) < 3 or re.match(r"\d+\s", text):
        return Label.TEXT, False
    bare = bare.replace("rn", "m").replace("ii", "ll")  # as scanners misread them
    alike = [known for known in _LABELS if abs(len(known) - len(bare)) <= 3]
    close = difflib.get_close_matches(bare, alike, n=1, cutoff=_LIKENESS)
    close = close or [known for known in alike if one_slip_apart(bare, known) and known[0] == bare[0]]
    return (_LABELS[close[0]], True) if close else (Label.TEXT, False)


def one_slip_apart(typed: str, word: str) -> bool:
    """One wrong letter, or the right letters out of order, which is too much for difflib in a short word."""
    if len(typed) != len(word) or len(word) < 4:
        return False
    return sorted(typed) == sorted(word) or sum(a != b for a, b in zip(typed, word, strict=True)) == 1
