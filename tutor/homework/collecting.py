"""Finding the hand-ins in a folder, or in the zip that an LMS gives. Nothing is unpacked to disk."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from tutor.homework.assignments import LARGEST, parsed_document
from tutor.refusal import Refusal
from tutor.text import clean

_MOST_FILES = 50_000
_DAMAGE = (OSError, EOFError, RuntimeError, NotImplementedError, zipfile.BadZipFile, zlib.error)

Opener = Callable[[], IO[bytes]]


def _is_hidden(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return not parts or parts[-1].startswith(".") or "__MACOSX" in parts


def _files(place: Path) -> Iterator[tuple[str, Opener]]:
    for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
        name = path.relative_to(place).as_posix() if place.is_dir() else path.name
        if not path.is_file() or _is_hidden(name):
            continue
        if path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
            yield from _members(path, f"{name}/" if place.is_dir() else "", may_nest=True)
        else:
            yield name, partial(_opened, path)


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _members(source: Path | IO[bytes], prefix: str, *, may_nest: bool) -> Iterator[tuple[str, Opener]]:
    """A student may have zipped their own file, so one zip within the zip is opened too."""
    try:
        with zipfile.ZipFile(source) as archive:
            if len(archive.infolist()) > _MOST_FILES:
                raise Refusal(f"The zip holds over {_MOST_FILES:,} files.")
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                name = prefix + member.filename
                if member.is_dir() or _is_hidden(name):
                    continue
                if may_nest and name.lower().endswith(".zip") and member.file_size <= LARGEST["hand-in"]:
                    yield from _members(io.BytesIO(archive.read(member)), f"{name}/", may_nest=False)
                else:
                    yield name, partial(archive.open, member)
    except _DAMAGE:
        yield prefix.rstrip("/") or "The zip", io.BytesIO


def collect(place: Path, pack: str, students: Collection[str]) -> tuple[dict[str, dict[str, Any]], list[str]]:
    """Each student's documents by file name, and why the other files are none of theirs."""
    found: dict[str, dict[str, Any]] = defaultdict(dict)
    set_aside = []
    for name, opener in _files(place):
        name = clean(name)
        try:
            with opener() as stream:
                document = parsed_document(stream.read(LARGEST["hand-in"] + 1), "hand-in", name)
            if document.get("pack") != pack or str(document.get("student")) not in students:
                raise Refusal(f"{name} is foreign: it is from another pack, or from somebody who is not in this one.")
            found[document["student"]][name] = document
        except Refusal as refusal:
            set_aside.append(str(refusal))
        except _DAMAGE:
            set_aside.append(f"{name} cannot be read.")
    return found, set_aside
