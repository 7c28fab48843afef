"""The range of a number, stated on its field: `speed: Speed`, or `cover: Annotated[int, Within(0, 100)]`.

A save's numbers and a rule set's are checked against these as they are read. All are wider than any battle needs.
"""

from typing import Annotated, NamedTuple

MOST_SHIPS = 2_000  # a referee may add to a map's


class Within(NamedTuple):
    """The range of a number. Both ends are included."""

    least: float
    most: float
    names_a_ship: bool = False


ShipId = Annotated[int, Within(0, MOST_SHIPS, names_a_ship=True)]
Side = Annotated[int, Within(0, 1)]
Round = Annotated[int, Within(1, 1_000)]
Serial = Annotated[int, Within(0, 10**9)]  # the place of a line, an order or a roll in its battle
Count = Annotated[int, Within(0, 10_000)]
Points = Annotated[int, Within(0, 1_000_000)]
Percent = Annotated[int, Within(1, 1_000)]
Total = Annotated[int, Within(-(10**9), 10**9)]  # of a roll, or what it is measured against
Face = Annotated[int, Within(1, 6)]
Degrees = Annotated[int, Within(-720, 720)]
Speed = Annotated[int, Within(0, 2_000)]
Coordinate = Annotated[float, Within(-100_000, 100_000)]
Distance = Annotated[float, Within(0, 1_000_000)]
BatteryPlace = Annotated[int, Within(0, 40)]
GunCount = Annotated[int, Within(0, 1_000)]  # or a gun's place in its battery
GunDamage = Annotated[int, Within(0, 3)]
