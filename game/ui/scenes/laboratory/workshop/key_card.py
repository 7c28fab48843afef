"""The control for one key of a rule set, with its mark and the source's value. The key's type picks the control."""

from dataclasses import dataclass
from enum import Enum
from functools import partial

from game.content.reading.fields import read_whole
from game.explain.laboratory.rule_keys import RuleNumber, key_title, numbers_of, value_in_brief, with_key
from game.explain.rulebook import ORIGIN_MEANINGS, RuleOrigin, key_note
from game.explain.words import capitalised
from game.rules.rule_set import NAMED_SETS, RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Column, Dropdown, Icon, Label, Rich, Row, Slider, Span, Stepper, Toggle, Widget
from game.ui.scenes.laboratory.bench import Bench
from game.ui.shell.app import App
from game.ui.views.form import typed
from game.ui.views.origins import ORIGIN_LOOKS

_MARKS = {
    RuleOrigin.CAPITAL_COMBAT: "Capital combat",
    RuleOrigin.TARGETING: "Speed and targeting",
    RuleOrigin.BASE_GAME: "Base game",
    RuleOrigin.RULING: "Our ruling",
}
# A slider runs to so many times the bundled sets' value. Typing reaches the rest of the range.
_SLIDER_REACH = 3
_SHORTEST_SLIDER = 10
_FILL = theme.mix(theme.PANEL, theme.RAISED, 0.5)
_CHANGED_FILL = theme.mix(theme.RAISED, theme.AMBER, 0.07)


@dataclass(frozen=True)
class KeyCard:
    """One key of the rules on the bench. `start` is the set that those were made from."""

    app: App
    bench: Bench
    start: RuleSet
    key: str

    @property
    def _rules(self) -> RuleSet:
        return self.bench.rules

    @property
    def _changed(self) -> bool:
        return bool(getattr(self._rules, self.key) != getattr(self.start, self.key))

    @property
    def _as_in_source(self) -> RuleSet:
        """Rules with the source's value of this key. A ruling has no source, and takes the bundled set's."""
        value = key_note(self.key).source_value
        bundled = NAMED_SETS[self._rules.set]
        return bundled if value is None else with_key(bundled, self.key, value)

    def build(self, with_meaning: bool) -> Widget:
        numbers = numbers_of(self.key)
        meaning = key_note(self.key).meaning
        style = theme.NAME.tint(theme.AMBER if self._changed else theme.TEXT)
        title = Label(key_title(self.key), style, wrap=True, grow=1, tip=f"{self.key}: {meaning}")
        source = self._source(with_value=len(numbers) <= 1)
        return Column(
            Row(title, self._control(numbers), gap=4),
            # This row's height is the same with its button as without, so that a slider stays under the mouse.
            Row(source, self._put_back() if self._changed else None, height=22),
            *([self._slider(numbers[0])] if len(numbers) == 1 else map(self._part, numbers)),
            Label(meaning, theme.NOTE, wrap=True) if with_meaning else None,
            padding=(10, 6),
            radius=7,
            fill=_CHANGED_FILL if self._changed else _FILL,
            border=theme.AMBER if self._changed else None,
            key=self.key,
        )

    def _change(self, rules: RuleSet, sliding: bool = False) -> None:
        if contradiction := rules.contradiction():
            self.app.refuse(capitalised(contradiction[1]))
        else:
            self.bench.set_rules(rules, sliding)

    def _set(self, value: object) -> None:
        self._change(with_key(self._rules, self.key, value))

    def _set_number(self, number: RuleNumber, value: int, sliding: bool = False) -> None:
        self._change(number.put(self._rules, value), sliding)

    def _source(self, with_value: bool) -> Widget:
        note = key_note(self.key)
        glyph, colour = ORIGIN_LOOKS[note.origin]
        tip = f"{ORIGIN_MEANINGS[note.origin]} Open rule {note.rule}."
        mark = Span(_MARKS[note.origin], theme.SMALL.tint(colour), partial(self.app.screens.rulebook, note.rule), tip)
        value = Span(value_in_brief(getattr(self._as_in_source, self.key)), theme.STRONG)
        return Rich(
            Icon(glyph, colour, 12),
            " ",
            mark,
            ": " if with_value else None,
            value if with_value else None,
            style=theme.SMALL,
            grow=1,
        )

    def _put_back(self) -> Widget:
        before = getattr(self.start, self.key)
        tip = f"Put it back to {value_in_brief(before)}, as {self.start.name} has it."
        return Button(
            "Put back", partial(self._set, before), glyph="undo", bare=True, kind="quiet", tip=tip, width=30, height=22
        )

    def _control(self, numbers: tuple[RuleNumber, ...]) -> Widget | None:
        value = getattr(self._rules, self.key)
        tip = key_note(self.key).meaning
        if isinstance(value, bool):
            return Toggle("On" if value else "Off", value, self._set, tip=tip, width=76, key=f"{self.key} switch")
        if isinstance(value, Enum):
            choices = {member: str(member).capitalize() for member in type(value)}
            return Dropdown(choices, value, self._set, tip=tip, width=116, key=f"{self.key} choice")
        return self._number_field(numbers[0]) if len(numbers) == 1 else None

    def _number_field(self, number: RuleNumber) -> Widget:
        value = number.of(self._rules)
        put = partial(self._set_number, number)

        def step(label: str, glyph: str, to: int) -> Widget:
            why_not = None if number.least <= to <= number.most else f"It runs from {number.least} to {number.most:,}."
            tip = f"Make it {to}."
            return Button(
                label, partial(put, to), glyph=glyph, bare=True, disabled=why_not, tip=tip, key=f"{self.key} {glyph}"
            )

        field = typed(
            self.app,
            str(value),
            partial(read_whole, least=number.least, most=number.most),
            put,
            tip=f"Type any whole number from {number.least} to {number.most:,}.",
            style=theme.STRONG,
            width=44 if value < 100 else 60,
            key=f"{self.key} field",
        )
        return Row(step("Less", "minus", value - 1), field, step("More", "plus", value + 1), gap=2, align="center")

    def _slider(self, number: RuleNumber) -> Widget:
        usual = max(number.of(rules) for rules in NAMED_SETS.values())
        return Slider(
            number.of(self._rules),
            partial(self._set_number, number, sliding=True),
            number.least,
            min(number.most, max(_SHORTEST_SLIDER, _SLIDER_REACH * usual)),
            on_release=self.bench.finish,
            colour=theme.AMBER if self._changed else theme.MUTED,
            tip=key_note(self.key).meaning,
            height=22,
            key=f"{self.key} slider",
        )

    def _part(self, number: RuleNumber) -> Widget:
        """The row for one of a key's several numbers."""
        glyph, colour = ORIGIN_LOOKS[key_note(self.key).origin]
        source = number.of(self._as_in_source)
        put = partial(self._set_number, number)
        return Row(
            Label(number.part, theme.BODY.tint(theme.TEXT), grow=1),
            Icon(glyph, colour, 12),
            Label(str(source), theme.STRONG, width=28, tip=f"{_MARKS[key_note(self.key).origin]} has {source}."),
            Stepper(number.of(self._rules), put, number.least, number.most, tip=f"{number.title}.", width=108),
            gap=5,
        )
