import re

import pytest

from tests.problems import bundled, of_points, scattered
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.metrics import METRICS
from tutor.explain.figures import plain
from tutor.explain.narration import tree_change
from tutor.explain.numbers import Numbers
from tutor.explain.panels import true_worker
from tutor.explain.replay import Replay
from tutor.marking.typed_numbers import readings
from tutor.refusal import Refusal


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("heights", ["plain", "half", "squared", "similarity", "sse"])
def test_every_printed_formula_works_out_to_its_printed_result(linkage, heights):
    heights = "plain" if heights == "sse" and linkage != "ward" else heights
    problem = scattered(6, linkage=linkage, heights=heights, decimals=6)
    worker = true_worker(problem)
    for step in range(4):
        for cell in Replay(problem).at(3 * step + 3).new_cells:
            rule, formula, (definition, *_) = (
                worker.plain_rule(cell),
                worker.lance_williams(cell),
                worker.definition(cell),
            )
            shown = readings(rule.result)[0].value
            assert [readings(plain(line.parts))[0].value for line in (rule, formula)] == pytest.approx(
                [shown] * 2, abs=1e-3
            )
            assert readings(definition.result)[0].value == pytest.approx(shown, abs=2e-6)


@pytest.mark.parametrize("metric", METRICS)
def test_the_working_of_a_first_cell_works_out_to_that_cell(metric):
    points = [[1, 0, 1, 1], [0, 1, 1, 0]] if metric in ("jaccard", "hamming") else [[1, -2, 3.5], [4, 2, -1]]
    problem = of_points(points, metric=metric)
    last = true_worker(problem).origin((0, 1))[-1]
    assert readings(re.sub(r"\|([^|]+)\|", r"abs(\1)", plain(last.parts)))[0].value == pytest.approx(
        problem.first[0, 1], abs=1e-3
    )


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
