"""One meaning a name: no two classes or type aliases of the game share one."""

import re
from collections import defaultdict
from pathlib import Path

import game

CLASS = re.compile(r"^class (\w+)", re.MULTILINE)
# An alias is a capitalised name that is assigned at the top level. A type variable is only a placeholder in its file.
ALIAS = re.compile(r"^(_?[A-Z]+[a-z]\w*|XY)(?:: TypeAlias)? = (?!TypeVar\(|ParamSpec\()", re.MULTILINE)


def namesakes_in(folder):
    """The files that define each name of a class or an alias which is used more than once."""
    files = defaultdict(list)
    for path in sorted(folder.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        for name in CLASS.findall(source) + ALIAS.findall(source):
            files[name].append(path.relative_to(folder).as_posix())
    return {name: paths for name, paths in files.items() if len(paths) > 1}


def test_no_two_types_share_a_name():
    assert namesakes_in(Path(game.__file__).parent) == {}


def test_namesakes_are_found_across_folders(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "plan.py").write_text("class Blow: ...\nclass Lot: ...\n")
    (tmp_path / "coach.py").write_text("class Blow(tuple): ...\n")
    assert namesakes_in(tmp_path) == {"Blow": ["coach.py", "rules/plan.py"]}


def test_an_alias_may_share_its_name_with_neither_a_class_nor_another_alias(tmp_path):
    (tmp_path / "odds.py").write_text("Lots = tuple[int, ...]\nTail = list[float]\n")
    (tmp_path / "playouts.py").write_text("class Lots: ...\nTail = list[int]\n")
    assert namesakes_in(tmp_path) == {"Lots": ["odds.py", "playouts.py"], "Tail": ["odds.py", "playouts.py"]}


def test_constants_and_type_variables_may_be_repeated(tmp_path):
    for file in ("one.py", "other.py"):
        (tmp_path / file).write_text('_GAP = 7\nSIDES = 6\nValue = TypeVar("Value")\n')
    assert namesakes_in(tmp_path) == {}
