"""Which method gave this answer? The marker's own search, over every setting."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from tutor.clustering.arrays import Floats, ties
from tutor.clustering.heights import HeightScale
from tutor.clustering.linkages import Rule
from tutor.explain.problem import Problem
from tutor.marking.claims import Claim, Search, Trail, paper_along
from tutor.marking.marker import Marks, mark
from tutor.marking.methods import Method, height_scales, sheets_of
from tutor.marking.mistakes import MISTAKES
from tutor.marking.paper import read_paper
from tutor.marking.reach import MOST_BY_HAND, Conditions
from tutor.marking.scales import TOTAL_SSE, conventions, shown_as
from tutor.marking.typed_numbers import Fit, readings
from tutor.refusal import Refusal

MOST_POINTS = 200
_MOST_TRAILS = 12
_LEAST_TO_BLAME = 3
"""With fewer numbers than this, some mistake or other would fit anything."""


class _Trial(NamedTuple):
    """A way to the heights, and the one mistake that it stands for, if any."""

    first: Floats
    rule: Rule
    mistake: str = ""
    misses: int = 0
    branches: bool = False


def on_scale(problem: Problem, scale: HeightScale) -> Problem:
    return problem.but(heights=shown_as(scale))


class Identification:
    def __init__(self, base: Problem, claim: Claim) -> None:
        """`base` is what the learner used."""
        if base.n > MOST_POINTS:
            raise Refusal(
                f"A method can be identified on up to {MOST_POINTS} points, and {base.data.name} has {base.n:,}."
            )
        self.base, self.claim = base, claim

    @cached_property
    def _problems(self) -> list[Problem]:
        return [sheet.but(linkage=linkage.name) for sheet in sheets_of(self.base) for linkage in sheet.linkages]

    @cached_property
    def clean(self) -> list[Method]:
        """The methods under which the answer is wholly right, the simplest first."""
        found = [
            method
            for problem in self._problems
            if self._first_cells_fit(problem)
            for scale in (height_scales(problem) if any(self.claim.heights) else [problem.scale])
            if (method := self._fitting(problem, scale, _Trial(problem.first, problem.linkage.rule)))
        ]
        return self._simplest_first(found or self._divisive())

    @cached_property
    def matches(self) -> list[Method]:
        """A mistake is blamed only where no honest method fits."""
        if self.clean or self.base.n > MOST_BY_HAND or sum(map(bool, self.claim.heights)) < _LEAST_TO_BLAME:
            return self.clean
        found = [
            method
            for problem in self._problems
            if problem.data.kind == self.base.data.kind and self._is_usual(problem)
            for scale in height_scales(problem)
            if scale.name in conventions(problem, is_height=True)
            for trial in _mistaken_trials(problem)
            if (method := self._fitting(problem, scale, trial))
        ]
        unique = {(one.problem.settings, one.scale, one.mistakes): one for one in reversed(found)}
        return self._simplest_first(list(unique.values())[::-1])

    def _is_usual(self, problem: Problem) -> bool:
        settings, used = problem.settings, self.base.settings
        return settings.metric in (used.metric, "euclidean", "manhattan") and settings.scale in (used.scale, "none")

    def _simplest_first(self, methods: list[Method]) -> list[Method]:
        return sorted(methods, key=lambda method: method.oddness(self.base) + self._looseness(method))

    def is_as_close(self, method: Method) -> bool:
        """As the best match is."""
        return self._looseness(method) <= self._looseness(self.matches[0])

    def _looseness(self, method: Method) -> float:
        """A method that gives the very numbers comes before one that needs rounding to get there."""
        written = sorted(value for value in self.claim.values if value is not None)
        exact = sorted(heights_of(method)[: len(self.claim.heights)])
        if method.mistakes or len(written) != len(exact):
            return 0
        return (
            2
            if any(abs(one - other) > self.claim.unit(other) * 0.501 for one, other in zip(written, exact, strict=True))
            else 0
        )

    def _first_cells_fit(self, problem: Problem) -> bool:
        lines = read_paper(problem.labels, self.claim.cells, ())[1] if self.claim.cells else []
        return all(
            any(
                abs(typed.value - (true := scale.cell(float(problem.first[line.pair])))) <= 0.1 * abs(true) + 0.05
                for typed in line.readings
                for scale in height_scales(problem)
            )
            for line in lines[:6]
        )

    def _fitting(self, problem: Problem, scale: HeightScale, trial: _Trial) -> Method | None:
        rises = not trial.mistake and not problem.linkage.inverts
        search = Search(
            self.claim, trial.first, trial.rule, scale, misses=trial.misses, branches=trial.branches, rises=rises
        )
        for trail in islice(search.trails(), _MOST_TRAILS):
            shown = on_scale(problem, scale)
            marks = mark(shown, paper_along(problem, self.claim, trail), Conditions(heights=scale.name))
            if (blamed := _blamed(marks, trial)) is not None:
                mistakes, where = blamed
                if trial.mistake:  # its merges are not the linkage's own
                    return Method(shown, scale, mistakes, _first_slip(marks))
                return Method(shown.starting_with(trail.merges), scale, mistakes, where or _tie_taken(shown, trail))
        return None

    def _divisive(self) -> list[Method]:
        claim, found = self.claim, []
        for sheet in (problem for problem in self._problems if problem.linkage is self._problems[0].linkage):
            problem = sheet.but(divisive=True)
            if len(claim.heights) != problem.n - 1 or claim.cells or not self._is_usual(sheet):
                continue
            tree, texts = problem.tree, sorted(filter(None, claim.heights), key=lambda text: readings(text)[-1].value)
            trues = sorted(map(problem.scale.height, tree.heights.tolist()))
            has_shape = all(sum(merge) in tree.member_bits for merge in claim.merges)
            fits = [
                readings(text)[-1].fit(true, true, problem.asked.places(true))
                for text, true in zip(texts, trues, strict=False)
            ]
            if has_shape and len(texts) in (0, len(trues)) and min(fits, default=Fit.FULL) >= Fit.COARSE:
                found.append(Method(problem, problem.scale))
        return found

    @cached_property
    def nearest(self) -> Method:
        """For when nothing fits: the honest method whose heights and clusters are least far from the answer's."""
        claim = self.claim
        written = np.sort([value for value in claim.values if value is not None])

        def distance(method: Method) -> float:
            heights = np.sort(heights_of(method)[: len(written)])
            apart = np.abs(heights - written) / (np.maximum(np.abs(heights), np.abs(written)) + 1e-300)
            strange = sum(sum(merge) not in method.problem.tree.member_bits for merge in claim.merges)
            return (float(np.sqrt(apart).sum()) + strange) * (1 + method.oddness(self.base) / 3)

        return min(
            (Method(problem, scale) for problem in self._problems for scale in height_scales(problem)), key=distance
        )


