"""Correcting how typed or opened data is read."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, get_args

from tutor.app.menu import Entry, MenuScreen
from tutor.data.dataset import Kind
from tutor.explain.figures import Figure
from tutor.explain.settings import CHOICES
from tutor.text import clean

if TYPE_CHECKING:
    from tutor.app.own_data import OwnDataScreen


class DataOptionsMenu(MenuScreen):
    def __init__(self, source: "OwnDataScreen") -> None:
        super().__init__("Your own data", "Read as", self._choices)
        self._source = source

    def beside(self) -> Sequence[Sequence[Figure]]:
        shown, notes = self._source.figures()
        return [[shown], [notes]]

    def _set(self, **changes: Any) -> None:
        if changes.get("kind") not in (None, "points"):
            changes["columns"] = None  # a matrix has none to choose
        self._source.options = replace(self._source.options, **changes)
        self._source.read(self)
        self.entries = self._choices()

    def _choices(self) -> list[Entry]:
        source, options = self._source, self._source.options

        def cycled(title: str, about: str, name: str, choices: Sequence[object]) -> Entry:
            now = getattr(options, name)
            return Entry(
                title,
                about,
                lambda: self._set(**{name: choices[(choices.index(now) + 1) % len(choices)]}),
                str(now or "automatic"),
            )

        def typed(title: str, about: str, name: str, parse: Callable[[str], object] = str) -> Entry:
            def accept(text: str) -> None:
                self._set(**{name: None if text == "automatic" else parse(clean(text))})

            now = getattr(options, name)
            return Entry(
                title,
                f"{about} Type automatic to undo.",
                lambda: self.ask(f"{title}:", accept),
                ", ".join(now) if isinstance(now, tuple) else now or "automatic",
            )

        def next_scale() -> None:
            source.scale = CHOICES["scale"][(CHOICES["scale"].index(source.scale) + 1) % len(CHOICES["scale"])]

        return [
            cycled(
                "Kind",
                "Points, or a matrix of distances, squared distances or similarities (--input).",
                "kind",
                [None, *get_args(Kind)],
            ),
            typed(
                "Columns",
                "The columns to measure, by name or number, with commas between (--columns).",
                "columns",
                lambda text: tuple(part.strip() for part in text.split(",")),
            ),
            typed("Labels", "The column that names the rows (--labels).", "labels"),
            typed("Class", "The column of known classes (--class).", "classes"),
            cycled(
                "Missing values",
                "Refuse them, drop their rows, or fill in the column's mean (--missing).",
                "missing",
                [None, "drop", "mean"],
            ),
            Entry("Scaling", "Put the columns on one scale before measuring (--scale).", next_scale, source.scale),
            typed("Sheet", "Which sheet of a workbook (--sheet).", "sheet"),
            typed("Encoding", "The file's encoding, if its letters come out wrong (--encoding).", "encoding"),
        ]
