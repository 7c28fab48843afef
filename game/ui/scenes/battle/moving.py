"""The mode in which a person moves a group."""

import math
from functools import partial

from game.battle import courses
from game.battle.orders import Move, Order, Plot
from game.battle.ship import Ship
from game.battle.snapshot import Group
from game.explain import words
from game.play.turns import PersonsTurn
from game.rules.movement import Stance
from game.ui.kit import theme
from game.ui.kit.actions import Action
from game.ui.kit.widgets import Column, Row, Widget
from game.ui.scenes.battle.habits import Habits
from game.ui.scenes.battle.hangar_orders import hangar_action
from game.ui.scenes.battle.held_fire import held_fire_note
from game.ui.scenes.battle.jump_orders import jump_action
from game.ui.scenes.battle.mode import Mode, main_button
from game.ui.scenes.battle.move_aids import MoveAids
from game.ui.scenes.battle.move_draft import MoveDraft, steerable_first
from game.ui.scenes.battle.move_outlook import fan_legend
from game.ui.scenes.battle.move_panel import move_panel
from game.ui.scenes.battle.stage import BattleStage
from game.ui.scenes.battle.steering import Steering, arrow_actions, ghost_of, next_split, next_stance, reach_of
from game.ui.scenes.battle.what_if_panel import what_if_panel
from game.ui.shell.scene import Scene
from game.ui.views.cycling import next_after
from game.ui.views.mapview import Emphasis, MapPointer, Overlay, Plate
from game.ui.views.mapview.tiller import far_edge

_DOUBLE_PRESS = 0.3  # seconds


