"""Rosters as learning systems export them, and marks that go back."""

import csv
import shutil
import zipfile
from pathlib import Path

import pytest

from tests.homework.students import gradebook, hand_in
from tutor.homework.roster import roster_in

CANVAS = """Student,ID,SIS User ID,Section,Quiz 1 (7)
    Points Possible,,,,10.00
"One, Student",11,s1,A,4
"One, Student",12,s2,B,
"""
TEST_ACCOUNT = '"Student, Test",99,,A,\n'


@pytest.mark.parametrize(
    ("rows", "student"),
    [
        ([["Name", "Surname"], ["Student", "One"]], ("Student One", "")),
        ([["Surname", "Name", "Student No."], ["One", "Student", "007"]], ("Student One", "007")),
        ([["Full name", "Surname"], ["Student One", "One"]], ("Student One", "")),
        ([["name", "email"], ["Student One", "a@example.org"]], ("Student One", "")),
        (
            [["name", "ID number", "email"], ["One", "", "a@example.org"], ["One", "7", "b@example.org"]],
            ("One", "a@example.org"),
        ),
        ([["name", "email"], ["One", "a@example.org"], ["One", "b@example.org"]], ("One", "a@example.org")),
    ],
)
def test_names_and_ids_are_found(rows, student):
    assert roster_in(rows).students[0] == student


def test_canvas_gets_its_own_columns_back_and_a_zip_is_marked(run):
    run("worksheet", "--seed", 5, "--roster", "-", "--linkage", "average", "--out", "pack", typed=CANVAS + TEST_ACCOUNT)
    assert [path.name[:15] for path in sorted(Path("pack/sheets").iterdir())] == ["one-student-11-", "one-student-12-"]
    Path("in").mkdir()
    hand_in("*-11-*", "first.json", slip=True)
    hand_in("*-12-*", "second.json")
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        archive.write("in/first.json", "One_11_assignsubmission_file/first.json")
        archive.write(shutil.make_archive("own", "zip", "in", "second.json"), "One_12/own.zip")
        archive.writestr("__MACOSX/._first.json", "x")
        archive.writestr("large.json", " " * 2_000_000)
    report = run("grade", "pack", "submissions.zip")[1]
    assert "2 of 2 students" in report and "large.json is far too large" in report and "MACOSX" not in report
    rows = list(csv.reader(Path("pack/gradebook.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:5] for row in rows] == [list(map(str.strip, row)) for row in csv.reader(CANVAS.splitlines())]
    marks = gradebook()["11"]
    assert int(marks["right"]) + int(marks["carried"]) == int(marks["score"]) < int(marks["out_of"])
    assert "build (average)" in report and "100%" not in report and "Ignored the cluster sizes" in report


def test_the_report_tells_blanks_from_mistakes(pack, run):
    hand_in("student-one*", "one.json", stop=4)
    report = " ".join(run("grade", "pack", "in")[1].split())
    assert "1 did not finish" in report and "Student One (1) 4 of" in report
    assert not any(words in report for words in ("every answer was right", "hardest", "commonest"))
