"""A sitting in which nothing is marked until the end, and any answer can be changed until it is handed in."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import accumulate, groupby
from typing import NamedTuple

from tutor.explain.figures import Scene, Span, table
from tutor.marking.paper import Paper
from tutor.marking.verdicts import BLANK
from tutor.quiz.questions import Question, fault_in, in_full, verdict_on
from tutor.quiz.sitting import Feedback, Sitting
from tutor.quiz.work import Outcome, Stage, Work, named_in
from tutor.text import in_prose

_GO = re.compile(r"(?i)(?:go(?: ?to)?|answer|#) ?([0-9]{1,6})")
_GO_TO_QUESTION = re.compile(r"(?i)(?:go(?: ?to)? )?(?:question|q) ?([0-9]{1,6})")
_CHECKING = "hand in"


class Numbered(NamedTuple):
    number: int
    stage: int
    question: Question


def _runs(numbers: Sequence[int]) -> list[str]:
    """2, 5 to 9."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return [str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs]


class Exam(Sitting):
    is_exam = True

    def __init__(self, title: str, stages: Sequence[Stage], work: Work | None = None) -> None:
        super().__init__(title, stages, work)
        if self.work.cursor != _CHECKING and self.work.cursor not in [question.id for question in self.questions()]:
            self._take_up(next((one for one in self.numbered() if self._is_blank(one)), None))

    @cached_property
    def _lengths(self) -> list[int]:
        """Of each stage when it is answered rightly, so that numbers hold still while a blank hides later questions."""
        return [len(in_full(stage.script, {})) for stage in self.stages]

    def _starts(self) -> list[int]:
        lengths = (max(length, len(self.questions(stage))) for stage, length in enumerate(self._lengths))
        return list(accumulate(lengths, initial=1))

    @property
    def total(self) -> int:
        return self._starts()[-1] - 1

    def numbered(self) -> list[Numbered]:
        """Those that can be answered now."""
        starts = self._starts()
        return [
            Numbered(number, stage, question)
            for stage in range(len(self.stages))
            for number, question in enumerate(self.questions(stage), starts[stage])
        ]

    @property
    def number(self) -> int | None:
        """Of the question in hand; None on the page before handing in."""
        ids = [question.id for question in self.questions()]
        return self._starts()[self.stage] + ids.index(self.work.cursor) if self.work.cursor in ids else None

    def _is_blank(self, one: Numbered) -> bool:
        return one.question.id not in self.paper(one.stage)

    def _take_up(self, one: Numbered | None) -> None:
        self._turn_to(*((one.stage, one.question.id) if one else (self.stage, _CHECKING)))

    @property
    def question(self) -> Question | None:
        if self.is_over:
            return None
        return (
            next((question for question in self.questions() if question.id == self.work.cursor), None)
            or self._checking()
        )

    @property
    def waiting(self) -> bool:
        return not self.is_over and self.number is None

    def open_together(self) -> list[Question]:
        current = self.in_hand
        return (
            [question for question in self.questions() if question.group == current.group]
            if current.group
            else [current]
        )

    def words(self) -> Mapping[str, Callable[[], None]]:
        words: dict[str, Callable[[], None]] = {
            "back": partial(self._step, -1),
            "hint": self._no_help,
            "show": self._no_help,
            "hand in": self._hand_in,
        }
        if self.waiting:
            return words | dict.fromkeys(("y", "yes"), self._hand_in)
        return words | {
            "next": partial(self._step, 1),
            "skip": self._skip,
            "clear": self._clear,
            "list": partial(self._take_up, None),
        }

    def _word(self, line: str) -> Callable[[], None] | None:
        if wanted := _GO.fullmatch(line) or (self.waiting and re.fullmatch(r"([0-9]{1,6})", line)):
            return partial(self._go_to, int(wanted[1]))
        if wanted := _GO_TO_QUESTION.fullmatch(line):
            return partial(self._go_to_question, int(wanted[1]))
        return super()._word(line)

    def _go_to_question(self, number: int) -> None:
        """As a printed sheet numbers them. A lone one has nothing to number but its answers."""
        if len(self.stages) == 1:
            self._go_to(number)
        elif 1 <= number <= len(self.stages):
            self._go_to(self._starts()[number - 1])
        else:
            self.feedback = Feedback("note", f"The questions are numbered 1 to {len(self.stages)}.", True)

    def _no_help(self) -> None:
        self.feedback = Feedback("note", "There are no hints in an exam. You can leave this one and come back.")

    def _go_to(self, number: int) -> None:
        earlier = [one for one in self.numbered() if one.number <= number]
        if not earlier or number > self.total:
            self.feedback = Feedback("note", f"The answers are numbered 1 to {self.total}.", True)
            return
        self._take_up(earlier[-1])
        if earlier[-1].number < number:
            self.feedback = Feedback("note", f"Answer {number} goes on from this one, so give this first.")

    def _step(self, by: int) -> None:
        number = self.number or self.total + 1
        if by > 0:
            self._take_up(next((one for one in self.numbered() if one.number > number), None))
        elif earlier := [one for one in self.numbered() if one.number < number]:
            self._take_up(earlier[-1])

    def _skip(self) -> None:
        """A blank stays blank. Only in an exam of the learner's own are cells waived and filled in."""
        if self.in_hand.optional:
            for question in self.open_together():
                if question.id not in self.paper():
                    self.write(question, "")
            self._on_to_a_blank()
        else:
            self._step(1)

    def _put_off(self) -> None:
        self._step(1)

    def _clear(self) -> None:
        self.write(self.in_hand, None)

    def _answer(self, answers: list[tuple[Question, str]]) -> None:
        self.feedback = None
        for question, text in answers:
            if fault := fault_in(question, text):
                self.feedback = Feedback("note", fault, True)
                return
        for question, text in answers:
            self.write(question, text)
            self.choose(question)
        self._on_to_a_blank()

    def _on_to_a_blank(self) -> None:
        number = self.number or 0
        blanks = [one for one in self.numbered() if self._is_blank(one)]
        row = [question.id for question in self.open_together()]
        later = [one for one in blanks if one.number > number]
        in_row = [one for one in later + blanks if one.stage == self.stage and one.question.id in row]
        self._take_up(next(iter(in_row + later), None))

    def _read(self, line: str) -> None:
        if line:
            self.feedback = Feedback(
                "note", "Press Enter to hand in, or type an answer's number to go back to it.", True
            )
        else:
            self._hand_in()

    def _hand_in(self) -> None:
        """From a question, it first shows what would be handed in."""
        if self.waiting:
            self.is_over = True
        else:
            self._take_up(None)

    def _moved(self) -> None:
        self.on_move(self.outcomes if self.is_over else ())

    def _checking(self) -> Question:
        numbered = self.numbered()
        answered = {one.number for one in numbered if not self._is_blank(one)}
        blank = [number for number in range(1, self.total + 1) if number not in answered]
        prompt = f"Still blank: {in_prose(_runs(blank))}." if blank else "Nothing is blank."
        return Question(
            "",
            f"{prompt} Type a number to go back to that answer.",
            scene=partial(self._overview, numbered),
            id=_CHECKING,
        )

    def _overview(self, numbered: list[Numbered]) -> Scene:
        def row(number: int, stage: int, question: Question) -> list[Span]:
            text, target = self.paper(stage).get(question.id), ("answer", str(number))
            answer = (
                Span("blank", "bad", target)
                if text is None
                else Span(question.in_words(text)[:24] or "skipped", "strong", target)
            )
            part_of = f"Question {stage + 1}: " if len(self.stages) > 1 else ""
            return [Span(str(number), "accent", target), answer, Span(part_of + question.prompt, "", target)]

        answers = table("Your answers", ["", "answer", "to"], [row(*one) for one in numbered])
        return Scene(self.title, rows=[[replace(answers, words=(1, 2))]])

    @property
    def outcomes(self) -> list[Outcome]:
        return [outcome for index, stage in enumerate(self.stages) for outcome in marked(stage, self.paper(index))]


def marked(stage: Stage, paper: Paper) -> Iterator[Outcome]:
    """One outcome for every question, also for those that a blank hid. An answer that cannot be read is a blank."""
    verdicts, taken = {}, {}
    for question in stage.script(paper):
        if (text := paper.get(question.id)) == "":
            taken[question.id] = text
        elif text and (verdict := verdict_on(question, text)).kind != "again":
            verdicts[question.id], taken[question.id] = (question, verdict), text
    for question in in_full(stage.script, taken):
        if question.id in verdicts:
            asked, verdict = verdicts[question.id]
            yield Outcome(stage.key, asked, taken[question.id], verdict, named_in([verdict]))
        elif not (question.optional and question.id in taken):
            yield Outcome(stage.key, question, "", BLANK)
