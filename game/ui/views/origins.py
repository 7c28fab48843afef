"""The glyph and the colour that mark where a rule comes from."""

from game.explain.rulebook import RuleOrigin
from game.ui.kit import theme

ORIGIN_LOOKS = {
    RuleOrigin.CAPITAL_COMBAT: ("star", theme.AMBER),
    RuleOrigin.TARGETING: ("target", theme.SHIELDS),
    RuleOrigin.BASE_GAME: ("book", theme.BLUE),
    RuleOrigin.RULING: ("flag", theme.ION),
}
