"""What is not surely read is a marked guess or a plain refusal."""

from pathlib import Path

import pytest

from game.content.errors import BadInput
from game.content.statblock.notes import Certainty
from game.content.statblock.reader import read_ships, read_source
from tests.content.statblock.pages import HERON, TABLES, changed, guessed, values

BLOCKS = Path(__file__).parent / "blocks"
GUN = "batteries[1]."


@pytest.mark.parametrize(
    ("file", "read", "guesses"),
    [
        ("open-bracket.txt", {"hyperdrive": True, "hull": "4D"}, {}),
        ("open-bracket-refused.txt", {"hull": "4D", "shields": "2D", "space": 5}, {}),
        ("linked-turret-groups.txt", {}, {GUN + "guns": {"left": 1, "right": 1, "turret": 1}}),
        ("model-number-as-skill.txt", {}, {"crew.piloting": "4D"}),
        ("skill-without-code.txt", {"crew.shields": "2D"}, {"crew.piloting": "4D"}),
        ("capital-gun-on-small-ship.txt", {"scale": "starfighter"}, {GUN + "scale": "capital"}),
        ("ions.txt", {GUN + "kind": "ion"}, {}),
        ("ammo-invented.txt", {GUN + "ammo": None}, {}),
        ("ammo-lost.txt", {"batteries[2].ammo": 10}, {GUN + "ammo": 4}),
        ("title-as-label.txt", {"name": "ARC-12", "gunners": 2, "batteries[2].name": None}, {}),
        ("title-scarlet.txt", {"scale": "capital"}, {"name": "Scarlet Heron"}),
        ("jammer.txt", {GUN + "name": None}, {}),
        ("shields-hull-one-line.txt", {"name": "Wren Courier", "hull": "4D", "shields": "2D", "space": 6}, {}),
        ("pdf-bullet.txt", {"name": "Marlin Picket"}, {}),
        ("second-damage.txt", {}, {GUN + "damage": "4D"}),
        ("single-range.txt", {GUN + "damage": "5D"}, {GUN + "range": "2-12/28/60"}),
        ("first-edition.txt", {GUN + "damage": "5D"}, {GUN + "guns": {"front": 1}, "space": 6, "shields": "2D"}),
        ("table.csv", {"name": "Marlin Picket", "scale": "capital", "space": 5, "hull": "4D", "shields": "2D"}, {}),
        ("weapon-table.md", {GUN + "guns": {"front": 6}, GUN + "range": "3-15/35/75", GUN + "damage": "5D"}, {}),
        ("two-refits.txt", {GUN + "name": "Lasers", "batteries[2].name": None}, {"batteries": None}),
    ],
)
def test_awkward_blocks(file, read, guesses):
    (reading,) = read_ships(read_source(BLOCKS / file))
    expected = read | guesses
    assert {key: values(reading).get(key) for key in expected} == expected
    assert guessed(reading) & expected.keys() == guesses.keys()


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ((BLOCKS / "yaml.yaml").read_text(encoding="utf-8"), "is YAML.*What is read"),
        ((BLOCKS / "d6-space.txt").read_text(encoding="utf-8"), "D6 Space, a different game"),
        ("ship:\n  hull: 4D\n  weapons:\n    - name: Lasers\n      damage: 3D", "is YAML"),
        ('{"name": "Heron", "hull": "4D"}', "is JSON"),
        ('{\n "name": "Heron",\n "hull": "4D",\n "space": 5,', "is JSON"),
        (r"{\rtf1 Hull: 4D\par Space: 5\par}", "is RTF"),
        ('name = "Heron"\nscale = "capital"\nhull = "4D"', "is TOML"),
        ("Craft: Wren; Shield Points: 30; Hull Points: 110", "d20"),
        ("Silhouette: 4\nHandling: -1\nHull Trauma: 22", "Fantasy Flight"),
    ],
)
def test_other_formats_and_games_are_refused_by_name(page, cause):
    with pytest.raises(BadInput, match=cause):
        read_ships(page)


