"""A worked solution as Markdown, for notes."""

import re
from collections.abc import Iterable, Iterator

from tutor.explain.figures import Figure, PointsFigure, Span, TreeFigure, Working, plain
from tutor.explain.solution import Section
from tutor.export.grids import grid
from tutor.views.plain_text import picture


def _escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]<>|&~$!#@]|:(?=//)|(?<=www)\.)", r"\\\1", text.strip())
    return re.sub(r"^([0-9]*)([-+.)])(?= )", r"\1\\\2", text)


def _cell(span: Span) -> str:
    return f"**{_escaped(span.text)}**" if "smallest" in span.style else _escaped(span.text)


def _figure(figure: Figure) -> Iterator[str]:
    yield from (f"**{_escaped(figure.title)}**", "")
    if isinstance(figure, TreeFigure | PointsFigure):
        lines = picture(figure)
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", "".join(lines))), default=0))
        yield from (f"{fence}text", *lines, fence)
    elif isinstance(figure, Working):
        for label, parts, result in figure.steps:
            words = (f"{label.strip()}: " if label else "") + plain(parts) + (" = " if parts and result else "")
            yield f"{'  ' if label.startswith(' ') else ''}- {_escaped(words)}" + (f" **{result}**" if result else "")
    else:
        header, *rows = grid(figure)
        yield from (f"| {' | '.join(map(_cell, header))} |", "|:--" + "|--:" * (len(header) - 1) + "|")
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
