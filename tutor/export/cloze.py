"""One gap of a Moodle cloze question, in Moodle's own notation."""

from collections.abc import Iterator
from math import floor, log10

from markupsafe import Markup, escape

from tutor.explain.numbers import Numbers, rounded
from tutor.export.statements import accepted, true_value
from tutor.marking.verdicts import Foreseen
from tutor.quiz.questions import Question, verdict_on

_BRACES = {ord(mark): f"&#{ord(mark)};" for mark in "{}"}
# Moodle decodes a gap's entities once and then shows the result as HTML, so HTML's own marks are escaped twice.
_IN_FEEDBACK = str.maketrans(
    {mark: f"&#{ord(mark)};" for mark in "{}~#\\"}
    | {"&": "&amp;amp;", "<": "&amp;lt;", ">": "&amp;gt;", "'": "’", '"': "”"}
)


def inert(html: str) -> Markup:
    """Outside a gap, a brace in somebody's label must not open one."""
    return Markup(str(escape(html)).translate(_BRACES))


def _feedback(text: str) -> str:
    return text.translate(_IN_FEEDBACK)


def _option(text: str) -> str:
    # Inside an answer even an entity is unsafe, since it holds a #, so these marks become their wide twins.
    return _feedback(text.translate(str.maketrans("{}~#\\", "｛｝～＃＼")))


def _right_answers(right: Foreseen, numbers: Numbers) -> Iterator[str]:
    """The value itself comes first, since Moodle shows the first as the answer. Then every way to round it."""
    true = true_value(right)
    place = numbers.places(true)
    yield f"{numbers.round(true):.12g}:0"
    if numbers.decimals or not float(true).is_integer():
        ends = (*accepted(right, numbers), right.low, right.high)
        yield f"{(min(ends) + max(ends)) / 2:.12g}:{(max(ends) - min(ends)) / 2 + 10.0**-place / 10:.6g}"
    second_figure = 1 - floor(log10(abs(true))) if true else place
    for coarser in dict.fromkeys(rounded(true, fewer) for fewer in range(second_figure, place)):
        if coarser != numbers.round(true):
            yield f"{coarser:.12g}:0"


def _numerical(question: Question, numbers: Numbers) -> list[str]:
    answers = []
    for foreseen in question.foreseen():
        verdict = foreseen.verdict
        if verdict.credited:
            feedback = _feedback(f"Right. {verdict.words}".strip())
            answers += [f"={answer}#{feedback}" for answer in _right_answers(foreseen, numbers)]
        elif numbers.text(foreseen.low) != question.answer:
            unit = 10.0 ** -numbers.places(foreseen.low) if numbers.decimals else 0
            answers.append(f"%0%{numbers.round(foreseen.low):.12g}:{unit:.6g}#{_feedback(verdict.words)}")
    hint = next(iter(question.hints()), None)
    # The first answer that matches wins, so the right ones lead and the catch-all comes last.
    return [*answers, f"%0%*#{_feedback(hint.text if hint else 'Not this.')}"]


def gap(question: Question, weight: int = 1) -> Markup:
    if question.numbers:
        return Markup(f"{{{weight}:NUMERICAL:" + "~".join(_numerical(question, question.numbers)) + "}")
    options = []
    for text in dict.fromkeys(question.options()):
        # An option that can no longer be chosen stays in the list, since leaving it out would tell what has merged.
        verdict = verdict_on(question, text)
        words = question.choices[int(text) - 1] if question.choices else text
        options.append(f"{'=' if verdict.credited else '%0%'}{_option(words)}#{_feedback(verdict.words or 'Right.')}")
    options.sort(key=lambda option: not option.startswith("="))
    return Markup(f"{{{weight}:MULTICHOICE_S:" + "~".join(options) + "}")


def zero_gap() -> Markup:
    """Moodle sizes a box by its longest answer, so this has a long one, or its size would give it away."""
    return Markup("{1:NUMERICAL:=0:0#Right.~%0%99.995:0#It is in the new cluster.~%0%*#It is in the new cluster.}")
