import json
import shutil
from pathlib import Path

import pytest

from tests.driving import running
from tests.homework.students import assignment, gradebook, hand_in
from tutor.app.destinations import screen_named
from tutor.homework.roster import roster_in

FROZEN = Path(__file__).parent / "version-1"


def test_a_pack_holds_a_different_sheet_key_and_assignment_for_each_student(pack):
    assert [len(list(Path("pack", folder).iterdir())) for folder in ("sheets", "keys", "assignments")] == [4, 4, 4]
    documents = [json.loads(path.read_bytes()) for path in Path("pack/assignments").iterdir()]
    assert len({str(document["questions"][0]["data"]["values"]) for document in documents}) == 4
    assert {*documents[0]["questions"][0]} == {"task", "parts", "seed", "settings", "data"}
    sheet, key = (
        next(Path("pack", folder).glob("student-one*")).read_text(encoding="utf-8") for folder in ("sheets", "keys")
    )
    assert "Lance-Williams" in key and "Lance-Williams" not in sheet and "An empty height axis" in sheet


def test_a_variant_stays_the_same_when_the_roster_changes_and_nothing_is_overwritten_unasked(pack, run):
    before = next(Path("pack/assignments").glob("élève*"))
    Path("class.csv").write_text("id,name\n9,Student Nine\n3,Élève Trois\n", encoding="utf-8")
    status, _, error = run(*pack, "--out", "pack")
    assert (status, "--force" in error, list(Path("pack/sheets").glob("*nine*"))) == (2, True, [])
    run(*pack, "--out", "again")
    assert Path("again/assignments", before.name).read_bytes() == before.read_bytes()


def test_hand_ins_are_marked_afresh_and_bad_ones_are_named(pack, run):
    hand_in("student-one*", "one.json")
    slipped = hand_in("student-two*", "two.json", slip=True)
    hand_in("élève*", "three.json", stop=3)
    forged = json.loads(Path("in/two.json").read_bytes()) | {"score": 100}
    Path("in/two.json").write_text(json.dumps(forged), encoding="utf-8")
    Path("in/foreign.json").write_text(json.dumps(forged | {"pack": "other"}), encoding="utf-8")
    Path("in/broken.json").write_text('{"format": "linkage', encoding="utf-8")
    shutil.copy("in/one.json", "in/one_copy.json")
    status, report, _ = run("grade", "pack", "in")
    book = gradebook()
    assert status == 0 and [row["status"] for row in book.values()] == ["duplicate", "marked", "unfinished", "missing"]
    assert (book["1"]["percent"], book["3"]["score"], book["2"]["name"]) == ("100", "3", "'=Student Two")
    assert (
        int(book["2"]["score"])
        == sum(outcome.verdict.credited for outcome in slipped.outcomes)
        < int(book["2"]["out_of"])
    )
    for phrase in (
        "foreign.json is foreign",
        "broken.json is damaged",
        "one_copy.json is a duplicate",
        "../Four",
        "Ignored the cluster sizes",
    ):
        assert phrase in report
    Path("pack/gradebook.csv").write_text("my corrections")
    assert "gradebook-earlier-1.csv" in run("grade", "pack", "in")[1]
    assert Path("pack/gradebook-earlier-1.csv").read_text() == "my corrections"
    assert "unfinished" in Path("pack/gradebook.csv").read_text(encoding="utf-8")


def test_an_interrupted_assignment_goes_on_where_it_stopped(pack):
    stopped = hand_in("student-one*", "one.json", stop=12)
    assert hand_in("student-one*", "one.json", stop=0).question.prompt == stopped.question.prompt


def test_version_1_packs_and_hand_ins_keep_their_marks(run):
    assert run("grade", FROZEN / "pack.json", FROZEN / "hand-in.json", "--out", "marks")[0] == 0
    (row,) = gradebook("marks").values()
    assert (row["status"], row["score"], row["out_of"], row["mistakes"]) == ("marked", "72", "73", "ignored-sizes")


def test_the_lecturers_own_data_is_sampled_for_each_student(run):
    assert run("worksheet", "us-arrests", "--scale", "z", "--seed", 1, "--count", 3, "--out", "own")[0] == 0
    samples = [
        a["questions"][0]["data"]["labels"] for a in json.loads(Path("own/pack.json").read_bytes())["assignments"]
    ]
    assert [len(sample) for sample in samples] == [6] * 3 and samples[0] != samples[1]


@pytest.mark.parametrize(
    ("roster", "words"), [("who\nA\n", "headed 'name'"), ("name\nA B\na  b\n", "twice"), ("name,id\n,7\n", "no name")]
)
def test_a_bad_roster_is_refused_and_nothing_is_written(run, roster, words):
    status, _, error = run("worksheet", "--seed", 1, "--roster", "-", "--out", "pack", typed=roster)
    assert (status, words in error, Path("pack").exists()) == (2, True, False)


