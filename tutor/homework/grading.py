"""Marking a class's hand-ins afresh, against the lecturer's own copy of the problems."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tutor.homework.assignments import Assignment, read_document
from tutor.homework.collecting import collect
from tutor.homework.hand_ins import hand_in_from, is_for
from tutor.homework.roster import Columns, Student
from tutor.quiz.exam import marked
from tutor.quiz.work import Outcome
from tutor.refusal import Refusal
from tutor.text import clean

PACK_FILE = "pack.json"


class StudentMarks(NamedTuple):
    key: str
    name: str
    id: str
    status: str
    file: str = ""
    outcomes: Sequence[Outcome] = ()

    @property
    def answers(self) -> list[tuple[str, str]]:
        return [(outcome.question.id, outcome.typed) for outcome in self.outcomes if outcome.typed]

    @property
    def score(self) -> int:
        return sum(outcome.verdict.credited for outcome in self.outcomes)


@dataclass(frozen=True, eq=False)
class ClassMarks:
    students: list[StudentMarks]
    set_aside: list[str]
    """Why each file that was not marked was not."""
    titles: dict[str, str]
    """Each question's, by its stage's key."""
    roster: Columns


def _marks(assignment: Assignment, name: str, document: dict[str, Any]) -> StudentMarks:
    if not is_for(document, assignment):
        raise Refusal(f"{name} answers other problems than this pack has for {assignment.name}.")
    hand_in = hand_in_from(document, assignment, name)
    outcomes = [
        outcome for stage in assignment.stages() for outcome in marked(stage, hand_in.papers.get(stage.key, {}))
    ]
    is_finished = hand_in.is_handed_in or all(outcome.typed for outcome in outcomes)
    return StudentMarks(
        assignment.key, assignment.name, assignment.id, "marked" if is_finished else "unfinished", name, outcomes
    )


def _student_marks(assignment: Assignment, documents: dict[str, Any], set_aside: list[str]) -> StudentMarks:
    """Of several hand-ins: the one with the most answers, then one that was handed in, then the latest."""
    every = []
    for name, document in documents.items():
        try:
            every.append(_marks(assignment, name, document))
        except Refusal as refusal:
            set_aside.append(str(refusal))
    if not every:
        return StudentMarks(assignment.key, assignment.name, assignment.id, "missing")

    def standing(marks: StudentMarks) -> tuple[int, bool, str]:
        document = documents[marks.file]
        return len(marks.answers), document.get("handed_in") is True, str(document.get("saved", ""))

    chosen, *copies = sorted(every, key=standing, reverse=True)
    for copy in copies:
        same = "the same answers as" if copy.answers == chosen.answers else "other answers than"
        set_aside.append(
            f"{copy.file} is a duplicate for {assignment.name}, with {same} {chosen.file}, which was marked."
        )
    return chosen._replace(status="duplicate") if copies and chosen.status == "marked" else chosen


def _one_row_each(students: Sequence[StudentMarks]) -> list[StudentMarks]:
    """Somebody whose name was corrected has an assignment under each spelling. The roster's own comes first."""
    rows: dict[str, StudentMarks] = {}
    for marks in students:
        own = rows.setdefault(identity := Student(marks.name, marks.id).identity, marks)
        if len(marks.answers) > len(own.answers):
            rows[identity] = marks._replace(key=own.key, name=own.name, id=own.id)
    return list(rows.values())


def left_behind(old_pack: Path, pack: str, students: Collection[str]) -> list[Any]:
    """The assignments of an earlier roster for this pack, which may have been handed out and must still be marked."""
    try:
        old = read_document(old_pack, "pack")
        entries = [*old["assignments"], *old.get("earlier", ())] if old["pack"] == pack else []
        return [entry for entry in entries if entry["student"] not in students]
    except Refusal, LookupError, TypeError:
        return []


def grade(pack_folder: Path, hand_ins: Path, track: Callable[[Sequence[Any]], Iterable[Any]] = iter) -> ClassMarks:
    """Nothing in a hand-in is trusted but whose it is and what was typed."""
    pack = read_document(pack_folder / PACK_FILE if pack_folder.is_dir() else pack_folder, "pack")
    if not hand_ins.exists():
        raise Refusal(f"There is no folder or zip '{clean(str(hand_ins))}'.")
    try:
        entries = {str(entry["student"]): entry for entry in pack["assignments"]}
        earlier = {str(entry["student"]): entry for entry in pack.get("earlier", ())}
        roster, first = Columns(**pack.get("roster", {})), Assignment.from_json(pack["assignments"][0])
    except LookupError, TypeError:
        raise Refusal("The pack is damaged. Make it again with the same worksheet command.") from None
    found, set_aside = collect(hand_ins, str(pack.get("pack")), entries | earlier)
    entries |= {key: entry for key, entry in earlier.items() if key in found}
    students = [
        _student_marks(Assignment.from_json(entries[key]), found[key], set_aside) for key in track(list(entries))
    ]
    titles = {f"{number}. {one.task}": f"{number}. {one.title}" for number, one in enumerate(first.questions, 1)}
    return ClassMarks(_one_row_each(students), set_aside, titles, roster)
