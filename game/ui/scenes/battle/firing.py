"""The mode in which a person fires a group's guns."""

from collections.abc import Callable
from functools import partial

from game.battle.orders import EndTurn, Fire, Order, Refused, refusal
from game.battle.planning import battery_place, plan_shot
from game.battle.ship import Ship
from game.battle.snapshot import Group
from game.explain import words
from game.explain.harmless_shots import what_would_work
from game.play.hidden_ships import is_hidden
from game.play.turns import PersonsTurn
from game.play.worth_asking import worth_asking
from game.rules.plan import Shot
from game.tactics.best_shots import WeighedShot, bears_on, least_offered
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Row, Widget
from game.ui.scenes.battle.mode import BIG_BUTTON, Mode, main_button
from game.ui.scenes.battle.salvo_preview import SalvoPreview
from game.ui.scenes.battle.stage import BattleStage
from game.ui.shell.scene import Scene
from game.ui.views.cycling import next_after
from game.ui.views.mapview import MapPointer, Overlay, TargetMark
from game.ui.views.panels.side_panel import caution, class_name, section, ship_heading, side_panel
from game.ui.views.shot import choosing, shot_actions, shot_at, shot_overlays, shot_panel

_BESIDE_FIRE = ("fire_one", "best_shot")


class Firing(Mode):
    """One group's turn to fire: the ship in hand, and the shot that the panel shows for it."""

    tools = ("fire_all", "all_fire", "end_turn")

    def __init__(self, stage: BattleStage, turn: PersonsTurn) -> None:
        super().__init__(stage)
        self._turn = turn
        self.snapshot = turn.snapshot
        self._prospects = turn.prospects
        self.ships = turn.prospects.ships
        self._knows_the_odds = not any(map(is_hidden, turn.snapshot.enemies(turn.group.side)))
        self._hints: dict[int, str] = {}
        self.shot: Shot | None = None
        opening = self._prospects.opening()
        self._lead = self.snapshot.ships[opening.plan.shot.attackers[0]] if opening else self.ships[0]
        self._pick(self._lead)

    @property
    def ship(self) -> Ship:
        return self._lead

    def choose(self, shot: Shot) -> None:
        ships = self.snapshot.ships
        if self.shot is None or (shot.attackers[0], shot.target) != (self.shot.attackers[0], self.shot.target):
            self.stage.view.reveal([ships[shot.attackers[0]].position, ships[shot.target].position])
        self.shot = shot
        self._lead = ships[shot.attackers[0]]

    def adopt(self, order: Order) -> None:
        if isinstance(order, Fire):
            self.choose(order.shot)

    def _pick(self, ship: Ship) -> None:
        self.stage.pick(None)
        enemies = choosing.targets(self.snapshot, ship)
        if option := self._prospects.of(ship):
            self.choose(option.plan.shot)
        elif enemies and ship.batteries:
            self.choose(shot_at(self.snapshot, ship, enemies[0]))
        else:
            self.shot = None
            self._lead = ship

    def _next_ship(self) -> None:
        self._pick(next_after(self.ships, self._lead))

    def _hint(self) -> str | None:
        """What would work, for a ship that has not fired and has no shot worth taking."""
        ship = self._lead
        option = self._prospects.of(ship)
        has_fired = any(guns.fired for guns in ship.arcs.batteries)
        if has_fired or not self._knows_the_odds or (option and option.worth_taking):
            return None
        if ship.id not in self._hints:
            self._hints[ship.id] = what_would_work(self.snapshot, ship)
        return self._hints[ship.id]

    def _no_shot(self, label: str, why: Refused) -> list[Action]:
        """The actions while the shot in hand cannot be fired: back to one that can, or else an end to the turn."""
        barred = Action("confirm", label, "", lambda: None, why.reason)
        if (best := self._prospects.opening()) and not best.long_shot:
            shot = best.plan.shot
            tip = f"Go back to the group's best shot: {shot.battery} at {self.snapshot.ships[shot.target].name}."
            return [barred, Action("best_shot", "Best shot", tip, partial(self.choose, shot))]
        if worth_asking(self._prospects):
            return [barred]
        tip = f"{why.reason} The group has no better shot."
        return [Action("confirm", "End turn", tip, partial(self._turn.give, EndTurn()))]

    def _fire_actions(self) -> list[Action]:
        plan = choosing.planned(self.snapshot, self.shot) if self.shot else Refused("This ship has nothing to fire at.")
        if isinstance(plan, Refused):
            return self._no_shot("No shot", plan)
        if too_long := choosing.why_too_long(self.snapshot, plan.shot):
            return self._no_shot("Long shot", too_long)
        fire_once = partial(self._turn.give, Fire(plan.shot))
        volleys = plan.attacks[0].available if plan.singly else 1
        if volleys == 1:
            return [Action("confirm", f"Fire {words.count(plan.guns, 'gun')}", "Roll this volley.", fire_once)]
        fire_each = partial(self._turn.give, Fire(plan.shot, volleys))
        return [
            Action("confirm", f"Fire {volleys} singly", "Each gun is its own volley.", fire_each),
            Action("fire_one", "One", "Fire one gun, and keep the rest.", fire_once),
        ]

    def actions(self) -> list[Action]:
        none = f"There is no shot of {least_offered(self.snapshot.rules):.0%} or better left."
        return [
            *self._fire_actions(),
            *(shot_actions(self.snapshot, self.shot, self.choose) if self.shot else ()),
            Action(
                "fire_all",
                "Fire all that bears",
                "See every good shot that this group has, and fire them with one order.",
                self._fire_all,
                None if self._prospects.any_worth_taking() else none,
            ),
            Action(
                "all_fire",
                "All fire",
                "Every group of yours fires at its best targets this round. You see the shots first.",
                self._all_fire,
            ),
            Action("end_turn", "End turn", "This group fires no more this round.", partial(self._turn.give, EndTurn())),
            Action("next_ship", "Next ship", "Go to the group's next ship.", self._next_ship),
        ]

    def _preview(self, groups: list[Group], note: str, fire: Callable[[list[WeighedShot]], object]) -> None:
        app = self.stage.app
        app.open(SalvoPreview(app, self.snapshot, groups, note, fire))

    def _fire_all(self) -> None:
        self._preview(
            self._prospects.groups,
            "If a target is destroyed first, the guns meant for it stay ready.",
            lambda options: self._turn.give(*(option.order for option in options)),
        )

    def _all_fire(self) -> None:
        turn = self.snapshot.turn
        side = self._lead.side
        self._preview(
            [turn.groups[place] for place in turn.queue if turn.groups[place].side == side],
            "Each group fires when its turn comes, at what is then its best target.",
            lambda _: self._turn.give_to_all(),
        )

    def panel(self, scene: Scene) -> Widget:
        hint = self._hint()
        beside = [scene.button(name, height=BIG_BUTTON) for name in _BESIDE_FIRE if name in scene.action_table]
        buttons = Row(*beside, main_button(scene, theme.SIDE_COLOURS[self._lead.side]), gap=6)
        footer = Column(caution(hint) if hint else None, buttons, gap=6)
        if self.shot is None:
            return side_panel(section(ship_heading(self._lead, class_name(self._lead, self.snapshot))), footer=footer)
        return shot_panel(scene.app, self.snapshot, self.shot, self.choose, footer)

    def go_to(self, ship: Ship) -> None:
        self.click(MapPointer(ship.position, ship))

    def overlays(self) -> list[Overlay]:
        if self.shot is None:
            return []
        lead = self._lead
        shot = Shot((lead.id,), self.shot.target, self.shot.battery)
        place = battery_place(lead, shot.battery)
        marks = [
            TargetMark(enemy)
            for enemy in self.snapshot.enemies(lead.side)
            if enemy.id != shot.target
            and bears_on(lead, place, enemy)
            and refusal(plan_shot, self.snapshot, shot._replace(target=enemy.id)) is None
        ]
        return [*shot_overlays(self.snapshot, self.shot), *marks]

    def click(self, pointer: MapPointer) -> None:
        # The map shows the onlookers' view of the ship, which may be less than this side's.
        ship = pointer.ship and self.snapshot.ships[pointer.ship.id]
        if ship and ship in self.ships:
            self._pick(ship)
            return
        if ship and ship.side != self._lead.side and self._lead.batteries:
            snapshot, shot = self.snapshot, self.shot
            self.choose(choosing.retargeted(snapshot, shot, ship) if shot else shot_at(snapshot, self._lead, ship))
        super().click(pointer)
