"""Choosing what to be asked."""

from collections.abc import Iterator
from functools import partial

from tutor.app.commands import Command, changing
from tutor.app.menu import Entry, MenuScreen
from tutor.course.quizzes import fresh_quiz, quiz
from tutor.explain.next_setting import with_next
from tutor.explain.problem import Problem
from tutor.quiz.generator import Request, generate
from tutor.quiz.seeded_random import fresh_seed
from tutor.quiz.tasks.brief import Brief, parts_for
from tutor.quiz.tasks.catalogue import TASKS, suits
from tutor.text import capitalised


class QuestionMenu(MenuScreen):
    """Every kind of question that suits a problem. Without one, each comes with a fresh problem of its own."""

    def __init__(self, problem: Problem | None) -> None:
        super().__init__(problem.data.name if problem else "A fresh problem", "What shall I ask?")
        self._fresh, self._exam, self._depth = problem is None, False, "cells"
        self._problem = problem or generate(Request(), 0)

    def _change_linkage(self, by: int) -> None:
        def adopt(problem: Problem) -> None:
            self._problem = problem
            self.relist()

        self.compute("Clustering", self._problem.n, partial(with_next, self._problem, "linkage", by), adopt)

    def in_use(self) -> str:
        depth = "every cell" if self._depth == "cells" else "pairs and heights"
        return f"{self._problem.linkage.name} · {depth} · {'exam' if self._exam else 'feedback at once'}"

    def listed(self) -> list[Entry]:
        about = "Nothing is marked until the end." if self._exam else "Each answer is marked at once, with hints."
        tasks = [name for name in TASKS if self._fresh or suits(name, self._problem, Brief())]
        return [Entry(capitalised(TASKS[name].words), about, partial(self._start, name)) for name in tasks]

    def commands(self) -> Iterator[Command]:
        yield from super().commands()
        yield from changing("linkage", self._change_linkage)
        yield Command("e", "Switch exam mode on or off", self._switch_exam, "exam")
        yield Command(
            "f6 minus plus",
            "Ask for every cell, or for pairs and heights only",
            self._switch_depth,
            "ask less" if self._depth == "cells" else "ask more",
        )

    def _switch_exam(self) -> None:
        self._exam = not self._exam
        self.relist()

    def _switch_depth(self) -> None:
        self._depth = "heights" if self._depth == "cells" else "cells"

    def _start(self, task: str) -> None:
        brief, progress = (
            Brief(parts_for(self._depth, exam=self._exam), self._exam, seed=fresh_seed()),
            self.app.progress,
        )
        if self._fresh:
            activity = fresh_quiz(task, Request(linkage=self._problem.linkage.name), brief, progress)
        else:
            activity = quiz(self._problem, [task], brief, progress)
        self.app.open("sitting", activity)
