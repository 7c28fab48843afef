"""The stages that follow a volley's outcome: the level that it leaves, what breaks, and ionization."""

from game.battle import events as ev
from game.content.maps.steps import Topic
from game.explain import words
from game.explain.bands import brief_outcome
from game.explain.volleys.account import VolleyAccount
from game.explain.volleys.stage import VolleyStage
from game.explain.words import count
from game.rules.damage import Level, Outcome
from game.rules.targeting import Aim


def compound_stage(volley: VolleyAccount) -> VolleyStage | None:
    """The new level of a system that was hit, or of a ship that was damaged already."""
    damaged = volley.caused(ev.Damaged)
    if damaged is None:
        return None
    outcome = Outcome[damaged.after.name]
    on_top = f"{words.LEVELS[damaged.hit]} on top of {damaged.before}."
    if damaged.aim is not Aim.HULL:
        return VolleyStage(
            Topic.SYSTEM,
            "What it costs",
            on_top if damaged.before else "It falls on the system, not the ship.",
            result=brief_outcome(outcome),
            note=words.AIMS[damaged.aim].lower(),
            rule="9.5",
            conclusion=f"{words.capitalised(words.system_consequence(damaged.aim, damaged.after, volley.rules))}.",
            outcome=outcome,
        )
    if not damaged.before or damaged.hit is Level.DESTROYED:
        return None
    still = "still " if damaged.after is damaged.before else ""
    return VolleyStage(
        Topic.COMPOUND,
        "Compound it",
        on_top,
        result=brief_outcome(outcome),
        note="its condition",
        rule="10.1",
        conclusion=f"{volley.target.name} is {still}{words.CONDITIONS[damaged.after]}.",
        outcome=outcome,
    )


def effect_stage(volley: VolleyAccount) -> VolleyStage | None:
    """The roll for effect, if the hit called for one."""
    rolled = volley.caused(ev.EffectRolled)
    if rolled is None:
        return None
    broken = words.capitalised(words.effect_name(rolled.effect, volley.rules))
    if rolled.countdown:
        broken += f" after {count(rolled.countdown.total, 'round')}"
    elif rolled.pick and (guns := volley.caused(ev.GunsDamaged)):
        broken = f"{len(guns.points)} {guns.battery} {words.GUN_STATES[guns.points[0]]}"
    if (ionized := volley.caused(ev.Ionized)) and ionized.frozen_for:
        broken += ", and frozen"
    return VolleyStage(
        Topic.EFFECT,
        "What breaks?",
        f"One die, in the {rolled.condition} column.",
        result=str(rolled.roll.total),
        note="effect roll",
        rule="10.2",
        conclusion=f"{broken}.",
        rolls=tuple(roll for roll in (rolled.roll, rolled.pick, rolled.countdown) if roll),
    )


def ionized_stage(volley: VolleyAccount) -> VolleyStage | None:
    """The ionized results that the hit gave, if any."""
    ionized = volley.caused(ev.Ionized)
    if ionized is None:
        return None
    return VolleyStage(
        Topic.IONIZED,
        "Ionize the controls",
        "Each result costs 1D of maneuver, fire control and damage.",
        result=words.signed_dice(-ionized.in_all),
        note=f"{count(ionized.in_all, 'result')} in all",
        rule="10.5" if ionized.frozen_for else "10.4",
        conclusion=f"Frozen for {count(ionized.frozen_for, 'round')}." if ionized.frozen_for else "",
        outcome=Outcome.IONIZED,
    )
