"""Correcting how typed or opened data is read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from tutor.app.commands import Command
from tutor.app.menu import Entry, MenuScreen
from tutor.app.screen import TutorScreen
from tutor.data.dataset import Kind
from tutor.data.draft import Draft, Outcome
from tutor.explain.figures import Figure
from tutor.explain.previews import draft_figures
from tutor.explain.settings import CHOICES
from tutor.text import capitalised, clean

_BYTES_A_POINT = 300  # reading so much takes about as long as clustering one more point


def reread(draft: Draft, screen: TutorScreen, then: Callable[[], object] = str) -> None:
    def show(outcome: Outcome) -> None:
        draft.data, draft.fault, draft.doubt, draft.readings = outcome
        then()

    draft.data = None
    screen.compute("Reading", draft.size // _BYTES_A_POINT, replace(draft).read, show)


class DataOptionsMenu(MenuScreen):
    def __init__(self, draft: Draft) -> None:
        super().__init__("Your own data", "Read as")
        self._draft = draft

    def beside(self) -> Sequence[Sequence[Figure]]:
        return draft_figures(self._draft)

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        yield Command("ctrl+l ctrl+r ctrl+d ctrl+t", "", self.back)

    def _set(self, **changes: Any) -> None:
        if changes.get("kind") not in (None, "points"):
            changes["columns"] = changes["points_in"] = None  # a matrix has none to choose
        self._draft.options = replace(self._draft.options, **changes)
        reread(self._draft, self)
        self.relist()

    def listed(self) -> list[Entry]:
        draft, options = self._draft, self._draft.options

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
            scalings = list(CHOICES["scale"])
            draft.scale = scalings[(scalings.index(draft.scale) + 1) % len(scalings)]
            self.relist()

        def choose(changes: dict[str, Any]) -> None:
            draft.chosen |= changes
            reread(draft, self, self.back)

        if draft.doubt:
            doubt = draft.doubt
            return [Entry(capitalised(one.words), doubt.doubt, partial(choose, one.changes)) for one in doubt.readings]
        return [
            cycled(
                "Kind",
                "Points, sequences, or a matrix of distances, squared distances or similarities.",
                "kind",
                [None, *get_args(Kind)],
            ),
            typed(
                "Columns",
                "The columns to measure, by name or number, with commas between.",
                "columns",
                lambda text: tuple(part.strip() for part in text.split(",")),
            ),
            cycled(
                "Points are in", "Whether each row or each column is a point.", "points_in", [None, "rows", "columns"]
            ),
            cycled("Header", "Whether the first row names the columns.", "header", [None, "yes", "no"]),
            typed("Labels", "The column that names the rows.", "labels"),
            typed("Class", "The column of known classes.", "classes"),
            cycled(
                "Missing values",
                "Refuse them, drop their rows, or fill in the column's mean.",
                "missing",
                [None, "drop", "mean"],
            ),
            Entry("Scaling", "Put the columns on one scale before measuring.", next_scale, draft.scale),
            typed("Sheet", "Which sheet of a workbook.", "sheet"),
            typed("Encoding", "The file's encoding, if its letters come out wrong.", "encoding"),
        ]
