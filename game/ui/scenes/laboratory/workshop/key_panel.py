"""The rules on the bench: the set that they start from, and a control for each of their keys."""

from functools import partial

from game.content.rule_sets.files import starting_set
from game.explain.laboratory.rule_keys import KeyTopic, topic_of
from game.rules.rule_set import KEYS, RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Choice, Column, Dropdown, Label, Option, Row, Scroll, Widget
from game.ui.scenes.laboratory.bench import Bench
from game.ui.scenes.laboratory.workshop.key_card import KeyCard
from game.ui.shell.app import App
from game.ui.views.rule_options import set_options


class KeyPanel:
    """The keys of one topic at a time, or those that have been changed."""

    def __init__(self, app: App, bench: Bench) -> None:
        self._app = app
        self._bench = bench
        self.topic: KeyTopic | None = KeyTopic.DAMAGE  # None is the changed keys
        # A key that is put back stays in the list of changes until that is left, so that nothing moves under the mouse.
        self._listed_as_changed: set[str] = set()

    def _show(self, topic: KeyTopic | None) -> None:
        self.topic = topic
        self._listed_as_changed.clear()

    def _start_from(self, rules: RuleSet | None) -> None:
        if rules:
            self._bench.set_rules(rules)

    def build(self, compact: bool) -> Widget:
        rules = self._bench.rules
        start = starting_set(rules)
        changes = rules.changes_from(start)
        if self.topic is None:
            self._listed_as_changed.update(changes)
            keys = [key for key in KEYS if key in self._listed_as_changed]
        else:
            keys = [key for key in KEYS if topic_of(key) is self.topic]
        cards = [KeyCard(self._app, self._bench, start, key).build(with_meaning=not compact) for key in keys]
        nothing = Label(f"Every key is as {start.name} has it.", wrap=True, height=60)
        tip = "Put a set on the bench, in place of the present rules. Undo brings them back."
        sets = Dropdown(set_options(), start, self._start_from, tip=tip, elide=True, grow=1, key="rule set")
        topics: list[Option[KeyTopic | None]] = [Option(topic, topic, f"The keys under {topic}.") for topic in KeyTopic]
        topics.append(Option(None, f"Changed: {len(changes)}", f"The keys that differ from {start.name}."))
        if compact:
            topic = Dropdown(topics, self.topic, self._show, tip="Which keys to show.", width=130, key="topic")
            top = Column(Row(sets, topic, gap=4), padding=(12, 4))
        else:
            reset = Button(
                "Put all back",
                partial(self._start_from, start),
                disabled=None if changes else "Nothing is changed from the set.",
                tip=f"Take back every change to {start.name}.",
            )
            top = Column(
                Row(Label("Start from", theme.BODY.tint(theme.TEXT)), sets, reset, gap=8),
                Choice(topics, self.topic, self._show, columns=3),
                gap=8,
                padding=(16, 10),
            )
        listed = Scroll(*(cards or [nothing]), gap=6, padding=(12 if compact else 16, 0, 6, 6), grow=1, key=self.topic)
        return Column(top, listed, grow=1)
