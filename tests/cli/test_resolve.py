import json
from pathlib import Path

import pytest

from game.cli import main
from game.content import library

CASES = Path(__file__).parents[1] / "cases"
EXAMPLE = (CASES / "worked-example.toml").read_text()
SHIPS = EXAMPLE[: EXAMPLE.index("[[steps]]")]
FIRE = '[[steps]]\ndo = "fire"\nfrom = "Relentless"\nat = "F0"\nbattery = "Turbolaser"\n'


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stop:
        main([*map(str, arguments)])
    return stop.value.code, *capsys.readouterr()


def check_same(want, got, at):
    """Only the keys that a case gives are compared."""
    if at.endswith(".refused") and want is True:
        assert got.strip(), at
    elif at.endswith(".odds"):
        for outcome in want.keys() | got.keys():
            assert got.get(outcome, 0) == pytest.approx(want.get(outcome, 0), abs=1e-8), f"{at}.{outcome}"
    elif isinstance(want, dict):
        for key, value in want.items():
            check_same(value, got[key], f"{at}.{key}")
    elif isinstance(want, list):
        for place, (wanted, given) in enumerate(zip(want, got, strict=True)):
            check_same(wanted, given, f"{at}.{place}")
    elif type(want) in (int, float):
        assert got == pytest.approx(want, abs=0.011 if ".position" in at else 1e-8), at
    else:
        assert got == want, at


@pytest.mark.parametrize("case", sorted(CASES.glob("*.toml")), ids=lambda path: path.stem)
def test_a_case_comes_out_as_recorded_and_can_be_read(capsys, case):
    wanted = json.loads(case.with_suffix(".json").read_text())
    status, out, _ = run(capsys, "resolve", "--json", case)
    rows = [json.loads(line) for line in out.splitlines()]
    assert status == 0
    assert [(row["file"], row["step"]) for row in rows] == [(str(case), n + 1) for n in range(len(wanted))]
    check_same(wanted, rows, case.stem)
    status, out, _ = run(capsys, "resolve", case)
    assert (status, out.count("\nStep ")) == (0, len(wanted))


def test_the_worked_example_is_explained(capsys):
    _, out, _ = run(capsys, "resolve", CASES / "worked-example.toml")
    for words in ("Gunnery 4D+2, Fire control +4D", "left 20 to 16", "5D + 14D", "80 − 52", "12 is 33%", "4.0%"):
        assert words in out


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (FIRE + "rolled = { hits = 21, damage = 60 }", "steps[1].rolled.hits: 21 hits from 20 guns"),
        (FIRE + FIRE + "rolled = { hits = 15 }", "steps[2].rolled.damage: it is needed"),
        (
            FIRE + "rolled = { hits = 20, damage = 24, staged = true }",
            "steps[1].rolled.damage: 24D gives 24 too rarely",
        ),
        (FIRE + 'say = "It needs {dificulty}."', "steps[1].say: this step has no figure {dificulty}"),
        (FIRE + 'say = "{F0.__class__}"', "steps[1].say: this step has no figure"),
        (FIRE + 'rolled = { hits = 0 }\nstops = "scale"', "steps[1].stops: this volley has no stage scale"),
        (FIRE.replace('"fire"', '"try"') + 'may_change = "guns"', "steps[1]: an exercise needs a goal"),
        ('[[steps]]\ndo = "say"\nship = "F0"\nshow = "chart"', "steps[1].show: that table is about a shot"),
        ('[[steps]]\ndo = "place"\nship = "F0"\nposition = [301, 5]', "steps[1].position: that is off the map"),
    ],
)
@pytest.mark.parametrize("command", ["resolve", "check"])
def test_a_bad_step_is_named_with_its_file_and_key(capsys, tmp_path, command, steps, message):
    file = tmp_path / "bad.toml"
    file.write_text(SHIPS + steps)
    status, _, error = run(capsys, command, file)
    assert status == 2
    assert f"{file}: {message}" in error


def test_a_rounds_end_runs_the_tractor_contest(capsys, tmp_path):
    file, end = tmp_path / "hold.toml", '[[steps]]\ndo = "end"\nship = "F0"\n'
    hold = FIRE.replace("Turbolaser", "Tractor Beam") + "rolled = { hits = 1, damage = 20, hull = 10 }\n"
    file.write_text(
        SHIPS + hold + end + end + "rolled = { damage = 20, hull = 10 }\n" + end + "rolled = { damage = 9, hull = 10 }"
    )
    _, out, _ = run(capsys, "resolve", "--json", file)
    ships = [json.loads(line)["ship"] for line in out.splitlines()]
    assert [(ship["held"], ship["position"][0]) for ship in ships] == [
        (True, 120),
        (True, 120),
        (True, 118),
        (False, 118),
    ]


def test_every_lesson_is_listed_checks_and_resolves(capsys):
    files = library.lesson_files()
    assert [row["id"] for row in json.loads(run(capsys, "list", "lessons", "--json")[1])] == [
        file.stem for file in files
    ]
    assert run(capsys, "check", *files)[0] == 0
    status, out, _ = run(capsys, "resolve", *files)
    assert status == 0
    assert "{" not in out
    assert "Refused" not in out
