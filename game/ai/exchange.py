"""A round's fire between two fleets, for each move of one ship against many guesses at all the others'.

The axes of arrays are named: e an enemy, g a guess, b a battery, s one of our ships, p one of its paths.
"""

from typing import NamedTuple

import numpy as np

from game.battle.snapshot import Snapshot
from game.rules.geometry import ARCS
from game.tactics.dice_tables import Floats
from game.tactics.firepower import (
    FIRING_STANCES,
    OWN_STANCE_STEP,
    STANCES,
    TARGET_STANCE_STEP,
    Firepower,
    behind_shields,
)
from game.tactics.poses import Flags, Poses, Reals, Sightings, Whole, sightings

# A choice of targets in one arc is worth a little beyond the best of them.
_SECOND_TARGETS = 0.1
# How much less fire is worth at a target that other ships will finish anyway.
_OVERKILL = 0.5


class Guesses(NamedTuple):
    """Guesses at a whole fleet's plot, each as [ship, guess]."""

    path: Whole
    stance: Whole  # its place in STANCES
    arc: Whole  # to which it orders its shields

    def some(self, count: int) -> "Guesses":
        """So many of the guesses, starting again from the first if there are too few."""
        return Guesses(*(array[:, np.arange(count) % array.shape[1]] for array in self))

    def joined(self, *others: "Guesses") -> "Guesses":
        return Guesses(*(np.concatenate(arrays, axis=1) for arrays in zip(self, *others, strict=True)))


class PlotMix(NamedTuple):
    """Guesses at a fleet's plot, each with its chance."""

    plots: Guesses
    chances: Floats

    def or_else(self, chance: float, other: "PlotMix") -> "PlotMix":
        """The mix in which the other has this chance, and this one the rest."""
        chances = np.concatenate([self.chances * (1 - chance), other.chances * chance], dtype=np.float32)
        return PlotMix(self.plots.joined(other.plots), chances)


def evenly(plots: Guesses) -> PlotMix:
    """The mix in which each of these guesses is as likely as any other."""
    count = plots.path.shape[1]
    return PlotMix(plots, np.full(count, 1 / count, np.float32))


class PosedFleet(NamedTuple):
    """One side's ships, with the poses that they are weighed in."""

    poses: Poses  # [ship, path]
    can_fire: Flags  # [ship, path]
    cover: Floats  # [ship, arc ordered, arc struck]
    firepower: Firepower  # against the other side

    def firing(self, guesses: Guesses) -> Flags:
        """Whether each ship could fire in each of these guesses."""
        return np.take_along_axis(self.can_fire, guesses.path, 1) & (guesses.stance < FIRING_STANCES)


class Incoming(NamedTuple):
    """The enemy's fire at our ships, in points, as [our stance, e, g, s, p]."""

    bare: Floats
    shielded: Floats
    struck: Whole  # our arc, as [e, g, s, p]


class ExpectedFire(NamedTuple):
    """What each ship could do to each enemy if both sides plotted as guessed."""

    harm: Floats  # in points, as [target, g, attacker]
    joining: Floats  # its mates that could join a volley on each arc of the target, as [arc, target, g, attacker]


