"""Asking for one roll of real dice."""

from functools import partial

from game.battle.orders import RefereeOrder, SpendForcePoint
from game.explain import words
from game.explain.roll_words import roll_heading
from game.play.questions import RollQuestion
from game.play.typed_rolls import Reading, counts_hits, faces_so_far, range_in_words, read
from game.rules.dice import SIDES
from game.rules.distributions import chance
from game.rules.rolls import Answer, Purpose, RollRequest
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Button, Choice, Column, Grid, Label, Option, Row, TextField, Widget
from game.ui.scenes.battle.table.crew_strip import force_point_action
from game.ui.scenes.battle.table.keypad import breakage_pad, digit_pad, face_pad, sample_pad
from game.ui.scenes.battle.table.modifiers import MODIFIABLE, Modifiers
from game.ui.scenes.battle.table.parts import CarryOut
from game.ui.scenes.battle.table.side_prompt import SidePrompt, meaning, results_row
from game.ui.scenes.battle.table.tray import dice_tray
from game.ui.shell.dialogs import QuestionDialog
from game.ui.views.mapview import MapView
from game.ui.views.shot.sums import sum_box

_EARLIER_SHOWN = 2
_TRAY_WIDTH = theme.SIDE_PANEL - 44


def _notes(request: RollRequest) -> list[str]:
    """How to count the dice, and what they can come to."""
    each = "Each gun rolls" if counts_hits(request) else "It can roll"
    lines = [f"{each} {range_in_words(request)}."]
    if request.difficulty is not None:
        likelihood = words.percent(chance(request.code, request.difficulty, request.cap, request.wild))
        lines[0] += f" Chance to {'hit' if request.purpose is Purpose.TO_HIT else 'succeed'}: {likelihood}."
    if request.cap < SIDES:
        lines.append(f"Cap {request.cap}: a die that shows more counts {request.cap}.")
    if request.wild:
        lines.append("One die is wild. Among faces, give it first and its further throws last.")
    return lines


def _difficulty_row(difficulty: int) -> Widget:
    needed = Label(f"{difficulty} or more", theme.TITLE)
    return Row(
        Label("Difficulty", theme.STRONG, grow=1), needed, fill=theme.RAISED, radius=theme.RADIUS, padding=(10, 2)
    )


