"""Folders of ship, map, rule-set or lesson files. A broken file is listed with its error, and stops nothing else."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Generic, Protocol, TypeVar

from game.content import paths
from game.content.errors import BadInput
from game.content.reading.spelling import printable, word_key
from game.content.ships.reader import load_class
from game.content.specs import ShipClass


class _Named(Protocol):
    @property
    def name(self) -> str: ...


SpecT = TypeVar("SpecT", bound=_Named)
FileStamp = tuple[int, int, int]  # when a file was written, its size and its inode


@dataclass(frozen=True)
class FolderEntry(Generic[SpecT]):
    """A file, with either its spec or its error."""

    path: Path
    bundled: bool
    spec: SpecT | None
    error: str = ""

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def name(self) -> str:
        return self.spec.name if self.spec else printable(self.id)

    @property
    def mistakes(self) -> str:
        """Its error without the file's path, for a place that names the file already."""
        return self.error.replace(f"{self.path}: ", "")


def toml_files(folder: Path) -> list[Path]:
    """The TOML files in a folder, but for hidden ones. A folder that cannot be read has none."""
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml" and path.name[0] != ".")
    except OSError:
        return []


def files_by_id(*folders: Path) -> dict[str, Path]:
    """The TOML files in some folders, by id. Where two have one id, the earlier folder's stands."""
    files: dict[str, Path] = {}
    for folder in folders:
        for path in toml_files(folder):
            files.setdefault(word_key(path.stem), path)
    return files


def stamp(path: Path) -> FileStamp:
    """A file's stamp, which changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return 0, 0, 0
    return status.st_mtime_ns, status.st_size, status.st_ino


def entries(bundled: Path, players: Path, load: Callable[[Path], SpecT]) -> Iterator[FolderEntry[SpecT]]:
    """An entry for each file in the game's folder and then in the player's."""
    owners = files_by_id(bundled, players)
    for folder in (bundled, players):
        for path in toml_files(folder):
            try:
                if (owner := owners.get(word_key(path.stem), path)) != path:
                    other = f"the game's own {owner.name}" if owner.parent == bundled else owner.name
                    raise BadInput(f"{path}: {other} has the same id. Rename this file.")
                yield FolderEntry(path, folder == bundled, load(path))
            except BadInput as error:
                yield FolderEntry(path, folder == bundled, None, printable(str(error)))


def class_files() -> dict[str, Path]:
    """The file of every ship class, by id."""
    return files_by_id(paths.SHIPS, paths.player_ships())


def cached_class(path: Path) -> ShipClass:
    """The class in a file, which is read again only when it has changed."""
    return _load_class(path, stamp(path))


@lru_cache(maxsize=1024)
def _load_class(path: Path, _stamp: FileStamp) -> ShipClass:
    return load_class(path)
