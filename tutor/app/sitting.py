"""The full-screen front for a quiz, an exam, a lesson or practice."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from textual.widgets import Input

from tutor.app.commands import Command
from tutor.app.page_screen import PageScreen
from tutor.clustering.arrays import Pair
from tutor.course.activities import Activity, quiz, study
from tutor.course.content import Item
from tutor.explain.figures import Line, SheetFigure, Span, Target
from tutor.explain.problem import Problem
from tutor.quiz.tasks.brief import DEPTHS, Brief
from tutor.views.board import Looking
from tutor.views.page import Page

HINT, SHOW, SKIP = "hint", "show", "skip"
_MARKS = {"good": "✓ ", "bad": "✗ ", "note": ""}


class SittingScreen(PageScreen):
    typing = True
    about = (
        (
            "Numbers",
            "Type 5.5 or 5,5, or the sum itself: 11/2, (5+7+4+6)/4, sqrt(8), max(8, 6). "
            "Rounding or cutting off is fine.",
        ),
        (
            "Pairs",
            "Click a cell, or type two names in any order: a c. Any member names its cluster. At a tie, "
            "any tied pair is right.",
        ),
        (
            "Stuck?",
            "Hints climb from the rule, to the cells, to the formula, to the answer. You can also type hint, "
            "show, skip or quit.",
        ),
        (
            "Exams",
            "Nothing is marked until the end. The sheet holds your own numbers, and a slip is charged only once.",
        ),
    )

    def __init__(self, activity: Activity) -> None:
        super().__init__()
        self.activity = activity

    def on_mount(self) -> None:
        self.open_box("›")

    def page(self) -> Page:
        activity, sitting = self.activity, self.activity.sitting
        below: list[Line] = []
        if warning := activity.warning():
            below.append([Span(warning, "bad")])
        if feedback := sitting.feedback:
            below.append([Span(_MARKS[feedback.tone] + feedback.text, feedback.tone)])
        if not (question := sitting.question):
            offer = activity.offer()
            below.append([Span(f"Press Enter for {offer.words}." if offer else "Press Enter to leave.", "accent")])
            return Page(activity.ending(), below=below, entry="›")
        if sitting.waiting:
            below += [[Span(question.prompt)]] if question.prompt and not question.judge else []
            below.append([Span("Press Enter to go on.", "dim", ("key", "enter"))])
        else:
            below.append([Span(question.prompt, "strong"), Span(f"  {question.precision}", "dim")])
            for number, choice in enumerate(question.choices, 1):
                below.append(
                    [Span(f" {number} ", "key", ("answer", str(number))), Span(choice, "", ("answer", str(number)))]
                )
        scene, prose = sitting.scene(), sitting.stages[sitting.stage].prose()
        if len(sitting.stages) > 1:
            scene = replace(
                scene, name=sitting.title, status=[Span(f"{sitting.stage + 1} of {len(sitting.stages)}", "dim")]
            )
        elif sitting.is_exam:
            scene = replace(scene, name=sitting.title + (" · exam" if sitting.is_exam else ""))
        return Page(scene, prose=prose, below=below, entry="›", least_below=0 if prose else 3)

    def commands(self) -> Iterator[Command]:
        activity, sitting = self.activity, self.activity.sitting
        open_question = sitting.question if not sitting.waiting else None
        yield Command("enter", "", str, "answer" if open_question else "go on")
        if open_question and not sitting.is_exam:
            yield Command("f2", "Give me a hint", partial(self.say, HINT), "hint")
            yield Command("f3", "Show the answer and go on", partial(self.say, SHOW), "show")
        if open_question and (open_question.optional or sitting.is_exam):
            yield Command(
                "f4",
                "Skip these cells" if open_question.optional else "Give up this mark and go on",
                partial(self.say, SKIP),
                "skip",
            )
        if activity.brief and sitting.question:
            fewer = activity.brief.parts != DEPTHS["heights"]
            yield Command(
                "f6",
                "Ask for every cell, or for pairs and heights only",
                self._change_depth,
                "ask less" if fewer else "ask more",
            )
        if sitting.question:
            yield Command("pageup", "Back a page", partial(self.say, "back"), "back a page" if sitting.stage else "")
        yield from self.scroll_commands()

    def _change_depth(self) -> None:
        brief, sitting = self.activity.brief, self.activity.sitting
        assert brief
        brief.parts = DEPTHS["cells" if brief.parts == DEPTHS["heights"] else "heights"]
        if brief.parts == DEPTHS["heights"] and sitting.question and sitting.question.optional:
            self.say(SKIP)
        self.alert = Span(
            "Asking for pairs and heights only." if brief.parts == DEPTHS["heights"] else "Asking for every cell.",
            "note",
        )

    def say(self, text: str) -> None:
        sitting = self.activity.sitting
        before, page = sitting.question, sitting.stage
        sitting.say(text)
        if sitting.stage != page or sitting.waiting:
            self.canvas.looking = Looking()
        elif sitting.question is not before:
            self.canvas.forget_scrolling()
        # An answer that could not be read stays in the box, to be mended.
        unread = (
            sitting.question is before and not sitting.waiting and sitting.feedback and sitting.feedback.tone == "note"
        )
        if self.box and not (unread and text.lower() not in (HINT, SHOW, SKIP)):
            self.box.value = ""

    def submitted(self, text: str) -> None:
        if text.strip().lower() in ("quit", "exit"):
            self.app.exit()
        elif self.activity.sitting.question:
            self.say(text)
        elif offer := self.activity.offer():
            self.activity, self.canvas.looking = offer.start(), Looking()
            self.open_box("›")
        else:
            self.back()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value == "?":
            event.input.value = ""
            self.open_help()

    def clicked(self, target: Target) -> None:
        sitting = self.activity.sitting
        if sitting.waiting or not sitting.question:
            return
        if target[0] == "answer":
            self.say(str(target[1]))
        elif target[0] == "cell" and sitting.question.skill == "pair":
            sheet = next(figure for figure in sitting.scene().figures if isinstance(figure, SheetFigure))
            self.say(" ".join(sheet.name(int(cluster)) for cluster in target[1:]))


class QuizScreen(SittingScreen):
    def __init__(self, problem: Problem, task: str, given: list[Pair]) -> None:
        super().__init__(quiz(problem, [task], Brief(given=given), self.app.progress))


class StudyScreen(SittingScreen):
    def __init__(self, item: Item) -> None:
        super().__init__(study(self.app.course, item, self.app.progress))


class PracticeScreen(SittingScreen):
    def __init__(self, exam: bool) -> None:
        from tutor.course.practice import mock_exam, practice  # a quiz does not pay for importing it

        super().__init__((mock_exam if exam else practice)(self.app.course, self.app.progress))
