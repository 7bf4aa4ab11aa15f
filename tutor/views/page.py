"""A whole screen: the heading, what is said, the figures, what is asked, and the keys."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len

from tutor.explain.figures import Line, Scene, Span, Target
from tutor.views.board import Looking, Region, draw_board
from tutor.views.lines import Viewport, fitted, paragraph, scrolled_lines, shortened, width_of, wrapped

PROSE = -1
"""Stands for the prose where figures are known by number."""
_BESIDE = 124
_LEAST_BOARD = 8


class KeyHint(NamedTuple):
    shown: str
    words: str
    key: str


@dataclass(frozen=True, eq=False)
class Page:
    scene: Scene = field(default_factory=Scene)
    keys: Sequence[KeyHint] = ()
    """By importance, but the last two are always shown."""
    prose: str = ""
    below: Sequence[Line] = ()
    """Feedback, a prompt and its choices; each is wrapped."""
    entry: str = ""
    """If set, the label before a row that is left free for typing."""
    alert: Span | None = None
    """Takes the sentence's place."""
    least_below: int = 0


class Painted(NamedTuple):
    lines: list[Line]
    regions: list[Region]

    def target(self, x: int, y: int) -> Target | None:
        at = 0
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            at += cell_len(span.text)
            if x < at:
                if span.target:
                    return span.target
                break
        region = self.region(x, y)
        return region.locate(x - region.columns.start) if region and region.locate else None

    def region(self, x: int, y: int) -> Region | None:
        return next((region for region in self.regions if x in region.columns and y in region.rows), None)


def heading(scene: Scene, width: int) -> tuple[Line, bool]:
    """The top bar, and whether the settings found room in it."""
    status = [span._replace(style=f"{span.style} bar-top") for span in scene.status]
    room = width - width_of(status) - 1
    name = f" {shortened(scene.name, max(1, room - 2))} "
    fits = cell_len(name) + cell_len(scene.in_use) + 2 <= room
    line = [Span(name, "strong bar-top"), Span(f" {scene.in_use}" if fits else "", "dim bar-top")]
    return fitted([*fitted(line, max(0, room), "bar-top"), *status], width, "bar-top"), fits


def footer(keys: Sequence[KeyHint], width: int) -> Line:
    def spans(hint: KeyHint) -> Line:
        return [
            Span(f" {hint.shown}", "key bar-top", ("key", hint.key)),
            Span(f" {hint.words} ", "bar-top", ("key", hint.key)),
        ]

    last = [span for hint in keys[-2:] for span in spans(hint)]
    line: Line = []
    for hint in keys[:-2]:
        if width_of([*line, *spans(hint), *last]) <= width:
            line += spans(hint)
    return fitted([*fitted(line, max(0, width - width_of(last)), "bar-top"), *last], width, "bar-top")


def paint(page: Page, width: int, height: int, looking: Looking) -> Painted:
    scene = page.scene
    bar, settings_shown = heading(scene, width)
    said = wrapped([page.alert], width - 2) if page.alert else paragraph(scene.sentence, width - 2, "sentence")
    if said and scene.rows:  # a steady height, so that the panels do not jump from step to step
        said += [[]] * (2 - len(said))
    below = [line for entry in page.below for line in wrapped(entry, width - 2)]
    below = [*[[]] * (page.least_below - len(below)), *below][-max(1, height - 3) :]
    top = [bar, *([Span(" "), *line] for line in said[: max(0, height - 8)])]
    bottom = [*([Span(" "), *line] for line in below), *([[Span(f" {page.entry}", "accent")]] if page.entry else [])]
    room = max(0, height - len(top) - len(bottom) - 1)
    middle, regions = _middle(page, width, room, looking)
    if scene.in_use and not settings_shown and scene.rows and middle:
        middle[-1] = _with_settings(middle[-1], scene.in_use, width)
    regions = [r._replace(rows=range(r.rows.start + len(top), r.rows.stop + len(top))) for r in regions]
    # The keys that reach what is out of view earn a high place in the footer when something is, and none otherwise.
    needed = {
        "panel": any(len(r.tabs) > 1 for r in regions),
        "zoom": len(scene.figures) > 1 and any(r.more and r.figure != PROSE for r in regions),
    }
    keys = [hint for hint in page.keys if hint.words not in needed]
    for place, words in ((3, "zoom"), (1, "panel")):
        keys[min(place, len(keys) - 2) : 0] = [hint for hint in page.keys if hint.words == words and needed[words]]
    bottom.append(footer(keys, width))
    return Painted([fitted(line, width) for line in (*top, *middle, *bottom)][-height:], regions)


def _with_settings(border: Line, settings: str, width: int) -> Line:
    """Lay the settings over the start of the lowest border."""
    label = f" {shortened(settings, width - 6)} "
    skip, rest = 2 + cell_len(label), []
    for span in border:
        rest.append(span._replace(text=span.text[max(0, skip) :]))
        skip -= len(span.text)
    return [Span("╰─", "frame"), Span(label, "dim"), *rest]


def _middle(page: Page, width: int, height: int, looking: Looking) -> tuple[list[Line], list[Region]]:
    rows = page.scene.rows if page.scene.figures else ()
    if not page.prose or (looking.zoomed and rows):
        return draw_board(rows, width, height, looking)
    from tutor.views.prose import prose_lines  # only lessons pay for importing the Markdown parser

    beside = bool(rows) and width >= _BESIDE
    column = width * 3 // 8 if beside else min(width, 100)
    lines = prose_lines(page.prose, max(4, column - (4 if beside else 2)))
    lines = [[], *lines] if beside or not rows else lines
    size = height if beside or not rows else min(len(lines), max(height // 3, height - _LEAST_BOARD))
    drawing = scrolled_lines(lines, Viewport(column, size, *looking.scrolls.get(PROSE, (0, 0))))
    prose = [[Span(" " * (1 + beside)), *line] for line in drawing.lines[:size]] + [[]] * (size - len(drawing.lines))
    if drawing.more and prose:
        prose[-1] = [*fitted(prose[-1], column - 1), Span(drawing.more[-1], "accent")]
    own = Region(PROSE, (), range(column), range(size), drawing.more, drawing.scrolled, None)
    if beside:
        board, regions = draw_board(rows, width - column, height, looking)
        moved = [r._replace(columns=range(r.columns.start + column, r.columns.stop + column)) for r in regions]
        return [[*fitted(words, column), *line] for words, line in zip(prose, board, strict=True)], [*moved, own]
    board, regions = draw_board(rows, width, height - size, looking)
    return prose + board, [*(r._replace(rows=range(r.rows.start + size, r.rows.stop + size)) for r in regions), own]
