"""A volley told in stages, each with a caption and one result. The window draws them and the terminal prints them."""

from game.battle import events as ev
from game.content.maps.steps import Topic
from game.explain import words
from game.explain.bands import brief_outcome
from game.explain.roll_words import sample_of
from game.explain.rulebook import rule_of_outcome
from game.explain.volleys.account import VolleyAccount
from game.explain.volleys.harm_stages import compound_stage, effect_stage, ionized_stage
from game.explain.volleys.stage import VolleyStage
from game.explain.volleys.sums import Sum, defence_sum, dice_sum, to_hit_sums
from game.explain.words import MINUS, count, number
from game.rules.damage import LEVEL_OF, Outcome
from game.rules.dice import SIDES, Dice
from game.rules.modifiers import Source
from game.rules.rolls import Roll
from game.rules.shields import Split
from game.rules.targeting import SYSTEMS
from game.rules.weapons import GUN_INOPERABLE, Kind

# The stages that come before a volley has cost the target anything.
_BEFORE_HARM = (Topic.HIT, Topic.POOL, Topic.ROLL, Topic.HULL, Topic.BONUS, Topic.COMPARE)


def stages_of(volley: VolleyAccount) -> list[VolleyStage]:
    """The stages that this volley went through, in order."""
    damage = volley.fired.damage
    if damage is None:
        return [_hit(volley)]
    judging = [_result_alone(volley)] if volley.dice_are_private else _judging(volley, damage)
    stages = [_hit(volley), *judging, compound_stage(volley), effect_stage(volley) or ionized_stage(volley)]
    return [stage for stage in stages if stage]


def _judging(volley: VolleyAccount, damage: Roll) -> list[VolleyStage | None]:
    """The stages from the hits to the outcome, with None for each that does not apply."""
    plan = volley.plan
    hull = volley.fired.hull
    return [
        _pool(volley, damage) if plan.guns > 1 else None,
        _roll(volley, damage),
        _hull(volley, hull) if hull else None,
        _bonus(volley) if plan.bonus else None,
        _compare_points(volley) if volley.by_points else _compare_rolls(volley),
        _split(volley) if volley.by_points and volley.verdict.shields_lost else None,
        _guns(volley) if volley.verdict.gun_points else _scale(volley),
    ]


def shields_at(volley: VolleyAccount, topic: Topic) -> Split:
    """The target's shields once the stage on this topic has been told."""
    if topic in _BEFORE_HARM:
        return volley.target.shields.split
    return volley.shields_after(with_effect=topic is Topic.EFFECT)


def _conclusion(volley: VolleyAccount) -> str:
    """What the hit itself does, before any compounding."""
    name = volley.target.name
    aim = volley.plan.shot.aim
    outcome = volley.verdict.outcome
    if outcome in LEVEL_OF:
        if aim in SYSTEMS:
            severity = "fatal" if outcome is Outcome.DESTROYED else outcome
            return f"A {severity} hit on its {words.AIMS[aim].lower()}."
        if volley.plan.level and outcome is not Outcome.DESTROYED:
            return f"A {outcome} hit."
        return f"{name} is {words.CONDITIONS[LEVEL_OF[outcome]]}."
    if outcome is Outcome.HELD:
        return f"{name} is held, at speed 0."
    if outcome in (Outcome.NONE, Outcome.SHIELDS):
        return "Only the shields suffer." if volley.verdict.shields_lost else f"{name} is unharmed."
    return f"{name} is ionized."


def _cap_sentence(cap: int) -> str:
    """A sentence to end a caption with, if dice are capped."""
    return f" Each die counts {cap} at most." if cap < SIDES else ""


def _adding_sentence(roll: Roll) -> str:
    """A sentence to end a caption with, on how a roll's dice come to its total."""
    if roll.request.cap < SIDES:
        return _cap_sentence(roll.request.cap)
    if not any(throw.faces for throw in roll.answer.throws):
        return " Its total was typed in." if roll.given else ""
    return " The first die is wild." if roll.request.wild else " Add up the faces."


def _first_hit_sums(volley: VolleyAccount) -> tuple[Sum, ...]:
    """The weapon's damage itemised, if anything changed it."""
    terms = volley.plan.damage_terms
    return (dice_sum("First hit", terms),) if len(terms) > 1 else ()


