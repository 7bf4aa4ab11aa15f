"""Marking a class's hand-ins afresh, against the lecturer's own copy of the problems."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from tutor.explain.figures import Figure, Working, remark, table
from tutor.explain.solution import Section
from tutor.homework.assignments import Assignment, read_document
from tutor.homework.hand_ins import hand_in_from, is_for
from tutor.marking.mistakes import all_mistakes
from tutor.quiz.exam import marked
from tutor.quiz.questions import SKILLS
from tutor.quiz.work import Outcome
from tutor.refusal import Refusal
from tutor.text import clean, counted

PACK_FILE = "pack.json"


class StudentMarks(NamedTuple):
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

    @property
    def marked(self) -> list[StudentMarks]:
        return [student for student in self.students if student.outcomes]

    def gradebook(self) -> list[list[str | float]]:
        pages = list(dict.fromkeys(outcome.stage for student in self.marked for outcome in student.outcomes))
        rows: list[list[str | float]] = [
            ["name", "id", "status", "score", "out_of", "percent", *pages, "mistakes", "file"]
        ]
        for student in self.students:
            marks: list[str | float] = [""] * (len(pages) + 3)
            if outcomes := student.outcomes:
                by_page = [sum(o.verdict.credited for o in outcomes if o.stage == page) for page in pages]
                marks = [student.score, len(outcomes), round(100 * student.score / len(outcomes), 1), *by_page]
            mistakes = " ".join(
                dict.fromkeys(mistake for outcome in outcomes for named in outcome.diagnoses for mistake in named)
            )
            rows.append([student.name, student.id, student.status, *marks, mistakes, student.file])
        return rows

    def report(self) -> list[Section]:
        marked = self.marked
        mean = sum(student.score / len(student.outcomes) for student in marked) / max(1, len(marked))
        summary = f"{len(marked)} of {counted(len(self.students), 'student')} marked." + (
            f" The mean is {mean:.0%}." if marked else ""
        )
        sections = [Section("Class report", summary, self._findings() if marked else ())]
        if missing := [remark(f"{s.name} ({s.id})" if s.id else s.name) for s in self.students if not s.outcomes]:
            sections.append(Section("Missing", "", [Working("No hand-in from", missing)]))
        if self.set_aside:
            sections.append(Section("Not marked", "", [Working("Files", [remark(why) for why in self.set_aside])]))
        return sections

    def _findings(self) -> list[Figure]:
        steps: dict[tuple[str, str], list[bool]] = defaultdict(list)
        made: Counter[str] = Counter()
        for student in self.marked:
            # A slip that several mistakes explain is shared between them, and no student counts more than once.
            shares: dict[str, float] = defaultdict(float)
            for outcome in student.outcomes:
                if outcome.typed or student.status != "unfinished":
                    steps[outcome.stage, outcome.skill].append(outcome.verdict.credited)
                for mistake in outcome.verdict.mistakes:
                    shares[mistake] = max(shares[mistake], 1 / len(outcome.verdict.mistakes))
            made.update(shares)
        hardest = sorted(steps.items(), key=lambda step: sum(step[1]) / len(step[1]))[:6]
        rows = [
            [f"{page}: {SKILLS[skill]}", f"{sum(marks) / len(marks):.0%}", len(marks)]
            for (page, skill), marks in hardest
        ]
        common = [mistake for mistake, _ in made.most_common(6)]
        students = Counter(
            mistake for student in self.marked for mistake in {m for o in student.outcomes for m in o.verdict.mistakes}
        )
        certain = Counter(
            m
            for student in self.marked
            for m in {o.verdict.mistakes[0] for o in student.outcomes if len(o.verdict.mistakes) == 1}
        )
        again = [remark(f"{all_mistakes()[mistake].title}. {all_mistakes()[mistake].advice}") for mistake in common[:3]]
        again += [remark(f"Weakest skill: {SKILLS[skill]}.") for (_, skill), marks in hardest[:1] if not all(marks)]
        mistakes = [
            [all_mistakes()[mistake].title, certain[mistake], students[mistake] - certain[mistake]]
            for mistake in common
        ]
        header, note = ["mistake", "students", "perhaps"], "Perhaps: another mistake gives the same number."
        return [
            table("The hardest steps", ["step", "right", "answers"], rows),
            *([table("The commonest mistakes", header, mistakes, note)] if mistakes else []),
            Working("What to teach again", again or [remark("Nothing: every answer was right.")]),
        ]


def _collect(folder: Path, pack: str, students: Collection[str]) -> tuple[dict[str, dict[str, Any]], list[str]]:
    """Each student's documents by file name, and why the other files are none of theirs."""
    found: dict[str, dict[str, Any]] = defaultdict(dict)
    set_aside = []
    for path in sorted(folder.rglob("*")) if folder.is_dir() else [folder]:
        name = clean(path.relative_to(folder).as_posix() if folder.is_dir() else path.name)
        if not path.is_file() or path.name.startswith("."):
            continue
        try:
            document = read_document(path, "hand-in", name)
            if document.get("pack") != pack or str(document.get("student")) not in students:
                raise Refusal(f"{name} is foreign: it is from another pack, or from somebody who is not in this one.")
            found[document["student"]][name] = document
        except Refusal as refusal:
            set_aside.append(str(refusal))
    return found, set_aside


def _marks(assignment: Assignment, name: str, document: dict[str, Any]) -> StudentMarks:
    if not is_for(document, assignment):
        raise Refusal(f"{name} answers other problems than this pack has for {assignment.name}.")
    hand_in = hand_in_from(document, assignment, name)
    outcomes = [
        outcome for stage in assignment.stages() for outcome in marked(stage, hand_in.papers.get(stage.key, {}))
    ]
    is_finished = hand_in.is_handed_in or all(outcome.typed for outcome in outcomes)
    return StudentMarks(assignment.name, assignment.id, "marked" if is_finished else "unfinished", name, outcomes)


def _student_marks(assignment: Assignment, documents: dict[str, Any], set_aside: list[str]) -> StudentMarks:
    """Of several hand-ins, the one with the most answers. Blanks are not answers."""
    every = []
    for name, document in documents.items():
        try:
            every.append(_marks(assignment, name, document))
        except Refusal as refusal:
            set_aside.append(str(refusal))
    if not every:
        return StudentMarks(assignment.name, assignment.id, "missing")
    chosen, *copies = sorted(every, key=lambda marks: -len(marks.answers))
    for copy in copies:
        same = "the same answers as" if copy.answers == chosen.answers else "other answers than"
        set_aside.append(
            f"{copy.file} is a duplicate for {assignment.name}, with {same} {chosen.file}, which was marked."
        )
    return chosen._replace(status="duplicate") if copies and chosen.status == "marked" else chosen


def grade(pack_folder: Path, hand_ins: Path, track: Callable[[Sequence[Any]], Iterable[Any]] = iter) -> ClassMarks:
    """Nothing in a hand-in is trusted but whose it is and what was typed."""
    pack = read_document(pack_folder / PACK_FILE if pack_folder.is_dir() else pack_folder, "pack")
    if not hand_ins.exists():
        raise Refusal(f"There is no folder '{clean(str(hand_ins))}'.")
    try:
        entries = {str(entry["student"]): entry for entry in pack["assignments"]}
    except (LookupError, TypeError):
        raise Refusal("The pack is damaged. Make it again with the same worksheet command.") from None
    found, set_aside = _collect(hand_ins, str(pack.get("pack")), entries)
    students = [
        _student_marks(Assignment.from_json(entries[key]), found[key], set_aside) for key in track(list(entries))
    ]
    return ClassMarks(students, set_aside)
