"""Each bundled dataset shows what the catalogue says that it shows, by SciPy's account."""

from importlib.resources import files
from itertools import product

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, cut_tree, fcluster, linkage
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.stats import zscore
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score, silhouette_score

from tutor.data.bundled import catalogue
from tutor.data.load import load

USUAL = ("single", "complete", "average", "ward")


def sheet(name, metric="euclidean"):
    dataset = load(name)
    if dataset.kind == "points":
        return pdist(dataset.values, metric)
    return squareform(1 - dataset.values if dataset.kind == "similarities" else dataset.values)


def heights(name, method):
    return linkage(sheet(name), method)[:, 2].tolist()


def halves(distances, method):
    """The k = 2 cut, as one digit for each row."""
    return "".join(map(str, cut_tree(linkage(distances, method), 2).ravel()))


def has_tie(distances, method):
    """Whether breaking ties at random ever changes the merges or their order."""
    noise = np.random.default_rng(0).uniform(-1e-7, 1e-7, (20, len(distances)))
    return len({linkage(distances + nudge, method)[:, :2].tobytes() for nudge in noise}) > 1


def test_the_catalogue_lists_every_file_in_teaching_order():
    stored = {path.name.removesuffix(".csv") for path in files("tutor.exercises").joinpath("datasets").iterdir()}
    assert set(catalogue()) == stored
    assert next(iter(catalogue())) == "five-points"


@pytest.mark.parametrize("name", catalogue())
def test_each_dataset_is_read_without_doubt_and_described_briefly(name):
    assert "--" not in " ".join(load(name).notes)
    assert len(catalogue()[name].shows) <= 70


@pytest.mark.parametrize(
    ("name", "method", "expected"),
    [
        ("four-dots", "single", [1, 2, 4]),
        ("four-dots", "average", [1, 2, 5.5]),
        ("four-dots", "complete", [1, 2, 7]),
        ("four-dots", "ward", [1, 2, 7.7782]),
        ("five-points", "complete", [2, 2, 8, 16]),
        ("five-points", "single", [2, 2, 6, 6]),
        ("five-points", "average", [2, 2, 7, 10.3333]),
        ("five-points", "weighted", [2, 2, 7, 11.5]),
        ("warehouses", "complete", [0.3606, 0.5, 0.7071, 0.8062, 10.1833]),
        ("unequal-sizes", "average", [2, 6, 17]),
        ("unequal-sizes", "weighted", [2, 6, 16]),
        ("inversion", "centroid", [10, 9]),
        ("five-bacteria", "average", [17, 22, 28, 33]),
        ("five-bacteria", "weighted", [17, 22, 28, 35]),
        ("italian-cities", "single", [138, 219, 255, 268, 295]),
        ("tan-six", "single", [0.11, 0.14, 0.15, 0.15, 0.22]),
        ("five-similarities", "complete", [0.02, 0.36, 0.45, 0.9]),
        ("five-divisive", "complete", [2, 3, 5, 10]),
        ("islr-four", "complete", [0.3, 0.45, 0.8]),
    ],
)
def test_heights_are_the_reference_ones(name, method, expected):
    assert heights(name, method) == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("name", ["chain", "outlier", "loud-column", "word-counts", "greedy", "unequal-sizes", "pets"])
def test_pencil_sets_have_no_ties(name):
    assert not any(has_tie(sheet(name), method) for method in USUAL)


def test_pencil_sets_have_no_ties_under_the_setting_that_they_teach():
    sheets = [sheet("pets", "jaccard"), sheet("word-counts", "cosine"), pdist(zscore(load("loud-column").values))]
    assert not any(has_tie(distances, method) for distances in sheets for method in USUAL[:3])


