"""The two fleets' prices side by side, in each scale."""

from game.content.specs import MapSpec
from game.muster.prices import fleet_price
from game.rules.scale import Scale
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Icon, Label, Row, Widget
from game.ui.scenes.builder.edits import priced_fleets
from game.ui.scenes.builder.who_would_win import balance_bar
from game.ui.views.prices import FLEET_PRICE

_TITLES = {Scale.CAPITAL: "Capital price", Scale.STARFIGHTER: "Starfighter price"}


def price_bars(spec: MapSpec) -> Widget:
    """A bar for each scale that is on the map."""
    fleets = priced_fleets(spec)
    prices = {title: [fleet_price(fleet, scale) for fleet in fleets] for scale, title in _TITLES.items()}
    bars = [_bar(title, *pair) for title, pair in prices.items() if any(pair)]
    return Column(*bars or [_bar("Fleet price", 0, 0)], gap=6)


def _bar(title: str, first: int, second: int) -> Widget:
    figures = Row(
        Icon.side(0),
        Label(f"{first:,}", theme.TITLE),
        Label(title, theme.CAPS, align="center", grow=1, elide=True, tip=FLEET_PRICE),
        Label(f"{second:,}", theme.TITLE),
        Icon.side(1),
        gap=8,
    )
    return Column(figures, balance_bar(first, 0, second, 8), gap=4)
