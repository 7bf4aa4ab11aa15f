"""A scene's figures in their frames."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len

from tutor.explain.figures import Figure, Line, SheetFigure, Span, Target, TreeFigure
from tutor.views.draw import draw
from tutor.views.layout import Panel, arrange
from tutor.views.lines import Viewport, fitted, shortened, width_of
from tutor.views.upright import draw_upright


@dataclass(frozen=True)
class Looking:
    """What the reader has done to the view. Figures are known by their place in the scene."""

    tab: int | None = None
    zoomed: bool = False
    scrolls: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    turned: bool = False


class Region(NamedTuple):
    figure: int
    tabs: tuple[int, ...]
    columns: range
    rows: range
    more: str
    scrolled: tuple[int, int]
    locate: Callable[[int, int], Target | None] | None

    def moved(self, across: int, down: int) -> Region:
        columns, rows = self.columns, self.rows
        return self._replace(
            columns=range(columns.start + across, columns.stop + across),
            rows=range(rows.start + down, rows.stop + down),
        )


def draw_board(
    rows: Sequence[Sequence[Figure]], width: int, height: int, looking: Looking
) -> tuple[list[Line], list[Region]]:
    figures = [figure for row in rows for figure in row]
    lines: list[Line] = []
    regions = []
    for panels, size in arrange(rows, width, height, looking.zoomed) if width >= 8 and height >= 3 else ():
        strip: list[Line] = [[] for _ in range(size)]
        x, turned = 0, looking.turned or _must_turn_together(panels, size)
        for panel in panels:
            tabs = tuple(map(figures.index, panel.figures))
            index = looking.tab if looking.tab is not None and looking.tab in tabs else tabs[0]
            pad = int((panel.width > 44 or len(panels) == 1) and not isinstance(figures[index], SheetFigure))
            inner = panel.width - 2 - 2 * pad
            drawing = draw(
                figures[index],
                Viewport(inner, size - 2, *looking.scrolls.get(index, (0, 0)), looking.zoomed, turned),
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


def _must_turn_together(panels: list[Panel], height: int) -> bool:
    """Trees that are compared all lie on their sides if one of them has to."""
    trees = [(tree, panel.width) for panel in panels for tree in panel.figures[:1] if isinstance(tree, TreeFigure)]
    return len(trees) > 1 and not all(
        tree.upright and draw_upright(tree, Viewport(width - 2, height - 2)) for tree, width in trees
    )


def _titles(panel: Panel, tabs: tuple[int, ...], chosen: int) -> Line:
    """Whole titles if they fit, then first words, then only the open tab with a count."""
    room, titles = panel.width - 2, [figure.title for figure in panel.figures]
    if len(tabs) == 1:
        return [Span(f" {shortened(titles[0], room - 3)} ", "title", ("zoom", chosen))]
    for names in (titles, [title.removeprefix("The ").split()[0].rstrip(":,") for title in titles]):
        line = [Span("│" if chosen != tabs[0] else "", "frame")]
        for tab, name in zip(tabs, names, strict=True):
            line += [
                Span(f" {name} ", "tab") if tab == chosen else Span(name, "dim bar-top", ("tab", tab)),
                Span("│", "frame"),
            ]
        if width_of(line) <= room + 1 and len(set(names)) == len(names):
            return line if width_of(line) <= room else line[:-1]
    place = tabs.index(chosen)
    count = Span(f" {place + 1}/{len(tabs)} › ", "dim", ("tab", tabs[(place + 1) % len(tabs)]))
    return [Span(f" {shortened(titles[place], room - len(count.text) - 2)} ", "tab"), count]


def _top(panel: Panel, tabs: tuple[int, ...], chosen: int) -> Line:
    titles = _titles(panel, tabs, chosen)
    spare = panel.width - 2 - width_of(titles)
    return [Span("╭", "frame"), *fitted([*titles, Span("─" * spare, "frame")], panel.width - 2), Span("╮", "frame")]


def _bottom(width: int, more: str, figure: int) -> Line:
    note = f" {more} more " if more and width >= 16 else ""
    return [
        Span("╰" + "─" * (width - 3 - cell_len(note)), "frame"),
        Span(note, "dim", ("zoom", figure)),
        Span("─╯", "frame"),
    ]
