"""The lines on the points measure what SciPy says that each linkage measures."""

import math
import re

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage as scipy_linkage
from scipy.spatial.distance import pdist, squareform

from tests.problems import bundled, of_points
from tutor.clustering.linkages import LINKAGES
from tutor.course.formulas import ROW_MERGES
from tutor.explain.figures import PointsFigure, plain
from tutor.explain.replay import Replay
from tutor.export.svg import points_svg
from tutor.marking.typed_numbers import readings
from tutor.views.draw import draw
from tutor.views.lines import Viewport


def points_at(problem, step):
    return next(one for one in Replay(problem).at_step(step).scene().figures if isinstance(one, PointsFigure))


def lengths(strokes):
    return np.array([math.dist(stroke.start, stroke.end) for stroke in strokes])


@pytest.mark.parametrize("linkage", ["single", "complete", "average", "centroid", "median", "ward"])
@pytest.mark.parametrize("seed", range(6))
def test_the_lines_of_each_merge_give_scipys_height(linkage, seed):
    values = np.random.default_rng(seed).uniform(0, 20, (7, 1 + seed % 2))
    problem = of_points(values.tolist(), linkage=linkage)
    for step, (*_, height, size) in enumerate(scipy_linkage(values, linkage)):
        strokes = points_at(problem, step).geometry.strokes
        bold, faint = (lengths([one for one in strokes if one.is_faint == kind]) for kind in (False, True))
        if size > 2 and linkage == "ward":
            assert math.sqrt(2 * (bold @ bold - faint @ faint)) == pytest.approx(height)
        else:
            assert (faint.mean() if size > 2 and linkage == "average" else bold.item()) == pytest.approx(height)


def test_a_first_cell_is_a_right_triangle_or_manhattans_steps_on_screen_and_in_svg():
    for metric, labels in (("euclidean", ["5", "3", "4"]), ("manhattan", ["3", "4"])):
        figure = points_at(of_points([[0, 0], [3, 4], [12, 0]], metric=metric), 0)
        assert [stroke.label for stroke in figure.geometry.strokes] == labels
        drawn = " ".join(plain(line)[4:] for line in draw(figure, Viewport(60, 20)).lines[:-4])
        assert sorted(re.findall("[0-9]+", drawn))[:3] == sorted(labels)
        assert all(f'font-size="12">{label}<' in points_svg(figure) for label in labels)


def test_both_axes_have_one_scale_and_every_name_is_written_whole():
    figure = points_at(of_points([[0, 0], [10, 0], [0, 10], [10.5, 0.2]], ["west", "east", "north", "next"]), 2)
    rows = [plain(line) for line in draw(figure, Viewport(80, 22)).lines]
    where = {name: next((y, row.index(name)) for y, row in enumerate(rows) if name in row) for name in figure.labels}
    assert 2 * (where["west"][0] - where["north"][0]) == pytest.approx(where["east"][1] - where["west"][1], abs=6)


def test_a_matrix_has_a_map_only_where_one_keeps_its_distances():
    cities = bundled("italian-cities")
    assert np.abs(squareform(pdist(cities.map)) - cities.first).max() < 0.15 * cities.first.max()
    assert bundled("five-bacteria").map is None


@pytest.mark.parametrize("linkage", LINKAGES)
def test_the_formula_sheet_agrees_with_the_engine(linkage):
    values = {"x": 7, "y": 11, "z": 5, "a": 2, "b": 3, "k": 4}
    (typed,) = readings(re.sub(r"\b[xyzabk](?![a-z])", lambda name: str(values[name[0]]), ROW_MERGES[linkage]))
    rule = LINKAGES[linkage].rule
    power = 2 if rule.squares else 1
    assert typed.value == pytest.approx(rule.update(7**power, 11**power, 5**power, 2, 3, 4) ** (1 / power))
