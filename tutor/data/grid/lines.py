"""Text to the lines of a table, without the fences, rules and prompts that came with it."""

import re
from itertools import islice

from tutor.data import limits
from tutor.data.grid.cells import numbers_in
from tutor.data.quoting import quoted
from tutor.refusal import Refusal
from tutor.text import clean, listed

_FILLED_LINE = re.compile(r"[^\s,;][^\n]*")
_EMPTY_LINES = re.compile(r"\n[\s,;]*\n")
_BARS = re.compile("[│┃║┆]")
_DECORATION = re.compile(
    r"\s*(```|~~~).*"
    r"|(?=.*(---|--\||===|:-|-:|[─━═]))[-=+:|\s\u2500-\u257f]+$"
    r"|\[\d+ rows x \d+ columns\]$|sep=.$"
)
_SHORT_RULE = re.compile(r"\|?( ?-+ ?\|)+( ?-+)?")
_PRINTED = re.compile(r"^(##|#>)( |$)")
_PREAMBLE = re.compile(r"#+ |#[^\s,;|]*( [^,;|\t]*)?$|>+ [\w.]+(\(|$| *(<-|=))")
_SHORTENED = re.compile(
    r"(?<![^\s,;|\[(])(?:\.{3,}|[…⋮⋯])(?![^\s,;|\])])|^\.\. +\.\. |\d more (?:row|var)|omitted \d+ "
)
_CAPTION = re.compile(
    r"(?i)\s*(?:(?:table|figure|fig\.) ?\d[\d.]*[.:]? +[^\W\d]+ +[^\W\d]"
    r"|(?:source|notes?|hint):|page \d+(?: of \d+)?\s*$)"
)
_SMALL_WORDS = re.compile(r"\b(?:the|of|and|with|for|into|using|is|are|to|by|in|on)\b")
_AFTERWORD = re.compile(r'>+ *$|>+ [\w.]+(\(| *(<-|=))|attr\(,"|Metric : ')  # what R prints below a table


def plain_lines(text: str) -> str:
    """With one kind of line break and no control characters; refused if it is beyond the limits."""
    if len(text) > limits.MAX_BYTES:
        raise limits.too_many_bytes()
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > limits.MAX_LINES and next(islice(_FILLED_LINE.finditer(text), limits.MAX_LINES, None), None):
        raise limits.too_many_rows()
    return "\n".join(map(_plain, _EMPTY_LINES.sub("\n\n", f"\n{text}\n").split("\n")))


def refuse_if_shortened(lines: list[str]) -> None:
    for line in lines:
        if any(mark in line for mark in ("..", "…", "⋮", "⋯", "more ", "omitted")) and _SHORTENED.search(line):
            raise Refusal(
                "Part of the table is left out: there is '...' or a count of omitted rows in its place. "
                "Save the whole of it, with to_csv, savetxt or write.csv, and give that."
            )


def refuse_common_factor(lines: list[str]) -> None:
    for line in lines[:10]:
        if factor := re.fullmatch(r"\s*(\d\.\d+e[-+]\d+) \*\s*", line):
            raise Refusal(f"MATLAB took out a factor of {factor[1]}. Print it after 'format longG'.")


def is_prose(line: str) -> bool:
    """A sentence or a caption, whatever numbers it holds."""
    words = re.findall(r"[^\W\d]{2,}", line[:400])
    if re.search(r"[\t|]|[,;]\s*[,;]|  \S.*  \S", line.strip()) or not words:
        return False
    is_sentence = len(words) > max(2, numbers_in(line[:400])) and line.rstrip()[-1] in ".?:"
    return (
        is_sentence
        or bool(_CAPTION.match(line))
        or len(_SMALL_WORDS.findall(line[:400])) > max(1, numbers_in(line) / 2)
    )


def left_out_note(texts: list[str]) -> tuple[str, ...]:
    lines = [line.strip(" ,;.") for text in texts for line in text.split("\n") if numbers_in(line)]
    return (f"Not read as data: {listed(list(map(quoted, lines)), 3)}.",) if lines else ()


def table_lines(text: str) -> tuple[list[str], list[str]]:
    """The table's lines, with an empty one for each gap, and the comments and print-out that stood round them."""
    lines = text.split("\n")
    if all(_PRINTED.match(line) for line in lines if line):
        lines = [line[3:] for line in lines]
    lines = [line for line in lines if not _DECORATION.match(line)]
    start = next((index for index, line in enumerate(lines) if line.strip() and not _PREAMBLE.match(line)), len(lines))
    comments, lines = [line for line in lines[:start] if line.strip()], lines[start:]
    end = next((index for index, line in enumerate(lines) if _AFTERWORD.match(line)), len(lines))
    after = [line for line in lines[end : end + 1] if line.strip("> ")]
    del lines[end:]
    if len(lines) > 1 and _SHORT_RULE.fullmatch(lines[1]):
        del lines[1]
    # NumPy writes its header as a comment.
    if comments and comments[-1].startswith("# ") and not re.search(r"\b\d", comments[-1]):
        lines.insert(0, comments.pop()[2:])
    return lines, [line for line in comments + after if line.strip("# ")]


def _plain(line: str) -> str:
    if not line.replace("\t", "").isprintable():
        # The bars keep `clean` from trimming the spaces that align a column.
        line = "\t".join(clean(f"|{part}|")[1:-1] for part in line.split("\t"))
    return line if line.isascii() else _BARS.sub("|", line)
