"""What a lecturer gets from marking: a gradebook to upload, and a report to read."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from tutor.explain.figures import Figure, Working, remark, table
from tutor.explain.solution import Section
from tutor.homework.grading import ClassMarks, StudentMarks
from tutor.marking.mistakes import all_mistakes
from tutor.quiz.skills import SKILLS
from tutor.text import counted

Cells = list[str | float]
_MOST_LISTED = 6


def _own_columns(student: StudentMarks, pages: Sequence[str]) -> Cells:
    outcomes = student.outcomes
    marks: Cells = [""] * (len(pages) + 5)
    if outcomes:
        carried = sum(outcome.verdict.kind == "carried" for outcome in outcomes)
        percent = round(100 * student.score / len(outcomes), 1)
        by_page = [sum(outcome.verdict.credited for outcome in outcomes if outcome.stage == page) for page in pages]
        marks = [student.score, student.score - carried, carried, len(outcomes), percent, *by_page]
    mistakes = dict.fromkeys(mistake for outcome in outcomes for named in outcome.diagnoses for mistake in named)
    return [student.status, *marks, " ".join(mistakes), student.file]


def gradebook(marks: ClassMarks) -> list[Cells]:
    """The roster's own columns and rows come first and unchanged, so that an LMS knows its students."""
    pages, roster = list(marks.titles), marks.roster
    own = ["status", "score", "right", "carried", "out_of", "percent", *pages, "mistakes", "file"]
    added = [heading for heading in ("name", "id") if heading not in roster.header]
    taken = {heading.casefold() for heading in roster.header}
    rows: list[Cells] = [[*roster.header, *added, *(f"tutor {name}" if name in taken else name for name in own)]]
    possible = max((len(student.outcomes) for student in marks.students), default=0)
    for cells in roster.above:
        rows.append([*cells, *[""] * len(added), "", possible if "possible" in cells[0].lower() else ""])
    for student in marks.students:
        names = {"name": student.name, "id": student.id}
        own_row = roster.rows.get(student.key) or [names.get(heading, "") for heading in roster.header]
        rows.append([*own_row, *map(names.__getitem__, added), *_own_columns(student, pages)])
    return [[*row, *[""] * (len(rows[0]) - len(row))] for row in rows]


def _who(student: StudentMarks) -> str:
    return f"{student.name} ({student.id})" if student.id else student.name


def _mean(students: Sequence[StudentMarks]) -> str:
    return f"{sum(student.score / len(student.outcomes) for student in students) / len(students):.0%}"


def report(marks: ClassMarks) -> list[Section]:
    marked = [student for student in marks.students if student.outcomes]
    unfinished = [student for student in marked if student.status == "unfinished"]
    finished = [student for student in marked if student.status != "unfinished"]
    summary = f"{len(marked)} of {counted(len(marks.students), 'student')} marked."
    summary += f" The mean is {_mean(marked)}." if marked else ""
    if unfinished:
        summary += f" {len(unfinished)} did not finish" + (
            f"; without them it is {_mean(finished)}." if finished else "."
        )
    sections = [Section("Class report", summary, _findings(marks, marked) if marked else ())]
    if unfinished:
        rows = [[_who(one), f"{len(one.answers)} of {len(one.outcomes)}", one.score] for one in unfinished]
        sections.append(Section("Unfinished", "", [table("Not handed in", ["student", "answered", "marks"], rows)]))
    if missing := [remark(_who(student)) for student in marks.students if not student.outcomes]:
        sections.append(Section("Missing", "", [Working("No hand-in from", missing)]))
    if marks.set_aside:
        sections.append(Section("Not marked", "", [Working("Files", list(map(remark, marks.set_aside)))]))
    return sections


def _hardest(marks: ClassMarks, marked: Sequence[StudentMarks]) -> list[tuple[str, list[bool]]]:
    """What an unfinished student never reached is not held against a step."""
    steps: dict[str, list[bool]] = defaultdict(list)
    for student in marked:
        for outcome in (outcome for outcome in student.outcomes if outcome.typed or student.status != "unfinished"):
            steps[f"{marks.titles[outcome.stage]}: {SKILLS[outcome.skill].lower()}"].append(outcome.verdict.credited)
    missed = [(step, credits) for step, credits in steps.items() if not all(credits)]
    return sorted(missed, key=lambda step: sum(step[1]) / len(step[1]))[:_MOST_LISTED]


def _findings(marks: ClassMarks, marked: Sequence[StudentMarks]) -> list[Figure]:
    certain: Counter[str] = Counter()
    possible: Counter[str] = Counter()
    for student in marked:
        sure = {mistake for outcome in student.outcomes for mistake in outcome.mistakes}
        certain.update(sure)
        # A slip that a mistake of their own explains is no evidence of another.
        doubts = (named for outcome in student.outcomes for named in outcome.diagnoses if not sure & set(named))
        possible.update({"; or ".join(all_mistakes()[name].title for name in named) for named in doubts})
    figures: list[Figure] = []
    if hardest := _hardest(marks, marked):
        rows = [[step, f"{sum(credits) / len(credits):.0%}", len(credits)] for step, credits in hardest]
        figures.append(table("The hardest steps", ["step", "right", "answers"], rows))
    made = [(all_mistakes()[name], count) for name, count in certain.most_common(_MOST_LISTED)]
    counts = [*((mistake.title, count) for mistake, count in made), *possible.most_common(2)]
    if counts:
        figures.append(table("The commonest mistakes", ["mistake", "students"], counts))
    again = [f"{mistake.title}. {mistake.advice}" for mistake, _ in made[:3]]
    again += [f"Go over question {step}." for step, _ in hardest[:1]]
    blanks = sum(not outcome.typed for student in marked for outcome in student.outcomes)
    if not again:
        again = ["Nothing: every answer was right." if not blanks else "Nothing in the answers that were given."]
    again += [f"The class left {counted(blanks, 'answer')} blank."] if blanks else []
    return [*figures, Working("What to teach again", list(map(remark, again)))]
