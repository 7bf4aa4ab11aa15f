"""A typed point, to be added to a dataset."""

import re

from tutor.data.dataset import Dataset
from tutor.data.labels import told_apart
from tutor.marking.typed_numbers import readings
from tutor.refusal import Refusal
from tutor.text import clean, counted, in_prose


def new_point(data: Dataset, text: str) -> tuple[str, list[float]]:
    """'F 3 4', 'F (3, 4)' or '3,5; 4': the last values are the coordinates, and anything before them is the name."""
    count = len(data.columns)
    for separators in (r",?[\s;()]+", r"[\s;(),]+"):  # a comma is a decimal comma if the count then comes right
        words = [word for word in re.split(separators, clean(text)) if word]
        found = [readings(word) for word in words[-count:]]
        name = " ".join(words[:-count])
        if len(found) == count and all(found) and not readings(name):
            return told_apart([*data.labels, name or "New"])[-1], [typed[0].value for typed in found]
    raise Refusal(f"Give {counted(count, 'number')}, for {in_prose(data.columns)}, with a name first if you like.")
