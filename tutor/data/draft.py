"""Data that somebody is typing or has opened, with how they have asked for it to be read."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.doubt import TwoReadings
from tutor.data.grid.source import dragged_path
from tutor.data.load import load, read_text
from tutor.data.write import dataset_csv
from tutor.refusal import Refusal
from tutor.text import clean


class Outcome(NamedTuple):
    data: Dataset | None = None
    fault: str = ""
    doubt: TwoReadings | None = None
    readings: Sequence[tuple[Dataset | None, str]] = ()
    """What each side of the doubt gives."""


@dataclass
class Draft:
    text: str = ""
    path: Path | None = None
    """A file that stands in for the text."""
    options: ReadOptions = field(default_factory=ReadOptions)
    chosen: dict[str, Any] = field(default_factory=dict)
    """The options that settled a doubt. They hold only for the text that raised it."""
    scale: str = "none"
    data: Dataset | None = None
    fault: str = ""
    doubt: TwoReadings | None = None
    readings: Sequence[tuple[Dataset | None, str]] = ()

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path and self.path.exists() else len(self.text)

    @property
    def query(self) -> str:
        """What to ask if the text can be read in two ways."""
        return f"{self.doubt.doubt} Press Ctrl+L to choose." if self.doubt else ""

    def type(self, text: str) -> None:
        """A file that is dropped on the terminal arrives as its typed path."""
        if text != self.text:
            self.chosen = {}
        is_a_path = "\n" not in text.strip() and any(mark in text for mark in "/\\")
        self.text, self.path = text, path if is_a_path and os.path.isfile(path := dragged_path(text)) else None

    def read(self) -> Outcome:
        """It changes nothing, so it can run in a thread."""
        try:
            return Outcome(self._dataset({}))
        except TwoReadings as doubt:
            return Outcome(None, str(doubt), doubt, [self._tried(reading.changes) for reading in doubt.readings])
        except Refusal as refusal:
            return Outcome(fault=str(refusal))

    def _dataset(self, changes: dict[str, Any]) -> Dataset | None:
        options = replace(self.options, **self.chosen | changes)
        if self.path:
            return load(str(self.path), options)
        return read_text(self.text, "your data", options) if self.text.strip() else None

    def _tried(self, changes: dict[str, Any]) -> tuple[Dataset | None, str]:
        try:
            return self._dataset(changes), ""
        except Refusal as refusal:
            return None, str(refusal)

    def open(self, typed: str) -> None:
        if not os.path.isfile(path := dragged_path(typed)):
            raise Refusal(f"There is no file '{clean(typed)}'.")
        self.path, self.options, self.chosen = path, ReadOptions(), {}

    def checked(self) -> Dataset:
        if self.doubt:
            raise Refusal(self.query)
        if not self.data:
            raise Refusal("Mend what is named below first." if self.fault else "There is no data yet.")
        return self.data

    def save(self, typed: str) -> Path:
        path, table = dragged_path(typed), dataset_csv(self.checked())
        try:
            with path.open("x", encoding="utf-8-sig", newline="") as file:
                file.write(table)
        except FileExistsError:
            raise Refusal(f"'{clean(typed)}' exists already. Choose another name.") from None
        except (OSError, ValueError) as error:
            raise Refusal(f"'{clean(typed)}' cannot be written: {getattr(error, 'strerror', error)}.") from None
        return path
