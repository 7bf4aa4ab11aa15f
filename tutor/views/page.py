"""A whole screen: the heading, what is said, the figures, what is asked, and the keys."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rich.cells import cell_len

from tutor.explain.figures import Line, Scene, SheetFigure, Span, Target, TreeFigure
from tutor.views.board import Looking, Region, draw_board
from tutor.views.layout import rows_wanted
from tutor.views.lines import Viewport, fitted, paragraph, scrolled_lines, shortened, wrapped
from tutor.views.screen_bars import KeyHint, Reach, footer, heading

PROSE = -1
"""Stands for the prose where figures are known by number."""
_PROSE_WIDTH = 100
_LEAST_BOARD = 8
_LEAST_WITH_A_TREE = 14


@dataclass(frozen=True, eq=False)
class Page:
    scene: Scene = field(default_factory=Scene)
    keys: Sequence[KeyHint] = ()
    prose: str = ""
    below: Sequence[Line] = ()
    """Feedback, a prompt and its choices; each is wrapped."""
    entry: str = ""
    """If set, the label before a row that is left free for typing."""
    alert: Span | None = None
    """Takes the sentence's place."""
    least_below: int = 0
    snug: bool = False
    """Whether the figures take only the rows that they need, so that what is asked stays next to them."""


class Painted(NamedTuple):
    lines: list[Line]
    regions: list[Region]
    under_entry: int = 1
    """How many rows lie below the one that is typed in."""

    def target(self, x: int, y: int) -> Target | None:
        at = 0
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            at += cell_len(span.text)
            if x < at:
                if span.target:
                    return span.target
                break
        region = self.region(x, y)
        return region.locate(x - region.columns.start, y - region.rows.start) if region and region.locate else None

    def region(self, x: int, y: int) -> Region | None:
        return next((region for region in self.regions if x in region.columns and y in region.rows), None)


def paint(page: Page, width: int, height: int, looking: Looking) -> Painted:
    scene = page.scene
    if looking.tab is None and not looking.zoomed:
        looking = replace(looking, tab=scene.focus)
    bar, settings_shown = heading(scene, width)
    top, bottom = [bar, *_said(page, width)[: max(0, height - 8)]], _below(page, width, height)
    room = max(0, height - len(top) - len(bottom) - 1)
    prose = _prose(page, width) if not (looking.zoomed and scene.figures) else []
    size = _rows_needed(page, len(prose), room) if page.snug and not looking.zoomed else room
    middle, regions = _middle(page, prose, width, size, looking)
    log = _log(scene, room - size)
    if scene.in_use and not settings_shown and scene.rows and middle:
        middle[-1] = _with_settings(middle[-1], scene.in_use, width)
    keys = footer(page.keys, width, out_of_view(regions))
    lines = [fitted(line, width) for line in (*top, *middle, *bottom, *log, keys)]
    return Painted(lines[-height:], [region.moved(0, len(top)) for region in regions], len(log) + 1)


def _rows_needed(page: Page, prose: int, room: int) -> int:
    scene = page.scene
    if not scene.figures:
        return min(room, prose + 1) if prose else room
    if len(scene.rows) != 1:
        return room
    wanted = prose + max(map(rows_wanted, scene.figures))
    lead = scene.figures[0]
    if scene.log is None or prose:
        return min(room, wanted)
    points = lead.points if isinstance(lead, SheetFigure) else lead.tree.n if isinstance(lead, TreeFigure) else room
    return min(room, max(_LEAST_WITH_A_TREE, points + 5, min(room - points - 1, wanted)))


def _log(scene: Scene, room: int) -> list[Line]:
    """The latest lines of the learner's work, in exactly the room that is left."""
    lines: list[Line] = [[Span(" "), *line] for line in scene.log or ()]
    if lines and room >= len(lines) + 1:
        lines.insert(0, [Span(" Your work", "strong")])
    if room > len(lines):
        lines.insert(0, [])
    return [*lines[max(0, len(lines) - room) :], *[[]] * (room - len(lines))]


def out_of_view(regions: Sequence[Region]) -> list[Reach]:
    panels = [region for region in regions if region.figure != PROSE]
    found: list[Reach] = []
    if any(len(panel.tabs) > 1 for panel in panels):
        found.append("tabs")
    if sum(len(panel.tabs) for panel in panels) > 1 and any(panel.more for panel in panels):
        found.append("overflow")
    return found


def _said(page: Page, width: int) -> list[Line]:
    scene = page.scene
    said = wrapped([page.alert], width - 2) if page.alert else paragraph(scene.sentence, width - 2, "sentence")
    if said and scene.rows:  # a steady height, so that the panels do not jump from step to step
        said += [[]] * (2 - len(said))
    return [[Span(" "), *line] for line in said]


def _below(page: Page, width: int, height: int) -> list[Line]:
    below = [[Span(" "), *line] for entry in page.below for line in wrapped(entry, width - 2)]
    below = [*[[]] * (page.least_below - len(below)), *below][-max(1, height - 3) :]
    return [*below, [Span(f" {page.entry}", "accent")]] if page.entry else below


def _with_settings(border: Line, settings: str, width: int) -> Line:
    """Lay the settings over the start of the lowest border."""
    label = f" {shortened(settings, width - 6)} "
    skip, rest = 2 + cell_len(label), []
    for span in border:
        rest.append(span._replace(text=span.text[max(0, skip) :]))
        skip -= len(span.text)
    return [Span("╰─", "frame"), Span(label, "dim"), *rest]


def _prose(page: Page, width: int) -> list[Line]:
    if not page.prose:
        return []
    from tutor.views.prose import prose_lines  # only lessons pay for importing the Markdown parser

    lines = prose_lines(page.prose, max(4, min(width, _PROSE_WIDTH) - 2))
    return lines if page.scene.figures else [[], *lines]


def _middle(
    page: Page, prose: list[Line], width: int, height: int, looking: Looking
) -> tuple[list[Line], list[Region]]:
    rows = page.scene.rows if page.scene.figures else ()
    if not prose:
        return draw_board(rows, width, height, looking)
    column = min(width, _PROSE_WIDTH)
    size = min(len(prose), max(height // 3, height - _LEAST_BOARD)) if rows else height
    drawing = scrolled_lines(prose, Viewport(column, size, *looking.scrolls.get(PROSE, (0, 0))))
    lines = [[Span(" "), *line] for line in drawing.lines[:size]] + [[]] * (size - len(drawing.lines))
    if drawing.more and lines:
        lines[-1] = [*fitted(lines[-1], column - 1), Span(drawing.more[-1], "accent")]
    own = Region(PROSE, (), range(column), range(size), drawing.more, drawing.scrolled, None)
    board, regions = draw_board(rows, width, height - size, looking)
    return lines + board, [*(region.moved(0, size) for region in regions), own]
