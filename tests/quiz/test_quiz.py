import re

import numpy as np
import pytest

from tests.problems import bundled, likely_answers, of_points, scattered
from tutor.clustering.linkages import LINKAGES
from tutor.explain.figures import SheetFigure, Table, TreeFigure, Working, plain
from tutor.marking.mistakes import all_mistakes
from tutor.marking.verdicts import Verdict
from tutor.quiz.drilling import Drilling
from tutor.quiz.exam import Exam
from tutor.quiz.generator import FEATURES, FORMS, Request, generate
from tutor.quiz.questions import choice_question, verdict_on
from tutor.quiz.summary import summary
from tutor.quiz.tasks.brief import DEPTHS, Brief
from tutor.quiz.tasks.catalogue import TASKS, aimed_at, fresh_problem, task_stage, unspoiling_order
from tutor.refusal import Refusal
from tutor.views.plain_text import picture


def sitting_of(problem, task="build", **brief):
    return (Exam if brief.get("exam") else Drilling)("", [task_stage(task, problem, Brief(**brief))])


def say(sitting, *lines):
    for line in lines:
        sitting.say(line)
    return sitting.feedback


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("n", [6, 20])
def test_nothing_in_view_gives_away_the_answer_being_asked(linkage, n):
    problem = scattered(n, linkage=linkage, decimals=4)
    sitting = sitting_of(problem, parts=("sheet", "pair", "height", "row"))
    while not sitting.waiting:
        question, figures = sitting.question, sitting.scene().figures
        made = question.step + (question.skill in ("update", "measuring"))
        sheet = next(figure for figure in figures if isinstance(figure, SheetFigure))
        assert not sheet.lit and not any(sheet.is_smallest(a, b) for a in sheet.clusters for b in sheet.clusters)
        assert not any(isinstance(figure, Working) or figure.title == "Linkages" for figure in figures)
        for figure in figures:
            if isinstance(figure, TreeFigure):  # it holds only the merges made, and its axis ends at a round number
                assert len(figure.tree.merges) == made
                assert n > 15 or float(f"{figure.axis_top:.2g}") == pytest.approx(figure.axis_top)
        if question.skill == "pair":
            assert sheet.cursor is None and not sheet.leaving
        elif question.cell:
            assert sheet.text(*sheet.cursor) == "?"
            if question.skill == "measuring" or linkage not in ("single", "complete"):  # theirs is one of the old cells
                lines = [
                    *(line for figure in figures for line in picture(figure)),
                    *map(plain, sitting.scene().log or ()),
                ]
                assert not re.search(rf"\b{question.answer}\b", "\n".join(lines))
        sitting.say(question.answer)
    assert made == n - 2


def test_a_column_of_the_first_sheet_may_be_typed_at_once():
    sitting = sitting_of(bundled("five-points"))
    assert say(sitting, "2 8 10 16").text == "All 4 are right."


def test_plain_can_ask_less_and_look_back(run):
    text = run("quiz", "five-bacteria", "--plain", typed="a b\nask less\na e\nback\n")[1]
    assert "pairs and heights only" in text and "Earlier: Which two clusters merge next? a e" in text


def test_hints_climb_from_the_rule_to_the_cells_to_the_formula_to_the_answer():
    sitting = sitting_of(bundled("unequal-sizes", linkage="average"), "new-row", given=[(0, 1)])
    assert "weighted by cluster size" in say(sitting, "hint").text
    assert not sitting.scene().figures[0].lit
    assert "d(A+B, D), d(C, D)" in say(sitting, "hint").text
    assert sitting.scene().figures[0].lit == ((4, 3), (2, 3))
    assert "(2·19 + 1·13) / 3" in say(sitting, "hint").text
    assert "The answer is 17" in say(sitting, "hint").text
    assert sitting.outcomes[0].mastery == 0


def test_a_tie_goes_on_from_the_learners_choice():
    sitting = sitting_of(bundled("tie"), parts=DEPTHS["heights"])
    say(sitting, "c b", "2", "a b", "4", "7")
    assert say(sitting, "") is None and sitting.is_over and all(outcome.mastery == 1 for outcome in sitting.outcomes)


def test_an_exam_says_nothing_goes_on_from_the_learners_numbers_and_carries_them():
    sitting = sitting_of(bundled("unequal-sizes", linkage="average"), exam=True, parts=("pair", "height", "row"))
    assert say(sitting, "a b", "2", "6", "22") is None
    assert sitting.scene().figures[0].text(4, 3) == "22"
    assert "no hints" in say(sitting, "hint").text
    say(sitting, "a c", "6", "19", "19")
    assert [outcome.verdict.kind for outcome in sitting.outcomes][3:] == [
        "wrong",
        "right",
        "right",
        "carried",
        "carried",
    ]
    assert summary("", sitting.outcomes, exam=True).sentence.startswith("Finished: 7 of 8")


