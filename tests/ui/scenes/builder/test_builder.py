import math
from dataclasses import replace
from functools import partial

import pytest

from game.battle.components import Fate, Presence
from game.battle.snapshot import opening
from game.content import library, paths
from game.content.maps.reader import load_map, parse_map
from game.content.maps.rules_table import shipped_rules
from game.content.maps.ship_changes import all_ships, with_each
from game.content.saving import DraftKind, drafts, save_map
from game.content.specs import Goal, Objective
from game.rules.damage import Level
from game.rules.dice import Dice
from game.rules.rule_set import BOOK
from game.rules.shields import Split
from game.rules.terrain import TerrainKind
from game.ui.scenes.builder import Builder, carry_survivors, edits, who_would_win
from game.ui.scenes.builder.circles import with_new_terrain
from game.ui.scenes.builder.playability import playability_of
from tests.content.samples import AMBUSH
from tests.ui.driver import Driver


def fleets(first, second, grouped=False):
    spec = edits.empty_map(shipped_rules())
    for side, ids in enumerate((first, second)):
        spec = edits.deployed(
            spec, side, [edits.new_ship(library.ship_class(id), spec.rules, "G" * grouped) for id in ids]
        )
    return spec


def builder(spec=None, **keywords):
    game = Driver(lambda app: app.push(Builder(app, spec)), **keywords)
    game.settle()
    return game


def in_view(game, point):
    canvas = next(widget for widget in game.widgets if getattr(widget, "live", False))
    return canvas.rect.x + point[0], canvas.rect.y + point[1]


def at(game, position):
    return in_view(game, game.scene.map.camera.lens.point(position))


def saved():
    return [entry.spec for entry in library.maps() if not entry.bundled]


def test_a_map_is_built_and_saved_with_the_mouse():
    game = builder(draws=False)
    for side, ids in (("Amber", ["imperial-star-destroyer"]), ("Blue", ["mc80-cruiser"] * 3)):
        game.click(f"Ships for {side}")
        for id in ids:
            game.click(id)
        game.click("confirm")
    for words in (
        "Crew",
        "Veteran",
        "Damage",
        "Hull",
        "Heavy",
        "Map",
        "Large",
        "Asteroid field",
        "Rules",
        "Wild die",
        "Goals",
    ):
        game.click(words)
    game.click("What this side must", nth=1)
    game.click("Survive")
    game.click("Save")
    (spec,) = saved()
    assert spec == replace(game.scene.draft.spec, id="my-skirmish")
    blue = spec.sides[1]
    assert {(ship.crew.gunnery, ship.damage.condition, ship.group) for ship in blue.ships} == {
        (Dice(6), Level.HEAVY, "MC80 Star Cruiser group")
    }
    assert blue.objective == Objective(Goal.SURVIVE, tuple(ship.name for ship in blue.ships))
    assert (spec.size, len(spec.terrain), spec.rules.wild_die) == ((200, 140), 1, True)
    game.click("Map")
    game.fill("The map's name", "Renamed")
    game.act("save")
    assert [spec.name for spec in saved()] == ["Renamed"]


def test_ships_and_terrain_are_dragged_turned_and_undone():
    start = with_new_terrain(fleets(["dreadnaught"], ["x-wing"]), parse_map(AMBUSH).terrain[0].kind)
    game = builder(start)
    draft, view = game.scene.draft, game.scene.map
    game.drag(at(game, start.sides[0].ships[0].position), at(game, (40, 55)))
    assert math.dist(draft.ships[0].position, (40, 55)) < 0.6
    game.drag(in_view(game, view.knob()), at(game, (draft.ships[0].position[0], 45)))
    assert draft.ships[0].heading == 0
    game.drag(at(game, start.terrain[0].position), at(game, (41, 56)))
    assert "is inside a planet" in game.text()
    game.drag(in_view(game, view.knob()), at(game, (51, 56)))
    assert abs(draft.circle.radius - 10) <= 0.5
    for _ in range(4):
        game.act("undo")
    assert (draft.spec, draft.past) == (start, [])


def test_a_side_that_cannot_hurt_the_other_is_offered_the_book():
    game = builder(fleets(["corellian-corvette"], ["corellian-corvette"]), draws=False)
    assert "Amber can hardly hurt Blue" in game.text()
    game.click("Use the book's damage rule")
    assert (game.scene.draft.spec.rules.damage, game.scene.playability.warning) == ("book", "")


