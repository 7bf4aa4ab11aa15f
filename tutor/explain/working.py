"""The working behind an updated cell: the plain rule, Lance-Williams and the definition, side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from tutor.clustering import definitions
from tutor.clustering.arrays import Floats, Pair
from tutor.clustering.definitions import Group
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.expression import Constant, Expression, Extreme, Operand, Root, Square, total, worked
from tutor.explain.figures import Line, Span, Step, plain, remark
from tutor.explain.measuring import measuring
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem
from tutor.explain.scales import distance_on, square_on, squared
from tutor.text import in_prose

LANCE_WILLIAMS = "Lance-Williams"
_MOST_TERMS = 8
_MOST_COLUMNS = 3


def _centre(points: Floats) -> Floats:
    """Without the noise that floats leave where values cancel."""
    mean = points.mean(axis=0)
    return np.where(np.abs(mean) < 1e-13 * np.abs(points).max(axis=0), 0.0, mean)


def rule_in_words(problem: Problem) -> str:
    smaller, larger = ("larger", "smaller") if problem.scale.reversed else ("smaller", "larger")
    return problem.linkage.rule_in_words.format(smaller=smaller, larger=larger)


def definition_in_words(problem: Problem) -> str:
    """How the number on the sheet comes from the members of two clusters."""
    linkage, scale = problem.linkage, problem.scale
    if scale.ward_only:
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
        x, y, z = (a, other), (b, other), (a, b)
        return (x, y, z) if self.problem.linkage.uses_z else (x, y)

    def origin(self, pair: Pair) -> list[Step]:
        """Where any cell's number came from."""
        if max(pair) < self.problem.n:
            return measuring(self.problem, pair, self.numbers)
        rule = remark(rule_in_words(self.problem), "dim")
        steps = [rule, self.plain_rule(pair), self.lance_williams(pair), *self.definition(pair)]
        return [*steps, remark(squares, "dim")] if (squares := self.exact_squares([pair])) else steps

    def exact_squares(self, pairs: Sequence[Pair]) -> str:
        """Where the operands that are not on the sheet come from, in the working of these cells."""
        if self._is_direct:
            return ""
        terms = {cell: self._term(cell) for pair in pairs for cell in self.operands(pair)}
        squares = [
            f"{self.name(cell)}² = {plain(term.spans(self.numbers))}"
            for cell, term in terms.items()
            if isinstance(term, Operand)
        ]
        return f"Exactly, {in_prose(squares, most=30)}." if squares else ""

    def plain_rule(self, pair: Pair) -> Step:
        x, y, z = self._terms(pair)
        rule = self.problem.linkage.update(x, y, z, *self._sizes(pair))
        if isinstance(rule, Extreme) and self._is_mirrored:
            rule = replace(rule, name="max" if rule.name == "min" else "min")
        return self._update("rule", rule, pair)

    def lance_williams(self, pair: Pair) -> Step:
        alpha_a, alpha_b, beta, gamma = self.problem.linkage.coefficients(*self._sizes(pair))
        x, y, z = self._terms(pair)
        formula = Constant(alpha_a) * x + Constant(alpha_b) * y
        for coefficient, term in ((beta, z), (-gamma if self._is_mirrored else gamma, abs(x - y))):
            if coefficient > 0:
                formula += Constant(coefficient) * term
            elif coefficient < 0:
                formula -= Constant(-coefficient) * term
        return self._update(LANCE_WILLIAMS, formula, pair)

    def definition(self, pair: Pair) -> list[Step]:
        """Nothing for a linkage that has only its update."""
        problem, linkage = self.problem, self.problem.linkage
        if linkage.measures is None:
            return []
        words, sums, cell = self._by_definition(pair)
        if sums:
            steps = [worked("definition", sums, cell, self.numbers, words)]
        else:
            steps = [Step("definition", [Span(words)], self.numbers.text(cell))]
        if linkage.needs_euclid and problem.points is None:
            steps.append(remark("This treats the given numbers as Euclidean distances.", "dim"))
        return steps

    def definition_sum(self, pair: Pair) -> Line:
        """The definition's sum alone, where it has one."""
        _, sums, cell = self._by_definition(pair) if self.problem.linkage.measures else ("", None, 0)
        return worked("", sums, cell, self.numbers).parts if sums else []

    def _by_definition(self, pair: Pair) -> tuple[str, Expression | None, float]:
        problem, linkage = self.problem, self.problem.linkage
        one, other = (definitions.group_of(self.names.tree, cluster, linkage) for cluster in pair)
        if linkage.measures in ("nearest", "farthest"):
            ends = definitions.extreme_pair(linkage, problem.first, one, other)
            words = f"{linkage.measures} members, {self.name(ends)}"
            return words, None, problem.scale.cell(float(problem.first[ends]))
        cell = problem.scale.cell(definitions.by_definition(linkage, problem.first, one, other, problem.points))
        explain = self._between_centres if linkage.measures == "centres" else self._mean
        return *explain(one, other), cell

    def halving(self, pair: Pair) -> Step:
        """From a cell to its height, where heights are halved."""
        scale, distance = self.problem.scale, self.distance(*pair)
        return worked("height", Operand(scale.cell(distance), pair) / 2, scale.height(distance), self.numbers)

    def spread(self, merged: int) -> list[Step]:
        """For Ward on points: the centroids and the SSE, before a merge and after it."""
        points, tree, numbers = self.problem.points, self.names.tree, self.numbers
        if points is None or not self.problem.linkage.counts_sse:
            return []
        parts = [points[tree.members(cluster)] for cluster in (*tree.children(merged), merged)]
        left, right, whole = (numbers.point(_centre(part).tolist(), most=_MOST_COLUMNS) for part in parts)
        one, other, after = (Operand(definitions.sse(part)) for part in parts)
        rise = max(0, after.number - one.number - other.number)
        return [
            Step("centroids", [Span(f"{left} and {right} become {whole}")]),
            worked("ΔSSE", after - (one + other), rise, numbers, "SSE after, less before: "),
        ]

    def _sizes(self, pair: Pair) -> tuple[int, int, int]:
        (a, other), (b, _), *_ = self.operands(pair)
        sizes = self.names.tree.sizes
        return sizes[a], sizes[b], sizes[other]

    @property
    def _is_mirrored(self) -> bool:
        """Whether the rule takes similarities as they stand, so that its smaller is the sheet's larger."""
        linkage = self.problem.linkage
        return self.problem.scale.reversed and not linkage.squares and sum(linkage.coefficients(2, 1, 1)[:3]) == 1

    @property
    def _is_direct(self) -> bool:
        """Whether the sheet's cells go into the rule as they stand."""
        scale = self.problem.scale
        return self._is_mirrored or (not scale.reversed and (scale.power == 2) == self.problem.linkage.squares)

    def _terms(self, pair: Pair) -> list[Expression]:
        """x, y and z, converted from the sheet's scale to the rule's."""
        x, y = self.operands(pair)[:2]
        return [self._term(cell) for cell in (x, y, (x[0], y[0]))]

    def _term(self, cell: Pair) -> Expression:
        scale, distance = self.problem.scale, self.distance(*cell)
        written = Operand(scale.cell(distance), cell)
        if self._is_direct:
            return written
        if scale.power == 2:
            return Root(written)
        if scale.reversed:
            return Square(1 - written) if self.problem.linkage.squares else 1 - written
        return squared(distance, self.numbers, cell)

    def _update(self, label: str, rule: Expression, pair: Pair) -> Step:
        linkage, scale, distance = self.problem.linkage, self.problem.scale, self.distance(*pair)
        if linkage.uses_z and not distance:  # a what-if merge can take away more than there is
            rule = Extreme("min", (Constant(1), rule)) if self._is_mirrored else Extreme("max", (Constant(0), rule))
        if not self._is_direct:
            rule = square_on(scale, rule) if linkage.squares else distance_on(scale, rule)
        return worked(label, rule, scale.cell(distance), self.numbers)

    def _mean(self, one: Group, other: Group) -> tuple[str, Expression | None]:
        problem, count = self.problem, len(one.members) * len(other.members)
        if count > _MOST_TERMS or problem.scale.power == 2:
            mean = "weighted mean" if problem.linkage.halves else "mean"
            return f"the {mean} distance over all {count:,} pairs of members", None
        cells = definitions.cross_cells(problem.first, one, other).ravel().tolist()
        terms = [Operand(problem.scale.cell(cell)) for cell in cells]
        if not problem.linkage.halves:
            return "", total(terms) / count
        weights = np.outer(one.weights, other.weights).ravel().tolist()
        return "", total(Constant(Fraction(weight)) * term for weight, term in zip(weights, terms, strict=True))

    def _between_centres(self, one: Group, other: Group) -> tuple[str, Expression | None]:
        problem, points = self.problem, self.problem.points
        words = "the midpoints" if problem.linkage.halves else "the means"
        if points is not None and points.shape[1] <= _MOST_COLUMNS:
            centres = zip(one.centre(points).tolist(), other.centre(points).tolist(), strict=True)
            square, words = total(Square(Operand(p) - Operand(q)) for p, q in centres), f"from {words}: "
        elif problem.linkage.counts_sse:
            gap = definitions.centre_gap(problem.first, one, other, points)
            square, words = squared(gap, self.numbers), f"from the gap between {words}: "
        else:
            return f"between {words}", None
        if not problem.linkage.counts_sse:
            return words, square_on(problem.scale, square)
        a, b = len(one.members), len(other.members)
        factor = Constant(a) * b / (a + b)
        return words, factor * square if problem.scale.ward_only else square_on(problem.scale, 2 * factor * square)
