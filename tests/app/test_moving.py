"""The playground and the challenges, by keys and mouse."""

import pytest
from textual import events

from tests.driving import LARGE, running
from tests.problems import bundled
from tutor.app.play import PlayScreen
from tutor.app.starting import StudyScreen
from tutor.course.content import Course
from tutor.course.lint import lint
from tutor.course.pages import AuthoredPage
from tutor.course.progress import Progress
from tutor.course.revision import readiness_check
from tutor.course.studying import study
from tutor.explain.playground import Playground
from tutor.refusal import Refusal
from tutor.views.plain_text import picture

COURSE = Course.bundled()
CHALLENGES = [page for lesson in COURSE.of_kind("lesson") for page in lesson.pages if page.move]


async def test_arrows_move_a_point_and_the_sheet_the_tree_and_the_news_follow():
    async with running(lambda: PlayScreen(bundled("unequal-sizes", linkage="average")), LARGE) as user:
        user.sees("D at 20", "joins A+B+C and D at 17")
        await user.press(*["left"] * 8)
        user.sees("The order flips: merge 2 now joins C and D, not A+B and C.", "12 10 5")
        await user.press("u", "a", "v")
        user.sees("E at", "single", "complete", "ward")
        await user.press("delete", "backspace", "delete", "delete")
        user.sees("A tree needs two points.")
        await user.press("r")
        user.sees("Before you start")


async def test_a_point_is_dragged_and_a_click_on_nothing_adds_one():
    async with running(PlayScreen, LARGE) as user:
        y, row = next((y, row) for y, row in enumerate(user.lines) if "B" in row[:70] and y > 3)
        x = row.index("B") - 1
        await user.pilot.mouse_down(offset=(x, y))
        user.sees("B at (3, 6)")
        user.app.screen.post_message(events.MouseMove(None, x + 8, y, 8, 0, 1, False, False, False))
        await user.pilot.mouse_up(offset=(x + 8, y))
        assert "B at (3, 6)" not in user.text and user.app.screen.problem.n == 6
        await user.pilot.click(offset=(x + 18, y - 1))
        user.sees("Added G.")


def test_a_matrix_with_no_good_map_is_refused():
    with pytest.raises(Refusal, match="no flat map"):
        Playground.of(bundled("five-bacteria"))


async def test_a_challenge_is_met_by_arrows_and_not_before():
    async with running(lambda: StudyScreen(COURSE.find("why-a-tree"))) as user:
        await user.answer(*["show", ""] * 4)
        await user.press("left", "enter")
        user.sees("Not yet")
        await user.press("left")
        user.sees("That does it")
        await user.press("enter")
        user.sees("✓ Right")


@pytest.mark.parametrize("spec", CHALLENGES, ids=lambda spec: spec.name)
def test_every_challenge_can_be_reached_by_arrows_alone(spec):
    challenge = AuthoredPage(spec).challenge
    seen = frontier = {challenge.start()}
    for _ in range(30):
        if any(map(challenge.is_met, frontier)):
            return
        ways = ((1, 0), (-1, 0), (0, 1), (0, -1))
        frontier = {challenge.nudged(text, *way) for text in frontier for way in ways} - seen
        seen = seen | frontier
    pytest.fail("out of reach")


def test_the_course_has_ten_challenges_at_least():
    assert len(CHALLENGES) >= 10


LESSON = """data = "four-dots"
[[page]]
name = "one"
text = "Mind the {word}."
show = ["points"]
ask = "Move it."
move = "D"
goal = "{goal}"
solution = "{solution}"
"""


@pytest.mark.parametrize(
    ("word", "goal", "solution", "fault"),
    [
        ("gap", "root() > 9", "12", ""),
        ("gap", "root() > 9", "9", "'solution': it does not meet the goal"),
        ("gap", "root() > 1", "12", "'goal': it is true before"),
        ("Stems", "root() > 9", "12", "'stem' is not taught until the lesson 'later'"),
    ],
)
def test_lint_proves_a_challenge_and_catches_an_untaught_term(tmp_path, word, goal, solution, fault):
    (tmp_path / "1-first.toml").write_text(LESSON.format(word=word, goal=goal, solution=solution), encoding="utf-8")
    later = '[[page]]\nname = "a"\ntext = "A stem."\n[[term]]\nname = "stem"\nmeaning = "A line."\nlesson = "later"'
    (tmp_path / "2-later.toml").write_text(later, encoding="utf-8")
    faults, _ = lint(Course.in_folder(tmp_path))
    assert len(faults) == bool(fault) and fault in "".join(faults)


async def test_the_first_page_names_no_setting_and_home_keys_hold_still():
    async with running() as user:
        await user.press("2", "1", "1", "enter")
        assert "euclidean" not in user.text and "complete" not in user.text
        await user.answer("show", "")
    async with running() as user:
        user.sees("c Continue", "2 Learn")


def test_the_check_plans_the_lessons_behind_what_was_missed():
    activity = readiness_check(COURSE, Progress(), 1)
    sitting = activity.sitting
    while question := sitting.question:
        is_weak = sitting.stages[sitting.stage].key in ("ward", "cutting") and not sitting.waiting
        sitting.say("skip" if is_weak else question.answer)
    plan = " ".join(picture(activity.ending().figures[-1]))
    assert "1. Take the lesson “Ward" in plan and "2. Take the lesson “Cutting" in plan and "3. Sit" in plan
    assert activity.offer().start().sitting.title.startswith("Ward")


def test_a_lesson_that_was_only_read_is_told_from_one_that_was_passed(run):
    for shows, mark in ((True, "○"), (False, "✓"), (True, "✓")):
        sitting = study(COURSE, COURSE.find("cost"), Progress()).sitting
        while question := sitting.question:
            sitting.say("show" if shows else question.answer)
        assert f"{mark}     16" in run("learn", "--list")[1]


def test_all_questions_asks_nothing_twice(run):
    text = run("quiz", "five-points", "--questions", "all", "--seed", 1, "--plain", typed="show\n" * 30)[1]
    asked = [line for line in text.splitlines() if "?" in line and "Go on" not in line]
    assert len(asked) == len(set(asked)) > 8 and "How many clusters does a cut" not in text
