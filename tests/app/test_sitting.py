from tests.driving import running
from tests.problems import bundled
from tutor.app.own_data import OwnDataScreen
from tutor.app.replay import replay_screen
from tutor.data.load import load


async def test_one_key_turns_a_replay_into_a_quiz_from_that_point():
    async with running(lambda: replay_screen(bundled("unequal-sizes", linkage="average"))) as user:
        await user.press("j", "2", "enter", "x")
        user.sees("merge 2 of 3", "Which two clusters merge next?")
        await user.click(" 6 ", row="·")
        await user.answer("16")
        user.sees("✗ 16 is the plain mean of 19 and 13")
        await user.press("f2", "f2")
        user.sees("[19]", "[13]")
        await user.answer("51/3", "a d", "", "7", "13")
        await user.press("enter")
        user.sees("Finished: 4 of 5", "Ignored the cluster sizes", "a fresh problem aimed at your mistakes")
        await user.press("down", "enter")
        user.sees("problem", "average · given matrix", "Which two")


async def test_an_unreadable_answer_stays_in_the_box_and_a_question_mark_opens_help():
    async with running(lambda: replay_screen(bundled("four-dots"))) as user:
        await user.press("x", *"1+", "enter")
        user.sees("not a number I can read", "› 1+")
        await user.press("backspace", "question_mark")
        user.sees("Hints climb")
        await user.press("escape", "f5")
        user.sees("Glossary", "agglomerative")


async def test_the_home_screen_resumes_at_the_same_question_and_shows_mastery():
    async with running() as user:
        await user.press("2", "1", "3")
        await user.answer("5", "", "c d")
        user.sees("At what height do C and D join?")
    async with running() as user:
        user.sees("Continue", "One move", "Finding the next pair")
        await user.press("enter")
        user.sees("2 of 8", "At what height do C and D join?")


async def test_with_a_damaged_file_the_app_runs_and_says_that_it_is_not_saving(own_home):
    own_home.mkdir()
    (own_home / "progress.sqlite").write_bytes(b"not a database" * 99)
    async with running() as user:
        user.sees("Not saving progress")
        await user.press("3", "1")
        user.sees("Practice", "Not saving progress")


async def test_everything_can_be_found_from_the_command_palette():
    async with running(lambda: replay_screen(bundled("four-dots"))) as user:
        titles = {command.title for command in user.app.get_system_commands(user.app.screen)}
        assert {"Lessons", "Mock exam", "Your own data", "What if? Merge any two clusters"} <= titles
        await user.press("ctrl+p", *"your progress")
        await user.wait()
        await user.press("enter")
        await user.wait()
        user.sees("Mastery", "0 of 19 lessons")


async def test_typed_data_is_previewed_corrected_saved_and_replayed(tmp_path):
    async with running(OwnDataScreen) as user:
        await user.paste("name,x,y\nAsh,1,2\nElm,4,2O\nOak,8,5\nYew,9,9")
        await user.press("ctrl+r")
        user.sees("Elm", "2O", "Mend", "Oak,8,5")
        await user.press("ctrl+l", "2")
        await user.answer("x")
        user.sees("Read as points", "1 column")
        await user.press("escape", "ctrl+s", "ctrl+u")
        await user.answer(str(tmp_path / "mine.csv"))
        assert load(str(tmp_path / "mine.csv")).values.tolist() == [[1], [4], [8], [9]]
        await user.press("ctrl+s", "ctrl+u")
        await user.answer(str(tmp_path / "mine.csv"))
        user.sees("exists already")
        await user.press("escape", "ctrl+r", "right")
        user.sees("between Oak and Yew")


async def test_a_file_can_be_opened(tmp_path):
    (tmp_path / "slide.txt").write_text("0\n2 0\n6 5 0\n", encoding="utf-8")
    async with running(OwnDataScreen) as user:
        await user.press("ctrl+o")
        await user.answer(f"'{tmp_path / 'slide.txt'}'")
        user.sees("Read as distances")
        await user.press("ctrl+t", "enter")
        user.sees("Which two clusters merge next?")
