"""Matching words as people type them: letter case does not count, and -, _ and space are alike."""

import difflib
import heapq
import itertools
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")

_SEPARATORS = re.compile(r"[\s_\-‐-―]+")
_QUOTED_LENGTH = 60
_MOST_LISTED = 8  # choices in one message
_MOST_COMPARED = 20  # choices that difflib is given
MISSPELT = 0.6  # a word that is this like a choice is taken for a slip of it


@lru_cache(maxsize=8192)
def word_key(word: str) -> str:
    """The form that all spellings of one word share: "Fire Control" and "fire_control" are both "fire-control"."""
    return _SEPARATORS.sub("-", unicodedata.normalize("NFKC", word).casefold().strip())


def printable(text: str) -> str:
    """Text with its control characters, except line ends, spelled out so that they do nothing."""
    return "".join(ascii(letter)[1:-1] if is_control(letter) and letter != "\n" else letter for letter in text)


def is_control(character: str) -> bool:
    """Whether a character is a control, a mark that reverses the direction of text, or a byte that was not text."""
    return unicodedata.category(character) in ("Cc", "Cs") or "\u202a" <= character <= "\u202e"


def quoted(value: object) -> str:
    """A value as a message shows it: on one line, and not too long."""
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if len(text) > _QUOTED_LENGTH:
        text = text[:_QUOTED_LENGTH] + "…"
    text = printable(text).replace("\n", " ")
    return f'"{text}"' if isinstance(value, str) else text


def nearest(word: str, choices: Iterable[str], likeness: float = 0.0) -> str | None:
    """The choice that is most like a word, if any is as like it as `likeness`, which runs from 0 to 1."""
    keyed = {word_key(choice): choice for choice in choices}
    key = word_key(word)[:_QUOTED_LENGTH]
    # difflib is too slow to try on a thousand ships' names for each of many mistakes.
    pairs = _letter_pairs(key)
    likely = heapq.nlargest(_MOST_COMPARED, keyed, key=lambda other: len(pairs & _letter_pairs(other)))
    short = {other[:_QUOTED_LENGTH]: other for other in likely}
    found = difflib.get_close_matches(key, short, n=1, cutoff=likeness)
    return keyed[short[found[0]]] if found else None


@lru_cache(maxsize=4096)
def _letter_pairs(key: str) -> frozenset[str]:
    """Each two letters that stand together in a word. Words that share many are alike."""
    return frozenset(f" {key} "[place : place + 2] for place in range(min(len(key), _QUOTED_LENGTH) + 1))


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence on how to mend a word that is none of the choices."""
    choices = list(choices)
    if not choices:
        return "There are none to choose from."
    if close := nearest(word, choices, likeness=MISSPELT):
        return f"Did you mean {quoted(close)}?"
    if len(choices) <= _MOST_LISTED:
        return f"Use one of: {', '.join(choices)}."
    return f"The nearest is {quoted(nearest(word, choices))}."


def choose(word: object, choices: Mapping[str, T], what: str) -> T:
    """The choice that a word names, or a ValueError that offers the nearest."""
    if isinstance(word, str):
        if word in choices:
            return choices[word]
        key = word_key(word)
        for name, choice in choices.items():
            if word_key(name) == key:
                return choice
    raise ValueError(f"{quoted(word)} is not {what}. {suggestion(str(word), choices)}")


def unused_name(name: str, taken: Iterable[str], joiner: str = " ") -> str:
    """The name itself, or with the first number after it that makes it unlike those taken."""
    keys = {word_key(other) for other in taken}
    numbered = (f"{name}{joiner}{number}" for number in itertools.count(2))
    return next(choice for choice in itertools.chain([name], numbered) if word_key(choice) not in keys)