def _hit(volley: VolleyAccount) -> VolleyStage:
    plan = volley.plan
    rolls = volley.fired.hit_rolls
    hits = volley.fired.hits
    guns = "Each gun" if plan.guns > 1 else "The gun"
    caption = f"{guns} rolls {words.pools(plan)} and needs {words.difficulties(plan)}."
    caption += _cap_sentence(plan.caps.to_hit)
    rule = "1.4" if plan.caps.to_hit < SIDES else "6.1"
    if any(sample_of(roll) for roll in rolls):
        caption += " A sample stands for them all."
        rule = "14.3"
    elif len(plan.attacks) > 1:
        caption = f"{len(plan.attacks)} ships combine. {caption}"
        rule = "7.3"
    one_guns_result = "Hit" if hits else "Miss"
    return VolleyStage(
        Topic.HIT,
        "Roll to hit",
        caption,
        result=str(hits) if plan.guns > 1 else one_guns_result,
        note=f"of {plan.guns} guns hit" if plan.guns > 1 else "one gun",
        rule=rule,
        conclusion="" if hits else _conclusion(volley),
        sums=to_hit_sums(plan, volley.rules),
        rolls=rolls,
    )


def _result_alone(volley: VolleyAccount) -> VolleyStage:
    """The outcome, in place of the stages that would show how the dice came to another."""
    outcome = volley.verdict.outcome
    return VolleyStage(
        Topic.SCALE,
        "The result",
        "This is what the hit did.",
        result=brief_outcome(outcome),
        note=words.consequence(outcome, volley.plan.shot.aim, volley.rules),
        rule=rule_of_outcome(outcome, volley.plan),
        conclusion=_conclusion(volley),
        outcome=outcome,
    )


def _pool(volley: VolleyAccount, damage: Roll) -> VolleyStage:
    first = volley.plan.damage
    pool = damage.request.code
    further = Dice(volley.plan.further_hit_dice)
    return VolleyStage(
        Topic.POOL,
        "Pool the hits",
        f"The first hit brings the weapon’s {words.code(first)}. Every further hit adds {further}.",
        result=words.code(pool),
        note=f"{words.code(first)} + {pool.dice - first.dice}D",
        rule="7.1",
        sums=_first_hit_sums(volley),
    )


def _roll(volley: VolleyAccount, damage: Roll) -> VolleyStage:
    pooled = volley.plan.guns > 1
    pool = words.code(damage.request.code)
    caption = "One roll serves the whole volley." if pooled else f"The weapon rolls its {pool}."
    return VolleyStage(
        Topic.ROLL,
        "Roll the damage",
        caption + _adding_sentence(damage),
        result=number(damage.total),
        note=f"damage, on {pool}",
        rule="1.4" if damage.request.cap < SIDES else "7.1",
        sums=() if pooled else _first_hit_sums(volley),
        rolls=(damage,),
    )


def _hull(volley: VolleyAccount, hull: Roll) -> VolleyStage:
    plan = volley.plan
    dice = "hull and shield dice" if plan.defence.shields else "hull dice alone"
    return VolleyStage(
        Topic.HULL,
        "Roll the hull",
        f"The target rolls its {dice}.{_adding_sentence(hull)}",
        result=number(hull.total),
        note=f"hull roll, on {words.code(hull.request.code)}",
        rule="1.4" if hull.request.cap < SIDES else "8.2",
        sums=(defence_sum(plan),) if len(plan.defence_terms) > 1 else (),
        rolls=(hull,),
    )


def _bonus(volley: VolleyAccount) -> VolleyStage:
    bonus = volley.fired.bonus
    dice = Dice(volley.plan.bonus)
    title = "Does it penetrate?"
    if bonus is None:
        caption = f"No: the shields stop it. This aim’s +{dice} is not rolled."
        return VolleyStage(Topic.BONUS, title, caption, result="+0", note="no bonus", rule="9.2")
    why = "it gets through the shields" if volley.plan.defence.shields else "that arc has no shields"
    return VolleyStage(
        Topic.BONUS,
        title,
        f"Yes: {why}. This aim adds {dice}.",
        result=words.signed(bonus.total),
        note=f"damage is now {volley.damage}",
        rule="9.2",
        rolls=(bonus,),
    )


