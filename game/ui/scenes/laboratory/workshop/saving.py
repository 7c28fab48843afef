"""Saving the rules on the bench as a set of the player's own."""

from collections.abc import Callable
from dataclasses import replace

from game.content import config, limits
from game.content.errors import BadInput
from game.content.folders import FolderEntry
from game.content.reading.fields import read_name
from game.content.reading.spelling import unused_name, word_key
from game.content.rule_sets.files import saved_sets, usable_sets
from game.content.saving import save_rule_set
from game.explain.laboratory.rule_keys import changes_in_brief
from game.explain.words import capitalised
from game.rules.rule_set import NAMED_SETS, RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Action, Column, Label, TextField, Widget
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog

_DOUBLE_CLICK = 0.4  # seconds


class SaveSet(Dialog):
    """Asks for a name. The name of a saved set replaces that set, after a further question."""

    def __init__(self, app: App, rules: RuleSet, on_saved: Callable[[RuleSet], object]) -> None:
        super().__init__(app, "Save these rules as a set", width=560)
        self._rules = rules
        self._on_saved = on_saved
        self._name = rules.name if rules.saved_as else unused_name("Our rules", (each.name for each in usable_sets()))
        self._problem = ""

    def _namesake(self) -> FolderEntry[RuleSet] | None:
        """The saved set of this name. Of several, it is the one that the rules were made from."""
        found = [entry for entry in saved_sets() if entry.spec and word_key(entry.name) == word_key(self._name)]
        return max(found, key=lambda entry: entry.id == self._rules.id, default=None)

    def _set_name(self, name: str) -> None:
        self._name = name
        self._problem = ""

    def actions(self) -> list[Action]:
        return [Action("confirm", "Save", "Keep the rules under this name.", self._ask_or_save)]

    def _ask_or_save(self) -> None:
        if old := self._namesake():
            text = f"Maps that name “{old.id}” will play by the new numbers. Saved battles keep their own."
            self.app.confirm(f"Replace “{old.name}”?", text, "Replace it", self._save)
            self.app.block_input(_DOUBLE_CLICK)  # its button opens where this one is
        else:
            self._save()

    def _save(self) -> None:
        old = self._namesake()
        try:
            name = read_name(self._name)
            if word_key(name) in NAMED_SETS:
                raise ValueError(f"the game has a set called {name}. Give yours another name.")
            saved = save_rule_set(self._rules, name, old.path if old else None)
        except (ValueError, BadInput) as error:
            self._problem = capitalised(str(error))
            return
        app = self.app
        if app.settings.rules.saved_as:  # they may have been made from this set
            app.settings = replace(app.settings, rules=config.usable_settings()[0].rules)
        self.close()
        self._on_saved(saved)
        app.toast(f"Saved as rules/{saved.id}.toml in your folder. You can now choose it for any battle.")

    def body(self) -> Widget:
        rules = self._rules
        bundled = NAMED_SETS[rules.set]
        field = TextField(
            self._name,
            self._set_name,
            on_submit=lambda _: self._ask_or_save(),
            limit=limits.NAME_LENGTH,
            focus=True,
            tip="The name under which the set is listed and printed.",
            key="set name",
        )
        changes = changes_in_brief(rules, bundled)
        summary = f"The {bundled.set} rules, with {changes}." if changes else f"The {bundled.set} rules, unchanged."
        return Column(
            field,
            Label(summary, lines=4, elide=True),
            Label(self._problem, theme.BODY.tint(theme.WARNING), wrap=True) if self._problem else None,
            gap=8,
        )
