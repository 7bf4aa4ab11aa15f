import pytest

from tests.problems import bundled, of_points
from tutor.marking.reading_work import read_work
from tutor.marking.reports import Checked
from tutor.marking.work_tables import work_lines
from tutor.refusal import Refusal

SIZES = bundled("unequal-sizes", linkage="average")
Z = "[[ 0.  1.  2.  2.]\n [ 2.  4.  6.  3.]\n [ 3.  5. LAST  4.]]"


@pytest.mark.parametrize(
    "text",
    [
        "A B 2\nAB C 6\nABC D LAST",
        "A,B,2\nA,C,6\nA,D,LAST",
        "A;B;2\nA;C;6\nA;D;LAST",
        "A\tB\t2\nA+B\tC\t6\nA+B+C\tD\tLAST",
        "merge A and B at 2\nMerge AB and C at 6.\nthen merge ABC with D at height LAST",
        "My homework\n\n1. {A} + {B}: 2\n2. {A,B} + {C}: 6\n3) {A,B,C} + {D}: LAST",
        "Step 1: A-B (2)\nStep 2: (A,B)-C (6)\nStep 3: ((A,B),C)-D (LAST)",
        "A + B -> AB at 2; AB + C -> ABC at 6; ABC + D = LAST",
        "d(A,B) = 2\nd(AB,C) = (7+5)/2 = 6, d(AB,D) = 19\nd(ABC,D) = LAST",
        "- A B 2\nNew row\nd(A,C) = 7\nd(B,C) = 5\nd(AB,C) = mean(d(A,C), d(B,C)) = 6\n- AB C 6\n- ABC D LAST",
        "do,first,second,value\nmerge,A,B,2\ncell,A+B,C,6\nmerge,A+B,C,6\nmerge,A+B+C,D,LAST",
        "merge A B 2\ncell A+B C (7 + 5) / 2\nmerge A+B C 6\nmerge A+B+C D LAST",
        "1 A B 2\n2 AB C 6\n3 ABC D LAST",
        "A B 2 (smallest); AB C 6 # ok; ABC D LAST (root)",
        "d(A,B)=2 -> merge\nd(AB,C) = 6 and d(AB,D) = 19 d(C,D) = 13\nAB C 6\nABC D LAST",
        "Merge A and B at 2. Merge AB and C at 6. Merge ABC and D at LAST.",
        "A+B -> 2, AB+C -> 6, ABC+D -> LAST",
        "At 2, A and B merge; at 6, AB and C merge; at LAST, ABC and D merge",
        "A B 2\nThe distance from AB to D is 19\nAB to C = 6\nAB C 6\nABC D LAST",
        "A B 2\nd(AB,C) = 0.5 d(A,C) + 0.5 d(B,C) = 6\nAB C 6\nABC D LAST",
        "U = A+B at 2; V = U+C at 6; V+D at LAST",
        "A B ≈ 2; d(AB,C) ≈ 6; d({A,B},D) = ~19; AB u C about 6; d(ABC,D) ≈ LAST",
        "A B 2; AB-C = 6; (AB,D) = 19; AB C 6; ABC D LAST",
        ",A,B,C,D\nA,0\nB,2,0\nC,7,5,0\nD,20,18,13,0\nA B 2\n,AB,C,D\nAB,0,6,19\nC,6,0,13\nAB C 6\nABC D LAST",
        "A B 2\n\n   (A,B)  C\nC  6\nD  19  13\n\nAB C 6\n\n  ABC D\nABC - LAST\nD -",
        "| d | A+B | C | D |\n|-|-|-|-|\n| A+B | 0 | 6 | 19 |\n| C | | 0 | 13 |\n| D | | | 0 |\nAB C 6; ABC D LAST",
        "d²(A,B) = 4; d(A,B) = 2; A B 2; d(AB,C) = mean(7,0; 5,0); AB C 6; ABC D LAST",
        Z,
        'My Z, run 3\n```\n"0","1","2.0","2"\n"2","4","6.0","3"\n"3","5","LAST","4"\n```',
        f"array({Z.replace('.  ', '., ')})",
        "0,1,2.0,2\n2,4,6.0,3\n3,5,LAST,4\n",
        "> hc$merge\n     [,1] [,2]\n[1,]   -1   -2\n[2,]   -3    1\n[3,]   -4    2\n> hc$height\n[1]  2  6 LAST",
        "(D:LAST,(C:6,(A:2,B:2):4):11);",
    ],
)
def test_work_is_read_as_people_write_it_and_right_and_wrong_are_told_apart(text):
    right, wrong = (Checked(SIZES, read_work(SIZES, text.replace("LAST", last))) for last in ("17", "16"))
    assert right.slips == []
    assert [verdict.mistakes for verdict in wrong.verdicts if not verdict.credited] == [("ignored-sizes",)]


