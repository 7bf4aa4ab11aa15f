"""Figures and solutions as plain text, for pipes, files and screen readers."""

from collections.abc import Iterable, Iterator

from tutor.teaching.cast import Cast
from tutor.teaching.figures import Figure, Line, PointsFigure, TreeFigure, plain
from tutor.teaching.solution import Section
from tutor.views.draw import draw
from tutor.views.lines import UNLIMITED, Viewport, paragraph

WIDTH = 79


def texts(lines: Iterable[Line]) -> list[str]:
    return [plain(line).rstrip() for line in lines]


def wrapped_text(text: str, width: int = WIDTH) -> list[str]:
    return texts(paragraph(text, width))


def picture(figure: Figure) -> list[str]:
    """Whole: nothing scrolls on paper."""
    width = WIDTH - 2 if isinstance(figure, TreeFigure | PointsFigure) else UNLIMITED
    return texts(draw(figure, Viewport(width)).lines)


def figure_text(figure: Figure) -> list[str]:
    return [figure.title, *(f"  {line}".rstrip() for line in picture(figure)), ""]


def spoken(figure: Figure) -> list[str]:
    """Line drawings mean nothing to a screen reader: a tree is told in words, and the data table stands for points."""
    if isinstance(figure, PointsFigure):
        return []
    if not isinstance(figure, TreeFigure):
        return figure_text(figure)
    cast, text = Cast(tuple(figure.labels), figure.tree), figure.numbers.text
    merges = [figure.tree.merges[step] for step in figure.shown]
    told = [f"  {cast.both(merge.pair)} join at {text(figure.scale.height(merge.height))}." for merge in merges]
    return [figure.title, *told[-30:], ""] if told else []


def sections_text(sections: Iterable[Section]) -> Iterator[str]:
    for heading, text, figures in sections:
        if heading:
            yield from (heading, "─" * min(WIDTH, len(heading)))
        if text:
            yield from (*wrapped_text(text), "")
        for figure in figures:
            yield from figure_text(figure)
