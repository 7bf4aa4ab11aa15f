"""All that a learner has done in a sitting, as a value that can be stored: a paper for each stage, and the tries."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tutor.explain.problem import Problem
from tutor.marking.verdicts import Verdict
from tutor.quiz.questions import Question, Script
from tutor.quiz.tasks.brief import Brief


class Recipe(NamedTuple):
    task: str
    problem: Problem
    brief: Brief


@dataclass(frozen=True, eq=False)
class Stage:
    """A lesson's page, or one task on one problem."""

    key: str
    script: Script
    prose: Callable[[], str] = str
    """Markdown."""
    recipe: Recipe | None = None
    in_use: Callable[[str], str] = str
    """From the settings that a scene would name, those that it does."""


@dataclass
class Effort:
    """What went into one question, where each try is marked at once."""

    tries: list[tuple[str, Verdict]] = field(default_factory=list)
    hints: int = 0
    revealed: bool = False


@dataclass
class Work:
    papers: dict[str, dict[str, str]] = field(default_factory=dict)
    efforts: dict[str, dict[str, Effort]] = field(default_factory=dict)
    stage: str = ""
    """The key of the one in hand."""
    cursor: str = ""
    """The id of the question in hand."""

    def as_json(self) -> dict[str, Any]:
        efforts = {
            stage: {
                question: {
                    "tries": [[text, v.kind, v.words, v.mistakes, v.is_sure] for text, v in effort.tries],
                    "hints": effort.hints,
                    "revealed": effort.revealed,
                }
                for question, effort in of_stage.items()
            }
            for stage, of_stage in self.efforts.items()
        }
        return {"papers": self.papers, "efforts": efforts, "stage": self.stage, "cursor": self.cursor}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Work:
        def effort(tries: list[Any], hints: int, revealed: bool) -> Effort:
            verdicts = [
                (text, Verdict(kind, words, tuple(named), None, sure)) for text, kind, words, named, sure in tries
            ]
            return Effort(verdicts, hints, revealed)

        efforts = {
            stage: {question: effort(**fields) for question, fields in of_stage.items()}
            for stage, of_stage in stored["efforts"].items()
        }
        return cls(stored["papers"], efforts, stored["stage"], stored["cursor"])


class Outcome(NamedTuple):
    """How one question went. The verdict is that of the first real try."""

    stage: str
    question: Question
    typed: str
    verdict: Verdict
    diagnoses: tuple[tuple[str, ...], ...] = ()
    """For each wrong try that was named with confidence: the mistakes that give that answer."""
    helped: bool = False
    revealed: bool = False

    @property
    def skill(self) -> str:
        return self.question.skill

    @property
    def earns(self) -> bool:
        return self.verdict.credited and not self.revealed

    @property
    def mistakes(self) -> list[str]:
        """Those that were certainly made."""
        return [named[0] for named in self.diagnoses if len(named) == 1]

    @property
    def mastery(self) -> float:
        """Whole for a clean first try, half after a hint or a retry, and none for an answer that was revealed."""
        return 0.0 if self.revealed else 0.5 if self.helped else float(self.verdict.credited)


def named_in(verdicts: Sequence[Verdict]) -> tuple[tuple[str, ...], ...]:
    return tuple(dict.fromkeys(verdict.mistakes for verdict in verdicts if verdict.mistakes and verdict.is_sure))


def diagnoses(outcomes: Sequence[Outcome]) -> Counter[tuple[str, ...]]:
    """A doubtful diagnosis is counted under a mistake that was certainly made elsewhere, if it names one."""
    certain = {mistake for outcome in outcomes for mistake in outcome.mistakes}
    return Counter(
        tuple(mistake for mistake in named if mistake in certain) or named
        for outcome in outcomes
        for named in outcome.diagnoses
    )
