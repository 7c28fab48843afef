"""`capital-combat list`."""

from enum import StrEnum
from typing import Annotated

import typer

from game.cli.terminal import JsonFlag, say_json, say_table, warn

ListRow = dict[str, str | int]


class Subject(StrEnum):
    MAPS = "maps"
    SHIPS = "ships"
    LESSONS = "lessons"
    RULES = "rules"


def command(subject: Annotated[Subject, typer.Argument(case_sensitive=False)], as_json: JsonFlag = False) -> None:
    """List the maps, ships, lessons or rule sets, bundled and your own."""
    listers = {Subject.MAPS: _maps, Subject.SHIPS: _ships, Subject.LESSONS: _lessons, Subject.RULES: _rule_sets}
    rows = listers[subject]()
    if as_json:
        say_json(rows)
    else:
        columns = list(dict.fromkeys(key for row in rows for key in row if key != "error"))
        cells = ([str(row.get(key, "broken")) for key in columns] for row in rows)
        say_table([column.capitalize() for column in columns], cells)
    for row in rows:
        if "error" in row:
            warn(str(row["error"]))


def _source(bundled: bool) -> str:
    return "bundled" if bundled else "yours"


def _ships() -> list[ListRow]:
    from game.content import library

    rows = []
    for entry in library.classes():
        row: ListRow = {"id": entry.id, "name": entry.name, "source": _source(entry.bundled)}
        if ship := entry.spec:
            row |= {"scale": ship.scale, "space": ship.space, "hull": str(ship.hull), "shields": str(ship.shields)}
        else:
            row["error"] = entry.error
        rows.append(row)
    return rows


def _maps() -> list[ListRow]:
    from game.content import library
    from game.content.maps.rules_table import shipped_rules

    rows = []
    for entry in library.maps(shipped_rules()):
        row: ListRow = {"id": entry.id, "name": entry.name, "source": _source(entry.bundled)}
        if spec := entry.spec:
            ships = sum(len(side.ships) for side in spec.as_known_to(None).sides)
            row |= {"rules": spec.rules.id, "rounds": spec.rounds, "ships": ships, "teaches": spec.teaches}
        else:
            row["error"] = entry.error
        rows.append(row)
    return rows


def _rule_sets() -> list[ListRow]:
    from game.content.rule_sets.files import parent_of, saved_sets
    from game.explain.rule_words import keys_in_words
    from game.rules.rule_set import NAMED_SETS, TABLE, RuleSet

    def described(rules: RuleSet, start: RuleSet) -> ListRow:
        return {"set": start.id, "changes": keys_in_words(rules.changes_from(start))}

    rows: list[ListRow] = [
        {"id": rules.id, "name": rules.name, "source": _source(True), **described(rules, TABLE)}
        for rules in NAMED_SETS.values()
    ]
    for entry in saved_sets():
        row: ListRow = {"id": entry.id, "name": entry.name, "source": _source(False)}
        rows.append(row | (described(entry.spec, parent_of(entry.path)) if entry.spec else {"error": entry.error}))
    return rows


def _lessons() -> list[ListRow]:
    from game.play.lessons import all_lessons

    rows = []
    for entry in all_lessons():
        row: ListRow = {"id": entry.id, "name": entry.name, "source": _source(entry.bundled)}
        rows.append(row | ({"teaches": entry.spec.teaches} if entry.spec else {"error": entry.error}))
    return rows
