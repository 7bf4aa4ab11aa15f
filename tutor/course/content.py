"""Lessons, exercises, cards and glossary terms, read from a folder of TOML files."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from tutor.course.page_spec import Origin, PageFields, PageSpec, ProblemFields
from tutor.refusal import Refusal
from tutor.text import clean

FORMAT = 1
LEVELS = ("easy", "medium", "hard", "exam")
_LARGEST_FILE = 1_000_000

_TYPES: dict[object, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    float: "a number",
    list[str]: "a list of texts",
    list[list[str]]: "a list of [answer, why] pairs, in quotes",
}
_REQUIRED = {
    "page": ("name",),
    "exercise": ("name", "title", "level"),
    "card": ("name", "ask"),
    "term": ("name", "meaning"),
}

_OWN_FIELDS = {"page": (), "exercise": ("title", "level"), "card": ("lesson",), "term": ("plain", "meaning", "lesson")}


@cache
def _fields_of(kind: str) -> dict[str, Any]:
    """The fields that an entry of this kind may have, with their types."""
    if kind == "file":
        return (
            _types(ProblemFields)
            | {"format": int, "title": str, "heading": list[str]}
            | dict.fromkeys(_REQUIRED, list[dict[str, Any]])
        )
    page = {"name": str} if kind == "term" else _types(ProblemFields) | _types(PageFields)
    labels = _types(PageSpec)
    return page | {name: labels[name] for name in _OWN_FIELDS[kind]}


def _types(form: type) -> dict[str, Any]:
    """A field that may be left out has the type that it is written in."""
    return {
        name: get_args(hint)[0] if isinstance(hint, UnionType) else hint for name, hint in form.__annotations__.items()
    }


@dataclass(frozen=True, eq=False)
class Item:
    """A lesson has many pages; an exercise, a card or a term has one."""

    kind: str
    name: str
    title: str
    pages: tuple[PageSpec, ...]

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"


def _has_type(value: object, wanted: Any) -> bool:
    origin = get_origin(wanted) or wanted
    if origin is list:
        return isinstance(value, list) and all(_has_type(item, get_args(wanted)[0]) for item in value)
    if isinstance(value, bool):
        return wanted is bool
    return isinstance(value, int | float if wanted is float else origin)


def _cleaned(value: Any) -> Any:
    """Control characters in a lesson would reach the terminal."""
    if isinstance(value, str):
        return re.sub(r"[^\n\t ]+", lambda word: clean(word[0]), value).replace("\t", "    ")
    return [_cleaned(item) for item in value] if isinstance(value, list) else value


def _faults(entry: Mapping[str, Any], kind: str, where: str) -> Iterator[str]:
    for field in _REQUIRED.get(kind, ()):
        if field not in entry:
            yield f"{where}, field '{field}': it is missing."
    for field, value in entry.items():
        if field not in _fields_of(kind):
            known = ", ".join(_fields_of(kind))
            yield f"{where}, field '{clean(field)}': there is no such field. The fields are {known}."
        elif not _has_type(value, wanted := _fields_of(kind)[field]):
            yield f"{where}, field '{field}': it must be {_TYPES.get(wanted, f'[[{field}]] tables')}."
        elif field == "level" and value not in LEVELS:
            yield f"{where}, field 'level': choose from {', '.join(LEVELS)}."


def lesson_name(path: Path) -> str:
    """A leading number only sets the order, so renumbering loses nobody's progress."""
    return re.sub(r"^[0-9]+[-_ ]+", "", path.stem)


def read_file(path: Path, root: Path) -> tuple[list[Item], list[str]]:
    """What is sound in a file, and every fault in its form."""
    name = path.relative_to(root).as_posix()
    try:
        if path.stat().st_size > _LARGEST_FILE:
            return [], [f"{name}: a content file may hold at most 1 MB."]
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, RecursionError) as error:
        return [], [f"{name}: it cannot be read as TOML in UTF-8 ({error})."]
    if document.get("format", FORMAT) != FORMAT:
        return [], [f"{name}, field 'format': this release reads format {FORMAT}."]
    if faults := list(_faults(document, "file", name)):
        return [], faults
    items: list[Item] = []
    for kind in _REQUIRED:
        pages = tuple(_sound_entries(document, kind, name, path.parent, faults))
        if kind != "page":
            items += [Item(kind, page.name, page.title, (page,)) for page in pages]
        elif pages:
            items.append(Item("lesson", lesson_name(path), clean(document.get("title", lesson_name(path))), pages))
    return items, faults if items or faults else [f"{name}: it has no [[page]], [[exercise]], [[card]] or [[term]]."]


