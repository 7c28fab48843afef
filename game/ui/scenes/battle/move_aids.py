"""What helps a player to choose a move: the figures, the threat to each group, the shaded fan and the enemy's reach."""

from dataclasses import replace

from game.battle.attack import range_against
from game.battle.ship import Ship
from game.battle.sighting import speed_case
from game.battle.snapshot import Snapshot
from game.explain import words
from game.play.hidden_ships import is_hidden
from game.play.outlook import Asked, Figure, Likeliest, Outlook, may_be_fired
from game.rules.movement import Stance
from game.rules.odds import shown_percent
from game.rules.relative_speed import RelativeSpeed
from game.rules.rule_set import RuleSet
from game.rules.weapons import Kind
from game.tactics.best_shots import nearest
from game.ui.kit.actions import Action
from game.ui.scenes.battle.habits import Habits, Shade
from game.ui.scenes.battle.move_draft import MoveDraft
from game.ui.scenes.battle.shaded_fan import ShadedFan
from game.ui.scenes.battle.steering import Steering, reach_of
from game.ui.scenes.battle.what_if import WhatIf
from game.ui.views.cycling import next_after
from game.ui.views.mapview import EnemyReach, Note, Overlay, Peril, Shading, Survey

# In seconds.
_WORK_A_FRAME = 0.025
_PAUSE_IN_A_DRAG = 0.06
_ONE_FRAME = 1e-6
# With more ships than this on the map, the leader's figures take too long to be ready in every frame of a drag.
_FEW_SHIPS = 24
_SPEED_CASES = 3
# A threat that is less likely than this is left to the panel.
_WORTH_A_WARNING = 0.05
_HIDDEN = "The referee has hidden the enemy's figures."


def case_in_words(speed: RelativeSpeed, rules: RuleSet) -> str:
    return f"{words.speed_case_name(speed, rules)} {words.signed(speed.modifier)}"


