"""Cloze questions in Moodle XML. Each gap's answers and feedback come from the app's own marker."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from markupsafe import Markup, escape

from tutor.explain.numbers import Numbers
from tutor.export.html import figure_html, render
from tutor.export.worksheets import given_figures, in_use, instructions, questions_of
from tutor.homework.assignments import Assignment, SetQuestion
from tutor.marking.verdicts import Verdict
from tutor.quiz.questions import Question
from tutor.refusal import Refusal

_BRACES = {ord(mark): f"&#{ord(mark)};" for mark in "{}"}
# Moodle decodes a gap's entities once and then shows the result as HTML, so HTML's own marks are escaped twice.
_IN_FEEDBACK = str.maketrans(
    {mark: f"&#{ord(mark)};" for mark in "{}~#\\"}
    | {"&": "&amp;amp;", "<": "&amp;lt;", ">": "&amp;gt;", "'": "’", '"': "”"}
)


def _feedback(text: str) -> str:
    return text.translate(_IN_FEEDBACK)


def _option(text: str) -> str:
    # Inside an answer even an entity is unsafe, since it holds a #, so these marks become their wide twins.
    return _feedback(text.translate(str.maketrans("{}~#\\", "｛｝～＃＼")))


def _judged(question: Question, texts: Sequence[str]) -> Iterator[tuple[str, Verdict]]:
    assert question.judge
    for text in dict.fromkeys(texts):
        try:
            if (verdict := question.judge(text)).kind != "again":
                yield text, verdict
        except Refusal as refusal:  # leaving such an option out of a list would tell what has merged
            yield text, Verdict("wrong", str(refusal).partition(". ")[0])


def _numerical(question: Question, numbers: Numbers) -> list[str]:
    def accepted(value: float) -> bool:
        return any(verdict.credited for _, verdict in _judged(question, [f"{value:.12g}"]))

    right, wrong = [], []
    for text, verdict in _judged(question, [question.answer, *question.likely()]):
        value = float(text.replace("−", "-"))
        unit = 10.0 ** -numbers.places(value) if numbers.decimals else 0
        if verdict.credited:
            below, above = (
                len(list(takewhile(accepted, (value + way * i * unit for i in range(1, 6))))) for way in (-1, 1)
            )
            centre, tolerance = value + (above - below) * unit / 2, (above + below + 1) * unit / 2
            right.append(f"={centre:.12g}:{tolerance:.6g}#{_feedback(f'Right. {verdict.words}'.strip())}")
        elif verdict.mistakes:
            wrong.append(f"%0%{value:.12g}:{unit:.6g}#{_feedback(verdict.words)}")
    hint = next(iter(question.hints()), None)
    # The first answer that matches wins, so the right ones lead and the catch-all comes last.
    return [*right, *wrong, f"%0%*#{_feedback(hint.text if hint else 'Not this.')}"]


def gap(question: Question) -> Markup:
    if question.numbers:
        return Markup("{1:NUMERICAL:" + "~".join(_numerical(question, question.numbers)) + "}")
    options = []
    for text, verdict in _judged(question, list(question.likely())):
        words = question.choices[int(text) - 1] if question.choices else text
        options.append(f"{'=' if verdict.credited else '%0%'}{_option(words)}#{_feedback(verdict.words or 'Right.')}")
    options.sort(key=lambda option: not option.startswith("="))
    return Markup("{1:MULTICHOICE_S:" + "~".join(options) + "}")


def _inert(html: str) -> Markup:
    """Outside a gap, a brace in somebody's label must not open one."""
    return Markup(str(escape(html)).translate(_BRACES))


def _question_text(set_question: SetQuestion) -> str:
    parts = [_inert(Markup("<p>{} ({})</p>").format(instructions(set_question), in_use(set_question)))]
    parts += [_inert(figure_html(figure)) for figure in given_figures(set_question)]
    for question in questions_of(set_question):
        if question.unspoiled or not set_question.kind.whole_tree:
            prompt = (
                (question.unspoiled or question.prompt)
                .removesuffix(" Put | between groups.")
                .removesuffix(" Type its number.")
            )
            parts.append(Markup("<p>{} {}</p>").format(_inert(prompt), gap(question)))
    return "".join(parts)


def cloze_texts(assignment: Assignment) -> list[str]:
    return [_question_text(question) for question in assignment.questions]


def moodle_xml(title: str, variants: Sequence[tuple[Assignment, list[str]]]) -> str:
    """One category for each question, holding its variants, from which a quiz can draw at random."""
    categories = [
        (
            f"{number}. {question.task} ({question.problem.linkage.name})",
            [(a.name, texts[number - 1]) for a, texts in variants],
        )
        for number, question in enumerate(variants[0][0].questions, 1)
    ]
    return render("moodle.xml", title=title.replace("/", "-"), categories=categories)
