from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist, squareform

from tests.learners import defined
from tests.problems import bundled, of_points, scattered
from tutor.clustering import definitions, monitor
from tutor.clustering.candidates import survey
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.metrics import METRICS

crowded_points = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=9)


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize(("n", "columns"), [(2, 1), (9, 1), (150, 3), (60, 40)])
def test_z_equals_scipys_on_tie_free_data(linkage, n, columns):
    problem = scattered(n, columns, seed=n, linkage=linkage)
    np.testing.assert_allclose(problem.tree.z, hierarchy.linkage(problem.points, linkage), rtol=1e-9)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("columns", [3, 30])
def test_each_metric_equals_scipys(metric, columns):
    points = np.random.default_rng(1).normal(size=(70, columns))
    points = (points > 0) * 1.0 if metric in ("jaccard", "hamming") else points
    points = np.abs(points) if metric == "braycurtis" else points
    sheet = METRICS[metric].sheet(points)
    np.testing.assert_allclose(sheet, squareform(pdist(points, metric.replace("manhattan", "cityblock"))), atol=1e-12)
    assert (sheet == sheet.T).all()


def test_wide_points_far_from_the_origin_keep_their_small_distances():
    points = np.random.default_rng(2).normal(size=(20, 50)) * 1e-3 + np.repeat([0, 1e6], 10)[:, None]
    points[3] = points[4]
    np.testing.assert_allclose(METRICS["euclidean"].sheet(points), squareform(pdist(points)), rtol=1e-10)


@pytest.mark.parametrize("linkage", LINKAGES)
@given(points=crowded_points, unit=st.sampled_from([1, 0.1]))
def test_among_ties_and_duplicates_each_merge_is_the_first_true_minimum(linkage, points, unit):
    problem = of_points(np.array(points) * unit, linkage=linkage)
    nested, first = list(range(problem.n)), problem.first.tolist()
    for step, merge in enumerate(problem.tree.merges):
        pairs = combinations(problem.tree.clusters_after(step).tolist(), 2)
        cells = {(a, b): defined(linkage, first, nested[a], nested[b]) for a, b in pairs}
        smallest = [pair for pair, cell in cells.items() if cell <= min(cells.values()) + 1e-7]
        assert (merge.pair, merge.tied) == (smallest[0], len(smallest) > 1)
        assert problem.history.tied_pairs(step) == smallest
        assert [problem.history.cell(*pair) for pair in cells] == pytest.approx(list(cells.values()), abs=1e-7)
        nested.append((nested[merge.left], nested[merge.right]))


@pytest.mark.parametrize("linkage", LINKAGES)
@given(points=crowded_points, chance=st.randoms(use_true_random=False))
def test_given_merges_are_made_first_at_the_height_that_the_definition_gives(linkage, points, chance):
    problem, standing, path = of_points(points, linkage=linkage), list(range(len(points))), []
    while len(standing) > 1:
        path.append(tuple(chance.sample(standing, 2)))
        standing = [cluster for cluster in standing if cluster not in path[-1]] + [len(points) + len(path) - 1]
    tree = problem.starting_with(path).tree
    assert [set(merge.pair) for merge in tree.merges] == [set(pair) for pair in path]
    for merge in tree.merges:
        groups = [definitions.group_of(tree, side, problem.linkage) for side in merge.pair]
        for coordinates in (problem.points, None):
            direct = definitions.by_definition(problem.linkage, problem.first, *groups, coordinates)
            assert merge.height == pytest.approx(direct, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "linkage", "heights"),
    [
        ("four-dots", "single", [1, 2, 4]),
        ("four-dots", "average", [1, 2, 5.5]),
        ("four-dots", "ward", [1, 2, 7.7782]),
        ("five-points", "complete", [2, 2, 8, 16]),
        ("five-points", "average", [2, 2, 7, 10.3333]),
        ("five-points", "weighted", [2, 2, 7, 11.5]),
        ("warehouses", "complete", [0.3606, 0.5, 0.7071, 0.8062, 10.1833]),
        ("tan-six", "single", [0.11, 0.14, 0.15, 0.15, 0.22]),
        ("tan-six", "weighted", [0.11, 0.14, 0.185, 0.25625, 0.29375]),
        ("five-similarities", "average", [0.02, 0.255, 0.443333, 0.6475]),
        ("five-bacteria", "average", [17, 22, 28, 33]),
        ("five-bacteria", "weighted", [17, 22, 28, 35]),
        ("italian-cities", "average", [138, 219, 333.5, 347.5, 680.777778]),
        ("islr-four", "complete", [0.3, 0.45, 0.8]),
        ("inversion", "centroid", [10, 9]),
    ],
)
def test_published_examples_come_out(name, linkage, heights):
    assert bundled(name, linkage=linkage).tree.heights == pytest.approx(heights, abs=5e-5)


def test_the_row_merge_of_three_groups_agrees_with_its_published_values():
    path = [(0, 1), (2, 3), (4, 5), (9, 6), (7, 8)]
    roots = [bundled("three-groups", linkage=name).starting_with(path).tree.heights[-1] for name in ("average", "ward")]
    assert roots == pytest.approx([3.043004, 5.327378], abs=1e-6)


def test_ties_that_floats_hide_are_found():
    assert of_points([0.1, 0.2, 0.3]).tree.merges[0][:2] == (0, 1)
    assert bundled("warehouses").tree.merges[0].tied
    assert of_points([[1, 1], [2, 2], [1, 0]], metric="cosine").tree.merges[0].height == 0


def test_the_survey_gives_each_linkages_heights_and_pick():
    problem = bundled("five-points")
    candidates = survey(problem.first, problem.history, problem.linkages)
    assert candidates.heights["complete"][2] == [8, 10, 16]
    assert candidates.heights["ward"][2] == pytest.approx([8.08, 11.31, 17.32], abs=0.005)
    assert candidates.picks["single"][2].rival is not None


def test_a_watcher_sees_progress_and_can_stop_the_work():
    problem, seen = scattered(400), []

    def watch(done):
        seen.append(done)
        if done > 0.5:
            raise KeyboardInterrupt

    with monitor.watched_by(watch), pytest.raises(KeyboardInterrupt):
        _ = problem.history
    assert seen == sorted(seen) and len(seen) > 2
