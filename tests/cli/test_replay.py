import pytest

from game.cli import main
from game.records.save_file import write_save
from tests.records.battles import TABLE, lively


@pytest.fixture
def path(tmp_path):
    write_save(tmp_path / "a.battle", lively(3), TABLE, "A")
    return tmp_path / "a.battle"


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["replay", *map(str, arguments)])
    return stopped.value.code or 0, *capsys.readouterr()


def test_a_true_save_verifies(capsys, path):
    code, out, err = run(capsys, path, "--verify")
    assert (code, err) == (0, "")
    assert "ends as recorded" in out


def test_a_save_with_another_seed_does_not(capsys, path):
    lines = path.read_text().split("\n")
    lines[2] = lines[2].replace("[3,", "[4,", 1)
    path.write_text("\n".join(lines))
    code, _, err = run(capsys, path, "--verify")
    assert code == 1
    assert "does not end as recorded. Order " in err


@pytest.mark.parametrize("flags", [[], ["--verify"]])
def test_a_cut_off_save_is_bad_input(capsys, path, flags):
    path.write_bytes(path.read_bytes()[:-500])
    code, out, err = run(capsys, path, *flags)
    assert (code, out) == (2, "")
    assert "cut off" in err
