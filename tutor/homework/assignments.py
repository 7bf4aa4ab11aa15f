"""The files that pass between a lecturer and a student: assignments, hand-ins and the lecturer's pack."""

import json
import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tutor.course.activities import Activity
from tutor.data.dataset import Dataset
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import Settings
from tutor.quiz.sitting import SKIP, Sitting, Stage
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import TASKS, Task, task_names, task_stage
from tutor.refusal import Refusal
from tutor.text import clean

VERSION = 1
_LARGEST = {"assignment": 1_000_000, "hand-in": 1_000_000, "pack": 256_000_000}


@dataclass(frozen=True, eq=False)
class SetQuestion:
    task: str
    problem: Problem
    parts: tuple[str, ...]
    seed: str

    @property
    def kind(self) -> Task:
        return TASKS[self.task]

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

    def sitting(self) -> Sitting:
        return Sitting(
            self.name, [question.stage(number) for number, question in enumerate(self.questions, 1)], exam=True
        )

    def as_json(self) -> dict[str, Any]:
        """It holds the problems and no answers."""
        questions = [
            {
                "task": question.task,
                "parts": question.parts,
                "seed": question.seed,
                "settings": asdict(question.problem.settings),
                "data": asdict(data := question.problem.data) | {"values": data.values.tolist(), "notes": []},
            }
            for question in self.questions
        ]
        return {"pack": self.pack, "student": self.key, "name": self.name, "id": self.id, "questions": questions}

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> "Assignment":
        try:
            texts = [clean(document[field]) for field in ("pack", "student", "name", "id")]
            assignment = cls(texts[0], texts[1], texts[2], texts[3], tuple(map(_question, document["questions"])))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise Refusal(f"The assignment is damaged ({clean(str(error))[:60]}). Ask for a fresh copy.") from None
        return assignment


def _question(entry: Mapping[str, Any]) -> SetQuestion:
    fields: dict[str, Any] = {
        name: tuple(map(clean, value)) if isinstance(value, list) else clean(value)
        for name, value in entry["data"].items()
        if name != "values"
    }
    data = Dataset(**fields, values=np.array(entry["data"]["values"], dtype=float))
    n, width = len(data.labels), len(data.columns if data.kind == "points" else data.labels)
    if (
        n < 2
        or data.values.shape != (n, width)
        or not np.isfinite(data.values).all()
        or len(data.classes) not in (0, n)
    ):
        raise ValueError("a table has the wrong shape")
    return SetQuestion(
        task_names([entry["task"]])[0],
        pose(data, Settings(**entry["settings"])),
        tuple(entry["parts"]),
        str(entry["seed"]),
    )


def document_text(kind: str, body: Mapping[str, Any]) -> str:
    return json.dumps({"format": f"linkage-tutor {kind}", "version": VERSION, **body}, ensure_ascii=False) + "\n"


def read_document(path: Path, kind: str) -> dict[str, Any]:
    name = clean(path.name)
    try:
        if path.stat().st_size > _LARGEST[kind]:
            raise Refusal(f"{name} is far too large to be a Linkage Tutor {kind}.")
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise Refusal(f"{clean(str(path))} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise Refusal(f"{name} is damaged, or is not a Linkage Tutor {kind}.") from None
    if not isinstance(document, dict) or document.get("format") != f"linkage-tutor {kind}":
        is_assignment = isinstance(document, dict) and document.get("format") == "linkage-tutor assignment"
        raise Refusal(f"{name} is {'an unanswered assignment, ' * is_assignment}not a Linkage Tutor {kind}.")
    if document.get("version") != VERSION:
        raise Refusal(f"{name} is in a newer format than this release reads. Update Linkage Tutor.")
    return document


def typed_answers(hand_in: Mapping[str, Any], name: str) -> list[str]:
    answers = hand_in.get("answers")
    if not isinstance(answers, list) or not all(
        isinstance(a, dict) and isinstance(a.get("typed"), str) for a in answers
    ):
        raise Refusal(f"{clean(name)} is damaged: its answers cannot be read.")
    return [answer["typed"] for answer in answers]


def resit(assignment: Assignment, answers: list[str]) -> Sitting:
    """One answer to a question: one that cannot be read counts as left blank."""
    sitting = assignment.sitting()
    for typed in answers:
        answered = len(sitting.outcomes)
        sitting.say(typed or SKIP)
        if len(sitting.outcomes) == answered:
            sitting.say(SKIP)
    return sitting


def take(path: Path, hand_in: Path | None = None) -> Activity:
    """The hand-in is written at every answer, so an interrupted assignment goes on where it stopped."""
    assignment = Assignment.from_json(read_document(path, "assignment"))
    hand_in = hand_in or Path(f"{path.stem}.hand-in.json")
    whose = {"pack": assignment.pack, "student": assignment.key, "name": assignment.name}
    earlier = read_document(hand_in, "hand-in") if hand_in.exists() else {**whose, "answers": []}
    if (earlier.get("pack"), earlier.get("student")) != (assignment.pack, assignment.key):
        raise Refusal(f"{hand_in} belongs to another assignment. Move it, or name another file with --out.")
    sitting = resit(assignment, typed_answers(earlier, hand_in.name))
    trouble = [""]

    def write(_: object = None) -> None:
        answers = [{"question": outcome.prompt, "typed": outcome.typed} for outcome in sitting.outcomes]
        draft = hand_in.with_name(f".{hand_in.name}.{os.getpid()}")
        try:
            draft.write_text(document_text("hand-in", {**whose, "answers": answers}), encoding="utf-8")
            draft.replace(hand_in)
            trouble[0] = ""
        except OSError as error:
            trouble[0] = f"{hand_in} cannot be written: {error.strerror}."

    write()
    if trouble[0]:
        raise Refusal(f"{trouble[0]} Name another file with --out.")
    sitting.on_move = write
    return Activity(
        sitting,
        warning=lambda: trouble[0],
        closing=f"Your lecturer will mark it. Hand in this file: {clean(str(hand_in.resolve()))}",
    )
