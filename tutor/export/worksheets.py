"""What is printed for a class: sheets, short keys, worked keys and a list of answers."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from tutor.explain.figures import Step, Working, remark
from tutor.explain.solution import Section, solution
from tutor.export.forms import merges_in_words, other_sides, part
from tutor.export.html import render
from tutor.export.statements import answer_in_words, given_figures, questions_of, solved
from tutor.homework.assignments import Assignment, SetQuestion


class Booklet(NamedTuple):
    """One student's pages."""

    owner: str
    body: str
    needs_a_name: bool = False


def owner(assignment: Assignment) -> str:
    return f"{assignment.name} ({assignment.id})" if assignment.id else assignment.name


def sheet(assignment: Assignment) -> Booklet:
    parts = [part(question, filled=False) for question in assignment.questions]
    body = Markup(render("parts.html", heading="Hierarchical clustering", parts=parts))
    return Booklet(owner(assignment), body, assignment.needs_a_name)


def short_key(assignment: Assignment) -> Booklet:
    parts = [part(question, filled=True) for question in assignment.questions]
    return Booklet(f"Key for {owner(assignment)}", Markup(render("parts.html", heading="", parts=parts)))


def key_sections(set_question: SetQuestion) -> Iterator[Section]:
    problem, title = solved(set_question), f"{set_question.problem.data.name} · {set_question.title}"
    if set_question.kind.whole_tree:
        first, *rest = solution(problem, code=False)
        yield from (first._replace(heading=title), *rest)
        return
    steps: list[Step] = []
    for question in questions_of(set_question):
        answer = f"Answer: {answer_in_words(question)}."
        steps += [remark(question.prompt), remark(answer, "strong"), remark(question.explanation(), "dim")]
    given = [figure for row in given_figures(set_question) for figure in row]
    yield Section(title, "", [*given, Working("Answers", steps)])


def worked_key(assignment: Assignment) -> Booklet:
    sections = [section for question in assignment.questions for section in key_sections(question)]
    return Booklet(f"Worked key for {owner(assignment)}", Markup(render("sections.html", sections=sections)))


def answers(assignment: Assignment) -> list[str]:
    """A line for each question."""

    def line(question: SetQuestion) -> str:
        if not question.kind.whole_tree:
            return "; ".join(map(answer_in_words, questions_of(question)))
        problem = solved(question)
        return ". ".join([merges_in_words(problem), *other_sides(problem, problem.n)])

    return list(map(line, assignment.questions))


def class_list(assignments: Sequence[Assignment], lines: Sequence[list[str]]) -> Booklet:
    titles = [question.title for question in assignments[0].questions]
    students = list(zip(map(owner, assignments), lines, strict=True))
    return Booklet("Answers for the class", Markup(render("answers.html", titles=titles, students=students)))


def printable(title: str, booklets: Sequence[Booklet], *, layout: str = "sheets") -> str:
    """The layout is `sheets`, where each starts a fresh leaf; `keys`, a fresh page; or `short`, one page each."""
    return render("printable.html", title=title, booklets=booklets, layout=layout)
