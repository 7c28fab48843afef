"""The released save format, which may only grow. Run this module to add what is new to `fixtures/format.txt`."""

from enum import Enum
from pathlib import Path
from typing import get_args, get_origin

from game.records.lines import ROOTS
from game.records.shapes import SHARED_TAGS, choices_of, fields_of, is_record, types_within

FIXTURES = Path(__file__).parent / "fixtures"
PINNED = FIXTURES / "format.txt"


def spellings(hint):
    """One for each member of any union within the type, so that a union may gain members."""
    if union := choices_of(hint):
        members, optional = union
        tagged = "tagged " if len(members) > 1 else ""
        return [tagged + spelling for member in members for spelling in spellings(member)] + ["null"] * optional
    if get_origin(hint):
        parts = [part for part in get_args(hint) if part is not Ellipsis]
        length = "any" if len(parts) == 1 else len(parts)
        return [f"item {n + 1} of {length}: {each}" for n, part in enumerate(parts) for each in spellings(part)]
    return [hint.__name__]


def facts():
    """A line for each thing that a stored save relies on."""
    found = {f"{tag} is shared" for tag in SHARED_TAGS}
    for kind in types_within(*ROOTS):
        if is_record(kind):
            found |= {f"{kind.__name__}.{f.name} holds {each}" for f in fields_of(kind) for each in spellings(f.hint)}
        elif issubclass(kind, Enum):
            found |= {f"{kind.__name__} has {member.name} = {member.value}" for member in kind}
    return found


def pinned():
    return set(PINNED.read_text().splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{fact}\n" for fact in sorted(pinned() | facts())))
