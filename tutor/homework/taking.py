"""Sitting an assignment. No answer is lost to a second window or to a file that cannot be written."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from tutor.course.activities import Activity
from tutor.course.progress import Progress
from tutor.homework.assignments import Assignment, read_document
from tutor.homework.hand_ins import HandIn, Papers, hand_in_from, is_for, write_hand_in
from tutor.quiz.exam import Exam
from tutor.quiz.sitting import Feedback
from tutor.quiz.work import Outcome, Work
from tutor.refusal import Refusal
from tutor.text import clean

Change = tuple[str, str, str | None]
"""A stage, a question, and its new answer; None if that was rubbed out."""


def take(path: Path, progress: Progress, out: Path | None = None) -> Activity:
    assignment = Assignment.from_json(read_document(path, "assignment"))
    desk = _HandInFile(assignment, path.resolve(), progress, out)
    return Activity(desk.exam, warning=desk.warning, closing=desk.closing, parting=desk.parting)


def _changes(before: Papers, after: Papers) -> list[Change]:
    return [
        (stage, question, text)
        for stage in after
        for question in before.get(stage, {}) | after[stage]
        if (text := after[stage].get(question)) != before.get(stage, {}).get(question)
    ]


def _changed(papers: Papers, changes: Sequence[Change]) -> Papers:
    papers = {stage: dict(paper) for stage, paper in papers.items()}
    for stage, question, text in changes:
        if text is None:
            papers.get(stage, {}).pop(question, None)
        else:
            papers.setdefault(stage, {})[question] = text
    return papers


class _SetExam(Exam):
    def words(self) -> Mapping[str, Callable[[], None]]:
        return {**super().words(), "restart": self._no_restart}

    def _no_restart(self) -> None:
        self.feedback = Feedback("note", "An assignment keeps its answers. Type go 1 to change them from the start.")


class _HandInFile:
    """At each move it reads the file afresh and adds only what this window changed."""

    def __init__(self, assignment: Assignment, source: Path, progress: Progress, out: Path | None) -> None:
        self._assignment, self._source, self._progress = assignment, source, progress
        self._key = f"assignment:{assignment.pack}/{assignment.key}/{assignment.problems}"
        remembered = progress.recipe(self._key) or {}
        usual = Path(f"{source.stem}.hand-in.json").resolve()
        last = Path(remembered.get("hand_in", usual))
        earlier = next((path for path in (usual, last, source.with_name(usual.name)) if path.is_file()), None)
        self.path = out.resolve() if out else earlier or usual
        # Answers that could not be written wait in the progress file, and follow the learner to another --out.
        self._unwritten: list[Change] = [tuple(change) for change in progress.kept(self._key) or ()]
        self._seen = self._read(self.path, HandIn({}))
        if self._unwritten and last != self.path and not self.path.exists():
            self._unwritten[:0] = _changes({}, self._read(last, HandIn({})).papers)
        self.trouble = ""
        self.exam = _SetExam(assignment.name, assignment.stages(), Work(_changed(self._seen.papers, self._unwritten)))
        self._shown = _changed(self.exam.work.papers, ())
        self._save(())
        if self.trouble:
            raise Refusal(f"{self.trouble} Mend that, or start it from the shell and name another file with --out.")
        self.exam.on_move = self._save
        if self._seen.is_handed_in:
            self.exam.feedback = Feedback(
                "note", "You have finished this. If you change an answer, send the file again."
            )

    def _read(self, path: Path, otherwise: HandIn) -> HandIn:
        if not path.is_file():
            return otherwise
        document = read_document(path, "hand-in")
        if not is_for(document, self._assignment):
            raise Refusal(f"{clean(str(path))} belongs to another assignment, so it is left as it is.")
        return hand_in_from(document, self._assignment, path.name)

    def _save(self, settled: Sequence[Outcome]) -> None:
        exam, progress = self.exam, self._progress
        self._unwritten += _changes(self._shown, exam.work.papers)
        try:
            stored = self._read(self.path, self._seen)
            has_rival = bool(_changes(self._seen.papers, stored.papers))
            merged = HandIn(_changed(stored.papers, self._unwritten), stored.is_handed_in or exam.is_over)
            if merged != stored or not self.path.is_file():
                write_hand_in(self.path, self._assignment, merged)
        except (OSError, Refusal) as error:
            self.trouble = (
                str(error)
                if isinstance(error, Refusal)
                else f"{clean(str(self.path))} cannot be written: {error.strerror}."
            )
            if exam.is_over:  # it is not handed in until it is written
                exam.is_over = False
        else:
            self.trouble, self._unwritten, self._seen = "", [], merged
            if has_rival:
                exam.feedback = Feedback("note", "Another window has changed answers too. The latest of each is kept.")
            if _changes(exam.work.papers, merged.papers):
                exam.work.papers = _changed(merged.papers, ())
                exam.relist()
        self._shown = _changed(exam.work.papers, ())
        changes = [progress.keeping_recipe(self._key, {"assignment": str(self._source), "hand_in": str(self.path)})]
        if self._seen.is_handed_in and not self._unwritten:
            changes += progress.forgetting(self._key, ["unfinished"])
        else:
            changes.append(progress.keeping(self._key, f"Assignment: {self._assignment.name}", self._unwritten))
        progress.save(self._key, (), *changes)

    def warning(self) -> str:
        return f"{self.trouble} Mend that and answer on, or quit to see how to save elsewhere." if self.trouble else ""

    def closing(self) -> str:
        return f"Your lecturer will mark it. Hand in this file: {clean(str(self.path))}"

    def parting(self) -> tuple[str, bool]:
        if self.trouble:
            self._save(())
        command = clean(f"linkage-tutor quiz {shlex.quote(str(self._source))}")
        if not self.trouble:
            where = f"Your answers are in {clean(str(self.path))}\nTo go on or change them, from any folder: {command}"
            return (f"Hand in this file: {clean(str(self.path))}" if self.exam.is_over else where), True
        trouble = f"{self.trouble} It is NOT ready to hand in"
        if self._progress.store.trouble:
            lost = "; ".join(f"{stage}, {question}: {text}" for stage, question, text in self._unwritten if text)
            return f"{trouble}. These answers could be saved nowhere, so note them: {lost}", False
        return f"{trouble}, but your answers are kept. Mend that, or add --out FILE, and run: {command}", False
