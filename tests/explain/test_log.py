"""Whole battles, under every option: each sentence and each explanation must add up as it is shown."""

import re
from dataclasses import replace
from functools import cache
from random import Random
from typing import get_args

import pytest

from game.battle import events as ev
from game.battle import orders
from game.battle.battle import Battle
from game.battle.components import Boost, Fate, Presence
from game.battle.snapshot import Phase, opening
from game.content.maps.rules_table import shipped_rules
from game.content.maps.steps import Topic
from game.content.specs import Role, Station
from game.explain.encounter_words import EncounterEvent
from game.explain.log import lines_of
from game.explain.log_line import Name
from game.explain.rulebook import rulebook
from game.explain.volleys.account import volleys_of
from game.explain.volleys.luck import luck_of
from game.explain.volleys.stages import stages_of
from game.rules.dice import Dice
from game.rules.rolls import Purpose
from game.rules.rule_set import BOOK, MATCH, TABLE, DamageRule, ScaleRule
from game.rules.targeting import Aim
from tests.battle.chaos import fight, random_map
from tests.explain.battles import KINDS, ODD, entry_of, fire

KIRA = Station(Role.PILOT, "Kira", Dice(5))
RULES = {
    "shipped": {},
    "book": {"damage": DamageRule.BOOK},
    "no relative speed": {"relative_speed": False},
    "sampling": {"sample_rolls": True},
    "wild die": {"wild_die": True},
    "sampling and wild die": {"sample_rolls": True, "wild_die": True},
    "the rest": {"freeze_at": 1, "tractor_limit": True, "jump_rounds": 1},
    "odd": ODD.by_key(),
    "odd caps": ODD._replace(
        scale=ScaleRule.CAPS, cap_to_hit=4, cap_damage=5, group_against_starfighters=True
    )._asdict(),
    "the book set": BOOK._asdict(),
    "the match set": MATCH._asdict(),
}


@cache
def history(option):
    entries = []
    for seed in range(8):
        rng = Random(f"{option} {seed}")
        battle = Battle(opening(random_map(rng)).under(shipped_rules()._replace(**RULES[option])), seed)
        entries += fight(battle, rng)
    return entries


def number(text):
    return int(text.replace("−", "-"))


def code(text):
    dice, pips = re.fullmatch(r"(?:([+−]?\d+)D)?([+−]?\d+)?", text).groups()
    return number(dice or "0"), number(pips or "0")


def summed(values):
    return tuple(map(sum, zip(*map(code, values), strict=True)))


def check_throw(text, request):
    """As in "6*→3 + 2 + 1 pip = 6, hit"."""
    addition, total = re.fullmatch(r"(.*) = (−?\d+)(?:, hit|, miss)?", text).groups()
    parts = [
        number(re.search(r"−?\d+", part.split("→")[-1])[0]) for part in addition.replace(" − ", " + −").split(" + ")
    ]
    assert sum(parts) == number(total)
    for shown, counts in re.findall(r"(\d)\*?→(\d)", addition):
        assert int(counts) == request.cap < int(shown) or (counts == "0" and request.wild)


@pytest.mark.parametrize("option", RULES)
def test_the_log_gives_every_roll_and_each_adds_up(option):
    throws = 0
    for entry in history(option):
        lines = lines_of(entry)
        assert sorted(roll.request.number for line in lines for roll in line.rolls) == [
            r.request.number for r in entry.rolls
        ]
        for line in lines:
            assert line.text.endswith(".")
            assert not line.rule or line.rule in rulebook(TABLE)
            for detail in line.details:
                request = detail.roll.request
                if request.purpose is not Purpose.PICK:
                    assert summed(term.split()[-1] for term in detail.terms.split(", ")) == request.code
                for text in detail.throws if request.code.dice else ():
                    check_throw(text, request)
                    throws += 1
                if request.purpose is Purpose.TO_HIT and len(detail.throws) == request.guns:
                    assert sum(text.endswith("hit") for text in detail.throws) == detail.roll.total
    assert throws > 300