@pytest.mark.parametrize(
    ("name", "metric", "method", "expected"),
    [
        ("warehouses", "euclidean", "complete", "000111"),
        ("chain", "euclidean", "complete", "000011"),
        ("word-counts", "euclidean", "average", "0101"),
        ("word-counts", "cosine", "average", "0011"),
        ("pets", "jaccard", "complete", "000111"),
        ("islr-four", "euclidean", "single", "0001"),
        ("islr-four", "euclidean", "complete", "0011"),
    ],
)
def test_cuts_in_two_are_the_promised_ones(name, metric, method, expected):
    assert halves(sheet(name, metric), method) == expected


def test_floats_hide_the_first_tie_of_the_warehouses():
    first, second = np.sort(sheet("warehouses"))[:2]
    assert first != second
    assert first == pytest.approx(second)


def test_three_groups_give_the_reference_distances():
    dataset = load("three-groups")
    merged, other = dataset.values[:4], dataset.values[4:]
    assert dataset.classes == tuple("AABBKKK")
    assert cdist(merged, other).mean() == pytest.approx(3.043004)
    assert np.sqrt(2 * 12 / 7) * np.linalg.norm(merged.mean(0) - other.mean(0)) == pytest.approx(5.327378)


def test_the_two_sides_of_the_tie_give_different_cuts():
    nudge = np.eye(6)[0] * 1e-9
    assert halves(sheet("tie") - nudge, "complete") != halves(sheet("tie") + nudge, "complete")


def test_single_linkage_adds_one_point_at_a_time_to_the_chain():
    assert linkage(sheet("chain"), "single")[:, 3].tolist() == [2, 3, 4, 5, 6]


def test_the_outlier_tears_a_member_away_only_under_complete_linkage():
    assert [halves(sheet("outlier"), method) for method in ("complete", "single", "average")] == [
        "00111",
        "01111",
        "01111",
    ]


@pytest.mark.parametrize("method", USUAL)
def test_only_scaling_finds_the_classes_behind_the_loud_column(method):
    dataset = load("loud-column")
    assert dataset.classes == ("young",) * 3 + ("old",) * 3
    assert halves(pdist(zscore(dataset.values)), method) == "000111" != halves(sheet("loud-column"), method)


def test_ward_misses_the_best_partition_of_the_greedy_set():
    points = load("greedy").values

    def sse(cut):
        sides = np.array(list(cut))
        return sum(points[sides == side].var() * (sides == side).sum() for side in set(cut))

    assert min(map(sse, product("01", repeat=len(points)))) < sse(halves(sheet("greedy"), "ward")) - 1


@pytest.mark.parametrize(
    ("method", "cophenetic", "silhouette", "calinski_harabasz", "sizes"),
    [
        ("ward", 0.9383, 0.7832, 1415.69, [83, 83]),
        ("complete", 0.9240, 0.7742, 1302.10, [81, 85]),
        ("average", 0.9443, 0.7832, 1415.69, [83, 83]),
        ("single", 0.8054, 0.1214, 1.84, [1, 165]),
    ],
)
def test_the_bridge_gives_the_reference_scores(method, cophenetic, silhouette, calinski_harabasz, sizes):
    points = load("bridge").values
    tree = linkage(points, method)
    cut = fcluster(tree, 2, "maxclust")
    assert round(cophenet(tree, pdist(points))[0], 4) == cophenetic
    assert round(silhouette_score(points, cut), 4) == silhouette
    assert round(calinski_harabasz_score(points, cut), 2) == calinski_harabasz
    assert sorted(np.bincount(cut)[1:]) == sizes


@pytest.mark.parametrize(("method", "agreement"), [("single", 1.0), ("ward", 0.403)])
def test_only_single_linkage_recovers_the_moons(method, agreement):
    assert round(adjusted_rand_score(load("moons").classes, list(halves(sheet("moons"), method))), 3) == agreement


def test_assault_drowns_the_other_arrest_columns():
    dataset = load("us-arrests")
    assert (dataset.columns, len(sheet("us-arrests"))) == (("Murder", "Assault", "UrbanPop"), 1225)
    assert np.corrcoef(sheet("us-arrests"), pdist(dataset.values[:, [1]]))[0, 1] > 0.99
