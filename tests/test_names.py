"""One meaning a name: no two classes of the game share one."""

import re
from collections import defaultdict
from pathlib import Path

import game


def namesakes_in(folder):
    """The files that define each class name which is used more than once."""
    files = defaultdict(list)
    for path in sorted(folder.rglob("*.py")):
        for name in re.findall(r"^class (\w+)", path.read_text(encoding="utf-8"), re.MULTILINE):
            files[name].append(path.relative_to(folder).as_posix())
    return {name: paths for name, paths in files.items() if len(paths) > 1}


def test_no_two_classes_share_a_name():
    assert namesakes_in(Path(game.__file__).parent) == {}


def test_namesakes_are_found_across_folders(tmp_path):
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "plan.py").write_text("class Blow: ...\nclass Lot: ...\n")
    (tmp_path / "coach.py").write_text("class Blow(tuple): ...\n")
    assert namesakes_in(tmp_path) == {"Blow": ["coach.py", "rules/plan.py"]}
