"""Figures and solutions as plain text, for pipes, files and screen readers."""

import sys
from collections.abc import Iterable, Iterator

import numpy as np

from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Figure, Line, PointsFigure, SheetFigure, TreeFigure, plain
from tutor.explain.numbers import Numbers
from tutor.explain.problem import PENCIL
from tutor.explain.solution import Section
from tutor.text import in_prose
from tutor.views.draw import draw
from tutor.views.lines import UNLIMITED, Viewport, paragraph

WIDTH = 79


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


def texts(lines: Iterable[Line]) -> list[str]:
    return [plain(line).rstrip() for line in lines]


def wrapped_text(text: str, width: int = WIDTH) -> list[str]:
    return texts(paragraph(text, width))


def picture(figure: Figure, width: int = WIDTH - 2) -> list[str]:
    """Whole: nothing scrolls on paper."""
    width = width if isinstance(figure, TreeFigure | PointsFigure) else UNLIMITED
    return texts(draw(figure, Viewport(width)).lines)


def figure_text(figure: Figure) -> list[str]:
    return [figure.title, *(f"  {line}".rstrip() for line in picture(figure)), ""]


def spoken(figure: Figure) -> list[str]:
    """Drawings mean nothing to a screen reader, so trees and points are told in words."""
    if isinstance(figure, PointsFigure):
        told = _points_told(figure)
    elif isinstance(figure, TreeFigure):
        told = tree_in_words(figure)
    elif isinstance(figure, SheetFigure) and len(figure.clusters) > PENCIL:
        told = [*texts(draw(figure, Viewport(WIDTH - 2, PENCIL)).lines), "This is the part of the sheet that you need."]
    else:
        told = picture(figure)
    return [figure.title, *(f"  {line}".rstrip() for line in told), ""] if told else []


def _points_told(figure: PointsFigure) -> list[str]:
    if len(figure.labels) <= PENCIL:
        places = [
            f"{label} at {Numbers().point(at)}" for label, at in zip(figure.labels, figure.plane.tolist(), strict=True)
        ]
        return wrapped_text(f"{'; '.join(places)}.", WIDTH - 2)
    sizes = [str(size) for size in np.bincount(figure.grouping.membership)]
    groups = f", in groups of {in_prose(sizes)}" if len(sizes) <= 8 else ""
    return [f"A picture of {len(figure.labels)} points{groups}."]


def tree_in_words(figure: TreeFigure) -> list[str]:
    names = ClusterNames(tuple(figure.labels), figure.tree)
    name = names.in_full if figure.tree.n <= PENCIL else names.name

    def text(distance: float) -> str:
        return figure.numbers.text(figure.scale.height(distance))

    told = [
        f"{' and '.join(map(name, figure.tree.merges[step].pair))} join at {figure.height_text(step)}."
        for step in figure.shown[-30:]
    ]
    return told if figure.cut is None else [*told, f"A line crosses the tree at {text(figure.cut)}."]


def sections_text(sections: Iterable[Section]) -> Iterator[str]:
    for heading, text, figures in sections:
        if heading:
            yield from (heading, "─" * min(WIDTH, len(heading)))
        if text:
            yield from (*wrapped_text(text), "")
        for figure in figures:
            yield from figure_text(figure)
