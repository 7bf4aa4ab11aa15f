"""Text to the lines of a table, without the fences, rules and prompts that came with it."""

import re
from itertools import islice

from tutor.data import limits
from tutor.data.quoting import quoted
from tutor.text import clean, listed

_FILLED_LINE = re.compile(r"[^\s,;][^\n]*")
_EMPTY_LINES = re.compile(r"\n[\s,;]*\n")
_BARS = re.compile("[│┃║┆]")
_DECORATION = re.compile(
    r"\s*(```|~~~|\\(begin|end|hline|toprule|midrule|bottomrule))[^&]*$"
    r"|(?=.*(---|--\||===|:-|-:|[─━═]))[-=+:|\s\u2500-\u257f]+$"
    r"|\[\d+ rows x \d+ columns\]$|sep=.$"
)
_SHORT_RULE = re.compile(r"\|?( ?-+ ?\|)+( ?-+)?")
_PRINTED = re.compile(r"^(##|#>)( |$)")
_PREAMBLE = re.compile(r"#+ |#[^\s,;|]*( [^,;|\t]*)?$|>+ [\w.]+(\(|$| *(<-|=))")
_AFTERWORD = re.compile(r'>+ *$|>+ [\w.]+(\(| *(<-|=))|attr\(,"|Metric : ')  # what R prints below a table


def table_lines(text: str) -> tuple[list[str], tuple[str, ...]]:
    """The table's lines, with an empty one for each gap, and notes on what stood around them."""
    if len(text) > limits.MAX_BYTES:
        raise limits.too_many_bytes()
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > limits.MAX_LINES and next(islice(_FILLED_LINE.finditer(text), limits.MAX_LINES, None), None):
        raise limits.too_many_rows()
    lines = [_plain(line) for line in _EMPTY_LINES.sub("\n\n", f"\n{text}\n").split("\n")]
    if all(_PRINTED.match(line) for line in lines if line):
        lines = [line[3:] for line in lines]
    lines = [line for line in lines if not _DECORATION.match(line)]
    start = next((index for index, line in enumerate(lines) if line.strip() and not _PREAMBLE.match(line)), len(lines))
    comments, lines = [line for line in lines[:start] if line.strip()], lines[start:]
    end = next((index for index, line in enumerate(lines) if _AFTERWORD.match(line)), len(lines))
    notes = [f"Stopped reading at {quoted(line)}." for line in lines[end : end + 1] if line.strip("> ")]
    del lines[end:]
    if len(lines) > 1 and _SHORT_RULE.fullmatch(lines[1]):
        del lines[1]
    # NumPy writes its header as a comment.
    if comments and comments[-1].startswith("# ") and not re.search(r"\b\d", comments[-1]):
        lines.insert(0, comments.pop()[2:])
    if comments:
        notes.insert(0, f"Skipped above the table: {listed([quoted(line) for line in comments], 3)}.")
    return lines, tuple(notes)


def _plain(line: str) -> str:
    if not line.replace("\t", "").isprintable():
        # The bars keep `clean` from trimming the spaces that align a column.
        line = "\t".join(clean(f"|{part}|")[1:-1] for part in line.split("\t"))
    if "&" in line and line.endswith(("\\\\", "\\hline")):  # A row of a LaTeX table.
        line = line.rpartition("\\\\")[0].replace("&", "|").replace("$", "")
    return line if line.isascii() else _BARS.sub("|", line)
