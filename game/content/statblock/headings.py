"""Reading a weapon's heading, such as "2 Proton Torpedo Launchers (fire-linked, 3 torpedoes each)"."""

import re
from typing import NamedTuple

from game.content import limits
from game.content.reading.spelling import nearest
from game.content.statblock.figures import COUNT, ReadFigure, count_in, plain, with_digits
from game.rules.weapons import Kind

_COUNT_FIRST = re.compile(rf"\(?({COUNT})(?:\)|\s*[x×]\b|[x×]?\s|-\s|(?=[A-Z][a-z]{{3}}))\s*(?:[x×]\s)?", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"\s(?:[x×] ?({COUNT})|\([x×]?({COUNT})[x×]?\))(?=\s*(?:\(|$))|: ?({COUNT})$", re.IGNORECASE)
_REMARK = re.compile(r"\([^)]*\)?|\[[^\]]*(?: |link)[^\]]*\]|[,-]? ?\bfire[ -]?linked\b|[,;] .*| - .*", re.IGNORECASE)

_KIND_WORDS = {
    Kind.TRACTOR: re.compile(r"tractor"),
    Kind.ION: re.compile(r"\bion(?:s|i[sz]\w+|ic)?\b|\bioncannon|turbo-?ion"),
    Kind.MISSILE: re.compile(r"missile|torp|rocket|\bbombs?\b|warhead|\bmines?\b"),
    Kind.BEAM: re.compile(r"laser|blaster"),
}
_HINTS_OF_KINDS = {
    Kind.TRACTOR: re.compile(r"grappl|pressor|gravit"),
    Kind.ION: re.compile(r"\b[l1|]on\b|\bion|\bemp\b|\bstun"),
    Kind.MISSILE: re.compile(r"launcher|\bcharges?\b|concussion|proton|\btubes?\b|\bracks?\b|grenade"),
}
_OFTEN_MISSPELLED = {"tractor": Kind.TRACTOR, "missile": Kind.MISSILE, "torpedo": Kind.MISSILE}
# An "anti-missile gun" is no missile.
_WHAT_IT_STOPS = re.compile(r"(?<=\banti)[ -]?(?:missile|torpedo)|(?:missile|torpedo)(?=[ -]defen[cs]e)")
_OUT_OF_USE = re.compile(r"\b(?:disabled|inoperative|inoperable|dummy|fake|empty|removed|broken|optional|up to)\b")
_A_GUN = re.compile(r"\w.*(cann?on|guns?\b|batter)")  # not that word alone, which may be half a heading
_NO_WEAPON = re.compile(r"jamm|scrambl|decoy|countermeasure|chaff|\bflares?\b")
_LAUNCHER = re.compile(r"launcher|tube|rack|batter|pod|bay|turret|bank|emplacement|chute|layer|system")


class WeaponHeading(NamedTuple):
    name: str
    guns: int | None  # the count that it gives
    remarks: list[str]  # as typed: whatever is in brackets or after a comma

    @property
    def names_no_weapon(self) -> bool:
        return bool(_NO_WEAPON.search(plain(self.name)))

    @property
    def may_be_absent(self) -> bool:
        return bool(_OUT_OF_USE.search(plain(" ".join([self.name, *self.remarks]))))

    @property
    def is_plural(self) -> bool:
        """Whether its name is of several guns, as "Lasers Mark II" is and "Missiles Launcher" is not."""
        return bool(re.search(r"[a-z]{2}[^s\W]s\b(?! launcher$)", plain(self.name)))

    def doubt_of_count(self, kind: Kind) -> str:
        """Why the count, or the lack of one, may not be the number of guns."""
        name = with_digits(plain(self.name))
        if re.search(r"(?<![\w-])\d+(?![\w-])|\b(pairs?|dozen|hundred|thousand|mm|cm)\b", name):
            return "its heading has another number in it"
        if self.guns is None:
            return "it does not say how many guns there are" if self.is_plural else ""
        if self.guns > 1 and kind is Kind.MISSILE and not _LAUNCHER.search(name):
            return "that may count its ammunition"
        return "" if self.guns == 1 or self.is_plural else "that number may not be a count"


def read_heading(text: str) -> WeaponHeading:
    # A list's numbering, or a word such as "Primary:", may come before the count.
    text = re.sub(r"^(\d{1,2}\. |[\w ]{1,20}: (?=\d+ [^\W\d]))", "", text)
    text = re.sub(r"^(\([^()]{4,}\)) (.+)", r"\2 \1", text)
    text = re.sub(r"^(a |one )?pair of ", "2 ", text, flags=re.IGNORECASE)
    text = re.sub(r"^[a-z]+(?:[ -][a-z]+)?(?= )", _leading_number_in_digits, text, flags=re.IGNORECASE)
    count = None
    if found := _COUNT_FIRST.match(text) or _COUNT_LAST.search(text):
        count = count_in(found) or None
        text = f"{text[: found.start()]} {text[found.end() :]}"
    name = " ".join(_REMARK.sub(" ", text).split()).strip(" :*,;-").rstrip(".")
    # Half the limit leaves room for the number that tells two batteries of one name apart.
    return WeaponHeading(name[: limits.NAME_LENGTH // 2].strip(), count, _REMARK.findall(text))


def _leading_number_in_digits(words: re.Match[str]) -> str:
    digits = with_digits(words[0])
    return digits if digits[0].isdigit() else words[0]


def read_kind(heading: WeaponHeading, damage_line: str, asides: list[str]) -> ReadFigure[Kind]:
    """The kind of weapon that a heading names. Its line of damage, or a "Type" among the asides, may say more."""
    name = _WHAT_IT_STOPS.sub("", plain(heading.name))
    if _KIND_WORDS[Kind.ION].search(plain(damage_line)):
        name += " ion"
    named = [kind for kind, words in _KIND_WORDS.items() if words.search(name)]
    types = [aside for aside in asides if re.match(r"type:|.*\bioni[sz]ation damage", aside.lower())]
    remarks = plain(" ".join(heading.remarks + types))
    remarked = [kind for kind, words in _KIND_WORDS.items() if words.search(remarks)]
    if len({*named, *remarked}) > 1 or re.search(r"(\band|\bor\)?|&|\+) \d+ [a-z]", f"{name} {remarks}"):
        return ReadFigure([*named, *remarked, Kind.BEAM][0], "it seems to name more than one weapon")
    if named:
        return ReadFigure(named[0])
    unnamed = "its name does not say so plainly"
    hinted = remarked + [kind for kind, words in _HINTS_OF_KINDS.items() if words.search(name)]
    for word in name.split():
        if meant := nearest(word, _OFTEN_MISSPELLED, likeness=0.75):
            hinted.insert(0, _OFTEN_MISSPELLED[meant])
    if hinted:
        return ReadFigure(hinted[0], unnamed)
    return ReadFigure(Kind.BEAM, "" if _A_GUN.search(name) else unnamed)
