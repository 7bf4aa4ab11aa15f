"""Messages name a setting by its command-line flag. In the app, it has the name that its menu gives it."""

import re

from tutor.explain.settings import CHOICES

SETTING_NAMES = {
    "input": "Kind",
    "columns": "Columns",
    "labels": "Labels",
    "class": "Class",
    "missing": "Missing values",
    "sheet": "Sheet",
    "encoding": "Encoding",
    "scale": "Scaling",
    "metric": "Metric",
    "heights": "Heights",
    "linkage": "Linkage",
}
_VALUES = r"points|distances|squared|similarities|drop|mean|sse|ward|[0-9]+"
_CHOSEN = "|".join([*(choice for choices in CHOICES.values() for choice in choices), "yes|no|rows|columns|keep"])
_ANY_FLAG = re.compile(
    rf"(?<!\S)--({'|'.join(SETTING_NAMES)}|header|points-in|total|divisive|given)\b"
    rf"(?: ([0-9,]*[0-9]|{_VALUES}|{_CHOSEN})(?![\w-]))?"
)
_FLAG = re.compile(rf"(?<!\S)--({'|'.join(SETTING_NAMES)})\b(?: ({_VALUES})\b)?")


def with_arguments(message: str) -> str:
    """For a program: each flag as the keyword argument that stands for it."""

    def argument(flag: re.Match[str]) -> str:
        name = {"class": "class_"}.get(flag[1], flag[1].replace("-", "_"))
        value = "=True" if name == "divisive" else f'="{flag[2]}"' if flag[2] else ""
        return name + value + ("," if flag.string.startswith(" --", flag.end()) else "")

    message = re.sub(r" `linkage-tutor datasets` lists[^.]*\.", "", message)
    return _ANY_FLAG.sub(argument, message)


def without_advice(text: str) -> str:
    """For a reader who has no settings to change: less every clause that names one."""
    sentences = re.split(r"(?<=\.) (?=[A-Z'])", text)
    kept = (sentence if " --" not in sentence else sentence.partition("; ")[0] + "." for sentence in sentences)
    return " ".join(sentence for sentence in kept if " --" not in sentence)


def without_flags(message: str) -> str:
    return _FLAG.sub(lambda flag: f"“{SETTING_NAMES[flag[1]]}{f': {flag[2]}' if flag[2] else ''}”", message)
