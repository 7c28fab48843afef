"""Reading a "Fire Arc" line as guns by arc."""

import difflib
import re
from collections import Counter
from dataclasses import dataclass, field

from game.content.reading.notation import TURRET, mount_name
from game.content.statblock.figures import COUNT, ReadFigure, plain, with_digits
from game.content.statblock.labels import one_slip_apart
from game.rules.geometry import ARCS, Arc

GunsByMount = dict[str, int]  # by mount, as a ship file has them

_SPELLINGS: dict[tuple[Arc, ...], str] = {
    (Arc.FRONT,): "front forward forwards fore fwd bow nose ahead f",
    (Arc.LEFT,): "left port portside l",
    (Arc.RIGHT,): "right starboard stbd r",
    (Arc.BACK,): "back rear aft stern behind backward rearward tail b",
    (Arc.LEFT, Arc.RIGHT): "side sides broadside broadsides flank flanks",
    ARCS: "turret turrets turreted all any omni omnidirectional",
}
_ARC_WORDS = {word: arcs for arcs, words in _SPELLINGS.items() for word in words.split()}
_ABOVE_OR_BELOW = {"dorsal", "ventral", "top", "bottom", "up", "down", "below", "above", "belly"}
_EACH = {"each", "per", "every"}
_EXCEPT = {"except", "but", "no", "not", "excluding", "cannot"}
_CLUSTERS = {"battery", "batteries", "bank", "banks", "pair", "pairs", "groups", "clusters", "sets", "emplacements"}
_FILLERS = {"and", "in", "the", "to", "on", "of", "x", "arc", "arcs", "facing", "fixed", "only", "partial", "fire"}
_KNOWN_WORDS = {*_ARC_WORDS, *_ABOVE_OR_BELOW, *_EACH, *_EXCEPT, *_CLUSTERS, *_FILLERS}
_OFTEN_MISSPELLED = ("front", "forward", "left", "right", "starboard", "back", "rear", "turret")
_OPPOSITES = ({Arc.LEFT, Arc.RIGHT}, {Arc.FRONT, Arc.BACK})

_TOKEN = re.compile(rf"{COUNT}|[^\W\d_]+|[,;]")
_BRACKET = re.compile(r"(?P<before>\d{0,9} ?[a-z ]{0,30})\((?P<inside>[^()]*)\)")


@dataclass
class _Lot:
    """A count, if there is one, and the places that follow it: "5 front/left, back" has two places."""

    count: int | None = None
    places: list[set[Arc]] = field(default_factory=lambda: [set()])
    is_turret: bool = False
    is_each: bool = False  # the count is for each place
    blind: set[Arc] | None = None  # the arcs after "except"

    def add(self, word: str) -> None:
        arcs = _ARC_WORDS.get(word, ())
        if word in (",", ";") or (word == "and" and len(self.places) > 1):
            self.places.append(set())
        elif word in _EACH:
            self.is_each = True
        elif word in _EXCEPT:
            self.blind = set()
        elif arcs == ARCS or word in _ABOVE_OR_BELOW:
            self.is_turret = True
        elif self.blind is not None:
            self.blind.update(arcs)
        else:
            self.places[-1].update(arcs)

    @property
    def arcs(self) -> set[Arc]:
        """Where its guns bear if they are one mount. A turret that names arcs bears on those alone."""
        arcs = set[Arc]().union(*self.places)
        if not arcs and (self.is_turret or self.is_each or self.blind):
            arcs = set(ARCS)
        return arcs - (self.blind or set())

    @property
    def apart(self) -> list[set[Arc]]:
        """Its places, if its guns are not one mount."""
        if self.is_a_list:
            return [place for place in self.places if place]
        return [{arc} for arc in ARCS if arc in self.arcs]

    @property
    def is_a_list(self) -> bool:
        return len([place for place in self.places if place]) > 1

    @property
    def is_plain_turret(self) -> bool:
        return self.is_turret and not any(self.places)


def is_only_arcs(text: str) -> bool:
    """Whether a text is a list of arcs, with or without counts, and nothing else."""
    words = [word for word in _TOKEN.findall(plain(text)) if word.isalpha()]
    return _KNOWN_WORDS.issuperset(words) and any(word in _ARC_WORDS or word in _ABOVE_OR_BELOW for word in words)


def names_an_arc(text: str) -> bool:
    return any(len(word) > 1 and _ARC_WORDS.get(word, ARCS) != ARCS for word in _TOKEN.findall(plain(text)))


def has_counts(text: str) -> bool:
    """Whether a list of arcs counts its own guns."""
    return bool(re.search(r"\d", " ".join(_words(_tidied(text)))))


def read_mounts(text: str, total: int | None) -> ReadFigure[GunsByMount] | None:
    """The guns in each arc, or None if the text names no arc. `total` is the count in the weapon's heading."""
    text = _tidied(text)
    words = _words(text)
    lots = _lots(words, total)
    if not lots:
        return None
    if any(lot.count is not None for lot in lots):
        guns = _counted(lots, total, is_clustered=bool(_CLUSTERS & set(words)))
    else:
        guns = _uncounted(lots[0], total or 1)
    return guns.doubted(_doubt_of_wording(text, words, lots)) if guns.value else None


