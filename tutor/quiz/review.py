"""Looking back at a slip: the learner's own sheet and tree beside the right working, and a second try from there."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.explain.figures import Figure, Scene, SheetFigure, Step, TreeFigure, Working, remark
from tutor.quiz.drilling import Drilling
from tutor.quiz.questions import Question, verdict_on
from tutor.quiz.sitting import Sitting
from tutor.quiz.tasks.catalogue import task_stage
from tutor.quiz.work import Outcome, Stage, Work


def slips(outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Of a run of blanks in one stage, the first stands for the rest."""
    return [
        outcome
        for before, outcome in zip([None, *outcomes], outcomes, strict=False)
        if not outcome.earns
        and (outcome.typed or not before or before.stage != outcome.stage or before.typed or before.earns)
    ]


def _with_slip(figure: Figure, question: Question, typed: str) -> Figure:
    if not isinstance(figure, SheetFigure) or not typed:
        return figure
    if question.wants_pair and question.pair_named:
        return replace(
            figure, slip=question.pair_named(typed), cursor=None, lit=(question.pair_named(question.answer),)
        )
    if not (cell := question.cell):
        return figure
    shown = figure.text
    return replace(
        figure, slip=cell, cursor=None, follow=cell, text=lambda *at: typed[:12] if set(at) == set(cell) else shown(*at)
    )


def said_of(outcome: Outcome) -> str:
    question = outcome.question
    if not outcome.typed:
        return f"{question.prompt} {'You were shown the answer' if outcome.revealed else 'You left this blank'}."
    return f"{question.prompt} You gave {question.in_words(outcome.typed)}."


def in_a_sentence(outcome: Outcome) -> str:
    question = outcome.question
    words = outcome.verdict.words if outcome.typed and not outcome.verdict.credited else ""
    return " ".join(filter(None, [said_of(outcome), words, f"The answer is {question.in_words(question.answer)}."]))


def slip_scene(outcome: Outcome) -> Scene:
    question = outcome.question
    scene = question.scene()
    figures = [_with_slip(figure, question, outcome.typed) for figure in scene.figures]
    steps: list[Step] = (
        [remark(f"✗ {outcome.verdict.words}", "bad")] if outcome.typed and not outcome.verdict.credited else []
    )
    steps.append(remark(f"✓ The answer is {question.in_words(question.answer)}.", "good"))
    steps += question.working() or [remark(question.explanation())]
    is_gallery = sum(isinstance(figure, TreeFigure) for figure in figures) > 1
    rows: list[Sequence[Figure]] = [*(scene.rows if is_gallery else [figures]), [Working("The right working", steps)]]
    return replace(scene, rows=rows, sentence=said_of(outcome), log=None)


def retry(sitting: Sitting, outcome: Outcome) -> Drilling:
    """The slip's stage as practice, with everything before the slip put right."""
    index = [stage.key for stage in sitting.stages].index(outcome.stage)
    stage: Stage = sitting.stages[index]
    if stage.recipe:
        task, problem, brief = stage.recipe
        stage = task_stage(task, problem, replace(brief, exam=False), stage.key)
    ids = [question.id for question in sitting.questions(index)]
    written, paper = sitting.paper(index), dict[str, str]()
    for _ in ids[: ids.index(outcome.question.id)] if outcome.question.id in ids else ids[:-1]:
        if not (question := next((one for one in stage.script(paper) if one.id not in paper), None)):
            break
        text = written.get(question.id, "")
        keeps = text and question.wants_pair and verdict_on(question, text).kind == "right"  # their side of a tie
        paper[question.id] = text if keeps else ""
    return Drilling(sitting.title, [stage], Work({stage.key: paper}, cursor=outcome.question.id))
