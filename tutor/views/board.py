"""A scene's figures in their frames."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len

from tutor.teaching.figures import Figure, Line, Span, Target
from tutor.views.draw import draw
from tutor.views.layout import Panel, arrange
from tutor.views.lines import Viewport, fitted, shortened, width_of


@dataclass(frozen=True)
class Looking:
    """What the reader has done to the view. Figures are known by their place in the scene."""

    tab: int | None = None
    zoomed: bool = False
    scrolls: Mapping[int, tuple[int, int]] = field(default_factory=dict)


class Region(NamedTuple):
    figure: int
    tabs: tuple[int, ...]
    columns: range
    rows: range
    more: str
    scrolled: tuple[int, int]
    locate: Callable[[int], Target | None] | None


def draw_board(
    rows: Sequence[Sequence[Figure]], width: int, height: int, looking: Looking
) -> tuple[list[Line], list[Region]]:
    figures = [figure for row in rows for figure in row]
    lines: list[Line] = []
    regions = []
    for panels, size in arrange(rows, width, height, looking.zoomed) if width >= 8 and height >= 3 else ():
        strip: list[Line] = [[] for _ in range(size)]
        x = 0
        for panel in panels:
            tabs = tuple(map(figures.index, panel.figures))
            index = looking.tab if looking.tab is not None and looking.tab in tabs else tabs[0]
            pad = int(panel.width > 48 or len(panels) == 1)
            inner = panel.width - 2 - 2 * pad
            drawing = draw(
                figures[index], Viewport(inner, size - 2, *looking.scrolls.get(index, (0, 0)), looking.zoomed)
            )
            body = [*drawing.lines[: size - 2], *[[]] * (size - 2 - len(drawing.lines))]
            edges = Span("│" + " " * pad, "frame"), Span(" " * pad + "│", "frame")
            framed = [
                _top(panel, tabs, index),
                *([edges[0], *fitted(line, inner), edges[1]] for line in body),
                _bottom(panel.width, drawing.more, index),
            ]
            for line, part in zip(strip, framed, strict=True):
                line += part
            inside = range(x + 1 + pad, x + 1 + pad + inner), range(len(lines) + 1, len(lines) + size - 1)
            regions.append(Region(index, tabs, *inside, drawing.more, drawing.scrolled, drawing.locate))
            x += panel.width
        lines += strip
    return lines + [[]] * (height - len(lines)), regions


def _top(panel: Panel, tabs: tuple[int, ...], chosen: int) -> Line:
    room = panel.width - 2
    if len(tabs) == 1:
        titles = [Span(f" {shortened(panel.figures[0].title, room - 3)} ", "title", ("zoom", chosen))]
    else:
        names = [figure.title for figure in panel.figures]
        for words in (lambda name: name, lambda name: name.removeprefix("The ").split()[0].rstrip(":")):
            titles = [
                Span(
                    f" {words(name)} " if tab == chosen else f" {words(name)}",
                    "tab" if tab == chosen else "dim",
                    ("tab", tab),
                )  # type: ignore[no-untyped-call]
                for tab, name in zip(tabs, names, strict=True)
            ]
            titles = [
                span for i, span in enumerate(titles) for span in ([Span(" ")] * (i > 0 and tabs[i] == chosen) + [span])
            ]
            if width_of(titles) < room:
                titles.append(Span(" ") if tabs[-1] != chosen else Span(""))
                break
        else:
            place, following = tabs.index(chosen), tabs[(tabs.index(chosen) + 1) % len(tabs)]
            count = f" {place + 1}/{len(tabs)} › "
            titles = [
                Span(f" {shortened(names[place], room - len(count) - 2)} ", "tab"),
                Span(count, "dim", ("tab", following)),
            ]
    titles = fitted(titles, min(room, width_of(titles)))
    return [Span("╭", "frame"), *titles, Span("─" * (room - width_of(titles)) + "╮", "frame")]


def _bottom(width: int, more: str, figure: int) -> Line:
    note = f" {more} more " if more and width >= 16 else ""
    return [
        Span("╰" + "─" * (width - 3 - cell_len(note)), "frame"),
        Span(note, "dim", ("zoom", figure)),
        Span("─╯", "frame"),
    ]
