"""How far apart two points are: each metric measures the whole first sheet."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tutor.clustering import monitor
from tutor.clustering.arrays import Floats

_CELLS_IN_CACHE = 32_768
_WIDE = 12

Ufunc = Callable[..., Floats]


@dataclass(frozen=True)
class Metric:
    name: str
    rule: str
    sheet: Callable[[Floats], Floats]
    in_scipy: str
    in_r: str
    """How R measures it on a table x."""


def _column_by_column(points: Floats, term: Ufunc, combine: Ufunc, finish: Ufunc = np.positive) -> Floats:
    """Combine one term a column, in strips of the lower triangle that stay in the processor's cache."""
    n = len(points)
    first_column, *other_columns = np.ascontiguousarray(points.T)
    sheet = np.empty((n, n))
    strip = max(8, _CELLS_IN_CACHE // n)
    for top in range(0, n, strip):
        monitor.report((top / n) ** 2)
        end = min(n, top + strip)
        total = np.subtract.outer(first_column[top:end], first_column[:end])
        term(total, out=total)
        gap = np.empty_like(total)
        for column in other_columns:
            np.subtract.outer(column[top:end], column[:end], out=gap)
            combine(total, term(gap, out=gap), out=total)
        sheet[top:end, :end] = finish(total, out=total)
        sheet[:end, top:end] = total.T
    return sheet


def _squared_by_products(points: Floats) -> Floats:
    """‖p − q‖² = ‖p‖² + ‖q‖² − 2·p·q, which is far quicker when there are many columns."""
    # Centring on a real point keeps whole numbers whole, and with them every tie.
    centred = points - points[np.abs(points - points.mean(axis=0)).sum(axis=1).argmin()]
    lengths = np.einsum("ij,ij->i", centred, centred)
    seen: dict[bytes, int] = {}
    twin_of = np.array([seen.setdefault(point.tobytes(), i) for i, point in enumerate(points)])
    sheet: Floats = centred @ centred.T
    for i, row in enumerate(sheet):
        if i % 64 == 0:
            monitor.report(i / len(sheet))
        both = lengths + lengths[i]
        row *= -2
        row += both
        twins = twin_of == twin_of[i]
        row[twins] = 0
        # Where the subtraction cancels most digits, measure directly.
        close = np.flatnonzero((row < 1e-4 * both) & ~twins)
        row[close] = np.square(points[close] - points[i]).sum(axis=1)
    return sheet


def _squared(points: Floats, finish: Ufunc = np.positive) -> Floats:
    if points.shape[1] <= _WIDE:
        return _column_by_column(points, np.square, np.add, finish)
    sheet = _squared_by_products(points)
    finish(sheet, out=sheet)
    return sheet


def _euclidean(points: Floats) -> Floats:
    return _squared(points, np.sqrt)


def _manhattan(points: Floats) -> Floats:
    return _column_by_column(points, np.abs, np.add)


def _chebyshev(points: Floats) -> Floats:
    return _column_by_column(points, np.abs, np.maximum)


def _cosine(points: Floats) -> Floats:
    # Between unit vectors 1 − cos is half the squared distance, a form that keeps its digits near zero.
    sheet = _squared(points / np.linalg.norm(points, axis=1, keepdims=True))
    sheet /= 2
    sheet[sheet < 1e-24] = 0
    return sheet


def _correlation(points: Floats) -> Floats:
    return _cosine(points - points.mean(axis=1, keepdims=True))


def _jaccard(points: Floats) -> Floats:
    yeses = points.sum(axis=1)
    sheet: Floats = points @ points.T
    for i, both in enumerate(sheet):
        either = yeses + yeses[i] - both
        sheet[i] = (either - both) / np.maximum(either, 1)
    return sheet


def _hamming(points: Floats) -> Floats:
    sheet = _column_by_column(points, lambda gap, out: np.not_equal(gap, 0, out=out), np.add)
    sheet /= points.shape[1]
    return sheet


def _bray_curtis(points: Floats) -> Floats:
    totals, sheet = points.sum(axis=1), _manhattan(points)
    for row, total in zip(sheet, totals, strict=True):
        np.divide(row, totals + total, out=row, where=row > 0)
    return sheet


METRICS = {
    metric.name: metric
    for metric in (
        Metric(
            "euclidean",
            "Subtract column by column, square, add, and take the root.",
            _euclidean,
            "euclidean",
            "dist(x)",
        ),
        Metric(
            "manhattan", "Subtract column by column and add the gaps.", _manhattan, "cityblock", 'dist(x, "manhattan")'
        ),
        Metric(
            "chebyshev",
            "Subtract column by column and keep the largest gap.",
            _chebyshev,
            "chebyshev",
            'dist(x, "maximum")',
        ),
        Metric(
            "cosine",
            "Take 1 minus the cosine: the dot product over the two lengths.",
            _cosine,
            "cosine",
            "as.dist(1 - tcrossprod(x / sqrt(rowSums(x^2))))",
        ),
        Metric(
            "correlation",
            "Take each row's own mean from it, then 1 minus the cosine.",
            _correlation,
            "correlation",
            "as.dist(1 - cor(t(x)))",
        ),
        Metric(
            "jaccard",
            "Of the columns where either says yes, take the share where they differ.",
            _jaccard,
            "jaccard",
            'dist(x, "binary")',
        ),
        Metric(
            "hamming",
            "Take the share of columns where they differ.",
            _hamming,
            "hamming",
            "as.dist(apply(x, 1, function(p) colMeans(t(x) != p)))",
        ),
        Metric(
            "braycurtis",
            "Add the gaps, and divide by the total of both rows.",
            _bray_curtis,
            "braycurtis",
            'as.dist(as.matrix(dist(x, "manhattan")) / outer(rowSums(x), rowSums(x), "+"))',
        ),
    )
}
