"""The few lines of SciPy and of R that give a problem's tree."""

from collections.abc import Iterable
from textwrap import wrap
from typing import NamedTuple

import numpy as np

from tutor.clustering.metrics import METRICS
from tutor.clustering.scaling import constant_columns
from tutor.explain.figures import Working, remark
from tutor.explain.problem import Problem

_MOST_VALUES = 400
_WIDTH = 64


class Code(NamedTuple):
    python: str
    r: str


_SCALINGS = {
    "z": Code("X = (X - X.mean(axis=0)) / X.std(axis=0)", "x <- scale(x) * sqrt(nrow(x) / (nrow(x) - 1))"),
    "z-sample": Code("X = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)", "x <- scale(x)"),
    "range": Code(
        "X = (X - X.min(axis=0)) / np.ptp(X, axis=0)", "x <- apply(x, 2, function(v) (v - min(v)) / diff(range(v)))"
    ),
}
_FROM_CELLS = {"squared": Code("d = np.sqrt(d)", "d <- sqrt(d)"), "similarities": Code("d = 1 - d", "d <- 1 - d")}
_HEIGHTS = {
    "plain": Code("{}", "{}"),
    "half": Code("{} / 2", "{} / 2"),
    "squared": Code("{} ** 2", "{}^2"),
    "sse": Code("{} ** 2 / 2", "{}^2 / 2"),
    "similarity": Code("1 - {}", "1 - {}"),
}


def _listed(start: str, items: Iterable[str], end: str) -> str:
    text = start + ", ".join(item.replace(" ", "\0") for item in items) + end
    return "\n".join(
        wrap(text, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
    ).replace("\0", " ")


def _numbers(values: Iterable[float]) -> list[str]:
    return [repr(float(value) + 0.0).removesuffix(".0") for value in values]


def _from_points(problem: Problem) -> list[Code]:
    values, metric, scale = problem.data.values, METRICS[problem.settings.metric], problem.settings.scale
    rows, columns = values.shape
    if values.size > _MOST_VALUES:
        lines = [Code(*(f"# {name} holds the {rows:,} rows of {columns:,} measurements." for name in "Xx"))]
    else:
        lists = [f"[{', '.join(_numbers(row))}]" for row in values]
        python = _listed("X = np.array([", lists if columns < 8 else ", ".join(lists).split(", "), "])")
        lines = [Code(python, _listed("x <- matrix(c(", _numbers(values.ravel()), f"), {rows}, byrow = TRUE)"))]
    if scale != "none" and (is_constant := constant_columns(values)).any():
        constant = np.flatnonzero(is_constant)
        in_r = ", ".join(map(str, constant + 1))
        lines += [
            _SCALINGS[scale],
            Code(f"X[:, {constant.tolist()}] = 0  # constant", f"x[, c({in_r})] <- 0  # constant"),
        ]
    elif scale != "none":
        lines.append(_SCALINGS[scale])
    return [*lines, Code(f'd = pdist(X, "{metric.in_scipy}")', f"d <- {metric.in_r}")]


def _from_matrix(problem: Problem) -> list[Code]:
    cells = problem.data.values[np.triu_indices(problem.n, 1)] if problem.n**2 < 2 * _MOST_VALUES else None
    if cells is None:
        lines = [Code("d = squareform(D, checks=False)  # D is the matrix", "d <- as.dist(D)  # D is the matrix")]
    else:
        in_r = _listed("D[lower.tri(D)] <- c(", _numbers(cells), ")")
        python = "# The cells above the diagonal, row by row\n" + _listed(
            "d = np.array([", _numbers(cells), "], float)"
        )
        lines = [Code(python, f"D <- matrix(0, {problem.n}, {problem.n})\n{in_r}\nd <- as.dist(D)")]
    return [*lines, *filter(None, [_FROM_CELLS.get(problem.data.kind)])]


def _from_sequences(problem: Problem) -> list[Code]:
    quoted, metric = [f'"{letters}"' for letters in problem.data.sequences], problem.settings.metric
    given = Code(_listed("S = [", quoted, "]"), _listed("s <- c(", quoted, ")"))
    if len(quoted[0]) > _WIDTH or problem.data.values.size > 4 * _MOST_VALUES:
        given = Code(*(f"# {name} holds the aligned sequences, with - for a gap." for name in "Ss"))
    tally = Code("sum", "colSums") if metric == "differences" else Code("mean", "colMeans")
    python = (
        "def apart(a, b):\n"
        f'    return np.{tally.python}([x != y for x, y in zip(a, b) if "-" not in x + y])\n'
        "d = np.array([apart(a, b) for i, a in enumerate(S) for b in S[i + 1:]])"
    )
    in_r = (
        'x <- do.call(rbind, strsplit(s, ""))\nx[x == "-"] <- NA\n'
        f"d <- as.dist(apply(x, 1, function(p)\n    {tally.r}(t(x) != p, na.rm = TRUE)))"
    )
    corrected = Code("d = -0.75 * np.log(1 - 4 * d / 3)", "d <- -0.75 * log(1 - 4 * d / 3)")
    return [given, Code(python, in_r), *([corrected] if metric == "jukes-cantor" else [])]


def _clustering(problem: Problem) -> Code:
    linkage, scale = problem.linkage, _HEIGHTS[problem.scale.name]
    python = f'Z = linkage(d, "{linkage.name}")\nheights = {scale.python.format("Z[:, 2]")}'
    if problem.settings.divisive:
        return Code("", f"tree <- as.hclust(cluster::diana(d))\nheights <- {scale.r.format('tree$height')}")
    if linkage.squares and not linkage.counts_sse:  # R leaves the squaring to its user
        return Code(python, f'tree <- hclust(d^2, "{linkage.in_r}")\nheights <- {scale.r.format("sqrt(tree$height)")}')
    return Code(python, f'tree <- hclust(d, "{linkage.in_r}")\nheights <- {scale.r.format("tree$height")}')


def programs(problem: Problem) -> list[Working]:
    """SciPy has no DIANA, so for that there is only R."""
    measuring = {"points": _from_points, "sequences": _from_sequences}.get(problem.data.kind, _from_matrix)
    python, in_r = ("\n".join(lines) for lines in zip(*measuring(problem), _clustering(problem), strict=True))
    imports = ["import numpy as np", "from scipy.cluster.hierarchy import linkage"]
    imports += [
        f"from scipy.spatial.distance import {name}" for name in ("pdist", "squareform") if f"{name}(" in python
    ]
    listings = [
        Working("SciPy", list(map(remark, [*imports, *python.split("\n")])), language="python"),
        Working("R", list(map(remark, in_r.split("\n"))), language="r"),
    ]
    return listings[1:] if problem.settings.divisive else listings
