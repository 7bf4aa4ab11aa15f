import pytest

from tests.problems import bundled, of_points, scattered
from tutor.clustering.linkages import LINKAGES
from tutor.explain.narration import tree_change
from tutor.explain.numbers import Numbers
from tutor.explain.panels import true_worker
from tutor.explain.replay import Replay
from tutor.refusal import Refusal


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("heights", ["plain", "half", "squared", "similarity"])
def test_the_rule_the_formula_and_the_definition_agree(linkage, heights):
    problem = scattered(6, linkage=linkage, heights=heights, decimals=4)
    worker = true_worker(problem)
    for cell in (cell for step in range(4) for cell in Replay(problem).at(3 * step + 3).new_cells):
        assert {step.result for step in worker.origin(cell)[1:4]} == {worker.text(*cell)}


@pytest.mark.parametrize("linkage", LINKAGES.values(), ids=LINKAGES)
def test_an_entry_says_truly_whether_it_uses_z(linkage):
    assert linkage.uses_z == bool(linkage.coefficients(2, 1, 3).beta)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2, "2"),
        (5.5, "5.5"),
        (5.0001, "5.00"),
        (0.185, "0.19"),
        (-1.5, "−1.5"),
        (0.00312, "0.00312"),
        (3.1e-7, "3.1e-7"),
        (1.234e12, "1.23e12"),
        (0, "0"),
    ],
)
def test_numbers_are_written_as_people_write_them_and_never_as_a_false_zero(value, text):
    assert Numbers().text(value) == text


def test_decimals_grow_until_the_smallest_cell_stands_apart():
    assert of_points([0, 1.001, 2.003, 9]).numbers(0).decimals == 3
    assert of_points([0, 1.001, 2.003, 9], decimals=1).numbers(0).decimals == 1
    large = scattered(300)
    sheet = sorted(set(large.history.sheet(5).ravel().tolist()))
    assert large.numbers(5).text(sheet[1]) != large.numbers(5).text(sheet[2])


def test_the_other_side_of_a_tie_says_whether_the_tree_changes():
    forked, same = Replay(bundled("tie"), 1), Replay(bundled("five-points"), 1)
    assert "changes" in tree_change(forked.problem, forked.other_tie().problem)
    assert "is the same" in tree_change(same.problem, same.other_tie().problem)
    assert forked.other_tie().other_tie().pair == forked.pair


def test_an_added_point_is_scaled_by_the_original_cohort():
    problem = bundled("loud-column", scale="z")
    grown = problem.with_point("G", [90, 5000])
    assert (grown.points[:6] == problem.points).all()
    assert (grown.but(scale="range").points[:6].max(axis=0) == 1).all()


@pytest.mark.parametrize(
    ("points", "settings", "words"),
    [
        ([[1, 2], [3, 4]], {"linkage": "ward", "metric": "manhattan"}, "Euclidean"),
        ([[1, 2], [0, 0]], {"metric": "cosine"}, "Row 'B'"),
        ([[1, 1], [0, 2]], {"metric": "correlation"}, "Row 'A'"),
        ([[1, 0], [0, 2]], {"metric": "jaccard"}, "row 'B', column 'x1'"),
        ([1, 2], {"heights": "sse"}, "--linkage ward"),
        ([1e200, 0], {}, "unit"),
    ],
)
def test_what_cannot_be_clustered_is_refused_with_the_reason(points, settings, words):
    with pytest.raises(Refusal, match=words):
        of_points(points, **settings)
