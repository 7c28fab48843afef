"""The searchable rulebook."""

import re
from collections.abc import Iterator
from functools import partial

from game.explain import rulebook
from game.explain.rulebook import ORIGIN_MEANINGS, ORIGIN_NAMES, Passage, Phrase, Rule, RuleOrigin
from game.explain.words import count
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import (
    Action,
    Button,
    Card,
    Column,
    Divider,
    Grid,
    Icon,
    Label,
    LazyList,
    Rich,
    Row,
    Scroll,
    Spacer,
    Span,
    TextField,
    Widget,
)
from game.ui.kit.widgets.layout import Track
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.views.origins import ORIGIN_LOOKS

_PROSE = theme.BODY.sized(16)
_CONTENTS_WIDTH = 360
_GUTTERS = 13  # the divider and the scroll bar
_MARGIN_WIDTH = 150
_PAGE_WIDTH = 1100


class RulebookScreen(Scene):
    """The rulebook, with the numbers of the battle or the map that it was opened over."""

    def __init__(self, app: App, rule_id: str = "1") -> None:
        super().__init__(app)
        self._rules = app.rules_in_force
        self.book = rulebook.rulebook(self._rules)
        self.trail = [rule_id or "1"]  # the rules that links have led through
        self.query = ""
        self.origin: RuleOrigin | None = None

    @property
    def rules(self) -> RuleSet:
        return self._rules

    @property
    def rule(self) -> Rule:
        return self.book[self.trail[-1]]

    @property
    def searching(self) -> bool:
        return bool(rulebook.search_words(self.query) or self.origin)

    def turn_to(self, rule_id: str) -> None:
        self.trail = [rule_id]
        self.clear_search()

    def follow(self, rule_id: str, source: Rule) -> None:
        """Follow a link, and remember the rule that it was in."""
        self.trail[-1:] = [source.id, rule_id]
        self.clear_search()

    def clear_search(self) -> None:
        self.query = ""
        self.origin = None

    def set_query(self, query: str) -> None:
        self.query = query

    def switch_origin(self, origin: RuleOrigin) -> None:
        self.origin = None if origin is self.origin else origin

    def actions(self) -> list[Action]:
        section = int(self.rule.section)

        def turn(name: str, label: str, to: int, limit: str) -> Action:
            why_not = None if str(to) in self.book else f"This is the {limit} section."
            return Action(name, label, f"Turn to the {name} section.", partial(self.turn_to, str(to)), why_not)

        no_link = None if len(self.trail) > 1 else "You have not followed a link."
        return [
            turn("previous", "Previous", section - 1, "first"),
            turn("next", "Next", section + 1, "last"),
            Action("undo", "Return", "Go back to the rule whose link you followed.", self.trail.pop, no_link),
        ]

    def build(self) -> Widget:
        page = self._results() if self.searching else self._section()
        body = Row(self._contents(), Divider(), page)
        tools = self.button("undo", glyph="undo", kind="quiet") if len(self.trail) > 1 else None
        turning = self.button("previous"), self.button("next")
        return self.page("Rulebook", body, tools, *turning, subtitle=self._subtitle())

    def _subtitle(self) -> str:
        changes = len(self.rules.changes())
        changed = f", with {count(changes, 'key')} changed (rule 14)" if changes else ""
        made_from = f", from the set “{self.rules.name}”" if self.rules.saved_as else ""
        return f"It follows the {self.rules.set} rule set{changed}{made_from}."

    def _contents(self) -> Widget:
        field = TextField(
            self.query,
            self.set_query,
            placeholder="Search, or type a number such as 8.1",
            tip="Find the rules that have all of these words.",
            limit=80,
            focus=self.trail == ["1"],
            grow=1,
            key="search",
        )
        clear = Button("Clear", self.clear_search, glyph="close", bare=True, tip="Stop searching.")
        return Column(
            Row(Icon("search", theme.MUTED, 16), field, clear if self.searching else None, gap=8),
            Scroll(*map(self._section_card, rulebook.sections(self.rules)), gap=1, grow=1),
            Divider(),
            Label("Show only", theme.CAPS),
            Column(*map(self._origin_card, RuleOrigin), gap=4),
            Label(ORIGIN_MEANINGS[RuleOrigin.CAPITAL_COMBAT], theme.NOTE, wrap=True),
            width=_CONTENTS_WIDTH,
            padding=theme.MARGIN,
            gap=10,
            fill=theme.PANEL,
        )

    def _section_card(self, section: Rule) -> Widget:
        open_here = section.id == self.rule.section and not self.searching
        style = theme.STRONG.tint(theme.INK) if open_here else theme.BODY.tint(theme.TEXT)
        number = Label(section.id, style if open_here else theme.STRONG.tint(theme.MUTED), align="right", width=20)
        return Card(
            Row(number, Label(section.title, style), gap=12),
            on_click=partial(self.turn_to, section.id),
            tip=f"Turn to section {section.id}.",
            fill=theme.TEXT if open_here else theme.PANEL,
            border=None,
            padding=(8, 6),
            radius=5,
        )

    def _origin_card(self, origin: RuleOrigin) -> Widget:
        glyph, colour = ORIGIN_LOOKS[origin]
        return Card(
            Row(Icon(glyph, colour), Label(ORIGIN_NAMES[origin], theme.BODY.tint(theme.TEXT)), gap=10),
            on_click=partial(self.switch_origin, origin),
            chosen=origin is self.origin,
            colour=colour,
            tip=ORIGIN_MEANINGS[origin],
            padding=(10, 6),
        )

    def _centred(self, card: Widget) -> Widget:
        return Column(card, padding=(max(24, (self.size[0] - _CONTENTS_WIDTH - _GUTTERS - _PAGE_WIDTH) / 2), 0))

    def _section(self) -> Widget:
        section = self.book[self.rule.section]
        number = Label(section.id, theme.RESULT.tint(theme.AMBER))
        heading = Row(number, Label(section.title, theme.RESULT), gap=16, padding=(0, 0, 0, 4))
        cards = [self._rule_card(rule) for rule in rulebook.search(self.rules, section.id)]
        return Scroll(*map(self._centred, [heading, *cards]), gap=12, padding=(0, 20), grow=1, key=self.rule.id)

    def _results(self) -> Widget:
        found = rulebook.search(self.rules, self.query, self.origin)
        if found:
            title = count(len(found), "rule")
            note = ORIGIN_MEANINGS[self.origin] if self.origin else ""
        else:
            title = "No rule matches"
            note = "Try fewer words, or other ones."
        heading = Row(Label(title, theme.TITLE), Label(note), gap=16, padding=(0, 20, 0, 4))

        def row(index: int) -> Widget:
            return self._centred(self._rule_card(found[index - 1]) if index else heading)

        return LazyList(len(found) + 1, row, gap=12, grow=1, key=(self.query, self.origin))

    def _rule_card(self, rule: Rule) -> Widget:
        wanted = rule.id == self.rule.id and rule.id != rule.section and not self.searching
        opener = Button("Open", partial(self.turn_to, rule.id), kind="quiet", tip="Read it in its section.")
        title = Row(
            Label(rule.id, theme.HEADING.tint(theme.AMBER if wanted else theme.MUTED), width=_MARGIN_WIDTH),
            Rich(*self._found(rule.title, theme.HEADING)),
            Spacer(),
            opener if self.searching else None,
            gap=16,
        )
        return Column(
            title if self.searching or rule.id != rule.section else None,
            *(self._passage(passage, rule) for passage in rule.passages),
            fill=theme.RAISED if wanted else theme.PANEL,
            border=theme.AMBER if wanted else theme.HAIRLINE,
            radius=8,
            padding=(20, 16),
            gap=12,
            reveal=wanted,
        )

    def _passage(self, passage: Passage, rule: Rule) -> Widget:
        glyph, colour = ORIGIN_LOOKS[passage.origin]
        kind, _, which = ORIGIN_NAMES[passage.origin].partition(": ")
        changed = Label("with other figures", theme.NOTE.tint(theme.WARNING))
        origin = Column(
            Row(Icon(glyph, colour, 13), Label(kind, theme.CAPS.tint(colour)), gap=7, height=_PROSE.line_height),
            Row(Label(which, theme.NOTE), padding=(20, 0, 0, 0)) if which else None,
            Row(changed, padding=(20, 0, 0, 0)) if passage.changed else None,
            width=_MARGIN_WIDTH,
            tip=ORIGIN_MEANINGS[passage.origin],
        )
        spans = [span for phrase in passage.phrases for span in self._spans(phrase, rule)]
        words = Column(Rich(*spans, style=_PROSE), self._table(passage) if passage.table else None, gap=10, grow=1)
        return Row(origin, words, gap=16)

    def _spans(self, phrase: Phrase, source: Rule) -> list[Span]:
        if phrase.link:
            title = self.book[phrase.text].title
            return [Span(phrase.text, _PROSE.medium.tint(theme.BLUE), partial(self.follow, phrase.text, source), title)]
        return list(self._found(phrase.text, _PROSE.bold.tint(theme.TEXT) if phrase.term else _PROSE))

    def _found(self, text: str, style: theme.Style) -> Iterator[Span]:
        """The text, with what was searched for picked out."""
        words = "|".join(map(re.escape, rulebook.search_words(self.query)))
        for place, part in enumerate(re.split(f"({words})", text, flags=re.IGNORECASE) if words else [text]):
            yield Span(part, style.bold.tint(theme.AMBER) if place % 2 else style)

    def _table(self, passage: Passage) -> Widget:
        heading, *rows = passage.table
        plain = theme.BODY.sized(15)

        def cell(text: str, style: theme.Style, fill: theme.Colour) -> Widget:
            return Column(Rich(*self._found(text, style)), fill=fill, padding=(12, 6))

        cells = [cell(text, plain.bold.tint(theme.TEXT), theme.HAIRLINE) for text in heading]
        cells += [cell(text, plain, theme.SPACE) for row in rows for text in row]
        columns: list[Track] = ["grow"] * len(heading)
        columns[0] = 48 if len(heading[0]) < 3 else 270
        if heading[:2] == ("Key", "Value"):
            columns[:2] = 230, 190
        return Grid(*cells, columns=columns, gap=2)
