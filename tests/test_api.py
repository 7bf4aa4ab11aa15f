"""The Python front, as a script and a notebook use it."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform

import tutor
from tutor.data.dataset import Dataset

X = np.array([[1, 9], [3, 4], [9, 3], [6, 8], [8, 5.5]])
NAMES = ["Oak", "Elm", "Fir", "Ash", "Yew"]
FRAME = pd.DataFrame(X, NAMES, ["height", "mass"])


def test_the_manuals_examples_hold():
    found = doctest.testfile(str(Path(__file__).parents[1] / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert (found.failed, found.attempted > 8) == (0, True)


def test_importing_it_loads_nothing_else():
    script = "import sys, tutor; assert not [m for m in sys.modules if m.startswith(('numpy', 'tutor.'))]"
    subprocess.run(
        [sys.executable, "-c", script + "; tutor.cluster([1, 5]); assert 'textual' not in sys.modules"], check=True
    )


@pytest.mark.parametrize(
    ("data", "labels"),
    [
        (X, "ABCDE"),
        (X.astype(np.float32), "ABCDE"),
        (list(map(tuple, X.tolist())), "ABCDE"),
        (squareform(pdist(X)), "ABCDE"),
        (pd.DataFrame(X), "ABCDE"),
        ({"x": X[:, 0], "y": X[:, 1]}, "ABCDE"),
        (FRAME, NAMES),
        (FRAME.reset_index(names="tree").assign(species=list("aabba")), NAMES),
        (pd.DataFrame(squareform(pdist(X)), NAMES, NAMES), NAMES),
        (dict(zip(NAMES, map(tuple, X), strict=True)), NAMES),
        (FRAME.to_csv(), NAMES),
        (FRAME.reset_index(names="name").to_dict("records"), NAMES),
    ],
)
def test_any_kind_of_data_gives_scipys_tree(data, labels):
    result = tutor.cluster(data, linkage="Ward.D2", heights="sse")
    assert result.labels == list(labels) and np.allclose(result.z, linkage(X, "ward"))
    assert len(set(zip(result.cut(3), fcluster(result.z, 3, "maxclust"), strict=True))) == 3


def test_paths_large_arrays_and_options(tmp_path):
    FRAME.to_csv(tmp_path / "my trees.csv")
    for path in (tmp_path / "my trees.csv", str(tmp_path / "my trees.csv")):
        assert np.allclose(tutor.cluster(path, "single", columns=["mass"]).z, linkage(X[:, 1:]))
    assert tutor.cluster(FRAME.T.set_axis(["x", "y"])).labels == ["x", "y"]
    large = np.random.default_rng(0).normal(size=(300, 80))
    for data in (large, squareform(pdist(large))):
        assert np.allclose(tutor.cluster(data).z, linkage(large, "complete"))
    assert np.allclose(tutor.cluster(pdist(X), input="distances", labels=NAMES).z, linkage(X, "complete"))
    assert tutor.cluster(X, labels=NAMES, given=[["Oak", "Fir"]]).step(1).right == ["Fir"]
    assert tutor.cluster({"a": "ACGT", "b": "ACGA", "c": "TTGA"}).z[:, 2].tolist() == [0.25, 0.75]


def test_work_and_answers_are_judged_both_ways():
    result = tutor.cluster(X, "average")
    assert result.check(linkage(X, "average")) and not result.check(linkage(X, "weighted"))
    assert "ignored-sizes" in str(result.check(linkage(X, "weighted")).lines)
    found = tutor.identify(X, linkage(X, "weighted", "cityblock"))
    assert 'linkage="weighted", metric="manhattan"' in repr(found) and not tutor.identify(X, [1.11, 77.7, 78.9, 300])


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tutor.cluster([[1, 2], [3, np.inf]]), "infinite"),
        (lambda: tutor.cluster(FRAME.replace(4, np.nan)), 'missing="drop"'),
        (lambda: tutor.cluster([[1, 2], [3], [4, 5]]), "differ in length"),
        (lambda: tutor.cluster(np.zeros((2, 2, 2))), "dimensions"),
        (lambda: tutor.cluster(pdist(X)), 'input="distances"'),
        (lambda: tutor.cluster(X, class_=[1, 2]), "5 points"),
        (lambda: tutor.cluster(X, given=3), "No point"),
        (lambda: tutor.cluster([]), "empty"),
        (lambda: tutor.cluster(None), "NoneType"),
        (lambda: tutor.cluster("five-point"), "five-points"),
        (lambda: tutor.cluster(X, "ward.D"), 'input="squared", linkage="ward", heights="squared"'),
        (lambda: tutor.cluster(X, heights="sse"), 'linkage="ward"'),
        (lambda: tutor.cluster(X, missing="zero"), "'drop', 'mean'"),
        (lambda: tutor.cluster(X, labels=["a"]), "5 points"),
        (lambda: tutor.cluster(X).cut(9), "1 to 5"),
        (lambda: tutor.cluster(X).cut(), "either k"),
        (lambda: tutor.cluster(X).step(0), "1 to 4"),
        (lambda: Dataset("d", "points", ("a", "b"), np.array([[1], [np.nan]]), ("x",)), "finite"),
    ],
)
def test_bad_input_is_a_value_error_that_names_no_flag(call, words):
    with pytest.raises(ValueError, match=re.escape(words)) as error:
        call()
    assert "--" not in str(error.value) and "linkage-tutor" not in str(error.value)


@pytest.mark.parametrize("options", [{"data": "tan-six"}, {"data": "tan-six", "divisive": True}, {"data": "bridge"}])
def test_results_and_steps_print_as_short_text(options):
    result = tutor.cluster(**options)
    assert "sheet" in repr(result.step(2)) and len(repr(result.step(2)).splitlines()) < 260
    assert options["data"] in repr(result) and not re.search(r"--\w", repr(result))


def test_several_in_one_notebook_keep_to_themselves_and_read_without_scripts(browser):
    cells = [tutor.cluster(name)._repr_html_() for name in ("five-points", "tan-six")]
    cells.append(tutor.cluster("four-dots").step(1)._repr_html_())
    page = browser.new_page()
    page.set_content("<table><tr><td id='own' class='dim row'>mine</td></tr></table>")
    look = "getComputedStyle(document.getElementById('own')).cssText + JSON.stringify({...getComputedStyle(own)})"
    before = page.evaluate(look)
    page.set_content("<table><tr><td id='own' class='dim row'>mine</td></tr></table>" + "".join(cells))
    page.locator(".next").nth(1).click()
    page.keyboard.press("ArrowRight")
    assert [text.split()[0] for text in page.locator(".status").all_inner_texts()] == ["start", "merge"]
    assert page.evaluate(look) == before and "#" not in page.url
    page.set_content(re.sub(r"(?s)<(script|style)\b.*?</\1>", "", cells[0]))
    assert page.inner_text("body").count("Merge 2 of 4") == 1 and not page.locator("button").count()
