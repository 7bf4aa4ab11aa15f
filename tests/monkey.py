"""A seeded monkey: random keys, clicks, pastes and resizes on every screen."""

import random
from collections import Counter

from textual import events

from tests.driving import running
from tests.problems import bundled, of_points, scattered
from tutor.app.cut import CutScreen
from tutor.app.destinations import GROUPS, screen_named
from tutor.app.own_data import OwnDataScreen
from tutor.app.page_screen import PageScreen
from tutor.app.screen import TutorScreen
from tutor.course.content import Course
from tutor.course.progress import Progress
from tutor.course.studying import study
from tutor.data.bundled import catalogue
from tutor.explain.replay import Replay
from tutor.quiz.drilling import Drilling
from tutor.quiz.review import slips
from tutor.quiz.tasks.brief import Brief, parts_for
from tutor.quiz.tasks.catalogue import task_stage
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
_SIDE_TRIPS = ("SearchScreen", "HelpScreen", "GlossaryScreen")
_LONGEST_TRIP = 6
_SIZES = [(20, 5), (80, 24), (140, 40), (80, 24), (57, 15), (30, 50), (200, 9)]


def _problem(chance):
    odd = [
        lambda: of_points([1, 1, 1]),
        lambda: of_points([0, 5]),
        lambda: of_points([[1e-9, 3e12], [2e-9, 1], [0, 0], [5, 5]], ["a[/]", "東京タワー", "<b>", "x" * 60]),
        lambda: scattered(320, 3),
    ]
    return chance.choice(odd)() if chance.random() < 0.3 else bundled(chance.choice(list(catalogue())))


def _slips():
    sitting = Drilling("", [task_stage("build", bundled("five-points"), Brief(parts_for("cells", exam=False)))])
    while sitting.question:
        sitting.say("show")
    return slips(sitting.outcomes)


def _lesson(chance):
    return chance.choice(Course.bundled().of_kind("lesson"))


# Each screen's name, and what opens it.
STARTS = {
    **dict.fromkeys(
        ("assignments", "check", "formulas", "glossary", "home", "own data", "progress", "resume"), lambda _: ()
    ),
    **dict.fromkeys(("compare", "cut", "presentation"), lambda chance: (_problem(chance),)),
    "commands": lambda chance: (chance.choice(["homework", "notes"]),),
    "data options": lambda _: (OwnDataScreen().draft,),
    "datasets": lambda chance: ("Which?", chance.choice(["replay", "compare", "questions"])),
    "group": lambda chance: (chance.choice(GROUPS),),
    "help": lambda _: (CutScreen.about, []),
    "items": lambda chance: (chance.choice(["lesson", "exercise"]),),
    "play": lambda chance: (bundled(chance.choice(["five-points", "moons", "pets", "inversion"])),),
    "practice": lambda chance: (chance.choice(["practice", "mock", "check"]),),
    "present": lambda chance: (Replay(_problem(chance)).at(chance.randrange(9)),),
    "questions": lambda chance: (chance.choice([None, _problem(chance)]),),
    "quiz": lambda chance: chance.choice([(_problem(chance), "build", []), (bundled("five-points"), "draw", [])]),
    "replay": lambda chance: (_problem(chance),),
    "splits": lambda chance: (_problem(chance),),
    "review": lambda _: (_slips(), lambda slip: None),
    "sitting": lambda chance: (study(Course.bundled(), _lesson(chance), Progress()),),
    "study": lambda chance: (_lesson(chance),),
}


async def rampage(seed, events_wanted):
    """Any crash is raised from here. Seeds take the screens in turn. Gives how many events each kind of screen took."""
    chance, seen, away = random.Random(seed), Counter(), 0
    name, arguments = list(STARTS.items())[seed % len(STARTS)]
    async with running(lambda: screen_named(name, *arguments(chance)), chance.choice(_SIZES)) as user:
        app, pilot = user.app, user.pilot
        app.exit = lambda *_, **__: None  # a monkey does not get to leave
        home = type(app.screen)
        for _ in range(events_wanted):
            away = 0 if type(app.screen) is home else away + 1
            if away > _LONGEST_TRIP:
                app.call_later(app.switch_to, name, *arguments(chance))
                await pilot.pause()
            screen, roll = app.screen, chance.random()
            seen[type(screen).__name__] += 1
            own = (
                [command.key for command in screen.all_commands() if command.key]
                if isinstance(screen, TutorScreen)
                else []
            )
            assert len(app.screen_stack) > 1, "no screen is left"
            if type(screen).__name__ in _SIDE_TRIPS and away and roll > 0.8:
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
