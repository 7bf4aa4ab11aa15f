import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.problems import bundled, of_points
from tutor.marking.typed_names import named_groupings, pair_after
from tutor.marking.typed_numbers import readings
from tutor.marking.typed_points import new_point
from tutor.quiz.drilling import Drilling
from tutor.quiz.exam import Exam
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import task_stage
from tutor.refusal import Refusal


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("5,5", [5.5]),
        ("11/2", [5.5]),
        ("(5+7+4+6)/4", [5.5]),
        ("(5,5+2)/2", [3.75]),
        ("sqrt(9)", [3]),
        ("2√9", [6]),
        ("2^3", [8]),
        ("3² + 4²", [25]),
        ("max(8,6)", [8]),
        ("−2 × 3", [-6]),
        ("1,225", [1.225, 1225]),
        ("1.234,5", [1234.5]),
        ("d = 05.50", [5.5]),
        ("½·|3 − 7|", [2]),
    ],
)
def test_sums_are_read_as_people_type_them(text, values):
    assert [typed.value for typed in readings(text)] == values


@pytest.mark.parametrize(
    "text",
    [
        "",
        "9^9^9^9",
        "1/0",
        "sqrt(-1)",
        "(-8)^0.5",
        "__import__('os')",
        "1e999",
        "nan",
        "(" * 299,
        "5 5",
        "max()",
        "1" * 10**6,
    ],
    ids=lambda text: text[:9],
)
def test_nonsense_has_no_reading(text):
    assert readings(text) == ()


@pytest.mark.parametrize("text", ["a c", "C,B", "A+B and C", "d(a+b, c)", "ab-c", "{A, B} {C}", "ca"])
def test_a_pair_is_named_in_any_order_by_any_member(text):
    problem = bundled("unequal-sizes")
    assert set(pair_after(problem.names, 1, text)) == {4, 2}


def test_labels_may_hold_spaces_commas_and_digits_and_differ_only_by_case():
    problem = of_points(range(7), ["New York", "York", "1", "12", "a", "A", "Lee, Jo"])
    for text, pair in (("york new york", (1, 0)), ("12 1", (3, 2)), ("A a", (5, 4)), ("lee, jo, york", (6, 1))):
        assert pair_after(problem.names, 0, text) == pair


@pytest.mark.parametrize("text", ["a b | c d e", "{A,B},{C,D,E}", "AB, CDE", "c+d+e a+b", "A, B; C, D, E"])
def test_groups_may_be_typed_in_any_usual_way(text):
    assert {frozenset({0, 1}), frozenset({2, 3, 4})} in named_groupings("ABCDE", text)


def test_a_new_point_may_come_with_or_without_a_name():
    data = bundled("inversion").data
    assert [new_point(data, text) for text in ("New York (3, 4)", "3,4", "3,5; 4")] == [
        ("New York", [3, 4]),
        ("New", [3, 4]),
        ("New", [3.5, 4]),
    ]
    with pytest.raises(Refusal, match="2 numbers"):
        new_point(data, "1 2 3")


_odd = st.one_of(st.text(), st.text("0123456789.,+-*/^()e√²|= abcdeABmaxsqrt", max_size=40), st.floats().map(repr))


@settings(max_examples=150)
@given(
    lines=st.lists(_odd, max_size=8),
    task=st.sampled_from(["build", "clusters", "divisive", "dendrogram"]),
    exam=st.booleans(),
    linkage=st.sampled_from(["average", "ward"]),
)
def test_no_typed_text_breaks_a_quiz(lines, task, exam, linkage):
    sitting = (Exam if exam else Drilling)(
        "", [task_stage(task, bundled("five-points", linkage=linkage), Brief(exam=exam))]
    )
    for line in lines:
        sitting.say(line)
        assert not sitting.feedback or "\x1b" not in sitting.feedback.text
    for _ in range(99):
        sitting.scene()
        sitting.say("" if sitting.waiting else "skip" if exam else "show")
    assert sitting.question is None and sitting.outcomes