@pytest.mark.parametrize(
    ("text", "slips"),
    [("A B 99 (smallest); AB C 6; ABC D 17", [1]), ("A B 2; d(AB,D) = 99 and d(AB,C) = 19", [2, 3])],
)
def test_no_wrong_number_hides_behind_a_remark_or_a_neighbour(text, slips):
    assert Checked(SIZES, read_work(SIZES, text)).slips == slips


def test_a_comment_names_the_right_pair_and_tells_a_bad_sum_from_a_bad_rule():
    assert "Expected A+B and C, at 6" in Checked(SIZES, read_work(SIZES, "((A,B),(C,D));")).comment(1)
    assert "is the right sum" in Checked(SIZES, read_work(SIZES, "A B 2; d(AB,C) = (7+5)/2 = 7")).comment(1)


def test_whole_numbers_throughout_are_a_habit_and_cutting_off_is_called_that():
    problem = of_points([[1, 1], [2, 3], [6, 2], [7, 5], [3, 9]])
    assert Checked(problem, read_work(problem, "A B 2; C D 3; AB CD 7; ABCD E 8")).slips == []
    assert Checked(problem, read_work(problem, "A B 2; C D 3; AB CD 6; ABCD E 8")).slips == [3]
    assert "cut off" in Checked(problem, read_work(problem, "A B 2.2; C D 3.1")).comment(1)


def test_one_wrong_cell_does_not_excuse_a_wrong_pair_later():
    problem = bundled("tan-six")
    assert Checked(problem, read_work(problem, "p3 p6 0.11; d(p3+p6, p2) = 0.15; p2 p5 0.14; p3 p2 0.39")).slips == [
        2,
        4,
    ]


def test_a_tree_does_not_say_in_what_order_it_was_made():
    problem = bundled("five-bacteria", linkage="average")
    halved = "((c:14,d:14):2.5,(e:11,(b:8.5,a:8.5):2.5):5.5);"
    assert {verdict.kind for verdict in Checked(problem, read_work(problem, halved)).verdicts} == {"convention"}
    assert Checked(problem, read_work(problem, "((c,d),(e,(b,a)));")).slips == []
    assert Checked(problem, read_work(problem, "((c,e),(d,(b,a)));")).slips[0] == 2


@pytest.mark.parametrize(
    ("labels", "text"),
    [("1234", "1 2 2\n1+2 3 6"), (["Site 1", "Site 2", "New York", "at"], "Site 1, Site 2: 2\nsite 1 new york 6")],
)
def test_labels_may_be_numbers_or_hold_spaces(labels, text):
    problem = of_points([0, 2, 7, 20], labels, linkage="average")
    assert [
        verdict.expected for verdict in Checked(problem, read_work(problem, text)).verdicts if verdict.credited
    ] == [2, 6]


def test_a_cell_may_be_written_again_on_each_sheet():
    verdicts = Checked(SIZES, read_work(SIZES, "d(C,D) = 14\nA B 2\nd(C,D) = 14\nd(C,D) = 13")).verdicts
    assert [verdict.kind for verdict in verdicts] == ["wrong", "right", "carried", "right"]


@pytest.mark.parametrize(
    ("work", "words"),
    [
        ("merge A Z 2\nC D 2", "Line 1.*'Z'"),
        ("A B 99 or so; AB C 6", "In the work, 'A B 99"),
        ("A Z 2", "'A Z 2'.*'Z'"),
        ("A B 2\nA B 2", "Line 2.*same cluster"),
        ("merge,A+B,C,6", "not one cluster"),
        ("merge,A,B,x", "not a number"),
        ("A B 2\nd(AB, C) = 6x7y", "Line 2"),
        ("((A,B),C);", "each of the 4 points"),
        ("hello", "no merge or cell"),
    ],
)
def test_work_that_cannot_be_read_is_refused_by_line(work, words):
    with pytest.raises(Refusal, match=words):
        read_work(SIZES, work)


def test_a_header_lets_the_columns_of_work_come_in_any_order_and_among_others():
    rows = [["Homework"], ["Value", "do", "note", "first", "second"], ["2", "merge", "checked 3", "A", "B"]]
    assert work_lines([*rows, ["", "", "a remark"]]) == [("merge", "A", "B", "2")]
    with pytest.raises(Refusal, match="more cells than the header"):
        work_lines([*rows, ["5", "5", "merge", "", "A", "C"]])


