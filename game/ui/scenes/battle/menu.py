"""What is on offer at any moment of a battle, in its menu."""

from functools import partial

from pygame import FRect

from game.ai.levels import LEVELS
from game.battle.orders import Concede
from game.battle.score import stakes
from game.battle.snapshot import Group, groups_on_map
from game.explain.laboratory.experiment import Experiment
from game.explain.victory_words import briefing_with_goals
from game.play.sitting import Sitting
from game.records.seats import HUMAN
from game.rules.plan import Shot
from game.tactics.best_shots import least_offered
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Choice, Column, Icon, Label, Option, Row, Widget
from game.ui.shell.dialogs import QuestionDialog
from game.ui.shell.scene import Scene
from game.ui.views.films import last_round_fought, round_film_action
from game.ui.views.printouts import save_report, save_sheets

_PLAYERS = [
    Option(HUMAN, "Person", "A person gives its orders."),
    *(Option(level, level.capitalize(), tip) for level, tip in LEVELS.items()),
]
# By the number of people who play.
_WHO_AGREES = ("", " The computer agrees only if it is not ahead.", " Both players must agree.")


class BattleMenu:
    def __init__(self, scene: Scene, sitting: Sitting) -> None:
        self._scene = scene
        self._app = scene.app
        self._sitting = sitting
        self._chronicle = sitting.chronicle

    @property
    def why_secret(self) -> str | None:
        """Why the actions that need both sides' figures are shut, if they are."""
        if self._sitting.seats.hidden_side is None:
            return None
        return "It would show the hidden side. The referee can lift that, in referee mode."

    def open(self, table: list[Action]) -> None:
        """Open the menu under its button, with the `table`'s actions and the saving ones a level down."""
        corner = FRect(self._scene.size[0] - 12, theme.TOP_BAR - 4, 0, 0)

        def named(*names: str) -> list[Action]:
            return [self._scene.action_table[name] for name in names]

        def folder(name: str, label: str, tip: str, items: list[Action]) -> Action:
            return Action(name, label, tip, partial(self._app.menu, items, corner))

        items = [
            *named("briefing", "cruise", "long_shots", "hand_over", "laboratory"),
            folder("table", "At a real table…", "Real dice, characters, the players' screen and the referee.", table),
            folder(
                "keep",
                "Save or print…",
                "Saves, reports, sheets and animations.",
                named("save", "report", "sheets", "animation"),
            ),
            *named("settings", "rulebook", "help", "draw", "concede", "leave"),
        ]
        self._app.menu(items, corner)

    def actions(self, shot: Shot | None) -> list[Action]:
        """Every action of the menu. `shot` is the one in the panel, in a turn to fire."""
        over = "The battle is over." if self._chronicle.is_over else None
        return [
            Action("briefing", "Briefing", "The story, and what each side must do.", self._brief),
            *self._ways_to_play(over),
            Action(
                "laboratory",
                "Try this shot in the laboratory",
                "See every aim side by side, and ask what if. The battle is not touched.",
                partial(self._experiment, shot),
                self.why_secret or (None if shot else "Choose a shot first, in your turn to fire."),
            ),
            *self._ways_to_keep(),
            Action("settings", "Settings", "Animation speed, sound, scale and keys.", self._app.screens.settings),
            Action("draw", "Agree a draw…", "End the battle with no winner.", self._agree_draw, over),
            Action("concede", "Concede…", "Give the battle to the other side.", self._concede, over),
            Action("leave", "Leave the battle", "It is kept: Continue, on the menu, goes on with it.", self._leave),
        ]

    def _ways_to_play(self, over: str | None) -> list[Action]:
        why_not = over or (None if self._sitting.seats.human_sides else "The computer plays both sides.")
        return [
            Action(
                "cruise",
                "Hold until in range",
                "Hold course, round after round, until the enemy could close enough for a shot to do harm.",
                self._cruise,
                why_not,
            ),
            Action(
                "long_shots",
                self._long_shots_label(),
                self._long_shots_tip(),
                self._switch_long_shots,
                why_not,
            ),
            Action(
                "hand_over",
                "Hand groups to the computer…",
                "Let the computer play any of your groups, or take them back.",
                lambda: self._app.open(QuestionDialog(self._app, "Who plays each group", self._who_plays, width=700)),
                why_not,
            ),
        ]

    def _ways_to_keep(self) -> list[Action]:
        app = self._app
        battle = self._chronicle.battle
        return [
            Action(
                "save",
                "Save as…",
                "Keep a named save. The battle is autosaved too.",
                lambda: app.screens.ask_to_save(battle, self._sitting.seats),
                self._sitting.why_no_meddling,
            ),
            Action(
                "report",
                "Battle report",
                "Save the battle so far as a printable page.",
                lambda: save_report(app, battle),
                self.why_secret,
            ),
            Action(
                "sheets",
                "Record sheets",
                "Save printable sheets of these ships, and of those known to be aboard or on their way.",
                self._save_sheets,
                self.why_secret,
            ),
            round_film_action(app, battle, self._sitting.seats, last_round_fought(battle)),
        ]

    def _save_sheets(self) -> None:
        snapshot = self._chronicle.snapshot
        ships = [ship for ship in snapshot.as_known_to(None).known if ship.present or ship.awaited]
        save_sheets(self._app, ships, snapshot.map.name, snapshot.rules, stakes(snapshot))

    def _brief(self) -> None:
        spec, rules = self._chronicle.snapshot.map, self._chronicle.snapshot.rules
        self._app.message(spec.name, briefing_with_goals(spec, rules))

    def _experiment(self, shot: Shot | None) -> None:
        if shot:
            self._app.screens.laboratory(Experiment(self._chronicle.snapshot, shot))

    def _cruise(self) -> None:
        side = self._sitting.side_at_the_controls
        if side is None:
            self._app.refuse("Each player chooses this for their own side, from their first turn.")
        else:
            self._sitting.cruise(side)

    def _long_shots_label(self) -> str:
        if self._sitting.asks_about_long_shots:
            return "Skip long shots"
        return "Show long shots" if self._sitting.chronicle.snapshot.rules.least_chance else "Ask about long shots"

    def _long_shots_tip(self) -> str:
        rules = self._sitting.chronicle.snapshot.rules
        purpose = "gets its turn, to see the odds" if rules.least_chance else "gets its turn to fire"
        return f"Whether a group whose best shot is under {least_offered(rules):.0%} {purpose}."

    def _switch_long_shots(self) -> None:
        self._sitting.asks_about_long_shots = not self._sitting.asks_about_long_shots

    def _hand_over(self, group: Group, player: str) -> None:
        self._sitting.change_seats(self._sitting.seats.handing(group, player))

    def _who_plays(self) -> Widget:
        seats = self._sitting.seats
        rows = [
            Row(
                Icon.side(group.side),
                Label(group.name, theme.STRONG, grow=1, elide=True),
                Choice(_PLAYERS, seats.player_of(group), partial(self._hand_over, group), width=360),
                gap=10,
            )
            for group in groups_on_map(self._chronicle.snapshot.ships)
            if group.side in seats.human_sides
        ]
        return Column(*rows, gap=6)

    def _concede(self) -> None:
        sides = self._chronicle.snapshot.map.sides
        answers = [
            Action(
                f"concede-{side}",
                f"Concede as {sides[side].name}",
                "The other side wins.",
                partial(self._sitting.give, Concede(side)),
            )
            for side in self._sitting.seats.human_sides or range(len(sides))
        ]
        text = "The battle ends now, and the other side wins."
        self._app.open(QuestionDialog(self._app, "Concede the battle?", text, answers, 640))

    def _agree_draw(self) -> None:
        who = _WHO_AGREES[len(self._sitting.seats.human_sides)]
        text = f"The battle ends now, with no winner.{who}"
        self._app.confirm("Agree a draw?", text, "Agree a draw", self._sitting.offer_draw)

    def _leave(self) -> None:
        self._scene.go_back()
        has_left = self._app.scene is not self._scene
        if has_left and not self._chronicle.is_over and not self._chronicle.save_problem:
            self._app.toast("The battle is saved. Continue, on the menu, goes on with it.")
