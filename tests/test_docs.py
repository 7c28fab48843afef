"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from game.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(language):
    found = ((page, re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.S | re.M)) for page in PAGES)
    return [pytest.param(block, id=f"{page.stem}-{n}") for page, each in found for n, block in enumerate(each, 1)]


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_what_is_shown(block, tmp_path, monkeypatch, capsys):
    for folder in ("assets/ships", "assets/lessons", "maps", "tests/cases"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, *shown = example.splitlines()
        program, *arguments = shlex.split(command, comments=True)
        with pytest.raises(SystemExit) as stop:
            main(arguments)
        assert (program, stop.value.code) == ("capital-combat", 0)
        pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + r" *\n" for line in shown or ["..."])
        assert re.fullmatch(pattern, capsys.readouterr().out)


@pytest.mark.parametrize("block", blocks("python"))
def test_programs_run(block):
    assert "assert " in block
    exec(block, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[2:] if f"(docs/{page.name})" not in text_of(PAGES[0])] == []
