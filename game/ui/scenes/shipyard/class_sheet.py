"""How the shipyard shows a class: as a card in its list, and at full size."""

from game.content.folders import FolderEntry
from game.content.specs import ShipClass
from game.rules.rule_set import RuleSet
from game.ui.kit import theme
from game.ui.kit.widgets import Column, Divider, Icon, Label, Row, Scroll, Stack, Widget
from game.ui.views.ship_display import battery_table, figures, showpiece, thumbnail

_LONG_NAME = 36  # characters; a longer name is set smaller
_WORDS_WIDTH = 440


def card_face(entry: FolderEntry[ShipClass]) -> Widget:
    """A class's picture, name and main figures; or a broken file's name and its first mistake."""
    if ship := entry.spec:
        picture = thumbnail(ship, 0)
        note = Label(f"{ship.scale.capitalize()} · hull {ship.hull} · Space {ship.space}", theme.NOTE, elide=True)
    else:
        picture = Column(Icon("warning", theme.WARNING, 20), width=64, align="center", justify="center")
        note = Label(entry.mistakes, theme.NOTE.tint(theme.WARNING), elide=True)
    words = Column(Label(entry.name, theme.NAME.sized(15), elide=True), note, grow=1)
    return Row(picture, words, gap=10, align="center")


def class_sheet(ship: ShipClass, rules: RuleSet) -> Widget:
    """A class's portrait, above all its figures and batteries."""
    length = f" · {ship.metres:,g} metres" if ship.metres else ""
    words = Column(
        Label(f"{ship.scale} scale{length}", theme.CAPS.tint(theme.AMBER)),
        Label(ship.name, theme.RESULT if len(ship.name) < _LONG_NAME else theme.TITLE, lines=2, elide=True),
        Label(ship.tactics, theme.BODY.sized(15), lines=5, elide=True),
        width=_WORDS_WIDTH,
        gap=6,
        anchor="bottom-left",
    )
    skills = (f"{skill} {code or 'none'}" for skill, code in ship.crew._asdict().items())
    details = Scroll(
        figures(ship, 6, rules),
        battery_table(ship),
        Label(f"Crew: {' · '.join(skills)}", theme.NOTE, wrap=True),
        gap=14,
        padding=(28, 18),
        grow=1,
        key=ship.id,
    )
    portrait = Stack(showpiece(ship, aside=_WORDS_WIDTH), words, padding=28, grow=4)
    return Column(portrait, Divider(), Column(details, fill=theme.PANEL, grow=5), grow=1)


def mistakes_sheet(entry: FolderEntry[ShipClass]) -> Widget:
    """Every mistake in a broken file."""
    title = Label(f"{entry.name} cannot be used", theme.TITLE, elide=True)
    return Scroll(
        Row(Icon("warning", theme.WARNING, 22), title, gap=12),
        Label(f"Mend it here, or open {entry.path} in a text editor.", wrap=True),
        *(Label(mistake, theme.BODY.tint(theme.TEXT), wrap=True) for mistake in entry.mistakes.splitlines()),
        gap=12,
        padding=40,
        grow=1,
    )
