"""The datasets that ship with the tutor. Listing them does not import NumPy."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class BundledDataset:
    name: str
    shows: str
    source: str = ""


def catalogue() -> dict[str, BundledDataset]:
    """Every bundled dataset by name, in teaching order."""
    text = files("tutor.exercises").joinpath("datasets.toml").read_text(encoding="utf-8")
    return {name: BundledDataset(name, **fields) for name, fields in tomllib.loads(text).items()}


def bundled_text(name: str) -> str:
    """The CSV of a dataset that is in the catalogue."""
    return files("tutor.exercises").joinpath("datasets", f"{name}.csv").read_text(encoding="utf-8")
