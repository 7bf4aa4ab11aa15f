import json
import shutil
from pathlib import Path

import pytest

from tests.homework.students import gradebook, hand_in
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
    assert "gradebook-2.csv" in run("grade", "pack", "in")[1]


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
