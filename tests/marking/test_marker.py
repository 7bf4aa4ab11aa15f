import pytest

from tests.problems import bundled, of_points
from tests.trials import checked
from tutor.marking.marker import mark
from tutor.marking.paper import Route
from tutor.marking.reach import Conditions
from tutor.marking.reading_work import read_work


def marked(problem, work):
    return checked(problem, [(*line.split(), "")[:4] for line in work.split(";")]).verdicts


def kinds(problem, work):
    return " ".join(verdict.kind for verdict in marked(problem, work))


def in_view(problem, given, pair, text):
    """One cell, with the sheet that it comes from on the screen."""
    cell = Route(problem.n, given).cell_id(pair)
    return mark(problem, {cell: text}, Conditions(tuple(given), sheet_in_view=True))[cell]


def last_cell(linkage, text):
    """d(A+B+C, D) for points at 0, 2, 7 and 20."""
    return in_view(bundled("unequal-sizes", linkage=linkage), [(0, 1), (4, 2)], (5, 3), text)


@pytest.mark.parametrize(
    ("true", "text", "kind"),
    [
        (11.045, "11.0", "right"),
        (669.23, "669", "right"),
        (22346.01, "22300", "right"),
        (22346.01, "2.23e4", "right"),
        (22346.01, "22400", "wrong"),
        (2644, "2640", "right"),
        (0.86, "0.90", "wrong"),
        (10.49, "10.00", "wrong"),
        (4.6, "5.00", "wrong"),
        (4.98, "5.0", "right"),
        (4.98, "5.00", "wrong"),
        (6.82, "6.8", "right"),
        (6.82, "6.80", "wrong"),
        (6.879, "6.87", "right"),
        (6.879, "6.8", "wrong"),
        (5.33, "5", "wrong"),
        (5.04, "5", "right"),
        (0.000123, "0.00012", "right"),
        (0.000123, "0", "wrong"),
    ],
)
def test_a_written_number_stands_for_the_interval_that_its_digits_allow(true, text, kind):
    assert kinds(of_points([0, true, 10 * true]), f"merge A B {text}") == kind


@pytest.mark.parametrize(
    ("linkage", "text", "mistake"),
    [
        ("average", "13", "used-single"),
        ("average", "20", "used-complete"),
        ("average", "16", "ignored-sizes"),
        ("average", "15", "swapped-sizes"),
        ("average", "12.75", "wrong-divisor"),
        ("average", "25.5", "wrong-divisor"),
        ("average", "51", "wrong-divisor"),
        ("average", "18", "one-member"),
        ("average", "(2*19+6)/3", "wrong-cell"),
        ("average", "1.7", "shifted-point"),
        ("average", "71", "swapped-digits"),
        ("ward", "21.22", "unsquared-update"),
        ("ward", "24.04", "no-size-factor"),
        ("ward", "19.60", "midpoint-centroid"),
        ("centroid", "15.67", "unsquared-update"),
        ("centroid", "17.23", "dropped-beta"),
        ("centroid", "17.46", "flipped-beta"),
        ("centroid", "16", "midpoint-centroid"),
    ],
)
def test_each_mistake_is_named_alone_without_giving_the_answer(linkage, text, mistake):
    verdict = last_cell(linkage, text)
    assert (verdict.kind, verdict.mistakes) == ("wrong", (mistake,))
    assert f" {verdict.expected:.4g}" not in verdict.words.removeprefix(text)


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ("4.47", "dropped-minus"),
        ("3.46", "missing-square"),
        ("4.90", "missing-square"),
        ("80", "forgot-root"),
        ("12", "wrong-metric"),
    ],
)
def test_slips_in_measuring_are_named(text, mistake):
    assert marked(of_points([[-3, 1], [5, 5], [40, 40]]), f"cell A B {text}")[0].mistakes == (mistake,)


def test_feedback_uses_the_learners_numbers_and_is_always_useful():
    assert (
        last_cell("average", "16").words
        == "16 is the plain mean of 19 and 13. A+B has 2 members and C has 1, so weight them 2 to 1."
    )
    assert last_cell("average", "23.4").words == "23.4 is too large: a mean lies between 13 and 19."
    assert "d(A+B, D) and d(C, D)" in last_cell("average", "17.45").words
    assert "between the largest gap" in marked(of_points([[0, 0], [3, 4], [9, 9]]), "cell A B 9.13")[0].words


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("20.82", "right"),
        ("20,8207", "right"),
        ("√433.5", "right"),
        ("20.8", "right"),
        ("21", "right"),
        ("433.5", "convention"),
        ("216.75", "convention"),
        ("242.75", "convention"),
        ("20.9", "wrong"),
        ("20.86", "wrong"),
    ],
)
def test_wards_cell_on_every_scale_and_precision(text, kind):
    assert last_cell("ward", text).kind == kind


