import math
from random import Random

import pygame
import pytest

from game.battle.planning import plan_shot
from game.battle.score import score
from game.content.specs import Goal, Objective
from game.explain.words import percent
from game.rules.damage import LEVEL_OF, Level, Outcome
from game.rules.odds import outcome_odds
from game.rules.targeting import SYSTEMS, Aim
from game.ui.kit.draw import Painter
from game.ui.views.mapview.beats import beat_of
from game.ui.views.mapview.effects import Blast
from game.ui.views.mapview.salvo import Salvo
from game.ui.views.ship_parts import HULL, PlacedHull, ShipPart, part_aimed_at
from game.ui.views.shot.aim_tags import aim_tags
from tests.battle.builder import battery, chart, design, fire, ship, shot, start
from tests.ui.scenes.battle.seated import of_class, seated

GUNSHIP = design(battery(guns={"turret": 16}, control="8D"))
BATTERIES = [ShipPart(Aim.WEAPONS, name) for name in ("Turbolaser", "Ion Cannon", "Tractor Beam")]
PARTS = [*map(ShipPart, SYSTEMS), *BATTERIES]


def fleets(shields=None, **damage):
    target = of_class("B", "imperial-star-destroyer", at=(50, 60), speed=3, shields=shields or {}, damage=damage)
    return [ship("A", GUNSHIP)], [target]


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_a_click_on_a_part_of_the_ship_aims_there(size):
    game, _ = seated(chart(*fleets(), set="match"), firing="A", size=size)
    game.draws = False
    for part in PARTS:
        game.click(game.find("aim").hull.spots(part)[-1].centre)
        assert part_aimed_at(game.scene.mode.shot) == part
    game.click(game.find("aim").hull.point(0, 28))
    assert part_aimed_at(game.scene.mode.shot) == HULL
    assert game.problems() == []


def test_each_tag_shows_the_chance_of_the_shot_that_it_chooses():
    game, battle = seated(chart(*fleets(), set="match"), firing="A")
    game.draws = False
    shown = set()
    for part in (*PARTS, HULL):
        tag = game.find(part)
        game.click(tag)
        odds = outcome_odds(plan_shot(battle.snapshot, game.scene.mode.shot))
        assert tag.chance == percent(sum(odds[each] for each in odds if each in LEVEL_OF or each is Outcome.GUNS), 0)
        shown.add(tag.chance)
    assert len(shown) > 3


def test_the_keyboard_reaches_every_part():
    game, _ = seated(chart(*fleets()), firing="A")
    game.draws = False
    reached = set()
    for _ in range(len(PARTS) + 1):
        game.act("next_aim")
        reached.add(part_aimed_at(game.scene.mode.shot))
    assert reached == {HULL, *PARTS}
    game.tab_to("Command")
    game.press("Space")
    assert game.scene.mode.shot.aim is Aim.COMMAND


def test_batteries_that_have_no_tag_are_in_a_list():
    arsenal = design(*(battery(f"Gun {n}") for n in range(9)))
    game, _ = seated(chart([ship("A", GUNSHIP)], [ship("B", arsenal, (50, 60))]), firing="A")
    game.click("Gun 0")
    assert not game.find_all(ShipPart(Aim.WEAPONS, "Gun 8").battery)
    game.click("The battery to knock out.")
    game.click("Gun 8")
    assert game.find(ShipPart(Aim.WEAPONS, "Gun 8")).chosen
    assert game.problems() == []


def test_a_silenced_battery_cannot_be_aimed_at():
    game, _ = seated(chart(*fleets(guns=(("Tractor Beam", (2,) * 10),))), firing="A")
    game.click("Tractor Beam")
    assert "B has no working Tractor Beam." in game.text()
    assert game.scene.mode.shot.aim_battery != "Tractor Beam"


def test_a_hidden_target_shows_prices_but_no_chances():
    game, _ = seated(chart(*fleets(), set="match"), firing="A")
    game.scene.sitting.change_seats(game.scene.sitting.seats._replace(hidden_side=1))
    game.settle()
    tags = game.find("aim").children
    assert game.find("Engines").price
    assert not any("%" in tag.detail + tag.tip or tag.score or tag.flagged for tag in tags)


