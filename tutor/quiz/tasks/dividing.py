"""The learner runs DIANA: the widest cluster, its height, the averages, and who moves."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from math import isnan, nan

import numpy as np

from tutor.clustering.arrays import TIE, Floats, Ints
from tutor.clustering.divisive import Averages, Split, as_tree, averages, leaders
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Figure, Scene, equation, plain
from tutor.explain.problem import Problem
from tutor.explain.replay import beat_status
from tutor.explain.split_replay import (
    BEATS,
    MOVE_RULE,
    START_RULE,
    averages_table,
    cluster_sheet,
    mean_step,
    point_names,
    splinter_grouping,
)
from tutor.marking.paper import Paper
from tutor.marking.typed_names import mentions
from tutor.marking.typed_numbers import readings
from tutor.marking.verdicts import Slip, Verdict
from tutor.quiz.questions import Hint, Question, Script, fault_in, number_question
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.refusal import Refusal

_NOBODY = ("none", "nobody", "no one", "stop", "no", "-")


def divisive(problem: Problem, brief: Brief) -> Script:
    need_size(problem, 2, 60)
    problem = problem.by_splitting(True)
    return lambda paper: _Dividing(problem, brief, paper).questions()


def _key(points: Sequence[int] | Ints) -> str:
    return "+".join(str(point + 1) for point in sorted(points))


class _Dividing:
    def __init__(self, problem: Problem, brief: Brief, paper: Paper) -> None:
        self.problem, self.brief, self.paper = problem, brief, paper
        self.whole: list[Ints] = [np.arange(problem.n)]
        self.splits: list[Split] = []
        self.unknown: set[int] = set()
        self.tabled: dict[bytes, Floats] = {}
        """The means to the rest that have been shown, for each set of objects: in an exam, with the learner's own."""
        # Two rounded means can each be half a place out, so a learner may see a tie this wide.
        self.blur = 10.0 ** -problem.asked.places(float(problem.first.max())) * (1 - 1e-6)

    def questions(self) -> Iterator[Question]:
        problem = self.problem
        stop = problem.n - 1 if self.brief.merges is None else min(problem.n - 1, self.brief.merges)
        while len(self.splits) < stop:
            if (members := (yield from self._widest())) is None:
                return
            yield (question := self._height(members))
            height = self._own(question, self._diameter(members), problem.scale.branch)
            moved = [int(members[0])] if len(members) == 2 else []
            while len(moved) < len(members) - 1:
                means = averages(problem.first, members, moved)
                own = yield from self._own_means(members, moved, means)
                question, chosen = self._mover(members, list(moved), means, own)
                yield question
                if (text := self._choice(question)) is None:
                    return
                if (mover := chosen(text)) is None:
                    break
                moved.append(mover)
            if isnan(height):
                self.unknown.add(problem.n - 2 - len(self.splits))
                height = min((split.diameter for split in self.splits), default=0.0)
            self.splits.append(Split(members, height, tuple(moved), False))
            self.whole = [*(cluster for cluster in self.whole if cluster is not members), *self.splits[-1].sides]

    def _choice(self, question: Question) -> str | None:
        """None while it is blank, or names nothing that can be chosen."""
        if (text := self.paper.get(question.id)) is None:
            return None
        if not text:
            return question.answer
        return None if fault_in(question, text) else text

    def _own(self, question: Question, true: float, factor: float = 1) -> float:
        """An exam goes on from what was typed, so that the screen does not hint at a verdict. A blank is NaN."""
        if not self.brief.exam or (text := self.paper.get(question.id)) == "":
            return true
        distances = [self.problem.scale.distance(typed.value / factor) for typed in readings(text or "")]
        return min(distances, key=lambda distance: abs(distance - true), default=nan)

    def _own_means(self, members: Ints, moved: list[int], means: Averages) -> Generator[Question, None, Averages]:
        """A split's last table holds the next split's first means, so those are not asked for."""
        if (key := means.staying.tobytes()) not in self.tabled:
            to_rest = self.tabled[key] = means.to_rest.copy()
            if "row" in self.brief.parts:
                at = (len(self.splits) + len(moved)) % len(to_rest)
                yield (question := self._mean(members, moved, means, at))
                to_rest[at] = self._own(question, to_rest[at])
        return means._replace(to_rest=self.tabled[key])

    def _diameter(self, members: Ints) -> float:
        return float(self.problem.first[np.ix_(members, members)].max())

    def _scene(self, members: Ints, moved: Sequence[int], beat: str, *tables: Figure) -> Callable[[], Scene]:
        problem, step, moved = self.problem, len(self.splits), tuple(moved)
        splits, whole, unknown = list(self.splits), list(self.whole), frozenset(self.unknown)

        def scene() -> Scene:
            names = ClusterNames(problem.labels, as_tree(problem.n, splits, whole))
            grouping = splinter_grouping(names, step, moved)
            tree = panels.tree_figure(problem, names, problem.n - 1, problem.asked)
            tree = replace(tree, shown=range(problem.n - 1 - step, problem.n - 1), grouping=grouping, unknown=unknown)
            tree = replace(tree, top=float(problem.first.max()))
            figures = [cluster_sheet(problem, members, moved), *tables, tree, *panels.points_figures(problem, grouping)]
            status = beat_status("split", step, problem.n - 1, BEATS, beat)
            return Scene(problem.data.name, problem.in_use(problem.asked), [figures], status=status)

        return scene

    def _points(self, text: str) -> set[int]:
        return {point for point, _ in mentions(self.problem.labels, text)}

    def _widest(self) -> Generator[Question, None, Ints | None]:
        problem, numbers, whole = self.problem, self.problem.asked, list(self.whole)
        open_ones = sorted((cluster for cluster in self.whole if len(cluster) > 1), key=lambda cluster: cluster[0])
        widest = max(open_ones, key=self._diameter)
        if len(open_ones) == 1:
            return widest

        def named(text: str) -> Ints:
            points = self._points(text)
            if len(found := [cluster for cluster in whole if points & set(cluster.tolist())]) != 1:
                raise Refusal("Name one cluster, by any of its members.")
            return found[0]

        def judge(text: str) -> Verdict:
            if len(named(text)) == 1:
                return Verdict("again", "A lone point cannot split. Name another cluster.")
            if numbers.round(self._diameter(named(text))) >= numbers.round(self._diameter(widest)):
                return Verdict("right")
            return Verdict("wrong", "Another cluster has two members farther apart. Size does not count.")

        rule = "Split the cluster whose two farthest members are farthest apart."
        clusters = ", ".join(f"{{{point_names(problem, cluster)}}}" for cluster in open_ones)
        question = Question(
            "divisive",
            f"Which splits next: {clusters}? Name a member.",
            problem.labels[widest[0]],
            judge,
            self._scene(np.arange(problem.n), (), "widest"),
            lambda: [Hint(rule)],
            id=" ".join(["widest", *map(_key, open_ones)]),
            options=lambda: problem.labels,
            unspoiled=f"Split {len(self.splits) + 1}: name a member of the cluster that splits.",
            flows=True,
        )
        yield question
        return None if (text := self._choice(question)) is None else named(text)

    def _height(self, members: Ints) -> Question:
        problem = self.problem
        prompt = f"At what height does {{{point_names(problem, members)}}} split?"
        hints = [Hint("The height is the cluster's diameter: the distance between its two farthest members.")]
        value = problem.scale.height(self._diameter(members))
        question = number_question(
            "divisive", prompt, [value], problem.asked, self._scene(members, (), "widest"), hints, ""
        )
        return replace(
            question, id=f"height {_key(members)}", flows=True, unspoiled=f"The height of split {len(self.splits) + 1}:"
        )

    def _mean(self, members: Ints, moved: list[int], means: Averages, at: int) -> Question:
        problem, numbers = self.problem, self.problem.asked
        point = int(means.staying[at])
        others = [other for other in means.staying.tolist() if other != point]
        cells = [problem.scale.cell(cell) for cell in problem.first[point, others].tolist()]
        total, label = sum(cells), problem.labels[point]
        values = [total / len(cells), sum(map(numbers.round, cells)) / len(cells)]
        fix = f"{label} has {len(cells)} others, so divide by that."
        slips = [
            Slip("counted-itself", value * len(cells) / (len(cells) + 1), f"the mean with {label} itself counted", fix)
            for value in values
        ]
        lit, mean = tuple((point, other) for other in others), mean_step(problem, "", point, others)
        hints = [
            Hint("Add up its distances to the others that stay. Then divide by the number of those others."),
            Hint(f"Use the row of {label}.", lit),
            Hint(f"Work out {plain(mean.parts)}.", lit),
        ]
        where = "that stay" if moved else "in the cluster"
        prompt = f"What is the mean from {label} to the others {where} ({point_names(problem, others)})?"
        explanation = f"{equation(mean)}."
        question = number_question(
            "divisive", prompt, values, numbers, self._scene(members, moved, "move"), hints, explanation, slips
        )
        return replace(question, id=f"mean {point + 1} {_key(others)}", flows=True, optional=not self.brief.required)

    def _mover(
        self, members: Ints, moved: list[int], means: Averages, own: Averages
    ) -> tuple[Question, Callable[[str], int | None]]:
        problem, gains, diameter = self.problem, means.gains, self._diameter(members)
        stops = bool(moved) and gains.max() <= TIE * diameter
        best = int(means.staying[leaders(gains, diameter)[0]])
        rule = MOVE_RULE if moved else START_RULE

        def chosen(text: str) -> int | None:
            if moved and text.lower() in _NOBODY and text.lower() not in map(str.lower, problem.labels):
                return None
            if len(points := self._points(text)) != 1 or not points <= set(means.staying.tolist()):
                raise Refusal(f"Name one of {point_names(problem, means.staying)}{', or say none' if moved else ''}.")
            return points.pop()

        def gain_of(point: int | None, table: Averages) -> float:
            return 0.0 if point is None else float(table.gains[table.staying.searchsorted(point)])

        def is_best(point: int | None, table: Averages) -> bool:
            gain = gain_of(point, table)
            is_level = point is not None and moved and abs(gain) <= TIE * diameter
            return gain > max(float(table.gains.max()), 0.0) - self.blur and not is_level

        def judge(text: str) -> Verdict:
            point = chosen(text)
            if is_best(point, means):
                return Verdict("right")
            if is_best(point, own) and own.to_rest[own.to_rest != means.to_rest].all():
                return Verdict("carried", "This follows from your own mean.")
            if point is None:
                return Verdict("wrong", f"Somebody still gains by moving. {rule}")
            why = (
                "does not gain by moving"
                if moved and gain_of(point, means) <= TIE * diameter
                else "is not the best choice"
            )
            return Verdict("wrong", f"{problem.labels[point]} {why}. {rule}")

        question = Question(
            "divisive",
            "Who moves to the splinter group next? If nobody, say none." if moved else "Who starts the splinter group?",
            "none" if stops else problem.labels[best],
            judge,
            self._scene(members, moved, "move", averages_table(problem, own, bool(moved), None, gains=False)),
            lambda: [
                Hint(rule),
                Hint(
                    "Take the one that gains most: its mean to the rest, less its mean to the splinter."
                    if moved
                    else "Compare the means in the table."
                ),
            ],
            id=f"mover {_key(means.staying)} {_key(moved)}".strip(),
            options=lambda: [*problem.labels, "none"],
            unspoiled="" if moved else f"Split {len(self.splits) + 1}: who starts the splinter group?",
            flows=True,
        )
        return question, chosen
