"""UPGMA as biology sets it, from outside: right work passes, and each slip is named."""

import random
from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform

from tests.problems import bundled
from tutor.quiz.generator import Request
from tutor.quiz.questions import in_full, verdict_on
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import fresh_problem, task_stage


def asked(task, problem, seed=0):
    return in_full(task_stage(task, problem, Brief(seed=seed)).script, {})


def test_the_solution_and_its_tree_give_each_branch_length(run):
    text = run("solve", "five-bacteria", "--linkage", "upgma", "--heights", "half")[1]
    assert "(((a:8.5,b:8.5):2.5,e:11):5.5,(c:14,d:14):2.5);" in text
    drawn = text[text.index("Tree, with branch lengths") : text.index("The branches")]
    assert [drawn.count(f"─{length}─") for length in (8.5, 11, 14, 2.5, 5.5)] == [2, 1, 2, 2, 1]


def test_branch_lengths_are_marked_and_their_slips_named():
    questions = {q.prompt.split()[-1]: q for q in asked("branch-lengths", bundled("five-bacteria", linkage="average"))}
    assert {name: q.answer for name, q in questions.items()} == {
        "c?": "14",
        "a+b?": "2.5",
        "a+b+e?": "5.5",
        "c+d?": "2.5",
    }
    found = [questions["a+b+e?"].judge(text).mistakes for text in ("11/2", "16.5")]
    assert found == [(), ("node-height",)] and questions["c?"].judge("28").mistakes == ("not-halved",)


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("((d:14, c:14):2.5, (e:11, (b:8.5, a:8.5):2.5):5.5)", "right", ""),
        ("(((A:8.5,B:8.5):2.5,E:11.0):5.5,(C:14,D:14):2.5):0;", "right", ""),
        ("(((a:17,b:17):5,e:22):11,(c:28,d:28):5);", "wrong", "before halving"),
        ("(((a:8.5,b:8.5):11,e:11):16.5,(c:14,d:14):16.5);", "wrong", "upper node's height"),
        ("(((a,e),b),(c,d));", "wrong", "a and e"),
        ("((a,b,e),(c,d));", "wrong", "a+b"),
        ("(((a,b),e),(c,d));", "again", "length"),
        ("(((a,b),e),(c,d);", "again", "bracket"),
        ("((a,b),(c,d));", "again", "5 tips"),
    ],
)
def test_newick_is_judged_by_its_clusters_and_lengths(text, kind, words):
    (question,) = asked("newick", bundled("five-bacteria", linkage="average", heights="half"))
    verdict = verdict_on(question, text)
    assert verdict.kind == kind and words in verdict.words


def test_newick_needs_no_lengths_where_heights_are_not_halved():
    (question,) = asked("newick", bundled("five-bacteria", linkage="average"))
    right = ["((c,d),(e,(a,b)))", "(((a:17,b:17):5,e:22):11,(c:28,d:28):5);", "(((a:8.5,b:8.5),e),(c,d))"]
    assert all(question.judge(text).credited for text in right)
    assert not question.judge("(((a:8,b:9),e),(c,d))").credited


def test_a_sheet_is_ultrametric_just_when_upgma_gives_it_back():
    answers = set()
    for seed in range(30):
        problem = fresh_problem("ultrametric", Request(), seed)
        (question,), cells = asked("ultrametric", problem, seed), squareform(problem.first)
        holds = np.allclose(cophenet(linkage(cells, "average")), cells)
        answers.add(holds)
        assert question.judge("Yes").credited == holds and verdict_on(question, "no").kind == "again"
        for triple in combinations(range(problem.n), 3):
            *_, middle, largest = sorted(problem.first[pair] for pair in combinations(triple, 2))
            named = "no, " + " ".join(problem.labels[point] for point in triple)
            assert question.judge(named).credited == (middle != largest)
    assert answers == {True, False}


def test_two_trees_are_the_same_just_when_their_clusters_are():
    answers = set()
    for seed in range(30):
        (question,) = asked("same-trees", fresh_problem("same-trees", Request(6), seed), seed)
        trees = [figure.tree for figure in question.scene().figures]
        clusters = [{frozenset(tree.members(node).tolist()) for node in range(11)} for tree in trees]
        answers.add(clusters[0] == clusters[1])
        assert question.judge("yes").credited == (clusters[0] == clusters[1]) != question.judge("no").credited
        assert trees[0].leaf_order.tolist() != trees[1].leaf_order.tolist() or clusters[0] != clusters[1]
    assert answers == {True, False}