class MoveAids:
    """The aids for one turn to move. They follow the draft, and work out their figures a little in each frame."""

    def __init__(self, draft: MoveDraft, steering: Steering, habits: Habits) -> None:
        snapshot = draft.snapshot
        self.draft = draft
        self.habits = habits
        self.what_if = WhatIf(snapshot, draft.lead.side, steering)
        self._steering = steering
        self._enemies = snapshot.enemies(draft.lead.side)
        self.hidden = any(map(is_hidden, self._enemies))
        self._outlook = Outlook(draft.supposed)
        self._fan = ShadedFan(self._outlook.stakes)
        self._enemy_reach = EnemyReach(tuple(reach_of(enemy, Stance.STEADY) for enemy in self.what_if.unmoved))
        self.crowded = len(snapshot.present) > _FEW_SHIPS
        self._waits = 0.0  # seconds, before the work goes on
        self._is_behind = False  # a drag has gone on without the panel

    def _about(self, ship: Ship, enemy: Ship | None = None) -> list[Asked]:
        return [Asked(figure, ship.id, enemy.id if enemy else None) for figure in Figure]

    @property
    def _leaders_figures(self) -> list[Asked]:
        return self._about(self.draft.lead, self.what_if.enemy)

    @property
    def _wanted(self) -> list[Asked]:
        """Every figure that is on show, the most wanted first."""
        draft = self.draft
        if self.hidden:
            return []
        if self.what_if.enemy:
            return self._leaders_figures
        group = [asked for ship in draft.waiting for asked in self._about(ship)]
        return self._leaders_figures + group + [Asked(Figure.WORST, ship) for ship in draft.supposed.flights]

    @property
    def busy(self) -> bool:
        return self._is_behind or not self._outlook.knows(self._wanted)

    def _follow_the_draft(self) -> bool:
        """Bring the figures' suppositions up to date. True if an order or a guess has changed."""
        self.draft.guesses = self.what_if.guesses
        return self._outlook.suppose(self.draft.supposed)

    def keep_up(self) -> None:
        """Make a start on the figures that the panel is about to show. With few ships, the leader's are finished."""
        changed = self._follow_the_draft()
        if not self.crowded and not self.hidden:
            self._outlook.work(self._leaders_figures)
        if changed:
            self._waits = _PAUSE_IN_A_DRAG if self.crowded else _ONE_FRAME

    def fall_behind(self) -> bool:
        """Leave the figures until a drag pauses. True if they were behind already, so that the panel has none."""
        behind = self._is_behind
        if self._follow_the_draft():
            self._waits = _PAUSE_IN_A_DRAG
            self._is_behind = True
        return behind

    def work(self, dt: float) -> bool:
        """Go on with the figures, once the player has stopped steering. True if there is something new to show."""
        if self._waits > 0:
            self._waits -= dt
            return False
        was_behind = self._is_behind
        self._is_behind = False
        return self._outlook.work(self._wanted, _WORK_A_FRAME) or was_behind

    def answer(self, figure: Figure, ship: Ship) -> Likeliest | None:
        """One figure for a ship, or None while it is being worked out.

        With an enemy in hand, it is of that enemy alone.
        """
        enemy = self.what_if.enemy
        return self._outlook.known(Asked(figure, ship.id, enemy.id if enemy else None))

    @property
    def shading(self) -> Shading | None:
        """The fan's shading. None if it is plain, as it also is when no fire is to be given or taken anywhere in it."""
        if self.habits.shade is Shade.OFF or self.hidden or not self._enemies or self.what_if.enemy:
            return None
        fan = self._fan.shading(self.draft, self._steering.reach(self.draft.flight), self.habits.shade is Shade.WORST)
        has_fire = any(any(levels) for levels in (*fan.give, *fan.take))
        return fan if has_fire else None

    def shade(self, shade: Shade) -> None:
        self.habits.shade = shade

    def _next_shade(self) -> None:
        self.shade(next_after(list(Shade), self.habits.shade))

    def _switch_enemy_reach(self) -> None:
        self.habits.shows_enemy_reach = not self.habits.shows_enemy_reach

    def _show_the_worst(self) -> None:
        asked = self._leaders_figures[-1]
        self._outlook.work([asked])
        if (worst := self._outlook.known(asked)) and worst[0].courses:
            self.what_if.suppose(worst[0].courses)

    def _why_no_worst(self) -> str | None:
        worst = self.answer(Figure.WORST, self.draft.lead)
        if worst and not may_be_fired(worst):
            return "No course gives them better than a long shot."
        if worst is None or (worst and worst[0].courses):
            return None
        return "The worst is from ships that have moved." if worst else "No course brings a gun of theirs to bear."

    def _take_the_star(self) -> None:
        if self.shading and self.shading.best:
            self.draft.steer(*self.shading.best)

    def actions(self) -> list[Action]:
        self.keep_up()
        unguessable = self.what_if.why_not
        hidden = _HIDDEN if self.hidden else None
        no_star = None if self.shading and self.shading.best else "The fan shows no shot to steer for."
        no_guess = None if self.what_if.guesses else "You have made no guess."
        reach_tip = "Show everywhere that the enemy can end its move and fire. Or point at any one ship."
        worst_tip = "Put the enemy's ghosts on the courses that give this volley."
        star_tip = "Steer to the star, where your fire most outweighs the enemy's. It takes no heed of the score."
        return [
            Action("enemy_reach", "Enemy reach", reach_tip, self._switch_enemy_reach, unguessable),
            Action("show_worst", "Show it", worst_tip, self._show_the_worst, unguessable or self._why_no_worst()),
            Action("next_shading", "Next shading", "Change what shades the fan.", self._next_shade, hidden),
            Action("best_trade", "Best trade", star_tip, self._take_the_star, no_star),
            Action("forget_guess", "Forget", "Have the enemy hold its course again.", self.what_if.forget, no_guess),
        ]

    def overlays(self, pointed_at: Ship | None) -> list[Overlay]:
        draft, what_if = self.draft, self.what_if
        after = draft.supposed.guessed
        overlays = what_if.overlays(after, draft.lead)
        if self.habits.shows_enemy_reach and not what_if.why_not:
            overlays.append(self._enemy_reach)
        if what_if.enemy:
            return overlays
        if shading := self.shading:
            overlays.append(shading)
        if pointed_at and pointed_at.present:
            return [*overlays, self._survey(after, pointed_at)]
        return [*overlays, *self._perils(), *self._speed_cases(after)]

    def _survey(self, after: Snapshot, ship: Ship) -> Survey:
        """A ship's reach, and its guns where it is supposed to end. Those that suit the ship in hand come first."""
        batteries = ship.ship_class.batteries
        quarry = self.draft.lead if ship in self._enemies else ship

        def unsuitability(place: int) -> tuple[bool, bool, int]:
            battery = batteries[place]
            reach = range_against(battery, quarry.ship_class, ship.rules).long
            return battery.kind is Kind.TRACTOR, battery.scale is not quarry.ship_class.scale, -reach

        loaded = [place for place, guns in enumerate(ship.arcs.batteries) if guns.ammo != 0]
        loaded = [place for place in loaded if place not in ship.ship_class.projectors]
        survey = Survey(
            after.ships[ship.id],
            tuple(sorted(loaded, key=unsuitability)),
            against=quarry.ship_class if ship in self._enemies else None,
        )
        if ship.helm.moved or is_hidden(ship) or ship is self.draft.lead:
            return survey
        steady, flat_out = reach_of(ship, Stance.STEADY), reach_of(ship, Stance.FLAT_OUT)
        goes_further = max(flat_out.speeds, default=0) > steady.speeds[-1]
        return replace(survey, reach=steady, flat_out=flat_out if goes_further else None)

    def _perils(self) -> list[Peril]:
        """The worst that the enemy can reach against the ship in hand, each capital ship and each flight."""
        draft = self.draft
        ships = draft.snapshot.ships
        perils: dict[object, Peril] = {}
        for ship in (ships[ship_id] for ship_id in draft.supposed.flights):
            alone = ship.capital or ship is draft.lead
            worst = self._outlook.known(Asked(Figure.WORST, ship.id))
            flight = ship.id if alone else ship.identity.group or ship.id
            if worst:
                plan, chance = worst[0].forecast.plan, worst[0].forecast.chance
                attacker = ships[plan.shot.attackers[0]]
                name = attacker.identity.group if len(plan.attacks) > 1 else attacker.name
                if chance >= (perils[flight].chance if flight in perils else _WORTH_A_WARNING):
                    perils[flight] = Peril(draft.supposed.guessed.ships[ship.id], chance, name, ship is draft.lead)
        # The rest of the leader's own flight needs a warning only if it has more to fear.
        leader, rest = perils.get(draft.lead.id), perils.get(draft.lead.identity.group)
        if leader and rest and shown_percent(rest.chance) <= shown_percent(leader.chance):
            del perils[draft.lead.identity.group]
        return sorted(perils.values(), key=lambda peril: (not peril.in_hand, -peril.chance))

    def _speed_cases(self, after: Snapshot) -> list[Note]:
        """The cases of relative speed against the nearest enemies: once for a group, at the nearest of its ships."""
        ship = after.ships[self.draft.lead.id]
        enemies = after.enemies(self.draft.lead.side)
        notes: dict[tuple[object, str], Note] = {}
        for enemy in nearest(ship, enemies, len(enemies)):
            if len(notes) < _SPEED_CASES and (speed := speed_case(ship, enemy)):
                case = case_in_words(speed, after.rules)
                notes.setdefault((enemy.identity.group or enemy.id, case), Note(enemy, case))
        return list(notes.values())