def test_an_unreadable_or_coarse_answer_costs_nothing_even_in_an_exam():
    sitting = sitting_of(of_points([0, 5.33, 20]), exam=True)
    say(sitting, "five", "5.3")
    assert sitting.outcomes[0].mastery == 1
    sitting = sitting_of(of_points([0, 5.33, 20]))
    assert "another digit" in say(sitting, "5").text
    say(sitting, "5.33")
    assert sitting.outcomes[0].mastery == 1


def test_a_large_set_asks_a_few_cells_a_merge():
    sitting = sitting_of(bundled("us-arrests"), merges=2)
    while sitting.question:
        sitting.say(sitting.question.answer)
    assert [outcome.skill for outcome in sitting.outcomes] == ["measuring"] * 3 + (
        ["pair", "height"] + ["update"] * 3
    ) * 2


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("linkage", LINKAGES)
def test_every_kind_of_question_accepts_its_own_answer_and_explains_the_others(task, linkage):
    sitting = sitting_of(fresh_problem(task, Request(linkage=linkage), 3), task, seed=3)
    while question := sitting.question:
        sitting.scene()
        if not sitting.waiting:
            assert question.hints() and question.judge(question.answer).kind == "right"
            for text in likely_answers(question):
                verdict = verdict_on(question, text)
                assert verdict.credited or verdict.words
                assert set(verdict.mistakes) <= set(all_mistakes())
        sitting.say(question.answer)
    assert sitting.outcomes


@pytest.mark.parametrize(
    ("problem", "task", "brief", "lines", "mistake"),
    [
        (bundled("five-points"), "next-pair", {}, ["a e"], "largest-pair"),
        (bundled("four-dots"), "next-pair", {"given": [(0, 1)]}, ["a c"], "grew-newest"),
        (bundled("five-similarities"), "next-pair", {}, ["p1 p2"], "similarity-reversed"),
        (bundled("five-points"), "next-pair", {"given": [(0, 1), (2, 3)]}, ["c e", "6"], "branch-length"),
        (bundled("five-points"), "count", {"height": 5}, ["2"], "skipped-singletons"),
        (bundled("four-dots"), "count", {"height": 1.5}, ["2"], "counted-merges"),
        (bundled("five-points"), "clusters", {"k": 3}, ["a b | c d"], "skipped-singletons"),
        (bundled("five-points"), "root-height", {}, ["2"], "first-row"),
        (bundled("five-divisive"), "divisive", {}, ["10", "5.4"], "counted-itself"),
        (bundled("inversion"), "first-sheet", {}, ["10", "14"], "wrong-metric"),
    ],
)
def test_mistakes_outside_the_row_merge_are_named(problem, task, brief, lines, mistake):
    sitting = sitting_of(problem, task, **brief)
    say(sitting, *lines[:-1])
    assert mistake in sitting.question.judge(lines[-1]).mistakes


def test_either_of_two_tied_merges_may_be_undone():
    question = sitting_of(bundled("five-points"), "clusters", k=4).question
    assert [question.judge(text).kind for text in ("ab|c|d|e", "a|b|cd|e", "a|bc|d|e")] == ["right", "right", "wrong"]


def test_exactly_one_of_the_four_dendrograms_is_right_even_with_a_tie():
    question = sitting_of(bundled("tie"), "dendrogram").question
    trees = [figure.tree for figure in question.scene().figures[1:]]
    right = [bundled("tie").starting_with([pair]).tree for pair in ((0, 1), (1, 2))]
    assert [any(map(tree.same_tree, right)) for tree in trees] == [question.judge(str(i)).credited for i in range(1, 5)]


@pytest.mark.parametrize("mistake", all_mistakes())
def test_each_mistake_has_a_fresh_problem_aimed_at_it(mistake):
    task, request = aimed_at([mistake], "complete")
    assert sitting_of(fresh_problem(task, request, 1), task, seed=1).question


def test_a_seed_gives_the_same_problem_everywhere():
    assert generate(Request(), 7).points.tolist() == [[7, 9], [10, 3], [8, 5], [4, 5], [10, 0]]


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("form", FORMS[:3])
@pytest.mark.parametrize("n", [4, 6, 15])
def test_a_default_problem_has_whole_numbers_no_ties_and_an_unequal_merge(linkage, form, n):
    problem = generate(Request(n, linkage, form), n)
    tree = problem.tree
    assert (problem.data.values == np.round(problem.data.values)).all()
    assert not any(merge.tied for merge in tree.merges) and problem.numbers(0).decimals == 2
    assert any(tree.sizes[merge.left] != tree.sizes[merge.right] for merge in tree.merges[:-1])


