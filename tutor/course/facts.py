"""The numbers that a lesson may quote. Each is computed by the engine from the page's own problem."""

import ast
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from tutor.clustering import cuts, definitions, scores
from tutor.clustering.arrays import Floats, Ints
from tutor.clustering.partitions import MOST_POINTS, best_partition
from tutor.explain.cut import Cut, groups_text
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem
from tutor.marking.typed_names import mentions
from tutor.marking.typed_numbers import FUNCTIONS, evaluate
from tutor.refusal import Refusal
from tutor.text import in_prose

_PLACEHOLDER = re.compile(r"\{\{(.*?)\}\}", re.DOTALL)


def _members(problem: Problem, names: str) -> Ints:
    return np.unique([point for point, _ in mentions(problem.labels, names)])


def _points(problem: Problem) -> Floats:
    if problem.points is None:
        raise Refusal("it needs points, and this page has a matrix")
    return problem.points


def _step(problem: Problem, merge: float) -> int:
    if merge not in range(1, problem.n):
        raise Refusal(f"the merges are numbered 1 to {problem.n - 1}")
    return int(merge) - 1


def _group(problem: Problem, names: str) -> definitions.Group:
    members, tree = _members(problem, names), problem.tree
    bits = sum(1 << member for member in members.tolist())
    if bits in tree.member_bits:
        return definitions.group_of(tree, tree.member_bits.index(bits), problem.linkage)
    if problem.linkage.halves and len(members) > 2:
        raise Refusal(f"{names} is not a cluster of this tree")
    return definitions.Group(members, np.full(len(members), 1 / len(members)))


def _distance(problem: Problem, one: str, other: str) -> float:
    if problem.linkage.measures is None:
        raise Refusal(f"{problem.linkage.title} linkage has no direct definition")
    groups = _group(problem, one), _group(problem, other)
    return problem.scale.cell(definitions.by_definition(problem.linkage, problem.first, *groups, problem.points))


def _membership(problem: Problem, k: float) -> Ints:
    return Cut.into(problem, int(k)).grouping.membership


def _column(problem: Problem, name: str) -> int:
    if name not in problem.data.columns:
        raise Refusal(f"there is no column '{name}'")
    return problem.data.columns.index(name)


def _means(problem: Problem, k: float, column: str) -> Floats:
    return cuts.group_means(problem.data.values, _membership(problem, k))[:, _column(problem, column)]


def _with_truth(problem: Problem, k: float) -> scores.Agreement:
    if problem.classes is None:
        raise Refusal("it needs a class column")
    return scores.agreement(_membership(problem, k), problem.classes)


def _best(problem: Problem, k: float) -> Any:
    if problem.n > MOST_POINTS or not 1 <= k <= problem.n:
        raise Refusal(f"the best partition is found for up to {MOST_POINTS} points, and k no larger")
    return best_partition(_points(problem), int(k))


FACTS: dict[str, Callable[..., Any]] = {
    "points": lambda p: p.n,
    "cells": lambda p: p.n * (p.n - 1) // 2,
    "value": lambda p, point, column: p.data.values[_members(p, point)[0], _column(p, column)],
    "scaled": lambda p, point, column: _points(p)[_members(p, point)[0], _column(p, column)],
    "d": _distance,
    "pair": lambda p, merge: p.names.both(p.tree.merges[_step(p, merge)].pair),
    "height": lambda p, merge: p.scale.height(p.tree.merges[_step(p, merge)].height),
    "root": lambda p: p.scale.height(p.tree.merges[-1].height),
    "heights": lambda p: in_prose([p.asked.text(p.scale.height(h)) for h in p.tree.heights.tolist()], 12),
    "joined": lambda p, one, other: p.scale.cell(
        p.tree.height(p.tree.joining(*_members(p, f"{one} {other}").tolist()))
    ),
    "inversions": lambda p: sum(map(p.tree.inverted, range(p.n - 1))),
    "ties": lambda p: sum(merge.tied for merge in p.tree.merges),
    "groups": lambda p, k: groups_text(p.labels, _membership(p, k)),
    "sizes": lambda p, k: in_prose([str(size) for size in np.bincount(_membership(p, k))]),
    "count": lambda p, height: Cut.at(p, height).k,
    "jump": lambda p: Cut.suggested(p).k,
    "centre": lambda p, names, column: _points(p)[_members(p, names), _column(p, column)].mean(),
    "sse": lambda p, names: definitions.sse(_points(p)[_members(p, names)]),
    "cut_sse": lambda p, k: scores.within_sse(_points(p), _membership(p, k)),
    "best_sse": lambda p, k: _best(p, k).sse,
    "best_groups": lambda p, k: groups_text(p.labels, _best(p, k).membership),
    "partitions": lambda p, k: _best(p, k).tried,
    "share": lambda p, column: 100 * p.shares[_column(p, column)],
    "group_mean": lambda p, k, group, column: _means(p, k, column)[int(group) - 1],
    "highest": lambda p, k, column: int(_means(p, k, column).argmax()) + 1,
    "cophenetic": lambda p: scores.cophenetic_correlation(p.first, p.tree),
    "silhouette": lambda p, k: scores.silhouette(p.first, _membership(p, k)),
    "calinski_harabasz": lambda p, k: scores.calinski_harabasz(p.points, _membership(p, k)),
    "rand": lambda p, k: _with_truth(p, k).rand,
    "adjusted_rand": lambda p, k: _with_truth(p, k).adjusted_rand,
    "jaccard": lambda p, k: _with_truth(p, k).jaccard,
}


def computed(expression: str, problem: Callable[[], Problem], **known: float) -> float | str:
    """Any fact takes linkage=, metric=, scale= or heights= to ask about the same data under other settings."""

    def bound(fact: Callable[..., Any]) -> Callable[..., float | str]:
        def call(*arguments: object, **settings: object) -> float | str:
            value = fact(problem().but(**settings) if settings else problem(), *arguments)
            if isinstance(value, scores.Undefined):
                raise Refusal(f"it is undefined: {value.why}")
            return value if isinstance(value, str) else float(value)

        return call

    functions = {**FUNCTIONS, "round": lambda value, places=0: Numbers(int(places)).round(value)}
    functions |= {name: partial(float, value) for name, value in known.items()}
    try:
        value = evaluate(
            ast.parse(expression.strip(), mode="eval").body,
            functions | {name: bound(fact) for name, fact in FACTS.items()},
        )
        if not isinstance(value, str) and not abs(value) < 1e100:
            raise OverflowError("it is too large")
    except (
        Refusal,
        ArithmeticError,
        SyntaxError,
        ValueError,
        TypeError,
        LookupError,
        RecursionError,
        MemoryError,
    ) as error:
        why = (
            "the arguments do not fit"
            if isinstance(error, TypeError | LookupError)
            else getattr(error, "msg", str(error)).rstrip(".")
        )
        raise Refusal(f"cannot compute '{expression.strip()[:60]}': {why}.") from None
    return value if isinstance(value, str) else float(value)


def filled(text: str, problem: Callable[[], Problem], numbers: Numbers, quoted: Callable[[str], str] = str) -> str:
    """Replace each {{ expression }} by its value."""

    def written(match: re.Match[str]) -> str:
        value = computed(match[1], problem)
        if isinstance(value, str):
            return quoted(value)
        return f"{value:,.0f}" if 1e4 <= value < 1e15 and value.is_integer() else numbers.text(value)

    return _PLACEHOLDER.sub(written, text)
