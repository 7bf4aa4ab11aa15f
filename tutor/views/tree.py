"""The dendrogram: leaves down the left, height growing to the right on a true axis."""

from functools import lru_cache

import numpy as np
from rich.cells import cell_len

from tutor.clustering.arrays import Ints
from tutor.clustering.tree import Tree
from tutor.explain.figures import COLOURS, Line, Span, Target, TreeFigure, ink, symbol
from tutor.views.axis import axis_lines, ticks
from tutor.views.branches import NOBODY, Branches, boxed, dotted
from tutor.views.lines import UNLIMITED, Drawing, Viewport, arrows, centred, right, runs, window

_ALWAYS_NAMED = 15
_STYLES = np.array([*map(ink, range(COLOURS)), "dim", ""])
_ABOVE_THE_CUT, _BLANK = COLOURS, COLOURS + 1


def draw_tree(figure: TreeFigure, viewport: Viewport) -> Drawing:
    tree, n, width = figure.tree, figure.tree.n, min(viewport.width, 200)
    top = figure.axis_top
    axis_rows = 2 if viewport.height > n + 1 or n > _ALWAYS_NAMED else 1
    room = max(1, viewport.height - axis_rows)
    named = n <= max(room, _ALWAYS_NAMED) or viewport.zoomed
    margin = min(width // 3, max(map(cell_len, figure.labels))) + 1 + (width > 24) if named else 0
    spare = min(7, len(figure.numbers.text(figure.scale.height(top))) + 1) if named else 1
    length = max(2, width - margin - spare)
    from_root = figure.shown.start > 0
    if named:
        spacing = (
            (2 if n <= _ALWAYS_NAMED else 1) if viewport.height == UNLIMITED else min(4, max(1, (room - 1) // (n - 1)))
        )
        kept = top if figure.cut is None else float(tree.heights[tree.heights <= figure.cut].max(initial=0))
        branches = boxed(tree, figure.places, length, top, spacing - (spacing == 3), from_root, kept)
    else:
        branches = dotted(tree, length, top, room, from_root)
    follow = branches.rows[n + figure.newest] if figure.newest is not None else 0
    rows, down = window(branches.layers.shape[1], room, follow, viewport.down)
    glyphs, owners = branches.shown(figure.shown, rows)
    styles = _STYLES[_merge_colours(figure)[np.minimum(owners, len(tree.merges))]].tolist()
    for glyph_row, style_row in zip(glyphs, styles, strict=True):
        glyph_row += [" "] * spare
        style_row += [""] * spare

    def column(distance: float) -> int:
        return round(distance / top * (length - 1))

    if figure.cut is not None:
        _draw_cut(glyphs, styles, min(_between_merges(figure, branches, column(figure.cut)), length))
    if named:
        (_write_lengths if figure.lengths else _write_heights)(figure, branches, rows, glyphs, styles)
    names = _leaf_names(figure, branches, rows, margin) if named else {}
    lines = [
        [*names.get(row, [Span(" " * margin)]), *runs(g, s)] for row, g, s in zip(rows, glyphs, styles, strict=True)
    ]
    scale = figure.scale
    marks = ticks(scale.height(0), scale.height(top if tree.merges else 0), max(2, length // 5))
    lines += axis_lines(marks, lambda value: column(_distance(figure, value)), length, width, margin, axis_rows)

    def locate(x: int, y: int) -> Target:
        return "line", max(0, x - margin) / (length - 1) * top

    return Drawing(centred(lines, viewport), arrows(rows, branches.layers.shape[1]), (down, 0), locate)


def _distance(figure: TreeFigure, height: float) -> float:
    return figure.scale.distance(height / figure.scale.branch)


@lru_cache(maxsize=16)
def _sides(tree: Tree) -> Ints:
    """A point from each side of every merge."""
    return tree.earliest[np.array([merge.pair for merge in tree.merges], dtype=np.intp).reshape(-1, 2)]


def _merge_colours(figure: TreeFigure) -> Ints:
    membership, colours = figure.grouping
    left, right = membership[_sides(figure.tree)].T
    return np.append(np.where(left == right, colours[left], _ABOVE_THE_CUT), _BLANK)


def _between_merges(figure: TreeFigure, branches: Branches, at: int) -> int:
    """Rounding to columns must not put the line on the wrong side of a merge."""
    columns = np.array(branches.columns[figure.tree.n :])
    below = figure.tree.heights <= (figure.cut or 0)
    after, before = int(columns[below].max(initial=-1)) + 1, int(columns[~below].min(initial=NOBODY)) - 1
    return min(max(at, after), before) if after <= before else at


def _draw_cut(glyphs: list[list[str]], styles: list[list[str]], at: int) -> None:
    for glyph_row, style_row in zip(glyphs, styles, strict=True):
        glyph_row[at], style_row[at] = "┃" if glyph_row[at] == " " else "╂", "accent"


def _write_heights(
    figure: TreeFigure, branches: Branches, rows: range, glyphs: list[list[str]], styles: list[list[str]]
) -> None:
    """Beside each merge's lower corner, where there is room."""
    tree = figure.tree
    for step in figure.shown:
        merge = tree.merges[step]
        if (row := max(branches.rows[side] for side in merge.pair)) in rows:
            text = figure.height_text(step)
            line, start = glyphs[row - rows.start], branches.columns[tree.n + step] + 1
            if "┃" in line[start : start + len(text)]:
                start = line.index("┃") + 1
            if line[start : start + len(text)] == [" "] * len(text):
                line[start : start + len(text)] = text
                styles[row - rows.start][start : start + len(text)] = [
                    "accent" if step == figure.newest else "dim"
                ] * len(text)


def _write_lengths(
    figure: TreeFigure, branches: Branches, rows: range, glyphs: list[list[str]], styles: list[list[str]]
) -> None:
    """In the middle of the branch or, where that is too short, past its corner with an arrow back."""
    tree = figure.tree
    for side in (side for step in figure.shown for side in tree.merges[step].pair):
        if (row := branches.rows[side]) not in rows:
            continue
        length, near, far = figure.length_text(side), branches.columns[side], branches.columns[tree.parent(side)]
        middle = max(near + 1, (near + far + 1 - len(length)) // 2)
        for text, start, free in ((length, middle, "─"), (f"←{length}", far + 1, " ")):
            line, place = row - rows.start, slice(start, start + len(text))
            if glyphs[line][place] == [free] * len(text) and (free == " " or place.stop <= far):
                glyphs[line][place], styles[line][place] = list(text), ["strong"] * len(text)
                break


def _leaf_names(figure: TreeFigure, branches: Branches, rows: range, margin: int) -> dict[int, Line]:
    colours, names = figure.grouping.point_colours, {}
    for point, row in enumerate(branches.rows[: figure.tree.n]):
        if row in rows:
            mark = f" {symbol(colours[point])}" if margin > cell_len(figure.labels[point]) + 1 or margin > 8 else " "
            names[row] = [Span(right(figure.labels[point], margin - len(mark)) + mark, ink(colours[point]))]
    return names
