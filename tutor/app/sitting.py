"""The full-screen front for a quiz, an exam, a lesson or practice."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from textual import events
from textual.widgets import Input

from tutor.app.asking import PROMPT, ending_page, question_page
from tutor.app.commands import Command
from tutor.app.page_screen import PageScreen
from tutor.course.activities import Activity
from tutor.explain.figures import Target
from tutor.quiz import pointing, review
from tutor.quiz.drilling import Drilling
from tutor.quiz.exam import Exam
from tutor.quiz.pointing import Arrow
from tutor.quiz.questions import fault_in
from tutor.quiz.sitting import Sitting
from tutor.text import clean, counted
from tutor.views.board import Looking
from tutor.views.page import Page


class SittingScreen(PageScreen):
    typing = True
    about = (
        (
            "Cells",
            "Move with the arrows or click, and type: 5.5, or the sum itself, such as 11/2, sqrt(8) or max(8, 6). "
            "Rounding is fine. A whole row can be typed at once, with spaces between.",
        ),
        (
            "Pairs",
            "Point at a cell with the arrows and press Enter, click it, or type two names: a c. Any member names "
            "its cluster. At a tie, any tied pair is right.",
        ),
        ("Drawing", "Type or click the leaves in order, and the two branches of each bracket."),
        ("Stuck?", "Hints climb from the rule, to the cells, to the formula, to the answer."),
        (
            "Exams",
            "Nothing is marked until you hand in, and until then any answer can be changed: type go 3 for the "
            "third. The sheet holds your own numbers, and what follows from a slip is not charged again.",
        ),
        ("Leaving", "Every answer is saved at once. Resume is on the home screen."),
    )

    def __init__(self, activity: Activity) -> None:
        super().__init__()
        self.activity = activity
        self._drafts: dict[str, str] = {}  # typed in cells that were then left
        self._offered = ""  # put in the box by an arrow or from the paper, and so not being edited

    @property
    def sitting(self) -> Sitting:
        return self.activity.sitting

    @property
    def _typed(self) -> str:
        return self.box.value if self.box else ""

    def on_mount(self) -> None:
        self.begin(self.activity)

    def begin(self, activity: Activity) -> None:
        self.activity, self.canvas.looking = activity, Looking()
        self.app.parting = activity.parting
        self.open_box(PROMPT)
        self._fill_box()

    def _offer(self, text: str) -> None:
        """Selected, so that typing replaces it."""
        assert self.box
        self.box.value = self._offered = text
        self.box.select_all()

    def _fill_box(self) -> None:
        question = self.sitting.question
        if not question or self.sitting.waiting:
            self._offer("")
        else:
            self._offer(self._drafts.pop(question.id, self.sitting.paper().get(question.id, "")))

    def page(self) -> Page:
        activity, typed = self.activity, clean(self._typed)
        if self.sitting.question:
            return question_page(self.sitting, typed, activity.warning())
        return ending_page(activity.ending(), list(self._next_steps()), typed, activity.warning())

    def _next_steps(self) -> dict[str, Callable[[], object]]:
        activity, steps = self.activity, dict[str, Callable[[], object]]()
        if slips := [] if activity.closing else review.slips(self.sitting.outcomes):
            steps[f"Review {counted(len(slips), 'slip')} beside the right working"] = partial(
                self.app.open, "review", slips, lambda slip: self.begin(activity.retrying(slip))
            )
        if offer := activity.offer():
            steps[f"Go on to {offer.words}"] = lambda: self.begin(offer.start())
        return steps | {"Leave": self.back}

    def commands(self) -> Iterator[Command]:
        sitting = self.sitting
        if not sitting.question or pointing.can_point(sitting):
            is_editing = self._typed not in ("", self._offered)
            question = sitting.question
            words = "cell" if question and question.pair_named and not question.preview else "choose"
            words = "move" if question and question.mover else words
            for arrow in get_args(Arrow)[: 2 if is_editing else 4]:
                yield Command(arrow, "", partial(self._point, arrow), words)
        if not sitting.question:
            yield Command("enter", "", str, "go")
        elif isinstance(sitting, Exam):
            yield from self._exam_commands(sitting)
        else:
            yield from self._drill_commands()
        if restart := self.activity.restart:
            yield Command("", "Begin afresh", lambda: self.begin(restart()), word="restart")
        yield from self.scroll_commands()

    def _saying(self, keys: str, title: str, word: str, footer: str | None = None) -> Command:
        return Command(keys, title, partial(self._do, word), word if footer is None else footer, word=word)

    def _exam_commands(self, exam: Exam) -> Iterator[Command]:
        yield Command("enter", "", str, "hand in" if exam.waiting else "answer")
        yield self._saying("pageup", "The answer before", "back", "answers" if exam.waiting else "back, next")
        if not exam.waiting:
            yield Command("f2 f3", "", partial(self._do, "hint"))  # which says that an exam has none
            yield self._saying("pagedown", "The next answer", "next", "back, next")
            yield self._saying("f9", "See all your answers, then hand in", "hand in")
            yield self._saying("ctrl+u", "Empty this answer", "clear")
            yield self._saying(
                "f4", "Skip these cells, or leave this blank", "skip", "skip" if exam.in_hand.optional else ""
            )

    def _drill_commands(self) -> Iterator[Command]:
        sitting = self.sitting
        yield Command("enter", "", str, "go on" if sitting.waiting else "check")
        if not sitting.waiting:
            yield self._saying("f2", "Give me a hint", "hint")
            yield self._saying("f3", "Show the answer and go on", "show")
            if sitting.in_hand.optional:
                yield self._saying("f4", "Skip these cells", "skip")
        has_pages = isinstance(sitting, Drilling) and sitting.has_pages and sitting.stage
        earlier = "back a page" if has_pages else "earlier" if sitting.paper() else ""
        yield self._saying("pageup", "Look back", "back", earlier)
        if "next" in sitting.words():
            yield self._saying("pagedown", "Look forward again", "next", "")
        if word := self.activity.depth_word:
            title = "Ask for every cell, or for pairs and heights only"
            yield Command("f6", title, partial(self._moving, self.activity.change_depth), word, word=word)

    def _do(self, word: str) -> None:
        self._moving(partial(self.sitting.do, word))

    def _moving(self, move: Callable[[], None]) -> None:
        sitting = self.sitting
        before, page, typed = sitting.in_hand.id, sitting.stage, self._typed
        move()
        if sitting.stage != page or sitting.waiting or not sitting.question:
            self.canvas.looking = Looking()
            self._drafts.clear()
        elif sitting.in_hand.id != before:
            self.canvas.forget_scrolling()
        if sitting.feedback and sitting.feedback.refuses:
            self._offer(typed)
            self._offered = typed if sitting.in_hand.mover else ""  # else the arrows go into it, to mend it
        else:
            self._fill_box()

    def _point(self, arrow: Arrow) -> None:
        sitting = self.sitting
        if not sitting.question:
            numbers = [str(number) for number in range(1, len(self._next_steps()) + 1)]
            self._offer(pointing.next_option(numbers, self._typed or "1", arrow))
        elif sitting.question.cell:
            self._take_up(partial(sitting.choose, pointing.neighbour(sitting, arrow)))
        else:
            self._offer(pointing.pointed(sitting, self._typed, arrow))
            self.canvas.forget_scrolling()

    def _take_up(self, choose: Callable[[], None]) -> None:
        if self._typed:
            self._drafts[self.sitting.in_hand.id] = self._typed
        choose()
        self.sitting.feedback = None
        self.canvas.forget_scrolling()
        self._fill_box()

    def submitted(self, text: str) -> None:
        sitting, word = self.sitting, " ".join(text.lower().split()).replace("exit", "quit")
        command = next((command for command in self.all_commands() if word and command.word == word), None)
        if command and not (sitting.question and (word in sitting.words() or sitting.is_an_answer(text))):
            self._offer("")
            command.run()
        elif sitting.question:
            self._moving(partial(sitting.say, text))
        else:
            steps = {str(number): step for number, step in enumerate(self._next_steps().values(), 1)}
            self._offer("")
            steps.get(word or "1", str)()

    def back(self) -> None:
        """From the list before handing in, that is to the answers."""
        if self.sitting.is_exam and self.sitting.waiting:
            self._do("back")
        else:
            super().back()

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value == "?":
            event.input.value = ""
            self.open_help()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        question = self.sitting.question
        target = self.canvas.painted().target(event.screen_x, event.screen_y) if event.button else None
        if question and question.mover and target and target[0] in ("at", "line"):
            self.attempt(partial(self.clicked, target))

    def clicked(self, target: Target) -> None:
        sitting = self.sitting
        if target[0] == "answer":
            self.submitted(str(target[1]))
        elif not (question := sitting.question) or sitting.waiting:
            return
        elif question.mover:
            self._offer(question.mover.clicked(target) or self._typed)
        elif target[0] == "cell" and (cell := pointing.cell_at(sitting, target)):
            self._take_up(partial(sitting.choose, cell))
        elif (question.wants_pair or (question.preview and not question.numbers)) and (
            names := pointing.names_at(sitting.scene(), target)
        ):
            is_adding = target[0] == "branch" and self._typed and self._typed != self._offered
            self.open_box(PROMPT, text := f"{self._typed}, {names}" if is_adding else names)
            self._offered = ""
            if not fault_in(question, text):
                self._moving(partial(sitting.say, text))