def test_only_an_aim_that_can_cripple_is_flagged():
    def flagged(**damage):
        siege = design(battery(control="8D", damage="20D"))
        battle = start([ship("A", siege)], fleets(**damage)[1], set="match")
        tags = aim_tags(battle.snapshot, shot(battle, "A", "B"))
        return {tag.part.aim for tag in tags if tag.prospect.may_cripple}

    assert flagged() == {Aim.ENGINES}
    assert Aim.MANEUVER in flagged(command=Level.HEAVY)


def test_silencing_the_guns_named_scores_what_their_tag_says():
    battle = start(*fleets(), set="match")
    aimed = {"aim": Aim.WEAPONS, "aim_battery": "Ion Cannon", "aim_guns": 9}
    (tag,) = (tag for tag in aim_tags(battle.snapshot, shot(battle, "A", "B", **aimed)) if tag.name == "Ion Cannon")
    fire(battle, "A", "B", **aimed, to_hit=16, damage=110)
    assert score(battle.snapshot, 0) == tag.prospect.points > 0


@pytest.mark.parametrize("part", [ShipPart(Aim.ENGINES), ShipPart(Aim.COMMAND), BATTERIES[1]])
def test_bolts_and_blasts_strike_the_part_aimed_at(part):
    battle = start(*fleets(shields={"back": 5}))
    entry = fire(battle, "A", "B", aim=part.aim, aim_battery=part.battery, to_hit=16, damage=100)
    effects = [cue.effect for cue in beat_of([entry], 1, still=False).cues]
    (salvo,) = (effect for effect in effects if isinstance(effect, Salvo))
    assert {effect.part for effect in effects if isinstance(effect, Blast)} == {part}
    surface = pygame.Surface((500, 500))
    target = PlacedHull(salvo.target, (250, 250), 400, 70)
    salvo.draw_between(Painter(surface), PlacedHull(salvo.attacker, (-900, 250), 100), target, 0.8)
    flashes = pygame.mask.from_threshold(surface, (255, 255, 255), (130, 200, 255)).connected_components(4)
    assert flashes
    for flash in flashes:
        assert min(math.dist(flash.centroid(), spot.centre) for spot in target.spots(part)) < 24


def test_bolts_that_do_not_get_through_stop_at_the_shields():
    entry = fire(start(*fleets(shields={"back": 30})), "A", "B", aim=Aim.ENGINES, to_hit=16, damage=60)
    assert [cue.effect.shielded for cue in beat_of([entry], 1, still=False).cues if isinstance(cue.effect, Salvo)] == [
        True
    ]


def colour_at(part, astern=0, **damage):
    """The mean colour round a part's first site, or some way astern of it."""
    hull = PlacedHull(start(*fleets(**damage)).snapshot.named("B"), (250, 250), 300)
    surface = pygame.Surface((500, 500))
    hull.draw(Painter(surface))
    x, y = hull.spots(part)[0].centre
    return pygame.Color(pygame.transform.average_color(surface, pygame.Rect(x - 6, y - 6 + astern, 12, 12)))


def test_damage_shows_on_the_part_that_has_it_and_on_no_other():
    engines, bridge, guns = ShipPart(Aim.ENGINES), ShipPart(Aim.COMMAND), BATTERIES[1]
    silenced = {"guns": (("Ion Cannon", (2,) * 60),)}
    assert colour_at(engines, 18, engines=Level.HEAVY).b < 60 < 200 < colour_at(engines, 18).b
    assert colour_at(bridge, command=Level.HEAVY).r > 200 > colour_at(bridge).r
    assert colour_at(guns, **silenced).b < colour_at(guns).b / 2
    assert colour_at(bridge, engines=Level.HEAVY, **silenced) == colour_at(bridge)


def test_a_part_turns_with_its_ship():
    hull = PlacedHull(start(*fleets()).snapshot.named("B"), (0, 0), 100, heading=90)
    assert hull.somewhere_on(ShipPart(Aim.ENGINES), Random(1))[0] < -40


