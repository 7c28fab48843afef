"""The text that the editor's fields are filled from, and the ships that were found in it."""

from game.content import limits
from game.content.errors import BadInput
from game.content.statblock.foundry import is_json
from game.content.statblock.notes import ShipReading
from game.content.statblock.reader import read_ships


class PastedText:
    """A stat block, a page of several, or a Foundry actor or pack."""

    def __init__(self, text: str = "") -> None:
        self.text = text.replace("\r\n", "\n")
        self.readings: list[ShipReading] = []
        self.refusal = ""  # why it holds no ship
        if text.strip():
            try:
                self.readings = read_ships(self.text)
            except BadInput as error:
                self.refusal = str(error)

    @property
    def shown_text(self) -> str:
        """The text to show and edit. Foundry's data is not for people to read, and a pack is far too long."""
        if len(self.text) > limits.STAT_BLOCK_LENGTH or (self.readings and is_json(self.text)):
            return ""
        return self.text
