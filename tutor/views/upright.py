"""A small dendrogram as textbooks draw it: leaves along the foot, and height growing upwards."""

from collections import defaultdict
from itertools import groupby, product

from rich.cells import cell_len

from tutor.clustering.arrays import ties
from tutor.explain.figures import LONE, Line, Span, TreeFigure, ink, symbol
from tutor.views.axis import ticks
from tutor.views.branches import BOX, EAST, NORTH, SOUTH, WEST
from tutor.views.lines import UNLIMITED, Drawing, Viewport, centred

_TALLEST = 21
_ON_PAPER = 13
_MOST_ROWS_OUT = 0.75
_LEAST_ROWS = 8  # in fewer, heights that differ are drawn level
_WIDEST_LEAF = 12

Place = tuple[int, int]
"""A row, counted up from the foot, and a column."""


def draw_upright(figure: TreeFigure, viewport: Viewport) -> Drawing | None:
    """None if the names have no room, or rows are too coarse for the merges."""
    tree, height = figure.tree, min(_TALLEST if viewport.height < UNLIMITED else _ON_PAPER, viewport.height - 1)
    if height < _LEAST_ROWS:
        return None
    rows_a_unit, marks = _axis(figure, height)
    margin = max(map(len, marks.values())) + 1
    pitch = min(_WIDEST_LEAF, (viewport.width - margin - 1) // tree.n)
    joints = _joints(figure, pitch, rows_a_unit)
    if pitch <= max(2, *map(cell_len, figure.labels)) or not _is_true(figure, joints, rows_a_unit, height):
        return None
    cells = _brackets(figure, joints)
    for step in figure.shown:
        _write_height(figure, step, joints, cells, viewport.width - margin)
    height = min(height, max(*marks, *(row for row, _ in cells), round(figure.axis_top * rows_a_unit)) + 1)
    indent = " " * max(0, (viewport.width - margin - pitch * tree.n - 4) // 2)
    lines = [
        [
            Span(indent + f"{marks.get(row, '')}{'┤' if row in marks else '│'}".rjust(margin), "dim"),
            *_row(cells, row, viewport.width - margin - len(indent)),
        ]
        for row in reversed(range(height))
    ]
    lines = centred([*lines, [Span(indent + " " * margin), *_leaves(figure, pitch)]], viewport)
    return Drawing(lines, locate=lambda x, y: ("line", max(0, len(lines) - 2 - y) / rows_a_unit))


def _axis(figure: TreeFigure, height: int) -> tuple[float, dict[int, str]]:
    """Rows to a unit, and the ticks by row. Ticks are a whole number of rows apart, or 17 would be level with 20."""
    scale, top, axes = figure.scale, figure.axis_top, []
    for most in range(height // 2, 1, -1):
        values = ticks(scale.height(0), scale.height(top), most)
        labelled = {scale.distance(value / scale.branch): text for value, text in values}
        tick = min((distance for distance in labelled if distance > top / height), default=top)
        rows_a_unit = max(1, int(tick / top * (height - 1) + 1e-9)) / tick
        axes.append((rows_a_unit, {round(distance * rows_a_unit): text for distance, text in labelled.items()}))
    tallest = max(rows_a_unit for rows_a_unit, _ in axes)
    return next(axis for axis in axes if axis[0] > 0.78 * tallest)


def _is_true(figure: TreeFigure, joints: list[Place], rows_a_unit: float, height: int) -> bool:
    """Whether each merge is at its height, and off the row of any that it joins."""
    tree = figure.tree
    return all(
        row < height
        and (step in figure.unknown or abs(row - merge.height * rows_a_unit) <= _MOST_ROWS_OUT)
        and all(joints[side][0] != row or ties(merge.height, tree.height(side)) for side in merge.pair)
        for step, (merge, (row, _)) in enumerate(zip(tree.merges, joints[tree.n :], strict=True))
    )


def _joints(figure: TreeFigure, pitch: int, rows_a_unit: float) -> list[Place]:
    """A merge is at least a row above a lower one that it joins, so that rounding never flattens the tree."""
    tree = figure.tree
    joints = [(0, start * pitch + pitch // 2) for start in figure.places]
    for merge in tree.merges:
        row = round(merge.height * rows_a_unit)
        for side in merge.pair:
            if ties(merge.height, tree.height(side)):
                row = max(row, joints[side][0])
            elif merge.height > tree.height(side):
                row = max(row, joints[side][0] + 1)
        joints.append((row, (joints[merge.left][1] + joints[merge.right][1]) // 2))
    return joints


def _brackets(figure: TreeFigure, joints: list[Place]) -> dict[Place, Span]:
    tree = figure.tree
    strokes: dict[Place, set[int]] = defaultdict(set)
    owners: dict[Place, int] = {}

    def stroke(place: Place, way: int, step: int) -> None:
        strokes[place].add(way)
        owners.setdefault(place, step)

    for step in figure.shown:
        row, sides = joints[tree.n + step][0], tree.merges[step].pair
        for side in sides:
            foot, column = joints[side]
            if side < tree.n:
                stroke((0, column), SOUTH, step)
            for lower in range(min(foot, row), max(foot, row)):
                stroke((lower, column), NORTH, step)
                stroke((lower + 1, column), SOUTH, step)
        first, last = sorted(joints[side][1] for side in sides)
        for column in range(first, last):
            stroke((row, column), EAST, step)
            stroke((row, column + 1), WEST, step)
    colours = figure.grouping.point_colours
    cells = {}
    for place, ways in strokes.items():
        member, other = (int(tree.earliest[side]) for side in tree.merges[owners[place]].pair)
        is_within = figure.grouping.membership[member] == figure.grouping.membership[other]
        style = "accent" if member in figure.chosen else ink(colours[member]) if is_within else "dim"
        cells[place] = Span(str(BOX[sum(1 << way for way in ways)]), style, ("branch", member))
    return cells


def _write_height(figure: TreeFigure, step: int, joints: list[Place], cells: dict[Place, Span], width: int) -> None:
    """By its bracket: in a blank place if there is one, or else over a straight line."""
    (row, joint), text = joints[figure.tree.n + step], figure.height_text(step)
    first, last = sorted(joints[side][1] for side in figure.tree.merges[step].pair)
    middle = (first + last - len(text) + 1) // 2
    beside = [(row, last + 1), (row, first - len(text))]
    spots = [*beside, (row - 1, middle), (row + 1, joint + 1), (row + 1, joint - len(text))]
    for covered, (at, start) in product(("", "─│"), [*spots, (row, middle)]):
        places = [(at, start + offset) for offset in range(len(text))]
        is_free = all(place not in cells or cells[place].text in covered for place in places)
        if at >= 0 <= start and start + len(text) <= width and is_free and (at <= row or (at, joint) in cells):
            style = "accent" if step == figure.newest else "dim"
            cells.update({place: Span(letter, style) for place, letter in zip(places, text, strict=True)})
            return


def _row(cells: dict[Place, Span], row: int, width: int) -> Line:
    blank = Span(" ")
    spans = (cells.get((row, column), blank) for column in range(width))
    return [Span("".join(span.text for span in run), *look) for look, run in groupby(spans, lambda span: span[1:])]


def _leaves(figure: TreeFigure, pitch: int) -> Line:
    colours, line = figure.grouping.point_colours, []
    for point in sorted(range(figure.tree.n), key=figure.places.__getitem__):
        label, target = figure.labels[point], ("branch", point)
        before = pitch // 2 - (cell_len(label) - 1) // 2
        style = "cursor" if point in figure.chosen else "strong" if colours[point] == LONE else ink(colours[point])
        if colours[point] != LONE and before + cell_len(label) + 1 < pitch:
            label += symbol(colours[point])
        after = pitch - before - cell_len(label)
        line += [Span(" " * before, "", target), Span(label, style, target), Span(" " * after, "", target)]
    return line