def _compare_points(volley: VolleyAccount) -> VolleyStage:
    plan = volley.plan
    excess = volley.verdict.excess
    if excess <= 0:
        caption = f"It takes more than {volley.resistance} to do any harm."
    elif volley.verdict.outcome is Outcome.NONE:
        caption = "What is left over is too little to do any harm."
    elif plan.defence.shields:
        caption = "They resist together. Only what is left over does any harm."
    elif plan.defence.kind is Kind.ION and volley.rules.ion_ignores_shields:
        caption = "Ion fire ignores shields. Only what is left over does any harm."
    else:
        caption = "No shields count on that arc. Only what is left over does any harm."
    modified = any(term.source not in (Source.HULL, Source.SHIELDS) for term in plan.defence_terms)
    return VolleyStage(
        Topic.COMPARE,
        "Beat shields and hull" if plan.defence.shields else "Beat the hull",
        caption,
        result=number(excess),
        note=f"excess: {volley.damage} {MINUS} {volley.resistance}",
        rule=rule_of_outcome(Outcome.NONE, plan),
        conclusion=_conclusion(volley) if volley.verdict.outcome is Outcome.NONE else "",
        sums=(defence_sum(plan),) if modified else (),
    )


def _compare_rolls(volley: VolleyAccount) -> VolleyStage:
    plan = volley.plan
    outcome = volley.verdict.outcome
    if plan.defence.kind is Kind.TRACTOR:
        caption = "Only a higher hull roll escapes."
    elif outcome is Outcome.NONE:
        caption = "The hull roll holds." if volley.verdict.excess <= 0 else "The margin is too small to harm a gun."
    else:
        caption = "The margin is the damage less the hull roll."
    return VolleyStage(
        Topic.COMPARE,
        "Compare the rolls",
        caption,
        result=number(volley.verdict.excess),
        note=f"margin: {volley.damage} {MINUS} {volley.resistance}",
        rule=rule_of_outcome(outcome, plan),
        conclusion=_conclusion(volley) if outcome in (Outcome.NONE, Outcome.HELD) else "",
        outcome=outcome if outcome is Outcome.HELD else None,
    )


def _split(volley: VolleyAccount) -> VolleyStage:
    verdict = volley.verdict
    limit = volley.plan.defence.shield_limit
    title = "Split the excess"
    # Against a great hull, hull damage can round to 0%, and then too no scale is read.
    conclusion = _conclusion(volley) if verdict.outcome is Outcome.SHIELDS else ""
    if not verdict.hull_damage:
        return VolleyStage(
            Topic.SPLIT,
            title,
            f"Shields soak it first, {limit} at most.",
            result=str(verdict.shields_lost),
            note="shield points lost",
            rule="8.1",
            conclusion=conclusion,
            outcome=Outcome.SHIELDS,
        )
    return VolleyStage(
        Topic.SPLIT,
        title,
        f"Shields soak it first, up to what they have ({limit} at most). Hull takes the rest.",
        result=str(verdict.hull_damage),
        note=f"to hull: {verdict.excess} {MINUS} {verdict.shields_lost}",
        rule="8.1",
        conclusion=conclusion,
    )


def _scale(volley: VolleyAccount) -> VolleyStage | None:
    plan = volley.plan
    verdict = volley.verdict
    outcome = verdict.outcome
    if outcome in (Outcome.NONE, Outcome.HELD) or (volley.by_points and outcome is Outcome.SHIELDS):
        return None
    if volley.by_points:
        caption = f"{verdict.hull_damage} is {verdict.hull_percent}% of the hull value, {plan.defence.hull_value}."
        result = f"{verdict.hull_percent}%"
        note = words.outcome_name(outcome, plan.shot.aim).lower()
    else:
        caption = f"A margin of {verdict.excess} falls in this band."
        result = brief_outcome(outcome)
        note = words.consequence(outcome, plan.shot.aim, volley.rules) or f"margin {verdict.excess}"
        if outcome is Outcome.SHIELDS and (lost := volley.caused(ev.ShieldsLost)):
            note = f"{count(lost.before.total - lost.after.total, 'point')} lost"
    rule = rule_of_outcome(outcome, plan)
    return VolleyStage(Topic.SCALE, "Read the scale", caption, result, note, rule, _conclusion(volley), outcome)


def _guns(volley: VolleyAccount) -> VolleyStage:
    guns = volley.named_guns()
    out = sum(gun.after >= GUN_INOPERABLE for gun in guns)
    points = count(volley.verdict.gun_points, "point")
    if (each := volley.plan.defence.damage_a_gun_point) > 1:
        points += f", one for each {each} of {'hull damage' if volley.by_points else 'margin'}"
    return VolleyStage(
        Topic.GUNS,
        "Deal the points",
        f"{points}, dealt in turn to the {count(len(guns), 'named gun')}.",
        result=str(out),
        note=f"of {count(len(guns), 'gun')} out",
        rule="9.6",
        conclusion=f"{count(out, 'gun')} out of action." if out else "Their fire control suffers.",
        outcome=Outcome.GUNS,
    )
