"""What the captain and the admiral know that the cadet does not."""

from dataclasses import replace

import pytest

from game.ai.matches import play, play_rounds
from game.ai.players import decide
from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.course import Jump
from game.battle.events import AsteroidsRolled, VolleyFired
from game.battle.orders import Advance, GiveTurn, Move
from game.battle.snapshot import Ending, Phase
from game.battle.steering import held_course
from game.content import library
from game.content.specs import Goal, Objective
from game.rules.damage import Level
from game.rules.geometry import Arc, Edge
from game.rules.movement import EVADING, FIRING, Stance
from game.rules.repairs import JobKind
from game.rules.scoring import Ground
from game.rules.targeting import Aim
from game.rules.terrain import Terrain, TerrainKind
from tests.battle.builder import battery, chart, design, edit, ship, start
from tests.benchmarks.fleets import facing_lines

thinkers = pytest.mark.parametrize("level", ["captain", "admiral"])
HULK = design(battery(damage="1D", guns={"turret": 1}), space=0, hull="3D", shields="3D")
FIRST, LAST = {"command": "1D"}, {"command": "9D"}


def volleys(battle, side):
    fired = [event.plan for entry in battle.history for event in entry.events if isinstance(event, VolleyFired)]
    return [plan for plan in fired if battle.start.ships[plan.shot.attackers[0]].side == side]


def first_course(level, battle, name):
    """The enemy holds its course until it is this ship's turn."""
    battle.do(Advance())
    while battle.snapshot.named(name).id not in (group := battle.snapshot.acting).ships:
        battle.do(Move(tuple(held_course(battle.snapshot, each) for each in battle.snapshot.members(group))))
    return decide(level, battle.snapshot).courses[0]


def first_shot(level, battle):
    battle.do(GiveTurn(0, Phase.FIRE, command_roll=20))
    return decide(level, battle.snapshot).shot


@thinkers
def test_it_turns_its_broadside_to_the_enemy(level):
    broadside = design(battery(guns={"left": 12, "right": 12}, damage="8D"), maneuver="3D")
    battle = play(chart([ship("A", broadside)], [ship("B", HULK, (50, 62))], rounds=1), (level, "cadet"), 1)
    assert volleys(battle, 0)[0].attacks[0].arc in (Arc.LEFT, Arc.RIGHT)


@thinkers
def test_moving_last_it_finds_the_bare_arc(level):
    raider = ship("A", design(battery(), space=8, maneuver="3D"), (53, 55), 180, speed=4, crew=LAST)
    battle = start([raider], [ship("B", HULK, crew=FIRST)])
    course = first_course(level, battle, "A")
    after = battle.do(Move((course,))).after
    assert after.named("B").arc_toward(after.named("A").position) is not Arc.FRONT


@thinkers
def test_it_goes_for_vitals_when_the_hull_is_too_thick(level):
    battle = start([ship("A", design(battery(guns={"turret": 4})), crew={"gunnery": "8D"})], [ship("B", at=(50, 52))])
    assert first_shot(level, battle).vital >= 2


@thinkers
def test_it_repairs_and_brings_up_backups_on_the_threatened_arc(level):
    battle = start([ship("A", design(battery(), shields="3D", backup="2D"))], [ship("B", at=(50, 60), heading=180)])
    shields = battle.snapshot.named("A").shields
    edit(battle, "A", shields._replace(split=shields.split._replace(front=10)))
    course = first_course(level, battle, "A")
    assert course.repair.kind is JobKind.SHIELDS
    assert course.backup is not None


@thinkers
def test_a_starfighter_evades_under_a_star_destroyers_guns(level):
    fighter = ship("A", library.ship_class("x-wing"), (50, 70), 180, speed=4)
    battle = start([fighter], [ship("B", library.ship_class("imperial-star-destroyer"))])
    assert first_course(level, battle, "A").stance in EVADING


@thinkers
def test_it_beats_a_starfighter_that_always_evades(level):
    wins = []
    for seed in range(8):
        battle = Battle(facing_lines(["tie-interceptor"], ["tie-interceptor"]), seed)
        while not (snapshot := battle.snapshot).turn.result:
            evader = snapshot.acting and snapshot.acting.side == 1
            order = decide("cadet" if evader else level, snapshot)
            if evader and isinstance(order, Move) and not snapshot.ships[1].frozen and order.courses[0].speed:
                order = Move((order.courses[0]._replace(stance=Stance.EVASIVE),))
            battle.do(order)
        wins.append(snapshot.turn.result.winner)
    assert wins.count(0) >= 6


