"""Which of many openings makes the volley that is likeliest to have an effect on a target.

It only chooses. The odds that are shown for the choice come from `forecast_where_allowed`.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from game.battle.course import Course
from game.battle.planning import combine_limit, meets_shields, volley_kind
from game.rules.odds import shown_percent
from game.rules.plan import Shot
from game.rules.weapons import Kind
from game.tactics.dice_tables import Floats, results_table, room_for
from game.tactics.forecast import shield_cases
from game.tactics.gauges import Gunnery, chance_by_aim, gunnery_of, long_shots, shooter_of, worth_by_aim
from game.tactics.gun_crews import Crews, guns_in
from game.tactics.openings import FiringOpening, Quarry
from game.tactics.stakes import Stakes
from game.tactics.targets import Target

# Ships that combine may each have a choice between more guns and an easier shot. So many mixtures are tried.
_MOST_MIXTURES = 16


class Danger(NamedTuple):
    """What threats are ranked by. Of those whose chances read the same, the worse is the one that does more harm."""

    percent: int  # the chance of an effect as it is shown: 0 is under 1%, and 100 is over 99%
    possible: bool
    harm: float  # expected


class Threat(NamedTuple):
    """A volley that the enemy could fire at a ship, at its likeliest aim."""

    danger: Danger
    shot: Shot
    kind: Kind
    courses: tuple[Course, ...]  # that its ships must fly, if they have yet to


class _Part(NamedTuple):
    """All that matters of one ship's share of a volley."""

    gunnery: Gunnery
    crews: Crews
    difficulties: tuple[int, ...]


class _Offer(NamedTuple):
    """An opening, and its part in any volley."""

    opening: FiringOpening
    part: _Part


class _Defender(NamedTuple):
    """All that matters of the target, on the struck arc."""

    worth: Target
    dodge_chances: tuple[float, ...]
    shields: tuple[tuple[float, int], ...]  # the points that count if its shield order fails or not, with the chance
    silent: frozenset[str]  # batteries that have no gun left to aim at


@lru_cache(maxsize=512)
def _worths_alone(gunnery: Gunnery, crews: Crews, worth: Target, shields: int) -> Floats:
    """The chance of an effect and the harm, as [which, aim, difficulty]. A long shot has neither."""
    chances = chance_by_aim(gunnery, crews, shields)
    harms = worth_by_aim(gunnery, crews, worth, shields)
    return np.asarray(np.array([chances, harms]) * ~long_shots(gunnery, crews, chances))


@lru_cache(maxsize=128)
def _worths_of_hits(gunnery: Gunnery, worth: Target, shields: int, most_hits: int) -> Floats:
    """The chance of an effect and the harm, as [which, aim, hits]."""
    results = np.array([results_table(blow, most_hits) for blow in gunnery.blows(shields)])
    rows = np.array([worth.row(gunnery.battery.kind, shot.aim, shot.aim_battery) for shot in gunnery.shots])
    return np.array([results.sum(axis=2), (results @ rows[:, :, None])[:, :, 0]], np.float32)


_hits = lru_cache(maxsize=16)(Gunnery.hits)


def _worths_together(parts: Sequence[_Part], defender: _Defender, shots: list[Shot]) -> Floats:
    """The chance of an effect and the harm of ships that combine, as [which, shot]. The first gives the damage."""

    def aims_of(gunnery: Gunnery) -> list[int]:
        return [gunnery.shots.index(shot) for shot in shots]

    guns = sum([guns_in(part.crews) for part in parts])
    lead = parts[0].gunnery
    # The ships' hits add up, so their distributions are convolved: multiplied, once they are transformed.
    spectrum = np.ones(1, complex)
    for (gunnery, crews, difficulties), ships in Counter(parts).items():
        hits = _hits(gunnery, crews)[np.ix_(aims_of(gunnery), difficulties)]
        spectrum = spectrum * np.fft.rfft(hits.astype(float), guns + 1) ** ships
    together = np.fft.irfft(spectrum, guns + 1)  # as [shot, dodge, hits]
    by_a_character = np.any(
        [part.gunnery.by_a_character(part.crews)[aims_of(part.gunnery)] for part in set(parts)], axis=0
    )
    worths = np.zeros((2, len(shots)))
    for chance, points in defender.shields:
        of_hits = _worths_of_hits(lead, defender.worth, points, room_for(guns))[:, aims_of(lead), : guns + 1]
        by_dodge = (together @ of_hits[..., None])[..., 0]
        allowed = ~lead.falls_short(by_dodge[0]) | by_a_character[:, None]
        worths += chance * (by_dodge * allowed) @ np.array(defender.dodge_chances)
    return np.asarray(worths.round(9))


