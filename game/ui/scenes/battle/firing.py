"""The mode in which a person fires a group's guns."""

from functools import partial
from typing import TYPE_CHECKING

from game.battle.gunnery import Option, bears_on, best, best_shot, salvo
from game.battle.orders import EndTurn, Fire, Order, Refused, refusal
from game.battle.planning import battery_place, plan_shot
from game.battle.ship import Ship
from game.explain import words
from game.explain.shots import aim_in_words, what_would_work
from game.rules.odds import outcome_odds
from game.rules.plan import Shot
from game.ui import theme
from game.ui.actions import Action
from game.ui.dialogs import Question
from game.ui.mapview import MapPointer, Overlay, TargetMark
from game.ui.panels.side import caution, section, ship_heading, side_panel
from game.ui.scenes.battle.mode import Mode
from game.ui.scenes.battle.roster import roster
from game.ui.shot import choosing, outcome_bar, shot_actions, shot_at, shot_overlays, shot_panel
from game.ui.widgets import Column, Grid, Label, Row, Widget

if TYPE_CHECKING:
    from game.ui.scenes.battle.scene import BattleScene


class Firing(Mode):
    tools = ("fire_all", "all_fire", "end_turn")

    def __init__(self, scene: "BattleScene") -> None:
        super().__init__(scene)
        assert self.snapshot.acting
        self.ships = self.snapshot.members(self.snapshot.acting)
        self._best = {ship.id: best_shot(self.snapshot, ship) for ship in self.ships}
        self._hints: dict[int, str] = {}
        self.shot: Shot | None = None
        opening = best(option for option in self._best.values() if option)
        self._lead = self.snapshot.ships[opening.plan.shot.attackers[0]] if opening else self.ships[0]
        self._pick(self._lead)

    @property
    def ship(self) -> Ship:
        return self._lead

    @property
    def veiled(self) -> bool:
        return self.scene.table.hides(1 - self._lead.side)

    def choose(self, shot: Shot) -> None:
        ships = self.snapshot.ships
        if self.shot is None or (shot.attackers[0], shot.target) != (self.shot.attackers[0], self.shot.target):
            self.scene.view.reveal([ships[shot.attackers[0]].position, ships[shot.target].position])
        self.shot, self._lead = shot, ships[shot.attackers[0]]

    def adopt(self, order: Order) -> None:
        if isinstance(order, Fire):
            self.choose(order.shot)

    def _pick(self, ship: Ship) -> None:
        self.scene.inspect(None)
        option, enemies = self._best[ship.id], choosing.targets(self.snapshot, ship)
        if option or (enemies and ship.batteries):
            self.choose(option.plan.shot if option else shot_at(self.snapshot, ship, enemies[0]))
        else:
            self.shot, self._lead = None, ship

    def _next_ship(self) -> None:
        self._pick(self.ships[(self.ships.index(self._lead) + 1) % len(self.ships)])

    def _worth_asking(self, ship: Ship) -> bool:
        option = self._best[ship.id]
        return option is not None and option.worth_taking

    def _hint(self) -> str | None:
        """What would work, for a ship that has not fired and has no shot worth taking."""
        ship = self._lead
        if self.veiled or self._worth_asking(ship) or any(guns.fired for guns in ship.arcs.batteries):
            return None
        if ship.id not in self._hints:
            self._hints[ship.id] = what_would_work(self.snapshot, ship)
        return self._hints[ship.id]

    def _fire_actions(self) -> list[Action]:
        plan = choosing.planned(self.snapshot, self.shot) if self.shot else Refused("This ship has nothing to fire at.")
        give = self.scene.conductor.give
        if isinstance(plan, Refused):
            return [Action("confirm", "No shot", "", lambda: None, plan.reason)]
        volleys = plan.attacks[0].available if plan.singly else 1
        if volleys == 1:
            return [
                Action(
                    "confirm",
                    f"Fire {words.count(plan.guns, 'gun')}",
                    "Roll this volley.",
                    partial(give, Fire(plan.shot)),
                )
            ]
        return [
            Action(
                "confirm",
                f"Fire {volleys} singly",
                "Each gun is its own volley.",
                partial(give, Fire(plan.shot, volleys)),
            ),
            Action("fire_one", "One", "Fire one gun, and keep the rest.", partial(give, Fire(plan.shot))),
        ]

    def actions(self) -> list[Action]:
        none = "There is no shot of 1% or better left."
        return [
            *self._fire_actions(),
            *(shot_actions(self.snapshot, self.shot, self.choose) if self.shot else ()),
            Action(
                "fire_all",
                "Fire all that bears",
                "See every good shot that this group has, and fire them with one order.",
                partial(self._preview, whole_side=False),
                None if any(map(self._worth_asking, self.ships)) else none,
            ),
            Action(
                "all_fire",
                "All fire",
                "Every group of yours fires at its best targets this round. You see the shots first.",
                partial(self._preview, whole_side=True),
            ),
            Action(
                "end_turn",
                "End turn",
                "This group fires no more this round.",
                partial(self.scene.conductor.give, EndTurn()),
            ),
            Action("next_ship", "Next ship", "Go to the group's next ship.", self._next_ship),
        ]

    def _preview(self, whole_side: bool) -> None:
        snapshot, conductor, side = self.snapshot, self.scene.conductor, self._lead.side
        groups = [snapshot.turn.groups[place] for place in snapshot.turn.queue[: None if whole_side else 1]]
        options = salvo(snapshot, [ship for group in groups if group.side == side for ship in snapshot.members(group)])

        def fire() -> None:
            if whole_side:
                conductor.standing.give_to_all(snapshot, side)
                conductor.reconsider()
            else:
                conductor.give(*(option.order for option in options))

        later = "Each group fires when its turn comes, at what is then its best target."
        note = later if whole_side else "If a target is destroyed first, the guns meant for it stay ready."
        label = f"Fire {words.count(len(options), 'shot')}" if options else "Hold fire"
        body = partial(_salvo_table, self, options, note)
        self.scene.app.open(
            Question(self.scene.app, "Fire at the best targets", body, [Action("confirm", label, note, fire)], 900)
        )

    def panel(self) -> Widget:
        hint = self._hint()
        one = self.scene.button("fire_one", height=52) if "fire_one" in self.scene.action_table else None
        footer = Column(caution(hint) if hint else None, Row(one, self.scene.main_button(), gap=6), gap=6)
        if self.shot is None:
            return side_panel(section(ship_heading(self._lead, self._lead.ship_class.name)), footer=footer)
        return shot_panel(self.scene.app, self.snapshot, self.shot, self.choose, footer, self.veiled)

    def roster(self) -> Widget | None:
        def tip(ship: Ship) -> str:
            option = self._best[ship.id]
            if option and self.veiled:
                return "It has a shot."
            return f"Its best shot: {words.percent(option.chance)} to have an effect." if option else "It has no shot."

        return roster(
            self.ships,
            self.shot.attackers if self.shot else [self._lead.id],
            self._pick,
            {s.id: tip(s) for s in self.ships},
        )

    def overlays(self) -> list[Overlay]:
        if self.shot is None:
            return []
        shot, lead = Shot(self.shot.attackers[:1], self.shot.target, self.shot.battery), self._lead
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
        ship = pointer.ship
        if ship and ship in self.ships:
            self._pick(ship)
            return
        if ship and ship.side != self._lead.side and self._lead.batteries:
            self.choose(shot_at(self.snapshot, self._lead, ship))
        super().click(pointer)


def _salvo_table(mode: Firing, options: list[Option], note: str) -> Widget:
    ships = mode.snapshot.ships
    cells: list[Widget] = [Label(title, theme.CAPS) for title in ("From", "Guns", "At", "Outcomes", "Effect")]
    for option in options:
        plan, shot = option.plan, option.plan.shot
        guns = (
            f"{words.TIMES}{option.order.volleys}, singly" if option.order.volleys > 1 else f"{words.TIMES}{plan.guns}"
        )
        cells += [
            Label(words.listed(ships[attacker].name for attacker in shot.attackers), theme.STRONG, lines=3, elide=True),
            Label(f"{shot.battery} {guns}", elide=True),
            Label(", ".join([ships[shot.target].name, *aim_in_words(shot)]), elide=True),
            Label("hidden", theme.NOTE) if mode.veiled else outcome_bar(outcome_odds(plan), 18),
            Label(words.DASH if mode.veiled else words.percent(option.chance), theme.STRONG, align="right"),
        ]
    table = Grid(*cells, columns=["grow", "grow", "grow", 170, 56], gap=12, row_gap=8)
    return Column(
        table if options else Label("No ship has a shot of 1% or better."), Label(note, theme.NOTE, wrap=True), gap=12
    )
