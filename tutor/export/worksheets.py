"""A student's printed sheet, and its worked key."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from tutor.explain import panels
from tutor.explain.figures import Figure, Scene, Span, Step, Working, remark
from tutor.explain.solution import Section, solution
from tutor.export.html import render
from tutor.export.svg import tree_svg
from tutor.homework.assignments import Assignment, SetQuestion
from tutor.quiz.questions import Question, in_full


@lru_cache(maxsize=1)
def questions_of(set_question: SetQuestion) -> list[Question]:
    """Those that a student who is always right would meet."""
    return in_full(set_question.stage(0).script, {})


def _opening(set_question: SetQuestion) -> Scene:
    """What is in view before anything is answered."""
    return next(iter(set_question.stage(0).script({}))).scene()


def _on_paper(question: Question) -> tuple[str, Sequence[str]]:
    how = question.how if not question.choices else "" if question.listed else "Give its number."
    return f"{question.unspoiled or question.prompt} {how}".strip(), question.choices if question.listed else ()


def instructions(set_question: SetQuestion) -> str:
    problem = set_question.problem
    method = "by DIANA, from the top down" if set_question.kind.divisive else f"with {problem.linkage.title} linkage"
    words = f"Cluster these {problem.n} points {method}. " if set_question.kind.whole_tree else ""
    ties = " At a tie, take the pair that comes first." if any(merge.tied for merge in problem.tree.merges) else ""
    return words + f"Give numbers to {problem.asked.decimals} decimals.{ties if words else ''}"


def in_use(set_question: SetQuestion) -> str:
    return _opening(set_question).in_use


def given_figures(set_question: SetQuestion) -> list[Figure]:
    problem = set_question.problem
    if set_question.kind.whole_tree:
        return panels.data_tables(problem) or [panels.first_sheet(problem)]
    figures = _opening(set_question).figures
    # On the screen an empty tree or Z table is about to fill; on paper it would only puzzle.
    return [figure for figure in figures if getattr(figure, "length", 1) and getattr(figure, "shown", 1)]


def _blank_axis(set_question: SetQuestion) -> Markup:
    """Its length comes from the first sheet, so it tells nothing of the root's height."""
    problem = set_question.problem
    top = float(problem.first.max()) * ((problem.n / 2) ** 0.5 if problem.linkage.counts_sse else 1)
    return tree_svg(replace(panels.whole_tree(problem), top=top), blank=True)


def _sheet_part(set_question: SetQuestion) -> dict[str, Any]:
    problem, whole = set_question.problem, set_question.kind.whole_tree
    sheets = [] if problem.points is None else [problem.n]
    if not set_question.kind.divisive:
        sheets += range(problem.n - 1, 1, -1)
    return {
        "in_use": in_use(set_question),
        "instructions": instructions(set_question),
        "figures": given_figures(set_question),
        "labels": problem.labels,
        "blank_sheets": sheets if whole else (),
        "steps": ("split" if set_question.kind.divisive else "merge") if whole else "",
        "axis": _blank_axis(set_question) if whole else "",
        "questions": [] if whole else list(map(_on_paper, questions_of(set_question))),
    }


def sheet_body(assignment: Assignment) -> Markup:
    return Markup(render("sheet.html", assignment=assignment, parts=map(_sheet_part, assignment.questions)))


def _key_sections(set_question: SetQuestion) -> Iterator[Section]:
    problem = set_question.problem
    if set_question.kind.whole_tree:
        yield from solution(problem.but(divisive=set_question.kind.divisive))
        return
    steps: list[Step] = []
    for question in questions_of(set_question):
        answer = question.in_words(question.answer)
        steps += [
            remark(question.prompt),
            remark(f"Answer: {answer}.", "strong"),
            remark(question.explanation(), "dim"),
        ]
    yield Section(
        f"{problem.data.name} · {in_use(set_question)}", "", [*given_figures(set_question), Working("Answers", steps)]
    )


def _at_a_glance(set_question: SetQuestion) -> Step:
    problem = set_question.problem.but(divisive=set_question.kind.divisive)
    if set_question.kind.whole_tree:
        height, merges = problem.scale.height, problem.tree.merges[:: -1 if problem.settings.divisive else 1]
        answers = [
            f"{problem.names.both(merge.pair)} at {problem.asked.text(height(merge.height))}" for merge in merges
        ]
    else:
        answers = [question.in_words(question.answer) for question in questions_of(set_question)]
    return Step(problem.data.name, [Span("; ".join(answers))])


def key_body(assignment: Assignment) -> Markup:
    sections = [Section("", "", [Working("The answers at a glance", [*map(_at_a_glance, assignment.questions)])])]
    sections += [section for question in assignment.questions for section in _key_sections(question)]
    return Markup(render("key.html", assignment=assignment, sections=sections))


def printable(title: str, bodies: list[Markup]) -> str:
    """Each body starts a new page."""
    return render("printable.html", title=title, bodies=bodies)
