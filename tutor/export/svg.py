"""Dendrograms and scatters as SVG. They carry their own colours, so they also stand alone in an LMS."""

from collections.abc import Callable, Sequence

import numpy as np
from markupsafe import Markup

from tutor.explain.figures import LONE, PointsFigure, TreeFigure, symbol
from tutor.views.axis import ticks
from tutor.views.branches import joints
from tutor.views.lines import shortened
from tutor.views.palette import PALETTES

_WIDTH = 420
_LIGHT = PALETTES["light"]
_MOST_NAMED = 60


def _colour(colour: int) -> str:
    return _LIGHT.ink if colour == LONE else _LIGHT.clusters[colour]


def _text(x: float, y: float, text: str, colour: str = _LIGHT.dim, anchor: str = "middle", size: int = 13) -> Markup:
    template = Markup('<text x="{:.1f}" y="{:.1f}" fill="{}" text-anchor="{}" font-size="{}">{}</text>')
    return template.format(x, y + size * 0.35, colour, anchor, size, text)


def _path(commands: str, colour: str, width: float = 1, dashes: str = "none") -> Markup:
    template = Markup(
        '<path d="{}" stroke="{}" stroke-width="{}" stroke-dasharray="{}" fill="none" stroke-linejoin="round"/>'
    )
    return template.format(commands, colour, width, dashes)


def _svg(title: str, height: float, parts: Sequence[Markup]) -> Markup:
    template = Markup(
        '<svg viewBox="0 0 {0} {1:.0f}" width="{0}" role="img" aria-label="{2}" font-family="sans-serif" '
        'style="max-width:100%;height:auto">{3}</svg>'
    )
    return template.format(_WIDTH, height, title, Markup("").join(parts))


def _axis(
    marks: list[tuple[float, str]], x_of: Callable[[float], float], left: float, right: float, y: float, rise: float = 0
) -> list[Markup]:
    parts = [_path(f"M{left:.1f} {y:.1f}H{right:.1f}", _LIGHT.dim)]
    for value, label in marks:
        x = x_of(value)
        parts += [_path(f"M{x:.1f} {y + 4:.1f}V{y - rise:.1f}", _LIGHT.faint, 0.6), _text(x, y + 14, label)]
    return parts


def tree_svg(figure: TreeFigure, *, blank: bool = False) -> Markup:
    """`blank` leaves only the axis and its grid, for a student to draw on."""
    tree, scale, named = figure.tree, figure.scale, figure.tree.n <= _MOST_NAMED
    labels = [shortened(label, 16) for label in figure.labels]
    longest = max(3 if blank else 0, *map(len, labels)) if named else 0
    left, right = 16 + 8 * longest, _WIDTH - 46
    row = (30 if tree.n <= 8 else 20 if tree.n <= 15 else 15) if named else 420 / tree.n
    top, bottom = max(figure.top, float(tree.heights.max(initial=0))) or 1.0, 14 + row * tree.n

    def x_of(distance: float) -> float:
        return left + distance / top * (right - left)

    marks = ticks(scale.height(0), scale.height(top), 8)
    parts = _axis(marks, lambda value: x_of(scale.distance(value / scale.branch)), left, right, bottom, bottom - 4)
    if blank:
        return _svg("An empty height axis", bottom + 26, parts)
    ys, (membership, colours) = [14 + row * place for place in joints(tree)], figure.grouping
    for step in figure.shown:
        merge, x = tree.merges[step], x_of(tree.merges[step].height)
        one, other = (membership[tree.earliest[side]] for side in merge.pair)
        (x1, y1), (x2, y2) = ((x_of(tree.height(side)), ys[side]) for side in merge.pair)
        width = 3.5 if step == figure.newest else 2 if named else 1
        parts.append(
            _path(
                f"M{x1:.1f} {y1:.1f}H{x:.1f}V{y2:.1f}H{x2:.1f}", _colour(colours[one] if one == other else LONE), width
            )
        )
        if tree.n <= 15:
            parts.append(
                _text(
                    x + 4,
                    y2,
                    figure.height_text(step),
                    anchor="start",
                    size=11,
                )
            )
    if named:
        parts += [
            _text(left - 6, ys[i], label, _colour(colours[membership[i]]), "end") for i, label in enumerate(labels)
        ]
    if figure.cut is not None:
        parts.append(_path(f"M{min(x_of(figure.cut), _WIDTH - 4):.1f} 0V{bottom:.1f}", _LIGHT.accent, 2, "6 4"))
    return _svg(f"Dendrogram of {tree.n} points", bottom + 26, parts)


def points_svg(figure: PointsFigure) -> Markup:
    plane = figure.plane
    xs, ys = plane[:, 0], plane[:, 1] if plane.shape[1] > 1 else np.zeros(len(plane))
    unit = max(float(np.ptp(xs)) / (_WIDTH - 110), float(np.ptp(ys)) / 210) or 1.0
    left, bottom = (_WIDTH + 30 - float(np.ptp(xs)) / unit) / 2, 44 + float(np.ptp(ys)) / unit
    low, high = float(xs.min()), float(ys.max())

    def x_of(x: float) -> float:
        return left + (x - low) / unit

    parts = _axis(ticks(low - (left - 44) * unit, low + (_WIDTH - 20 - left) * unit, 7), x_of, 40, _WIDTH - 10, bottom)
    if plane.shape[1] > 1:
        parts.append(_path(f"M40 8V{bottom:.1f}", _LIGHT.dim))
        parts += [
            _text(35, 28 + (high - y) / unit, label, anchor="end") for y, label in ticks(float(ys.min()), high, 4)
        ]
    lit = set(np.asarray(figure.lit).tolist())
    for point, colour in enumerate(figure.grouping.point_colours.tolist()):
        x, y = x_of(float(xs[point])), 28 + (high - float(ys[point])) / unit
        if point in lit:
            parts.append(Markup('<circle cx="{:.1f}" cy="{:.1f}" r="11" fill="{}"/>').format(x, y, _LIGHT.lit))
        parts.append(_text(x, y, symbol(colour), _colour(colour), size=15 if len(xs) <= 26 else 9))
        if len(xs) <= 26:
            parts.append(_text(x, y - 16, shortened(figure.labels[point], 12), _colour(colour)))
    return _svg("The points, by cluster", bottom + 44, [*parts, _text(_WIDTH / 2, bottom + 33, figure.caption)])
