"""A "Crew Skill" line as the crew's skills."""

import re

from game.content.statblock.figures import DIE_CODE, code_of, plain
from game.content.statblock.lines import Line
from game.content.statblock.notes import Notes
from game.rules.dice import Dice
from game.rules.scale import Scale

USUAL_SKILL = Dice(4)

_SKILLS = {
    "repair": r"repair",
    "gunnery": r"gun+[ea]?r",
    "shields": r"sh[ie]+ld",
    "piloting": r"pil+ot|transport",
    "command": r"command",
}
_NEEDED = ("gunnery", "piloting")
_ALL = re.compile(r"\b(all|other|others|average|typical\w*)\b")


def read_crew(line: Line | None, scale: Scale, notes: Notes) -> dict[str, str]:
    listed = _listed(plain(line.value)) if line else []
    named = [(skill, words, code) for words, code in listed if (skill := _skill_in(words))]
    general = next((code for words, code in listed if not _skill_in(words) and (_ALL.search(words) or not named)), None)
    crew = {}
    for skill in ("gunnery", "piloting", "shields", "command", "repair"):
        codes = [(words, code) for each, words, code in named if each == skill]
        # A capital ship may also list the skills of its fighter pilots.
        fitting = [code for words, code in codes if ("cap" in words) == (scale is Scale.CAPITAL)]
        if line and codes:
            crew[skill] = str((fitting or [codes[0][1]])[0])
            notes.read(f"crew.{skill}", line, crew[skill])
        elif general and (skill in _NEEDED or skill == "shields"):
            crew[skill] = str(general)
            notes.took(f"crew.{skill}", line, general)
        elif skill in _NEEDED:
            crew[skill] = str(USUAL_SKILL)
            notes.took(f"crew.{skill}", None, USUAL_SKILL)
    return crew


def _listed(text: str) -> list[tuple[str, Dice]]:
    """Each die code with its words, which come before it unless the line opens with a code."""
    codes = [code_of(found) for found in DIE_CODE.finditer(text)]
    between = DIE_CODE.split(text)[::3]
    words = between[1:] if not between[0].strip() else between[:-1]
    listed = []
    for phrase, code in zip(words, codes, strict=True):
        # "Piloting and gunnery 4D" gives both.
        parts = [part for part in re.split(r",|;| and |&|/", phrase) if _skill_in(part)]
        listed += [(part, code) for part in parts or [phrase]]
    return listed


def _skill_in(words: str) -> str | None:
    return next((skill for skill, pattern in _SKILLS.items() if re.search(pattern, words)), None)
