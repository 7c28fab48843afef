"""The parts of the map picker: a map's card and briefing, each side's fleet, and the player's results."""

from collections import Counter
from collections.abc import Sequence

from game.ai.levels import LEVELS
from game.content.folders import FolderEntry
from game.content.ships.namesakes import class_label
from game.content.specs import MapSpec, ShipClass
from game.explain.score_words import ground_in_words
from game.explain.victory_words import how_to_win
from game.explain.words import TIMES, capitalised, count, listed
from game.records.results import Score, Scores
from game.records.seats import HUMAN
from game.ui.kit import theme
from game.ui.kit.actions import Callback
from game.ui.kit.widgets import Card, Column, Grid, Icon, Label, Rich, Row, Scroll, Span, Widget
from game.ui.views.prices import FLEET_PRICE, price_by_scale
from game.ui.views.seat_choice import seat_choice
from game.ui.views.ship_display import thumbnail


def map_card(entry: FolderEntry[MapSpec], chosen: bool, scores: Scores, choose: Callback, start: Callback) -> Widget:
    """A map in the list, with a star for each level that the player has beaten on it."""
    name = Label(entry.name, theme.NAME.sized(15), grow=1, elide=True)
    if spec := entry.spec:
        beaten = [level for level in LEVELS if scores.get((spec.id, level), Score()).won]
        stars = (Icon("star", theme.AMBER, 12, tip=f"You have beaten the {listed(beaten)} here.") for _ in beaten)
        sizes = " v ".join(str(len(side.ships)) for side in spec.as_known_to(None).sides)
        heading = Row(name, *stars, Label(sizes, theme.NOTE.medium), gap=4)
        about = spec.teaches or " against ".join(side.name for side in spec.sides)
        note = Label(about, theme.NOTE, lines=2, elide=True)
        tip = "Look at this map. A double click starts it."
    else:
        heading = Row(name, Icon("warning", theme.WARNING), gap=6)
        note = Label(entry.error, theme.NOTE.tint(theme.WARNING), elide=True, tip="See what to mend.")
        tip = entry.error
    return Card(
        heading,
        note,
        on_click=choose,
        on_double_click=start,
        chosen=chosen,
        reveal=chosen,
        tip=tip,
        key=entry.path,
        padding=(12, 6),
        gap=0,
    )


def broken_map(entry: FolderEntry[MapSpec] | None) -> Widget:
    if entry is None:
        return Column(Label("There are no maps.", theme.TITLE), padding=40, grow=1)
    return Scroll(
        Row(
            Icon("warning", theme.WARNING, 22), Label(f"{entry.name} cannot be played", theme.TITLE, elide=True), gap=12
        ),
        Label("Mend the file, and it will be read again the next time that you open this screen."),
        *(Label(problem, theme.BODY.tint(theme.TEXT), wrap=True) for problem in entry.error.splitlines()),
        gap=12,
        padding=40,
        grow=1,
    )


def briefing(spec: MapSpec) -> Widget:
    width, height = spec.size
    facts = f"{width:g} {TIMES} {height:g} units · up to {count(spec.rounds, 'round')}"
    lesson = Rich(Span("Teaches  ", theme.CAPS.tint(theme.AMBER)), Span(spec.teaches, theme.STRONG))
    ground = ground_in_words(spec, spec.rules)
    to_hold = Rich(Span("Ground to hold  ", theme.CAPS.tint(theme.AMBER)), Span(capitalised(ground), theme.STRONG))
    story = Label(spec.briefing, theme.BODY.sized(15), wrap=True)
    story_height = 180 if spec.briefing else 96
    return Column(
        Row(Label(spec.name, theme.TITLE, grow=1, elide=True), Label(facts, theme.NOTE), gap=16),
        Scroll(lesson if spec.teaches else None, to_hold if ground else None, story, gap=6, grow=1, key=spec.id),
        height=story_height + 26 if ground else story_height,
        padding=(24, 16),
        gap=6,
        fill=theme.PANEL,
    )


def _class_row(spec: MapSpec, side: int, ship_class: ShipClass, ships: int) -> Widget:
    name = class_label(ship_class, (ship.ship_class for fleet in spec.sides for ship in fleet.ships))
    return Row(
        thumbnail(ship_class, side, height=28),
        Label(name, theme.BODY.tint(theme.TEXT), grow=1, elide=True),
        Label(f"{TIMES}{ships}", theme.STRONG),
        gap=10,
        tip=ship_class.tactics or None,
    )


def side_setup(spec: MapSpec, side: int, players: list[str]) -> Widget:
    """A side's fleet and objective, and the choice of who plays it."""
    fleet = spec.sides[side]
    classes = Counter(ship.ship_class for ship in fleet.ships)
    has_head_start = spec.rules.running_score and fleet.head_start
    worth = Label(f"price {price_by_scale(fleet.ships)}", theme.NOTE, tip=FLEET_PRICE)
    return Column(
        Row(Icon.side(side, 16), Label(fleet.name, theme.HEADING, grow=1, elide=True), worth, gap=8),
        seat_choice(players, side),
        Rich(Span("To win: ", theme.STRONG), how_to_win(spec, spec.rules, side)),
        Rich(Span("Head start: ", theme.STRONG), count(fleet.head_start, "point")) if has_head_start else None,
        Column(*(_class_row(spec, side, ship_class, ships) for ship_class, ships in classes.items()), gap=4),
        gap=8,
    )


def past_results(spec: MapSpec, players: Sequence[str], scores: Scores) -> Widget | None:
    """How the player has fared here against each level, when one side is to be the computer's."""
    if players.count(HUMAN) != 1:
        return None

    def column(level: str) -> Widget:
        score = scores.get((spec.id, level), Score())
        name = Label(level.title(), theme.STRONG if level in players else theme.BODY)
        return Column(name, Label(score.words or "not yet fought", theme.NOTE, wrap=True))

    return Column(Label("Your results here", theme.CAPS), Grid(*map(column, LEVELS), columns=len(LEVELS), gap=8), gap=2)
