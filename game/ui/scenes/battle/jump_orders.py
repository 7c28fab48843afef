"""The controls of a move that plot a jump, with what bars it and the odds of a hasty one (12.4, 17.3, 17.4)."""

from game.battle.course import Jump
from game.battle.courses import check_jump, jumps_in_time, rounds_to_jump
from game.battle.hyperspace import barred_by, check_hasty_jump, hasty_odds, projectors_up
from game.battle.orders import refusal
from game.battle.skills import astrogation_terms
from game.explain import words
from game.rules.geometry import distance
from game.rules.hyperspace import GETS_AWAY, Haste, hasty_difficulty
from game.rules.modifiers import code_of
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Choice, Column, Option, Rich, Widget
from game.ui.scenes.battle.move_draft import MoveDraft
from game.ui.shell.app import App
from game.ui.views.cycling import next_after
from game.ui.views.panels.links import rule_link
from game.ui.views.panels.side_panel import caution, field, strong


def _too_late(draft: MoveDraft) -> str | None:
    if jumps_in_time(draft.snapshot, draft.lead):
        return None
    return f"Its jump would take {words.count(rounds_to_jump(draft.lead), 'round')}, and the battle ends sooner."


def _why_no_jump(draft: MoveDraft) -> str | None:
    if refused := refusal(check_jump, draft.lead):
        return refused.reason
    return None if refusal(check_hasty_jump, draft.lead) is None else _too_late(draft)


def _options(draft: MoveDraft) -> list[Option[Jump | None]]:
    ship = draft.lead
    too_late = _too_late(draft)
    rounds = rounds_to_jump(ship)
    when = f"in {words.count(rounds, 'round')}, counting this one" if rounds > 1 else "at this round's end"
    offered = [
        Option(None, "Stay", "Plot no jump.", None if ship.hyperdrive.plot is None else "Its jump is plotted already."),
        Option(Jump.PLOT, "Plot, wait", f"Be ready to jump {when}, but stay.", too_late),
        Option(Jump.LEAVE, "Jump", f"Leave the battle {when}.", too_late, detail=f"in {max(1, rounds)}"),
    ]
    if ship.rules.astrogation and rounds > 1:
        refused = refusal(check_hasty_jump, ship)
        tip = "Gamble on jumping at this round's end. The usual plot goes on if that fails."
        offered.append(Option(Jump.HASTY, "Hasty", tip, None if refused is None else refused.reason))
    return offered


def _chosen(draft: MoveDraft) -> Jump | None:
    """The leader's order, or else what stands from an earlier round."""
    drive = draft.lead.hyperdrive
    if draft.course.jump or drive.plot is None:
        return draft.course.jump
    return Jump.LEAVE if drive.leaving else Jump.PLOT


def jump_action(draft: MoveDraft) -> Action:
    def choose_next() -> None:
        allowed = [option.value for option in _options(draft) if not option.disabled or option.value is _chosen(draft)]
        draft.order_jump(next_after(allowed, _chosen(draft)))

    tip = "Go to the next order for the hyperdrive."
    return Action("next_jump", "Next jump order", tip, choose_next, _why_no_jump(draft))


def jump_controls(app: App, draft: MoveDraft) -> Widget | None:
    if _why_no_jump(draft):
        return None
    chosen = _chosen(draft)
    options = _options(draft)
    choice = Choice(options, chosen, draft.order_jump, style=theme.SMALL, grow=1)
    # With a hasty jump on offer, the label gives up its room so that all the orders keep to one row.
    offers_haste = any(option.value is Jump.HASTY for option in options)
    orders = choice if offers_haste else field("Jump", choice, width=50)
    barred = _barred(app, draft) if chosen else None
    odds = _hasty_odds(app, draft) if chosen is Jump.HASTY and not barred else None
    return Column(orders, barred, odds, gap=5)


def _barred(app: App, draft: MoveDraft) -> Widget | None:
    after = draft.supposed.guessed
    ship = after.ships[draft.lead.id]
    interdictor = barred_by(after, ship.side, ship.position)
    if interdictor is None:
        return None
    apart = words.number(distance(ship.position, interdictor.position))
    projectors = projectors_up(interdictor)
    way_out = f"Get beyond {after.rules.well_radius}, or silence {words.count(projectors, 'projector')}."
    return caution(rule_link(app, "No jump", "17.3"), f" at {apart} from {interdictor.name}. {way_out}")


def _hasty_odds(app: App, draft: MoveDraft) -> Widget:
    ship = draft.lead_after
    odds = hasty_odds(ship)
    roll = f"{words.code(code_of(astrogation_terms(ship)))} against {hasty_difficulty(ship.rules.astrogation)}"
    return Rich(
        rule_link(app, roll, "17.4"),
        ": it gets away ",
        strong(words.percent(sum(odds[outcome] for outcome in GETS_AWAY))),
        f", damages its drive {words.percent(odds[Haste.CUT_OUT])}",
        f" and collides {words.percent(odds[Haste.COLLISION])}.",
    )
