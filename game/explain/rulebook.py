"""The rulebook of assets/rules.toml, with the figures and the passages of a rule set, and searching it."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

import tomli

from game.content import paths
from game.content.reading.spelling import word_key
from game.explain import words
from game.explain.rule_figures import rule_figures
from game.explain.rule_words import keys_in_words, rules_in_words, value_in_words
from game.rules.damage import LEVEL_OF, Outcome
from game.rules.plan import Plan
from game.rules.rule_set import NAMED_SETS, TABLE, RuleSet
from game.rules.targeting import Aim
from game.rules.weapons import Kind

_INLINE = re.compile(r"\*\*(?P<term>.+?)\*\*|\{(?P<link>[\d.]+)\}|(?P<plain>(?:[^*{]|\{ )+)")
_PLACEHOLDER = re.compile(r"\{([a-z][\w.]*)\}")
_PARAGRAPH = re.compile(r"\[(?P<origin>\w)(?P<conditions>[^\]]*)\] (?P<text>.*)")
_CONDITION = re.compile(r"(?P<key>\w+)(?P<sign>!?=)(?P<value>\w+)")
_KEY_MARK = re.compile(r"\[(?P<origin>\w) (?P<rule>[\d.]+) ?(?P<source>source=\w+)?\] (?P<meaning>.*)")
_EVERY_KEY = "14.8"
_KEYS = "keys"  # the one table of the file that is no rule


class RuleOrigin(StrEnum):
    """Where a rule comes from."""

    CAPITAL_COMBAT = "C"
    TARGETING = "T"
    BASE_GAME = "B"
    RULING = "R"


ORIGIN_NAMES = {
    RuleOrigin.CAPITAL_COMBAT: "House rule: capital combat",
    RuleOrigin.TARGETING: "House rule: speed and targeting",
    RuleOrigin.BASE_GAME: "Base game",
    RuleOrigin.RULING: "Our ruling",
}
ORIGIN_MEANINGS = {
    RuleOrigin.CAPITAL_COMBAT: "The house rule for capital ships, by Michael R. Fryda (1997): points and grouped fire.",
    RuleOrigin.TARGETING: "The house rule for relative speed, the targeting chart and vital locations.",
    RuleOrigin.BASE_GAME: "The D6 tabletop system, second edition or its revision, as its players have recorded it.",
    RuleOrigin.RULING: "What this game rules where the others are silent or disagree.",
}


class Phrase(NamedTuple):
    """Words of one kind within a paragraph."""

    text: str
    term: bool = False  # it is being defined
    link: bool = False  # it is the id of another rule


class Passage(NamedTuple):
    """A paragraph, and the table that it introduces. The table's first row is its heading."""

    origin: RuleOrigin
    phrases: tuple[Phrase, ...]
    table: tuple[tuple[str, ...], ...] = ()
    changed: bool = False  # the rule set gives it other figures than its origin does

    @property
    def text(self) -> str:
        return "".join(phrase.text for phrase in self.phrases)


class Rule(NamedTuple):
    """A section of the book, or a rule in one."""

    id: str  # "9" is a section, and "9.1" a rule in it
    title: str
    passages: tuple[Passage, ...]

    @property
    def section(self) -> str:
        return self.id.partition(".")[0]

    @property
    def origins(self) -> list[RuleOrigin]:
        return [origin for origin in RuleOrigin if any(passage.origin is origin for passage in self.passages)]


@cache
def _source() -> Mapping[str, Mapping[str, str]]:
    return tomli.loads((paths.ASSETS / "rules.toml").read_text(encoding="utf-8"))


def rule_title(rule_id: str) -> str:
    """The title of a rule, which is the same in every rule set."""
    return _source()[rule_id]["title"]


class KeyNote(NamedTuple):
    """What the rulebook says of one key of a rule set."""

    meaning: str
    origin: RuleOrigin
    rule: str  # the id of the rule that uses it
    source_value: object  # None for a ruling, which has no source


@cache
def key_note(key: str) -> KeyNote:
    """A key's line under [keys]. One with no mark is a ruling."""
    line = _source()[_KEYS][key]
    match = _KEY_MARK.fullmatch(line)
    if match is None:
        return KeyNote(line, RuleOrigin.RULING, _EVERY_KEY, None)
    origin = RuleOrigin(match["origin"])
    value = tomli.loads(match["source"])["source"] if match["source"] else getattr(TABLE, key)
    return KeyNote(match["meaning"], origin, match["rule"], None if origin is RuleOrigin.RULING else value)


def key_meaning(key: str) -> str:
    """A sentence on what one key of a rule set means."""
    return key_note(key).meaning


