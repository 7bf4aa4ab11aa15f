"""Cloze questions in Moodle XML. Each gap's answers and feedback come from the app's own marker."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup, escape

from tutor.explain.figures import Figure, TreeFigure
from tutor.explain.solution import solution
from tutor.export.cloze import gap, inert, zero_gap
from tutor.export.forms import Box, Form, cell_form, merges_in_words
from tutor.export.html import figure_html, render
from tutor.export.statements import answer_in_words, given_figures, precision, questions_of, solved, statement
from tutor.homework.assignments import Assignment, SetQuestion
from tutor.quiz.questions import Question
from tutor.refusal import Refusal
from tutor.views.plain_text import tree_in_words

LARGEST_FILE = 1_900_000
"""PHP's usual limit for an upload is 2 MB."""
_NUMBER_FORMAT = "Type digits with a decimal point, as in 5.83: a comma, a fraction or a sum is not understood."
_OTHER_SCALES = "If your course uses another of the usual scales for this linkage, that is accepted too."
_BY_POINT = (
    "The new row after each merge. Under each point, give the new cluster's cell for the cluster that holds that "
    "point, or 0 if the point is in the new cluster."
)
_WHOLE = 6
"""The weight of one answer, where a cell is shared out among its cluster's points."""


class Cloze(NamedTuple):
    text: str
    feedback: str


def _paragraph(text: str) -> Markup:
    return Markup("<p>{}</p>").format(inert(text)) if text else Markup()


def _figure(figure: Figure) -> Markup:
    """A site may strip SVG, so a tree is also told in words."""
    told = " ".join(tree_in_words(figure)) if isinstance(figure, TreeFigure) else ""
    return inert(figure_html(figure)) + _paragraph(f"{figure.title}, in words: {told}" if told else "")


def _table(form: Form) -> Markup:
    """A box's text is a gap if it is Markup."""
    rows = (
        Markup("").join(
            Markup("<td>{}</td>").format(box.text) if at and column else Markup("<th>{}</th>").format(inert(box.text))
            for column, box in enumerate(row)
        )
        for at, row in enumerate(form.rows)
    )
    table = Markup('<div style="overflow-x:auto"><table cellpadding="4"><tr>{}</tr></table></div>')
    return _paragraph(form.title) + table.format(Markup("</tr><tr>").join(rows))


def _building(set_question: SetQuestion) -> Iterator[Form]:
    """Later cells are labelled by points, so that neither a label nor an order of clusters tells what merged."""
    problem, questions = set_question.problem, questions_of(set_question)
    tree, has_rows = problem.tree, any(question.cell and max(question.cell) >= problem.n for question in questions)
    weight = _WHOLE if has_rows else 1
    if first := [question for question in questions if question.cell and max(question.cell) < problem.n]:
        yield cell_form(problem, first, lambda question: Box(gap(question, weight)))
    steps: list[list[Box]] = [[Box(), Box("a member of each cluster"), Box("height")]]
    for step in range(problem.n - 1):
        own = [Box(gap(one, weight)) for one in questions if one.step == step and not one.cell]
        steps.append([Box(f"Merge {step + 1}"), *[Box("the last two")] * (2 - len(own)), *own])
    yield Form("The merges:", steps)
    cells = {question.cell: question for question in questions if question.cell}
    rows = [[Box(), *map(Box, problem.labels)]]
    for merged in range(problem.n, 2 * problem.n - 2) if has_rows else ():
        clusters = tree.clusters_after(merged - problem.n + 1)
        gaps = {
            other: gap(cells[merged, other], max(1, _WHOLE // tree.sizes[other])) if other != merged else zero_gap()
            for other in clusters.tolist()
        }
        holders = clusters[tree.membership(clusters)].tolist()
        rows.append([Box(f"Merge {merged - problem.n + 1}"), *(Box(gaps[holder]) for holder in holders)])
    if has_rows:
        yield Form(_BY_POINT, rows)


def _gaps(set_question: SetQuestion) -> Iterator[Markup]:
    kind, questions = set_question.kind, questions_of(set_question)
    if kind.whole_tree and not kind.divisive:
        yield from map(_table, _building(set_question))
    elif all(question.cell for question in questions):
        yield _table(cell_form(set_question.problem, questions, lambda question: Box(gap(question))))
    else:
        for question in (question for question in questions if question.unspoiled or not kind.whole_tree):
            yield Markup("<p>{} {}</p>").format(inert(question.unspoiled or question.prompt), gap(question))


def _worked(set_question: SetQuestion) -> Iterator[Markup]:
    problem = solved(set_question)
    if not set_question.kind.whole_tree:
        yield from (_paragraph(_explained(question)) for question in questions_of(set_question))
        return
    yield _paragraph(f"In short: {merges_in_words(problem)}.")
    for heading, text, figures in list(solution(problem, checks=False, code=False))[1:-1]:
        yield _paragraph(f"{heading}. {text}" if heading else text)
        yield from (inert(figure_html(figure)) for figure in figures if not isinstance(figure, TreeFigure))


def _explained(question: Question) -> str:
    return f"{question.prompt} Answer: {answer_in_words(question)}. {question.explanation()}"


def _cloze(set_question: SetQuestion) -> Cloze:
    if not set_question.kind.in_gaps:
        raise Refusal(f"Moodle cannot mark '{set_question.task}', whose answers come in any order. Set 'build' there.")
    has_numbers = any(question.numbers for question in questions_of(set_question))
    is_open = (
        set_question.kind.stepwise and not set_question.kind.divisive and set_question.problem.linkage.other_scales
    )
    words = [
        statement(set_question),
        _OTHER_SCALES if is_open else "",
        precision(set_question),
        _NUMBER_FORMAT if has_numbers else "",
    ]
    figures = [figure for row in given_figures(set_question) for figure in row]
    text = [_paragraph(" ".join(filter(None, words))), *map(_figure, figures), *_gaps(set_question)]
    return Cloze("".join(text), "".join(_worked(set_question)))


def question_xml(assignment: Assignment) -> list[str]:
    return [
        render("moodle-question.xml", name=f"{number}. {question.title}: {assignment.name}", cloze=_cloze(question))
        for number, question in enumerate(assignment.questions, 1)
    ]


def moodle_files(title: str, model: Assignment, variants: Sequence[list[str]]) -> dict[str, str]:
    """One category for each question, from which a quiz can draw a variant. A large bank takes several files."""
    files, size = [list[str]()], 0
    for number, question in enumerate(model.questions, 1):
        path = escape(f"$course$/top/{title.replace('/', '-')}/{number}. {question.title}")
        category = f'<question type="category"><category><text>{path}</text></category></question>'
        for index, text in enumerate(variant[number - 1] for variant in variants):
            if size and size + len(text.encode()) > LARGEST_FILE:
                files.append([])
                size = 0
            files[-1] += [text] if index and size else [category, text]
            size += len(text.encode())
    return {
        f"moodle{f'-{number}' if number > 1 else ''}.xml": "\n".join(
            ['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>", *parts, "</quiz>\n"]
        )
        for number, parts in enumerate(files, 1)
    }