def test_warnings():
    assert playability_of(fleets(["tie-fighter"], ["imperial-star-destroyer"])).warning.startswith(
        "Amber cannot hurt Blue,"
    )
    mixed = fleets(["tie-fighter"], ["imperial-star-destroyer", "x-wing"])
    assert "cannot hurt the Imperial Star Destroyer" in playability_of(mixed).warning
    assert "hardly" in playability_of(fleets(["mc80-cruiser"] * 4, ["imperial-star-destroyer"])).warning
    assert playability_of(fleets(["mc80-cruiser"] * 4, ["imperial-star-destroyer"], grouped=True)).warning == ""


def test_who_would_win(monkeypatch):
    monkeypatch.setattr(who_would_win, "BATTLES", 3)
    game = builder(fleets(["imperial-star-destroyer"], ["gr-75-transport"]), draws=False)
    game.click("Cadet")
    game.click("Cadet", nth=1)
    game.click("Who would win?")
    game.settle()
    game.click("Fight 3 more")
    game.settle()
    assert (game.front.tally.wins, game.problems()) == ((6, 0), [])


def test_start_begins_the_battle_and_keeps_the_unsaved_map():
    game = builder(fleets(["x-wing"], ["tie-fighter"]), draws=False)
    game.click("Rules")
    game.click("Wild die")
    game.click("Start the battle")
    assert game.scene.sitting.chronicle.battle.snapshot.rules.wild_die
    game = builder(draws=False)
    game.click("Open")
    game.click("My skirmish")
    assert (game.scene.draft.spec.rules.wild_die, saved()) == (True, [])


def test_a_stray_escape_loses_nothing():
    game = builder(draws=False)
    game.click("Map")
    game.fill("What the players are told", "Hold the line.")
    game.press("Esc", "Esc", "Esc", "Esc")
    assert game.scene.draft.spec.briefing == "Hold the line."


def test_a_map_with_steps_is_never_saved_over():
    path = save_map(parse_map(AMBUSH))
    game = builder(draws=False)
    game.drop(path)
    game.click("Save")
    assert load_map(path).steps
    assert load_map(paths.player_maps() / "ambush-2.toml") == replace(load_map(path), id="ambush-2", steps=())


def test_objectives_follow_their_ships():
    spec = parse_map(AMBUSH)
    assert edits.renamed(spec, "Far Star", "Near").sides[0].objective.ships == ("Near",)
    assert [side.objective for side in edits.without(spec, ["Far Star"]).sides] == [None, None]
    more = edits.deployed(spec, 1, [edits.new_ship(library.ship_class("x-wing"), spec.rules)])
    assert [side.objective.ships for side in more.sides] == [("Far Star",), ("Far Star", "X-wing")]


def test_a_large_fleet_gets_a_name_and_a_berth_for_each_ship():
    ships = all_ships(fleets(["x-wing"] * 120, ["tie-fighter"] * 60 + ["dreadnaught"] * 70, grouped=True))
    assert len({ship.name for ship in ships}) == len({ship.position for ship in ships}) == 250


def test_survivors_keep_their_damage():
    snapshot = opening(parse_map(AMBUSH))
    wasp, late, far_star = snapshot.ships
    snapshot = snapshot.with_ship(late._replace(presence=Presence(Fate.DESTROYED)))
    shields = far_star.shields._replace(split=Split(left=4))
    snapshot = snapshot.with_ship(far_star._replace(presence=Presence(Fate.JUMPED), shields=shields))
    game = Driver(lambda app: carry_survivors(app, snapshot), draws=False)
    game.click("Save")
    after = opening(saved()[0])
    assert [ship.name for ship in after.ships] == ["Wasp", "Far Star"]
    carried = after.named("Wasp")
    assert (carried.damage, carried.arcs, carried.hyperdrive, carried.crew) == (
        wasp.damage,
        wasp.arcs,
        wasp.hyperdrive,
        wasp.crew,
    )
    assert (carried.ionized, after.named("Far Star").shields.split) == (0, Split(front=4))


@pytest.mark.parametrize("size", [(1280, 720), (2560, 1080)])
def test_every_panel_fits(size):
    spec = edits.renamed(parse_map(AMBUSH), "Wasp", "Exceedingly Long " * 8)
    game = builder(spec, size=size, draws=False)
    game.click("Exceedingly")
    for words in ("Crew", "Damage", "Map", "Goals", "Rules", "Fleets", "Add ships"):
        game.click(words)
        assert game.problems() == [], words


