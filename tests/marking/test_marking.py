from collections import Counter

import pytest

from tests import trials
from tests.problems import bundled, of_points
from tutor.marking.ledger import Ledger
from tutor.marking.marker import Marker
from tutor.marking.written_work import mark_work, work_lines
from tutor.refusal import Refusal


def marked(problem, work):
    return mark_work(problem, work_lines([line.split() for line in work.split(";")]))


def kinds(problem, work):
    return " ".join(verdict.kind for verdict in marked(problem, work))


def last_cell(linkage, text):
    """d(A+B+C, D) for points at 0, 2, 7 and 20."""
    ledger = Ledger(bundled("unequal-sizes", linkage=linkage), sheet_in_view=True).follow([(0, 1), (4, 2)])
    return Marker(ledger, (5, 3), "cell").judge(text)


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
        ("ward", "21.22", "unsquared-update"),
        ("centroid", "15.67", "unsquared-update"),
        ("centroid", "17.23", "dropped-beta"),
        ("centroid", "17.46", "flipped-beta"),
    ],
)
def test_each_mistake_is_named_without_giving_the_answer(linkage, text, mistake):
    verdict = last_cell(linkage, text)
    assert (verdict.kind, verdict.mistakes) == ("wrong", (mistake,))
    assert f" {verdict.expected:.4g}" not in verdict.words.removeprefix(text)


def test_feedback_uses_the_learners_numbers():
    assert (
        last_cell("average", "16").words
        == "16 is the plain mean of 19 and 13. A+B has 2 members and C has 1, so weight them 2 to 1."
    )
    assert "either" in last_cell("complete", "17").words
    assert "d(A+B, D) and d(C, D)" in last_cell("average", "17.4").words


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("20.82", "right"),
        ("20,8207", "right"),
        ("√433.5", "right"),
        ("433.5", "convention"),
        ("216.75", "convention"),
        ("242.75", "convention"),
        ("20.8", "again"),
        ("twenty", "again"),
        ("20.9", "wrong"),
        ("20.86", "wrong"),
    ],
)
def test_wards_cell_on_every_scale_and_precision(text, kind):
    assert last_cell("ward", text).kind == kind


def test_a_mistake_is_tried_before_too_few_decimals():
    ledger = Ledger(of_points([0, 2, 5, 10], linkage="average")).follow([(0, 1), (4, 2)])
    assert Marker(ledger, (5, 3), "cell").judge("7").mistakes == ("ignored-sizes",)
    assert [Marker(ledger, (5, 3), "cell").judge(text).kind for text in ("7.6", "7.66", "7.67", "7.68")] == [
        "again",
        "right",
        "right",
        "again",
    ]


def test_only_the_first_slip_is_charged():
    problem = bundled("unequal-sizes", linkage="average")
    assert (
        kinds(problem, "merge A B 2; cell A C 6; cell A D 22; merge A C 6; cell A D 19; merge A D 19")
        == "right right wrong right carried carried"
    )
    assert kinds(problem, "merge B C 5; cell A B 4.5; merge A B 4.5; merge A D 17") == "wrong carried carried carried"
    assert kinds(problem, "merge A B 2; cell A C 14; merge C D 13; merge A C 16.5") == "right wrong carried carried"


def test_one_mistake_throughout_is_charged_once_from_heights_alone():
    verdicts = marked(bundled("unequal-sizes", linkage="ward"), "merge A B 2; merge A C 7.33; merge A D 23.17")
    assert [verdict.kind for verdict in verdicts] == ["right", "wrong", "carried"]
    assert "ward.D" in verdicts[1].words and "--input squared" in verdicts[1].words
    assert (
        kinds(bundled("chain"), "merge A B 3; merge A C 4; merge A D 5; merge A E 6") == "right wrong carried carried"
    )


@pytest.mark.parametrize("filler", ["0", "1"])
def test_the_same_number_everywhere_earns_nothing(filler):
    work = (
        "cell A B #; cell A C #; cell B C #; cell A D #; cell B D #; cell C D #; merge A B #; cell A C #; "
        "cell A D #; merge A C #; cell A D #; merge A D #"
    )
    credited = [
        verdict.credited for verdict in marked(bundled("unequal-sizes", linkage="average"), work.replace("#", filler))
    ]
    assert not any(credited)


def test_work_keeps_one_scale():
    ward = bundled("unequal-sizes", linkage="ward")
    assert kinds(ward, "merge A B 2; merge A C 26; merge A D 242.75") == "convention convention convention"
    assert marked(ward, "merge A B 2; merge A C 6.93; merge A D 216.75")[2].mistakes == ("changed-scale",)
    assert (
        kinds(ward, "merge A B 2; cell A C 48; cell A D 481.33; merge A C 6.93") == "right convention convention right"
    )
    assert (
        kinds(bundled("five-bacteria", linkage="average"), "merge a b 8.5; cell a e 22; merge a e 11")
        == "convention right convention"
    )


def test_slips_that_happen_to_fit_another_scale_do_not_fault_a_right_line():
    # The heights are 4, 8 and 16, so the branch lengths 4 and 8 also look like halved heights.
    work = "merge A B 4; cell A C 8; merge A C 4; cell A D 16; merge A D 8"
    merges = marked(of_points([0, 4, 10, 22], linkage="weighted"), work)[::2]
    assert [verdict.mistakes for verdict in merges] == [(), ("branch-length",), ("branch-length",)]


