"""The numbers, brackets and words that stand round the names in a line of work."""

import pytest

from tests.marking.test_levels import FIVE, checked
from tests.problems import of_points


@pytest.mark.parametrize("gap", ["\n", "; ", ";\n"])
def test_numbered_merges_of_numerals_may_share_a_row(gap):
    problem = of_points([0, 1, 5, 12, 14.5], list("12345"), linkage="single")
    text = gap.join(["1 1 2 1", "2 4 5 2.5", "3 1 3 4", "4 1 4 7"])
    assert (len(checked(problem, text).verdicts), checked(problem, text).slips) == (4, [])
    assert checked(problem, text.replace("2.5", "3.5")).slips == [2]


@pytest.mark.parametrize("line", ["{one}, {other}", "{step} {one} {other} {height}"])
def test_numerals_with_spaces_in_one_bracket_are_a_cluster(line):
    problem = of_points([0, 1, 5, 20], list("1234"), linkage="single")
    merges = [("1", "2", 1), ("3", "(1 2)", 4), ("4", "(1 2 3)", 15)]
    text = "\n".join(line.format(step=at, one=a, other=b, height=h) for at, (a, b, h) in enumerate(merges, 1))
    assert (len(checked(problem, text).verdicts), checked(problem, text).slips) == (3, [])
    assert checked(of_points([0, 1, 20, 5], list("1234"), linkage="single"), text).slips[0] == 2


@pytest.mark.parametrize("ending", [" (height = {})", " [h={}]", " h = {}", " at {}"])
def test_a_named_height_leaves_the_names_before_it_whole(ending):
    problem = of_points([0, 20, 1, 5], linkage="single")
    for lines in (["A C", "D (A C)", "B (D A C)"], ["{A}, {C}", "{D}, {A,C}", "{B}, {A,C,D}"]):
        text = "\n".join(line + ending.format(height) for line, height in zip(lines, (1, 4, 15), strict=True))
        assert (len(checked(problem, text).verdicts), checked(problem, text).slips) == (3, [])
        assert checked(problem, text.replace("4", "7")).slips == [2]


@pytest.mark.parametrize("between", ["\n", "; ", ", "])
@pytest.mark.parametrize(
    "line",
    [
        "{one} {other} d={height}",
        "{step}. {one} & {other} (D = {height})",
        "{step}. {one} and {other} at {height}",
        "{one}+{other} (height = {height})",
        "{one} and {other} (min distance = {height})",
    ],
)
def test_the_words_round_a_height_are_no_names_and_end_their_merge(line, between):
    merges = [("D", "E", 1.5), ("A", "B", 2), ("AB", "C", 6), ("ABC", "DE", 17.75)]
    text = between.join(line.format(step=at, one=a, other=b, height=h) for at, (a, b, h) in enumerate(merges, 1))
    assert (len(checked(FIVE, text).verdicts), checked(FIVE, text).slips) == (4, [])
    assert checked(FIVE, text.replace("6", "5")).slips == [3]


@pytest.mark.parametrize("number", ["{}:", "#{}"])
def test_a_lines_number_is_no_point(number):
    problem = of_points([0, 30, 1, 9], list("1234"), linkage="single")
    lines = ["1 + 3 at 1", "4 + {1,3} at 8", "2 + {1,3,4} at 21"]
    text = "\n".join(f"{number.format(at)} {line}" for at, line in enumerate(lines, 1))
    assert (len(checked(problem, text).verdicts), checked(problem, text).slips) == (3, [])
    assert checked(problem, text.replace("8", "9")).slips == [2]


@pytest.mark.parametrize(("height", "mistakes"), [("11.83", ()), ("12", ()), ("11", ("ignored-sizes",))])
def test_halves_that_are_not_written_are_not_all_taken_to_go_down(height, mistakes):
    work = checked(of_points([0, 2, 6, 13, 16], linkage="average"), f"A B 2; D E 3; AB C 5; ABC DE {height}")
    assert (work.slips, work.verdicts[3].mistakes) == ([4] if mistakes else [], mistakes)
