"""A hand-in loses no answer, gains none, and is marked only against its own problems."""

import json
import os
from pathlib import Path

import pytest

from tests.homework.students import assignment, gradebook, hand_in
from tutor.course.progress import Progress
from tutor.homework.taking import take

pytestmark = pytest.mark.usefixtures("pack")
ONE = "student-one*"


def answers(name="in/one.json"):
    return {
        (s, q): text for s, paper in json.loads(Path(name).read_bytes())["answers"].items() for q, text in paper.items()
    }


def test_skipping_shows_no_answer_and_a_blank_stays_blank(run):
    sitting = take(assignment(ONE), Progress(), Path("in/one.json")).sitting
    first = sitting.question
    while sitting.question:
        sitting.say("" if sitting.waiting else "skip")
        assert not sitting.feedback
    assert answers() == {}
    again = hand_in(ONE, "one.json", stop=0)
    assert again.question.id == first.id and again.scene().figures[0].text(*first.cell) == "?"
    run("grade", "pack", "in")
    assert gradebook()["1"]["score"] == "0"


def test_a_second_window_adds_its_answer_and_wipes_nothing(run):
    stale = hand_in(ONE, "one.json", stop=0)
    hand_in(ONE, "one.json")
    finished = answers()
    stale.say("skip")
    assert answers() == finished and "Another window" in stale.feedback.text
    assert "send the file again" in hand_in(ONE, "one.json", stop=0).feedback.text
    stale.say("1234")
    assert len(set(answers().items()) - set(finished.items())) == 1 and len(answers()) == len(finished)


def test_a_failed_write_claims_no_success_and_its_answers_arrive_later(monkeypatch, run):
    activity = take(assignment(ONE), Progress(), Path("in/one.json"))

    def full_disk(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full_disk)
        for _ in range(60):
            activity.sitting.say(activity.sitting.question.answer)
        words, is_well = activity.parting()
    assert not is_well and "NOT ready" in words and not activity.sitting.is_over and answers() == {}
    hand_in(ONE, "one.json", stop=1)
    run("grade", "pack", "in")
    assert gradebook()["1"]["percent"] == "100"


def test_leaving_says_how_to_resume_and_that_works_from_another_folder(monkeypatch, run):
    source = assignment(ONE).resolve()
    first = take(source, Progress()).sitting
    said = run("quiz", source, "--plain", typed=f"{first.question.answer}\nquit\n")[1]
    assert "hand-in.json" in said and str(source) in said
    monkeypatch.chdir("in")
    assert take(source, Progress()).sitting.number == 2 and not list(Path().iterdir())


def test_of_two_hand_ins_blanks_do_not_outweigh_answers(run):
    hand_in(ONE, "b-perfect.json")
    document = json.loads(Path("in/b-perfect.json").read_bytes())
    document["answers"] = {stage: dict.fromkeys([*paper, "more"], "") for stage, paper in document["answers"].items()}
    Path("in/a-blank.json").write_text(json.dumps(document), encoding="utf-8")
    run("grade", "pack", "in")
    assert gradebook()["1"]["percent"] == "100"


def test_a_hand_in_is_never_marked_against_other_problems(run):
    hand_in(ONE, "one.json")
    document = json.loads(Path("pack/pack.json").read_bytes())
    values = document["assignments"][0]["questions"][0]["data"]["values"]
    values[0][0] += 1
    Path("pack/pack.json").write_text(json.dumps(document), encoding="utf-8")
    run("grade", "pack", "in")
    assert gradebook()["1"]["status"] == "missing"


def test_counting_up_in_the_first_sheet_and_copying_on_earns_next_to_nothing(run):
    run("worksheet", "--seed", 3, "--roster", "class.csv", "--linkage", "complete", "--out", "lazy")
    sitting = take(next(Path("lazy/assignments").glob(ONE)), Progress(), Path("in/lazy.json")).sitting
    while question := sitting.question:
        if sitting.waiting or question.skill == "measuring":
            sitting.say("" if sitting.waiting else str(sitting.number))
            continue
        sheet = sitting.scene().figures[0]
        if question.wants_pair:
            cells = [(a, b) for a in sheet.clusters for b in sheet.clusters if a < b]
            sitting.say(", ".join(map(sheet.name, min(cells, key=lambda cell: float(sheet.text(*cell))))))
        elif question.cell:
            sitting.say(max((sheet.text(side, question.cell[1]) for side in sheet.leaving), key=float))
        else:
            sitting.say(sheet.text(*sheet.leaving) if sheet.leaving else "skip")
    run("grade", "lazy", "in")
    assert float(gradebook("lazy")["1"]["percent"]) < 15


def test_version_2_packs_and_hand_ins_keep_their_marks(run):
    frozen = Path(__file__).parent / "version-2"
    assert run("grade", frozen / "pack.json", frozen / "hand-in.json", "--out", "marks")[0] == 0
    (row,) = gradebook("marks").values()
    assert (row["status"], int(row["out_of"]) - int(row["score"]), row["mistakes"]) == ("marked", 1, "ignored-sizes")
