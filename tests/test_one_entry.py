"""A new linkage, mistake or kind of question is one entry in its table, and changes no seed's problem."""

import json
from itertools import combinations
from pathlib import Path

import pytest

from tests.problems import bundled, scattered
from tutor.clustering.candidates import survey
from tutor.clustering.linkages import LINKAGES, Linkage, Rule
from tutor.explain.figures import Scene, equation
from tutor.explain.numbers import Numbers
from tutor.explain.panels import candidates_table, true_worker
from tutor.marking.mistakes import MISTAKES, OFTEN, wrong_rule
from tutor.marking.spot import Words
from tutor.quiz.questions import fixed, number_question
from tutor.quiz.tasks.catalogue import TASKS, Task
from tutor.views.plain_text import picture

FLEXIBLE = Linkage(
    "flexible",
    lambda x, y, z, a, b, k: 0.625 * (x + y) - 0.25 * z,
    "Lance and Williams' update with β = −0.25",
    "Take five eighths of each old cell, less a quarter of the merged pair's.",
    uses_z=True,
)
UNHALVED = wrong_rule(
    "Forgot to halve",
    "A mean of two is half their sum.",
    lambda linkage: Rule(lambda x, y, z, a, b, k: x + y) if linkage.halves else None,
    lambda spot: Words("the sum of the two old cells", "Halve it."),
    OFTEN,
)


@fixed
def _cells(problem, brief):
    yield number_question("measuring", "How many cells?", [problem.n * (problem.n - 1) / 2], Numbers(), Scene, [], "")


@pytest.fixture
def flexible(monkeypatch):
    monkeypatch.setitem(LINKAGES, "flexible", FLEXIBLE)


def test_the_engine_follows_a_new_linkage(flexible):
    problem = scattered(9, linkage="flexible")
    cells = {frozenset(pair): problem.first[pair] for pair in combinations(range(9), 2)}
    for merged, merge in enumerate(problem.tree.merges, 9):
        a, b = closest = min(cells, key=cells.get)
        assert (set(merge.pair), merge.height) == (closest, pytest.approx(cells[closest]))
        for k in set().union(*cells) - closest:
            x, y = cells[frozenset((a, k))], cells[frozenset((b, k))]
            cells[frozenset((merged, k))] = 5 / 8 * x + 5 / 8 * y - cells[closest] / 4
        cells = {pair: cell for pair, cell in cells.items() if not pair & closest}


def test_a_new_linkage_has_true_working_and_candidates(flexible, run):
    problem = bundled("five-points", linkage="flexible")
    assert [equation(step) for step in true_worker(problem).origin((5, 2))[1:]] == [
        "0.625·(8 + 6) − 0.25·2 = 8.25",
        "(5/8)·8 + (5/8)·6 − ¼·2 = 8.25",
    ]
    candidates = survey(problem.first, problem.history, problem.linkages)
    assert "8.25" in next(row for row in picture(candidates_table(problem, candidates, 1, Numbers())) if "▸" in row)
    assert "= 8.25" in run("solve", "five-points", "--linkage", "flexible")[1]
    assert "flexible" in json.loads(run("compare", "five-points", "--format", "json")[1])["linkages"]


@pytest.mark.parametrize(("cell", "status"), [("8.25", 0), ("8.75", 1), ("8.5", 1), ("7", 1)])
def test_check_accepts_one_answer_under_a_new_linkage(flexible, run, cell, status):
    work = f"merge,A,B,2\ncell,A+B,C,{cell}\n"
    assert run("check", "five-points", "-", "--linkage", "flexible", typed=work)[0] == status


def test_a_quiz_marks_and_hints_under_a_new_linkage(flexible, run):
    arguments = ("quiz", "five-points", "--linkage", "flexible", "--questions", "new-row", "--plain")
    text = " ".join(run(*arguments, typed="8.75\nhint\nhint\nhint\n8.25\n")[1].split())
    assert "8.75 is the update without its β term" in text
    assert "Work out 0.625·(8 + 6) − 0.25·2" in text and "Right. d(A+B, C) = 0.625·(8 + 6) − 0.25·2 = 8.25" in text
    assert (
        "Finished" in run("quiz", "five-points", "--linkage", "flexible", "--questions", "all", typed="show\n" * 40)[1]
    )


@pytest.mark.parametrize("linkage", ["complete", "weighted", "ward"])
def test_new_entries_change_no_seeds_problem(run, monkeypatch, linkage):
    def homework(folder):
        options = ("--seed", 1, "--count", 5, "--linkage", linkage, "--questions", "build,dendrogram,first-error")
        assert run("worksheet", *options, "--out", folder)[0] == 0
        return Path(folder, "all-sheets.html").read_bytes()

    before = homework("before")
    monkeypatch.setitem(LINKAGES, "flexible", FLEXIBLE)
    monkeypatch.setitem(MISTAKES, "unhalved", UNHALVED)
    assert homework("after") == before


def test_a_new_mistake_is_named_and_summed_up(run, monkeypatch):
    monkeypatch.setitem(MISTAKES, "unhalved", UNHALVED)
    work = "merge,A,B,2\ncell,A+B,C,12\ncell,A+B,D,38\nmerge,A+B,C,12\ncell,A+B+C,D,51\n"
    text = " ".join(run("check", "unequal-sizes", "-", "--linkage", "weighted", typed=work)[1].split())
    assert "38 is the sum of the two old cells. Halve it." in text and "Forgot to halve" in text


def test_a_new_kind_of_question_is_asked_set_and_graded(run, monkeypatch):
    monkeypatch.setitem(TASKS, "cells", Task("the number of cells", "measuring", _cells))
    assert "Right." in run("quiz", "five-points", "--questions", "cells", typed="10\n")[1]
    assert run("worksheet", "--seed", 1, "--count", 1, "--questions", "cells", "--out", "pack")[0] == 0
    run("quiz", next(Path("pack/assignments").iterdir()), "--out", "in.json", typed="10\n")
    assert "The mean is 100%" in run("grade", "pack", "in.json")[1]
