"""Writing a screenshot to the path that a player typed, without replacing any file of theirs.

Each picture is signed with a checksum of itself. So the game knows one that it made and that nobody has edited since,
which is the only kind of file that it will replace.
"""

import struct
import zlib
from pathlib import Path

from game.content.errors import BadInput
from game.content.paths import real_path

_PNG_START = b"\x89PNG\r\n\x1a\n"
_END_BYTES = 12  # a PNG's last chunk, which is always the same


def check_free(path: Path) -> None:
    """Raise BadInput unless the path is unused, or holds an empty file or an earlier screenshot."""
    try:
        free = not path.is_file() or path.stat().st_size == 0 or _is_screenshot(path)
    except OSError as error:
        raise _unwritable(path, error) from error
    if not free:
        raise BadInput(
            f"{real_path(path)}: a file of yours is there already, and is left as it is. Choose another name."
        )


def write_picture(path: Path, png: bytes) -> None:
    """Write a signed screenshot. Raises BadInput if the path is not free or cannot be written."""
    check_free(path)
    body = png[:-_END_BYTES]
    end = png[-_END_BYTES:]
    try:
        path.write_bytes(body + _signature(body) + end)
    except OSError as error:
        raise _unwritable(path, error) from error


def _is_screenshot(path: Path) -> bool:
    with path.open("rb") as file:
        if file.read(len(_PNG_START)) != _PNG_START:
            return False
    signed = path.read_bytes()[:-_END_BYTES]
    body = signed[: -len(_signature(b""))]
    return signed == body + _signature(body)


def _signature(body: bytes) -> bytes:
    """A PNG text chunk that names the game, with a checksum of all that comes before it."""
    text = b"Software\0Capital Combat %08x" % zlib.crc32(body)
    return struct.pack(">I", len(text)) + b"tEXt" + text + struct.pack(">I", zlib.crc32(b"tEXt" + text))


def _unwritable(path: Path, error: OSError) -> BadInput:
    return BadInput(f"{real_path(path)}: cannot be written ({error.strerror}).")
