"""A ship that was left unsaved, kept as it was being typed so that the shipyard can offer it again."""

from pathlib import Path

import tomli_w
from pydantic import BaseModel, ValidationError

from game.content import paths
from game.content.errors import BadInput
from game.content.folders import stamp
from game.content.reading.files import read_toml
from game.content.reading.spelling import printable
from game.content.saving import DraftKind, drafts, keep_draft


class PartDraft(BaseModel):
    """The text in the fields of the ship or of one battery, and the guesses that were still to be checked."""

    values: dict[str, str]
    guesses: dict[str, str] = {}


class UnsavedShip(BaseModel):
    """All that the editor held, with any mistakes."""

    ship: PartDraft
    batteries: list[PartDraft] = []
    stat_block: str = ""
    file_name: str = ""  # of the player's class that was being changed
    file_stamp: str = ""  # of that file, at the time

    @property
    def name(self) -> str:
        return printable(self.ship.values.get("name", "")).strip() or "Unnamed ship"

    @property
    def file(self) -> Path | None:
        """The file that saving is to replace. One that has changed since holds other work, and is left alone."""
        path = paths.player_ships() / Path(self.file_name).name
        return path if self.file_name and str(stamp(path)) == self.file_stamp else None

    def of_file(self, path: Path | None) -> "UnsavedShip":
        """This draft, as a change to that file."""
        return self.model_copy(update={"file_name": path.name, "file_stamp": str(stamp(path))}) if path else self

    def keep(self, over: Path | None) -> Path:
        text = tomli_w.dumps(self.model_dump())
        return keep_draft(DraftKind.SHIP, self.name, text.encode(errors="replace").decode(), over)


def ship_drafts() -> dict[Path, UnsavedShip]:
    """The ships that were left unsaved, newest first. A file that holds no draft is passed over."""
    found = {}
    for path in drafts(DraftKind.SHIP):
        try:
            found[path] = UnsavedShip.model_validate(read_toml(path))
        except (BadInput, ValidationError):
            continue
    return found
