"""The `[[pages]]` of a lesson's file: reading them, and changing them while keeping all else that the file holds."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from game.content import limits, paths
from game.content.atomic_write import write_atomically
from game.content.errors import BadInput
from game.content.library import LESSONS
from game.content.maps.step_reader import Stops
from game.content.maps.steps import SHIP_SHOWS, Show, Topic
from game.content.reading.fields import LabelKey, NameKey, Prose, one_of, read_by
from game.content.reading.files import parse_toml, read_text
from game.content.reading.spelling import word_key
from game.content.reading.table_reader import FilePlace, Table
from game.content.saving import unused_path

_HEADING = re.compile(r"[ \t\xa0]*\[")
_PAGE_HEADING = re.compile(r"[ \t\xa0]*\[\[\s*(pages)\s*\]\]", re.IGNORECASE)
_SHOT_SHOWS = [show for show in Show if show not in SHIP_SHOWS]
_BY_HAND = "the game cannot change pages that are written in this way. Head each with [[pages]], or edit it by hand"


class WrittenPage(NamedTuple):
    """A page that was added in the game, as its file has it."""

    title: str
    caption: str
    shot: str  # the ships, the rules and the dice, as `game.records.kept_shots` packs them
    show: Show | None = None
    stops: tuple[Topic, ...] = ()


class WrittenLesson(NamedTuple):
    name: str
    teaches: str
    has_map: bool  # and so may have steps, which come before the pages
    pages: tuple[WrittenPage, ...]


def _packed(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("this is not a shot that the game kept. Remove the page, and add it again.")
    return "".join(value.split())


class _PageTable(Table):
    title: LabelKey = ""
    caption: Prose = ""
    shot: Annotated[str, read_by(_packed)]
    show: Annotated[Show, one_of(_SHOT_SHOWS, "a way to show a shot")] | None = None
    stops: Stops = ()


class _LessonTable(Table):
    name: NameKey
    teaches: LabelKey = ""
    pages: object = None


def read_lesson(path: Path) -> WrittenLesson:
    """A lesson's name and pages. Its map, if it has one, is left for the map's reader."""
    return _parse(read_text(path), path)


def _parse(text: str, path: Path) -> WrittenLesson:
    data = parse_toml(text, str(path))
    has_map = any(word_key(key) in ("size", "sides", "steps") for key in data)
    if has_map:
        data = {key: value for key, value in data.items() if word_key(key) in _LessonTable.model_fields}
    place = FilePlace(data, str(path))
    table = place.read(_LessonTable)
    pages = [item.read(_PageTable) for item in place["pages"].items(limits.PAGES)]
    written = tuple(WrittenPage(**dict(page)) for page in pages if page)
    table = place.sound(table)
    return WrittenLesson(table.name, table.teaches, has_map, written)


def start_lesson(name: str, page: WrittenPage) -> Path:
    """Write a new lesson of one page among the player's, never over another. Raises BadInput."""
    path = unused_path(name, paths.player_lessons(), LESSONS)
    text = tomlkit.dumps({"name": name}) + "\n" + _page_text(page, "pages")
    _parse(text, path)
    _write(path, text)
    return path


def add_page(path: Path, page: WrittenPage) -> None:
    """Put a page at the end of a lesson. Like every change here, it raises BadInput and then changes nothing."""

    def added(text: str) -> str:
        spelled = _PAGE_HEADING.search(text)
        return f"{text}\n{_page_text(page, spelled[1] if spelled else 'pages')}"

    _change(path, None, lambda pages: [*pages, page], added)


def arrange_pages(path: Path, seen: Sequence[WrittenPage], order: Sequence[int]) -> None:
    """Keep the pages at these places, in this order, each with its comments. `seen` is what the player was shown."""

    def arranged(text: str) -> str:
        parts, places = _parts(text, len(seen), path)
        kept = iter([parts[places[each]] for each in order])
        return "".join(next(kept, "") if place in places else part for place, part in enumerate(parts))

    _change(path, seen, lambda pages: [pages[each] for each in order], arranged)


def reword_page(path: Path, seen: Sequence[WrittenPage], place: int, title: str, caption: str) -> None:
    def reworded(text: str) -> str:
        parts, places = _parts(text, len(seen), path)
        document = tomlkit.parse(parts[places[place]].replace("\xa0", " "))
        (table,) = document[next(iter(document))]
        for key, value in (("title", title), ("caption", caption)):
            table[next((typed for typed in table if word_key(typed) == key), key)] = value
        parts[places[place]] = tomlkit.dumps(document)
        return "".join(parts)

    page = seen[place]._replace(title=title, caption=caption)
    _change(path, seen, lambda pages: [*pages[:place], page, *pages[place + 1 :]], reworded)


def _page_text(page: WrittenPage, heading: str) -> str:
    keys: dict[str, object] = {"title": page.title, "caption": page.caption}
    if page.show:
        keys["show"] = str(page.show)
    if page.stops:
        keys["stops"] = [str(stop) for stop in page.stops]
    return f'[[{heading}]]\n{tomlkit.dumps(keys)}shot = "{page.shot}"\n'


def _parts(text: str, pages: int, path: Path) -> tuple[list[str], list[int]]:
    """A file cut at its headings, and which parts are pages. Comments just above a heading go with it."""
    lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
    starts = [0]
    places = []
    for number, line in enumerate(lines):
        if _HEADING.match(line):
            while number > starts[-1] and lines[number - 1].lstrip().startswith("#"):
                number -= 1
            if _PAGE_HEADING.match(line):
                places.append(len(starts))
            starts.append(number)
    if len(places) != pages:
        raise BadInput(f"{path}: {_BY_HAND}.")
    parts = ["".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
    return [part.rstrip("\n") + "\n\n" if place in places else part for place, part in enumerate(parts)], places


def _change(
    path: Path,
    seen: Sequence[WrittenPage] | None,
    intended: Callable[[Sequence[WrittenPage]], list[WrittenPage]],
    edit: Callable[[str], str],
) -> None:
    """Edit a file's text, and write it only if it then reads as intended, with nothing else altered."""
    text = read_text(path)
    before = _parse(text, path)
    if seen is not None and tuple(seen) != before.pages:
        raise BadInput(f"{path}: the file has been changed since it was shown. Look it over, and try again.")
    pages = tuple(intended(before.pages))
    if len(pages) > limits.PAGES:
        raise BadInput(f"{before.name} has {limits.PAGES} pages, which is the limit. Start another lesson.")
    try:
        edited = edit(re.sub("\r\n?", "\n", text).rstrip("\n") + "\n").rstrip("\n") + "\n"
        sound = _parse(edited, path).pages == pages and _all_but_pages(edited) == _all_but_pages(text)
    except (BadInput, TOMLKitError):
        sound = False
    if not sound:
        raise BadInput(f"{path}: {_BY_HAND}.")
    _write(path, edited.replace("\n", "\r\n") if "\r\n" in text else edited)


def _all_but_pages(text: str) -> dict[str, object]:
    return {key: value for key, value in parse_toml(text, "").items() if word_key(key) != "pages"}


def _write(path: Path, text: str) -> None:
    if len(text.encode()) > limits.FILE_BYTES:
        raise BadInput(f"{path}: it would be past the limit of {limits.FILE_BYTES:,} bytes. Start another lesson.")
    try:
        write_atomically(path.resolve(), text)
    except OSError as error:
        raise BadInput(f"{path}: cannot be written ({error.strerror}).") from error
