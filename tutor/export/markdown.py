"""A worked solution as Markdown that GitHub, Jupyter and pandoc's route to PDF all take."""

import re
from collections.abc import Iterable, Iterator

from tutor.explain.figures import Figure, PointsFigure, Span, Step, TreeFigure, Working, plain
from tutor.explain.solution import Section
from tutor.export.grids import grid
from tutor.views.plain_text import picture

_WIDTH = 64
# These stop pdflatex, which pandoc uses.
_PLAINER = str.maketrans(
    {"−": "-", "◂": "<", "▸": ">", "↩": "!", "⅓": "1/3", "⅔": "2/3", **dict.fromkeys("●◆▲■▼★✚✖○", "•")}
)
_DRAWN = str.maketrans(
    {**dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+"), **dict.fromkeys("─╴╶", "-"), **dict.fromkeys("│╵╷", "|")}
    | {"┃": ":", "•": "*", "←": "<"}
)
_MATHS = {
    "√(2·ΔSSE)": r"$\sqrt{2 \cdot \Delta\mathrm{SSE}}$",
    "ΔSSE": r"$\Delta\mathrm{SSE}$",
}


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]<>|&~$!#@^]|:(?=//)|(?<=www)\.)", r"\\\1", text.strip().translate(_PLAINER))
    text = re.sub("|".join(map(re.escape, _MATHS)), lambda found: _MATHS[found[0]], text)
    return re.sub(r"^([0-9]*)([-+.)])(?= )", r"\1\\\2", text)


def _cell(span: Span) -> str:
    if "letters" in span.style and "`" not in span.text:
        return f"`{span.text}`"
    return f"**{_escaped(span.text)}**" if "smallest" in span.style else _escaped(span.text)


def _fenced(lines: list[str], language: str) -> list[str]:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", "".join(lines))), default=0))
    return [fence + language, *lines, fence]


def _step(step: Step) -> str:
    label = f"{_escaped(step.label)}: " if step.label else ""
    if step.formula:
        words, maths = step.formula()
        result = f" = \\mathbf{{{step.result_in_latex}}}" if step.result else ""
        line = f"{_escaped(words)} ${maths}{result}$".lstrip()
    else:
        is_letters = len(step.parts) == 1 and "letters" in step.parts[0].style
        words = _cell(step.parts[0]) if is_letters else _escaped(plain(step.parts))
        line = " = ".join(filter(None, [words, f"**{_escaped(step.result)}**" if step.result else ""]))
    return f"{'  ' if step.label.startswith(' ') else ''}- {label}{line}"


def _figure(figure: Figure) -> Iterator[str]:
    yield from (f"**{_escaped(figure.title)}**", "")
    if isinstance(figure, TreeFigure | PointsFigure):
        yield from _fenced([line.translate(_PLAINER).translate(_DRAWN) for line in picture(figure, _WIDTH)], "text")
    elif isinstance(figure, Working) and figure.language:
        yield from _fenced([plain(step.parts) for step in figure.steps], figure.language)
    elif isinstance(figure, Working):
        yield from map(_step, figure.steps)
    else:
        header, *rows = grid(figure)
        # Pandoc shares out a wide table's width by the lengths of these rules.
        lengths = [min(40, max(len(span.text) for span in column)) + 2 for column in zip(header, *rows, strict=True)]
        words = getattr(figure, "words", (0,))
        rules = [":" + "-" * length if at in words else "-" * length + ":" for at, length in enumerate(lengths)]
        yield from (f"| {' | '.join(map(_cell, header))} |", f"|{'|'.join(rules)}|")
        yield from (f"| {' | '.join(map(_cell, row))} |" for row in rows)
        yield from ["", _escaped(note)] if (note := getattr(figure, "note", "")) else []
    yield ""


def markdown(sections: Iterable[Section]) -> Iterator[str]:
    for index, (heading, text, figures) in enumerate(sections):
        if heading:
            yield from (f"{'##' if index else '#'} {_escaped(heading)}", "")
        if text:
            yield from (_escaped(text), "")
        for figure in figures:
            yield from _figure(figure)