def _figures(rules: RuleSet) -> dict[str, object]:
    """The text of each placeholder."""
    values = {"set": rules.set} | rules.by_key()
    keys = [f"| {key} | {value_in_words(value)} | {key_meaning(key)} |" for key, value in values.items()]
    sets = [
        f"| {name} | {keys_in_words(named.changes_from(TABLE)) or words.DASH} |" for name, named in NAMED_SETS.items()
    ]
    # A player's name for the set is left out, since the book's text has marks of its own that a name could hold.
    in_force = rules_in_words(rules._replace(saved_as=None))
    own = {"in_force": in_force, "every_key": "\n".join(keys), "every_set": "\n".join(sets)}
    return rule_figures(rules) | own


def _holds(conditions: str, rules: RuleSet) -> bool:
    """Whether all of a paragraph's conditions, such as "scale=dice freeze_at!=1", are true of a rule set."""
    for key, sign, value in _CONDITION.findall(conditions):
        is_equal = value_in_words(getattr(rules, key)).strip('"') == value
        if is_equal != (sign == "="):
            return False
    return True


def _phrases(text: str) -> tuple[Phrase, ...]:
    return tuple(
        Phrase(match["term"] or match["link"] or match["plain"], term=bool(match["term"]), link=bool(match["link"]))
        for match in _INLINE.finditer(text)
    )


def _table(text: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(cell.strip() for cell in line.strip("|").split("|")) for line in text.splitlines())


def _filled(text: str, figures: Mapping[str, object]) -> str:
    return _PLACEHOLDER.sub(lambda match: str(figures[match[1]]), text)


def _passages(rule_id: str, rules: RuleSet, figures: Mapping[str, object]) -> Iterator[Passage]:
    """The passages of one rule that apply to a rule set."""
    # A passage begins at each blank line that a mark follows. A blank line within it parts its table from its words.
    for written in re.split(r"\n\n(?=\[)", _source()[rule_id].get("text", "").strip()):
        filled = _filled(written, figures)
        paragraph, _, table = filled.partition("\n\n")
        match = _PARAGRAPH.fullmatch(" ".join(paragraph.split()))
        if match and _holds(match["conditions"], rules):
            origin = RuleOrigin(match["origin"])
            changed = origin is not RuleOrigin.RULING and filled != _filled(written, _table_figures())
            yield Passage(origin, _phrases(match["text"]), _table(table), changed)


@cache
def _table_figures() -> Mapping[str, object]:
    return _figures(TABLE)


@lru_cache(maxsize=8)
def rulebook(rules: RuleSet) -> Mapping[str, Rule]:
    """Every section and rule as it reads under a rule set, by id, in the book's order."""
    figures = _figures(rules)
    rule_ids = [key for key in _source() if key != _KEYS]
    return {key: Rule(key, rule_title(key), tuple(_passages(key, rules, figures))) for key in rule_ids}


def sections(rules: RuleSet) -> list[Rule]:
    """The book's sections, without the rules in them."""
    return [rule for rule in rulebook(rules).values() if rule.id == rule.section]


def _searchable(rule: Rule) -> str:
    cells = [cell for passage in rule.passages for row in passage.table for cell in row]
    return word_key(" ".join([rule.title, *(passage.text for passage in rule.passages), *cells]))


def search_words(query: str) -> list[str]:
    """The words of a query, without their case or their punctuation."""
    return [word for word in word_key(query).split("-") if word]


def search(rules: RuleSet, query: str, origin: RuleOrigin | None = None) -> list[Rule]:
    """The rules that have every word of the query, those with them in the title first. An id finds its rule."""
    book = rulebook(rules)
    candidates = [rule for rule in book.values() if rule.passages and origin in (None, *rule.origins)]
    if (rule_id := query.strip().rstrip(".")) in book:
        return [rule for rule in candidates if rule_id in (rule.id, rule.section)]
    wanted = search_words(query)

    def has_every_word(text: str) -> bool:
        return all(word in text for word in wanted)

    found = [rule for rule in candidates if has_every_word(_searchable(rule))]
    return sorted(found, key=lambda rule: not has_every_word(word_key(rule.title)))


def rule_of_outcome(outcome: Outcome, plan: Plan) -> str:
    """The id of the rule that says how this shot comes to this outcome."""
    defence = plan.defence
    if defence.kind is Kind.TRACTOR:
        return "12.1"
    if defence.kind is Kind.ION:
        return "8.3"
    if defence.counter_battery:
        return "9.6"
    if outcome in LEVEL_OF and plan.shot.aim is not Aim.HULL:
        return "9.5"
    return "8.1" if defence.hull_roll is None else "8.2"