@pytest.mark.parametrize(
    ("true", "text", "kind"),
    [
        (4.98, "5.0", "right"),
        (4.98, "5.00", "right"),
        (6.82, "6.80", "right"),
        (4.6, "5.00", "wrong"),
    ],
)
def test_trailing_zeros_on_paper_do_not_excuse_rounding_to_one_figure(true, text, kind):
    assert kinds(of_points([0, true, 100]), f"merge A B {text}") == kind


def test_a_forgotten_root_is_a_mistake_only_where_squares_are_no_convention():
    points = [[0, 0], [3, 4], [9, 9]]
    assert marked(of_points(points), "cell A B 25")[0].mistakes == ("forgot-root",)
    assert kinds(of_points(points, linkage="centroid"), "cell A B 25") == "convention"


def test_on_paper_two_significant_figures_are_right_with_a_note():
    problem = bundled("five-points", linkage="average")
    *_, last = marked(problem, "merge C D 2; merge A B 2; merge C E 7; merge A C 10.3")
    assert (last.kind, "10.33" in last.words) == ("right", True)
    assert kinds(of_points([0, 5.33, 20]), "merge A B 5") == "wrong"


def test_a_shortened_answer_is_not_taken_for_a_mistake_that_it_happens_to_resemble():
    problem = of_points([[1, 1], [2, 3], [5, 2], [7, 6]], linkage="average")  # 6.82, where centroid gives 6.80
    assert kinds(problem, "merge A B 2.24; cell A D 6.8") == "right right"
    assert "used-centroid" in marked(problem, "merge A B 2.24; cell A D 6.80")[1].mistakes
    assert Marker(Ledger(problem, sheet_in_view=True).follow([(0, 1)]), (4, 3), "cell").judge("6.8").kind == "again"


def test_work_that_has_shown_one_decimal_may_go_on_from_it():
    problem = of_points([[1, 1], [2, 3], [5, 2], [7, 6]], linkage="average")
    assert kinds(problem, "merge A B 2.2; cell A C 3.65") == "right right"  # (4.1 + 3.2) / 2, for 3.64
    assert kinds(problem, "merge A B 2.24; cell A C 3.65") == "right wrong"


def test_a_height_may_be_averaged_afresh_from_the_rounded_first_sheet():
    problem = of_points([[7, 3], [5, 1], [10, 2], [6, 1], [9, 9]], linkage="average")
    *_, last = marked(problem, "merge B D 1; merge A B 2.54; merge A C 4.13; cell A E 7.72; merge A E 7.7175")
    assert (last.kind, last.words) == ("right", "")


def test_a_similarity_may_be_a_percentage_and_a_name_may_lose_its_space():
    problem = of_points([0, 0.25, 1], ["Orang utan", "Chimp", "Gibbon"], heights="similarity")
    assert kinds(problem, "merge orangutan Chimp 75%") == "right"


def test_a_tie_that_only_rounding_makes_is_a_tie():
    assert kinds(of_points([0, 1.001, 2.003, 9]), "merge B C 1") == "right"
    assert kinds(of_points([0, 1.01, 2.05, 9]), "merge B C 1.04") == "wrong"


@pytest.mark.parametrize(
    ("work", "words"),
    [
        ("merge A Z 2", "Line 1.*'Z'"),
        ("merge A B 2; merge A B 2", "Line 2.*same cluster"),
        ("merge A+B C 6", "not one cluster"),
        ("merge A B x", "not a number"),
        ("hello", "no merge or cell"),
    ],
)
def test_work_that_cannot_be_read_is_refused_by_line(work, words):
    with pytest.raises(Refusal, match=words):
        marked(bundled("four-dots"), work)


def test_a_learner_who_works_correctly_is_never_marked_wrong():
    near_zero = [713, 1133, 1259, 3905, 6551]  # ΔSSE at or under half of the last decimal place
    assert [complaint for seed in [*range(63), *near_zero] for complaint in trials.right_work_marked_wrong(seed)] == []


def test_a_learner_with_one_mistake_is_always_caught_and_it_is_named():
    totals = Counter()
    for seed in range(21):
        for (_, what), count in trials.mistaken_work(seed).items():
            totals[what] += count
    assert totals["made"] == totals["caught"] == totals["named"] > 200
    assert totals["alone"] > 0.9 * totals["made"]


def test_random_wrong_numbers_are_seldom_given_a_name():
    counts = [
        trials.random_numbers_named(seed) for seed in range(210) if trials.generated(seed).data.kind != "similarities"
    ]
    assert sum(named for _, named in counts) < 0.02 * sum(tried for tried, _ in counts)


def test_a_header_lets_the_columns_of_work_come_in_any_order_and_among_others():
    rows = [["Homework"], ["Value", "do", "note", "first", "second"], ["2", "merge", "checked 3", "A", "B"]]
    assert work_lines([*rows, ["", "", "a remark"]]) == [("merge", "A", "B", "2")]
    with pytest.raises(Refusal, match="more cells than the header"):
        work_lines([*rows, ["5", "5", "merge", "", "A", "C"]])
