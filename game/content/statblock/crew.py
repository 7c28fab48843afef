"""Reading a "Crew Skill" line as the crew's skills."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from game.content.statblock.figures import DIE_CODE, MORE_SAID, ReadFigure, code_in, plain, plausible
from game.content.statblock.labels import BlockLine
from game.content.statblock.notes import Notebook
from game.rules.dice import Dice
from game.rules.scale import Scale

USUAL_SKILL = Dice(4)

_MOST_DICE = 12
# In the order in which they are tried, since "starship weapon repair" and "space transports repair" are both repair.
_SKILL_WORDS = {
    "repair": r"repair",
    "gunnery": r"gun+[ea]?r",
    "shields": r"sh[ie]+ld",
    "piloting": r"pil+ot|transport",
    "command": r"command",
}
_NEEDED = ("gunnery", "piloting")
_PLAINLY_NAMED = re.compile(
    r"(?:(?:capital|cap\.?)(?: ships?)? |starships? |starfighters? |space |battle station )?"
    r"(?:repair|gunnery|shields?|piloting|transports?(?: repair)?|command)(?::[^()]*)?"
)
_NOT_OF_A_SHIP = re.compile(r"droid|computer|blaster|armou?r|walker|repulsor|vehicle|equipment")
_ADDED_TO_ALL = re.compile(r"\ball\b[a-z ]* [+-]\d|[+-]\d+d? (?:to|for|on) all\b")
_ALL_SKILLS = re.compile(r"\b(all|other|others|average|typical\w*)\b")


class _ListedSkill(NamedTuple):
    """One entry of a list of skills."""

    words: str
    code: ReadFigure[Dice] | None

    @property
    def skill(self) -> str | None:
        return _skill_in(self.words)


def read_crew(line: BlockLine | None, scale: Scale, notebook: Notebook) -> dict[str, str]:
    """The crew's table. A skill that a ship file may leave out is left out unless the line speaks of it."""
    listed = list(_entries(plain(line.value))) if line else []
    if line and _ADDED_TO_ALL.search(plain(line.value)):
        line = line.doubted(MORE_SAID)
    general = _general_code(listed)
    crew = {}
    for skill in ("gunnery", "piloting", "shields", "command", "repair"):
        key = f"crew.{skill}"
        entries = [entry for entry in listed if entry.skill == skill]
        if code := _fitting_code(entries, scale):
            crew[skill] = str(notebook.take(key, line, code))
        elif general and skill in (*_NEEDED, "shields"):
            crew[skill] = str(notebook.take(key, line, general.doubted("that skill has no code of its own")))
        elif skill in _NEEDED or entries:
            crew[skill] = str(notebook.take(key, None, ReadFigure(USUAL_SKILL)))
    return crew


def _entries(text: str) -> Iterator[_ListedSkill]:
    """Each skill with its code, which follows it unless the line opens with a code."""
    codes = [plausible(ReadFigure(code_in(found)), _MOST_DICE) for found in DIE_CODE.finditer(text)]
    between = DIE_CODE.split(text)[::3]
    codes_come_first = bool(codes) and not between[0].strip()
    for code, (before, after) in zip(codes, pairwise(between), strict=True):
        if codes_come_first:
            own, *others = re.split("[,;]", after)
        else:
            *others, own = re.split("[,;]", before.rstrip(" ,"))
            if before.endswith("+") or re.match(r" ?([-/(*+?]|to\b|or\b|for\b|with\b|if\b|when\b)", after):
                code = code.doubted(MORE_SAID)
        # "Piloting, shields and gunnery 4D" gives all three, but "piloting, gunnery 4D" gives piloting none.
        shared = re.split(r" and | ?& ?|/", own) if ":" not in own else [own]
        shared = [words for words in shared if _skill_in(words)] or [own]
        is_shared = len(shared) > 1 or " and " in f" {own}"
        for words in others:
            yield _ListedSkill(words, code.doubted("the code may be only the last skill's") if is_shared else None)
        for words in shared:
            name = re.sub(r"^\W*(and )?|\W*$", "", words)
            yield _ListedSkill(words, code if _PLAINLY_NAMED.fullmatch(name) else code.doubted(MORE_SAID))
    if not codes_come_first:
        yield from (_ListedSkill(words, None) for words in re.split("[,;]", between[-1]))


def _skill_in(words: str) -> str | None:
    name = words.partition(":")[0] if re.search(r"(ry|ing|ts|ds|ir):", words) else words
    if _NOT_OF_A_SHIP.search(name):
        return None
    return next((skill for skill, pattern in _SKILL_WORDS.items() if re.search(pattern, name)), None)


def _general_code(listed: list[_ListedSkill]) -> ReadFigure[Dice] | None:
    """The code that is given for all skills, or for all the others."""
    names_skills = any(entry.skill and entry.code for entry in listed)
    for entry in listed:
        is_another_skill = re.search(r"astrog|sensor|communic", entry.words)
        is_for_all = _ALL_SKILLS.search(entry.words) or not names_skills
        if entry.code and is_for_all and not entry.skill and not is_another_skill:
            return ReadFigure(entry.code.value)
    return None


def _fitting_code(entries: list[_ListedSkill], scale: Scale) -> ReadFigure[Dice] | None:
    """The code of one skill. A capital ship may also list its fighter pilots', which are not its own."""

    def is_of_other_scale(words: str) -> bool:
        return bool(re.search(r"starfighter|starship|transport" if scale is Scale.CAPITAL else r"\bcap", words))

    own = [entry.code for entry in entries if entry.code and not is_of_other_scale(entry.words)]
    others = [entry.code for entry in entries if entry.code]
    if len({code.value for code in own}) > 1:
        return own[0].doubted("it gives that skill more than one code")
    if own:
        return own[0]
    return others[0].doubted("that is the skill for ships of the other scale") if others else None
