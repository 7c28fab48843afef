"""One order to fire as a line of text for a lesson's file. It is a save of that one order, compressed."""

import base64
import zlib
from functools import lru_cache

from game.battle.battle import Battle
from game.battle.history import Entry
from game.battle.orders import Fire
from game.content.errors import BadInput
from game.records.journal import Journal
from game.records.save_file import history_in
from game.records.seats import Seats

_MOST_BYTES = 2_000_000  # once it is unpacked


def pack(entry: Entry) -> str:
    """The line of text for an order to fire. Raises BadInput if it would be too long."""
    journal = Journal(Battle(entry.before, seed=0, history=[entry]))
    journal.catch_up(Seats())
    whole = journal.whole("")
    if len(whole) > _MOST_BYTES:
        raise BadInput(f"This shot is past the limit of {_MOST_BYTES:,} bytes for a page.")
    return base64.b64encode(zlib.compress(whole, 9)).decode()


@lru_cache(maxsize=256)
def unpack(text: str) -> Entry:
    """The order that `pack` made this text of. Raises BadInput, with a sentence that does not name the file."""
    mend = "Remove the page, and add it again."
    unpacker = zlib.decompressobj()
    try:
        whole = unpacker.decompress(base64.b64decode(text, validate=True), _MOST_BYTES)
    except (ValueError, zlib.error) as error:
        raise BadInput(f"this text has been altered. {mend}") from error
    if not unpacker.eof:
        raise BadInput(f"this text is cut off, or past the limit of {_MOST_BYTES:,} bytes. {mend}")
    history = history_in(whole)
    if len(history) != 1 or not isinstance(history[0].order, Fire):
        raise BadInput(f"this is not one order to fire. {mend}")
    return history[0]
