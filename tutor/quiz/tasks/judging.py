"""Exam questions on judging a clustering: agreement with known classes, and the loud column."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tutor.clustering import scores
from tutor.clustering.scores import Undefined
from tutor.explain import panels
from tutor.explain.cut import Cut, share_bars
from tutor.explain.figures import table
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem
from tutor.marking.verdicts import Slip, Verdict
from tutor.quiz.questions import Hint, Question, choice_question, fixed, number_question
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.quiz.tasks.tree_reading import showing
from tutor.refusal import Refusal


def _agreement(problem: Problem, brief: Brief, measure: str) -> Iterator[Question]:
    need_size(problem, 3, 8)
    if problem.classes is None:
        raise Refusal(f"This question needs known classes, and {problem.data.name} has no class column.")
    membership = Cut.into(problem, brief.k or max(2, len(set(problem.data.classes)))).grouping.membership
    found = scores.agreement(membership, problem.classes)
    if isinstance(found.jaccard, Undefined):
        raise Refusal(f"Agreement is undefined here: {found.jaccard.why}.")
    both, apart, pairs = found.together_in_both, found.apart_in_both, found.pairs
    values = {"Rand": found.rand, "Jaccard": found.jaccard}
    formula = f"({both} + {apart}) / {pairs}" if measure == "Rand" else f"{both} / ({pairs} − {apart})"
    rule = "Rand is the share of pairs on which the two agree, together or apart."
    if measure == "Jaccard":
        rule = "Jaccard is the pairs together in both, over the pairs together in either."
    counts = f"Of {pairs} pairs: together in both, {both}; apart in both, {apart}."
    slips = [Slip("other-index", value, f"the {name} index", rule) for name, value in values.items() if name != measure]
    rows = [
        [label, str(group + 1), name]
        for label, group, name in zip(problem.labels, membership.tolist(), problem.data.classes, strict=True)
    ]
    scene = showing(problem, table("Clusters and classes", ["", "cluster", problem.data.class_column], rows))
    prompt = f"What is the {measure} index of these clusters against the known classes?"
    hints = [Hint(rule), Hint(counts), Hint(f"Work out {formula}.")]
    yield number_question(
        "scores", prompt, [values[measure]], Numbers(), lambda: scene, hints, f"{counts} So it is {formula}.", slips
    )


@fixed
def rand(problem: Problem, brief: Brief) -> Iterator[Question]:
    return _agreement(problem, brief, "Rand")


@fixed
def jaccard(problem: Problem, brief: Brief) -> Iterator[Question]:
    return _agreement(problem, brief, "Jaccard")


@fixed
def loud_column(problem: Problem, brief: Brief) -> Iterator[Question]:
    shares = problem.shares
    if not 2 <= len(shares) <= 6 or np.sort(shares)[-2] > shares.max() * 0.8:
        raise Refusal("This question needs points with 2 to 6 columns, of which one is clearly the loudest.")
    options = [
        (
            name,
            Verdict("right")
            if share == shares.max()
            else Verdict("wrong", f"Compare how far {name} ranges with the others."),
        )
        for name, share in zip(problem.data.columns, shares.tolist(), strict=True)
    ]
    hints = [Hint("Distance adds up gaps, so the column with the widest gaps counts most, whatever its unit.")]
    explanation = f"It makes {shares.max():.1%} of the distance."
    prompt = "Which column has the most say in the distances?"
    figures = panels.data_tables(problem)
    if brief.introductory and len(shares) == 2:
        figures += panels.points_figures(problem, Cut.into(problem, 2).grouping)
    question = choice_question("scaling", prompt, options, lambda: showing(problem, *figures), hints, explanation)
    yield replace(question, after=lambda: showing(problem, *panels.data_tables(problem), *share_bars(problem)))
