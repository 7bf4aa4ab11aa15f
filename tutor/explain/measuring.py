"""The working behind a cell of the first sheet."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from tutor.clustering.arrays import Floats, Pair
from tutor.clustering.metrics import METRICS
from tutor.clustering.sequences import SEQUENCE_METRICS
from tutor.explain.expression import (
    Constant,
    Expression,
    Extreme,
    Omitted,
    Operand,
    Operation,
    Root,
    Square,
    digits_for,
    total,
    worked,
    written,
)
from tutor.explain.figures import Span, Step, remark
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem
from tutor.explain.scales import distance_on, square_on
from tutor.explain.sites import site_by_site

_MOST_TERMS = 6
_DECIMALS = 4

Measure = tuple[list[Step], str, Expression]
"""The steps on the way, then the label and the sum that give the distance."""


def _gaps(p: Floats, q: Floats) -> list[Expression]:
    return [a - b for a, b in zip(_operands(p), _operands(q), strict=True)]


def _operands(values: Floats) -> Iterator[Expression]:
    return (Operand(value, decimals=_DECIMALS) for value in values[:_MOST_TERMS].tolist())


def _added(terms: Iterator[Expression], values: Floats) -> Expression:
    """The first few terms, and dots for the rest."""
    return total([*terms, Omitted(float(values[_MOST_TERMS:].sum()))] if len(values) > _MOST_TERMS else terms)


def _digits_for_each(terms: Iterator[Expression], values: Floats, numbers: Numbers) -> Numbers:
    """Enough for every term to give its own value on the next line."""
    needed = (digits_for(term, value, numbers) for term, value in zip(terms, values.tolist(), strict=False))
    return max(filter(None, needed), key=lambda finer: finer.extra, default=numbers)


def _euclidean(p: Floats, q: Floats, numbers: Numbers) -> Measure:
    if len(p) == 1:
        return _manhattan(p, q, numbers)
    squares = np.square(p - q)
    steps = [
        written(
            "subtract",
            _added(map(Square, _gaps(p, q)), squares),
            _digits_for_each(map(Square, _gaps(p, q)), squares, numbers),
        ),
        worked("square", _added(_operands(squares), squares), float(squares.sum()), numbers),
    ]
    return steps, "root", Root(Operand(float(squares.sum()), decimals=numbers.decimals))


def _manhattan(p: Floats, q: Floats, numbers: Numbers) -> Measure:
    sizes = np.abs(p - q)
    gaps = _added(map(abs, _gaps(p, q)), sizes)
    if len(p) == 1:
        return [], "subtract", gaps
    return (
        [written("subtract", gaps, _digits_for_each(map(abs, _gaps(p, q)), sizes, numbers))],
        "add",
        _added(_operands(sizes), sizes),
    )


def _chebyshev(p: Floats, q: Floats, numbers: Numbers) -> Measure:
    rest: Sequence[Expression] = [Omitted(float(np.abs(p - q)[_MOST_TERMS:].max()))] if len(p) > _MOST_TERMS else []
    sizes = (*map(abs, _gaps(p, q)), *rest)
    return [], "largest", Extreme("max", sizes) if len(sizes) > 1 else sizes[0]


def _cosine(p: Floats, q: Floats, numbers: Numbers) -> Measure:
    products = (a * b for a, b in zip(_operands(p), _operands(q), strict=True))
    dot, one, other = (Operand(float(product), decimals=numbers.decimals) for product in (p @ q, p @ p, q @ q))
    step = worked("dot product", _added(products, p * q), float(p @ q), numbers)
    return [step], "1 − cosine", 1 - dot / (Root(one) * Root(other))


def _correlation(p: Floats, q: Floats, numbers: Numbers) -> Measure:
    p, q = p - p.mean(), q - q.mean()
    steps, label, distance = _cosine(p, q, numbers)
    centred = Step("centre", [Span(f"{numbers.point(p.tolist())} and {numbers.point(q.tolist())}")])
    return [centred, *steps], label, distance


def _jaccard(p: Floats, q: Floats, numbers: Numbers) -> Measure:
    return [], "differ / either", Constant(int(np.count_nonzero(p != q))) / max(1, int(np.count_nonzero(p + q)))


def _hamming(p: Floats, q: Floats, numbers: Numbers) -> Measure:
    return [], "differ / all", Constant(int(np.count_nonzero(p != q))) / len(p)


def _bray_curtis(p: Floats, q: Floats, numbers: Numbers) -> Measure:
    sizes = np.abs(p - q)
    gaps, both = (Operand(float(values.sum()), decimals=numbers.decimals) for values in (sizes, p + q))
    steps = [
        worked("gaps", _added(map(abs, _gaps(p, q)), sizes), gaps.number, numbers),
        worked("totals", Operand(float(p.sum())) + Operand(float(q.sum())), both.number, numbers),
    ]
    return steps, "gaps / totals", gaps / both if both.number else gaps


_MEASURES: dict[str, Callable[[Floats, Floats, Numbers], Measure]] = {
    "euclidean": _euclidean,
    "manhattan": _manhattan,
    "chebyshev": _chebyshev,
    "cosine": _cosine,
    "correlation": _correlation,
    "jaccard": _jaccard,
    "hamming": _hamming,
    "braycurtis": _bray_curtis,
}


def _is_by_cosine(problem: Problem) -> bool:
    return problem.settings.metric in ("cosine", "correlation")


def measuring_rule(problem: Problem) -> str:
    if problem.data.kind == "sequences":
        return SEQUENCE_METRICS[problem.settings.metric].rule
    if problem.points is None:
        return "It is given in the table."
    if problem.points.shape[1] == 1 and problem.settings.metric == "euclidean":
        return "On a line, the distance is the gap between the two values."
    rule = METRICS[problem.settings.metric].rule
    if problem.scale.reversed:
        return f"{rule} As a similarity, it is {'the cosine itself' if _is_by_cosine(problem) else '1 minus that'}."
    return rule


def measuring(problem: Problem, pair: Pair, numbers: Numbers) -> list[Step]:
    """From two points' coordinates to their cell. The last step's result is the cell as it is shown."""
    distance = float(problem.first[pair])
    steps = [remark(measuring_rule(problem), "dim")]
    if problem.data.kind == "sequences":
        return [*steps, *site_by_site(problem, pair, numbers)]
    if problem.points is None:
        return [*steps, Step("given", [], numbers.text(problem.scale.cell(distance)))]
    p, q = problem.points[pair[0]], problem.points[pair[1]]
    places = [f"{problem.labels[i]} is at {problem.coordinates.point(problem.points[i].tolist())}" for i in pair]
    steps.append(Step("points" if problem.settings.scale == "none" else "scaled", [Span("; ".join(places))]))
    on_the_way, label, measured = _MEASURES[problem.settings.metric](p, q, problem.coordinates)
    scale, cell = problem.scale, problem.scale.cell(distance)
    if scale.power == 2 and isinstance(measured, Root):  # no root is taken only to be squared again
        if scale.factor == 1:
            squares = _added(_operands(np.square(p - q)), np.square(p - q))
            return [*steps, on_the_way[0], worked("square", squares, cell, numbers)]
        return [*steps, *on_the_way, worked(f"as {scale.symbol}", square_on(scale, measured.square), cell, numbers)]
    if scale.reversed and _is_by_cosine(problem) and isinstance(measured, Operation):
        return [*steps, *on_the_way, worked("cosine", measured.right, cell, numbers)]
    return [*steps, *on_the_way, worked(label, distance_on(scale, measured), cell, numbers)]
