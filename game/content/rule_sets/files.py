"""The rule sets on offer: the bundled ones, and the player's own in `rules/ID.toml`."""

from functools import lru_cache, partial
from pathlib import Path

from game.content import limits, paths
from game.content.errors import BadInput
from game.content.folders import FileStamp, FolderEntry, files_by_id, stamp, toml_files
from game.content.reading.fields import read_name
from game.content.reading.files import read_toml
from game.content.reading.spelling import choose, printable, quoted, word_key
from game.content.reading.table_reader import FilePlace
from game.content.rule_sets.keys import read_keys
from game.rules.rule_set import NAMED_SETS, TABLE, RuleSet, SavedSet

Stamps = tuple[tuple[Path, FileStamp], ...]


def rule_set_stamps() -> Stamps:
    """What changes when any of the player's sets does."""
    return tuple((path, stamp(path)) for path in toml_files(paths.player_rule_sets()))


def saved_sets() -> tuple[FolderEntry[RuleSet], ...]:
    """Each file in the player's folder, with its set or its error."""
    return _saved_sets(rule_set_stamps())


def usable_sets() -> list[RuleSet]:
    """The bundled sets, and then those of the player's that have no mistake."""
    return [*NAMED_SETS.values(), *(entry.spec for entry in saved_sets() if entry.spec)]


def named_set(id: object) -> RuleSet:
    """The set with this id. Raises a ValueError that says how to mend the id, or the set's file."""
    return _named_set(id, ())


def starting_set(rules: RuleSet) -> RuleSet:
    """The set that these rules were made from, as it is today. If its file is gone, it is the bundled set under it."""
    wanted = word_key(rules.id)
    return next((each for each in usable_sets() if word_key(each.id) == wanted), NAMED_SETS[rules.set])


def load_rule_set(path: Path) -> RuleSet:
    """The set in a file, which may be anywhere. Raises BadInput with every mistake."""
    return _load(path, ())


def parent_of(path: Path) -> RuleSet:
    """The set that a sound file starts from."""
    return named_set(_keys_of(path)["set"].value)


def rebased(rules: RuleSet, named: RuleSet, maps_own: RuleSet | None = None) -> RuleSet:
    """The named set, with the keys in which `rules` departs from its own set. They go if they make no sense there.

    A map that gives `table` a wild die keeps its wild die under `book`. A map's key that `book` happens to share is
    no departure from `book`, so `maps_own` rules are needed to keep it on the way back. A key that a player's own set
    changes is what that set is for, and always stands.
    """
    start = starting_set(rules)
    changes = rules.changes_from(start)
    if maps_own:
        for key, value in maps_own.changes_from(starting_set(maps_own)).items():
            if getattr(rules, key) == value or key in start.changes():
                changes.setdefault(key, value)
    carried = named._replace(**(changes | named.changes()))
    return named if carried.contradiction() else carried


@lru_cache(maxsize=2)
def _saved_sets(stamps: Stamps) -> tuple[FolderEntry[RuleSet], ...]:
    found = []
    for path, _ in stamps:
        try:
            found.append(FolderEntry(path, False, load_rule_set(path)))
        except BadInput as error:
            found.append(FolderEntry(path, False, None, printable(str(error))))
    return tuple(found)


def _named_set(id: object, waiting: tuple[Path, ...]) -> RuleSet:
    """The set with this id. `waiting` is the files that are being read, each of which starts from the next."""
    files = {path.stem: path for key, path in files_by_id(paths.player_rule_sets()).items() if key not in NAMED_SETS}
    choices: dict[str, RuleSet | Path] = {**NAMED_SETS, **files}
    found = choose(str(id) if type(id) is int else id, choices, "a rule set")
    if isinstance(found, RuleSet):
        return found
    if found in waiting:
        circle = " starts from ".join(path.stem for path in (*waiting[waiting.index(found) :], found))
        raise ValueError(f"the sets go round in a circle: {circle}. Start one of them from {_bundled()}.")
    if len(waiting) >= limits.RULE_SET_DEPTH:
        raise ValueError(f"more than {limits.RULE_SET_DEPTH} sets start one from another. Start from {_bundled()}.")
    try:
        return _load(found, waiting)
    except BadInput as error:
        raise ValueError(f"the rule set {quoted(found.stem)} has a mistake. {error.problems[0]}") from error


def _bundled() -> str:
    return " or ".join(map(quoted, NAMED_SETS))


def _keys_of(path: Path) -> FilePlace:
    """A file's keys. They may stand under the [rules] heading that they have in a map."""
    keys = read_toml(path)
    for heading, table in list(keys.items()):
        if word_key(heading) == "rules" and isinstance(table, dict) and not table.keys() & keys.keys():
            del keys[heading]
            keys |= table
    return FilePlace(keys, str(path))


def _load(path: Path, waiting: tuple[Path, ...]) -> RuleSet:
    _check_id(path)
    place = _keys_of(path)
    start = None
    if place["set"].value is None:
        place["set"].mistake(f"this key is missing. Add set = {_bundled()}, for the set that yours starts from.")
    else:
        start = place["set"].attempt(partial(_named_set, waiting=(*waiting, path)))
    name = printable(path.stem) if place["name"].value is None else place["name"].attempt(read_name)
    rules = place.sound(read_keys(place, start or TABLE, ("name", "set")))
    return rules._replace(saved_as=SavedSet(printable(path.stem), name or ""))


def _check_id(path: Path) -> None:
    """Refuse a file whose id another set has."""
    id = word_key(path.stem)
    if id in NAMED_SETS:
        raise BadInput(f"{path}: the game's own {id} rules have the same id. Rename this file.")
    if path.parent == paths.player_rule_sets() and (owner := files_by_id(path.parent).get(id, path)) != path:
        raise BadInput(f"{path}: {owner.name} has the same id. Rename this file.")
