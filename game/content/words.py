"""Matching words as people type them: letter case does not count, and -, _ and space are alike."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")

_SEPARATORS = re.compile(r"[\s_\-‐-―]+")
_QUOTED_LENGTH = 60
_LISTED = 8


def word_key(word: str) -> str:
    """What two spellings of one word have in common."""
    return _SEPARATORS.sub("-", unicodedata.normalize("NFKC", word).casefold().strip())


def printable(text: str) -> str:
    """Text with its control characters, except line ends, spelled out so that they do nothing."""
    return "".join(ascii(c)[1:-1] if is_control(c) and c != "\n" else c for c in text)


def is_control(character: str) -> bool:
    """Also true of the marks that reverse the direction of text, and of bytes that were not text."""
    return unicodedata.category(character) in ("Cc", "Cs") or "\u202a" <= character <= "\u202e"


def quoted(value: object) -> str:
    """A value as a message shows it: on one line, and not too long."""
    if isinstance(value, dict | list | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = printable(text[:_QUOTED_LENGTH]).replace("\n", " ") + ("…" if len(text) > _QUOTED_LENGTH else "")
    return f'"{text}"' if isinstance(value, str) else text


def nearest(word: str, choices: Iterable[str], likeness: float = 0.0) -> str | None:
    keyed = {word_key(choice): choice for choice in choices}
    found = difflib.get_close_matches(word_key(word)[:_QUOTED_LENGTH], keyed, n=1, cutoff=likeness)
    return keyed[found[0]] if found else None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """The mend for a word that is none of the choices."""
    choices = list(choices)
    if not choices:
        return "There are none to choose from."
    if close := nearest(word, choices, likeness=0.6):
        return f"Did you mean {quoted(close)}?"
    if len(choices) <= _LISTED:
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
