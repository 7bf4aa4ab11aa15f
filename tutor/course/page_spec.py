"""A page as its author wrote it. These fields are the lesson format: the reader checks files against them."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple

from tutor.explain.settings import Settings
from tutor.refusal import Refusal


class ContentFault(Refusal):
    """One that already names its file and field."""


class Origin(NamedTuple):
    file: str
    entry: str
    """The file and the entry, for messages."""
    folder: Path
    inherited: frozenset[str]
    """The fields that are set once, at the top of the file."""


@dataclass(frozen=True, kw_only=True)
class ProblemFields:
    data: str = ""
    table: str = ""
    linkage: str | None = None
    metric: str | None = None
    scale: str | None = None
    heights: str | None = None
    decimals: int | None = None
    divisive: bool | None = None

    @property
    def chosen_settings(self) -> dict[str, Any]:
        return {f.name: value for f in fields(Settings) if (value := getattr(self, f.name)) is not None}


@dataclass(frozen=True, kw_only=True)
class PageFields(ProblemFields):
    name: str
    text: str = ""
    beat: str = ""
    select: str = ""
    task: str = ""
    between: str | None = None
    move: str = ""
    goal: str = ""
    solution: str = ""
    watch: str = ""
    ask: str = ""
    answer: str = ""
    right: str = ""
    why: str = ""
    skill: str = "concepts"
    show: list[str] = field(default_factory=list)
    then_show: list[str] = field(default_factory=list)
    given: list[str] = field(default_factory=list)
    parts: list[str] | None = None
    hints: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)
    after: int | None = None
    k: int | None = None
    merges: int | None = None
    cells: int | None = None
    wrong: list[list[str]] = field(default_factory=list)
    cut: float | None = None
    fixed_scale: bool = False


@dataclass(frozen=True, kw_only=True)
class PageSpec(PageFields):
    """With the fields that only an exercise, a card or a term has."""

    origin: Origin
    title: str = ""
    level: str = ""
    lesson: str | None = None
    plain: str = ""
    meaning: str = ""
    heading: list[str] | None = None
    """The settings that the file's pages name in their top bar; None for all."""

    def fault(self, field: str, words: object) -> Refusal:
        origin = self.origin
        where = origin.file if origin.inherited.issuperset(field.split(" or ")) else origin.entry
        return ContentFault(f"{where}, field '{field}': {words}")
