"""Write docs/rules.md from assets/rules.toml: python -m tools.write_rules"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from game.content import paths
from game.explain.rulebook import ORIGIN_MEANINGS, ORIGIN_NAMES, Passage, Phrase, Rule, RuleOrigin, rulebook, sections
from game.rules.rule_set import MATCH, TABLE


def _heading(rule: Rule) -> str:
    return f"{rule.id} {rule.title}"


def _link(rule: Rule, text: str) -> str:
    anchor = re.sub(r"[^\w -]", "", _heading(rule).lower()).replace(" ", "-")
    return f"[{text}](#{anchor})"


def _markdown_phrase(phrase: Phrase) -> str:
    if phrase.link:
        return _link(rulebook(TABLE)[phrase.text], phrase.text)
    return f"**{phrase.text}**" if phrase.term else phrase.text


def _markdown_table(rows: tuple[tuple[str, ...], ...]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ("---",) * len(rows[0]), *rows[1:]))


def _merged_cell(in_match: str, in_table: str) -> str:
    return in_match if in_match == in_table else f"{in_match} in `match`; {in_table} in `table`"


def _merged(in_match: Passage, in_table: Passage) -> Passage:
    """A passage that both sets have, with the figures of each wherever its table differs."""
    rows = zip(in_match.table, in_table.table, strict=True)
    return in_match._replace(table=tuple(tuple(map(_merged_cell, *pair)) for pair in rows))


def _passages_of_both(rule_id: str) -> Iterator[tuple[Passage, str]]:
    """A rule's passages in either set, each with the name of the set that alone has it, if one does."""
    in_match, in_table = rulebook(MATCH)[rule_id].passages, rulebook(TABLE)[rule_id].passages
    matcher = SequenceMatcher(None, [each.text for each in in_match], [each.text for each in in_table])
    for change, match_from, match_to, table_from, table_to in matcher.get_opcodes():
        of_match, of_table = in_match[match_from:match_to], in_table[table_from:table_to]
        if change == "equal":
            yield from ((passage, "") for passage in map(_merged, of_match, of_table))
        else:
            yield from ((passage, MATCH.set) for passage in of_match)
            yield from ((passage, TABLE.set) for passage in of_table)


def _markdown_blocks() -> Iterator[str]:
    yield "<!-- Written from assets/rules.toml by `python -m tools.write_rules`. Edit that file. -->"
    yield "# The rules and our rulings"
    yield "The game plays two house rules for the D6 tabletop system. Each paragraph is marked with its origin."
    yield (
        "This page has two rule sets: `match`, for playing to win, and `table`, for a game-master with real dice. "
        "A paragraph that holds in only one of them says so. The game's own rulebook follows the battle on show."
    )
    origins = [(f"*{ORIGIN_NAMES[origin]}*", ORIGIN_MEANINGS[origin]) for origin in RuleOrigin]
    yield _markdown_table((("Mark", "Origin"), *origins))
    yield "\n".join(f"{section.id}. {_link(section, section.title)}" for section in sections(TABLE))
    for rule in rulebook(TABLE).values():
        yield f"{'##' if rule.id == rule.section else '###'} {_heading(rule)}"
        for passage, only_in in _passages_of_both(rule.id):
            phrases = map(_markdown_phrase, passage.phrases)
            where = f", in `{only_in}`" if only_in else ""
            yield f"*{ORIGIN_NAMES[passage.origin]}{where}.* {''.join(phrases)}"
            if passage.table:
                yield _markdown_table(passage.table)


def as_markdown() -> str:
    """The whole of docs/rules.md."""
    return "\n\n".join(_markdown_blocks()) + "\n"


if __name__ == "__main__":
    (paths.BUNDLED / "docs" / "rules.md").write_text(as_markdown(), encoding="utf-8", newline="\n")