@thinkers
@pytest.mark.parametrize("edge", [None, Edge.WEST])
def test_it_escapes_by_a_jump_or_by_the_named_edge(level, edge):
    runner = ship("A", design(battery(), space=6, hyperdrive=edge is None), (30, 50), 0)
    spec = chart([runner], [ship("B", HULK, (90, 50))], objectives=(Objective(Goal.ESCAPE, ("A",), edge=edge), None))
    snapshot = play(spec, (level, "cadet"), 1).snapshot
    assert snapshot.turn.result == (0, Ending.OBJECTIVE)
    assert snapshot.named("A").presence == ((Fate.LEFT, edge) if edge else (Fate.JUMPED, None))


@thinkers
def test_it_stops_and_boards_what_it_must_capture_though_it_could_kill_it(level):
    hunter = ship("A", design(battery(damage="8D"), space=6, hull="6D"), (30, 50), 90, crew={"gunnery": "7D"})
    prize = ship("B", design(space=2, hull="2D"), (45, 50), 90, crew={"repair": None})
    spec = chart([hunter], [prize], objectives=(Objective(Goal.CAPTURE, ("B",)), None))
    battle = play(spec, (level, "cadet"), 1)
    assert battle.snapshot.named("B").presence.fate is Fate.CAPTURED
    assert volleys(battle, 0)[0].shot.aim is Aim.ENGINES


@thinkers
@pytest.mark.parametrize("aim", [Aim.ENGINES, Aim.MANEUVER, Aim.FIRE_CONTROL, Aim.COMMAND, Aim.WEAPONS])
def test_it_aims_at_what_it_must_disable(level, aim):
    what = {"battery": "Gun", "guns": 1} if aim is Aim.WEAPONS else {"system": aim, "level": Level.HEAVY}
    sniper = ship("A", design(battery(damage="12D")), (50, 45), crew={"gunnery": "8D"})
    spec = chart([sniper], [ship("B", HULK)], objectives=(Objective(Goal.DISABLE, ("B",), **what), None))
    battle = play(spec, (level, "cadet"), 1)
    assert battle.snapshot.turn.result == (0, Ending.OBJECTIVE)
    assert aim in {plan.shot.aim for plan in volleys(battle, 0)}


@thinkers
def test_a_poor_pilot_keeps_out_of_a_deadly_asteroid_field(level):
    field = Terrain(TerrainKind.ASTEROIDS, (50, 50), 6, 30)
    raider = ship("A", design(battery(damage="8D", reach="2/4/6"), space=4, maneuver="3D"), (36, 51), 90)
    battle = play(chart([raider], [ship("B", HULK, (66, 50))], terrain=[field], rounds=15), (level, "cadet"), 1)
    assert not [event for entry in battle.history for event in entry.events if isinstance(event, AsteroidsRolled)]
    assert volleys(battle, 0)


def test_the_admiral_keeps_back_guns_that_a_target_does_not_need():
    big = ship("A", design(battery(guns={"front": 40}, damage="5D")), crew={"gunnery": "6D"})
    small = [ship(name, design(hull="2D"), (x, 60)) for name, x in (("B", 48), ("C", 52))]
    assert first_shot("captain", start([big], small)).guns is None
    assert first_shot("admiral", start([big], small)).guns < 30


def test_the_admiral_masks_shields_with_ion_fire_before_its_broadside():
    guns = battery("Beam", guns={"turret": 20}, damage="4D"), battery("Ion", "ion", guns={"turret": 10}, damage="4D")
    target = ship("B", design(hull="4D", shields="2D", maneuver="5D"), (50, 60), 180)
    battle = start([ship("A", design(*guns), crew={"gunnery": "3D"})], [target])
    assert first_shot("admiral", battle).battery == "Ion"


def test_the_admiral_refuses_an_even_exchange_unless_it_fires_first():
    def stances(level, ours, theirs):
        def line(name, y, heading, crew):
            destroyer = library.ship_class("imperial-star-destroyer")
            return [
                ship(f"{name}{n}", destroyer, (45 + 4 * n, y), heading, speed=1, group=name, crew=crew)
                for n in range(3)
            ]

        battle = start(line("A", 40, 0, ours), line("B", 60, 180, theirs), tractor_limit=True)
        return first_course(level, battle, "A0").stance

    moves_first = {"command": "0D+20"}
    moves_last = {"command": "0D+30"}
    assert stances("captain", moves_first, moves_last) in FIRING
    assert stances("admiral", moves_first, moves_last) is Stance.FULL_EVASIVE
    assert stances("admiral", moves_last, moves_first) in FIRING


