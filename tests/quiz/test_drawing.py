"""Drawing the tree, judged against SciPy's trees and against what crossing means."""

import random
from itertools import permutations

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage as scipy_linkage
from scipy.spatial.distance import squareform

from tests.problems import bundled, of_points, scattered
from tests.trials import full_of_ties
from tutor.clustering.linkages import LINKAGES
from tutor.quiz.drilling import Drilling
from tutor.quiz.exam import Exam
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import task_stage


def brackets_by_scipy(problem):
    members, brackets = [[point] for point in range(problem.n)], []
    for one, other, height, _ in scipy_linkage(squareform(problem.first), problem.linkage.name):
        brackets.append((members[int(one)], members[int(other)], height))
        members.append(members[int(one)] + members[int(other)])
    return brackets


def drawn(problem, order, brackets):
    exam, labels = Exam("", [task_stage("draw", problem, Brief(exam=True))]), problem.labels
    exam.say(" ".join(labels[point] for point in order))
    for one, other, height in brackets:
        exam.say(f"{labels[one[-1]]} {labels[other[0]]}")
        exam.say(f"{height:.3f}")
    return [outcome.verdict.kind for outcome in exam.outcomes]


@pytest.mark.parametrize("seed", range(42))
def test_brackets_in_any_order_and_branches_either_way_round_are_right(seed):
    draw = random.Random(seed)
    problem = full_of_ties(seed) if seed % 2 else scattered(4 + seed % 5, linkage=list(LINKAGES)[seed % 7])
    waiting, rows, brackets = brackets_by_scipy(problem), [[point] for point in range(problem.n)], []
    while waiting:
        standing = {frozenset(row): row for row in rows}
        bracket = draw.choice([b for b in waiting if frozenset(b[0]) in standing and frozenset(b[1]) in standing])
        one, other = draw.sample([standing[frozenset(side)] for side in bracket[:2]], 2)
        rows = [*(row for row in rows if row not in (one, other)), one + other]
        waiting.remove(bracket)
        brackets.append(bracket)
    assert set(drawn(problem, rows[0], brackets)) == {"right"}


def test_exactly_the_orders_without_crossings_are_right():
    problem = bundled("five-bacteria", linkage="average")
    brackets = brackets_by_scipy(problem)
    right = [order for order in permutations(range(5)) if drawn(problem, order, brackets)[0] == "right"]
    assert len(right) == 2**4
    for order in right:
        assert all(np.ptp([order.index(p) for p in one + other]) < len(one + other) for one, other, _ in brackets)


def test_a_wrong_bracket_is_charged_once_and_a_wrong_height_is_wrong():
    problem = of_points([0, 2, 7, 20], linkage="single")
    astray = drawn(problem, [0, 1, 2, 3], [([1], [2], 5), ([0], [1], 2), ([0], [3], 13)])
    assert astray.count("wrong") == 1 and astray[1] == "wrong"
    assert drawn(problem, [0, 1, 2, 3], [([0], [1], 2), ([0], [2], 7), ([0], [3], 13)]).index("wrong") == 4


def test_after_a_wrong_bracket_the_answer_shown_is_never_the_one_marked_wrong():
    exam = Exam("", [task_stage("draw", bundled("tan-six"), Brief(exam=True))])
    for line in ("", "p1 p2", ".24", "p3 p4", ".15", "p5 p6", ".39", "p1 p3", ".37", "p1 p5", ".39"):
        exam.say(line)
    assert exam.question.id == "order"
    joins = [outcome.question for outcome in exam.outcomes if outcome.question.wants_pair]
    assert all(question.judge(question.answer).credited for question in joins)


def test_at_a_tie_the_order_of_leaves_settles_which_side_is_drawn():
    sitting = Drilling("", [task_stage("draw", of_points([0, 1, 2, 9]), Brief())])
    for line in ("B A C D", "B C"):
        sitting.say(line)
    assert sitting.feedback.tone == "note" and "other side" in sitting.feedback.text
    sitting.say("A B")
    assert sitting.feedback.tone == "good"