def heights_of(method: Method) -> list[float]:
    heights = [method.scale.height(merge.height) for merge in method.problem.tree.merges]
    return np.cumsum(heights).tolist() if method.scale is TOTAL_SSE else heights


def _mistaken_trials(problem: Problem) -> Iterator[_Trial]:
    first, linkage = problem.first, problem.linkage
    for name, mistake in MISTAKES.items():
        if rule := mistake.rule(linkage):
            yield _Trial(first, rule, name)
    if problem.points is not None and problem.settings.metric == "euclidean" and not linkage.squares:
        yield _Trial(first**2, linkage.rule, "forgot-root")
    yield _Trial(first, linkage.rule, "branch-length", branches=True)
    yield _Trial(first, linkage.rule, misses=1)


def _blamed(marks: Marks, trial: _Trial) -> tuple[tuple[str, ...], str] | None:
    """The mistake that the marker bears out, with where it is; None if the trial does not account for the paper."""
    wrong = marks.account.wrong
    numbers = [finding for finding in wrong if finding.typed]
    if trial.mistake:
        return (
            ((trial.mistake,), "") if numbers and all(trial.mistake in finding.matches for finding in numbers) else None
        )
    written = sum(bool(finding.typed) for finding in marks.account.findings.all)
    if not trial.misses:
        return None if wrong else ((), "")
    if (
        len(wrong) == len(numbers) == 1
        and (verdict := marks[wrong[0].line.id]).mistakes
        and (verdict.is_sure or (written > _LEAST_TO_BLAME and _has_decimals(marks)))
    ):
        return verdict.mistakes[:1], _first_slip(marks)
    return None


def _has_decimals(marks: Marks) -> bool:
    """Among small whole numbers, some slip or other fits anything."""
    return any(
        one.typed and (one.typed.figures > 2 or (one.typed.place or 0) > 0) for one in marks.account.findings.all
    )


def _first_slip(marks: Marks) -> str:
    first = next(finding for finding in marks.account.wrong if finding.typed)
    return f"Where {first.spot.reach.names.both(first.line.pair)} join, {marks.diagnosed(first.line.id).words}"


def _tie_taken(problem: Problem, trail: Trail) -> str:
    own = problem.starting_with(trail.merges)
    if own.tree.same_tree(problem.tree):
        return ""
    step = next(step for step, pair in enumerate(own.history.path) if pair != problem.history.path[step])
    kind = "tie" if own.history.is_closest(step) else "tie that rounding makes"
    return (
        f"At merge {step + 1} it takes the other side of a {kind}, and joins {own.names.both(own.history.path[step])}."
    )


def parting(base: Problem, method: Method) -> tuple[int, str] | None:
    """The first merge at which a method's tree is not the learner's, and how they differ there."""
    theirs, ours = method.problem, base
    for step, (their, our, height) in enumerate(
        zip(theirs.tree.merges, ours.tree.merges, heights_of(method), strict=True)
    ):
        mine, text = ours.scale.height(our.height), ours.asked.text
        if their.pair != our.pair:
            joins = f"it joins {theirs.names.both(their.pair)} at {text(height)}"
            return step + 1, f"{joins}, where that joins {ours.names.both(our.pair)} at {text(mine)}"
        if not ties(height, mine):
            return step + 1, f"it joins {theirs.names.both(their.pair)} at {text(height)}, where that has {text(mine)}"
    return None
