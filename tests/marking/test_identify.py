"""The answers here come from SciPy, or are worked by hand."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore

from tests import trials
from tests.problems import bundled, of_points
from tutor.clustering.linkages import LINKAGES

POINTS = np.round(np.random.default_rng(4).normal(size=(15, 3)) * [1, 5, 20], 1)
BACTERIA = bundled("five-bacteria").first


@pytest.fixture
def identify(run):
    np.savetxt("points.csv", POINTS, delimiter=",", fmt="%g")

    def identify(data, answer, *options):
        answer = answer if isinstance(answer, str) else ", ".join(f"{height:.3f}" for height in answer)
        status, text, error = run("identify", data, answer, "--format", "json", *options)
        assert not error
        document = json.loads(text)
        assert status == (0 if document["matches"] else 1)
        return document["matches"] or [document["nearest"]], not status

    return identify


def settings(match):
    return " ".join([match["linkage"], match["metric"], match["scale"], match["heights"], *match["mistakes"]])


@pytest.mark.parametrize("name", LINKAGES)
def test_scipys_z_and_its_shuffled_heights_give_the_linkage_and_the_scaling(identify, run, name):
    z = linkage(zscore(POINTS, ddof=1), name)
    Path("z.txt").write_text(str(z), encoding="utf-8")
    for answer in ("z.txt", np.random.default_rng(0).permutation(z[:, 2])):
        (best, *_), fits = identify("points.csv", answer)
        assert (fits, settings(best)) == (True, f"{name} euclidean z-sample plain")
    again = run("solve", "points.csv", "--format", "z", *best["options"].split())[1]
    assert np.loadtxt(again.splitlines(), delimiter=",") == pytest.approx(z)


@pytest.mark.parametrize(
    ("data", "answer", "wanted", "kind"),
    [
        ("five-bacteria", "8.5, 11, 14, 17.5", "weighted euclidean none half", "distances"),
        ("five-bacteria", "heights: 33; 17; 28; 22", "average euclidean none plain", "distances"),
        (
            "five-bacteria",
            "((c:14,d:14):2.5,(e:11,(b:8.5,a:8.5):2.5):5.5);",
            "average euclidean none half",
            "distances",
        ),
        ("five-bacteria", "a b\na c\na e\na d", "single euclidean none plain", "distances"),
        (
            "five-bacteria",
            linkage(np.sqrt(squareform(BACTERIA)), "ward")[:, 2] ** 2,
            "ward euclidean none squared",
            "squared",
        ),
        ("five-bacteria", linkage(pdist(BACTERIA), "average")[:, 2], "average euclidean none plain", "points"),
        ("points.csv", linkage(POINTS, "average", "cityblock")[:, 2], "average manhattan none plain", "points"),
        ("points.csv", linkage(POINTS, "ward")[:, 2] ** 2 / 2, "ward euclidean none sse", "points"),
        (
            "points.csv",
            linkage(POINTS, "average", "sqeuclidean")[:, 2],
            "average euclidean none plain forgot-root",
            "points",
        ),
        (
            "points.csv",
            linkage(np.sqrt(pdist(POINTS)), "ward")[:, 2] ** 2,
            "ward euclidean none plain unsquared-update",
            "points",
        ),
        ("five-points", "2, 2, 7, 13.03", "average euclidean none plain swapped-digits", "points"),
        ("tie", "2, 4, 7", "complete euclidean none plain", "points"),
    ],
)
def test_the_simplest_method_comes_first(identify, data, answer, wanted, kind):
    (best, *_), fits = identify(data, answer)
    assert (fits, settings(best), best["input"]) == (True, wanted, kind)


def test_it_says_the_method_its_other_names_and_where_the_trees_part(run):
    status, text, _ = run("identify", "five-bacteria", "17 22 28 35", "--linkage", "average")
    assert status == 0 and text.startswith("This is WPGMA (weighted linkage).")
    for phrase in ("at merge 4", "at 35, where that has 33", "--linkage weighted", '"mcquitty"', "squareform"):
        assert phrase in " ".join(text.split())
    assert "other side of a tie" in run("identify", "tie", "2, 4, 7")[1]


def test_where_nothing_fits_it_says_so_and_shows_the_nearest(identify, run):
    (nearest,), fits = identify("five-bacteria", "17, 22, 28, 32.1")
    assert (fits, nearest["linkage"]) == (False, "average")
    assert run("identify", "five-bacteria", "1 2 3 4 5 6")[0] == 2


def test_diana_is_recognised(identify):
    matches, _ = identify("points.csv", of_points(POINTS, divisive=True).tree.heights)
    assert matches[0]["options"] == "--divisive"


def test_check_says_first_when_the_work_is_wholly_right_under_other_settings(run):
    work = "a b 17; d(ab,c) = 25.5; d(ab,e) = 22; ab e 22; c d 28; abe cd 35"
    status, text, _ = run("check", "five-bacteria", work, "--linkage", "average")
    assert status == 1 and text.startswith("This work is wholly right as WPGMA") and "--linkage weighted" in text
    assert "wholly right" not in run("check", "five-bacteria", work.replace("25.5", "27"), "--linkage", "average")[1]


def test_rounding_may_move_either_of_two_equal_heights():
    assert trials.identified(4293)[0] == ""
