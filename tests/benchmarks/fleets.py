"""Fleets drawn up for the benchmarks and the tests of the computer."""

from game.content.maps.reader import parse_map
from game.muster.fleets import Fleet
from game.muster.missions import BUDGETS, LEAST_FOR_CAPITAL_SHIPS, lay_out
from game.muster.mustering import Mustering

MOON = {"kind": "planet", "position": [60, 45], "radius": 5}
SHOAL = {"kind": "asteroids", "position": [60, 45], "radius": 10}


def facing_lines(first, second, grouped=True, apart=40, terrain=(), crews=({}, {}), **rules):
    """Two fleets, each a list of class ids. The map looks the same from either side."""

    def side(name, fleet, sign, crew):
        ships = [
            {
                "name": f"{name} {n + 1}",
                "class": class_id,
                "position": [60 - sign * apart / 2, 45 + sign * 5 * (n - (len(fleet) - 1) / 2)],
                "heading": 180 - sign * 90,
                "speed": 3,
                "group": name if grouped else "",
                "crew": crew,
            }
            for n, class_id in enumerate(fleet)
        ]
        return {"name": name, "ships": ships}

    sides = [side("West", first, 1, crews[0]), side("East", second, -1, crews[1])]
    return parse_map({"name": "Lines", "size": [120, 90], "rules": rules, "terrain": list(terrain), "sides": sides})


def mirror(fleet, crew=None, **more):
    """The same fleet on both sides, under `match` unless another set is named."""
    return facing_lines(fleet, fleet, **{"set": "match", "crews": (crew or {},) * 2} | more)


# The mirrors that the levels were tuned on.
CAPITAL_BUDGETS = [budget for budget in BUDGETS.values() if budget >= LEAST_FOR_CAPITAL_SHIPS]
MIRRORS = {
    "A Star Destroyer": ["imperial-star-destroyer"],
    "3 X-wings": ["x-wing"] * 3,
    "2 Victory IIs": ["victory-ii-star-destroyer"] * 2,
    "A Star Destroyer and an MC80": ["imperial-star-destroyer", "mc80-cruiser"],
}


def fresh_mirrors():
    """Mirrors that were never used in tuning."""
    veterans = {"gunnery": "6D", "command": "5D"}
    destroyers = ["imperial-star-destroyer", "victory-star-destroyer", "victory-ii-star-destroyer"]
    return {
        "2 Star Destroyers, in a group": mirror(["imperial-star-destroyer"] * 2, apart=30),
        "3 MC80s in a group, round a moon": mirror(["mc80-cruiser"] * 3, apart=36, terrain=[MOON]),
        "Star Destroyer, Victory and Victory II": mirror(destroyers, grouped=False, apart=30),
        "4 veteran Corvettes, in a group": mirror(["corellian-corvette"] * 4, veterans, apart=24),
        "4 veteran Strike cruisers, in a group": mirror(["strike-cruiser"] * 4, veterans, apart=24),
        "Dreadnaught, Carrack and Gunship, by the book": mirror(
            ["dreadnaught", "carrack-cruiser", "corellian-gunship"], apart=26, damage="book"
        ),
        "4 Y-wings in a group, among asteroids": mirror(["y-wing"] * 4, terrain=[SHOAL]),
        "Interceptor, A-wing and B-wing": mirror(["tie-interceptor", "a-wing", "b-wing"], grouped=False),
    }


def mission_map(mission, budget, seed):
    """A mission that the computer has mustered for both sides, with the first as the attacker."""
    return Mustering(lay_out(mission, budget, seed), (False, False), (Fleet(""), Fleet("")), seed).battle()
