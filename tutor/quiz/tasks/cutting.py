"""Exam questions on cutting a tree."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import numpy as np

from tutor.clustering import cuts
from tutor.explain.cut import Cut, groups_text
from tutor.explain.figures import Scene
from tutor.explain.numbers import Numbers
from tutor.explain.problem import PENCIL, Problem
from tutor.marking.typed_names import named_groupings
from tutor.marking.verdicts import Slip, Verdict
from tutor.quiz.questions import Hint, Question, choice_question, fixed, number_question
from tutor.quiz.seeded_random import SeededRandom
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.quiz.tasks.tree_reading import finished, showing
from tutor.refusal import Refusal
from tutor.text import counted, in_prose

_WHOLE = Numbers(0)
_RIVALS = 4
_LONE = "A lone point is a cluster too."


def _revealed(cut: Cut) -> Scene:
    return showing(cut.problem, cut.tree(), cut.groups())


def _line(problem: Problem, brief: Brief) -> tuple[Cut, str]:
    """The brief's height, or a round one well clear of every merge."""
    height = brief.height
    if height is None:
        gaps = [gap for k in range(2, problem.n) if (gap := cuts.line_for(problem.tree, k))]
        bands = [sorted(map(problem.scale.height, gap)) for gap in gaps]
        clear = [(low, high) for low, high in bands if high - low > 4 * 10.0 ** -problem.asked.places(high)]
        if not clear:
            raise Refusal("No line passes cleanly between this tree's merges.")
        low, high = brief.draws().choice(clear)
        height = next(
            h
            for places in range(300)
            if low + (high - low) / 5 < (h := round((low + high) / 2, places)) < high - (high - low) / 5
        )
    return Cut.at(problem, height), Numbers(4).text(height)


def _groups_question(cut: Cut, prompt: str, rule: str) -> Question:
    problem, tree = cut.problem, cut.problem.tree

    def groups_of(clusters: np.ndarray) -> set[frozenset[int]]:
        return {frozenset(tree.members(cluster).tolist()) for cluster in clusters.tolist()}

    right = groups_of(cut.clusters)
    # Merges of equal height could have come in the other order, and undoing either is right.
    last = max(cut.clusters.tolist())
    swaps = [
        (right - {frozenset(tree.members(c).tolist()) for c in (kept, *tree.children(undone))})
        | groups_of(np.array([undone, *tree.children(kept)]))
        for kept in cut.clusters.tolist()
        for undone in range(last + 1, len(tree.sizes))
        if cut.line is None and kept >= tree.n and undone >= tree.n and kept not in tree.children(undone)
        if set(tree.children(undone)) <= set(cut.clusters.tolist())
        and np.isclose(tree.height(kept), tree.height(undone), rtol=1e-9, atol=0)
    ]

    def judge(text: str) -> Verdict:
        readings = named_groupings(problem.labels, text)
        if any(reading in (right, *swaps) for reading in readings):
            return Verdict("right")
        if {group for group in right if len(group) > 1} in readings and readings[0]:
            return Verdict("wrong", f"Some points are left out. {_LONE}", ("skipped-singletons",))
        if missing := sorted(set(range(problem.n)).difference(*readings[0])):
            return Verdict("again", f"Place every point: {in_prose([problem.labels[i] for i in missing])} not yet.")
        if len(readings[0]) == problem.n - cut.k != cut.k:
            return Verdict("wrong", f"That is as many groups as there are merges kept. {rule}", ("counted-merges",))
        return Verdict("wrong", f"Those are not the tree's groups. {rule}")

    def options() -> list[str]:
        """Some have as many groups as the answer, or counting them would give it away."""
        places = list(combinations(range(1, problem.n), cut.k - 1))
        rivals = SeededRandom(prompt).shuffled(places)[:_RIVALS]
        along_the_leaves = [np.searchsorted(ends, tree.starts[: problem.n], side="right") for ends in rivals]
        cuts_nearby = [Cut.into(problem, k) for k in range(max(1, cut.k - 1), min(problem.n, cut.k + 1) + 1)]
        memberships = [*(one.grouping.membership for one in cuts_nearby), *along_the_leaves]
        return list(dict.fromkeys(groups_text(problem.labels, membership) for membership in memberships))

    return Question(
        "cutting",
        prompt,
        groups_text(problem.labels, cut.grouping.membership),
        judge,
        lambda: finished(problem),
        lambda: [Hint(rule), Hint(f"Keep {counted(problem.n - cut.k, 'merge')}. {_LONE}")],
        cut.sentence,
        how="Put | between groups.",
        options=options,
        after=lambda: _revealed(cut),
    )