FIRST_WEAPON = "18 Turbolasers\nFire Arc: 8 front, 5 left, 5 right"


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        # Implausible figures
        ("Hull: 4D+2", "Hull: 44D", "hull"),
        ("Hull: 4D+2", "Hull: 4D+12", "hull"),
        ("Space: 5", "Space: 330", "space"),
        ("3-15/35/75", "100-300/700/1500", GUN + "range"),
        ("1,240 meters", "1.240 meters", "metres"),
        # Text that is not accounted for
        ("Hull: 4D+2", "Hull: 4D+2*", "hull"),
        ("Hull: 4D+2", "Hull: 4D+2\nArmor: +1D", "hull"),
        ("Hull: 4D+2", "Hull (bow): 4D+2", "hull"),
        ("Hull: 4D+2", "Hull: 4D+2\nHull: 5D", "hull"),
        ("Maneuverability: 1D+1", "Maneuverability: -1D", "maneuverability"),
        ("Hyperdrive Multiplier: x2", "Hyperdrive Multiplier: x2 (with its sled)", "hyperdrive"),
        ("Hyperdrive Multiplier: x2\n", "", "hyperdrive"),
        ("gunnery 4D+1", "gunnery 4D+1 (6D if elite)", "crew.gunnery"),
        ("gunnery 4D+1", "gunnery +1D", "crew.gunnery"),
        ("Damage: 5D+1", "Damage: 5D+1\nor 3D at long range", GUN + "damage"),
        ("Damage: 5D+1", "Damage: 5D+1 starfighter scale", GUN + "scale"),
        ("Damage: 5D+1", "Damage: 5D+1\nType: Ion", GUN + "kind"),
        ("Damage: 5D+1", "Damage: 5D+1\nFire-linked: Yes", GUN + "guns"),
        ("Damage: 5D+1", "Damage: 5D+1\nThe late model has instead", "batteries"),
        ("Skill: Capital ship gunnery", "Skill: Starship gunnery", GUN + "scale"),
        ("18 Turbolasers", "18 lon Cannons", GUN + "kind"),
        ("18 Turbolasers", "18 Laser or Ion Cannons", GUN + "kind"),
        ("18 Turbolasers", "18 Missile Tubes (3 ea.)", GUN + "ammo"),
        ("18 Turbolasers", "18 Missile Tubes with 3 missiles each", GUN + "ammo"),
        # Figures that only their position gives a meaning to
        ("Hull: 4D+2\nShields: 2D+1", "Hull/Shields: 4D+2/2D+1", "shields"),
        (FIRST_WEAPON, "Lasers\nFire Arc: Front", GUN + "guns"),
        (FIRST_WEAPON, "Laser\nFire Arc: Front 180", GUN + "guns"),
        (FIRST_WEAPON, "2) Laser\nFire Arc: Front", GUN + "guns"),
        (FIRST_WEAPON, "12 Torpedoes\nFire Arc: Front", GUN + "guns"),
        (FIRST_WEAPON, "4 Lasers (2 fire-linked)\nFire Arc: Front", GUN + "guns"),
        (FIRST_WEAPON, "2 Lasers\nFire Arc: Left/Right", GUN + "guns"),
        (FIRST_WEAPON, "2 Lasers\nFire Arc: Partial turret", GUN + "guns"),
    ],
)
def test_a_figure_in_doubt_is_a_guess(old, new, key):
    assert key in guessed(changed(old, new))


@pytest.mark.parametrize(
    ("old", "new", "key", "value", "is_guess"),
    [
        ("1,240 meters", ".8 km", "metres", 800, False),
        ("1,240 meters", "0,950 km", "metres", 950, False),
        ("1,240 meters", "1'240 m", "metres", 1240, False),
        ("1,240 meters", "approx.8 km", "metres", 8000, True),
        ("3-15/35/75", "3 to 14/35/70", GUN + "range", "3-14/35/70", False),
        ("3-15/35/75", "Short 3-14, Medium 35, Long 70", GUN + "range", "3-14/35/70", False),
        ("8 front, 5 left, 5 right", "18 turret (no rear)", GUN + "guns", {"front+left+right": 18}, False),
        ("18 Turbolasers", "18 Anti-Missile Guns", GUN + "kind", "beam", False),
        ("18 Turbolasers", "18 Torpedo Defense Cannons", GUN + "kind", "beam", False),
        ("18 Turbolasers", "18 Anti-Starfighter Lasers", GUN + "scale", "capital", False),
        ("18 Turbolasers", "18 Fighter-scale Lasers", GUN + "scale", "starfighter", True),
        ("18 Turbolasers", "18 Lasers (starfighter)", GUN + "scale", "starfighter", True),
        ("18 Turbolasers", "18 Dummy Turbolasers", GUN + "guns", {"front": 8, "left": 5, "right": 5}, True),
        ("18 Turbolasers", "18 Turbolasers†", GUN + "name", "Turbolasers†", True),
        ("Damage: 5D+1", "Damage: 5D+1\nIonization damage only", GUN + "kind", "beam", True),
        ("sensors 3D", "sensors 3D, all +1D", "crew.gunnery", "4D+1", True),
        ("Hyperdrive Multiplier: x2\nHyperdrive Backup: x14", "HD: x2", "hyperdrive", True, True),
    ],
)
def test_unusual_wording_is_read_right_or_marked(old, new, key, value, is_guess):
    reading = changed(old, new)
    assert (values(reading)[key], key in guessed(reading)) == (value, is_guess)


def test_a_scale_between_two_weapons_may_be_either_ones():
    reading = changed(
        "4 Ion Cannons\nFire Arc: Turret\nScale: Starfighter", "Scale: Starfighter\n4 Ion Cannons\nFire Arc: Turret"
    )
    assert guessed(reading) == {GUN + "scale"}


def test_a_second_ship_with_only_a_speed_and_a_hull_is_not_taken_for_a_weapon():
    heron, stoat = read_ships(f"{HERON}Stoat\nScale: Starfighter\nSpace: 9\nHull: 2D")
    assert (heron.tables, stoat.name, stoat.tables["space"]) == (TABLES, "Stoat", 9)


def test_a_code_in_a_field_that_is_not_used_is_reported():
    notes = changed("900 metric tons", "900 metric tons (which cost 1D of maneuver)").notes
    assert [note.verdict for note in notes if "900" in note.text] == [Certainty.SKIPPED]


def test_a_picture_is_no_title():
    (reading,) = read_ships(HERON.replace("Heron Escort Frigate", "thumb|right|500px", 1))
    assert reading.name == "Tessel Yards Heron-class Escort Frigate"