def check_explanation(volley):
    stages = {stage.topic: stage for stage in stages_of(volley)}
    for stage in stages.values():
        assert stage.rule in rulebook(TABLE)
        for each in stage.sums:
            assert summed(value for _, value, _ in each.items) == code(each.total)
        if worked := re.search(r": (−?\d+) − (−?\d+)$", stage.note):
            assert number(worked[1]) - number(worked[2]) == number(stage.result)
    assert any(stage.conclusion for stage in stages.values())
    if pool := stages.get(Topic.POOL):
        assert summed(pool.note.split(" + ")) == code(pool.result)
        assert code(pool.note.split(" + ")[1]) == (
            volley.rules.further_hit_dice * (int(stages[Topic.HIT].result) - 1),
            0,
        )
    if compare := stages.get(Topic.COMPARE):
        damage = sum(number(stages[topic].result) for topic in (Topic.ROLL, Topic.BONUS) if topic in stages)
        assert f": {damage} − " in compare.note
    if (scale := stages.get(Topic.SCALE)) and volley.by_points and not volley.dice_are_private:
        through, percent, hull = map(int, re.findall(r"\d+", scale.caption))
        assert -0.5 < percent - 100 * through / hull <= 0.5
        assert through == number(stages.get(Topic.SPLIT, compare).result)


def check_curve(volley):
    luck = luck_of(volley)
    assert sum(luck.chances.values()) == pytest.approx(1)
    assert sum(zone.chance for zone in luck.zones) == pytest.approx(1)
    if volley.fired.damage and not volley.dice_are_private:
        ends = [zone.least for zone in luck.zones[1:]] + [float("inf")]
        for zone, end in zip(luck.zones, ends, strict=True):
            bars = sum(chance for value, chance in luck.chances.items() if zone.least <= value < end)
            assert bars == pytest.approx(zone.chance, abs=1e-9)
            assert (zone.least <= luck.rolled < end) == (zone.outcome is volley.verdict.outcome)


@pytest.mark.parametrize("option", RULES)
def test_every_explanation_in_whole_battles_adds_up(option):
    volleys = [volley for entry in history(option) for volley in volleys_of(entry)]
    assert len(volleys) > 20
    for volley in volleys:
        check_explanation(volley)
    for volley in volleys[:60]:
        check_curve(volley)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_volley_adds_up(kind):
    for volley in volleys_of(entry_of(kind)):
        check_explanation(volley)
        check_curve(volley)


def test_those_battles_have_every_kind_of_event_and_the_kinds_of_volley_every_stage():
    told = {type(line.event) for option in RULES for entry in history(option) for line in lines_of(entry)}
    told_elsewhere = {ev.ForcePointSpent, ev.CharacterPointsSpent, ev.RefereeActed, *get_args(EncounterEvent)}
    assert told == set(get_args(ev.Event)) - told_elsewhere
    topics = {stage.topic for kind in KINDS for volley in volleys_of(entry_of(kind)) for stage in stages_of(volley)}
    assert topics == set(Topic)


def test_a_volley_marks_its_names_and_its_typed_rolls():
    line = lines_of(entry_of("typed"))[0]
    assert (
        line.text
        == "Relentless hits Lantern with 15 of 20 Turbolaser guns. 19D rolls 84 against 56: light damage (22%)."
    )
    assert [part for part in line.parts if isinstance(part, Name)] == ["Relentless", "Lantern"]
    assert (line.tag, line.side, line.rule, line.typed) == ("Fire", 0, "8.1", True)
    assert "Typed in." in line.details[1].notes
    assert not lines_of(entry_of("heavy"))[0].typed


def test_a_result_that_the_referee_lowered_is_told_as_any_other_but_for_its_dice():
    entry = entry_of("lowered")
    line, (volley,) = lines_of(entry)[0], volleys_of(entry)
    assert re.fullmatch(r"Relentless hits Lantern with \d+ of 20 Turbolaser guns: light damage\.", line.text)
    stages = stages_of(volley)
    assert [stage.topic for stage in stages] == [Topic.HIT, Topic.SCALE, Topic.EFFECT]
    assert stages[1].conclusion == "Lantern is lightly damaged."
    shown = [*line.rolls, *(roll for stage in stages for roll in stage.rolls)]
    assert {roll.request.purpose for roll in shown} <= {Purpose.TO_HIT, Purpose.EFFECT, Purpose.PICK}
    assert (luck_of(volley).axis, luck_of(volley).rolled) == ("hits", volley.fired.hits)
    assert all(0 < zone.chance < 1 for zone in luck_of(volley).zones)


