"""The files that pass between a lecturer and a student: assignments, hand-ins and the lecturer's pack."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tutor.explain.problem import Problem
from tutor.homework.roster import NUMBERED
from tutor.quiz.recipes import problem_from_json, problem_json
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import TASKS, Task, task_names, task_stage
from tutor.quiz.work import Stage
from tutor.refusal import Refusal
from tutor.text import clean

VERSIONS = {"assignment": 1, "pack": 1, "hand-in": 2}
LARGEST = {"assignment": 1_000_000, "hand-in": 1_000_000, "pack": 256_000_000}


@dataclass(frozen=True, eq=False)
class SetQuestion:
    task: str
    problem: Problem
    parts: tuple[str, ...]
    seed: str

    @property
    def kind(self) -> Task:
        return TASKS[self.task]

    @property
    def title(self) -> str:
        """It names a linkage only if the question is about that one."""
        kind = self.kind
        linkage = self.problem.linkage.name if kind.linkage is None else kind.linkage
        return f"{self.task} ({linkage})" if linkage else self.task

    def stage(self, number: int) -> Stage:
        brief = Brief(self.parts, exam=True, required=True, seed=self.seed)
        return task_stage(self.task, self.problem, brief, f"{number}. {self.task}")


@dataclass(frozen=True, eq=False)
class Assignment:
    pack: str
    key: str
    """Names the student's files, and stays the same when the roster changes."""
    name: str
    id: str
    questions: tuple[SetQuestion, ...]
    problems: str = ""
    """A digest of the questions as they were read, which a hand-in must match."""

    @property
    def needs_a_name(self) -> bool:
        return self.name.startswith(NUMBERED)

    def stages(self) -> list[Stage]:
        return [question.stage(number) for number, question in enumerate(self.questions, 1)]

    def as_json(self) -> dict[str, Any]:
        """It holds the problems and no answers."""
        questions = [
            {"task": question.task, "parts": question.parts, "seed": question.seed, **problem_json(question.problem)}
            for question in self.questions
        ]
        return {"pack": self.pack, "student": self.key, "name": self.name, "id": self.id, "questions": questions}

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> Assignment:
        try:
            pack, key, name, id_ = (clean(document[field]) for field in ("pack", "student", "name", "id"))
            questions = tuple(map(_question, document["questions"]))
            if not questions:
                raise ValueError("it has no questions")
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise Refusal(f"The assignment is damaged ({clean(str(error))[:60]}). Ask for a fresh copy.") from None
        return cls(pack, key, name, id_, questions, digest(document["questions"]))


def digest(document: object) -> str:
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()[:12]


def _question(entry: Mapping[str, Any]) -> SetQuestion:
    return SetQuestion(
        task_names([entry["task"]])[0], problem_from_json(entry), tuple(entry["parts"]), str(entry["seed"])
    )


def document_text(kind: str, body: Mapping[str, Any]) -> str:
    return json.dumps({"format": f"linkage-tutor {kind}", "version": VERSIONS[kind], **body}, ensure_ascii=False) + "\n"


_IN_ITS_PLACE = {
    "linkage-tutor assignment": "an unanswered assignment, ",
    "linkage-tutor hand-in": "a hand-in, which holds only the answers, ",
    "linkage-tutor pack": "the lecturer's pack for marking, ",
}


def is_an_assignment(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            return b'"linkage-tutor assignment"' in stream.read(100)
    except OSError:
        return False


def read_document(path: Path, kind: str, name: str = "") -> dict[str, Any]:
    try:
        with path.open("rb") as stream:
            content = stream.read(min(path.stat().st_size, LARGEST[kind]) + 1)
    except OSError as error:
        raise Refusal(f"{clean(str(path))} cannot be read: {error.strerror}.") from None
    return parsed_document(content, kind, name or clean(path.name))


def parsed_document(content: bytes, kind: str, name: str) -> dict[str, Any]:
    if len(content) > LARGEST[kind]:
        raise Refusal(f"{name} is far too large to be a Linkage Tutor {kind}.")
    try:
        document = json.loads(content)
    except ValueError, RecursionError:
        raise Refusal(f"{name} is damaged, or is not a Linkage Tutor {kind}.") from None
    if not isinstance(document, dict) or document.get("format") != f"linkage-tutor {kind}":
        found = str(document.get("format")) if isinstance(document, dict) else ""
        raise Refusal(f"{name} is {_IN_ITS_PLACE.get(found, '')}not a Linkage Tutor {kind}.")
    if document.get("version") not in range(1, VERSIONS[kind] + 1):
        raise Refusal(f"{name} is in a newer format than this release reads. Update Linkage Tutor.")
    return document
