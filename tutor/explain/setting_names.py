"""Messages name a setting by its command-line flag. In the app, it has the name that its menu gives it."""

import re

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
_FLAG = re.compile(rf"(?<!\S)--({'|'.join(SETTING_NAMES)})\b(?: ({_VALUES})\b)?")


def without_advice(text: str) -> str:
    """For a reader who has no settings to change: less every clause that names one."""
    sentences = re.split(r"(?<=\.) (?=[A-Z'])", text)
    kept = (sentence if " --" not in sentence else sentence.partition("; ")[0] + "." for sentence in sentences)
    return " ".join(sentence for sentence in kept if " --" not in sentence)


def without_flags(message: str) -> str:
    return _FLAG.sub(lambda flag: f"“{SETTING_NAMES[flag[1]]}{f': {flag[2]}' if flag[2] else ''}”", message)