def test_a_proper_rounding_outranks_a_chance_match_and_a_quiz_asks_for_another_digit():
    (verdict,) = marked(of_points([[0, 0], [11, 1], [40, 40]]), "cell A B 11.0")
    assert (verdict.kind, verdict.mistakes) == ("right", ())
    assert "Chebyshev" in verdict.words and "another digit" in verdict.query
    assert not last_cell("ward", "20.8").query


@pytest.mark.parametrize("heights", ["plain", "squared"])
@pytest.mark.parametrize("write", ["{:.0f}".format, "{:.1f}".format, lambda value: f"{float(f'{value:.3g}'):.0f}"])
def test_the_italian_cities_may_be_worked_roughly(heights, write):
    problem = bundled("italian-cities", linkage="centroid", heights=heights)
    names, cell, lines = problem.names, lambda *pair: write(problem.scale.cell(problem.history.cell(*pair))), []
    for step, merge in enumerate(problem.tree.merges):
        lines.append(("merge", *map(names.name, merge.pair), cell(*merge.pair)))
        new, others = problem.n + step, problem.tree.clusters_after(step + 1).tolist()
        lines += [("cell", names.name(new), names.name(other), cell(new, other)) for other in others if other != new]
    assert {verdict.kind for verdict in checked(problem, lines).verdicts} == {"right"}


def test_a_paper_at_one_decimal_may_hold_small_numbers_of_one_figure():
    assert set(
        kinds(
            bundled("warehouses"),
            "merge W1 W2 0.4; merge W4 W5 0.5; merge W1 W3 0.7; merge W4 W6 0.8; merge W1 W4 10.2",
        ).split()
    ) == {"right"}
    assert kinds(bundled("warehouses"), "merge W1 W2 0.4; merge W4 W5 0.5; merge W1 W3 0.71") == "wrong right right"


def test_work_goes_on_from_its_own_rounding_and_no_other():
    problem = of_points([[1, 1], [2, 3], [5, 2], [7, 6]], linkage="average")
    assert kinds(problem, "merge A B 2.2; cell A C 3.65") == "right right"  # (4.1 + 3.2) / 2, for 3.64
    assert kinds(problem, "merge A B 2.24; cell A C 3.65") == "right wrong"


def test_only_the_first_slip_is_charged():
    problem = bundled("unequal-sizes", linkage="average")
    work = "merge A B 2; cell A C 6; cell A D 22; merge A C 6; cell A D 19; merge A D 19"
    assert kinds(problem, work) == "right right wrong right carried carried"
    assert kinds(problem, "merge B C 5; cell A B 4.5; merge A B 4.5; merge A D 17") == "wrong carried carried carried"
    assert kinds(problem, "merge A B 2; cell A C 14; merge C D 13; merge A C 16.5") == "right wrong carried carried"


def test_two_cells_that_are_truly_equal_may_hold_the_same_slip():
    problem = of_points([[0, 0], [2, 1], [-2, 1], [30, 30]], linkage="single")
    work = "cell A B 2.42; cell A C 2.42; cell B C 4; merge A B 2.42; cell A C 2.42; merge A C 2.42"
    assert kinds(problem, work) == "wrong wrong right carried carried carried"


def test_a_slip_is_carried_through_cells_that_a_large_quiz_fills_in():
    problem = of_points([0, 1, 3, *range(100, 7000, 100)], linkage="average")
    route = Route(problem.n, [(0, 1), (problem.n, 2)])
    later = route.cell_id((problem.n + 1, 3))
    paper = route.as_paper(problem.labels) | {route.cell_id((0, 3)): "160", later: "(2*129.5+97)/3"}
    assert mark(problem, paper, Conditions(sheet_in_view=True))[later].kind == "carried"


def test_one_mistake_throughout_is_charged_once_from_heights_alone():
    verdicts = marked(bundled("unequal-sizes", linkage="ward"), "merge A B 2; merge A C 7.33; merge A D 23.17")
    assert [verdict.kind for verdict in verdicts] == ["right", "wrong", "carried"] and "ward.D" in verdicts[1].words
    assert (
        kinds(bundled("chain"), "merge A B 3; merge A C 4; merge A D 5; merge A E 6") == "right wrong carried carried"
    )


