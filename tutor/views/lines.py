"""Measuring, fitting and wrapping styled lines, in terminal cells."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from tutor.explain.figures import Line, Span, Target

_NUMBER = re.compile(r"\W*[\d,]+(?P<decimals>(?:\.\d+(?:e-?\d+)?)?)")
UNLIMITED = 10**6
_TEXT = itemgetter(0)
_cells = lru_cache(maxsize=8192)(cell_len)  # every span of every repaint is measured


class Viewport(NamedTuple):
    width: int
    height: int = UNLIMITED
    down: int = 0
    """How far the reader has scrolled from where the figure would place itself."""
    across: int = 0
    zoomed: bool = False
    turned: bool = False
    """Whether the reader wants trees on their side."""


class Drawing(NamedTuple):
    lines: list[Line]
    more: str = ""
    """Arrows towards what is out of view."""
    scrolled: tuple[int, int] = (0, 0)
    """The part of the viewport's scrolling that had any effect."""
    locate: Callable[[int, int], Target | None] | None = None
    """What a click at a column and a row means, where no span says."""


def width_of(line: Iterable[Span]) -> int:
    return sum(map(_cells, map(_TEXT, line)))


def shortened(text: str, width: int) -> str:
    return text if _cells(text) <= width else set_cell_size(text, max(0, width - 1)) + ("…" if width > 0 else "")


def left(text: str, width: int) -> str:
    text = shortened(text, width)
    return text + " " * (width - _cells(text))


def right(text: str, width: int) -> str:
    text = shortened(text, width)
    return " " * (width - _cells(text)) + text


@lru_cache(maxsize=4096)
def _decimals_width(text: str) -> int | None:
    """From a number's point to its end; None for other text."""
    return len(number["decimals"]) if (number := _NUMBER.match(text)) else None


def lined_up(cells: Sequence[Span]) -> list[Span]:
    """On the decimal point, by blanks and not by zeros, which would claim digits."""
    widths = [_decimals_width(cell.text) for cell in cells]
    most = max(filter(None, widths), default=0)
    return [
        cell if width is None or width == most else Span(cell.text + " " * (most - width), cell.style, cell.target)
        for cell, width in zip(cells, widths, strict=True)
    ]


def fitted(line: Sequence[Span], width: int, style: str = "") -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - width_of(line)
    if spare >= 0:
        return [*line, Span(" " * spare, style)] if spare else list(line)
    kept: Line = []
    for span in line:
        if _cells(span.text) >= width:
            return [*kept, span._replace(text=left(span.text + "…", width))]
        kept.append(span)
        width -= _cells(span.text)
    return kept


def wrapped(line: Sequence[Span], width: int) -> list[Line]:
    width = max(2, width)
    return [list(line)] if width_of(line) <= width else list(map(list, _broken(tuple(line), width)))


@lru_cache(maxsize=256)
def _broken(line: tuple[Span, ...], width: int) -> list[Line]:
    words: list[Line] = [[]]
    for span in line:
        for piece in re.findall(r"[^ ]+ *| +", span.text):
            for chunk in chop_cells(piece, width) if _cells(piece) > width else [piece]:
                if width_of(words[-1]) + _cells(chunk) > width:
                    words.append([])
                words[-1].append(span._replace(text=chunk))
                if chunk.endswith(" "):
                    words.append([])
    lines: list[Line] = [[]]
    used = 0
    for word in filter(None, words):
        size = width_of(word)
        if lines[-1] and used + size - word[-1].text.endswith(" ") > width:
            lines.append([])
            used = 0
        lines[-1] += word
        used += size
    return [_joined(line) for line in lines]


def _joined(line: Line) -> Line:
    spans = [Span("".join(span.text for span in run), *key) for key, run in groupby(line, lambda span: span[1:])]
    return [*spans[:-1], spans[-1]._replace(text=spans[-1].text.rstrip(" "))]


def paragraph(text: str, width: int, style: str = "") -> list[Line]:
    return wrapped([Span(text, style)], width) if text else []


def runs(glyphs: Sequence[str], styles: Sequence[str]) -> Line:
    """A row of single cells as few spans."""
    line, start = [], 0
    for style, run in groupby(styles):
        end = start + len(list(run))
        line.append(Span("".join(glyphs[start:end]), style))
        start = end
    return line


def window(count: int, room: int, follow: int, scrolled: int) -> tuple[range, int]:
    """The part of a list to show, and how much of the scrolling took effect."""
    room = max(1, room)
    last = max(0, count - room)
    natural = 0 if follow < room else min(last, follow - room // 2)
    first = min(max(0, natural + scrolled), last)
    return range(first, min(count, first + room)), first - natural


def arrows(shown: range, count: int, before: str = "↑", after: str = "↓") -> str:
    return (before if shown.start > 0 else "") + (after if shown.stop < count else "")


def scrolled_lines(lines: list[Line], viewport: Viewport) -> Drawing:
    shown, down = window(len(lines), viewport.height, 0, viewport.down)
    return Drawing(lines[shown.start : shown.stop], arrows(shown, len(lines)), (down, 0))


def centred(lines: list[Line], viewport: Viewport) -> list[Line]:
    """Vertically, when there is a height to fill."""
    return lines if viewport.height == UNLIMITED else [[] for _ in range((viewport.height - len(lines)) // 2)] + lines