def test_going_on_from_given_clusters_that_the_linkage_would_not_make(run):
    options = ["five-bacteria", "--linkage", "average", "--given", "{a, c}, {b}, {d, e}"]
    heights = [line.split(",")[2] for line in run("solve", *options, "--format", "z")[1].splitlines()]
    assert list(map(float, heights)) == [21, 43, (17 + 30) / 2, pytest.approx((31 + 23 + 34 + 21 + 28 + 39) / 6)]
    right = run("quiz", *options, "--plain", typed="23.5\n30.25\n27.5\na b\n29.33\na d\n")[1]
    assert "so far leave a+c, b and d+e" in right and right.count("Right") == 6
    assert "complete" in run("quiz", *options, "--plain", "--seed", 1, typed="30\n")[1].lower()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("3/8", "Right"),
        ("3", "count of sites"),
        ("0.625", "match"),
        ("0.3", "every site"),
        ("0.5", "gap as a difference"),
    ],
)
def test_a_distance_between_sequences_is_diagnosed(run, tmp_path, typed, words):
    (tmp_path / "two.fasta").write_text(">a\nACGTTGCAAC\n>b\nTCGA--CATC\n")
    assert words in run("quiz", "two.fasta", "--questions", "between", "--plain", typed=f"{typed}\n")[1]


def test_generated_sequences_can_be_set_and_solved(run):
    table = run("generate", "--form", "sequences", "--linkage", "UPGMA", "--seed", 3)[1]
    codes = [list(line.split(",")[1].encode()) for line in table.splitlines()[1:]]
    z = run("solve", "-", "--linkage", "average", "--format", "z", typed=table)[1]
    heights = [float(line.split(",")[2]) for line in z.splitlines()]
    assert heights == pytest.approx(linkage(pdist(codes, "hamming"), "average")[:, 2])


@pytest.mark.parametrize(
    ("known", "own"),
    [("UPGMA", "average"), ("wpgma", "weighted"), ("McQuitty", "weighted"), ("ward.D2", "ward"), ("MIN", "single")],
)
def test_a_linkage_goes_by_the_names_that_people_know(run, known, own):
    assert run("solve", "tan-six", "--linkage", known) == run("solve", "tan-six", "--linkage", own)


def test_the_advice_on_ward_d_gives_rs_heights(run):
    status, _, advice = run("solve", "islr-four", "--linkage", "ward.D")
    options = "--input squared --linkage ward --heights squared"
    assert status == 2 and options in advice
    # Ward's coefficients on the plain cells: 0.3, then 0.45, then (3·0.5 + 3·0.9 − 2·0.45) / 4.
    assert '"height": 0.82' in run("solve", "islr-four", *options.split(), "--format", "json")[1]


def test_bray_curtis_agrees_with_scipy_and_refuses_negative_amounts(run):
    draws = random.Random(2)
    rows = [[draws.randint(0, 4) + (column == 0) for column in range(4)] for _ in range(6)]
    z = run("solve", "-", "--metric", "Bray-Curtis", "--linkage", "single", "--format", "z", typed=str(rows))[1]
    heights = [float(line.split(",")[2]) for line in z.splitlines()]
    assert heights == pytest.approx(linkage(pdist(rows, "braycurtis"))[:, 2])
    assert "negative" in run("solve", "-", "--metric", "braycurtis", typed="4 -1\n2 2")[2]


@pytest.mark.parametrize(
    ("tree", "status"),
    [
        ("(((a:8.5,b:8.5):2.5,e:11):5.5,(c:14,d:14):2.5);", 0),
        ("(((a:8.5,b:8.5):11,e:11):5.5,(c:14,d:14):2.5);", 1),
        ("(((a:8.5,b:8.5):2.5,e:11):5.5,(c:14,d:14):9);", 1),
        ("(((a:8.5,b:9.5):2.5,e:11):5.5,(c:14,d:14):2.5);", 1),
    ],
)
def test_check_reads_every_branch_of_a_newick_tree(run, tree, status):
    assert run("check", "five-bacteria", tree, "--linkage", "upgma", "--heights", "half")[0] == status
