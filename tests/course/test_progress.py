import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tutor.course.content import Course
from tutor.course.practice import cards_to_review, drills, mock_exam, practice
from tutor.course.progress import Progress
from tutor.course.studying import study
from tutor.marking.verdicts import Verdict
from tutor.quiz.questions import Question
from tutor.quiz.seeded_random import SeededRandom
from tutor.quiz.work import Outcome

COURSE = Course.bundled()
_ANSWERING = """
from tests.course.test_progress import Progress, outcome
progress = Progress()
for count in range({}):
    progress.save("quiz", [outcome("pair")])
    print(progress.store.trouble or count + 1, flush=True)
"""


def outcome(skill, kind="right", diagnoses=()):
    return Outcome("page", Question(skill, "prompt"), "1", Verdict(kind), diagnoses)


def play(sitting, command=None):
    while sitting.question:
        sitting.say("" if sitting.waiting else command or sitting.question.answer)


def answers_in(home):
    with closing(sqlite3.connect(home / "progress.sqlite")) as connection:
        return connection.execute("SELECT count(*) FROM answers").fetchone()[0]


def answering(count):
    command = [sys.executable, "-c", _ANSWERING.format(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2])


def test_taking_a_lesson_again_never_unfinishes_it():
    lesson = COURSE.find("one-move")
    play(study(COURSE, lesson, Progress()).sitting)
    study(COURSE, lesson, Progress()).sitting.say("99")
    assert lesson.key in Progress().finished()


def test_a_revealed_answer_earns_no_mastery_even_when_typed_in_afterwards():
    progress, exercise = Progress(), COURSE.find("single-row")
    play(study(COURSE, exercise, progress).sitting, "show")
    assert exercise.key not in progress.finished()
    play(study(COURSE, exercise, progress).sitting)
    assert progress.mastery() == {"update": 0}


def test_a_kill_loses_no_answer_that_was_given(own_home):
    with answering(10**6) as learner:
        saved = [learner.stdout.readline() for _ in range(25)]
        learner.kill()
    assert Progress().store.trouble == ""
    assert answers_in(own_home) >= int(saved[-1])


def test_two_copies_at_once_both_save(own_home):
    with answering(40) as one, answering(40) as other:
        assert [learner.stdout.read().split()[-1] for learner in (one, other)] == ["40", "40"]
    assert answers_in(own_home) == 80


@pytest.mark.parametrize("fault", ["garbage", "truncated", "newer", "foreign"])
def test_a_file_that_cannot_be_used_is_left_as_it_is(own_home, fault):
    path = own_home / "progress.sqlite"
    Progress().save("quiz", [outcome("pair")])
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(
            {"newer": "PRAGMA user_version = 99", "foreign": "PRAGMA application_id = 0"}.get(fault, "SELECT 1")
        )
    before = {"garbage": b"\x07" * 999, "truncated": path.read_bytes()[:9000]}.get(fault, path.read_bytes())
    path.write_bytes(before)
    progress = Progress()
    progress.save("quiz", [outcome("pair")])
    progress.reset()
    assert "Not saving" in progress.store.trouble and path.read_bytes() == before


def test_a_home_that_cannot_be_written_is_reported(own_home):
    own_home.write_text("a file where the folder should be", encoding="utf-8")
    assert "Not saving" in Progress().store.trouble


def test_a_version_2_file_opens_whole(own_home, run):
    own_home.mkdir()
    with closing(sqlite3.connect(own_home / "progress.sqlite")) as connection:
        connection.executescript((Path(__file__).parent / "version-2" / "progress.sql").read_text(encoding="utf-8"))
    assert (
        "4. What is d(a+b, d)?"
        in run("quiz", "five-bacteria", "--linkage", "average", "--exam", "--plain", typed="quit")[1]
    )
    assert (
        study(COURSE, COURSE.find("one-move"), Progress()).sitting.question.prompt == "At what height do C and D join?"
    )


def test_a_version_1_file_opens_whole(own_home):
    own_home.mkdir()
    with closing(sqlite3.connect(own_home / "progress.sqlite")) as connection:
        connection.executescript((Path(__file__).parent / "version-1" / "progress.sql").read_text(encoding="utf-8"))
    progress = Progress()
    assert (progress.store.trouble, progress.finished()) == ("", {"exercise:root-from-z"})
    assert progress.mistakes() == {"first-row": 1} and progress.mastery()["pair"] == 0.2
    assert study(COURSE, COURSE.find("one-move"), progress).sitting.question.prompt == "At what height do C and D join?"
    due = progress.due()["card:gamma"]
    progress.review("card:gamma", 1)
    assert progress.due()["card:gamma"] != due


def test_practice_aims_at_recurring_mistakes_and_then_weak_skills():
    progress = Progress()
    for _ in range(5):
        progress.save("quiz", [outcome("update", "wrong", (("ignored-sizes",),))])
        progress.save("quiz", [outcome("pair")])
    (task, request), (weakest, _), *_, (strongest, _) = drills(progress, SeededRandom(1))
    assert (task, request.linkage, weakest, strongest) == ("build", "average", "new-row", "next-pair")


def test_a_card_comes_round_when_it_is_due(monkeypatch):
    progress = Progress()
    progress.review("card:gamma", 0)
    assert "gamma" not in [card.name for card in cards_to_review(COURSE, progress, SeededRandom(1))]
    monkeypatch.setattr("time.time", lambda: progress.due()["card:gamma"] + 1)
    assert cards_to_review(COURSE, progress, SeededRandom(1))[0].name == "gamma"


@pytest.mark.parametrize("start", [practice, mock_exam])
@pytest.mark.parametrize("seed", range(3))
def test_practice_and_the_mock_exam_play_to_the_end_and_schedule_reviews(start, seed):
    progress = Progress()
    sitting = start(COURSE, progress, seed).sitting
    play(sitting)
    assert len(sitting.outcomes) >= 6 and all(outcome.verdict.kind == "right" for outcome in sitting.outcomes)
    assert {key.partition(":")[0] for key in progress.due()} == {"card", "skill"}