def _sound_entries(
    document: Mapping[str, Any], kind: str, file: str, folder: Path, faults: list[str]
) -> Iterator[PageSpec]:
    """The faults of the others are added to `faults`."""
    shared = {field: _cleaned(value) for field, value in document.items() if field in _types(ProblemFields)}
    seen = set()
    for number, entry in enumerate(document.get(kind, ()), 1):
        where = f"{file}, {kind} {number}" + (f" ('{clean(str(entry['name']))}')" if "name" in entry else "")
        if found := list(_faults(entry, kind, where)):
            faults += found
        elif entry["name"] in seen:
            faults.append(f"{where}, field 'name': another {kind} has that name.")
        else:
            seen.add(entry["name"])
            inherited = {} if "data" in entry or "table" in entry else shared
            own = {field: _cleaned(value) for field, value in entry.items()}
            origin = Origin(file, where, folder, frozenset(inherited.keys() - own.keys()))
            yield PageSpec(origin=origin, heading=document.get("heading"), **(inherited | own))


@dataclass(frozen=True, eq=False)
class Course:
    folder: Path
    name: str
    """What its progress is kept under; empty for the bundled course."""

    @classmethod
    def bundled(cls) -> Course:
        return cls(Path(str(files("tutor.exercises"))), "")

    @classmethod
    def in_folder(cls, folder: Path) -> Course:
        course = cls(folder.resolve(), folder.resolve().name)
        if not folder.is_dir() or not course.paths:
            raise Refusal(f"'{clean(str(folder))}' is not a folder of .toml lessons.")
        return course

    @cached_property
    def paths(self) -> list[Path]:
        found = [*self.folder.glob("*.toml"), *self.folder.glob("*/*.toml")]
        content = [
            path for path in found if path.name not in ("datasets.toml", "pyproject.toml") and path.name[0] != "."
        ]
        return sorted(
            content,
            key=lambda path: [
                part.zfill(9) if part.isdigit() else part for part in re.split("([0-9]+)", path.as_posix())
            ],
        )

    def _read(self, paths: list[Path]) -> list[Item]:
        items = []
        for path in paths:
            found, faults = read_file(path, self.folder)
            if faults:
                raise Refusal(f"{faults[0]} `linkage-tutor lint` lists every fault.")
            items += found
        return items

    @cached_property
    def items(self) -> list[Item]:
        return self._read(self.paths)

    def data_files(self, items: Iterable[Item]) -> list[Path]:
        """Those that the items name, and whatever is in datasets/. A roster or a key beside them stays out."""
        named = {(page.origin.folder / page.data).resolve() for item in items for page in item.pages if page.data}
        offered = (path for path in self.folder.glob("datasets/*") if not path.name.startswith("."))
        found = sorted({*named, *offered})
        return [path for path in found if path.is_file() and path.resolve().is_relative_to(self.folder.resolve())]

    @property
    def published(self) -> list[Path]:
        return [*self.paths, *self.data_files(self.items)]

    def of_kind(self, kind: str) -> list[Item]:
        return [item for item in self.items if item.kind == kind]

    def get(self, key: str) -> Item | None:
        """A lesson is named by its file, so starting one reads no other."""
        kind, _, name = key.partition(":")
        items = (
            self._read([path for path in self.paths if lesson_name(path) == name]) if kind == "lesson" else self.items
        )
        return next((item for item in items if item.key == key), None)

    def find(self, name: str) -> Item:
        """A lesson by name or number, or an exercise by name."""
        if lesson := self.get(f"lesson:{name}"):
            return lesson
        lessons = self.of_kind("lesson")
        named = {item.name: item for item in self.of_kind("exercise")} | {
            str(i): item for i, item in enumerate(lessons, 1)
        }
        if name not in named:
            raise Refusal(
                f"There is no lesson, exercise or folder '{clean(name)}'. `linkage-tutor learn --list` names them."
            )
        return named[name]
