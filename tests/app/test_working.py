"""Doing a problem on the sheet, by real keys and clicks."""

import re

from tests.driving import LARGE, running
from tests.problems import bundled
from tutor.app.sitting import SittingScreen
from tutor.app.starting import QuizScreen
from tutor.course.progress import Progress
from tutor.course.quizzes import quiz
from tutor.quiz.tasks.brief import Brief

BACTERIA = bundled("five-bacteria", linkage="average")


def practising(task="build", problem=BACTERIA):
    return running(lambda: QuizScreen(problem, task, []))


def examined():
    brief = Brief(("pair", "height", "row"), exam=True, required=True)
    return running(lambda: SittingScreen(quiz(BACTERIA, ["build"], brief, Progress())))


async def test_the_pair_is_chosen_by_arrows_and_its_row_is_filled_in_any_order():
    async with practising() as user:
        await user.press("down", "down", "right")
        user.sees("› b, c")
        await user.press("up", "enter")
        user.sees("a and b join at 17")
        await user.press("left", *"22")
        user.sees("What is d(a+b, e)?", "»a+b ? ? 22")
        await user.press("enter")
        await user.click("?", row="»a+b")
        await user.answer("25.5 32.5")
        user.sees("1 a with b at 17 c 25.5 · d 32.5 · e 22", "Which two")


async def test_refused_text_is_replaced_by_typing_and_words_stand_for_function_keys():
    async with practising() as user:
        await user.answer("a c", "a b", "99", "hint")
        user.sees("Hint 1")
        await user.answer("show", "ask less")
        user.sees("pairs and heights only", "Which two")
        await user.answer("help")
        user.sees("Hints climb")


async def test_answers_that_arrive_in_one_burst_stay_apart():
    async with practising() as user:
        await user.type("a b\n25.5\n32.5\n22\na e\n")
        user.sees("c 25.5 · d 32.5 · e 22", "a+b with e at 22")


async def test_six_points_take_fifteen_entries_and_end_on_the_finished_tree():
    async with practising(problem=bundled("tan-six")) as user:
        sitting, entries = user.app.screen.sitting, 0
        while sitting.question.skill != "linkages":
            entries += not sitting.waiting
            await user.answer("" if sitting.waiting else sitting.question.answer)
        user.sees("One more round")
        while not sitting.waiting:
            await user.answer(sitting.question.answer)
        assert entries == 15
        user.sees("Your tree", "0.39")


async def test_an_exam_answer_can_be_changed_and_later_answers_that_still_apply_are_kept():
    async with examined() as user:
        await user.answer("a b", "71", "25.5 32.5 22", "go 2")
        user.sees("answer 2 of", "› 71")
        await user.answer("17", "go 1", "a c")
        await user.press("f9")
        assert "25.5" not in user.text
        await user.answer("1", "a b", "go 5", "clear", "hand in")
        user.sees("2 17", "3 25.5", "5 blank")
        await user.press("enter")
        user.sees("Finished: 4 of")


async def test_in_an_exam_the_keys_for_help_change_nothing_and_ctrl_u_empties_an_answer():
    async with examined() as user:
        await user.answer("a b", "17", "go 2")
        await user.press("f3")
        user.sees("There are no hints in an exam", "a with b at 17")
        await user.press("ctrl+u")
        user.sees("a with b at ?")


async def test_the_review_shows_a_slip_on_the_sheet_and_retries_from_there():
    async with examined() as user:
        await user.answer("a b", "17", "25.5 32.5 22", "a e", "22", "30 37.75", "c d", "28", "33.875", "33.875", "", "")
        user.sees("slip 1 of 1", "✗37.75", "plain mean of 32.5 and 43", "The answer is 36")
        await user.press("enter")
        user.sees("What is d(a+b+e, d)?")
        await user.answer("36")
        user.sees("✓ Right")


async def test_an_exam_that_was_left_is_resumed_from_the_home_screen():
    async with examined() as user:
        await user.answer("a b", "17", "25.5")
    async with running() as user:
        user.sees("Resume", "five-bacteria, average")
        await user.press("enter", "enter")
        user.sees("answer 4 of", "c 25.5")
        await user.answer("restart")
        user.sees("answer 1 of")


async def test_a_tree_is_drawn_by_clicks_with_its_leaves_ordered_last():
    async with practising("draw") as user:
        await user.press("enter")
        leaves = next(line for line in user.lines if re.search(r"││ +a +b +c +d +e", line))
        for leaf in "cd":
            await user.pilot.click(offset=(leaves.rindex(leaf), user.lines.index(leaves)))
        await user.answer("28", "a b", "17", "b e", "22", "e c", "33", "a b c d e")
        user.sees("✗ a+b+e is split up")
        await user.answer("d c e b a", "")
        user.sees("Finished: 8 of 9")


async def test_a_menu_pages_in_any_window():
    async with running(size=(20, 5)) as user:
        await user.press("pagedown", "pageup")
        await user.pilot.resize_terminal(*LARGE)
        await user.press("pagedown")
        user.sees("▸ 6 For lecturers")


async def test_options_are_chosen_by_arrows():
    async with practising("which-linkage") as user:
        await user.press("down", "down")
        user.sees("▸2")


SIX = "0\n2 0\n6 5 0\n10 9 4 0\n9 8 5 3 0\n14 13 12 11 15 0"


async def test_pasted_work_is_diagnosed_on_the_sheet_and_kept():
    async with running(size=LARGE) as user:
        await user.press("5", "1")
        await user.paste(SIX)
        await user.press("tab")
        await user.type("A B 2\nD E 3\nC DE 4")
        await user.until("single linkage's value")
        user.sees("The sheet at your first slip", "✗4", "Expected 5")
    async with running(size=LARGE) as user:
        await user.press("enter", "enter")
        await user.until("Expected 5")
        await user.press("tab", "ctrl+u")
        await user.type("2, 3, 4.5, 7.25, 13")
        await user.until("This is WPGMA")


async def test_a_typed_table_is_kept_and_no_message_names_a_flag():
    async with running(size=LARGE) as user:
        await user.press("5", "2")
        await user.paste("name,x,y\nA,1,2\nB,,3\nC,4,4")
        user.sees("Missing values: drop")
        assert "--" not in user.text
    async with running() as user:
        await user.press("enter", "enter")
        user.sees("B,,3")
