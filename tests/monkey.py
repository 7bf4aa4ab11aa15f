"""A seeded monkey: random keys, clicks, pastes and resizes on every screen."""

import random
from collections import Counter

from textual import events

from tests.driving import running
from tests.problems import bundled, of_points, scattered
from tutor.app.checking import CheckScreen
from tutor.app.compare import CompareScreen
from tutor.app.cut import CutScreen
from tutor.app.own_data import OwnDataScreen
from tutor.app.page_screen import PageScreen
from tutor.app.play import PlayScreen
from tutor.app.present import presenting
from tutor.app.questions import QuestionMenu
from tutor.app.replay import replay_screen
from tutor.app.screen import TutorScreen
from tutor.app.sitting import PracticeScreen, QuizScreen, StudyScreen
from tutor.course.content import Course
from tutor.data.bundled import catalogue
from tutor.views.lines import width_of

_KEYS = (
    "right right right left up down enter enter escape tab shift+tab space pageup pagedown home end "
    "backspace shift+left shift+down"
)
_TYPED = [
    "2",
    "1",
    "0",
    "5,5",
    "a b",
    "c e",
    "A 1 2",
    "-3",
    "1e9",
    "ab|cd|e",
    "none",
    "show",
    "skip",
    "hint",
    "[/]",
    "東京",
    "x.csv",
    "3 4",
    "back",
    "hand in",
    "go 2",
    "restart",
    "",
    "a b c d e",
]
_PASTED = ["0\n2 0\n6 5 0", "name,x\na[/],1\n東京,2\n\x1b[31m,9", "1 1\n1 1", "A 1 2\nB 3\n", "1e-9, 3e12, 5"]
_SIDE_TRIPS = ("CommandPalette", "HelpScreen", "GlossaryScreen")
_SIZES = [(20, 5), (80, 24), (140, 40), (80, 24), (57, 15), (30, 50), (200, 9)]


def _problem(chance):
    odd = [
        lambda: of_points([1, 1, 1]),
        lambda: of_points([0, 5]),
        lambda: of_points([[1e-9, 3e12], [2e-9, 1], [0, 0], [5, 5]], ["a[/]", "東京タワー", "<b>", "x" * 60]),
        lambda: scattered(320, 3),
    ]
    return chance.choice(odd)() if chance.random() < 0.3 else bundled(chance.choice(list(catalogue())))


def _first_screen(chance):
    problem = _problem(chance)
    return chance.choice(
        [
            None,
            None,
            OwnDataScreen,
            lambda: replay_screen(problem),
            lambda: replay_screen(problem.but(divisive=True)),
            lambda: presenting(problem),
            lambda: CutScreen(problem),
            lambda: CompareScreen(problem),
            lambda: QuestionMenu(problem),
            lambda: QuestionMenu(None),
            lambda: QuizScreen(problem, "build", []),
            lambda: QuizScreen(bundled("five-points"), "draw", []),
            lambda: PracticeScreen(chance.choice(["mock", "check"])),
            lambda: PlayScreen(bundled(chance.choice(["five-points", "moons", "pets", "inversion"]))),
            lambda: StudyScreen(chance.choice(Course.bundled().of_kind("lesson"))),
            CheckScreen,
        ]
    )


async def rampage(seed, events_wanted):
    """Any crash is raised from here. Gives how many events each kind of screen took."""
    chance, seen = random.Random(seed), Counter()
    async with running(_first_screen(chance), chance.choice(_SIZES)) as user:
        app, pilot = user.app, user.pilot
        app.exit = lambda *_, **__: None  # a monkey does not get to leave
        for _ in range(events_wanted):
            screen, roll = app.screen, chance.random()
            seen[type(screen).__name__] += 1
            own = (
                [command.key for command in screen.all_commands() if command.key]
                if isinstance(screen, TutorScreen)
                else []
            )
            assert len(app.screen_stack) > 1, "no screen is left"
            if type(screen).__name__ in _SIDE_TRIPS and roll > 0.8:
                app.post_message(events.Key("escape", None))
            elif roll < 0.03:
                await pilot.resize_terminal(*chance.choice([*_SIZES, (chance.randint(20, 150), chance.randint(5, 45))]))
            elif roll < 0.13:
                await pilot.click(offset=(chance.randrange(app.size.width), chance.randrange(app.size.height)))
            elif roll < 0.15:
                app.post_message(events.Paste(chance.choice(_PASTED)))
            elif roll < 0.55 and app.focused is not None and app.focused is getattr(screen, "box", None):
                await user.answer(chance.choice(_TYPED))
            else:
                key = chance.choice(own if own and roll < 0.75 else [*_KEYS.split(), *"123456789"])
                app.post_message(events.Key(key, key if len(key) == 1 else None))
            await pilot.pause(0)
            if isinstance(app.screen, PageScreen) and app.screen.is_mounted:
                assert len({width_of(line) for line in app.screen.canvas.painted().lines}) == 1
        app.workers.cancel_all()
    return seen
