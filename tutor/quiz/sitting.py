"""Sitting a run of questions, with no terminal in it. The full-screen app and --plain are two fronts on this."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tutor.explain.figures import Scene, SheetFigure
from tutor.marking.mistakes import common_cause
from tutor.marking.verdicts import Verdict
from tutor.quiz.questions import Hint, Question, Script
from tutor.refusal import Refusal
from tutor.text import clean

HINT, SHOW, SKIP = "hint", "show", "skip"
_PRAISE = {"right": "Right.", "carried": "Carried forward.", "convention": "Accepted."}


@dataclass(frozen=True, eq=False)
class Stage:
    key: str
    script: Callable[[], Script]
    prose: Callable[[], str] = str
    """Markdown."""


class Outcome(NamedTuple):
    """How one question went. The verdict is that of the first real try."""

    stage: str
    skill: str
    prompt: str
    typed: str
    answer: str
    verdict: Verdict
    diagnoses: tuple[tuple[str, ...], ...]
    """For each wrong try that could be named: the mistakes that give that answer."""
    helped: bool
    revealed: bool

    @property
    def mistakes(self) -> list[str]:
        """Those that were certainly made."""
        return [named[0] for named in self.diagnoses if len(named) == 1]

    @property
    def mastery(self) -> float:
        """Whole for a clean first try, half after a hint or a retry, and none for an answer that was revealed."""
        return 0.0 if self.revealed else 0.5 if self.helped else float(self.verdict.credited)


class Feedback(NamedTuple):
    tone: str
    """good, bad or note."""
    text: str


@dataclass
class _Open:
    question: Question
    tries: list[tuple[str, Verdict]] = field(default_factory=list)
    hints: list[Hint] = field(default_factory=list)
    settled_with: str | None = None


class Sitting:
    def __init__(
        self, title: str, stages: Sequence[Stage], *, exam: bool = False, stage: int = 0, moves: Sequence[str] = ()
    ) -> None:
        """`stage` and `moves`, as an earlier sitting left them, resume it at the same question."""
        self.title, self.stages, self.exam = title, stages, exam
        self.outcomes: list[Outcome] = []
        self.feedback: Feedback | None = None
        self.on_move: Callable[[Outcome | None], None] = lambda outcome: None
        self._turn_to(stage)
        for move in moves:
            if self.stage == stage:
                self.say(move)

    @property
    def question(self) -> Question | None:
        """None once the sitting is over."""
        return self._open.question if self._open else None

    @property
    def waiting(self) -> bool:
        """Whether there is only something to read, and any line goes on."""
        return self._open is not None and (self._open.settled_with is not None or not self._open.question.judge)

    def scene(self) -> Scene:
        if not self._open:
            return Scene()
        question, hints = self._open.question, self._open.hints
        scene = (question.after if self.waiting and question.after else question.scene)()
        if not (lit := next((hint.lit for hint in reversed(hints) if hint.lit), ())):
            return scene
        rows = [[replace(f, lit=lit) if isinstance(f, SheetFigure) else f for f in row] for row in scene.rows]
        return replace(scene, rows=rows)

    def say(self, line: str) -> None:
        """Take an answer or one of the commands: hint, show, skip."""
        current = self._open
        if current is None:
            return
        line, before = clean(line[:2001]).strip(), len(self.outcomes)
        self.moves.append(line)
        if self.waiting:
            self.feedback = None
            self._advance(current.settled_with or "")
        elif line:
            self._respond(current, line)
        self.on_move(self.outcomes[-1] if len(self.outcomes) > before else None)

    def turn(self, by: int) -> None:
        """Go back to an earlier stage."""
        if 0 <= self.stage + by < len(self.stages):
            self.feedback = None
            self._turn_to(self.stage + by)
            self.on_move(None)

    def _respond(self, current: _Open, line: str) -> None:
        question = current.question
        assert question.judge
        try:
            is_command = line.lower() in (HINT, SHOW, SKIP) and bool(question.choices)
            verdict = Verdict("again") if is_command else question.judge(line)
        except Refusal as refusal:
            verdict = Verdict("again", str(refusal))
        command = line.lower() if verdict.kind == "again" and line.lower() in (HINT, SHOW, SKIP) else None
        if command == SKIP and question.optional:
            self.feedback = Feedback("note", "Skipped.")
            self._advance(None)
        elif command in (HINT, SHOW) and self.exam:
            self.feedback = Feedback("note", "There are no hints in an exam. You can skip this one.")
        elif command == HINT and len(current.hints) < len(hints := question.hints()):
            current.hints.append(hints[len(current.hints)])
            last = " (The next hint is the answer.)" if len(current.hints) == len(hints) else ""
            self.feedback = Feedback("note", f"Hint {len(current.hints)}: {current.hints[-1].text}{last}")
        elif command:
            self._settle(current, question.answer, "note", f"The answer is {question.answer_in_words}.", revealed=True)
        elif verdict.kind == "again":
            self.feedback = Feedback("note", verdict.words)
        else:
            current.tries.append((line, verdict))
            if verdict.credited or self.exam:
                self._settle(current, line, "good", f"{_PRAISE.get(verdict.kind)} {verdict.words}".strip())
            else:
                self.feedback = Feedback("bad", verdict.words)

    def _settle(self, current: _Open, text: str, tone: str, words: str, *, revealed: bool = False) -> None:
        question = current.question
        typed, verdict = current.tries[0] if current.tries else ("", Verdict("wrong", "Not answered."))
        mistakes = tuple(dict.fromkeys(tried.mistakes for _, tried in current.tries if tried.mistakes))
        helped = bool(current.hints) or len(current.tries) > 1
        key = self.stages[self.stage].key
        outcome = Outcome(
            key, question.skill, question.prompt, typed, question.answer, verdict, mistakes, helped, revealed
        )
        self.outcomes.append(outcome)
        self.feedback = None if self.exam else Feedback(tone, f"{words} {question.explanation()}".strip())
        if question.flows or self.exam:
            self._advance(text)
        else:
            current.settled_with = text

    def _advance(self, answer: str | None) -> None:
        try:
            self._open: _Open | None = _Open(self._script.send(answer))
        except StopIteration:
            self._turn_to(self.stage + 1)

    def _turn_to(self, stage: int) -> None:
        self.stage, self._open = stage, None
        self.moves: list[str] = []
        if stage < len(self.stages):
            self._script = self.stages[stage].script()
            self._advance(None)

    def diagnoses(self) -> Counter[tuple[str, ...]]:
        """A doubtful diagnosis is counted under a mistake that was certainly made elsewhere, if it names one."""
        certain = {mistake for outcome in self.outcomes for mistake in outcome.mistakes}
        certain |= {common_cause([named for outcome in self.outcomes for named in outcome.diagnoses]) or ""}
        return Counter(
            tuple(mistake for mistake in named if mistake in certain) or named
            for outcome in self.outcomes
            for named in outcome.diagnoses
        )
