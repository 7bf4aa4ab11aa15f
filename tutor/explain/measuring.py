"""The working behind a cell of the first sheet."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np

from tutor.clustering.arrays import Floats, Pair
from tutor.clustering.metrics import METRICS
from tutor.explain.figures import Span, Step, remark
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem

_MOST_TERMS = 6
_FINE = Numbers(4)
_AS_SCALE = {"squared": "{}²", "sse": "{}² / 2", "similarity": "1 − {}"}

Sum = tuple[str, str, float | None]
"""A label, a calculation and, unless it is only a stage on the way, its value."""


def _joined(terms: Iterable[str], count: int, between: str = " + ") -> str:
    return between.join([*terms, "…"] if count > _MOST_TERMS else terms)


def _gaps(p: Floats, q: Floats, numbers: Numbers) -> Iterator[str]:
    return (f"{numbers.text(a)} − {numbers.operand(b)}" for a, b in zip(p[:_MOST_TERMS], q, strict=False))


def _euclidean(p: Floats, q: Floats, numbers: Numbers) -> Iterator[Sum]:
    squares = np.square(p - q)
    yield "subtract", _joined((f"({gap})²" for gap in _gaps(p, q, numbers)), len(p)), None
    yield "square", _joined(map(_FINE.text, squares[:_MOST_TERMS]), len(p)), float(squares.sum())
    yield "root", f"√{_FINE.text(float(squares.sum()))}", None


def _manhattan(p: Floats, q: Floats, numbers: Numbers) -> Iterator[Sum]:
    yield "subtract", _joined((f"|{gap}|" for gap in _gaps(p, q, numbers)), len(p)), None
    if len(p) > 1:
        yield "add", _joined(map(numbers.text, np.abs(p - q)[:_MOST_TERMS]), len(p)), None


def _chebyshev(p: Floats, q: Floats, numbers: Numbers) -> Iterator[Sum]:
    yield "largest", f"max({_joined((f'|{gap}|' for gap in _gaps(p, q, numbers)), len(p), ', ')})", None


def _cosine(p: Floats, q: Floats, numbers: Numbers) -> Iterator[Sum]:
    products = (f"{numbers.operand(a)}·{numbers.operand(b)}" for a, b in zip(p[:_MOST_TERMS], q, strict=False))
    dot, one, other = (_FINE.operand(float(product)) for product in (p @ q, p @ p, q @ q))
    yield "dot product", _joined(products, len(p)), float(p @ q)
    yield "1 − cosine", f"1 − {dot} / (√{one}·√{other})", None


def _correlation(p: Floats, q: Floats, numbers: Numbers) -> Iterator[Sum]:
    p, q = p - p.mean(), q - q.mean()
    yield "centre", f"{numbers.point(p.tolist())} and {numbers.point(q.tolist())}", None
    yield from _cosine(p, q, numbers)


def _jaccard(p: Floats, q: Floats, numbers: Numbers) -> Iterator[Sum]:
    yield "differ / either", f"{np.count_nonzero(p != q)} / {max(1, int(np.count_nonzero(p + q)))}", None


def _hamming(p: Floats, q: Floats, numbers: Numbers) -> Iterator[Sum]:
    yield "differ / all", f"{np.count_nonzero(p != q)} / {len(p)}", None


_SUMS: dict[str, Callable[[Floats, Floats, Numbers], Iterator[Sum]]] = {
    "euclidean": _euclidean,
    "manhattan": _manhattan,
    "chebyshev": _chebyshev,
    "cosine": _cosine,
    "correlation": _correlation,
    "jaccard": _jaccard,
    "hamming": _hamming,
}


def measuring_rule(problem: Problem) -> str:
    if problem.points is None:
        return "It is given in the table."
    if problem.points.shape[1] == 1 and problem.settings.metric == "euclidean":
        return "On a line, the distance is the gap between the two values."
    return METRICS[problem.settings.metric].rule


def measuring(problem: Problem, pair: Pair, numbers: Numbers) -> list[Step]:
    """From two points' coordinates to their cell. The last step's result is the cell as it is shown."""
    distance = float(problem.first[pair])
    steps = [remark(measuring_rule(problem), "dim")]
    if problem.points is None:
        return [*steps, Step("given", [], numbers.text(problem.scale.cell(distance)))]
    p, q = problem.points[pair[0]], problem.points[pair[1]]
    places = [f"{problem.labels[i]} is at {problem.coordinates.point(problem.points[i].tolist())}" for i in pair]
    steps.append(Step("points" if problem.settings.scale == "none" else "scaled", [Span("; ".join(places))]))
    metric = "manhattan" if len(p) == 1 and problem.settings.metric == "euclidean" else problem.settings.metric
    for label, calculation, value in _SUMS[metric](p, q, problem.coordinates):
        steps.append(Step(label, [Span(calculation)], "" if value is None else _FINE.text(value)))
    form = _AS_SCALE.get(problem.scale.name)
    steps[-1] = steps[-1]._replace(result=(_FINE if form else numbers).text(distance))
    if form:
        shown = numbers.text(problem.scale.cell(distance))
        steps.append(Step(f"as {problem.scale.symbol}", [Span(form.format(_FINE.text(distance)))], shown))
    return steps
