"""Dendrograms and scatters as lines and words, in pixels from the top left. SVG and TikZ both draw these."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from tutor.explain.figures import FEW_POINTS, LONE, PointsFigure, TreeFigure, symbol
from tutor.export.label_places import label_places
from tutor.views.axis import ticks
from tutor.views.branches import joints
from tutor.views.outline import curve_round
from tutor.views.palette import PALETTES

_WIDTH = 420
_LEFT = 56
_LIGHT = PALETTES["light"]
_MOST_NAMED = 60


def _colour(colour: int) -> str:
    return _LIGHT.ink if colour == LONE else _LIGHT.clusters[colour]


class Path(NamedTuple):
    corners: Sequence[Sequence[float]]
    colour: str
    width: float = 1
    dashes: tuple[int, ...] = ()


class Words(NamedTuple):
    x: float
    y: float
    text: str
    colour: str = _LIGHT.dim
    anchor: str = "middle"
    size: int = 13


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


Mark = Path | Words | Disc


class Picture(NamedTuple):
    title: str
    width: int
    height: float
    marks: Sequence[Mark]


def _axis(
    marks: list[tuple[float, str]], x_of: Callable[[float], float], left: float, right: float, y: float, rise: float = 0
) -> list[Mark]:
    parts: list[Mark] = [Path([(left, y), (right, y)], _LIGHT.dim)]
    for value, label in marks:
        x = x_of(value)
        parts += [Path([(x, y + 4), (x, y - rise)], _LIGHT.faint, 0.6), Words(x, y + 14, label)]
    return parts


def _upright_axis(marks: list[tuple[float, str]], y_of: Callable[[float], float], bottom: float) -> list[Mark]:
    parts: list[Mark] = [Path([(_LEFT, 8), (_LEFT, bottom)], _LIGHT.dim)]
    for value, label in marks:
        y = y_of(value)
        parts += [
            Path([(_LEFT - 4, y), (_WIDTH - 8, y)], _LIGHT.faint, 0.6),
            Words(_LEFT - 7, y, label, anchor="end"),
        ]
    return parts


class _TreeFrame(NamedTuple):
    place: Callable[[float, float], tuple[float, float]]
    """From a place along the leaves and a distance."""
    axis: list[Mark]
    height: float
    is_upright: bool
    width: int = _WIDTH


def _tree_frame(figure: TreeFigure, longest: int) -> _TreeFrame:
    """Upright wherever the names fit side by side."""
    n, scale = figure.tree.n, figure.scale
    top = figure.axis_top
    marks, pitch = ticks(scale.height(0), scale.height(top), 8), (_WIDTH - _LEFT - 30) / n

    def share(value: float) -> float:
        """The axis is even in the heights as they are written, also where those are squares."""
        return (value - scale.height(0)) / (scale.height(top) - scale.height(0))

    def rise(distance: float) -> float:
        return share(scale.height(distance))

    if figure.upright and 8 * longest + 4 <= pitch:
        axis = _upright_axis(marks, lambda value: 210 - 196 * share(value), 210)
        return _TreeFrame(lambda along, at: (_LEFT + pitch * (along + 0.5), 210 - 196 * rise(at)), axis, 236, True)
    left = 16 + 9 * longest
    width = max(_WIDTH, left + 280)
    right = width - 46
    row = (30 if n <= 8 else 20 if n <= 15 else 17) if n <= _MOST_NAMED else 420 / n
    bottom = 14 + row * n
    axis = _axis(marks, lambda value: left + share(value) * (right - left), left, right, bottom, bottom - 4)
    return _TreeFrame(
        lambda along, at: (left + rise(at) * (right - left), 14 + row * along), axis, bottom + 26, False, width
    )


def _elided(label: str, most: int = 36) -> str:
    """Long names often differ only at their ends, so the middle goes."""
    return label if len(label) <= most else f"{label[: most // 2 - 1]}…{label[-most // 2 :]}"


def tree_picture(figure: TreeFigure) -> Picture:
    """Without labels it is only an axis and its grid, for a student to draw on."""
    tree, named = figure.tree, figure.tree.n <= _MOST_NAMED
    labels = list(map(_elided, figure.labels))
    place, parts, height, is_upright, whole = _tree_frame(figure, max(map(cell_len, labels)) if named else 0)
    if not any(labels):
        return Picture("An empty height axis", whole, height, parts)
    along, (membership, colours) = joints(tree), figure.grouping
    for step in figure.shown:
        merge = tree.merges[step]
        one, other = (membership[tree.earliest[side]] for side in merge.pair)
        feet = [place(along[side], tree.height(side)) for side in merge.pair]
        corners = [place(along[side], merge.height) for side in merge.pair]
        width = 3.5 if step == figure.newest else 2 if named else 1
        parts.append(Path([feet[0], *corners, feet[1]], _colour(colours[one] if one == other else LONE), width))
        if tree.n <= 15 and not figure.lengths:
            parts.append(Words(corners[1][0] + 4, corners[1][1], figure.height_text(step), anchor="start", size=12))
    for side in (side for step in figure.shown for side in tree.merges[step].pair) if figure.lengths else ():
        x, y = place(along[side], tree.height(side) + tree.branch(side) / 2)
        text = figure.length_text(side)
        parts.append(
            Words(x - 4, y, text, _LIGHT.ink, "end", 12) if is_upright else Words(x, y - 8, text, _LIGHT.ink, size=12)
        )
    for point, label in enumerate(labels) if named else ():
        (x, y), colour = place(along[point], 0), _colour(colours[membership[point]])
        parts.append(Words(x, y + 13, label, colour) if is_upright else Words(x - 6, y, label, colour, "end"))
    if figure.cut is not None:
        ends = (place(end, figure.cut) for end in (-0.5, tree.n - 0.5))
        parts.append(Path([(min(x, whole - 4), max(y, 2)) for x, y in ends], _LIGHT.accent, 2, (6, 4)))
    return Picture(f"Dendrogram of {tree.n} points", whole, height, parts)


def _geometry(figure: PointsFigure, place: Callable[[Sequence[float]], tuple[float, float]]) -> list[Mark]:
    places = np.array([place(point) for point in figure.plane.tolist()] if figure.outlines else [])
    parts: list[Mark] = []
    for members, level, colour, is_outermost in figure.outlines:
        if is_outermost or level < 4:
            parts.append(Path(curve_round(places[members], 6 + 4 * min(level, 4)).tolist(), _colour(colour)))
    is_a_line = figure.plane.shape[1] == 1
    for number, (start, end, is_faint, label) in enumerate(figure.geometry.strokes[: 6 if is_a_line else None]):
        (x1, y1), (x2, y2), ink = place(start), place(end), _LIGHT.dim if is_faint else _LIGHT.accent
        rise = 34 + 15 * number if is_a_line else 0  # on a line they would hide each other
        corners = (x1, y1), (x1, y1 - rise), (x2, y2 - rise), (x2, y2)
        parts.append(Path(corners, ink, 0.8 if is_faint else 2, (3, 3) if is_faint else ()))
        parts += [Words((x1 + x2) / 2, (y1 + y2) / 2 - rise - 7, label, ink, size=12)] if label else []
    return parts + [Words(*place(centre), "✕", _LIGHT.accent) for centre in figure.geometry.centres]


def points_picture(figure: PointsFigure) -> Picture:
    plane, is_a_line = figure.plane, figure.plane.shape[1] == 1
    xs, ys = figure.corners[:, 0], np.zeros(2) if is_a_line else figure.corners[:, 1]
    unit = max(float(np.ptp(xs)) / (_WIDTH - 110), float(np.ptp(ys)) / 210) or 1.0
    above = 120 if is_a_line and figure.geometry.strokes else 28
    left, bottom = (_WIDTH + 30 - float(np.ptp(xs)) / unit) / 2, above + 26 + float(np.ptp(ys)) / unit
    low, high = float(xs.min()), float(ys.max())

    def place(spot: Sequence[float]) -> tuple[float, float]:
        return left + (spot[0] - low) / unit, above + (0 if is_a_line else (high - spot[1]) / unit)

    marks = ticks(low - (left - 44) * unit, low + (_WIDTH - 20 - left) * unit, 7)
    parts = _axis(marks, lambda x: place((x, 0))[0], 40, _WIDTH - 10, bottom)
    if not is_a_line:
        parts.append(Path([(40, 8), (40, bottom)], _LIGHT.dim))
        parts += [Words(35, place((0, y))[1], label, anchor="end") for y, label in ticks(float(ys.min()), high, 4)]
    parts += _geometry(figure, place)
    lit = set(np.asarray(figure.lit).tolist())
    for point, (spot, colour) in enumerate(zip(plane.tolist(), figure.grouping.point_colours.tolist(), strict=True)):
        x, y = place(spot)
        if point in lit:
            parts.append(Disc(x, y, 8, _LIGHT.lit))
        parts.append(Words(x, y, symbol(colour), _colour(colour), size=15 if len(plane) <= FEW_POINTS else 12))
    if len(plane) <= FEW_POINTS:
        names, colours = [_elided(label, 14) for label in figure.labels], figure.grouping.point_colours.tolist()
        spots = label_places(list(map(place, plane.tolist())), [8 * cell_len(name) for name in names], 14)
        parts += [Words(*at, name, _colour(colour)) for at, name, colour in zip(spots, names, colours, strict=True)]
    caption = " · ".join(filter(None, [figure.caption, figure.geometry.words]))
    return Picture("The points, by cluster", _WIDTH, bottom + 44, [*parts, Words(_WIDTH / 2, bottom + 33, caption)])