@pytest.mark.parametrize(
    ("listed", "named"),
    [
        ("Kuat Drive Yards Starwind-class Yacht", "Starwind"),
        ("KDY Imperial II-Class Destroyer", "Imperial II"),
        ("X-wing",) * 2,
    ],
)
def test_a_new_ship_takes_the_short_name_of_its_class(listed, named):
    assert edits.new_ship(replace(library.ship_class("x-wing"), name=listed), shipped_rules()).name == named


def test_a_map_written_by_hand_is_kept_when_it_is_saved_over():
    path = save_map(replace(parse_map(AMBUSH), steps=()))
    notes = f"# Session twelve.\n{path.read_text(encoding='utf-8')}"
    path.write_text(notes, encoding="utf-8")
    game = builder(draws=False)
    game.drop(path)
    game.click("Save")
    assert "kept as ambush.toml.old-1" in game.text()
    game.click("Save")
    assert {each.name for each in path.parent.iterdir()} == {"ambush.toml", "ambush.toml.old-1"}
    assert path.with_name("ambush.toml.old-1").read_text(encoding="utf-8") == notes


def reopened(name):
    game = builder(draws=False)
    game.click("Open")
    game.click(name)
    return game


def test_each_unsaved_map_is_kept_apart_even_if_it_cannot_be_played():
    in_a_planet = with_new_terrain(fleets(["x-wing"], ["tie-fighter"]), TerrainKind.PLANET)
    in_a_planet = with_each(in_a_planet, ["X-wing"], partial(replace, position=in_a_planet.terrain[0].position))
    left = [replace(fleets(["dreadnaught"], []), name="Half done"), replace(in_a_planet, name="Aground")]
    for spec in left:
        game = builder(draws=False)
        game.scene.draft.change(spec)
        assert game.scene.playability.obstacle
        assert game.scene.rescue() == game.scene.rescue()
    assert len(drafts(DraftKind.MAP)) == 2
    for spec in left:
        assert replace(reopened(spec.name).scene.draft.spec, id="") == spec


def test_what_is_being_typed_is_rescued_too():
    game = builder(draws=False)
    game.click("Map")
    game.fill("What the players are told", "Hold the line.")
    assert "Hold the line." in game.scene.rescue().read_text(encoding="utf-8")


def test_a_draft_goes_when_it_is_saved_or_discarded():
    for name in ("Keep me", "Drop me"):
        game = builder(draws=False)
        game.scene.draft.change(replace(fleets(["x-wing"], ["tie-fighter"]), name=name))
        game.click("New")
        game.click("Go on without saving")
    game = reopened("Keep me")
    game.click("Save")
    assert [path.stem for path in drafts(DraftKind.MAP)] == ["drop-me"]
    for words in ("Open", "Discard", "Discard it"):
        game.click(words)
    assert (drafts(DraftKind.MAP), [spec.name for spec in saved()]) == ([], ["Keep me"])


def test_another_rule_set_keeps_the_maps_other_keys():
    spec = fleets(["dreadnaught"], ["x-wing"])
    game = builder(spec.under(spec.rules._replace(points_a_die=12)), draws=False)
    for words in ("Rules", "Book", "Save"):
        game.click(words)
    assert "Also changed: points_a_die = 12" in game.text()
    assert saved()[0].rules == BOOK._replace(points_a_die=12)
    game.click("Back to plain book rules")
    assert game.scene.draft.spec == spec.under(BOOK)


def test_an_edit_that_changes_nothing_leaves_a_ship_as_it_is():
    for entry in library.maps():
        for ship in all_ships(entry.spec):
            assert edits.edited(ship, lambda same: same, entry.spec.rules) == ship


def test_the_fleets_are_priced_in_each_scale_that_is_on_the_map():
    mixed = builder(fleets(["dreadnaught", "x-wing"], ["strike-cruiser"]), draws=False).text().lower()
    assert "capital price" in mixed and "starfighter price" in mixed
    assert "183" not in mixed  # the sum of the first fleet's two prices
    assert "starfighter price" not in builder(fleets(["dreadnaught"], ["strike-cruiser"]), draws=False).text().lower()