def test_the_named_guns_of_each_volley_are_as_the_battle_left_them():
    aimed = {"aim": Aim.WEAPONS, "aim_battery": "Turbolaser", "aim_guns": 3, "apart": 9}
    singly = fire(
        lambda volley: sum(isinstance(event, ev.GunsDamaged) for event in volley.earlier) > 1,
        rules={"damage": "book"},
        order={"volleys": 8},
        state={"heading": 0},
        **aimed,
    )
    for entry in (entry_of("counter-battery"), singly):
        damage = list(entry.before.ships[1].arcs.batteries[0].damage)
        for volley in volleys_of(entry):
            for place, gun in zip(volley.plan.guns_named, volley.named_guns(), strict=True):
                assert gun.before == damage[place]
                damage[place] = gun.after
        assert any(damage)
        assert tuple(damage) == entry.after.ships[1].arcs.batteries[0].damage


def test_each_of_several_single_shots_meets_the_shields_that_the_last_one_left():
    entries = [entry for entry in history("book") if len(volleys_of(entry)) > 1]
    worn = 0
    for entry in entries:
        for volley in volleys_of(entry):
            lost = volley.caused(ev.ShieldsLost)
            assert lost is None or lost.before == volley.target.shields.split
            worn += volley.target.shields.split != entry.before.ships[volley.target.id].shields.split
    assert worn


def test_each_act_of_a_referee_is_marked_and_told():
    start = entry_of("heavy").before
    battle, frigate = Battle(start, 1), start.ships[1]
    acts = [
        (orders.SetBoosts(0, (Boost("Luck", Purpose.TO_HIT, 2),)), "gives Relentless a modifier: Luck (to hit +2D)."),
        (orders.GiveTurn(1, Phase.FIRE), "gives Lantern a turn to fire."),
        (orders.EditShip(1, (frigate.velocity._replace(speed=1),)), "changes Lantern: speed 3 → 1."),
        (orders.EditShip(1, (frigate.crew._replace(stations=(KIRA,)),)), "Aboard Lantern, Kira takes the helm."),
        (orders.EditShip(1, (frigate.crew,)), "Aboard Lantern, Kira leaves."),
        (orders.RepairNow(1), "lets Lantern make its repairs now."),
        (orders.Reroll(1, 0), "has a roll against Lantern made again."),
        (orders.AddShip(1, replace(start.map.sides[1].ships[0], name="Beacon")), "adds Beacon (Nebulon-B Frigate)."),
        (orders.EditShip(1, (Presence(Fate.RESERVE),)), "removes Lantern."),
        (orders.SetRules(start.rules._replace(wild_die=True)), "changes the rules: wild_die = true."),
        (orders.TakeBack(0), "takes play back, to round 1."),
    ]
    assert {type(order) for order, _ in acts} == set(get_args(orders.RefereeOrder))
    for order, words in acts:
        line = lines_of(battle.do(order))[0]
        assert (line.tag, line.text) == ("Referee", words if words[0].isupper() else f"The referee {words}")


def test_the_log_says_what_an_objective_came_to_and_when_a_hold_still_stands():
    lines = [(entry, line) for option in RULES for entry in history(option) for line in lines_of(entry)]
    for entry, line in lines:
        if isinstance(line.event, ev.HoldEnded):
            captive = entry.after.ships[line.event.ship]
            assert ("still holds it" in line.text) == (captive.present and captive.held)
    assert any("still holds it" in line.text for _, line in lines)
    won = [line.text for _, line in lines if isinstance(line.event, ev.BattleEnded) and line.rule == "13.3"]
    assert any(re.search(r": \w.* (was destroyed|got away|held out)\.", text) for text in won)