def _doubt_of_wording(text: str, words: list[str], lots: list[_Lot]) -> str:
    """Why the line may not mean what its lots do, even though they add up."""
    typed = {word for word in _TOKEN.findall(text) if word.isalpha()}
    says_turret = bool({"turret", "turrets"} & typed)
    has_remark = any(_unbracketed(bracket) == bracket["before"] for bracket in _BRACKET.finditer(text))
    if has_remark or not _KNOWN_WORDS.issuperset(typed) or re.search(r"[*?°†]|\d(?:, |[ ;/-]+)\d+ [a-z]", text):
        return "it is more than a list of arcs"
    if _ABOVE_OR_BELOW & set(words) and not says_turret:
        return "the map has no above or below"
    if "partial" in typed and any(lot.is_plain_turret for lot in lots):
        return "it does not say where a partial turret bears"
    if re.search(r"[a-z] ?[/,] ?turret|turret ?/|^(front|forward|left|right|back|rear|aft) turret", text):
        return "it names both a turret and an arc"
    for lot in lots:
        is_uncounted_pair = lot.count is None and "and" in words
        if not lot.is_each and (lot.arcs in _OPPOSITES or is_uncounted_pair):
            return "the guns may be shared out among those arcs"
        if lot.count and lot.is_a_list and not (lot.is_each or says_turret):
            return "an arc may have lost its count"
    return ""


def _tidied(text: str) -> str:
    text = with_digits(plain(text)).translate(str.maketrans("[]", "()"))
    return re.sub(r"360 ?(°|degrees?|$)", TURRET, text)


def _words(text: str) -> list[str]:
    """The counts, words and commas that say where guns bear."""
    text = _BRACKET.sub(_unbracketed, re.sub(r"\d+ ?(°|degrees?)", "", text))
    return [_respelled(word) for word in _TOKEN.findall(text)]


def _unbracketed(found: re.Match[str]) -> str:
    """Brackets may hold a count, a breakdown of the guns before them, the arcs of a turret, or a remark."""
    before = found["before"]
    inside = found["inside"]
    if inside.strip(" x").isdigit():
        return before if re.search(r"\d", before) else f"{before} {inside}"
    words = [_respelled(word) for word in _TOKEN.findall(inside)]
    if names_an_arc(before) or not is_only_arcs(" ".join(words)):
        return before
    if re.search(r"\d", inside):
        return f" {inside} "
    # "Dorsal, ventral, aft" says where the turrets sit, and not where they bear.
    if _ABOVE_OR_BELOW & set(words) and re.search("[a-z]", before):
        return before
    return f"{before} {inside.replace(',', '/')}"


def _respelled(word: str) -> str:
    if len(word) < 3 or not word.isalpha() or word in _KNOWN_WORDS:
        return word
    close = [known for known in _OFTEN_MISSPELLED if one_slip_apart(word, known)]
    close = close or difflib.get_close_matches(word, _OFTEN_MISSPELLED, n=1, cutoff=0.82)
    return close[0] if close else word


def _lots(words: list[str], total: int | None) -> list[_Lot]:
    telling = [word for word in words if word[0].isdigit() or word in _ARC_WORDS]
    counts_follow_arcs = bool(telling) and telling[-1][0].isdigit() and not telling[0][0].isdigit()
    lots = [_Lot()]
    for word in words:
        if not word[0].isdigit():
            lots[-1].add(word)
        elif counts_follow_arcs:
            lots[-1].count = int(word.replace(",", ""))
            lots.append(_Lot())
        else:
            lots.append(_Lot(int(word.replace(",", ""))))
    lots = [lot for lot in lots if lot.arcs]
    if len(lots) > 1 and lots[0].is_plain_turret:
        # In "4 turrets: 2 front, 2 back" the first lot only introduces the others.
        rest = sum(lot.count or 0 for lot in lots[1:])
        if (lots[0].count is None and rest >= (total or 0)) or lots[0].count == total == rest:
            del lots[0]
    return lots


def _uncounted(lot: _Lot, total: int) -> ReadFigure[GunsByMount]:
    """Arcs with no counts are one mount, unless they are a list with a gun for each."""
    is_shared_out = lot.is_each or (lot.is_a_list and not lot.is_turret)
    if not is_shared_out or total < len(lot.apart):
        return ReadFigure(_tally([(lot.arcs, total)]))
    share, left_over = divmod(total, len(lot.apart))
    shared = [(place, share + 1 if number < left_over else share) for number, place in enumerate(lot.apart)]
    return ReadFigure(_tally(shared), "it does not say how many guns are in each arc")


def _counted(lots: list[_Lot], total: int | None, is_clustered: bool) -> ReadFigure[GunsByMount]:
    """Counted arcs as they are written, unless another way to read them agrees with the heading's total."""
    left_over = max(1, (total or 0) - sum(lot.count or 0 for lot in lots))
    counted = [(lot, left_over if lot.count is None else lot.count) for lot in lots]
    written = _tally([(place, count) for lot, count in counted for place in (lot.apart if lot.is_each else [lot.arcs])])
    listed = sum(written.values())
    if total is None or total == listed:
        return ReadFigure(written, "an arc has no count" if any(lot.count is None for lot in lots) else "")

    once_a_lot = _tally([(lot.arcs, count) for lot, count in counted])
    if sum(once_a_lot.values()) == total:
        return ReadFigure(once_a_lot, "that counts each gun once")
    once_a_place = _tally([(place, count) for lot, count in counted for place in lot.apart])
    if sum(once_a_place.values()) == total and not any(lot.is_plain_turret for lot in lots):
        return ReadFigure(once_a_place, "that repeats a count for each arc")
    doubt = f"the heading counts {total} guns and the arcs count {listed}"
    if is_clustered and listed and total % listed == 0:
        return ReadFigure({mount: guns * total // listed for mount, guns in written.items()}, doubt)
    return ReadFigure(written, doubt)


def _tally(mounts: list[tuple[set[Arc], int]]) -> GunsByMount:
    guns: Counter[str] = Counter()
    for arcs, count in mounts:
        guns[mount_name(tuple(arc for arc in ARCS if arc in arcs))] += count
    return {mount: count for mount, count in guns.items() if count}
