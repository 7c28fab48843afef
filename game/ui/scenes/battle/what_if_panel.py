"""The panel for a guess at an enemy's course, and what it would mean for that ship and the one in hand."""

from game.battle import courses
from game.battle.orders import refusal
from game.battle.ship import Ship
from game.battle.sighting import speed_case
from game.explain import words
from game.play.outlook import Figure
from game.rules.geometry import ARCS, distance
from game.rules.movement import Stance
from game.rules.shields import spread
from game.ui.kit import theme
from game.ui.kit.widgets import Choice, Column, Label, Option, Rich, Row, Widget
from game.ui.scenes.battle.mode import BIG_BUTTON
from game.ui.scenes.battle.move_aids import MoveAids
from game.ui.scenes.battle.move_outlook import shot_row, worst_section
from game.ui.scenes.battle.move_panel import flight_sliders
from game.ui.scenes.battle.what_if import WhatIf
from game.ui.shell.scene import Scene
from game.ui.views.panels.links import rule_link
from game.ui.views.panels.side_panel import heading, section, ship_heading, side_panel, strong


def what_if_panel(scene: Scene, aids: MoveAids, enemy: Ship) -> Widget:
    what_if = aids.what_if
    lead = aids.draft.lead
    after = aids.draft.supposed.guessed
    shots = [shot_row(scene.app, aids, figure) for figure in (Figure.GIVE, Figure.TAKE)]
    return side_panel(
        section(
            ship_heading(enemy, "What if it flies this way?"),
            Label("Drag its ghost. A guess gives no order.", theme.NOTE),
            *flight_sliders(enemy, what_if.flight, what_if.steer),
            _stances(what_if, enemy),
            _shields(what_if, enemy),
        ),
        section(*_lie(scene, after.ships[lead.id], after.ships[enemy.id])),
        section(*shots),
        worst_section(scene, aids),
        footer=Row(
            scene.button("what_if", "Next enemy", height=BIG_BUTTON),
            scene.button("confirm", height=BIG_BUTTON, grow=1, style=theme.STRONG),
            gap=6,
        ),
    )


def _stances(what_if: WhatIf, enemy: Ship) -> Widget:
    options = []
    for stance in Stance:
        refused = refusal(courses.check_stance, enemy, stance)
        options.append(Option(stance, words.STANCES[stance], disabled=refused.reason if refused else None))
    return Choice(
        options,
        what_if.flight.stance,
        lambda stance: what_if.steer(stance=stance),
        columns=2,
        style=theme.SMALL,
        tip="Guess that it flies in this stance.",
    )


def _shields(what_if: WhatIf, enemy: Ship) -> Widget | None:
    total = enemy.shields.split.total
    if not total or enemy.frozen:
        return None
    options = [
        Option(None, "As now", "Guess that it leaves its shields as they are."),
        *(
            Option(spread(total, [arc]), arc.capitalize(), f"Guess that it orders them to its {arc} arc.")
            for arc in ARCS
        ),
    ]
    shields = Choice(options, what_if.flight.split, what_if.turn_shields, style=theme.SMALL)
    return Column(heading("Its shields"), shields, gap=4, padding=(0, 4, 0, 0))


def _lie(scene: Scene, ours: Ship, theirs: Ship) -> list[Widget]:
    """How the two would lie: the range, what the speed case adds for each, and the arcs that would be struck."""
    there, back = speed_case(ours, theirs), speed_case(theirs, ours)
    case = Rich("Relative speed does not count.", style=theme.SMALL)
    if there and back:
        name = rule_link(scene.app, words.capitalised(words.speed_case_name(there, ours.rules)), "5", theme.STRONG)
        yours, its = strong(words.signed(there.modifier)), strong(words.signed(back.modifier))
        case = Rich(name, ": ", yours, " to your shots, ", its, " to its", style=theme.SMALL)
    struck, bared = strong(theirs.arc_toward(ours.position)), strong(ours.arc_toward(theirs.position))
    return [
        Row(
            Label(f"Against {ours.name}", theme.CAPS, grow=1, elide=True),
            Label(f"range {distance(ours.position, theirs.position):g}", theme.SMALL),
            gap=8,
        ),
        case,
        Rich("You strike its ", struck, " arc, and it strikes your ", bared, ".", style=theme.SMALL),
    ]
