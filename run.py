#!/usr/bin/env python3
"""Start Capital Combat from a clone, installing it into .venv first if need be.

python3 run.py [ARGUMENTS]    the game; the arguments are those of `capital-combat`
python3 run.py test           the tests; further arguments go to pytest
python3 run.py lint           ruff, mypy and import-linter
python3 run.py bench          the benchmarks
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / "python")

TASKS = {
    "test": [[PYTHON, "-m", "pytest"]],
    "bench": [[PYTHON, "-m", "tests.benchmarks"]],
    "lint": [
        [PYTHON, "-m", "ruff", "check", "."],
        [PYTHON, "-m", "ruff", "format", "--check", "."],
        [PYTHON, "-m", "mypy"],
        [str(SCRIPTS / "lint-imports")],
    ],
}


def install(with_tools: bool) -> None:
    """Install once for each state of pyproject.toml and each place the clone is moved to."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    game_stamp, tools_stamp = VENV / "installed", VENV / "installed-tools"
    stamps = [game_stamp, tools_stamp] if with_tools else [game_stamp]
    if all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing Capital Combat into .venv; this takes a minute, once.", file=sys.stderr)
    target = ".[dev]" if with_tools else "."
    for command in (
        [sys.executable, "-m", "venv", str(VENV)],
        [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", target],
    ):
        if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
            sys.exit("The installation failed; the lines above say why. Mend that and run this again.")
    for stamp in stamps:
        stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python meets first
        sys.exit("Capital Combat needs Python 3.11 or later.")
    task = TASKS.get(arguments[0]) if arguments else None
    install(with_tools=task is not None)
    if task is None:
        return subprocess.call([str(SCRIPTS / "capital-combat"), *arguments])
    return max(abs(subprocess.call([*command, *arguments[1:]], cwd=ROOT)) for command in task)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
