"""What a finished sitting shows: the score by skill, the mistakes made and, after an exam, every slip."""

from collections import Counter
from collections.abc import Sequence

from tutor.explain.figures import Bar, Bars, Figure, Scene, Step, Working, remark
from tutor.marking.mistakes import all_mistakes
from tutor.quiz.questions import SKILLS
from tutor.quiz.sitting import Outcome, Sitting


def mistake_steps(diagnoses: Counter[tuple[str, ...]]) -> list[Step]:
    steps = []
    for named, count in diagnoses.most_common():
        if known := [all_mistakes()[mistake] for mistake in named[:3] if mistake in all_mistakes()]:
            titles = [known[0].title, *(other.title[0].lower() + other.title[1:] for other in known[1:])]
            steps += [remark(f"{', or '.join(titles)} ×{count:,}", "strong"), remark(known[0].advice, "dim")]
    return steps


def review(outcomes: Sequence[Outcome]) -> list[Step]:
    steps = []
    for outcome in outcomes:
        verdict = outcome.verdict
        if verdict.kind != "right":
            answer = "" if verdict.credited else f" A right answer: {outcome.answer}."
            steps.append(
                remark(f"{'✓' if verdict.credited else '✗'} {outcome.prompt}", "good" if verdict.credited else "bad")
            )
            steps.append(remark((f"You gave {outcome.typed}. " if outcome.typed else "") + verdict.words + answer))
    return steps


def summary(sitting: Sitting) -> Scene:
    outcomes = sitting.outcomes
    bars = []
    for skill, title in SKILLS.items():
        if marks := [
            outcome.verdict.credited and not outcome.revealed for outcome in outcomes if outcome.skill == skill
        ]:
            bars.append(
                Bar(title, sum(marks) / len(marks), f"{sum(marks)} of {len(marks)}", "good" if all(marks) else "accent")
            )
    right = sum(outcome.verdict.credited and not outcome.revealed for outcome in outcomes)
    nothing = "None. Well done." if right == len(outcomes) else "None that has a name."
    top: list[Figure] = [Bars("By skill", len(bars), bars.__getitem__, "Right at the first try.")]
    bottom: list[Figure] = [Working("Mistakes", mistake_steps(sitting.diagnoses()) or [remark(nothing)], 36)]
    if sitting.exam and (steps := review(outcomes)):
        top, bottom = top + bottom, [Working("Your paper", steps)]
    sentence = f"Finished: {right} of {len(outcomes)} right at the first try."
    return Scene(sitting.title, "", (top, bottom), sentence)
