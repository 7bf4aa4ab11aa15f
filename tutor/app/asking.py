"""A question, or the end of a sitting, as a page."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tutor.explain.figures import Line, Scene, Span
from tutor.quiz.exam import Exam
from tutor.quiz.pointing import while_typing
from tutor.quiz.sitting import Sitting
from tutor.views.page import Page

PROMPT = "›"
_MARKS = {"good": "✓ ", "bad": "✗ ", "note": ""}


def _options(options: Sequence[str], chosen: str) -> Iterator[Line]:
    for number, words in enumerate(options, 1):
        target, is_chosen = ("answer", str(number)), chosen.strip() == str(number)
        yield [
            Span(f"{'▸' if is_chosen else ' '}{number} ", "key", target),
            Span(words, "accent" if is_chosen else "", target),
        ]


def _warned(warning: str) -> list[Line]:
    return [[Span(warning, "bad")]] if warning else []


def question_page(sitting: Sitting, typed: str, warning: str) -> Page:
    question, below = sitting.in_hand, _warned(warning)
    if feedback := sitting.feedback:
        below.append([Span(_MARKS[feedback.tone] + feedback.text, feedback.tone)])
    if sitting.waiting:
        below += [[Span(question.prompt)]] if question.prompt and not question.judge else []
        doing = "go on" if not sitting.is_exam else "try handing in again" if warning else "hand in"
        below.append([Span(f"Press Enter to {doing}.", "dim", ("key", "enter"))])
    else:
        number = f"{sitting.number}. " if isinstance(sitting, Exam) else ""
        note = " ".join(filter(None, [question.how, question.precision]))
        below.append([Span(number, "accent"), Span(question.prompt, "strong"), Span(f"  {note}", "dim")])
        below += _options(question.choices if question.listed else (), typed)
    prose = sitting.stages[sitting.stage].prose()
    scene = _headed(sitting, while_typing(sitting, typed))
    return Page(scene, prose=prose, below=below, entry=PROMPT, least_below=0 if prose else 3, snug=True)


def _headed(sitting: Sitting, scene: Scene) -> Scene:
    if isinstance(sitting, Exam):
        status = [
            Span(f"answer {sitting.number} of {sitting.total}" if sitting.number else "ready to hand in?", "accent")
        ]
        if sitting.number and len(sitting.stages) > 1:
            status.insert(0, Span(f"question {sitting.stage + 1} · ", "dim"))
        return replace(scene, name=sitting.title, status=status)
    if len(sitting.stages) > 1:
        question, page = sitting.in_hand, Span(f"  {sitting.stage + 1} of {len(sitting.stages)}", "dim")
        return replace(scene, name=sitting.title, status=[*(scene.status if question.mover else ()), page])
    return scene


def ending_page(scene: Scene, next_steps: Sequence[str], typed: str, warning: str) -> Page:
    return Page(scene, below=[*_warned(warning), *_options(next_steps, typed or "1")], entry=PROMPT)
