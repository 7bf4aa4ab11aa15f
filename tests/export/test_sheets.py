"""What is handed out gives nothing away, varies, and comes with keys to mark from."""

import json
import re
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from tests.problems import bundled
from tutor.explain.figures import SheetFigure, Table, TreeFigure
from tutor.explain.settings import Settings
from tutor.export.forms import part, rows_of_means
from tutor.export.statements import answer_in_words, questions_of
from tutor.homework.roster import Student
from tutor.homework.variants import Homework
from tutor.quiz.tasks.catalogue import TASKS

PARTS = ("sheet", "pair", "height", "row")
OWN = "name,x,y,class\nOak,1,12,a\nElm,2,41,a\nFir,4,103,b\nAsh,9,222,b\nYew,3,317,a\n"


def words_of(path):
    return " ".join(re.sub(r"(?s)<(style|script)>.*?</\1>|<[^>]+>", " ", Path(path).read_text("utf-8")).split())


def printed(question):
    """What is on the sheet, found by looking and not by asking the task."""
    sheet = part(question, filled=False)
    figures, words = [*sheet.given, *sheet.options], " ".join([sheet.words, *(ask.prompt for ask in sheet.asks)])
    has_heights = any(
        isinstance(one, TreeFigure) or (isinstance(one, Table) and "height" in one.header) for one in figures
    )
    names_clusters = has_heights or re.search(r"\+|\{| merge\. ", words)
    return has_heights, bool(names_clusters), any(isinstance(figure, SheetFigure) for figure in figures)


@pytest.mark.parametrize("first", TASKS)
def test_on_the_lecturers_data_no_question_prints_what_another_asks(first):
    from tutor.data.load import read_text

    data = read_text(OWN, "own")
    for second in TASKS.keys() - {first}:
        homework = Homework("1", (first, second), ("average",), PARTS, Settings("average"), data=data)
        if homework.apart:
            continue
        for shower, asker in permutations(homework.assignment(Student("A")).questions):
            heights, clusters, cells = printed(shower)
            asked = questions_of(asker)
            measures = any(one.skill in ("height", "update", "linkages", "ward") for one in asked)
            assert not (cells and any(one.skill == "measuring" for one in asked)), (shower.task, asker.task)
            assert not (heights and measures), (shower.task, asker.task)
            assert not (heights and asker.task in ("dendrogram", "root-height", "z-row")), (shower.task, asker.task)
            assert not (clusters and asker.kind.whole_tree), (shower.task, asker.task)


@pytest.mark.parametrize(
    ("data", "questions", "own"),
    [
        ("five-bacteria", "dendrogram,count", [True, False]),
        ("five-points", "first-sheet,next-pair,new-row,build", [True, False, False, True]),
        ("five-bacteria", "between,root-height,cophenetic", [True, False, False]),
        ("five-bacteria", "count,clusters,cophenetic", [True, True, True]),
    ],
)
def test_only_the_questions_that_would_clash_get_other_problems(run, data, questions, own):
    run("worksheet", data, "--linkage", "average", "--questions", questions, "--seed", 1, "--count", 1, "--out", "pack")
    made = json.loads(Path("pack/pack.json").read_bytes())["assignments"][0]["questions"]
    assert [question["data"]["values"] == bundled(data).data.values.tolist() for question in made] == own


@pytest.mark.parametrize("task", TASKS)
def test_the_answer_varies_from_student_to_student(task):
    homework = Homework("1", (task,), ("average",), PARTS, Settings("average"))
    questions = (homework.assignment(Student(f"Variant {number}")).questions[0] for number in range(24))
    answers = Counter(tuple(map(answer_in_words, questions_of(question))) for question in questions)
    assert answers.most_common(1)[0][1] <= 19


def test_all_the_questions_can_be_set_and_a_blank_row_is_a_labelled_matrix(run):
    assert run("worksheet", "--questions", "all", "--seed", 1, "--count", 1, "--out", "all")[0] == 0
    run("worksheet", "five-bacteria", "--questions", "new-row", "--seed", 1, "--count", 1, "--out", "row")
    assert "The new row c d e a+b" in words_of("row/all-sheets.html")
    assert "cursor" not in Path("row/all-sheets.html").read_text("utf-8").partition("</style>")[2]


def test_the_short_key_has_each_tolerance_and_both_sides_of_a_tie(run):
    run("worksheet", "tie", "--seed", 1, "--count", 1, "--out", "tie")
    assert all(
        "Also right, from the tie at merge 1: B and C at 2" in words_of(f"tie/{name}.html")
        for name in ("short-keys", "answers")
    )
    run("worksheet", "-", "--seed", 1, "--count", 1, "--out", "roots", typed="A(0,0), B(2,9), C(9,9)")
    assert "9.22 9.21–9.22" in words_of("roots/short-keys.html")


def test_there_is_room_for_all_of_dianas_means_and_a_squared_axis_is_even(run):
    run("worksheet", "five-divisive", "--questions", "divisive", "--seed", 1, "--count", 1, "--out", "diana")
    assert Path("diana/all-sheets.html").read_text("utf-8").count("<tr><th></th><td></td><td></td><td></td></tr>") >= 21
    assert rows_of_means(bundled("five-divisive", divisive=True)) >= 5 + 4 + 3 + 3 + 2
    run("worksheet", "--linkage", "ward", "--heights", "sse", "--seed", 1, "--count", 1, "--out", "ward")
    lines = list(map(float, re.findall(r'd="M52.0 ([\d.]+)L', Path("ward/all-sheets.html").read_text("utf-8"))))
    assert len(lines) > 3 and [lines[0] + (lines[1] - lines[0]) * i for i in range(len(lines))] == pytest.approx(
        lines, abs=1
    )
