"""The game's words and figures, the same in the window, the terminal and reports."""

from collections.abc import Iterable

from game.battle.components import Fate
from game.content.specs import ShipClass
from game.rules.damage import IONIZED_RESULTS, LEVEL_OF, Level, Outcome
from game.rules.dice import Dice
from game.rules.effects import Breakage, Effect
from game.rules.geometry import ARCS
from game.rules.modifiers import RULE_OF, Modifier, Source, SumTerms
from game.rules.movement import Stance
from game.rules.odds import hit_chance
from game.rules.plan import Plan
from game.rules.relative_speed import Motion, RelativeSpeed, what_it_adds
from game.rules.repairs import Job, JobKind
from game.rules.rolls import Purpose
from game.rules.rule_set import RuleSet, SpeedAdds
from game.rules.shields import Split
from game.rules.ship_damage import Drive
from game.rules.targeting import SYSTEMS, Aim, engine_quarters_lost
from game.rules.weapons import GUN_DESTROYED, GUN_IMPAIRED, GUN_INOPERABLE

MINUS = "\N{MINUS SIGN}"
TIMES = "\N{MULTIPLICATION SIGN}"
DASH = "\N{EN DASH}"

AIMS = {
    Aim.HULL: "Hull",
    Aim.ENGINES: "Engines",
    Aim.MANEUVER: "Maneuver",
    Aim.FIRE_CONTROL: "Fire control",
    Aim.WEAPONS: "Weapons",
    Aim.COMMAND: "Command",
}
STANCES = {
    Stance.STEADY: "Steady",
    Stance.EVASIVE: "Evasive",
    Stance.FULL_EVASIVE: "Full evasive",
    Stance.FLAT_OUT: "Flat out",
}
PURPOSES = {
    Purpose.COMMAND: "Command",
    Purpose.DODGE: "Dodge",
    Purpose.SHIELDS: "Shield change",
    Purpose.PILOTING: "Piloting",
    Purpose.TO_HIT: "To hit",
    Purpose.DAMAGE: "Damage",
    Purpose.BONUS: "Bonus damage",
    Purpose.HULL: "Hull",
    Purpose.EFFECT: "Effect",
    Purpose.COUNTDOWN: "Countdown",
    Purpose.REPAIR: "Repair",
    Purpose.BACKUP: "Backup shield",
    Purpose.ASTROGATION: "Astrogation",
    Purpose.PICK: "Random draw",
}
FATES = {
    Fate.PRESENT: "in the battle",
    Fate.DESTROYED: "destroyed",
    Fate.CAPTURED: "captured",
    Fate.JUMPED: "jumped to hyperspace",
    Fate.LEFT: "left the map",
    Fate.RESERVE: "in reserve",
    Fate.DUE: "yet to arrive",
    Fate.ABOARD: "in a hangar",
}
LEVELS = {level: str(level).capitalize() for level in Level}
CONDITIONS = {
    Level.INTACT: "intact",
    Level.LIGHT: "lightly damaged",
    Level.HEAVY: "heavily damaged",
    Level.SEVERE: "severely damaged",
    Level.DESTROYED: "destroyed",
}
DRIVES = {Drive.WORKING: "working", Drive.DAMAGED: "damaged", Drive.OUT: "out", Drive.NONE: "none"}
GUN_STATES = {0: "working", GUN_IMPAIRED: "impaired", GUN_INOPERABLE: "inoperable", GUN_DESTROYED: "destroyed"}