class Exchange:
    """The two fleets as one side sees them. `both_ways` makes the pair."""

    def __init__(self, ours: PosedFleet, theirs: PosedFleet, seen: Sightings, outgoing: Whole, incoming: Whole) -> None:
        self.ours = ours
        self.theirs = theirs
        self.seen = seen
        # The places of shots in each side's table, as [e, its path, b, s, p].
        self._outgoing = outgoing
        self._incoming = incoming
        self._enemies = np.arange(len(theirs.cover))[:, None]
        self._ships = np.arange(len(ours.cover))

    def fire(self, ours: Guesses, theirs: Guesses) -> ExpectedFire:
        """Our fire, with every ship as guessed."""
        power = self.ours.firepower
        enemy = self._enemies[:, :, None]
        its_path = theirs.path[:, :, None]
        at = (enemy, its_path, self._ships, ours.path.T)
        struck = self.seen.their_arc[at]
        firing = self.ours.firing(ours).T
        places = self._outgoing[enemy, its_path, :, self._ships, ours.path.T].transpose(0, 1, 3, 2)
        steps = TARGET_STANCE_STEP * theirs.stance[:, :, None] + np.where(firing, OWN_STANCE_STEP * ours.stance.T, 0)

        joining = np.zeros((len(ARCS), *struck.shape), np.float32)
        if power.mates.any():
            able = firing & (self.seen.distance[at] <= power.reach)
            joining = (_on_each_arc(struck) & able).astype(np.float32) @ power.mates.astype(np.float32)
            steps = steps + power.massed_steps(self._ships, np.choose(struck, joining).astype(np.intp))
        bare, shielded = power.harm(places + steps[:, :, None], power.one_battery)
        cover = self.theirs.cover[enemy, theirs.arc[:, :, None], struck]
        return ExpectedFire(behind_shields(bare, shielded, cover) * firing * power.stakes[:, None, None], joining)

    def outgoing(self, ships: slice, theirs: Guesses, fire: ExpectedFire) -> Floats:
        """What our ships could do to each enemy from each path, in points, as [our stance, e, g, s, p]."""
        power = self.ours.firepower
        rows = self._ships[ships]
        struck = self.seen.their_arc[self._enemies, theirs.path, ships]
        places = self._outgoing[self._enemies, theirs.path, :, ships]
        places += TARGET_STANCE_STEP * theirs.stance[:, :, None, None, None]
        if power.mates[ships].any():
            joining = np.choose(struck, fire.joining[:, :, :, ships, None].astype(np.intp))
            places += power.massed_steps(rows[:, None], joining)[:, :, None]
        cover = self.theirs.cover[self._enemies[:, :, None, None], theirs.arc[:, :, None, None], struck]
        harms = []
        for stance in range(FIRING_STANCES):
            bare, shielded = power.harm(places + stance * OWN_STANCE_STEP, power.one_battery[ships, None])
            harms.append(behind_shields(bare, shielded, cover))
        at_stake = power.stakes[:, None, None, None] * self.ours.can_fire[ships]
        return np.asarray(np.array(harms) * at_stake)

    def incoming(self, ships: slice, theirs: Guesses) -> Incoming:
        """What each enemy could do to our ships on each path."""
        power = self.theirs.firepower
        firing = self.theirs.firing(theirs)
        struck = self.seen.our_arc[self._enemies, theirs.path, ships]
        places = self._incoming[self._enemies, theirs.path, :, ships]
        places += np.where(firing, OWN_STANCE_STEP * theirs.stance, 0)[:, :, None, None, None]
        if power.mates.any():
            near = self.seen.distance[self._enemies, theirs.path, ships] <= power.reach[:, None, None, None]
            on_arc = _on_each_arc(struck)
            able = (on_arc & near & firing[:, :, None, None]).reshape(len(ARCS), len(firing), -1).astype(np.float32)
            joining = ((power.mates.astype(np.float32) @ able).reshape(on_arc.shape) * on_arc).sum(axis=0)
            places += power.massed_steps(self._enemies[:, :, None, None], joining.astype(np.intp))[:, :, None]
        one_battery = power.one_battery[:, None, None, None]
        harms = np.array(
            [power.harm(places + stance * TARGET_STANCE_STEP, one_battery) for stance in range(len(STANCES))]
        )
        harms *= firing[:, :, None, None] * power.stakes[ships, None]
        return Incoming(harms[:, 0], harms[:, 1], struck)

    def given(self, ships: slice, outgoing: Floats, fire: ExpectedFire, our_arcs: Whole) -> Floats:
        """The harm that our ships add to their fleet's, as [our stance, g, s, p]. Each arc has one target."""
        chosen = np.where(fire.harm >= fire.harm.max(axis=0), fire.harm, 0)
        others = chosen.sum(axis=2, keepdims=True) - chosen[:, :, ships]
        useful = outgoing / (1 + _OVERKILL * others / self.ours.firepower.left[:, None, None])[..., None]
        if len(self._enemies) == 1:
            return np.asarray(useful[:, 0])
        by_arc = (useful * _on_each_arc(our_arcs)[:, None]).max(axis=2)
        best = np.where(self.ours.firepower.one_battery[ships, None], by_arc.max(axis=0), by_arc.sum(axis=0))
        return np.asarray(best + _SECOND_TARGETS * np.minimum(best, useful.sum(axis=1) - best))

    def taken(self, ships: slice, incoming: Incoming, their_fire: ExpectedFire) -> Floats:
        """The harm that our ships draw on their fleet, as [arc ordered, our stance, g, s, p].

        An enemy that has another good target costs us little more by having this one too.
        """
        squares = their_fire.harm.transpose(2, 1, 0) ** 2
        elsewhere = np.maximum(0, squares.sum(axis=2, keepdims=True) - squares[:, :, ships])[..., None]
        anyway = np.sqrt(elsewhere)
        bare = np.sqrt(incoming.bare**2 + elsewhere) - anyway
        saved = bare - (np.sqrt(incoming.shielded**2 + elsewhere) - anyway)
        saved_by_arc = (saved * _on_each_arc(incoming.struck)[:, None]).sum(axis=2)
        harm = bare.sum(axis=1) - np.einsum("soa,atgsp->otgsp", self.ours.cover[ships], saved_by_arc)
        return self.at_most_all(ships, harm)

    def at_most_all(self, ships: slice, harm: Floats) -> Floats:
        """Harm to our ships, as [..., s, p], allowing that a ship can be lost only once."""
        left = self.theirs.firepower.left[ships, None]
        return np.asarray(left * np.tanh(harm / left))


def _on_each_arc(arcs: Whole) -> Flags:
    """Whether each of these is each arc, with a new first axis."""
    return np.asarray(arcs == np.arange(len(ARCS)).reshape(-1, *[1] * arcs.ndim))


def both_ways(
    ours: PosedFleet, theirs: PosedFleet, same_scale: Flags, snapshot: Snapshot, least_apart: Reals | None = None
) -> tuple[Exchange, Exchange]:
    """The exchange as each side sees it. `same_scale` is as [their ship, our ship]."""
    seen = sightings(ours.poses, theirs.poses, same_scale, snapshot.map.terrain, snapshot.rules, least_apart)
    seen_by_them = seen.reversed()
    our_shots = ours.firepower.places(seen, theirs.poses.speed)
    their_shots = theirs.firepower.places(seen_by_them, ours.poses.speed)
    return (
        Exchange(ours, theirs, seen, our_shots, their_shots.transpose(3, 4, 2, 0, 1)),
        Exchange(theirs, ours, seen_by_them, their_shots, our_shots.transpose(3, 4, 2, 0, 1)),
    )