@pytest.mark.parametrize("feature", FEATURES)
@pytest.mark.parametrize("n", [5, 10])
def test_a_feature_is_forced(feature, n):
    problem = generate(Request(n, feature=feature), 1)
    single, complete = (problem.but(linkage=name).tree for name in ("single", "complete"))
    assert {
        "tie": any(merge.tied for merge in problem.tree.merges),
        "equal-heights": (np.diff(problem.tree.heights) == 0).any(),
        "inversion": (np.diff(problem.tree.heights) < 0).any(),
        "chaining": single.z[:, 3].tolist() == list(range(2, n + 1)),
        "linkages-disagree": not single.same_shape(complete),
    }[feature]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        (Request(linkage="ward", feature="inversion"), "never"),
        (Request(form="line", feature="inversion"), "line"),
        (Request(3), "4 to 15"),
        (Request(99), "pencil"),
    ],
)
def test_an_impossible_request_is_refused_with_the_reason(request_, words):
    with pytest.raises(Refusal, match=words):
        generate(request_, 1)


def test_an_exam_on_heights_alone_shows_only_the_first_sheet_and_charges_a_habit_once():
    sitting = sitting_of(bundled("five-bacteria", linkage="average"), exam=True, parts=DEPTHS["heights"])
    say(sitting, "a b", "17", "a e", "21")
    sheet, tree, *_ = sitting.scene().figures
    assert (sheet.clusters, tree.tree.heights.tolist()) == ([0, 1, 2, 3, 4], [17, 21])
    say(sitting, "a c", "21", "28")
    assert [outcome.verdict.kind for outcome in sitting.outcomes][3:] == ["wrong", "carried", "carried", "carried"]


def test_a_wrong_height_in_an_exam_goes_on_the_tree_and_leaves_the_given_sheet_alone():
    sitting = sitting_of(bundled("five-bacteria", linkage="average"), exam=True, parts=("height",))
    sitting.say("99")
    sheet, tree, *_ = sitting.scene().figures
    assert (sheet.title, sheet.text(0, 1), tree.tree.heights.tolist()) == ("The first sheet", "17", [99])


def test_an_exam_on_heights_marks_two_scales_as_check_does():
    sitting = sitting_of(bundled("five-bacteria", linkage="average"), exam=True, parts=DEPTHS["heights"])
    say(sitting, "a b", "8.5", "a e", "22", "c d", "28", "33")
    assert [outcome.verdict.mistakes for outcome in sitting.outcomes if not outcome.earns] == [("changed-scale",)]


def test_a_second_wrong_try_brings_the_next_hint_unasked():
    sitting = sitting_of(bundled("unequal-sizes", linkage="average"), "new-row", given=[(0, 1)])
    assert "Hint" not in say(sitting, "16").text
    assert "Hint 1: Average the two old cells" in say(sitting, "15").text


def test_a_divisive_exam_goes_on_from_the_learners_own_numbers():
    sitting = sitting_of(bundled("five-divisive"), "divisive", exam=True)
    sitting.say("99")
    asked = re.search(r"from (\w+)", sitting.question.prompt)[1]
    sitting.say("77")
    assert "77" in "".join(picture(next(f for f in sitting.scene().figures if isinstance(f, Table))))
    sitting.say(asked)
    assert sitting.outcomes[2].verdict.credited
    while "Split 2" not in sitting.question.unspoiled.replace("split", "Split"):
        sitting.say(sitting.question.answer)
    assert next(f for f in sitting.scene().figures if isinstance(f, TreeFigure)).tree.heights.max() == 99


def test_questions_that_show_the_tree_come_after_those_that_ask_for_it():
    assert unspoiling_order(["z-row", "count", "dendrogram", "build"]) == ["build", "dendrogram", "z-row", "count"]


def test_advice_on_an_unexplained_number_is_on_the_scale_that_was_asked_for():
    def advice(task, **settings):
        return sitting_of(bundled("three-groups", **settings), task).question.judge("1234.56").words

    assert "ΔSSE is a·b/(a + b) times" in advice("sse")
    assert advice("between", linkage="centroid", heights="squared").endswith("Here it is written squared.")


@pytest.mark.parametrize(
    ("typed", "kind"),
    [("A B", "right"), ("b, a", "right"), ("BA", "right"), ("c a+b", "wrong"), ("C and D", "wrong"), ("A D", "again")],
)
def test_a_choice_of_pair_is_typed_as_any_pair_is(typed, kind):
    options = [("A+B and C", Verdict("wrong")), ("A and B", Verdict("right")), ("C and D", Verdict("wrong"))]
    assert choice_question("pair", "Which?", options).judge(typed).kind == kind