_OUTCOMES = {
    Outcome.NONE: "No effect",
    Outcome.SHIELDS: "Shields only",
    Outcome.IONIZED: "Controls ionized",
    Outcome.GUNS: "Guns damaged",
    Outcome.HELD: "Held",
    Outcome.ION_DEAD: "Controls dead",
}
_SOURCES = {
    Source.SHIELD_SKILL: "Shields skill",
    Source.REPAIR_SKILL: "Repair",
    Source.VITAL: "Vital location",
    Source.MISSILE: "Missile at speed",
    Source.COVER: "Asteroid cover",
    Source.PENETRATION: "Penetration bonus",
    Source.EFFECT: "One die",
    Source.STATIONS: "Several stations",
    Source.FORCE_POINT: "Force Point",
}
# By the quarters of its Space that a ship has lost.
_SPEED_LOST = ("full speed", f"speed {MINUS}¼", f"speed {MINUS}½", f"speed {MINUS}¾", "speed 0")
# These read as a die code even when it is 0D.
_ALWAYS_DICE = (Source.FIRE_CONTROL, Source.MANEUVERABILITY, Source.WEAPON)
_BREAKAGES = {
    Breakage.ADRIFT: "adrift, all Moves lost",
    Breakage.GUN_DESTROYED: "one gun destroyed",
    Breakage.GUN_INOPERABLE: "one gun inoperable",
    Breakage.ARC_DESTROYED: "an arc of guns destroyed",
    Breakage.ARC_INOPERABLE: "an arc of guns inoperable",
    Breakage.ALL_INOPERABLE: "every gun inoperable",
    Breakage.HYPERDRIVE_DAMAGED: "hyperdrive damaged",
    Breakage.HYPERDRIVE_OUT: "hyperdrive out",
    Breakage.EXPLODES: "will explode",
    Breakage.BREAKS_UP: "will break up",
    Breakage.DESTROYED: "destroyed",
}


def percent(chance: float, decimals: int = 1) -> str:
    """A chance as a percentage. 0% and 100% are kept for what is certain."""
    if chance <= 0:
        return "0%"
    if chance >= 1:
        return "100%"
    step = 10.0**-decimals
    if chance * 100 < step:
        return f"<{step:.{decimals}f}%"
    if chance * 100 > 100 - step:
        return f">{100 - step:.{decimals}f}%"
    return f"{chance:.{decimals}%}"


def number(value: float) -> str:
    """A number, with a real minus sign."""
    return f"{value:.10g}".replace("-", MINUS)


def signed(value: float) -> str:
    """A number that always has its sign."""
    return number(value) if value < 0 else f"+{number(value)}"


def code(dice: Dice) -> str:
    """A die code, with a real minus sign."""
    return str(dice).replace("-", MINUS)


def battery_fired(plan: Plan, volleys: int) -> str:
    """The guns of an order, as in "Turbolaser ×20" or, for several volleys, "Laser ×4, singly"."""
    guns = f"{TIMES}{volleys}, singly" if volleys > 1 else f"{TIMES}{plan.guns}"
    return f"{plan.shot.battery} {guns}"


def turn_name(turn: int) -> str:
    """A turn, as in "30° left" or "straight"."""
    if not turn:
        return "straight"
    return f"{abs(turn)}° {'left' if turn < 0 else 'right'}"


def signed_dice(dice: int, pips: int = 0) -> str:
    """A change to a die code. With no dice it is the pips alone."""
    if not dice:
        return signed(pips) if pips else "+0D"
    return f"{signed(dice)}D{signed(pips) if pips else ''}"


def count(how_many: int, noun: str, plural: str = "") -> str:
    """A number of things, as in "1 gun" or "3 guns"."""
    if how_many == 1:
        return f"1 {noun}"
    return f"{how_many} {plural or noun + 's'}"