class RollPrompt(SidePrompt):
    """The prompt for one roll. `rule` carries out a modifier or a Force Point that is added to it."""

    def __init__(self, view: MapView, question: RollQuestion, rule: CarryOut) -> None:
        request = question.request
        guns = f" for each of {request.guns} guns" if counts_hits(request) else ""
        super().__init__(view, question, f"Roll {words.code(request.code)}{guns}")
        self.question = question
        self.text = ""
        self.in_parts = request.throws < request.guns  # as faces, or as the hits of a sample
        self._rule = rule
        self._sample = question.ship.rules.sample_size

    def go_back(self) -> None:
        self.close()
        self.question.put_off()

    def reading(self) -> Reading | str:
        """What has been typed, or why it will not do."""
        try:
            return read(self.request, self.text, self.in_parts, self._sample)
        except ValueError as error:
            return str(error)

    def give(self, answer: Answer) -> None:
        self.close()
        if self.question.wants_capped_total and answer.second_total is None:
            self.app.open(CappedDodge(self.view, self.question, self._rule, answer))
        else:
            self.question.answer(answer)

    def _enter(self, reading: Reading | str) -> None:
        if isinstance(reading, str):
            self.app.refuse(reading)
        elif reading.doubt:
            # Enter goes back to the typing, so that pressing it twice never lets a slip through.
            answers = [
                Action("insist", "Use it", "Take it as it was typed.", partial(self.give, reading.answer)),
                Action("confirm", "Type it again", "Clear it, and go back to the roll.", partial(self._change, "")),
            ]
            self.app.open(
                QuestionDialog(self.app, "That is out of range", f"{reading.doubt} Use it all the same?", answers)
            )
        else:
            self.give(reading.answer)

    def _rule_and_ask_again(self, order: RefereeOrder | SpendForcePoint) -> bool:
        if ruled := self._rule(order):
            self.close()
            self.question.ask_again()
        return ruled

    def _modify(self) -> None:
        self.app.open(Modifiers(self.app, [self.ship], self.ship, self._rule_and_ask_again, self.request))

    def other_ways(self) -> list[Action]:
        """All that can be done here but giving the roll."""
        question = self.question
        ways = [Action("back", "Put off", "Leave this order undone for now.", self.go_back)]
        if question.roll_before:
            ways.append(
                Action("correct", "Roll before", "Type the last roll again.", self.closing(question.roll_before))
            )
        # A Force Point doubles no weapon's damage.
        if self.request.character and self.request.purpose is not Purpose.DAMAGE:
            spend = force_point_action(self.ship, self.request.character, self._rule_and_ask_again)
            ways.append(spend._replace(label="Force Point"))
        return [
            *ways,
            Action(
                "modifier",
                "Modifier…",
                "Add dice or pips to this roll, or double it.",
                self._modify,
                None if self.request.purpose in MODIFIABLE else "This roll takes no modifier.",
            ),
            Action(
                "roll_the_rest",
                "Roll the rest",
                "The computer makes this roll, and all that are left of this order or phase.",
                self.closing(question.roll_the_rest),
            ),
            Action(
                "roll_for_me",
                "Roll it for me",
                "The computer makes this one roll.",
                self.closing(question.roll_for_me),
            ),
        ]

    def actions(self) -> list[Action]:
        reading = self.reading()
        why_not = reading if isinstance(reading, str) else None
        return [*self.other_ways(), Action("confirm", "Done", "Use this roll.", partial(self._enter, reading), why_not)]

    def explanation(self) -> list[Widget | None]:
        request, question = self.request, self.question
        news = Label(question.news, theme.HEADING.tint(theme.DANGER), wrap=True) if question.news else None
        earlier = [Label(roll_heading(roll), theme.NOTE, wrap=True) for roll in question.earlier[-_EARLIER_SHOWN:]]
        if question.breakages:
            return [news, *earlier]
        return [
            news,
            sum_box(self.app, request.terms, "Roll", words.code(request.code)),
            None if request.difficulty is None else _difficulty_row(request.difficulty),
            dice_tray(request, faces_so_far(request, self.text, self.in_parts), self.colour, _TRAY_WIDTH),
            *(Label(note, wrap=True) for note in _notes(request)),
            results_row(question.results),
            *earlier,
        ]

    def _meaning(self, answer: Answer) -> str:
        request = self.request
        if counts_hits(request):
            return f"{answer.total} of {request.guns} guns hit"
        total = answer.throws[0].total if answer.throws else answer.total
        capped = "" if answer.second_total is None else f", or {answer.second_total} when capped"
        return meaning(self.question, total) + capped

    def _echo(self) -> Widget:
        reading = self.reading()
        if isinstance(reading, str):
            text = reading
            style = theme.NOTE
        elif reading.doubt:
            text = reading.doubt
            style = theme.BODY.tint(theme.WARNING)
        else:
            text = self._meaning(reading.answer)
            style = theme.NAME
        return Column(Label(text, style, wrap=True, align="center"), height=40, justify="center")

    def _change(self, text: str) -> None:
        self.text = text

    def _switch(self, in_parts: bool) -> None:
        self.in_parts = in_parts
        self.text = ""

    def _ways(self) -> Widget | None:
        if self.question.breakages:
            return None
        if not counts_hits(self.request):
            ways = [
                Option(False, "Total", "After any cap, and with the pips."),
                Option(True, "Faces", "As they fell. The game applies the cap and adds the pips."),
            ]
        elif self.request.guns > self._sample:
            ways = [
                Option(False, "Count", "Roll every gun, and give how many hit, or each gun's total."),
                Option(
                    True,
                    f"Of {self._sample}",
                    f"Roll {words.count(self._sample, 'gun')}, and the game scales their hits.",
                ),
            ]
        else:
            return None
        return Choice(ways, self.in_parts, self._switch, tip="How the roll is given.")

    def _pad(self) -> Widget:
        if self.question.breakages:
            return breakage_pad(self.question.breakages, lambda face: self.give(Answer(face)))
        if not self.in_parts:
            return digit_pad(self.text, self._change)
        if counts_hits(self.request):
            return sample_pad(self.request.guns, self._sample, self.text, self._change)
        return face_pad(self.text, self._change)

    def _hit_or_miss(self) -> Widget | None:
        if self.request.purpose is not Purpose.TO_HIT or counts_hits(self.request):
            return None
        no_points = ", and no Character Point will be offered" if self.request.points_allowed else ""
        miss = Button("It missed", partial(self.give, Answer(0)), tip=f"Give no total: the gun missed{no_points}.")
        hit = Button("It hit", partial(self.give, Answer(1)), tip="Give no total: the gun hit.")
        return Grid(miss, hit, columns=2, gap=4)

    def _placeholder(self) -> str:
        if counts_hits(self.request):
            return "Hits"
        return "Faces" if self.in_parts else "Total"

    def controls(self) -> list[Widget | None]:
        field = TextField(
            self.text,
            self._change,
            on_submit=lambda _: self._enter(self.reading()),
            placeholder=self._placeholder(),
            style=theme.TITLE,
            height=44,
            limit=6000,
            focus=True,
            key=f"roll-{self.in_parts}",
            tip="What the dice show.",
        )
        # The keys are in the tooltips: the key caps would not fit.
        others = [self.button(action.name, show_key=False, style=theme.SMALL) for action in self.other_ways()]
        return [
            self._ways(),
            field,
            self._echo(),
            self._pad(),
            self._hit_or_miss(),
            Grid(*others, columns=3 if len(others) > 4 else 2, gap=4, padding=(0, 6, 0, 0)),
            self.button("confirm", kind="primary", colour=self.colour, height=44),
        ]


class CappedDodge(RollPrompt):
    """The prompt to count a capital ship's dodge again at its cap against starfighters, which no total tells."""

    def __init__(self, view: MapView, dodge: RollQuestion, rule: CarryOut, whole: Answer) -> None:
        cap = dodge.request.second_cap or dodge.request.cap
        super().__init__(view, dodge._replace(request=dodge.request._replace(cap=cap, second_cap=None)), rule)
        self.title = f"Count the same {words.code(self.request.code)} again, each die as {cap} at most"
        self._whole = whole

    def who(self) -> str:
        return f"{self.request.character or self.ship.name} rolled {self._whole.total}"

    def reading(self) -> Reading | str:
        reading = super().reading()
        if isinstance(reading, Reading) and reading.answer.total > self._whole.total:
            return f"Capped dice cannot come to more than the {self._whole.total} that was rolled."
        return reading

    def give(self, answer: Answer) -> None:
        self.close()
        self.question.answer(self._whole._replace(second_total=answer.total))

    def other_ways(self) -> list[Action]:
        skip = self.closing(partial(self.question.answer, self._whole))
        return [
            Action("back", "Roll before", "Type the dodge again.", self.closing(self.question.ask_again)),
            Action("roll_for_me", "Take the most it could be", "For dice that have been picked up already.", skip),
        ]

    def explanation(self) -> list[Widget | None]:
        return [*super().explanation(), Label("This is its dodge against starfighter-scale weapons.", wrap=True)]
