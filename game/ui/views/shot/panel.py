"""The shot panel, put together from its sections."""

from game.battle.orders import Refused
from game.battle.planning import gun_by_gun
from game.battle.ship import Ship
from game.battle.snapshot import Snapshot
from game.battle.victory import must_be_taken_whole
from game.explain import words
from game.explain.harmless_shots import why_harmless
from game.explain.prizes import prize_sentence
from game.explain.progress import chance_of_disabling
from game.play.hidden_ships import is_hidden
from game.rules.geometry import distance
from game.rules.odds import chance_of_effect, kill_chance
from game.rules.plan import Plan, Shot
from game.rules.targeting import AIMING_KINDS, Aim
from game.tactics.forecast import forecast_of
from game.ui.kit import theme
from game.ui.kit.widgets import Button, Column, Icon, Label, Row, Widget
from game.ui.kit.widgets.rich import Span
from game.ui.shell.app import App
from game.ui.views.panels.links import rule_link
from game.ui.views.panels.side_panel import caution, heading, section, ship_heading, side_panel, strong
from game.ui.views.shot import controls, sums
from game.ui.views.shot.aim_picture import aim_picture
from game.ui.views.shot.choosing import OnShotChange, planned, shot_actions, why_too_long
from game.ui.views.shot.gunners import gunner_choice
from game.ui.views.shot.outcomes import outcome_bar, outcome_rows

_SUMMARY_TIP = (
    "Effect is any outcome but no effect. Kill is the chance that the ship is lost at once: "
    "to this hit, to this hit on top of its damage, or to the roll for effect that follows."
)
_WORTH_A_WARNING = 0.001
_ALL_TIP = "The chance that at least one of the guns, fired one after another, has an effect."


def shot_panel(
    app: App, snapshot: Snapshot, shot: Shot, on_change: OnShotChange, footer: Widget | None = None
) -> Widget:
    """The controls of a shot, its sums and its odds. `footer` stays in view at the bottom."""
    ship = snapshot.ships[shot.attackers[0]]
    target = snapshot.ships[shot.target]
    plan = planned(snapshot, shot)
    colour = theme.SIDE_COLOURS[ship.side]
    where = f"Range {distance(ship.position, target.position):g} · strikes its {target.arc_toward(ship.position)} arc"
    other = shot_actions(snapshot, shot, on_change)[0]
    next_target = Button(
        other.label, other.run, kind="quiet", height=26, key_cap=app.key_for(other.name), tip=other.tip
    )
    battery = next(battery for battery in ship.ship_class.batteries if battery.name == shot.battery)
    charted = snapshot.rules.targeting_chart
    aims = charted and battery.kind in AIMING_KINDS
    choices = Column(
        _target_heading(target, where, next_target) if charted else ship_heading(target, where, next_target),
        controls.battery_choice(snapshot, shot, on_change),
        gunner_choice(snapshot, shot, on_change),
        controls.combine_choice(app, snapshot, shot, on_change),
        controls.gun_count(plan, shot, colour, on_change) if isinstance(plan, Plan) else None,
        aim_picture(snapshot, shot, on_change) if charted else None,
        controls.counter_battery(snapshot, shot, on_change) if shot.aim is Aim.WEAPONS else None,
        controls.vital_choice(snapshot, shot, on_change) if aims else None,
        gap=4,
        padding=(0, 4, 0, 6),
    )
    if isinstance(plan, Refused):
        return side_panel(choices, section(heading("No shot"), _why_not(app, plan)), footer=footer)
    if too_long := why_too_long(snapshot, shot):
        footer = Column(_why_not(app, too_long), footer, gap=6)
    to_hit = _section(sums.to_hit(app, snapshot, plan))
    if is_hidden(target):
        return side_panel(choices, to_hit, sums.damage_alone(plan), footer=footer)
    damage = _section(sums.damage(app, plan, colour))
    # The odds come before their sums, which are then what scrolls in a crowded panel.
    return side_panel(choices, _outcome(app, snapshot, plan), to_hit, damage, footer=footer)


def _why_not(app: App, refused: Refused) -> Widget:
    return caution(refused.reason, " ", rule_link(app, f"Rule {refused.rule}", refused.rule) if refused.rule else "")


def _section(*children: Widget | None) -> Widget:
    return Column(*children, gap=2, padding=(0, 4))


def _target_heading(target: Ship, where: str, tool: Widget) -> Widget:
    """The target's name, with no portrait, since its picture follows."""
    name = Label(target.name, theme.HEADING, grow=1, elide=True)
    return Column(Row(Icon.side(target.side), name, tool, gap=8), Label(where, theme.SMALL, elide=True))


def _loses_the_battle(snapshot: Snapshot, plan: Plan) -> Widget | None:
    """A warning, if the volley could well destroy a ship that must be taken whole."""
    target = snapshot.ships[plan.shot.target]
    if not must_be_taken_whole(snapshot, target) or kill_chance(plan) < _WORTH_A_WARNING:
        return None
    return caution(f"If this destroys {target.name}, you lose the battle.")


def _outcome(app: App, snapshot: Snapshot, plan: Plan) -> Widget:
    forecast = forecast_of(snapshot, plan.shot)
    target = snapshot.ships[plan.shot.target]
    undodged = target.evading and not target.helm.dodge
    volleys = gun_by_gun(snapshot, plan)
    guns = sum(count for count, _ in volleys)
    summary: list[str | Span] = ["effect ", strong(words.percent(chance_of_effect(forecast.odds), 0))]
    if not undodged and (kill := kill_chance(plan)):
        summary += [" · kill ", strong(words.percent(kill, 0))]
    together = None
    title = "Outcome"
    if guns > 1:
        together = Column(
            heading(f"All {guns} guns", "effect ", strong(words.percent(forecast.chance, 0))), tip=_ALL_TIP
        )
        title = "Each gun" if len(volleys) == 1 else "The first gun"
    harmless = None if forecast.chance else why_harmless(plan)
    prize = prize_sentence(snapshot, plan.shot, forecast.odds) if snapshot.rules.running_score else None
    if disabling := chance_of_disabling(snapshot, plan.shot, forecast.odds):
        prize = f"Disables it, as your objective asks: {words.percent(disabling)}."
    return _section(
        _loses_the_battle(snapshot, plan),
        together,
        Column(heading(title, *summary), tip=_SUMMARY_TIP),
        caution(harmless) if harmless else outcome_bar(forecast.odds, 18),
        outcome_rows(app, snapshot, plan, forecast.odds),
        Label(prize, theme.NOTE.tint(theme.WARNING), wrap=True) if prize else None,
        caution("Its dodge is still to be rolled: these odds allow for every result.") if undodged else None,
    )
