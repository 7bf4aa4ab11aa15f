"""Every screen by name, and the places that the home screen and the command palette lead to."""

from importlib import import_module
from typing import Any, NamedTuple

from textual.screen import Screen

# A screen is imported when it is first opened, so a launch pays only for its own.
_SCREENS = {
    "assignments": "assignments.AssignmentMenu",
    "check": "checking.CheckScreen",
    "commands": "reference.CommandLineScreen",
    "compare": "compare.CompareScreen",
    "cut": "cut.CutScreen",
    "data options": "data_options.DataOptionsMenu",
    "datasets": "choosers.DatasetMenu",
    "formulas": "reference.FormulaScreen",
    "group": "home.GroupMenu",
    "glossary": "reference.GlossaryScreen",
    "help": "reference.HelpScreen",
    "home": "home.HomeScreen",
    "items": "choosers.ItemMenu",
    "own data": "own_data.OwnDataScreen",
    "play": "play.PlayScreen",
    "practice": "starting.PracticeScreen",
    "present": "present.PresentScreen",
    "presentation": "present.presenting",
    "progress": "progress.ProgressScreen",
    "questions": "questions.QuestionMenu",
    "quiz": "starting.QuizScreen",
    "replay": "replay.replay_screen",
    "resume": "resuming.ResumeMenu",
    "review": "review.ReviewScreen",
    "sitting": "sitting.SittingScreen",
    "splits": "replay.splitting",
    "study": "starting.StudyScreen",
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


class Group(NamedTuple):
    title: str
    about: str
    destinations: tuple[Destination, ...]


REPLAY = Destination(
    "Watch a replay",
    "Step through a clustering one merge at a time, and see where every number comes from.",
    "datasets",
    ("Replay which dataset?", "replay"),
)
_LEARN = (
    Destination(
        "Lessons", "From no knowledge to exam level. You do something on nearly every page.", "items", ("lesson",)
    ),
    Destination("Playground", "Move the points, and watch the tree follow.", "play"),
    Destination(
        "Compare linkages",
        "Their trees, groups and scores side by side.",
        "datasets",
        ("Compare on which dataset?", "compare"),
    ),
    Destination(
        "Cut a tree",
        "Slide a line over it, and see who is in which group.",
        "datasets",
        ("Cut which dataset's tree?", "cut"),
    ),
    Destination(
        "Split from the top", "Divisive clustering, one move at a time.", "datasets", ("Split which dataset?", "splits")
    ),
    Destination("Glossary", "Every term, in plain words.", "glossary"),
)
_PRACTISE = (
    Destination(
        "Practice for you",
        "Problems and cards, chosen by what you get wrong and what is due.",
        "practice",
        ("practice",),
    ),
    Destination("Exercises", "Set problems, from easy to exam level.", "items", ("exercise",)),
    Destination("Fresh problem", "Any kind of question, on a new problem that suits a pencil.", "questions", (None,)),
    Destination(
        "Quiz on a dataset",
        "You do the steps, and each slip is named.",
        "datasets",
        ("Quiz on which dataset?", "questions"),
    ),
    Destination("Your progress", "Lessons done, mastery by skill, and the mistakes that keep coming back.", "progress"),
    Destination("Do an assignment", "Answer the file that your lecturer sent.", "assignments"),
)
_EXAM = (
    Destination("Ten-minute check", "It finds what you lack, and gives you a short plan.", "practice", ("check",)),
    Destination("Formula sheet", "The whole subject on one page.", "formulas"),
    Destination("Mock exam", "Exam questions, marked at the end with errors carried forward.", "practice", ("mock",)),
)
_OWN = (
    Destination(
        "Check my work", "Paste a problem and your work, or your book's answer, and see where they part.", "check"
    ),
    Destination("Your own data", "Type or paste points or a triangle of distances, or open a file.", "own data"),
)
_TEACHING = (
    Destination(
        "Present to a room",
        "A replay for a projector: predict, then reveal.",
        "datasets",
        ("Present which dataset?", "presentation"),
    ),
    Destination(
        "Homework and Moodle",
        "A variant for each student, with keys, and marking the hand-ins.",
        "commands",
        ("homework",),
    ),
    Destination(
        "Notes and a web site", "Lecture notes, your own lessons, and a link for the class.", "commands", ("notes",)
    ),
)
GROUPS = (
    Group("Learn", "Lessons, a playground, the linkages side by side, cuts and a glossary.", _LEARN),
    Group("Practise", "Quizzes, exercises, fresh problems, assignments and your progress.", _PRACTISE),
    Group("My exam is in two days", "A ten-minute check with a plan, the formula sheet, and a mock exam.", _EXAM),
    Group("My own problem", "Check your work or your book's, or replay your own data.", _OWN),
    Group("For lecturers", "Presenting, homework, marking, lecture notes and a web site for the class.", _TEACHING),
)
DESTINATIONS = (REPLAY, *(one for group in GROUPS for one in group.destinations))
