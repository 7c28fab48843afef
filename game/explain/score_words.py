"""A running score, its ground and its stakes, in words (16.4 to 16.6)."""

from game.battle.events import GroundScored, HarmScored
from game.battle.score import ground_in_play, harm_score, score
from game.battle.snapshot import BOTH_SIDES, Snapshot
from game.content.specs import MapSpec
from game.explain import words
from game.explain.log_line import Name, Sentence
from game.rules.rule_set import RuleSet
from game.rules.scoring import Ground


def ground_name(ground: Ground) -> str:
    """A piece of ground, to stand within a sentence."""
    if ground.name.startswith("The "):
        return f"the {ground.name.removeprefix('The ')}"
    return ground.name or f"the ground at {ground.position[0]:g}, {ground.position[1]:g}"


def ground_in_words(spec: MapSpec, rules: RuleSet) -> str:
    """The ground that scores, as in "the middle (60 a round)"; empty if there is none."""
    return words.listed(f"{ground_name(ground)} ({ground.points} a round)" for ground in ground_in_play(spec, rules))


def harm_sum(scored: HarmScored) -> str:
    """How harm came to its points, as in "25% of its stake of 300 is 75, less 30 for the 10% before"."""
    share = f"{scored.percent_after}% of its stake of {scored.stake}"
    if not scored.percent_before:
        return share
    in_all = scored.stake * scored.percent_after // 100
    return f"{share} is {in_all}, less {in_all - scored.points} for the {scored.percent_before}% before"


def harm_sentence(scored: HarmScored, after: Snapshot) -> Sentence:
    ship = after.ships[scored.ship]
    scorer = 1 - ship.side
    # Like every sentence that names a side, it suits a plural name too.
    parts = f"{scored.points} to ", Name(after.map.sides[scorer].name), " for ", Name(ship.name)
    return Sentence(ship.id, (*parts, f": {harm_sum(scored)}."), "16.4", side=scorer)


def ground_sentence(scored: GroundScored, spec: MapSpec) -> Sentence:
    ground = ground_name(scored.ground)
    stakes = scored.stakes
    if scored.side is None:
        first, second = (f"{side.name} {stake}" for side, stake in zip(spec.sides, stakes, strict=True))
        return Sentence(None, (f"Nobody holds {ground}: stakes of {first} and {second}.",), "16.5")
    ours, theirs = stakes[scored.side], stakes[1 - scored.side]
    against = f", with a stake of {ours} against {theirs}" if theirs else ""
    parts = f"{scored.ground.points} to ", Name(spec.sides[scored.side].name), f" for holding {ground}{against}."
    return Sentence(None, parts, "16.5", side=scored.side)


def scores_in_words(snapshot: Snapshot) -> str:
    """Both scores, as in "Amber 420, Blue 180"; empty where the rules keep none."""
    if not snapshot.rules.running_score:
        return ""
    return ", ".join(f"{snapshot.map.sides[side].name} {score(snapshot, side)}" for side in BOTH_SIDES)


def score_sum(snapshot: Snapshot, side: int) -> str:
    """Where a side's score came from, as in "300 for harm + 120 for ground"."""
    parts = [f"{harm_score(snapshot, side)} for harm"]
    if held := snapshot.ground_score.points[side]:
        parts.append(f"{held} for ground")
    if head_start := snapshot.map.sides[side].head_start:
        parts.append(f"a head start of {head_start}")
    return " + ".join(parts)
