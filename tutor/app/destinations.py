"""Every screen by name, and the places that the home screen and the command palette lead to."""

from importlib import import_module
from typing import Any, NamedTuple

from textual.screen import Screen

# A screen is imported when it is first opened, so a launch pays only for its own.
_SCREENS = {
    "check": "checking.CheckScreen",
    "commands": "reference.CommandLineScreen",
    "compare": "compare.CompareScreen",
    "cut": "cut.CutScreen",
    "data options": "data_options.DataOptionsMenu",
    "datasets": "choosers.DatasetMenu",
    "glossary": "reference.GlossaryScreen",
    "help": "reference.HelpScreen",
    "home": "home.HomeScreen",
    "items": "choosers.ItemMenu",
    "own data": "own_data.OwnDataScreen",
    "practice": "sitting.PracticeScreen",
    "present": "present.PresentScreen",
    "presentation": "present.presenting",
    "progress": "progress.ProgressScreen",
    "questions": "questions.QuestionMenu",
    "quiz": "sitting.QuizScreen",
    "replay": "replay.replay_screen",
    "resume": "resuming.ResumeMenu",
    "review": "review.ReviewScreen",
    "sitting": "sitting.SittingScreen",
    "study": "sitting.StudyScreen",
}


def screen_named(name: str, *arguments: object) -> Screen[Any]:
    module, maker = _SCREENS[name].split(".")
    screen: Screen[Any] = getattr(import_module(f"tutor.app.{module}"), maker)(*arguments)
    return screen


class Destination(NamedTuple):
    title: str
    about: str
    screen: str
    arguments: tuple[object, ...] = ()


DESTINATIONS = (
    Destination(
        "Watch a replay",
        "Step through a clustering one merge at a time, and see where every number comes from.",
        "datasets",
        ("Replay which dataset?", "replay"),
    ),
    Destination(
        "Lessons",
        "A short course from no knowledge to exam level. You do something on nearly every page.",
        "items",
        ("lesson",),
    ),
    Destination("Exercises", "Set problems, from easy to exam level.", "items", ("exercise",)),
    Destination(
        "Practise", "Fresh problems and cards, chosen by what you get wrong and what is due.", "practice", (False,)
    ),
    Destination(
        "Quiz on a dataset",
        "You do the steps, and each slip is named.",
        "datasets",
        ("Quiz on which dataset?", "questions"),
    ),
    Destination("Fresh problem", "Any kind of question, on a new problem that suits a pencil.", "questions", (None,)),
    Destination("Your own data", "Type or paste points or a triangle of distances, or open a file.", "own data"),
    Destination(
        "Check my work",
        "Paste a problem and your work, or your book's answer, and see where they part.",
        "check",
    ),
    Destination(
        "Compare linkages",
        "Their trees, groups and scores side by side.",
        "datasets",
        ("Compare on which dataset?", "compare"),
    ),
    Destination(
        "Mock exam", "A paper of exam questions, marked at the end with errors carried forward.", "practice", (True,)
    ),
    Destination("Your progress", "Lessons done, mastery by skill, and the mistakes that keep coming back.", "progress"),
    Destination(
        "Paper, slides, homework",
        "Printing solutions, presenting, and the lecturer's kit.",
        "commands",
    ),
)
