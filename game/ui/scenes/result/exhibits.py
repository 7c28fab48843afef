"""What the debrief can put on show: a mistake beside the better order, or the volley that decided the battle."""

from functools import partial

from game.ai.coach.blows import blows_of
from game.ai.coach.comparisons import Telling
from game.ai.coach.debrief import Decider, Mistake
from game.ai.coach.volley_reasons import shot_words
from game.battle.events import VolleyFired
from game.battle.history import Entry
from game.battle.long_shots import chance_of_any_effect
from game.battle.orders import Fire
from game.explain.progress import plight_sentence
from game.explain.words import capitalised, count, outcome_name, percent
from game.rules.damage import Outcome
from game.rules.odds import Odds, outcome_odds
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Button, Column, Icon, Label, Row, Spacer, Widget
from game.ui.scenes.result.pictures import comparison_views, volley_view
from game.ui.scenes.result.swings import Viewpoint, points
from game.ui.shell.app import App
from game.ui.views.mapview import MapView
from game.ui.views.shot import outcome_bar

_PLAIN = theme.BODY.tint(theme.TEXT)


def _framed(view: MapView) -> Widget:
    return Column(view.widget(grow=1), padding=2, border=theme.HAIRLINE, grow=1)


def _button(action: Action, glyph: str) -> Widget:
    return Button(action.label, action.run, glyph=glyph, tip=action.tip)


class MistakeExhibit:
    def __init__(self, app: App, mistake: Mistake, again: Action) -> None:
        self.place = mistake.place
        self.views = comparison_views(app, mistake.comparison)
        self._mistake = mistake
        self._again = again

    def widget(self) -> Widget:
        mistake = self._mistake
        comparison = mistake.comparison
        given = self._picture("Your order", theme.SIDE_COLOURS[mistake.side], self.views[0], comparison.given)
        better = self._picture("The admiral's order", theme.GOOD, self.views[1], comparison.better)
        noise = max(1, round(100 * mistake.noise))
        cost = f"It cost {count(round(100 * mistake.cost), 'point')} of your chance, give or take {noise}."
        why = Label(f"{comparison.why} {cost}", _PLAIN, lines=3, elide=True, grow=1)
        verdict = Row(why, _button(self._again, "undo"), gap=14, align="center")
        return Column(Row(given, better, gap=14, grow=1), verdict, gap=8, width=0, grow=1)

    @staticmethod
    def _picture(title: str, colour: theme.Colour, view: MapView, telling: Telling) -> Widget:
        odds = outcome_bar(telling.odds, 16) if telling.odds else None
        height = 22 if telling.outlook else 60
        told = Column(
            odds, Label(telling.sentence, lines=1 if telling.outlook else 2, elide=True), height=height, gap=2
        )
        return Column(Label(title, theme.CAPS.tint(colour)), _framed(view), told, gap=4, width=0, grow=1)


class DeciderExhibit:
    def __init__(self, app: App, decider: Decider, entry: Entry, view: Viewpoint, again: Action) -> None:
        self.place = decider.place
        self._app = app
        self._decider = decider
        self._entry = entry
        self._view = view
        self._again = again
        volleys = [event for event in entry.events if isinstance(event, VolleyFired)]
        self._shots = len(volleys)
        self._first_plan = volleys[0].plan
        # Of guns that fire singly, the shot that did most is shown.
        self._volley = max(volleys, key=lambda volley: list(Outcome).index(volley.verdict.outcome))
        self.views = [volley_view(app, entry.before, self._volley.plan.shot)]

    def _how_likely(self, odds: Odds) -> str:
        """The result, and its chance. The odds are one gun's if the guns fired singly, so all of them are told too."""
        outcome, ranks = self._volley.verdict.outcome, list(Outcome)
        name = outcome_name(outcome, self._volley.plan.shot.aim)
        whose = " for one gun" if self._shots > 1 else ""
        if outcome is Outcome.NONE:
            result = f"{name}, which had a chance of {percent(odds.get(outcome, 0), 0)}{whose}."
        else:
            or_worse = sum(odds.get(each, 0) for each in ranks[ranks.index(outcome) :])
            result = f"{name}. That or worse had a chance of {percent(min(1.0, or_worse), 0)}{whose}."
        order, first = self._entry.order, self._first_plan
        guns = first.attacks[0].available
        if self._shots > 1 and isinstance(order, Fire) and order.volleys >= guns:
            together = percent(chance_of_any_effect(self._entry.before, first), 0)
            result += f" The chance of an effect from all {guns:,} was {together}."
        return result

    def widget(self) -> Widget:
        plan = self._volley.plan
        outcome = self._volley.verdict.outcome
        view = self._view
        odds = outcome_odds(plan)
        before, after = (view.chance(chance) for chance in (self._decider.before, self._decider.after))
        swing = f"{view.whose} chance went from {percent(before, 0)} to {percent(after, 0)} ({points(after - before)})."
        plight = plight_sentence(*(each.ships[plan.shot.target] for each in (self._entry.before, self._entry.after)))
        sequel = plight or next((blow.text for blow in blows_of(self._entry)), None)
        roll = partial(self._app.screens.volley, self._entry, self._volley)
        dice = Action("dice", "See its dice", "Open this volley, die by die.", roll)
        words = Column(
            Label(f"Round {self._entry.before.turn.round} · the volley that decided it", theme.CAPS),
            Label(capitalised(shot_words(self._entry.before, plan, self._shots)), theme.NAME, lines=3, elide=True),
            outcome_bar(odds, 20),
            Row(Icon.outcome(outcome), Label(self._how_likely(odds), _PLAIN, wrap=True, grow=1), gap=8),
            Label(sequel, lines=1, elide=True) if sequel else None,
            Label(swing, _PLAIN, lines=2, elide=True),
            Spacer(),
            Row(_button(dice, "search"), _button(self._again, "undo"), gap=8),
            width=360,
            gap=8,
        )
        return Row(_framed(self.views[0]), words, gap=14, width=0, grow=1)
