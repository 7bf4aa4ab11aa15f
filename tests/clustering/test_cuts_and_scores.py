import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist
from sklearn import decomposition, metrics, preprocessing

from tests.problems import bundled, of_points, scattered
from tutor.clustering import cuts, scores
from tutor.clustering.divisive import averages, divide
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.partitions import best_partition
from tutor.clustering.projection import principal_plane
from tutor.clustering.scaling import SCALINGS, column_shares

crowded_points = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=10)


def membership(problem, k):
    return problem.tree.membership(cuts.cut_into(problem.tree, k))


@pytest.mark.parametrize("linkage", LINKAGES)
def test_cuts_and_scores_equal_scipys_and_scikit_learns(linkage):
    problem = scattered(80, 3, linkage=linkage)
    tree, groups, truth = problem.tree, membership(problem, 5), np.arange(80) % 3
    for height in np.quantile(tree.heights, [0, 0.3, 0.9, 1]):
        flat = hierarchy.fcluster(tree.z, height, "distance")
        assert metrics.rand_score(flat, tree.membership(cuts.cut_at(tree, height))) == 1
    correlation, cophenetic = hierarchy.cophenet(tree.z, pdist(problem.points))
    assert [tree.height(tree.joining(0, other)) for other in range(1, 80)] == pytest.approx(cophenetic[:79])
    assert scores.cophenetic_correlation(problem.first, tree) == pytest.approx(correlation)
    assert scores.silhouette(problem.first, groups) == pytest.approx(metrics.silhouette_score(problem.points, groups))
    expected = metrics.calinski_harabasz_score(problem.points, groups)
    assert scores.calinski_harabasz(problem.points, groups) == pytest.approx(expected)
    found, ((_, only_one), (only_other, both)) = (
        scores.agreement(groups, truth),
        metrics.pair_confusion_matrix(truth, groups),
    )
    assert found.rand == pytest.approx(metrics.rand_score(truth, groups))
    assert found.adjusted_rand == pytest.approx(metrics.adjusted_rand_score(truth, groups))
    assert found.jaccard == pytest.approx(both / (both + only_one + only_other))


@given(points=crowded_points, linkage=st.sampled_from(list(LINKAGES)))
def test_k_always_gives_k_clusters_and_a_line_gives_the_same_when_there_is_one(points, linkage):
    tree = of_points(points, linkage=linkage).tree
    by_lines = {tuple(cuts.cut_at(tree, height)) for height in (-1, *tree.heights)}
    for k in range(1, tree.n + 1):
        clusters, gap = cuts.cut_into(tree, k), cuts.line_for(tree, k)
        assert len(clusters) == k
        if gap:
            assert cuts.cut_at(tree, gap.middle).tolist() == clusters.tolist()
        elif k < tree.n:
            assert tuple(clusters) not in by_lines


def test_reference_cuts():
    assert [len(cuts.cut_at(bundled("four-dots").tree, height)) for height in (1.5, 3, 5, 8)] == [3, 2, 2, 1]
    assert cuts.largest_jump(bundled("warehouses").tree) == 2
    assert cuts.largest_jump(of_points([1, 1, 1, 1]).tree) is None


def test_an_undefined_score_says_why():
    problem = of_points([1, 1, 1])
    assert "equal" in scores.cophenetic_correlation(problem.first, problem.tree).why
    assert "two groups" in scores.silhouette(problem.first, membership(problem, 1)).why
    assert "spread" in scores.calinski_harabasz(problem.points, membership(problem, 2)).why
    assert "coordinates" in scores.calinski_harabasz(None, membership(problem, 2)).why


def test_scalings_equal_scikit_learns_and_a_constant_column_adds_nothing():
    points = np.column_stack([np.random.default_rng(0).normal(size=(9, 2)), np.full(9, 0.1)])
    for name, scaler in (("z", preprocessing.StandardScaler()), ("range", preprocessing.MinMaxScaler())):
        np.testing.assert_allclose(SCALINGS[name].apply(points, points), scaler.fit_transform(points), atol=1e-12)
    assert SCALINGS["z-sample"].apply(points, points).std(axis=0, ddof=1) == pytest.approx([1, 1, 0])


def test_column_shares_are_those_of_the_summed_distances():
    points = np.random.default_rng(0).normal(size=(12, 3)) * [1, 5, 2]
    for metric, theirs in (("euclidean", "sqeuclidean"), ("manhattan", "cityblock")):
        totals = np.array([pdist(points[:, [column]], theirs).sum() for column in range(3)])
        assert column_shares(points, metric) == pytest.approx(totals / totals.sum())


@pytest.mark.parametrize("columns", [4, 80])
def test_the_plane_holds_the_first_two_principal_components(columns):
    points = np.random.default_rng(0).normal(size=(60, columns)) * 0.9 ** np.arange(columns)
    (plane, share), theirs = principal_plane(points), decomposition.PCA(2).fit(points)
    assert share == pytest.approx(theirs.explained_variance_ratio_.sum())
    np.testing.assert_allclose(abs(plane), abs(theirs.transform(points)), atol=1e-6)


def test_enumeration_finds_the_partition_that_ward_misses():
    problem = bundled("greedy", linkage="ward")
    best = best_partition(problem.points, 2)
    assert (best.membership.tolist(), best.sse, best.tried) == ([0, 0, 1, 1], 20.5, 7)
    assert scores.within_sse(problem.points, membership(problem, 2)) > best.sse
    assert best_partition(scattered(8).points, 3).tried == 966  # the Stirling number S(8, 3)


def test_only_points_that_leave_their_group_are_movers():
    assert cuts.movers(np.array([0, 0, 0, 1, 1]), np.array([1, 1, 0, 0, 0])).tolist() == [2]


def test_diana_heights_equal_those_of_r():
    """From cluster::diana, on the bundled five-divisive and on scale(USArrests[, 1:3])."""
    assert [split.diameter for split in bundled("five-divisive").division.splits] == [10, 5, 3, 2]
    heights = [split.diameter for split in bundled("us-arrests", scale="z-sample").division.splits[:6]]
    assert heights == pytest.approx([5.660506668, 4.325086912, 3.638970743, 2.597290159, 2.533300682, 2.314555866])


@given(points=crowded_points)
def test_among_ties_each_diana_move_is_a_best_one_by_the_definition(points):
    first = of_points(points).first
    whole = [list(range(len(points)))]
    for split in divide(first).splits:
        members = split.members.tolist()
        assert split.diameter == pytest.approx(max(first[np.ix_(cluster, cluster)].max() for cluster in whole))
        for count in range(min(len(split.moved) + 1, len(members) - 1)):
            moved = list(split.moved[:count])
            rest = [point for point in members if point not in moved]
            gains = {p: first[p, rest].sum() / (len(rest) - 1) - first[p, moved].sum() / max(1, count) for p in rest}
            assert averages(first, split.members, moved).gains == pytest.approx(list(gains.values()), abs=1e-9)
            best = gains[split.moved[count]] if count < len(split.moved) else 0
            assert best >= max(gains.values()) - 1e-9
        whole.remove(members)
        whole += [side.tolist() for side in split.sides]