def listed(names: Iterable[str], last: str = "and") -> str:
    """Names in a sentence, as in "A, B and C"."""
    *first, final = [*names] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves names and die codes alone."""
    return text[:1].upper() + text[1:]


def speed_case_name(speed: RelativeSpeed | None, rules: RuleSet) -> str:
    """The name of a case of relative speed; empty where there is none."""
    if speed is None:
        return ""
    if speed.motion is Motion.SAME_DIRECTION and speed.angle > rules.same_direction_angle:
        return "one at rest"
    return "parting" if speed.parting else speed.motion.replace("-", " ")


def speed_sum(motion: Motion, ours: int, theirs: int, rules: RuleSet) -> str:
    """How a case of relative speed is worked out from the attacker's speed and the target's."""
    match what_it_adds(motion, rules):
        case SpeedAdds.DIFFERENCE:
            return f"{max(ours, theirs)} {MINUS} {min(ours, theirs)}"
        case SpeedAdds.TARGET:
            return f"target’s {theirs}"
        case SpeedAdds.ATTACKER:
            return f"attacker’s {ours}"
        case SpeedAdds.SUM:
            return f"{ours} + {theirs}"
        case SpeedAdds.NOTHING:
            return "nothing"


def modifier_label(term: Modifier, case: str = "") -> str:
    """The name of one term of a sum. `case` is the attack's `speed_case_name`, which says more than the term does."""
    source, detail = term.source, term.detail
    match source:
        case Source.RANGE:
            return "Point-blank" if detail == "point-blank" else f"{capitalised(detail)} range"
        case Source.AIM:
            return f"Aim: {AIMS[Aim(detail)].lower()}"
        case Source.RELATIVE_SPEED:
            return capitalised(case or detail.replace("-", " "))
        case Source.DODGE:
            return "Full dodge" if detail == Stance.FULL_EVASIVE else "Dodge over range"
        case Source.BOOST:
            return detail or "Modifier"
    label = _SOURCES.get(source, capitalised(source.replace("-", " ")))
    return f"{label}: {detail}" if detail else label


def modifier_value(term: Modifier, first: bool = False) -> str:
    """What one term of a sum adds. The first term has no sign."""
    if term.dice or (not term.pips and term.source in _ALWAYS_DICE):
        return code(Dice(term.dice, term.pips)) if first else signed_dice(term.dice, term.pips)
    return number(term.pips) if first else signed(term.pips)


def itemised(terms: SumTerms, case: str = "") -> list[tuple[str, str, str]]:
    """The label, the shown value and the rule of each term of a sum."""
    return [
        (modifier_label(term, case), modifier_value(term, first=not place), RULE_OF[term.source])
        for place, term in enumerate(terms)
    ]


def sum_in_words(terms: SumTerms, case: str = "") -> str:
    """The terms of a sum, as in "Long range 20, Approaching +7"."""
    return ", ".join(f"{label} {value}" for label, value, _ in itemised(terms, case))


def outcome_name(outcome: Outcome, aim: Aim = Aim.HULL) -> str:
    """An outcome's name, as in "Heavy damage" or, for an aimed hit, "Engines heavy"."""
    if outcome in _OUTCOMES:
        return _OUTCOMES[outcome]
    if outcome not in LEVEL_OF:
        return f"Ionized {TIMES}{IONIZED_RESULTS[outcome]}"
    if aim in SYSTEMS:
        return f"{AIMS[aim]} {outcome}"
    return "Destroyed" if outcome is Outcome.DESTROYED else f"{capitalised(outcome)} damage"


def system_consequence(aim: Aim, level: Level, rules: RuleSet) -> str:
    """What a system at this level costs its ship (9.5)."""
    if not level or aim not in SYSTEMS:
        return ""
    if aim is Aim.ENGINES:
        return _SPEED_LOST[engine_quarters_lost(level, rules)]
    if aim is Aim.COMMAND:
        dice = signed_dice(-rules.command_loss[min(level, Level.SEVERE) - 1])
        if level is Level.DESTROYED:
            return f"{dice}, no grouping"
        return f"{dice}, no aiming" if level is Level.SEVERE else f"Command {dice}"
    name = AIMS[aim].lower()
    if level is Level.DESTROYED:
        return f"{name} 0D"
    losses = rules.maneuver_loss if aim is Aim.MANEUVER else rules.fire_control_loss
    return f"{name} {signed_dice(-losses[level - 1])}"


