import re
from pathlib import Path

import pytest

from tests.driving import running
from tests.problems import likely_answers
from tutor.app.sitting import SittingScreen
from tutor.course.content import LEVELS, Course
from tutor.course.lint import lint
from tutor.course.pages import AuthoredPage
from tutor.course.progress import Progress
from tutor.course.studying import study
from tutor.quiz.drilling import Drilling
from tutor.refusal import Refusal
from tutor.views.board import Looking
from tutor.views.page import paint

COURSE = Course.bundled()
PLAYABLE = [item for item in COURSE.items if item.kind != "term"]


def test_the_bundled_course_is_whole_and_has_no_faults():
    faults, checked = lint(COURSE)
    assert faults == []
    assert checked["lesson"] == 19 and checked["exercise"] >= 40 and checked["card"] >= 40
    assert {item.pages[0].level for item in COURSE.of_kind("exercise")} == set(LEVELS)
    assert all([page.name for page in lesson.pages[-2:]] == ["check", "summary"] for lesson in COURSE.of_kind("lesson"))


def _wrong_answer(question):
    for text in [*likely_answers(question), "987.65", "a | b | c | d | e"]:
        try:
            if question.judge(text).kind == "wrong":
                return text
        except Refusal:
            continue
    return None


@pytest.mark.parametrize("item", PLAYABLE, ids=lambda item: item.key)
def test_every_page_fits_80_by_24_and_plays_to_the_end_with_right_answers(item):
    activity = study(COURSE, item, Progress())
    sitting, screen = activity.sitting, SittingScreen(activity)
    while question := sitting.question:
        painted = paint(screen.page(), 80, 24, Looking())
        long_list = sitting.scene().name in ("us-arrests", "bridge")
        clipped = [region.figure for region in painted.regions if region.more and (region.figure < 0 or not long_list)]
        assert not clipped, f"{sitting.stages[sitting.stage].key}: {question.prompt}"
        sitting.say(question.answer)
    assert all(outcome.mastery == 1 for outcome in sitting.outcomes)
    assert item.key in Progress().finished()


@pytest.mark.parametrize("item", PLAYABLE, ids=lambda item: item.key)
def test_everything_plays_to_the_end_with_wrong_answers(item):
    sitting = Drilling("", [AuthoredPage(spec).stage() for spec in item.pages])
    while question := sitting.question:
        if not sitting.waiting and (wrong := _wrong_answer(question)):
            sitting.say(wrong)
            assert sitting.feedback.tone == "bad" and sitting.question.id == question.id
        sitting.say("" if sitting.waiting else "show")
    assert sitting.outcomes and not any(outcome.mastery for outcome in sitting.outcomes)


def test_lesson_4_names_a_cross_pair_and_no_linkage_that_is_yet_to_be_taught():
    sitting = study(COURSE, COURSE.find("three-linkages"), Progress()).sitting
    for line in ("4", "", "6"):
        sitting.say(line)
    assert sitting.feedback.text.startswith("6 is the distance from B to D.")
    assert not any("Ward" in sitting.question.judge(text).words for text in ("7.78", "5.5"))


def folder_with(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return Course.in_folder(tmp_path)


async def test_the_example_in_the_docs_is_sound_and_runs(tmp_path):
    docs = (Path(__file__).parents[2] / "docs" / "authoring.md").read_text(encoding="utf-8")
    course = folder_with(tmp_path, re.search(r"```toml\n(.*?)```", docs, re.DOTALL)[1])
    assert lint(course)[0] == []
    async with running(course=course) as user:
        await user.press("enter")
        user.sees("Three towns", "are 4 apart")


_PAGE = '[[page]]\nname = "one"\ndata = "four-dots"\n'


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("title = ", "cannot be read as TOML"),
        ("format = 2", "field 'format'"),
        (_PAGE + 'txet = "Hello"', "page 1 ('one'), field 'txet'"),
        (_PAGE + 'text = "{{ height(9) }}"', "field 'text': cannot compute"),
        (_PAGE + "text = \"{{ __import__('os').getcwd() }}\"", "is not allowed"),
        (_PAGE + 'text = "{{ 9**9**9 }}"', "field 'text'"),
        (_PAGE + 'text = "Hi"\nshow = ["pie"]', "field 'show'"),
        (_PAGE + 'text = "Hi"\nk = "two"', "field 'k': it must be a whole number"),
        (_PAGE + 'text = "Hi"\nclaims = ["root() < 1"]', "field 'claims'"),
        (_PAGE + 'task = "rand"', "field 'task'"),
        (_PAGE + 'task = "build"\nlinkage = "best"', "field 'linkage'"),
        (_PAGE + 'ask = "How high?"', "field 'ask'"),
        (_PAGE + 'ask = "How high?"\nanswer = "root()"\nwrong = [["7", "No."]]', "field 'wrong'"),
        ('[[page]]\nname = "one"\ntask = "build"\ndata = "missing.csv"', "field 'data'"),
        ('data = "gone.csv"' + '\n[[page]]\nname = "%s"\ntask = "build"' * 2 % ("a", "b"), "mine.toml, field 'data'"),
    ],
)
def test_lint_names_the_file_and_the_field(tmp_path, text, fault):
    (found,) = lint(folder_with(tmp_path, text))[0]
    assert found.startswith("mine.toml") and fault in found


def test_a_lesson_cannot_read_files_outside_its_folder(tmp_path):
    (tmp_path / "secret.csv").write_text("x\n1\n2\n", encoding="utf-8")
    (tmp_path / "course").mkdir()
    course = folder_with(tmp_path / "course", '[[page]]\nname = "one"\ntask = "build"\ndata = "../secret.csv"')
    assert "own folder" in lint(course)[0][0]


def test_lint_reads_the_courses_data_and_not_a_roster_beside_it(tmp_path):
    course = folder_with(tmp_path, '[[page]]\nname = "one"\ntext = "Hello."')
    (tmp_path / "datasets").mkdir()
    for name in ("class.csv", "datasets/words.csv"):
        (tmp_path / name).write_text("name\nAda\nBo\n", encoding="utf-8")
    (fault,) = lint(course)[0]
    assert fault.startswith("datasets/words.csv")
