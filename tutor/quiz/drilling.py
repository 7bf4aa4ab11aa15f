"""A sitting in which each answer is marked at once, with hints, and only right ones go on the paper."""

from collections.abc import Callable, Mapping, Sequence

from tutor.marking.verdicts import BLANK
from tutor.quiz.questions import Hint, Question, verdict_on
from tutor.quiz.sitting import Feedback, Sitting
from tutor.quiz.work import Effort, Outcome, Stage, Work, named_in

_PRAISE = {"right": "Right.", "carried": "Carried forward.", "convention": "Accepted."}


class Drilling(Sitting):
    def __init__(self, title: str, stages: Sequence[Stage], work: Work | None = None, *, pages: bool = False) -> None:
        """With `pages`, going back turns to the stage before and starts it again."""
        super().__init__(title, stages, work)
        self.has_pages = pages
        self._held = ""  # a settled question that is still in view
        self.is_looking_back = False
        self._settled: list[Outcome] = []
        self._move_past_finished_stages()

    def _unanswered(self) -> list[Question]:
        paper = self.paper()
        return [question for question in self.questions() if question.id not in paper]

    def open_together(self) -> list[Question]:
        unanswered = self._unanswered()
        group = unanswered[0].group if unanswered else ""
        return [question for question in unanswered if question.group == group] if group else unanswered[:1]

    @property
    def question(self) -> Question | None:
        if self.is_over:
            return None
        if self._held:
            return self._by_id(self._held)
        together = self.open_together()
        return next((question for question in together if question.id == self.work.cursor), together[0])

    def _by_id(self, wanted: str) -> Question:
        return next(question for question in self.questions() if question.id == wanted)

    @property
    def waiting(self) -> bool:
        return (question := self.question) is not None and bool(self._held or not question.judge)

    def words(self) -> Mapping[str, Callable[[], None]]:
        asking = {} if self.waiting else {"hint": self._hint, "show": self._show, "skip": self._skip}
        return {**asking, "back": self._back, **({"next": self._forward} if self._held else {})}

    def _effort(self, question: Question) -> Effort:
        return self.work.efforts.setdefault(self.stages[self.stage].key, {}).setdefault(question.id, Effort())

    def _hints(self) -> Sequence[Hint]:
        question = self.question
        effort = self.work.efforts.get(self.stages[self.stage].key, {}).get(question.id) if question else None
        return question.hints()[: effort.hints] if question and effort and effort.hints and not self._held else ()

    def _moved(self) -> None:
        settled, self._settled = self._settled, []
        self.on_move(settled)

    def _next_hint(self, question: Question) -> str:
        """Nothing once only the answer is left."""
        effort, hints = self._effort(question), question.hints()
        if effort.hints >= len(hints):
            return ""
        effort.hints += 1
        last = " (The next hint is the answer.)" if effort.hints == len(hints) else ""
        return f"Hint {effort.hints}: {hints[effort.hints - 1].text}{last}"

    def _hint(self) -> None:
        question = self.in_hand
        if hint := self._next_hint(question):
            self.feedback = Feedback("note", hint)
        else:
            self._show()

    def _show(self) -> None:
        question = self.in_hand
        self._effort(question).revealed = True
        words = f"The answer is {question.in_words(question.answer)}. {self._settle(question, question.answer)}"
        self.feedback = Feedback("note", words.strip())
        self._go_past(question)

    def _skip(self) -> None:
        question = self.in_hand
        if not question.optional:
            self._show()
            return
        for waived in self.open_together():
            self.write(waived, "")
        self.feedback = Feedback("note", "Skipped.")
        self._move_past_finished_stages()

    def _put_off(self) -> None:
        self.choose(self.open_together()[-1])

    def _answer(self, answers: list[tuple[Question, str]]) -> None:
        """Of a row, the right ones are kept, and the first of the others stays in hand."""
        faults: list[tuple[Question, Feedback]] = []
        for asked, text in answers:
            feedback = self._try(question := self._by_id(asked.id), text)
            if feedback.tone != "good":
                faults.append((question, feedback))
        if faults:
            question, feedback = faults[0]
            self.choose(question)
            self.feedback = feedback._replace(refuses=len(answers) == 1)
        else:
            self.feedback = feedback if len(answers) == 1 else Feedback("good", f"All {len(answers)} are right.")
            self._go_past(question)

    def _try(self, question: Question, text: str) -> Feedback:
        verdict = verdict_on(question, text)
        if verdict.kind == "again" or verdict.query:
            return Feedback("note", verdict.query or verdict.words)
        effort = self._effort(question)
        effort.tries.append((text, verdict))
        if verdict.credited:
            said = (_PRAISE[verdict.kind], verdict.words, self._settle(question, text))
            return Feedback("good", " ".join(filter(None, said)))
        hint = self._next_hint(question) if len(effort.tries) > 1 else ""
        if hint and question.hints()[effort.hints - 1].text in verdict.words:  # the verdict has just said it
            hint = self._next_hint(question)
        return Feedback("bad", f"{verdict.words} {hint}".strip())

    def _settle(self, question: Question, text: str) -> str:
        """Gives its explanation."""
        self.write(question, text)
        self._settled.append(_outcome(self.stages[self.stage].key, question, self._effort(question)))
        return self._by_id(question.id).explanation()

    def _go_past(self, settled: Question) -> None:
        order = [question.id for question in self.questions()]
        rest = [question for question in self._unanswered() if settled.group and question.group == settled.group]
        if rest:
            self.choose(next((q for q in rest if order.index(q.id) > order.index(settled.id)), rest[0]))
        elif not (self._by_id(settled.id).flows and self._unanswered()):
            self._held = settled.id

    def _go_on(self) -> None:
        question = self.in_hand
        if not self._held:
            self.write(question, "")
        self._held, self.is_looking_back = "", False
        self._move_past_finished_stages()

    def _move_past_finished_stages(self) -> None:
        while not self.is_over and not self._unanswered():
            if self.stage + 1 < len(self.stages):
                self._turn_to(self.stage + 1)
            else:
                self.is_over = True

    def waive_earlier(self, step: int) -> None:
        """After a change in how much is asked, the merges that are done stay done."""
        self.relist()
        self._held = ""
        while earlier := [q for q in self._unanswered() if q.step < step and q.skill != "linkages"]:
            for question in earlier:
                self.write(question, "")
        self._move_past_finished_stages()
        self._moved()

    def _back(self) -> None:
        if self.has_pages and self.stage:
            for stage in (self.stage - 1, self.stage):
                self.paper(stage).clear()
                self.work.efforts.pop(self.stages[stage].key, None)
            self.relist()
            self._held = ""
            self._turn_to(self.stage - 1)
        else:
            self._look(-1)

    def _forward(self) -> None:
        self._look(1)

    def _look(self, by: int) -> None:
        """At an answer that is settled. Of a row, only the last cell is stopped at, since it shows them all."""
        current = self.in_hand
        questions = self.questions()
        at = questions.index(current)
        beyond = questions[at + 1 :] if by > 0 else questions[:at][::-1]
        found = next((q for q in beyond if not (current.cell and q.group == current.group) and not q.can_wait), None)
        if found and found.id in self.paper() and found.judge:
            self._held, self.is_looking_back = found.id, True
            self.feedback = Feedback(
                "note", f"Earlier: {found.prompt} {found.in_words(self.paper()[found.id] or found.answer)}"
            )
        elif by > 0:
            self._go_on()
        else:
            self.feedback = Feedback("note", "There is nothing earlier.")

    @property
    def outcomes(self) -> list[Outcome]:
        return [
            _outcome(stage.key, question, efforts[question.id])
            for index, stage in enumerate(self.stages)
            if (efforts := self.work.efforts.get(stage.key))
            for question in self.questions(index)
            if question.id in efforts and self.paper(index).get(question.id)
        ]


def _outcome(stage: str, question: Question, effort: Effort) -> Outcome:
    typed, verdict = effort.tries[0] if effort.tries else ("", BLANK)
    named = named_in([verdict for _, verdict in effort.tries])
    return Outcome(stage, question, typed, verdict, named, bool(effort.hints) or len(effort.tries) > 1, effort.revealed)
