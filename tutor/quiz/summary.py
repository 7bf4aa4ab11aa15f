"""What a finished sitting shows: the score by skill, and the mistakes made."""

from collections import Counter
from collections.abc import Sequence

from tutor.explain.figures import Bar, Bars, Scene, Step, Working, remark
from tutor.marking.mistakes import all_mistakes
from tutor.quiz.skills import SKILLS
from tutor.quiz.work import Outcome, diagnoses
from tutor.text import uncapitalised


def mistake_steps(made: Counter[tuple[str, ...]]) -> list[Step]:
    steps, catalogue = [], all_mistakes()
    for named, count in made.most_common():
        if known := [catalogue[mistake] for mistake in named if mistake in catalogue]:
            titles = [known[0].title, *(uncapitalised(other.title) for other in known[1:])]
            steps += [remark(f"{', or '.join(titles)} ×{count:,}", "strong"), remark(known[0].advice, "dim")]
    return steps


def summary(title: str, outcomes: Sequence[Outcome], *, exam: bool) -> Scene:
    bars = []
    for skill, words in SKILLS.items():
        if marks := [outcome.earns for outcome in outcomes if outcome.skill == skill]:
            bars.append(
                Bar(words, sum(marks) / len(marks), f"{sum(marks)} of {len(marks)}", "good" if all(marks) else "accent")
            )
    right = sum(outcome.earns for outcome in outcomes)
    nothing = (
        "None. Well done."
        if right == len(outcomes)
        else "None that I can name for certain. The review shows each slip."
    )
    by_skill = Bars("By skill", len(bars), bars.__getitem__)
    mistakes = Working("Mistakes", mistake_steps(diagnoses(outcomes)) or [remark(nothing)], 36)
    sentence = f"Finished: {right} of {len(outcomes)} {'earn a mark' if exam else 'right at the first try'}."
    return Scene(title, "", ([by_skill], [mistakes]), sentence)