def consequence(outcome: Outcome, aim: Aim, rules: RuleSet) -> str:
    """A few words to stand beside an outcome's name; empty where the name says it all."""
    if outcome in LEVEL_OF:
        return system_consequence(aim, LEVEL_OF[outcome], rules)
    if outcome in IONIZED_RESULTS:
        return "frozen" if outcome is Outcome.ION_DEAD else f"controls {signed_dice(-IONIZED_RESULTS[outcome])}"
    return "speed 0" if outcome is Outcome.HELD else ""


def effect_name(effect: Effect, rules: RuleSet) -> str:
    """What an effect roll breaks (10.2)."""
    match effect.breakage:
        case Breakage.MANEUVERABILITY:
            return f"maneuverability {signed_dice(-effect.amount)}"
        case Breakage.MOVES:
            return f"{count(effect.amount, 'Move')} lost"
        case Breakage.SHIELDS:
            return f"{count(effect.amount * rules.points_a_die, 'shield point')} lost"
        case Breakage.IONIZED:
            return f"controls ionized {TIMES}{effect.amount}"
    return _BREAKAGES[effect.breakage]


def job_name(job: Job, rules: RuleSet) -> str:
    """What a repair mends, to follow the word "repair"."""
    match job.kind:
        case JobKind.SHIELDS:
            return count(job.amount * rules.points_a_die, f"{job.arc} shield point")
        case JobKind.MOVES:
            return count(job.amount, "Move")
        case JobKind.MANEUVERABILITY:
            return f"{job.amount}D of maneuverability"
        case JobKind.SYSTEM:
            system = AIMS[job.system or Aim.HULL].lower()
            return f"the {system}" if job.system is Aim.ENGINES else f"the {system} system"
        case JobKind.GUNS:
            return f"{GUN_STATES[job.amount]} {job.arc} {job.battery} guns"
        case JobKind.HYPERDRIVE:
            return "the hyperdrive"


def class_summary(ship_class: ShipClass) -> str:
    """A class's main figures, in a line."""
    return f"Hull {ship_class.hull} · shields {ship_class.shields} · Space {ship_class.space}"


def split_name(split: Split) -> str:
    """Shields by arc, as in "front 20, back 10"."""
    return ", ".join(f"{arc} {split.at(arc)}" for arc in ARCS if split.at(arc)) or "none"


def harm_done(outcome: Outcome, aim: Aim) -> str:
    """An outcome, to end a sentence of the log."""
    return "no harm" if outcome is Outcome.NONE else outcome_name(outcome, aim).lower()


def _span(least: str, greatest: str) -> str:
    return least if least == greatest else f"{least} to {greatest}"


def hit_chance_in_words(plan: Plan, decimals: int = 1) -> str:
    """The chance that one gun of a volley hits: "49%", or "31% to 49%" where its guns differ."""
    chances = [hit_chance(plan, attack, lot) for attack in plan.attacks for lot in attack.lots]
    return _span(percent(min(chances), decimals), percent(max(chances), decimals))


def pools(plan: Plan) -> str:
    """What one gun of a volley rolls to hit: "6D", or "5D to 7D" where its guns differ."""
    rolled = sorted((lot.pool for attack in plan.attacks for lot in attack.lots), key=lambda pool: pool.mean)
    return _span(code(rolled[0]), code(rolled[-1]))


def difficulties(plan: Plan) -> str:
    """What a gun of a volley needs to hit: "15", or "15 to 20" where its ships differ."""
    needed = [attack.difficulty for attack in plan.attacks]
    return _span(str(min(needed)), str(max(needed)))


def guns_fired(plan: Plan) -> str:
    """The guns of a volley, as in "20 Turbolaser guns" or "its Tractor Beam"."""
    return f"{plan.guns} {plan.shot.battery} guns" if plan.guns > 1 else f"its {plan.shot.battery}"


def guns_that_hit(hits: int, plan: Plan) -> str:
    """The guns of a volley that hit, as in "15 of 20 Turbolaser guns"."""
    return f"{hits} of {guns_fired(plan)}" if plan.guns > 1 else guns_fired(plan)
