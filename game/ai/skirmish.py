"""Generated battles: squadrons that matches have shown to be even, on ground that is the same for both sides."""

import random
from typing import NamedTuple

from game.content.maps import parse_map
from game.content.specs import MapSpec
from game.rules.geometry import Point, ahead, rounded

SIZES = {
    "small": "Two to four ships a side: capital ships, or a dogfight.",
    "medium": "A squadron of capital ships a side, and a flight of starfighters.",
    "large": "Two squadrons and two flights a side.",
}

Table = dict[str, object]
Squadron = tuple[str, int]  # a class, and how many


class Pairing(NamedTuple):
    empire: Squadron
    alliance: Squadron


CAPITAL_PAIRINGS = (
    Pairing(("victory-ii-star-destroyer", 3), ("victory-ii-star-destroyer", 3)),
    Pairing(("nebulon-b-frigate", 4), ("nebulon-b-frigate", 4)),
)
STARFIGHTER_PAIRINGS = (
    Pairing(("tie-interceptor", 4), ("x-wing", 3)),
    Pairing(("tie-fighter", 4), ("a-wing", 2)),
)

_MAP = (140, 110)
_MIDDLE = (_MAP[0] / 2, _MAP[1] / 2)
_SIDES = ("Empire", "Alliance")
_CAPITAL_NAMES = (
    ("Edict", "Verdict", "Tribune", "Censure", "Mandate", "Sanction", "Dominion", "Reprisal", "Arbiter", "Levy"),
    (
        "Daybreak",
        "Long Odds",
        "Homecoming",
        "Tailwind",
        "Lantern",
        "Old Promise",
        "Kestrel",
        "Wayfarer",
        "Thaw",
        "Ballad",
    ),
)
_FLIGHTS = (("Sabre", "Onyx", "Talon", "Spur"), ("Ember", "Wren", "Comet", "Thistle"))
_SQUADRONS = (("Iron Line", "Slate Line"), ("Dawn Line", "Gold Line"))
_PLACES = ("Tarn's Drift", "the Ashen Reach", "Orrin Gap", "Cold Harbour", "the Sable Verge", "Halcyon Deep", "Vesk")


def generate_skirmish(size: str, seed: int) -> MapSpec:
    """`size` is one of SIZES. The same size and seed give the same battle."""
    rng = random.Random(f"{size}/{seed}")
    squadrons, flights = {"small": rng.choice([(1, 0), (0, 1)]), "medium": (1, 1), "large": (2, 2)}[size]
    capitals, starfighters = rng.sample(CAPITAL_PAIRINGS, squadrons), rng.sample(STARFIGHTER_PAIRINGS, flights)
    layout = _Layout(rng.randrange(60, 121, 5), rng.choice((0, 0, 15, 30)), rng.randint(19, 24))
    sides = [
        {"name": name, "ships": _fleet(rng, layout, side, capitals, starfighters)} for side, name in enumerate(_SIDES)
    ]
    tables = {
        "name": f"Skirmish at {rng.choice(_PLACES)}",
        "briefing": "Two evenly matched forces have met by chance. The last side on the map wins.",
        "size": list(_MAP),
        "rules": {"tractor_limit": True},
        "terrain": _terrain(rng, layout),
        "sides": sides,
    }
    return parse_map(tables, id=f"skirmish-{size}")


class _Layout(NamedTuple):
    """The second side's start is the first's, turned half a circle about the middle of the map."""

    axis: int  # the bearing from the first side to the second
    slant: int  # how far off that line each side is heading
    half_apart: int

    def place(self, side: int, forward: float, across: float) -> Point:
        facing = self.axis + 180 * side
        return rounded(ahead(ahead(_MIDDLE, facing, forward - self.half_apart), facing + 90, across))


def _fleet(
    rng: random.Random, layout: _Layout, side: int, capitals: list[Pairing], flights: list[Pairing]
) -> list[Table]:
    names, callsigns = rng.sample(_CAPITAL_NAMES[side], 10), rng.sample(_FLIGHTS[side], len(flights))
    ships = []
    for place, pairing in enumerate(capitals):
        named = [names.pop() for _ in range(pairing[side][1])]
        across = 28 * (place - (len(capitals) - 1) / 2)
        ships += _line(layout, side, pairing[side][0], named, _SQUADRONS[side][place], (0, across), 6)
    for place, (pairing, callsign) in enumerate(zip(flights, callsigns, strict=True)):
        named = [f"{callsign} {number + 1}" for number in range(pairing[side][1])]
        # Each flight starts opposite the one that it is matched with, out on a wing if there are capital ships.
        across = (1 - 2 * side) * (1 - 2 * place) * (10 + 12 * len(capitals)) if capitals else 0
        ships += _line(layout, side, pairing[side][0], named, f"{callsign} Flight", (2, across), 3)
    return ships


def _line(
    layout: _Layout, side: int, class_id: str, names: list[str], group: str, middle: Point, gap: int
) -> list[Table]:
    return [
        {
            "name": name,
            "class": class_id,
            "position": list(layout.place(side, middle[0], middle[1] + gap * (place - (len(names) - 1) / 2))),
            "heading": (layout.axis + 180 * side + layout.slant) % 360,
            "speed": 3,
            "group": group if len(names) > 1 else "",
        }
        for place, name in enumerate(names)
    ]


def _terrain(rng: random.Random, layout: _Layout) -> list[Table]:
    """Open space, a moon between the fleets, or an asteroid field on each wing."""
    kind = rng.choice(("", "planet", "asteroids"))
    if kind == "planet":
        return [{"kind": kind, "position": list(_MIDDLE), "radius": rng.randint(3, 6)}]
    across, radius = rng.randint(12, 20), rng.randint(6, 9)
    fields = [layout.place(side, layout.half_apart, across) for side in (0, 1)] if kind else []
    return [{"kind": kind, "position": list(middle), "radius": radius} for middle in fields]