def verdicts(problem, text):
    return Checked(problem, read_work(problem, text)).verdicts


def test_roughly_equal_does_not_swallow_a_name():
    assert [verdicts(SIZES, f"A B 2; d(AB,C) ≈ {cell}")[1].kind for cell in (6, 2)] == ["right", "wrong"]


def test_a_right_result_of_a_wrong_sum_is_credited_and_remarked_on():
    verdict = verdicts(SIZES, "A B 2; d(AB,C) = (7+9)/2 = 6")[1]
    assert verdict.credited and "comes to 8" in verdict.words


def test_a_mistake_that_gives_the_very_number_comes_before_one_that_rounds_to_it():
    assert verdicts(SIZES, "A B 2; AB C 6; ABC D 13")[2].mistakes == ("used-single",)


@pytest.mark.parametrize(
    ("cell", "status"),
    [("0.188", 0), ("0.189", 0), ("-3/4*ln(1-4/3*0.167)", 0), ("0.193", 1), ("0.167", 1), ("0.082", 1)],
)
def test_jukes_cantor_may_be_worked_from_a_rounded_share(run, cell, status):
    table = "Dog ATGCCGTAAGCC\nCow ATGTCGAAAGCC\nHen ATGTCGAAAGTT"
    assert run("check", "-", f"d(Dog, Cow) = {cell}", "--metric", "jc", typed=table)[0] == status


def test_a_row_of_wild_numbers_carries_nothing_forward_but_two_near_slips_do():
    bacteria = bundled("five-bacteria", linkage="average")
    work = "a b 17; d(ab,c) = 25.5; d(ab,d) = {}; d(ab,e) = {}; ab e {}"
    assert not verdicts(bacteria, work.format(1, 1, 1))[-1].credited
    assert verdicts(bacteria, work.format(33.1, 22.7, 22.7))[-1].kind == "carried"


@pytest.mark.parametrize(("cell", "kind"), [("7½", "right"), ("7 1/2", "right"), ("15·½", "right"), ("15½", "wrong")])
def test_a_whole_number_with_a_fraction_is_their_sum(cell, kind):
    assert verdicts(of_points([0, 3, 9], linkage="average"), f"A B 3; AB C {cell}")[1].kind == kind


def test_a_slip_in_a_sheet_that_is_written_out_is_found():
    work = " A B C D\nA 0 2 7 20\nB 2 0 5 18\nC 7 9 0 13\nD 20 18 13 0\nA B 2"
    checked = Checked(SIZES, read_work(SIZES, work))
    assert [checked.work.lines[slip - 1].text for slip in checked.slips] == ["d(C, B) = 9"]


def test_a_line_that_is_passed_over_is_named():
    assert "not marked: 'J(A,B)=1/7'" in Checked(SIZES, read_work(SIZES, "J(A,B)=1/7; A B 2")).conclusion()


@pytest.mark.parametrize(
    ("labels", "text"),
    [
        ("1234", "1 1 2 2\n2 3 1 6\n3 4 1 17"),
        ("1234", "1 2\n3 (1,2)\n4 (1,2,3)"),
        ("1234", "Points: 1, 2, 3, 4\n1, 2, 2\n3, 1, 6\n4, 1, 17"),
        ("abcd", "a b at 2; c (a,b) at 6; d (a,b,c) at 17"),
        ("ABCD", "A,B,2; C,A,6; D,A,17"),
    ],
)
def test_names_that_look_like_numbers_or_symbols_are_still_names(labels, text):
    for places, kinds in (([0, 2, 7, 20], ["right"] * 3), ([0, 9, 7, 20], ["wrong"])):
        found = verdicts(of_points(places, labels, linkage="average"), text)
        assert len(found) == 3 and [verdict.kind for verdict in found][: len(kinds)] == kinds


def test_a_merge_of_numerals_is_not_one_more_row_of_the_sheet_above_it():
    problem = of_points([0, 2, 7, 20], "1234")
    found = verdicts(problem, "1 2 3 4\n1 0 2 7 20\n2 2 0 5 18\n3 7 5 0 13\n4 20 18 13 0\n1 2 2\n1 3 7")
    assert [verdict.kind for verdict in found] == ["right"] * 8


def test_numerals_run_together_name_a_cluster():
    problem = of_points([0, 2, 7, 20], ["1", "2", "3", "4"], linkage="average")
    assert [verdict.kind for verdict in verdicts(problem, "1 2 2; 12 3 6; 123 4 17")] == ["right"] * 3