@pytest.mark.parametrize("players", [("captain", "cadet"), ("admiral", "captain")])
def test_each_level_beats_the_one_below(players):
    won = 0
    for spec in (facing_lines(*[["x-wing"] * 2] * 2), facing_lines(*[["imperial-star-destroyer"] * 2] * 2)):
        for seed in range(12):
            won += play(spec, players[:: 1 - 2 * (seed % 2)], seed).snapshot.turn.result.winner == seed % 2
    assert won >= 16


def test_a_capital_ship_turns_back_for_the_ground_before_it_is_out_of_it():
    destroyer = library.ship_class("victory-ii-star-destroyer")
    fleets = [ship("A", destroyer, (46, 50), 90, speed=4)], [ship("B", design(space=0, hull="30D"), (5, 95))]
    spec = replace(chart(*fleets, set="match", rounds=20), ground=(Ground((50, 50), 7, 60),))
    snapshot = play(spec, ("admiral", "cadet"), 1).snapshot
    assert snapshot.turn.round > 8
    assert snapshot.ground_score.points == (60 * snapshot.turn.round, 0)


@pytest.mark.parametrize(("jump_rounds", "jump"), [(5, Jump.PLOT), (6, None)])
def test_a_hurt_ship_plots_no_jump_that_cannot_be_ready_in_time(jump_rounds, jump):
    hurt = ship("A", design(battery(), hyperdrive=True), damage={"condition": Level.HEAVY})
    battle = start([hurt], [ship("B", HULK, (50, 62))], rounds=5, jump_rounds=jump_rounds)
    assert first_course("captain", battle, "A").jump is jump


def test_the_admiral_finds_a_volley_that_takes_a_whole_squadron():
    crew = {"gunnery": "8D", "command": "7D"}
    b_wing, frigate = library.ship_class("b-wing"), library.ship_class("lancer-frigate")
    squadron = [ship(f"B{n}", b_wing, (62, 38 + 3 * n), 270, speed=4, group="B", crew=crew) for n in range(9)]
    quarry = ship("Frigate", frigate, (43, 50), 90, speed=2, crew={"gunnery": "2D"})
    disable = Objective(Goal.DISABLE, ("Frigate",), system=Aim.ENGINES, level=Level.SEVERE)
    spec = chart(squadron, [quarry], objectives=(disable, None), rounds=10, set="match")
    openings = set()
    for seed in range(4):
        battle = Battle(spec, seed)
        play_rounds(battle, ("admiral", "cadet"), 1)
        openings |= {(plan.shot.battery, len(plan.shot.attackers)) for plan in volleys(battle, 0)}
    assert ("Ion Cannon", 9) in openings


def test_the_admiral_turns_ahead_of_a_fugitive_and_not_toward_it():
    hunter = ship("Hunter", design(battery(damage="7D"), space=6), (52, 30), 0, speed=4)
    fugitive = ship("Fugitive", design(battery(damage="1D"), space=6), (62, 38), 240, speed=3)

    def first_turn(edge):
        objectives = Objective(Goal.DESTROY, ("Fugitive",)), Objective(Goal.ESCAPE, ("Fugitive",), edge=edge)
        battle = start([hunter], [fugitive], objectives=objectives, set="match", jump_rounds=20)
        battle.do(Advance())
        return decide("admiral", battle.snapshot, side=0).courses[0].turn

    assert first_turn(Edge.WEST) < 0 < first_turn(Edge.EAST)


@pytest.mark.parametrize("east, north", [(1.0, 0.3), (0.6, 0.3), (0.3, 0.15)])
def test_moving_first_the_admiral_does_not_sit_beside_a_starfighter_that_can_turn_on_the_spot(east, north):
    x_wing = library.ship_class("x-wing")
    ours = ship("A", x_wing, (50 + east, 50 + north), 250, crew=FIRST)
    battle = start([ours], [ship("B", x_wing, crew=LAST)])
    assert first_course("admiral", battle, "A").stance in EVADING
