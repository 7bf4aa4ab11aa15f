import re
from dataclasses import replace

import pytest
from rich.cells import cell_len

from tests.problems import bundled, of_points, scattered
from tutor.explain.cut import Cut
from tutor.explain.figures import Span, plain
from tutor.explain.panels import whole_tree
from tutor.explain.replay import Replay
from tutor.explain.split_replay import SplitReplay
from tutor.views.board import Looking
from tutor.views.draw import draw
from tutor.views.lines import Viewport, wrapped
from tutor.views.page import Page, paint
from tutor.views.plain_text import picture

_AWKWARD = of_points([[1e-9, 3e12], [2e-9, 1], [0, 0], [5, 5]], ["a[/]", "東京タワー", "é", "x" * 60])


@pytest.mark.parametrize(
    "problem", [_AWKWARD, of_points([3, 3]), bundled("tan-six"), scattered(90, 4)], ids=lambda p: str(p.n)
)
@pytest.mark.parametrize("size", [(20, 5), (41, 13), (57, 16), (80, 24), (140, 40), (251, 70)], ids=str)
def test_every_page_fills_its_screen_exactly(problem, size):
    splits = SplitReplay.of(problem.but(divisive=True))
    scenes = [
        *(Replay(problem).at(at).scene() for at in (0, 1, 3, 999)),
        Cut.suggested(problem).scene(),
        splits.at(2).scene(),
    ]
    for scene in scenes:
        for looking in (Looking(), *(Looking(tab, True) for tab in range(len(scene.figures)))):
            lines = paint(Page(scene), *size, looking).lines
            assert [cell_len(plain(line)) for line in lines] == [size[0]] * size[1]


@pytest.mark.parametrize("name", ["five-points", "warehouses", "tan-six", "italian-cities", "five-similarities"])
@pytest.mark.parametrize("linkage", ["complete", "average"])
def test_at_80_by_24_a_pencil_sheet_and_its_tree_are_never_clipped(name, linkage):
    replay = Replay(bundled(name, linkage=linkage))
    for position in range(replay.last + 1):
        sheet, tree, _ = paint(Page(replay.at(position).scene()), 80, 24, Looking()).regions
        assert (sheet.more, tree.more) == ("", ""), position


@pytest.mark.parametrize("height", range(9, 30, 4))
@pytest.mark.parametrize("name", ["five-points", "five-bacteria", "chain", "unequal-sizes"])
def test_an_upright_trees_brackets_stand_at_their_heights_on_its_axis(name, height):
    figure = whole_tree(bundled(name))
    rows = [plain(line) for line in draw(figure, Viewport(70, height)).lines]
    marks = {float(found[1]): y for y, row in enumerate(rows) if (found := re.match(r" *([0-9.]+)┤", row))}
    if not marks:  # it lies on its side, which only a want of rows excuses
        assert height < 20
        return
    a_row = max(marks) / (marks[0] - marks[max(marks)])
    assert all((marks[0] - y) * a_row == pytest.approx(value) for value, y in marks.items())
    drawn = sorted((marks[0] - y) * a_row for y, row in enumerate(rows) for _ in range(row.count("╭")))
    assert drawn == pytest.approx(sorted(figure.tree.heights), abs=0.75 * a_row)


@pytest.mark.parametrize("k", range(2, 6))
def test_a_cut_crosses_one_branch_for_each_cluster_however_close_the_merges(k):
    drawn = "".join(map(plain, draw(Cut.into(bundled("warehouses"), k).tree(), Viewport(30, 14)).lines))
    assert drawn.count("╂") == k


def test_a_sideways_trees_axis_is_true():
    rows = picture(replace(whole_tree(bundled("five-points")), upright=False))
    ends = {label: next(row.index(f"╯{label}") for row in rows if f"╯{label}" in row) for label in ("2", "8", "16")}
    zero = rows[-2].index("┬")
    assert [(column - zero) / (ends["16"] - zero) for column in ends.values()] == pytest.approx(
        [2 / 16, 8 / 16, 1], abs=0.01
    )


def test_wide_characters_keep_a_sheets_columns_aligned():
    rows = picture(Replay(of_points([1, 2, 6], ["東京", "Osaka", "é"])).scene().figures[0])
    assert len({cell_len(row) for row in rows}) == 1


def test_wrapping_keeps_every_word_and_its_style():
    lines = wrapped([Span("one two "), Span("three", "strong"), Span(", four " + "x" * 12)], 10)
    assert [plain(line) for line in lines] == ["one two", "three,", "four", "xxxxxxxxxx", "xx"]
    assert lines[1][0] == Span("three", "strong")
