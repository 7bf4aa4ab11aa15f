"""Data that somebody is typing or has opened, with how they have asked for it to be read."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.load import load, read_text
from tutor.data.write import dataset_csv
from tutor.refusal import Refusal
from tutor.text import clean


@dataclass
class Draft:
    text: str = ""
    path: Path | None = None
    """A file that stands in for the text."""
    options: ReadOptions = field(default_factory=ReadOptions)
    scale: str = "none"
    data: Dataset | None = None
    fault: str = ""

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path and self.path.exists() else len(self.text)

    def read(self) -> tuple[Dataset | None, str]:
        """The data, or why there is none. It changes nothing, so it can run in a thread."""
        try:
            if self.path:
                return load(str(self.path), self.options), ""
            return read_text(self.text, "your data", self.options) if self.text.strip() else None, ""
        except Refusal as refusal:
            return None, str(refusal)

    def open(self, typed: str) -> None:
        if not (path := _typed_path(typed)).is_file():
            raise Refusal(f"There is no file '{clean(typed)}'.")
        self.path, self.options = path, ReadOptions()

    def checked(self) -> Dataset:
        if not self.data:
            raise Refusal("Mend what is named below first." if self.fault else "There is no data yet.")
        return self.data

    def save(self, typed: str) -> Path:
        path, table = _typed_path(typed), dataset_csv(self.checked())
        try:
            with path.open("x", encoding="utf-8-sig", newline="") as file:
                file.write(table)
        except FileExistsError:
            raise Refusal(f"'{clean(typed)}' exists already. Choose another name.") from None
        except (OSError, ValueError) as error:
            raise Refusal(f"'{clean(typed)}' cannot be written: {getattr(error, 'strerror', error)}.") from None
        return path


def _typed_path(text: str) -> Path:
    """A file dragged onto a terminal arrives in quotes."""
    return Path(os.path.expanduser(clean(text).strip("'\"")[:250]))