class Moving(Mode):
    """One group's turn to move: its draft, and what the mouse and the keys do to that and to the guesses."""

    selects_boxes = True
    follows_hover = True
    tools = ("hold_course", "all_hold", "cruise")
    _doing = "moving"

    def __init__(self, stage: BattleStage, turn: PersonsTurn, habits: Habits, draft: MoveDraft | None = None) -> None:
        super().__init__(stage)
        self._turn = turn
        self._moved_singly = habits.moved_singly
        self._has_read_the_news = False
        self.snapshot = turn.snapshot
        ships = steerable_first([ship for ship in self.snapshot.members(turn.group) if not ship.helm.moved])
        self.draft = draft or MoveDraft(self.snapshot, ships, turn.group.ships not in self._moved_singly)
        self._steering = Steering(stage.view, self.snapshot)
        self.aids = MoveAids(self.draft, self._steering, habits)
        self._what_if = self.aids.what_if
        self._show_the_reach()

    def _show_the_reach(self) -> None:
        view = self.stage.view
        rim = far_edge(view.camera.lens, reach_of(self.draft.lead, Stance.STEADY))
        view.reveal([*(ship.position for ship in self.draft.waiting), *rim])

    @property
    def group(self) -> Group:
        """The group in hand."""
        return self._turn.group

    @property
    def ship(self) -> Ship:
        return self.draft.lead

    def adopt(self, order: Order) -> None:
        if isinstance(order, Move):
            self.draft.adopt(order.courses)

    def _order(self) -> Move | Plot:
        return Move(tuple(self.draft.courses))

    def _give(self) -> None:
        order = self._order()
        leaving = []
        for course in order.courses:
            ship = self.snapshot.ships[course.ship]
            if not ship.frozen and courses.leaves_map(self.snapshot, ship, course):
                leaving.append(ship.name)
        give = partial(self._turn.give, order)
        if leaving:
            text = f"{words.listed(leaving)} would end this move off the map, and leave the battle for good."
            self.stage.app.confirm("Leave the map?", text, "Leave the battle", give)
        else:
            give()

    def _hold(self) -> None:
        self.draft.hold()
        self._give()

    def _switch_formation(self) -> None:
        draft = self.draft
        if len(draft.selection) > 1:
            draft.select([draft.lead], draft.lead)
            self._moved_singly.add(self.group.ships)
        else:
            draft.select(draft.waiting, draft.lead)
            self._moved_singly.discard(self.group.ships)

    def _pick(self, ship: Ship, adding: bool = False) -> None:
        draft = self.draft
        if adding and ship not in draft.selection:
            draft.select([*draft.selection, ship], draft.lead)
        elif adding and len(draft.selection) > 1:
            rest = [other for other in draft.selection if other.id != ship.id]
            draft.select(rest, draft.lead if draft.lead in rest else rest[0])
        else:
            draft.select(draft.selection if ship in draft.selection else [ship], ship)
        self.stage.pick(None)

    def _next_ship(self) -> None:
        self._pick(next_after(self.draft.waiting, self.draft.lead))

    def _next_stance(self) -> None:
        self.draft.steer(stance=next_stance(self.draft.lead, self.draft.flight.stance))

    def _next_shields(self) -> None:
        draft = self.draft
        draft.choose(draft.choices._replace(split=next_split(draft.lead, draft.choices.split)))

    def _ask_what_if(self) -> None:
        """Take up the ghost of the enemy on the card, or else of the next."""
        what_if = self._what_if
        picked = self._as_we_see(self.stage.picked)
        if what_if.can_guess(picked) and picked is not what_if.enemy:
            what_if.enemy = picked
        else:
            what_if.take_up_next(self.draft.lead)
        self.stage.pick(None)

    @property
    def _shows_the_news(self) -> bool:
        """Whether the skipped turns to fire are still on show. They go as soon as the player turns to the move."""
        return not self._has_read_the_news and not self.draft.touched

    def _read_the_news(self) -> None:
        self._has_read_the_news = True
        self.stage.app.block_input(_DOUBLE_PRESS)

    @property
    def _asks_to_go_on(self) -> bool:
        return self._turn.unexpected and self._shows_the_news

    def _main_action(self) -> Action:
        if self._asks_to_go_on:
            # A press that was meant for the skipped turn lands here, and gives no order.
            label = f"On to round {self.snapshot.turn.round}"
            return Action("confirm", label, "There was no shot to take. Go on to the next move.", self._read_the_news)
        return self._order_action()

    def _order_action(self) -> Action:
        ships = len(self.draft.selection)
        return Action("confirm", f"Move {ships} ships" if ships > 1 else "Move", "Give this order.", self._give)

    def _why_shields_are_fixed(self) -> str | None:
        lead = self.draft.lead
        if lead.frozen:
            return "It is frozen."
        return None if lead.shields.split.total else "It has no shields."

    @property
    def _why_alone(self) -> str | None:
        return None if len(self.draft.waiting) > 1 else "No other ship of this group has yet to move."

    def _hold_actions(self) -> list[Action]:
        """The ways to hold course, and to go on to another ship."""
        return [
            Action("hold_course", "Hold course", "Fly straight on, at the same speed and stance.", self._hold),
            Action("all_hold", "All hold", "Every group of yours holds its course this round.", self._turn.give_to_all),
            Action("next_ship", "Next ship", "Go to the group's next ship.", self._next_ship, self._why_alone),
        ]

    def actions(self) -> list[Action]:
        fixed = self._why_shields_are_fixed()
        what_if = self._what_if
        formation_tip = "Move the group with one order, or singly."
        what_if_tip = "Try a course for an enemy, and see what would come of it. Or drag the enemy on the map."
        actions = [
            self._main_action(),
            *self._hold_actions(),
            Action("formation", "In formation", formation_tip, self._switch_formation, self._why_alone),
            Action("next_stance", "Next stance", "Change the stance.", self._next_stance),
            Action("next_shields", "Turn shields", "Put all the shields on the next arc.", self._next_shields, fixed),
            hangar_action(self.draft),
            jump_action(self.draft),
            *arrow_actions(self.draft.flight, self.draft.steer),
            Action("what_if", "What if", what_if_tip, self._ask_what_if, what_if.why_not),
            *self.aids.actions(),
            *(what_if.actions() if what_if.enemy else ()),
        ]
        # An enemy in hand takes over the keys that steer.
        return list({action.name: action for action in actions}.values())

    @property
    def busy(self) -> bool:
        return self.aids.busy

    def work(self, dt: float) -> bool:
        return self.aids.work(dt)

    def _buttons(self, scene: Scene) -> Widget:
        return Row(main_button(scene, theme.SIDE_COLOURS[self.group.side]))

    def panel(self, scene: Scene) -> Widget:
        if self._what_if.enemy:
            return what_if_panel(scene, self.aids, self._what_if.enemy)
        news = held_fire_note(scene, self._turn.held_fire) if self._shows_the_news else None
        return move_panel(scene, self.aids, Column(news, self._buttons(scene), gap=6))

    def legend(self, scene: Scene) -> Widget | None:
        return None if self._what_if.enemy else fan_legend(scene, self.aids)

    def go_to(self, ship: Ship) -> None:
        if (own := self.snapshot.ships[ship.id]) in self.draft.waiting:
            self._pick(own)
        elif self._what_if.enemy and self._what_if.can_guess(own):
            self._what_if.enemy = own
        else:
            super().go_to(ship)

    def overlays(self) -> list[Overlay]:
        draft = self.draft
        hovered = self.stage.view.hovered
        overlays: list[Overlay] = [] if self._what_if.enemy else [self._steering.reach(draft.flight)]
        overlays += [Plate(ship, Emphasis.ACTING, self._doing) for ship in draft.selection]
        after = draft.supposed.guessed
        lead = draft.flight.ship
        for flight in draft.ordered_flights:
            overlays.append(ghost_of(self.snapshot, after, flight, draft.split if flight.ship == lead else None))
        pointed_at = next((ship for ship in self.snapshot.present if ship.id == hovered), None)
        return overlays + self.aids.overlays(pointed_at or self._as_we_see(self.stage.picked))

    def _as_we_see(self, ship: Ship | None) -> Ship | None:
        """A ship of the map, as this side sees it. The map may show the onlookers less."""
        return ship and self.snapshot.ships[ship.id]

    def _enemy_at(self, pointer: MapPointer) -> Ship | None:
        """The enemy whose ghost a press takes hold of. The player's own ghost and tiller come before its hull."""
        after = self.draft.supposed.guessed
        steering = self._steering
        if not self._what_if.enemy and steering.is_on(after.ships[self.draft.lead.id], pointer.point):
            return None
        if enemy := self._what_if.ghost_at(after, pointer.point):
            return enemy
        if not self._what_if.enemy and steering.tiller_at(self.draft.flight, pointer.point):
            return None
        ship = self._as_we_see(pointer.ship)
        return ship if self._what_if.can_guess(ship) else None

    def _takes_up_a_guess(self, pointer: MapPointer) -> bool:
        """Whether a press is on an enemy or in the fan of the one in hand. If so, the mouse now steers that ghost."""
        what_if, steering = self._what_if, self._steering
        if what_if.enemy and steering.take_hold(what_if.flight, pointer.point):
            return True
        steering.let_go()
        if enemy := self._enemy_at(pointer):
            what_if.enemy = enemy
            self.stage.pick(None)
            return True
        if what_if.enemy is None or self._is_on_our_ships(pointer):
            return False
        return steering.is_near(what_if.enemy, what_if.flight.stance, pointer.point)

    def _is_on_our_ships(self, pointer: MapPointer) -> bool:
        after = self.draft.supposed.guessed
        ghosts = (after.ships[flight.ship] for flight in self.draft.ordered_flights)
        on_a_hull = pointer.ship is not None and pointer.ship.side == self.group.side
        return on_a_hull or any(self._steering.is_on(ghost, pointer.point) for ghost in ghosts)

    def click(self, pointer: MapPointer) -> None:
        what_if = self._what_if
        in_hand = what_if.enemy
        if in_hand is None:
            self._click_while_steering(pointer)
        elif not self._takes_up_a_guess(pointer):
            what_if.put_down()
        elif what_if.enemy is in_hand:
            self._steer_to(pointer)

    def _click_while_steering(self, pointer: MapPointer) -> None:
        ship = self._as_we_see(pointer.ship)
        # In a close fight the best part of the fan, and often its star, lies over an enemy.
        if ship and ship.side != self.group.side and self._steering.in_fan(self.draft.flight, pointer.point):
            ship = None
        if ship and ship in self.draft.waiting and (ship is not self.draft.lead or pointer.shift):
            self._pick(ship, pointer.shift)
        elif ship and ship is not self.draft.lead:
            picked = self.stage.picked
            self.stage.pick(None if picked and picked.id == ship.id else pointer.ship)
        else:
            self.stage.pick(None)
            self._steering.take_hold(self.draft.flight, pointer.point)
            self._steer_to(pointer)

    def grab(self, pointer: MapPointer) -> bool:
        if self._takes_up_a_guess(pointer):
            return True
        if self._what_if.enemy and not self._is_on_our_ships(pointer):
            return False
        self._what_if.put_down()
        return self._grab_our_ships(pointer)

    def _grab_our_ships(self, pointer: MapPointer) -> bool:
        """Take hold of the formation, if the drag starts on the tiller or near any of the ghosts."""
        draft = self.draft
        if self._steering.take_hold(draft.flight, pointer.point):
            return True
        grabbed = self._as_we_see(pointer.ship)
        if grabbed and grabbed in draft.waiting and grabbed not in draft.selection:
            self._pick(grabbed)
        after = draft.supposed.guessed
        ship = min(draft.selection, key=lambda ship: math.dist(after.ships[ship.id].position, pointer.point))
        if not self._steering.is_near(ship, draft.flight.stance, pointer.point):
            return False
        self._pick(ship)
        return True

    def _steer_to(self, pointer: MapPointer) -> None:
        steered = self._what_if if self._what_if.enemy else self.draft
        steered.fly(self._steering.toward(steered.flight, pointer.point))

    def drag(self, pointer: MapPointer) -> bool:
        """Steer toward the mouse. In a crowd only the map follows it, and the panel catches up when it pauses."""
        self._steer_to(pointer)
        if self.aids.crowded and self.aids.fall_behind():
            self.stage.show_overlays()
            return False
        return True

    def box(self, ships: list[Ship]) -> None:
        ids = {ship.id for ship in ships}
        if boxed := [ship for ship in self.draft.waiting if ship.id in ids]:
            self.draft.select(boxed, self.draft.lead if self.draft.lead in boxed else boxed[0])