def test_the_target_is_shown_close_up_while_a_volley_plays():
    game, battle = seated(chart(*fleets()), firing="A", instant=False)
    game.click("Engines")
    game.act("confirm")
    game.wait(0.3)
    area = Painter(game.app.display.surface).pixels(game.find("close-up").rect)
    frames = set()
    for _ in range(3):
        game.wait(0.2)
        frames.add(pygame.image.tobytes(game.app.display.surface.subsurface(area), "RGB"))
    assert len(frames) == 3
    assert game.scene.playback.under_fire == battle.snapshot.named("B").id


def test_projectors_can_be_aimed_at_but_are_not_offered_to_fire():
    first, second = (of_class(name, "interdictor-cruiser", at=(50, y)) for name, y in (("A", 50), ("B", 56)))
    game, battle = seated(chart([first], [second]), firing="A")
    target = battle.snapshot.named("B").ship_class
    projectors = ShipPart(Aim.WEAPONS, target.batteries[target.projectors[0]].name)
    globes = game.find("aim").hull.spots(projectors)
    game.click(globes[0].centre)
    assert len(globes) == 4
    assert part_aimed_at(game.scene.mode.shot) == projectors
    assert game.find_all(projectors.battery) == [game.find(projectors)]


def long_odds():
    """A volley at a shielded arc, which can have any outcome but will hardly harm the hull."""
    _, target = fleets(shields={"back": 30})
    return chart([ship("A", design(battery(guns={"turret": 24}, control="8D")))], target, set="match")


def test_the_damage_scale_is_in_view_in_the_smallest_window_for_a_hull_shot_and_an_aimed_one():
    game, _ = seated(long_odds(), firing="A", size=(1280, 720))
    for part in (HULL, ShipPart(Aim.ENGINES)):
        game.click(game.find(part))
        (scale,) = (each for each in game.widgets if (each.tip or "").startswith("Above: where the damage"))
        assert scale.seen.height == pytest.approx(scale.rect.height)


def test_outcomes_that_are_all_but_impossible_share_a_row_that_names_them():
    game, battle = seated(long_odds(), firing="A")
    game.click(game.find(HULL))
    odds = outcome_odds(plan_shot(battle.snapshot, game.scene.mode.shot))
    assert 0 < odds[Outcome.HEAVY] < odds[Outcome.LIGHT] < 0.001
    assert "Anything else" in game.text() and "Light damage" not in game.text()
    assert any("Light damage" in (each.tip or "") and "Heavy damage" in each.tip for each in game.widgets)


@pytest.mark.parametrize(("goal", "warned"), [(Goal.CAPTURE, True), (Goal.DESTROY, False)])
def test_a_shot_that_could_destroy_a_ship_that_must_be_taken_whole_says_so(goal, warned):
    prey = ship("B", design(battery(), hull="3D"), at=(50, 60))
    game, _ = seated(chart([ship("A", GUNSHIP)], [prey], objectives=(Objective(goal, ("B",)), None)), firing="A")
    game.click(game.find(HULL))
    assert ("you lose the battle" in game.text()) == warned


@pytest.mark.parametrize(("already", "least"), [(Level.INTACT, Level.SEVERE), (Level.HEAVY, Level.LIGHT)])
def test_a_shot_at_the_objectives_system_gives_its_chance_of_meeting_the_objective(already, least):
    objective = Objective(Goal.DISABLE, ("B",), Aim.FIRE_CONTROL, Level.SEVERE)
    game, battle = seated(chart(*fleets(fire_control=already), objectives=(objective, None), set="match"), firing="A")
    game.click(game.find(ShipPart(Aim.ENGINES)))
    assert "as your objective asks" not in game.text()
    game.click(game.find(ShipPart(Aim.FIRE_CONTROL)))
    odds = outcome_odds(plan_shot(battle.snapshot, game.scene.mode.shot))
    enough = sum(odds.get(outcome, 0) for outcome, level in LEVEL_OF.items() if level >= least)
    assert f"as your objective asks: {percent(enough)}." in game.text()
    assert not any(each.cut for each in game.widgets if each.words.endswith("D"))
