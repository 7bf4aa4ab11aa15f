"""The working behind an updated cell: the plain rule, Lance-Williams and the definition, side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from string import Formatter

import numpy as np

from tutor.clustering import definitions
from tutor.clustering.arrays import Pair
from tutor.clustering.definitions import Group
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Line, Span, Step, remark
from tutor.explain.measuring import measuring
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem

_GLYPHS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾"}
_MOST_TERMS = 8


def _fraction(value: float | Fraction) -> str:
    text = str(abs(Fraction(value).limit_denominator(10**9)))
    return _GLYPHS.get(text, f"({text})" if "/" in text else text)


def rule_in_words(problem: Problem) -> str:
    smaller, larger = ("larger", "smaller") if problem.scale.reversed else ("smaller", "larger")
    return problem.linkage.rule_in_words.format(smaller=smaller, larger=larger)


def definition_in_words(problem: Problem) -> str:
    """How the number on the sheet comes from the members of two clusters."""
    linkage, scale = problem.linkage, problem.scale
    if scale.name == "sse":
        return "ΔSSE is a·b/(a + b) times the squared distance between the two means, for sizes a and b."
    squared = " Here it is written squared." if scale.power == 2 else ""
    return f"{linkage.name.capitalize()} linkage is {linkage.definition}.{squared}"


@dataclass(frozen=True, eq=False)
class Worker:
    """Writes out the working for the cells of one history, which may be a learner's own."""

    problem: Problem
    names: ClusterNames
    distance: Callable[[int, int], float]
    numbers: Numbers

    def text(self, one: int, other: int) -> str:
        return self.numbers.text(self.problem.scale.cell(self.distance(one, other)))

    def height(self, pair: Pair) -> str:
        return self.numbers.text(self.problem.scale.height(self.distance(*pair)))

    def name(self, pair: Pair) -> str:
        return self.names.cell(pair, self.problem.scale.symbol)

    def operands(self, pair: Pair) -> tuple[Pair, ...]:
        """The cells that this one was worked from: x, y and, where the rule uses it, z."""
        other, merged = sorted(pair)
        if merged < self.problem.n:
            return ()
        a, b = self.names.tree.children(merged)
        return ((a, other), (b, other), (a, b))[: 2 + self.problem.linkage.squares]

    def origin(self, pair: Pair) -> list[Step]:
        """Where any cell's number came from."""
        if max(pair) < self.problem.n:
            return measuring(self.problem, pair, self.numbers)
        rule = remark(rule_in_words(self.problem), "dim")
        return [rule, self.plain_rule(pair), self.lance_williams(pair), *self.definition(pair)]

    def plain_rule(self, pair: Pair) -> Step:
        a, b, k = self._sizes(pair)
        least, most = ("max", "min") if self.problem.scale.reversed else ("min", "max")
        words = {"a": a, "b": b, "k": k, "ab": a + b, "ak": a + k, "bk": b + k, "abk": a + b + k}
        return self._filled("rule", self.problem.linkage.formula, pair, {**words, "min": least, "max": most})

    def lance_williams(self, pair: Pair) -> Step:
        alpha_a, alpha_b, beta, gamma = self.problem.linkage.coefficients(*map(Fraction, self._sizes(pair)))
        template = f"{_fraction(alpha_a)}·{{x}} + {_fraction(alpha_b)}·{{y}}"
        if beta:
            template += f" − {_fraction(beta)}·{{z}}"
        if gamma:
            template += (
                f" {'+' if (gamma > 0) != self.problem.scale.reversed else '−'} {_fraction(gamma)}·|{{x}} − {{y}}|"
            )
        return self._filled("Lance-Williams", template, pair, {})

    def definition(self, pair: Pair) -> list[Step]:
        problem, linkage = self.problem, self.problem.linkage
        one, other = (definitions.group_of(self.names.tree, cluster, linkage) for cluster in pair)
        distance = definitions.by_definition(linkage, problem.first, one, other, problem.points)
        words = self._between_centres(one, other) if linkage.squares else self._over_members(one, other)
        steps = [Step("definition", [Span(words)], self.numbers.text(problem.scale.cell(distance)))]
        if linkage.squares and problem.points is None:
            steps.append(remark("This treats the given numbers as Euclidean distances.", "dim"))
        return steps

    def spread(self, merged: int) -> list[Step]:
        """For Ward on points: the centroids and the SSE, before a merge and after it."""
        points, tree, numbers = self.problem.points, self.names.tree, self.numbers
        if points is None or not self.problem.linkage.counts_sse:
            return []
        parts = [points[tree.members(cluster)] for cluster in (*tree.children(merged), merged)]
        left, right, whole = (numbers.point(part.mean(axis=0).tolist(), most=3) for part in parts)
        before_left, before_right, after = (definitions.sse(part) for part in parts)
        rise = f"{numbers.text(before_left)} + {numbers.text(before_right)} before, {numbers.text(after)} after; ΔSSE"
        return [
            Step("centroids", [Span(f"{left} and {right} become {whole}")]),
            Step("SSE", [Span(rise)], numbers.text(max(0, after - before_left - before_right))),
        ]

    def _sizes(self, pair: Pair) -> tuple[int, int, int]:
        (a, other), (b, _), *_ = self.operands(pair)
        sizes = self.names.tree.sizes
        return sizes[a], sizes[b], sizes[other]

    def _filled(self, label: str, template: str, pair: Pair, words: dict[str, object]) -> Step:
        """Put the cells into a formula, converting in and out when the sheet's scale is not the rule's."""
        scale, squares = self.problem.scale, self.problem.linkage.squares
        into, outer = "{}", "{}"
        if squares and scale.power == 1:
            into, outer = ("(1 − {})²", "1 − √({})") if scale.reversed else ("{}²", "√({})")
        elif scale.power == 2 and not squares:
            into, outer = "√{}", "({})²"
        cells = dict(zip("xyz", self.operands(pair), strict=False))
        before, after = into.split("{}")
        parts: Line = []
        for literal, field, _, _ in Formatter().parse(outer.replace("{}", template)):
            if field in cells:
                number = self.numbers.operand(scale.cell(self.distance(*cells[field])))
                parts += [Span(literal + before), Span(number, "operand", ("cell", *cells[field])), Span(after)]
            else:
                parts.append(Span(literal + str(words.get(field or "", ""))))
        return Step(label, [part for part in parts if part.text], self.text(*pair))

    def _over_members(self, one: Group, other: Group) -> str:
        problem, linkage = self.problem, self.problem.linkage
        cells = definitions.cross_cells(problem.first, one, other)
        if linkage.measures != "mean":
            row, column = divmod(
                int(cells.argmin() if linkage.measures == "nearest" else cells.argmax()), cells.shape[1]
            )
            members = int(one.members[row]), int(other.members[column])
            return f"{linkage.measures} members, {self.name(members)}"
        if cells.size > _MOST_TERMS or problem.scale.power == 2:
            return f"the {'weighted ' if linkage.halves else ''}mean distance over all {cells.size:,} pairs of members"
        terms = [self.numbers.operand(problem.scale.cell(cell)) for cell in cells.ravel().tolist()]
        if linkage.halves:
            weights = np.outer(one.weights, other.weights).ravel()
            return " + ".join(f"{_fraction(weight)}·{term}" for weight, term in zip(weights, terms, strict=True))
        return f"({' + '.join(terms)}) / {len(terms)}"

    def _between_centres(self, one: Group, other: Group) -> str:
        problem, numbers = self.problem, self.numbers
        gap = numbers.text(definitions.centre_gap(problem.first, one, other, problem.points))
        words = "midpoints" if problem.linkage.halves else "means"
        if problem.points is not None:
            words += " " + " and ".join(numbers.point(g.centre(problem.points).tolist(), most=3) for g in (one, other))
        a, b = len(one.members), len(other.members)
        rise = f"{a}·{b}/{a + b}·{gap}²"
        if problem.linkage.counts_sse:
            form = {"sse": rise, "squared": f"2·{rise}", "similarity": f"1 − √(2·{rise})"}.get(problem.scale.name)
            return f"{words}, {gap} apart: {form or f'√(2·{rise})'}"
        form = {"squared": f"{gap}²", "similarity": f"1 − {gap}"}.get(problem.scale.name)
        return f"{words}, {gap} apart: {form}" if form else f"between the {words}"
