"""The controls for a battle's rules, wherever they are chosen: the named set, and the commonest changes to it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.content import limits
from game.content.rule_sets.files import rebased, saved_sets, starting_set
from game.explain.rule_words import keys_in_words, rules_in_brief, rules_in_words
from game.explain.rulebook import key_meaning
from game.rules.hyperspace import USUAL_ASTROGATION, hasty_difficulty
from game.rules.rule_set import NAMED_SETS, DamageRule, RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Choice, Column, Dropdown, Label, Option, Row, Stepper, Toggle, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import QuestionDialog
from game.ui.views.form import labelled

OnRulesChange = Callable[[RuleSet], object]

_DAMAGE_RULES = (
    Option(DamageRule.POINTS, "House rule", "Capital ships have hull and shield points, and guns fire as a group."),
    Option(DamageRule.BOOK, "By the book", "Each gun rolls its own damage against the hull. Suits small ships."),
)

# The label and the tooltip of each key that has a switch.
_SWITCHES = {
    "relative_speed": ("Relative speed", "The two ships' headings and speeds change the difficulty of a shot."),
    "targeting_chart": ("Aimed shots", "A gunner may give up dice to aim at a system, or at a vital spot."),
    "sample_rolls": (
        "Sample {rules.sample_size} guns",
        "Roll to hit for a few guns and scale up. Quick with real dice.",
    ),
    "wild_die": ("Wild die", "One die of each roll is wild: a 6 rolls again and adds, and a 1 takes the highest away."),
    "tractor_limit": (
        "Limit tractor beams",
        "A beam cannot hold a capital ship with a hull as strong as its own ship's.",
    ),
}
# The label of each key that has a stepper, and the least and the most that it can be.
_NUMBERS = {
    "freeze_at": ("Ion results to freeze", 1, limits.IONIZED),
    "jump_rounds": ("Rounds to plot a jump", 1, limits.ROUNDS),
    "astrogation": ("Hasty jumps: difficulty", 0, 100),
}
_CHOICE_WIDTH = 220


def _saved_options() -> list[Option[RuleSet | None]]:
    """The player's own sets. A broken one cannot be chosen, and gives its error as the reason."""
    options: list[Option[RuleSet | None]] = []
    for entry in saved_sets():
        if entry.spec:
            tip = f"{entry.path.name}: {rules_in_words(entry.spec._replace(saved_as=None))}."
            options.append(Option(entry.spec, entry.name, tip))
        else:
            options.append(Option(None, f"{entry.name} (broken)", disabled=entry.error))
    return options


def _bundled_options() -> list[Option[RuleSet | None]]:
    return [Option(named, named.name, f"{rules_in_brief(named)}.") for named in NAMED_SETS.values()]


def set_options() -> list[Option[RuleSet | None]]:
    """Every set: the bundled ones, and then the player's own."""
    return [*_bundled_options(), *_saved_options()]


def rule_set_choice(rules: RuleSet, on_change: OnRulesChange, maps_own: RuleSet | None = None) -> Widget:
    """A button for each bundled set, and a list of the player's own. Keys that were changed from the old set stay."""

    def choose(named: RuleSet | None) -> None:
        if named:
            on_change(rebased(rules, named, maps_own))

    start = starting_set(rules)
    bundled = labelled("Rule set", Choice(_bundled_options(), start, choose, width=_CHOICE_WIDTH))
    if not (own := _saved_options()):
        return bundled
    tip = "The sets that you have saved from the laboratory's workshop."
    yours = Dropdown(own, start, choose, placeholder="Choose one…", tip=tip, width=_CHOICE_WIDTH, elide=True)
    return Column(bundled, labelled("Your sets", yours), gap=6)


def rule_options(rules: RuleSet, on_change: OnRulesChange, maps_own: RuleSet | None = None) -> Widget:
    """Every control, in a column at least 310 wide. A changed key that has no control here is listed, and kept."""

    def put(key: str, value: Any) -> None:
        on_change(rules._replace(**{key: value}))

    switches = [
        Toggle(label.format(rules=rules), getattr(rules, key), partial(put, key), tip=tip)
        for key, (label, tip) in _SWITCHES.items()
    ]
    numbers = [
        labelled(label, Stepper(getattr(rules, key), partial(put, key), least, most, tip=key_meaning(key), width=110))
        for key, (label, least, most) in _NUMBERS.items()
    ]
    start = starting_set(rules)
    changes = rules.changes_from(start)
    others = {key: value for key, value in changes.items() if key not in ("damage", *_SWITCHES, *_NUMBERS)}
    reset = Button(
        "Back to the set as it is saved" if start.saved_as else f"Back to plain {start.set} rules",
        partial(on_change, start),
        disabled=None if changes else "Nothing is changed from the set.",
        tip="Take back every change to this set.",
        kind="quiet",
    )
    return Column(
        rule_set_choice(rules, on_change, maps_own),
        labelled("Damage", Choice(_DAMAGE_RULES, rules.damage, partial(put, "damage"), width=_CHOICE_WIDTH)),
        *switches,
        *numbers,
        Label(f"Also changed: {keys_in_words(others)}", theme.NOTE, lines=3, elide=True) if others else None,
        Row(reset),
        gap=6,
    )


def hasty_jumps(rules: RuleSet, on_change: OnRulesChange) -> Widget:
    """A switch for hasty jumps, at the usual difficulty."""

    def allow(allowed: bool) -> None:
        on_change(rules._replace(astrogation=USUAL_ASTROGATION if allowed else 0))

    needs = hasty_difficulty(rules.astrogation or USUAL_ASTROGATION)
    tip = f"A ship may gamble on jumping in one round, not {rules.jump_rounds}. Its pilot needs {needs} (rule 17.4)."
    return Toggle("Allow hasty jumps", bool(rules.astrogation), allow, tip=tip)


def ask_rules(
    app: App, rules_now: Callable[[], RuleSet], on_change: OnRulesChange, maps_own: RuleSet | None = None
) -> None:
    """Open the rule options over a screen that is setting up a battle."""
    app.open(
        QuestionDialog(app, "Rules for this battle", lambda: rule_options(rules_now(), on_change, maps_own), width=460)
    )
