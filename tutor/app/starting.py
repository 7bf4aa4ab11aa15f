"""Sittings that other screens start by name."""

from tutor.app.sitting import SittingScreen
from tutor.clustering.arrays import Pair
from tutor.course.content import Item
from tutor.course.quizzes import quiz
from tutor.course.revision import ROUNDS
from tutor.course.studying import study
from tutor.explain.problem import Problem
from tutor.quiz.tasks.brief import Brief, parts_for


class QuizScreen(SittingScreen):
    def __init__(self, problem: Problem, task: str, given: list[Pair]) -> None:
        brief = Brief(parts_for("cells", exam=False), given=given)
        super().__init__(quiz(problem, [task], brief, self.app.progress))


class StudyScreen(SittingScreen):
    def __init__(self, item: Item) -> None:
        super().__init__(study(self.app.course, item, self.app.progress))


class PracticeScreen(SittingScreen):
    def __init__(self, kind: str) -> None:
        super().__init__(ROUNDS[kind](self.app.course, self.app.progress))
