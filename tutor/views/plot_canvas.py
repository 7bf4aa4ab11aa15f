"""A grid of cells to write words on, with a finer grid of Braille dots behind them for lines."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import ceil

from rich.cells import cell_len

from tutor.explain.figures import Line
from tutor.views.lines import runs

_DOT_BITS = ((1, 8), (2, 16), (4, 32), (64, 128))

Dot = tuple[float, float]
"""Across and down. A cell is two dots wide and four tall, so dots are as wide as they are tall."""


@lru_cache(maxsize=256)  # most lines stay where they are from one repaint to the next
def _dots_along(corners: tuple[Dot, ...], every: int) -> dict[tuple[int, int], int]:
    """The Braille bits for each row and column."""
    cells: dict[tuple[int, int], int] = {}
    for start, end in pairwise(corners):
        across, down = end[0] - start[0], end[1] - start[1]
        steps = max(1, ceil(max(abs(across), abs(down))))
        for step in range(0, steps + 1, every):
            x, y = round(start[0] + across * step / steps), round(start[1] + down * step / steps)
            cells[y // 4, x // 2] = cells.get((y // 4, x // 2), 0) | _DOT_BITS[y % 4][x % 2]
    return cells


class PlotCanvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.glyphs = [[" "] * width for _ in range(height)]
        self.styles = [[""] * width for _ in range(height)]
        self._dots: dict[tuple[int, int], tuple[int, str]] = {}

    def put(self, row: int, column: int, glyph: str, style: str) -> None:
        if 0 <= row < self.height and 0 <= column < self.width:
            self.glyphs[row][column], self.styles[row][column] = glyph, style

    def is_free(self, row: int, start: int, stop: int) -> bool:
        return 0 <= row < self.height and all(glyph == " " for glyph in self.glyphs[row][max(0, start) : stop])

    def write(self, text: str, style: str, spots: Iterable[tuple[int, int]], beside: int | None = None) -> None:
        """At the first spot where it touches no other word. In the row `beside`, it may touch its own point."""
        size = cell_len(text)
        for row, column in spots:
            gap = int(row != beside)
            if 0 <= column <= self.width - size and self.is_free(row, column - gap, column + size + gap):
                self.glyphs[row][column : column + size] = [text, *[""] * (size - 1)]
                self.styles[row][column : column + size] = [style] * size
                return

    def line(self, corners: tuple[Dot, ...], style: str, every: int = 1) -> None:
        """A later line takes a cell over from one of another style."""
        for cell, dots in _dots_along(corners, every).items():
            before, owner = self._dots.get(cell, (0, style))
            self._dots[cell] = (before if owner == style else 0) | dots, style

    def lines(self) -> list[Line]:
        for (row, column), (bits, style) in self._dots.items():
            if 0 <= column < self.width and 0 <= row < self.height and self.glyphs[row][column] == " ":
                self.glyphs[row][column], self.styles[row][column] = chr(0x2800 + bits), style
        return [runs(glyphs, styles) for glyphs, styles in zip(self.glyphs, self.styles, strict=True)]