def test_a_question_that_would_print_the_tree_gets_a_problem_of_its_own(run):
    assert (
        "generated problems"
        in run("worksheet", "tan-six", "--seed", 1, "--count", 1, "--questions", "build,count", "--out", "own")[1]
    )
    build, count = json.loads(Path("own/pack.json").read_bytes())["assignments"][0]["questions"]
    assert (build["data"]["labels"][0], count["data"]["labels"][0]) == ("p1", "A")


def test_a_roster_may_have_first_and_last_names(run):
    _, _, note = run(
        "worksheet",
        "--seed",
        1,
        "--roster",
        "-",
        "--out",
        "pack",
        typed="First name,Last name,ID number\nStudent,One,07\n",
    )
    (student,) = json.loads(Path("pack/pack.json").read_bytes())["assignments"]
    assert (student["name"], student["id"], "'ID number'" in note) == ("Student One", "07", True)


def test_an_assignment_ends_without_showing_marks_or_answers(pack, run):
    text = run("quiz", next(Path("pack/assignments").iterdir()), "--plain", typed="skip\n" * 40)[1]
    assert "Hand in this file" in text and "right" not in text.lower()


def test_a_name_is_the_same_however_its_accents_and_spaces_were_saved():
    assert roster_in([["name"], ["E\u0301le\u0300ve\xa0 Un"]]).students == [("Élève Un", "")]


def test_of_two_full_hand_ins_the_later_is_marked(pack, run):
    for name, saved in (("a.json", "2026-03-01T09:00:00+00:00"), ("b.json", "2026-03-02T09:00:00+00:00")):
        hand_in("student-one*", name, slip=name == "a.json")
        document = json.loads(Path("in", name).read_bytes())
        Path("in", name).write_text(json.dumps(document | {"saved": saved}) if document["saved"] else "")
    run("grade", "pack", "in")
    assert (gradebook()["1"]["file"], gradebook()["1"]["percent"]) == ("b.json", "100")


def test_work_handed_out_under_an_earlier_roster_is_still_marked(pack, run):
    hand_in("student-one*", "one.json")
    for roster in ("Student Nine,9", "Student Ten,10"):
        Path("class.csv").write_text(f"name,id\n{roster}\n")
        run(*pack, "--out", "pack", "--force")
    run("grade", "pack", "in")
    assert {key: row["status"] for key, row in gradebook().items()} == {"10": "missing", "1": "marked"}


def test_a_corrected_name_keeps_its_mark(pack, run):
    hand_in("student-one*", "one.json")
    Path("class.csv").write_text("name,id\nStudent One-Park,1\n")
    run(*pack, "--out", "pack", "--force")
    assert "1 of 1 student" in run("grade", "pack", "in")[1]
    assert (gradebook()["1"]["name"], gradebook()["1"]["percent"]) == ("Student One-Park", "100")


async def test_typing_a_files_name_opens_that_file_and_no_other(pack):
    shutil.copy(assignment("élève*"), "a.json")
    shutil.copy(assignment("student-one*"), "q1.json")
    async with running(lambda: screen_named("assignments")) as user:
        await user.answer("q1.json")
        user.sees("Student One")


def test_the_tutors_own_files_are_not_taken_for_data(pack, run):
    hand_in("student-one*", "one.json", stop=1)
    for path, words in (
        (assignment("student-one*"), "an assignment"),
        ("in/one.json", "a hand-in"),
        ("pack/pack.json", "pack"),
    ):
        status, _, error = run("solve", path)
        assert (status, f"{words}, not data" in error) == (2, True)
    assert "sets its own" in run("quiz", assignment("student-one*"), "--linkage", "ward")[2]


async def test_an_assignment_can_be_dropped_on_the_menu(pack):
    async with running(lambda: screen_named("assignments")) as user:
        await user.paste("\x00no such file")
        user.sees("cannot be read")
        await user.paste(f"'{assignment('student-one*').resolve()}' ")
        user.sees("Student One", "answer 1 of")


async def test_an_assignment_is_found_from_home_and_numbered_as_its_sheet_is(pack):
    shutil.copy(assignment("student-one*"), "mine.json")
    async with running() as user:
        await user.click("Practise")
        await user.click("Do an assignment")
        await user.click("mine.json")
        await user.answer("restart")
        user.sees("An assignment keeps its answers")
        await user.answer("question 2")
        user.sees("question 2 ·", "How many clusters")
        await user.press("f9")
        user.sees("Still blank: 1 to 24", "Question 1: What is")
        await user.press("escape")
        user.sees("How many clusters does")