@fixed
def clusters_at_k(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, PENCIL)
    cut = Cut.into(problem, brief.k or 2 + brief.draws().below(min(2, problem.n - 2)))
    yield _groups_question(cut, f"Which are the clusters at k = {cut.k}?", "Undo the last k − 1 merges.")


@fixed
def clusters_at_height(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, PENCIL)
    cut, height = _line(problem, brief)
    yield _groups_question(
        cut, f"Which clusters does a cut at {height} give?", "Keep the merges on the leaves' side of the line."
    )


@fixed
def count(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, PENCIL)
    cut, height = _line(problem, brief)
    kept, merged = problem.n - cut.k, int((cut.clusters >= problem.n).sum())
    rule = "Every merge that is kept takes one from the number of clusters."
    slips = [
        Slip("counted-merges", kept, "the number of merges kept", rule),
        Slip("counted-merges", cut.k - 1, "the number of merges undone", rule),
        Slip("skipped-singletons", merged, "the count without the lone points", _LONE),
    ]
    hints = [Hint("Count the branches that the line crosses."), Hint(f"{rule} Work out {problem.n} − {kept}.")]
    prompt = f"How many clusters does a cut at {height} give?"
    yield number_question(
        "cutting",
        prompt,
        [cut.k],
        _WHOLE,
        lambda: finished(problem),
        hints,
        cut.sentence(),
        slips,
        lambda: _revealed(cut),
    )


@fixed
def no_line(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, 9)
    options = []
    for k in range(2, problem.n):
        gap = cuts.line_for(problem.tree, k)
        ends = [problem.asked.text(problem.scale.height(end)) for end in gap or ()]
        verdict = Verdict("wrong", f"Any line between {in_prose(ends)} gives {k}.") if gap else Verdict("right")
        options.append((f"k = {k}", verdict))
    gapless = [k for k, (_, verdict) in enumerate(options, 2) if verdict.credited]
    none = Verdict("wrong", "Look for two merges at one height, or out of order.") if gapless else Verdict("right")
    explanation = Cut.into(problem, gapless[0]).sentence() if gapless else "Each merge is higher than the one before."
    hints = [Hint("A line gives k clusters only if it fits between two merges' heights.")]
    prompt = "Which number of clusters can no horizontal line give?"
    options.append(("none, as a line gives each", none))
    # The options start at 1 and k starts at 2, so k = 1 stands first and each number means itself.
    options.insert(0, ("k = 1", Verdict("wrong", "Any line beyond the root gives 1.")))
    yield choice_question("cutting", prompt, options, lambda: finished(problem), hints, explanation)


@fixed
def jump(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 4, PENCIL)
    heights = np.maximum.accumulate(
        [abs(problem.scale.height(h) - problem.scale.height(0)) for h in problem.tree.heights]
    )
    rises = np.diff(heights)
    best = [
        problem.n - 1 - int(i)
        for i in np.flatnonzero(rises >= rises.max() - 10.0 ** -problem.asked.places(rises.max()))
    ]
    if not rises.max():
        raise Refusal("This tree's heights never jump.")
    slips = [
        Slip(
            "counted-merges",
            problem.n - best[-1],
            "the number of merges before the jump",
            "Count the clusters that they leave.",
        )
    ]
    hints = [
        Hint("Subtract each height from the next, and stop just before the largest rise."),
        Hint(f"The largest rise comes after merge {problem.n - best[-1]}."),
    ]
    cut = Cut.into(problem, best[-1])
    questions = [
        number_question(
            "cutting",
            "How many clusters does the largest jump in height suggest?",
            [k],
            _WHOLE,
            lambda: finished(problem),
            hints,
            cut.sentence(),
            slips,
            lambda: showing(problem, cut.tree(), cut.jumps()),
        )
        for k in best
    ]
    yield replace(
        questions[-1], judge=lambda text: max((q.judge(text) for q in questions if q.judge), key=lambda v: v.credited)
    )
