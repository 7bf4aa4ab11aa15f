"""Sitting a run of questions, with no terminal in it. The full-screen app and --plain are two fronts on this.

`Drilling` marks each answer at once; `Exam` marks nothing until the paper is handed in.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NamedTuple

from tutor.explain.figures import Scene
from tutor.marking.typed_numbers import readings
from tutor.quiz.questions import Hint, Question, fault_in, verdict_on
from tutor.quiz.work import Outcome, Stage, Work
from tutor.refusal import Refusal
from tutor.text import clean, counted

_LONGEST = 2001


class Feedback(NamedTuple):
    tone: Literal["good", "bad", "note"]
    text: str
    refuses: bool = False
    """Whether what was typed was not taken, and so should stay to be mended."""


class Sitting:
    is_exam = False

    def __init__(self, title: str, stages: Sequence[Stage], work: Work | None = None) -> None:
        self.title, self.stages, self.work = title, stages, work or Work()
        self.feedback: Feedback | None = None
        self.is_over = False
        self.on_move: Callable[[Sequence[Outcome]], None] = lambda settled: None
        """Called after every change, with the questions that it settled."""
        keys = [stage.key for stage in stages]
        self.stage = keys.index(self.work.stage) if self.work.stage in keys else 0
        self._listed: dict[int, list[Question]] = {}
        self._drawn: tuple[Callable[[], Scene], Scene] | None = None  # kept while an answer is typed

    @property
    def question(self) -> Question | None:
        """The one in hand; None once the sitting is over."""
        raise NotImplementedError

    @property
    def in_hand(self) -> Question:
        question = self.question
        assert question, "the sitting is over"
        return question

    @property
    def waiting(self) -> bool:
        """Whether there is only something to read, and an empty line goes on."""
        raise NotImplementedError

    @property
    def outcomes(self) -> list[Outcome]:
        raise NotImplementedError

    def words(self) -> Mapping[str, Callable[[], None]]:
        """What can be typed in place of an answer."""
        raise NotImplementedError

    def open_together(self) -> list[Question]:
        """The question in hand, among those that can be answered now in any order."""
        raise NotImplementedError

    def _go_on(self) -> None:
        raise NotImplementedError

    def _put_off(self) -> None:
        raise NotImplementedError

    def _answer(self, answers: list[tuple[Question, str]]) -> None:
        raise NotImplementedError

    def _hints(self) -> Sequence[Hint]:
        return ()

    def paper(self, stage: int | None = None) -> dict[str, str]:
        return self.work.papers.setdefault(self.stages[self.stage if stage is None else stage].key, {})

    def questions(self, stage: int | None = None) -> list[Question]:
        """Those that apply to a stage's paper as it stands."""
        stage = self.stage if stage is None else stage
        if stage not in self._listed:
            self._listed[stage] = list(self.stages[stage].script(dict(self.paper(stage))))
        return self._listed[stage]

    def relist(self) -> None:
        """A paper has changed."""
        self._listed.clear()

    def write(self, question: Question, text: str | None) -> None:
        """None rubs an answer out."""
        if text is None:
            self.paper().pop(question.id, None)
        else:
            self.paper()[question.id] = text
        self._listed.pop(self.stage, None)

    def _turn_to(self, stage: int, question: str = "") -> None:
        self.stage, self.work.stage, self.work.cursor = stage, self.stages[stage].key, question

    def choose(self, question: Question) -> None:
        """Take up another of those that are open together."""
        self.work.cursor = question.id

    def scene(self) -> Scene:
        if not (question := self.question):
            return Scene()
        draw = question.after if self.waiting and question.after else question.scene
        if not self._drawn or self._drawn[0] is not draw:
            self._drawn = draw, draw()
        scene = self._drawn[1]
        scene = replace(scene, in_use=self.stages[self.stage].in_use(scene.in_use))
        lit = next((hint.lit for hint in reversed(self._hints()) if hint.lit), ())
        return scene.with_sheet(lit=lit) if lit else scene

    def say(self, line: str) -> None:
        """Take an answer, a row of answers, or one of the words."""
        if not (question := self.question):
            return
        line = clean(line[:_LONGEST])
        if (action := self._word(line)) and not self.is_an_answer(line):
            self.feedback = None
            action()
        elif self.waiting:
            self._read(line)
        elif line:
            self._take(question, line)
        elif question.can_wait:
            self.feedback = None
            self._put_off()
        self._moved()

    def do(self, word: str) -> None:
        """One of the words, even if it could be read as an answer."""
        self.feedback = None
        self.words()[word]()
        self._moved()

    def _read(self, line: str) -> None:
        self.feedback = None
        self._go_on()

    def _moved(self) -> None:
        self.on_move(())

    def _word(self, line: str) -> Callable[[], None] | None:
        return self.words().get(" ".join(line.lower().split()))

    def is_an_answer(self, line: str) -> bool:
        """A point may be called Skip."""
        question = self.in_hand
        return not self.waiting and not question.choices and not fault_in(question, line)

    def _take(self, question: Question, line: str) -> None:
        row = self.open_together()
        if question.cell and (named := self._cell_named(row, line)):
            self._answer([(named, line.partition("=")[2].strip())])
            return
        texts = row_of_numbers(line) if question.cell else []
        if not question.cell or len(texts) < 2 or (readings(line) and not self._is_a_row(row, question, line, texts)):
            self._answer([(question, line)])
            return
        answers, column = self.spread(texts), [one for one in row if one.cell and one.cell[1] == question.cell[1]]
        if len(column) == len(texts) and self._is_right(down := list(zip(column, texts, strict=True))):
            self._answer(down)  # one point's distances to all the others
        elif len(answers) < len(texts):
            self.feedback = Feedback("note", f"That is {len(texts)} numbers for {counted(len(answers), 'cell')}.", True)
        else:
            self._answer(answers)

    def spread(self, texts: list[str]) -> list[tuple[Question, str]]:
        """Over the whole row if there is one for each cell, or else from the cell in hand."""
        row = self.open_together()
        at = 0 if len(texts) == len(row) else [other.id for other in row].index(self.in_hand.id)
        return list(zip(row[at:], texts, strict=False))

    def _cell_named(self, row: list[Question], line: str) -> Question | None:
        """A C = 5, or d(A+B, C) = 5, answers that cell whichever is in hand."""
        names, equals, _ = line.partition("=")
        for question in row if equals else ():
            with suppress(Refusal):
                if question.cell and question.pair_named and set(question.pair_named(names)) == set(question.cell):
                    return question
        return None

    def _is_a_row(self, row: list[Question], question: Question, line: str, texts: list[str]) -> bool:
        """30,36 can be one number or two. It is two if that makes sense of it and one does not."""
        if len(texts) != len(row) or verdict_on(question, line).credited:
            return False
        return self._is_right(list(zip(row, texts, strict=True)))

    def _is_right(self, answers: list[tuple[Question, str]]) -> bool:
        return all(verdict_on(cell, text).credited for cell, text in answers)


def row_of_numbers(line: str) -> list[str]:
    """A row of numbers, as it is typed or pasted; nothing if it is not one."""
    for separator in (r"[,;|]?\s+|[;|]", r"[,;|\s]+"):
        texts = [text for text in re.split(separator, line.strip("[] ")) if text]
        if len(texts) > 1 and all(map(readings, texts)):
            return texts
    return []