@pytest.mark.parametrize("filler", ["0", "1"])
def test_the_same_number_everywhere_earns_nothing(filler):
    work = (
        "cell A B #; cell A C #; cell B C #; cell A D #; cell B D #; cell C D #; merge A B #; cell A C #; "
        "cell A D #; merge A C #; cell A D #; merge A D #"
    )
    assert set(kinds(bundled("unequal-sizes", linkage="average"), work.replace("#", filler)).split()) == {"wrong"}


def test_what_follows_from_one_mistake_in_the_whole_first_sheet_is_carried():
    work = "cell A B 7; cell A C 18; cell B C 11; merge A B 7; cell A C 18; merge A C 18"
    assert kinds(of_points([[0, 0], [3, 4], [9, 9]]), work) == "wrong wrong wrong carried carried carried"


def test_work_keeps_one_scale():
    ward, bacteria = bundled("unequal-sizes", linkage="ward"), bundled("five-bacteria", linkage="average")
    assert kinds(ward, "merge A B 2; merge A C 26; merge A D 242.75") == "convention convention convention"
    assert marked(ward, "merge A B 2; merge A C 6.93; merge A D 216.75")[2].mistakes == ("changed-scale",)
    assert (
        kinds(ward, "merge A B 2; cell A C 48; cell A D 481.33; merge A C 6.93") == "right convention convention right"
    )
    assert kinds(bacteria, "merge a b 8.5; cell a e 22; merge a e 11") == "convention right convention"
    assert kinds(bacteria, "merge a b 8.5; merge a e 22; merge c d 28; merge a c 33") == "wrong right right right"


def test_slips_that_happen_to_fit_another_scale_do_not_fault_a_right_line():
    # The heights are 4, 8 and 16, so the branch lengths 4 and 8 also look like halved heights.
    work = "merge A B 4; cell A C 8; merge A C 4; cell A D 16; merge A D 8"
    merges = marked(of_points([0, 4, 10, 22], linkage="weighted"), work)[::2]
    assert [verdict.mistakes for verdict in merges] == [(), ("branch-length",), ("branch-length",)]


def test_a_forgotten_root_is_a_mistake_only_where_squares_are_no_convention():
    points = [[0, 0], [3, 4], [9, 9]]
    assert marked(of_points(points), "cell A B 25")[0].mistakes == ("forgot-root",)
    assert kinds(of_points(points, linkage="centroid"), "cell A B 25") == "convention"


def test_rounded_coefficients_and_centres_are_right_with_a_note():
    assert last_cell("average", "17.02").kind == "right"  # 0.67·19 + 0.33·13
    verdict = marked(
        bundled("five-points", linkage="ward", heights="sse"),
        "merge A B 2; merge C D 2; merge C E 32.67; merge A C 127.31",
    )[-1]
    assert (verdict.kind, "more exactly, 128.13" in verdict.words) == ("right", True)  # from a centroid of 13.3


def test_a_height_may_be_averaged_afresh_from_the_rounded_first_sheet():
    problem = of_points([[7, 3], [5, 1], [10, 2], [6, 1], [9, 9]], linkage="average")
    assert kinds(problem, "merge B D 1; merge A B 2.54; merge A C 4.13; cell A E 7.72; merge A E 7.7175").endswith(
        "right"
    )


def test_a_similarity_may_be_a_percentage_and_a_name_may_lose_its_space():
    problem = of_points([0, 0.25, 1], ["Orang utan", "Chimp", "Gibbon"], heights="similarity")
    assert kinds(problem, "merge orangutan Chimp 75%") == "right"


def test_a_tie_that_only_rounding_makes_is_a_tie():
    assert kinds(of_points([0, 1.001, 2.003, 9]), "merge B C 1") == "right"
    assert kinds(of_points([0, 1.01, 2.05, 9]), "merge B C 1.04") == "wrong"


def test_a_chance_match_is_hedged_where_there_are_few_numbers_to_choose_from():
    verdict = in_view(bundled("five-similarities", linkage="average"), [(0, 2)], (5, 1), "0.10")
    assert verdict.mistakes and not verdict.is_sure and " may be " in verdict.words


def test_marks_depend_on_what_was_written_and_not_on_when():
    problem = bundled("unequal-sizes", linkage="average")
    paper = read_work(problem, "A B 2\nd(AB, C) = 6\nd(AB, D) = 22\nAB C 6\nd(ABC, D) = 19").paper
    forwards, backwards = mark(problem, paper), mark(problem, dict(reversed(paper.items())))
    assert [forwards[question] for question in paper] == [backwards[question] for question in paper]
