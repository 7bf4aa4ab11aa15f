"""A key means one thing on every screen, and the home screen leads to everything."""

import random
import re

import pytest

from tests.driving import running
from tests.monkey import STARTS
from tests.problems import bundled
from tutor.app.destinations import GROUPS, screen_named
from tutor.data.bundled import catalogue

MEANINGS = {
    "a": "Add a point",
    "c": "Cut",
    "d": "divisive",
    "e": "exam",
    "g f5 ctrl+g": "glossary",
    "h": "height scale",
    "j": "Jump",
    "k": "number of clusters",
    "l ctrl+k": "linkage",
    "m ctrl+e": "metric",
    "n": "next point",
    "o f10": "Turn trees",
    "p": "Present",
    "q ctrl+c": "Quit",
    "r ctrl+r": "Replay",
    "s": "scaling",
    "t": "tie",
    "T f8 ctrl+n": "themes",
    "u": "Undo",
    "v": "side by side",
    "w": "What if",
    "x ctrl+d ctrl+t": "Your turn",
    "y": "Why",
    "z f7 ctrl+b": "Zoom",
    "f1 ctrl+f": "Explain",
    "f2": "hint",
    "f3": "Show the answer",
    "f4": "Skip",
    "f6": "Ask for every cell",
    "f9": "hand in",
    "ctrl+l": "is read",
    "ctrl+o": "Open a file",
    "ctrl+p": "Search",
    "ctrl+s": "Save",
    "ctrl+u": "Empty",
    "delete": "Remove|Discard|Erase",
}
MEANING_OF = {key: meaning for keys, meaning in MEANINGS.items() for key in keys.split()}


@pytest.mark.parametrize("name", STARTS)
async def test_a_key_means_the_same_on_every_screen(name):
    for seed in range(6 if name == "practice" else 1):  # some of those are exams
        async with running(lambda seed=seed: screen_named(name, *STARTS[name](random.Random(seed)))) as user:
            titled = [
                (key, one.title) for one in user.app.screen.all_commands() for key in one.keys.split() if one.title
            ]
        named = [(key, title) for key, title in titled if re.fullmatch(r"(ctrl\+)?\w|f\d+|delete", key)]
        assert named
        assert [(key, title) for key, title in named if not re.search(MEANING_OF[key], title)] == []


@pytest.mark.parametrize(
    ("group", "entry", "sign"),
    [
        ("Learn", "Cut a tree", "A line at"),
        ("Learn", "Split from the top", "start as one cluster"),
        ("Learn", "Compare linkages", "TREES"),
        ("For lecturers", "Present to a room", "back, next"),
    ],
)
async def test_the_home_screen_leads_to_what_a_replay_has_keys_for(group, entry, sign):
    async with running() as user:
        await user.click(group)
        await user.click(entry)
        await user.press("enter")
        await user.until(sign)


async def test_a_lecturer_sees_homework_and_marking_without_scrolling():
    async with running() as user:
        await user.press(str(len(GROUPS) + 1), "2")
        user.sees("worksheet --seed 1 --roster", "grade homework", "moodle", "quiz my-assignment.json")


async def test_changing_the_linkage_in_a_comparison_turns_to_the_view_that_it_changes():
    async with running(lambda: screen_named("compare", bundled("five-points"))) as user:
        await user.press("l")
        user.sees("COPHENETIC", "the average-linkage tree")


async def test_the_glossary_finds_a_term_by_its_name_before_those_that_mention_it():
    async with running(lambda: screen_named("glossary")) as user:
        await user.type("/")
        await user.answer("WARD")
        assert "Ward" in next(line for line in user.lines if line.startswith("│"))
        await user.type("/")
        await user.answer("[/]zzz")
        user.sees("No term has that in it")


async def test_progress_names_every_skill_in_full():
    async with running(lambda: screen_named("progress")) as user:
        user.sees("Scaling and describing groups", "Sequences and branch lengths")


async def test_a_number_of_two_digits_opens_its_entry():
    async with running(lambda: screen_named("datasets", "Which?", "replay")) as user:
        await user.press("1")
        user.sees("Press Enter for 1")
        await user.press("4")
        user.sees(list(catalogue())[13], "Before you start")


async def test_help_lists_a_key_once_and_apart_from_its_words():
    async with running(lambda: screen_named("check"), (140, 40)) as user:
        await user.press("f1")
        user.sees("shift+tab Go to the other box")
        starts = re.finditer(r"(?m)^(.*)  (?:Go to the other box|Quit)", user.text)
        assert len(columns := [len(start[1]) for start in starts]) == 2
        assert columns[0] == columns[1]
        assert "Show the next panel" not in user.text
