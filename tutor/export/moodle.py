"""Cloze questions in Moodle XML. Each gap's answers and feedback come from the app's own marker."""

from collections.abc import Iterator, Sequence
from math import floor, log10

from markupsafe import Markup, escape

from tutor.explain.numbers import Numbers, rounded, truncated
from tutor.export.html import figure_html, render
from tutor.export.worksheets import given_figures, in_use, instructions, questions_of
from tutor.homework.assignments import Assignment, SetQuestion
from tutor.marking.verdicts import Foreseen
from tutor.quiz.questions import Question, verdict_on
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


def _band(low: float, high: float) -> str:
    return f"{(low + high) / 2:.12g}:{(high - low) / 2:.6g}"


def _right_answers(right: Foreseen, numbers: Numbers) -> Iterator[str]:
    """The value itself comes first, since Moodle shows the first as the answer. Then every way to round it."""
    middle = (right.low + right.high) / 2 if right.verdict.kind != "right" else right.verdict.expected or 0
    place = numbers.places(middle)
    half = 10.0**-place / 2 if numbers.decimals or not float(middle).is_integer() else 0
    yield f"{numbers.round(middle):.12g}:0"
    if half:
        ends = [
            end for value in (right.low, right.high) for end in (value, rounded(value, place), truncated(value, place))
        ]
        yield _band(min(ends) - half / 5, max(ends) + half / 5)
    second_figure = 1 - floor(log10(abs(middle))) if middle else place
    for coarser in dict.fromkeys(rounded(middle, fewer) for fewer in range(second_figure, place)):
        if coarser != numbers.round(middle):
            yield f"{coarser:.12g}:0"


def _numerical(question: Question, numbers: Numbers) -> list[str]:
    answers = []
    for foreseen in question.foreseen():
        verdict = foreseen.verdict
        if verdict.credited:
            feedback = _feedback(f"Right. {verdict.words}".strip())
            answers += [f"={answer}#{feedback}" for answer in _right_answers(foreseen, numbers)]
        else:
            unit = 10.0 ** -numbers.places(foreseen.low) if numbers.decimals else 0
            answers.append(f"%0%{numbers.round(foreseen.low):.12g}:{unit:.6g}#{_feedback(verdict.words)}")
    hint = next(iter(question.hints()), None)
    # The first answer that matches wins, so the right ones lead and the catch-all comes last.
    return [*answers, f"%0%*#{_feedback(hint.text if hint else 'Not this.')}"]


def gap(question: Question) -> Markup:
    if question.numbers:
        return Markup("{1:NUMERICAL:" + "~".join(_numerical(question, question.numbers)) + "}")
    options = []
    for text in dict.fromkeys(question.options()):
        # An option that can no longer be chosen stays in the list, since leaving it out would tell what has merged.
        verdict = verdict_on(question, text)
        words = question.choices[int(text) - 1] if question.choices else text
        options.append(f"{'=' if verdict.credited else '%0%'}{_option(words)}#{_feedback(verdict.words or 'Right.')}")
    options.sort(key=lambda option: not option.startswith("="))
    return Markup("{1:MULTICHOICE_S:" + "~".join(options) + "}")


def _inert(html: str) -> Markup:
    """Outside a gap, a brace in somebody's label must not open one."""
    return Markup(str(escape(html)).translate(_BRACES))


def _question_text(set_question: SetQuestion) -> str:
    if not set_question.kind.in_gaps:
        raise Refusal(f"Moodle cannot mark '{set_question.task}', whose answers come in any order. Set 'build' there.")
    parts = [_inert(Markup("<p>{} ({})</p>").format(instructions(set_question), in_use(set_question)))]
    parts += [_inert(figure_html(figure)) for figure in given_figures(set_question)]
    for question in questions_of(set_question):
        if question.unspoiled or not set_question.kind.whole_tree:
            parts.append(Markup("<p>{} {}</p>").format(_inert(question.unspoiled or question.prompt), gap(question)))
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
