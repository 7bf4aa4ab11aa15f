"""Setting homework: a variant of like difficulty for each student."""

import hashlib
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import cycle

import numpy as np

from tutor.data.dataset import Dataset
from tutor.explain.problem import PENCIL, Problem, pose
from tutor.explain.settings import Settings
from tutor.homework.assignments import Assignment, SetQuestion, digest
from tutor.homework.roster import Student
from tutor.quiz.generator import Request
from tutor.quiz.recipes import problem_json
from tutor.quiz.seeded_random import SeededRandom
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import TASKS, clash, fresh_problem, suits, task_stage
from tutor.refusal import Refusal

_SAMPLES = 200


def _difficulty(problem: Problem) -> int:
    """Merges of two lone points are the easy ones, so variants have the same number of them."""
    return problem.tree.sizes.count(2)


@dataclass(frozen=True, eq=False)
class Homework:
    seed: str
    tasks: tuple[str, ...]
    linkages: tuple[str, ...]
    parts: tuple[str, ...]
    settings: Settings
    points: int | None = None
    form: str = "points"
    data: Dataset | None = None
    """The lecturer's own. Each student gets a sample of its rows if it is large, or if `points` is given."""

    @cached_property
    def pack(self) -> str:
        """It covers all that the problems are made from and a sample of them, but nothing about the roster."""
        data = self.data
        own = (data.kind, data.labels, data.columns, data.classes, data.values.tolist()) if data else None
        recipe = (self.seed, self.tasks, self.linkages, self.parts, asdict(self.settings), self.points, self.form, own)
        return digest([recipe, list(map(problem_json, self._models))])

    @cached_property
    def plan(self) -> list[tuple[str, str]]:
        """The first question is set under each linkage; the others take the linkages in turn."""
        first, *others = self.tasks
        return [*((first, linkage) for linkage in self.linkages), *zip(others, cycle(self.linkages))]

    @cached_property
    def apart(self) -> set[int]:
        """The questions that get generated problems, by their places in the plan.

        On the lecturer's own data they would print another's answer, or another would print theirs, or they do not suit
        it. Those that build the whole tree have the first claim to it, and then the others that are worked in steps.
        """
        data = self.data
        if not data or not self.is_shared:
            return set()
        kinds = [TASKS[task] for task, _ in self.plan]
        kept: list[int] = []
        for index in sorted(range(len(kinds)), key=lambda at: (not kinds[at].whole_tree, not kinds[at].stepwise)):
            task, linkage = self.plan[index]
            problem = pose(data, replace(self.settings, linkage=linkage))
            is_suited = len(self.tasks) == 1 or suits(task, problem, Brief(seed=self.seed))
            if is_suited and not any(clash(kinds[index], kinds[other], problem) for other in kept):
                kept.append(index)
        return set(range(len(kinds))) - set(kept)

    @property
    def is_shared(self) -> bool:
        """Whether everybody gets the whole of the lecturer's data."""
        return self.data is not None and self._size == len(self.data.labels)

    @property
    def _size(self) -> int:
        rows = len(self.data.labels) if self.data else 0
        return self.points or (rows if rows <= PENCIL else 6)

    @cached_property
    def _models(self) -> list[Problem]:
        return [self._problem(index, f"{self.seed}/model/{index}", None) for index in range(len(self.plan))]

    def assignment(self, student: Student) -> Assignment:
        questions: list[SetQuestion] = []
        for index, (task, _) in enumerate(self.plan):
            seed = hashlib.sha256(f"{self.seed}/{student.identity}/{index}".encode()).hexdigest()[:12]
            problem = self._problem(index, seed, _difficulty(self._models[index]))
            if any(_is_the_same(problem, one.problem) and clash(TASKS[task], one.kind, problem) for one in questions):
                problem = self._problem(index, seed, None, generated=True)  # two samples can hold the same rows
            named = replace(problem, data=replace(problem.data, name=f"Question {index + 1}", notes=()))
            questions.append(SetQuestion(task, named, self.parts, seed))
        return Assignment(self.pack, student.key, student.name, student.id, tuple(questions))

    def _problem(self, index: int, seed: str, difficulty: int | None, *, generated: bool = False) -> Problem:
        task, linkage = self.plan[index]

        def alike(problem: Problem) -> bool:
            return difficulty in (None, _difficulty(problem))

        settings = replace(self.settings, linkage=linkage)
        if self.data is None or generated or index in self.apart:
            request = (
                Request(linkage=linkage)
                if self.data
                else Request(self.points or 5, linkage, self.form, metric=settings.metric)
            )
            return fresh_problem(task, request, seed, alike).but(heights=settings.heights, decimals=settings.decimals)
        n, draws, size = len(self.data.labels), SeededRandom(seed), self._size
        if not 3 <= size <= min(n, PENCIL):
            raise Refusal(f"--points must be from 3 to {min(n, PENCIL)} for {self.data.name}.")
        for tries in range(_SAMPLES if size < n else 0):
            problem = pose(_rows(self.data, sorted(draws.shuffled(range(n))[:size])), settings)
            fair = alike(problem) and not any(merge.tied for merge in problem.tree.merges)
            if (fair or tries > _SAMPLES // 2) and suits(task, problem, Brief(seed=seed)):
                return problem
        problem = pose(_rows(self.data, list(range(size))), settings)
        task_stage(task, problem, Brief(seed=seed))
        return problem


def _is_the_same(one: Problem, other: Problem) -> bool:
    return np.array_equal(one.data.values, other.data.values)


def _rows(data: Dataset, rows: list[int]) -> Dataset:
    values = data.values[np.ix_(rows, rows)] if data.is_matrix else data.values[rows]
    classes = tuple(data.classes[row] for row in rows) if data.classes else ()
    return replace(data, labels=tuple(data.labels[row] for row in rows), values=values, classes=classes)