@lru_cache(maxsize=4096)
def _likeliest_aim(parts: tuple[_Part, ...], defender: _Defender) -> tuple[Danger, Shot] | None:
    gunnery, crews, difficulties = parts[0]
    others = {part.gunnery for part in parts} - {gunnery}
    shots = [shot for shot in gunnery.shots if all(shot in other.shots for other in others)]
    if not shots:
        return None
    if len(parts) > 1:
        chances, harms = _worths_together(parts, defender, shots)
    else:
        worths = sum(
            chance * _worths_alone(gunnery, crews, defender.worth, points)[:, :, difficulties]
            for chance, points in defender.shields
        )
        chances, harms = worths @ np.array(defender.dodge_chances)
    weighed = [
        (Danger(shown_percent(chance), chance > 0, harm), shot)
        for shot, chance, harm in zip(shots, chances.tolist(), harms.tolist(), strict=True)
        if shot.aim_battery not in defender.silent
    ]
    return max(weighed, key=lambda each: each[0], default=None)


def threats_to(stakes: Stakes, quarry: Quarry, openings: Sequence[FiringOpening]) -> Iterator[Threat]:
    """The likeliest aim of each opening alone, and of those that can combine (7.3)."""
    target = quarry.target
    silent = frozenset(battery.name for battery, guns in target.batteries if guns.out == len(guns.damage))
    cases = shield_cases(stakes.snapshot, target)
    # Only openings of one kind of weapon on one arc can combine, and all of them meet the same defence.
    alike: dict[object, list[_Offer]] = {}
    for opening in openings:
        ship = opening.ship
        gunnery = gunnery_of(shooter_of(ship, ship.helm.stance), opening.place, target.ship_class, False)
        key = ship.identity.group or ship.id, volley_kind(gunnery.battery), opening.struck
        alike.setdefault(key, []).append(_Offer(opening, _Part(gunnery, opening.crews, opening.difficulties)))
    for found in alike.values():
        first = found[0].opening
        battery = found[0].part.gunnery.battery
        met = meets_shields(battery.kind, target.rules)
        shields = tuple([(chance, each.shields_facing(first.struck) if met else 0) for chance, each in cases])
        dodges = tuple([chance for _, chance in quarry.dodges[battery.scale]])
        defender = _Defender(stakes.target(target), dodges, shields, silent)
        alone = {offer.part: [offer] for offer in reversed(found)}
        for volley in (*alone.values(), *_teams(found, combine_limit(stakes.snapshot, first.ship))):
            if likeliest := _likeliest_aim(tuple([part for _, part in volley]), defender):
                danger, shot = likeliest
                shot = shot._replace(attackers=tuple([opening.ship.id for opening, _ in volley]), target=target.id)
                courses = tuple([opening.course for opening, _ in volley if opening.course])
                yield Threat(danger, shot, battery.kind, courses)


def _teams(found: list[_Offer], most_ships: int) -> Iterator[list[_Offer]]:
    """The ships that could combine, each with one of its openings: all of them, and those that roll alike.

    A ship that is ionized, or cannot aim, may spoil a volley by joining it.
    """
    able = [offer for offer in found if not offer.part.gunnery.singly]
    able.sort(key=lambda offer: (-guns_in(offer.part.crews), sum(offer.part.difficulties)))
    gunneries = list(dict.fromkeys(offer.part.gunnery for offer in able))
    admissions = [gunneries]
    if len(gunneries) > 1:
        admissions += [[gunnery] for gunnery in gunneries]
    for admitted in admissions:
        by_ship: dict[int, list[_Offer]] = {}
        for offer in able:
            if offer.part.gunnery in admitted:
                by_ship.setdefault(offer.opening.ship.id, []).append(offer)
        choices = list(by_ship.values())[:most_ships]
        # The most ionized ship leads, since its damage is the volley's.
        choices.sort(key=lambda offers: -offers[0].opening.ship.ionized)
        if len(choices) > 1:
            yield from map(list, islice(product(*choices), _MOST_MIXTURES))
