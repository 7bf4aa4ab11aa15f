"""A hand-in: whose it is, which problems it answers, and what was typed for each question id."""

import os
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from tutor.homework.assignments import Assignment, document_text
from tutor.quiz import version_1
from tutor.refusal import Refusal
from tutor.text import clean

Papers = dict[str, dict[str, str]]
_MOST_ANSWERS = 2000
_LONGEST_ANSWER = 2001


class HandIn(NamedTuple):
    papers: Papers
    is_handed_in: bool = False


def is_for(document: Mapping[str, Any], assignment: Assignment) -> bool:
    """Version 1 did not say which problems it answered."""
    whose = document.get("pack"), document.get("student")
    return whose == (assignment.pack, assignment.key) and (
        document["version"] == 1 or document.get("problems") == assignment.problems
    )


def hand_in_from(document: Mapping[str, Any], assignment: Assignment, name: str) -> HandIn:
    answers = document.get("answers")
    try:
        if document["version"] == 1 and isinstance(answers, list):
            typed = [_text(answer["typed"]) for answer in answers[:_MOST_ANSWERS]]
            work, is_finished = version_1.exam_work(assignment.stages(), typed)
            return HandIn(work.papers, is_finished)
        papers = {
            stage: {question: _text(text) for question, text in paper.items()}
            for stage, paper in document["answers"].items()
        }
    except AttributeError, LookupError, TypeError:
        raise Refusal(f"{clean(name)} is damaged: its answers cannot be read.") from None
    return HandIn(papers, document.get("handed_in") is True)


def _text(typed: str) -> str:
    return clean(typed[:_LONGEST_ANSWER])


def write_hand_in(path: Path, assignment: Assignment, hand_in: HandIn) -> None:
    """The file is replaced whole or not at all. Raises OSError."""
    whose = {
        "pack": assignment.pack,
        "problems": assignment.problems,
        "student": assignment.key,
        "name": assignment.name,
    }
    state = {"handed_in": hand_in.is_handed_in, "saved": datetime.now(UTC).isoformat(timespec="seconds")}
    text = document_text("hand-in", {**whose, **state, "answers": hand_in.papers})
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)
