"""The learner draws the tree: the order of its leaves, and each bracket's two branches and height, in any order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import combinations

from tutor.clustering.arrays import Pair
from tutor.clustering.completion import completion, is_unbroken
from tutor.clustering.tree import Merge, Tree
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Scene, Span, Step, remark
from tutor.explain.narration import closest_word
from tutor.explain.problem import Problem
from tutor.explain.working import Worker, definition_in_words
from tutor.marking.paper import Paper, Route
from tutor.marking.typed_names import mentions, named_pair, pair_after
from tutor.marking.typed_numbers import readings
from tutor.marking.verdicts import Verdict
from tutor.quiz.questions import Hint, Question, Script
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.quiz.tasks.cells import Marking, explained, member_hints
from tutor.quiz.tasks.desk import your_tree
from tutor.refusal import Refusal
from tutor.text import in_prose

_MOST_POINTS = 10
_ORDER = "order"


def draw(problem: Problem, brief: Brief) -> Script:
    need_size(problem, 3, _MOST_POINTS)
    return lambda paper: _Drawing(problem, brief, paper).questions()


class _Drawing:
    def __init__(self, problem: Problem, brief: Brief, paper: Paper) -> None:
        self.problem, self.brief, self.paper = problem, brief, paper
        self.order = self._leaves(paper.get(_ORDER, ""))
        self.route = Route(problem.n)
        self.join_ids: list[str] = []
        while not self.route.is_finished:
            self.join_ids.append(question := f"join {self.route.pair_id()}")
            if question not in paper:
                break
            try:
                pair = named_pair(problem.labels, self.route.holder, paper[question])
            except Refusal:
                if paper[question]:
                    break
                pair = self._next_join(self.route.merges)
            self.route.merge(pair)
        self.joins = self.route.merges
        self.history = problem.along(self.joins)
        self.names = ClusterNames(problem.labels, self.history.tree)
        self.worker = Worker(problem, self.names, self.history.cell, problem.asked)

    def _leaves(self, text: str) -> list[int]:
        """Those that a text names, as far as it can be read."""
        try:
            return list(dict.fromkeys(point for point, _ in mentions(self.problem.labels, text)))
        except Refusal:
            return []

    def _right_tree(self, joins: Sequence[Pair], order: Sequence[int] = (), made: Sequence[Pair] = ()) -> Tree | None:
        """One that has these joins and no crossing in this order, if the merges `made` are taken as they are."""
        problem, route = self.problem, Route(self.problem.n, joins)
        clusters = [route.members(problem.n + step) for step in range(len(joins))]
        slack = 10.0 ** -problem.asked.places(float(problem.tree.heights.max())) / 2
        return completion(problem.first, problem.linkage.rule, made, clusters, order, slack)

    def _next_join(self, joins: Sequence[Pair]) -> Pair:
        """The lowest that is still to be drawn."""
        n, route = self.problem.n, Route(self.problem.n, joins)
        tree = self._right_tree(joins, self.order) or self._right_tree(joins) or self._right_tree(joins, made=joins)
        assert tree
        drawn = {route.members(n + step) for step in range(len(joins))}
        merge = next(merge for merge, bits in zip(tree.merges, tree.member_bits[n:], strict=True) if bits not in drawn)
        return route.holder(int(tree.earliest[merge.left])), route.holder(int(tree.earliest[merge.right]))

    def _marking_along(self, path: Sequence[Pair]) -> Marking:
        heights = {question: text for question, text in self.paper.items() if text and question.startswith("height")}
        pairs = Route(self.problem.n, path).as_paper(self.problem.labels)
        return Marking(self.problem, pairs | heights, self.brief.conditions(()))

    @cached_property
    def marking(self) -> Marking:
        """Brackets are drawn in any order, so the marker is given them in the order in which they merge."""
        tree = self._right_tree(self.joins)
        return self._marking_along([merge.pair for merge in tree.merges] if tree else self.joins)

    def questions(self) -> Iterator[Question]:
        asked = [self._order()]
        for step in range(len(self.join_ids)):
            asked.append(self._join(step))
            if step < len(self.joins):
                asked.append(self._height(step))
        is_finished = all(question.id in self.paper for question in asked)
        for question in asked:
            yield replace(question, group="drawing", flows=not is_finished, after=self._scene)

    def _order(self) -> Question:
        labels = self.problem.labels
        tree = self._right_tree(self.joins) or self.history.tree
        answer = ", ".join(labels[point] for point in tree.leaf_order)
        names = ClusterNames(labels, tree)
        first = names.both(tree.merges[0].pair)
        return Question(
            "reading",
            "Put the leaves in an order in which no branches cross.",
            answer,
            self._judge_order,
            self._scene,
            lambda: [
                Hint("The members of every cluster must stand side by side. Which side each takes is free."),
                Hint(f"{first} join first, so they are neighbours.", (tree.merges[0].pair,)),
            ],
            lambda: "Any order without crossings is right.",
            id=_ORDER,
            how="" if self.route.is_finished else "Enter: do it last.",
            can_wait=not self.route.is_finished,
            preview=lambda text: self._scene(order=self._leaves(text)),
            working=lambda: [remark(f"{names.both(merge.pair)} stand side by side.") for merge in tree.merges[:-1]],
        )

    def _judge_order(self, text: str) -> Verdict:
        labels, n = self.problem.labels, self.problem.n
        order = [point for point, _ in mentions(labels, text)]
        if missing := [label for point, label in enumerate(labels) if point not in order]:
            raise Refusal(f"Name every leaf, from left to right. Still to place: {in_prose(missing)}.")
        if len(order) > n:
            raise Refusal("Name each leaf once only.")
        broken = [c for c in range(n, n + len(self.joins)) if not is_unbroken(self.route.members(c), order)]
        is_on_course = self._right_tree(self.joins) is not None
        if self._right_tree(self.joins if is_on_course else (), order):
            return Verdict("right")
        if broken:
            return Verdict("wrong", f"{self.names.name(broken[0])} is split up, so its bracket crosses another branch.")
        if not is_on_course and self.route.is_finished:
            return Verdict("carried", "No branches cross in the tree as you drew it.")
        return Verdict("wrong", "In that order some branches would cross: a cluster's members must stand side by side.")

    def _join(self, step: int) -> Question:
        names, named = self.names, partial(pair_after, self.names, step)
        best = self._next_join(self.joins[:step])

        def preview(text: str) -> Scene:
            tree = names.tree
            standing = tree.membership(tree.clusters_after(step))
            pointed = {standing[point] for point in self._leaves(text)}
            return self._scene(step, chosen=frozenset(p for p in range(tree.n) if standing[p] in pointed))

        def working() -> list[Step]:
            return [remark(f"{names.both(best)} are each other's nearest, at {self.worker.text(*best)}.")]

        return Question(
            "pair",
            "Which two branches does the next bracket join?",
            ", ".join(map(names.name, best)),
            lambda text: self._judge_join(step, named(text)),
            partial(self._scene, step),
            lambda: [
                Hint(
                    f"The {closest_word(self.problem)} cell always gives a bracket. {definition_in_words(self.problem)}"
                ),
                Hint(f"One of the two is {names.name(best[0])}."),
            ],
            id=self.join_ids[step],
            options=lambda: [
                f"{names.name(one)}, {names.name(other)}"
                for one, other in combinations(names.tree.clusters_after(step).tolist(), 2)
            ],
            unspoiled=f"Bracket {step + 1}: name a member of each branch that it joins.",
            pair_named=named,
            preview=preview,
            step=step,
            working=working,
        )

    def _judge_join(self, step: int, pair: Pair) -> Verdict:
        before = self.joins[:step]
        joins = [*before, pair]
        if self._right_tree(joins):
            crosses = not self._right_tree(joins, self.order)
            query = "That is right at a tie, but would cross in your order of leaves. Take the tie's other side."
            return Verdict("right", query=query if crosses and self._right_tree(before, self.order) else "")
        if not self._right_tree(before) and self._right_tree(joins, made=before):
            return Verdict("carried", "This is right for the branches that you had drawn.")
        route = Route(self.problem.n, before)
        verdict = self._marking_along(joins).judge(route.pair_id(), route.pair_text(pair, self.problem.labels))
        if verdict.mistakes or verdict.kind == "carried":
            return verdict
        return Verdict(
            "wrong", f"{self.names.both(pair)} cannot be joined now: one of them has a lower bracket to make first."
        )

    def _height(self, step: int) -> Question:
        pair, worker = self.joins[step], self.worker
        question, half = self.route.height_id(pair), "half of " if self.problem.scale.branch != 1 else ""
        own_cell = [Hint(f"Two leaves join at {half}the number in their own cell.", (pair,))]
        return Question(
            "height",
            f"How high is the bracket of {self.names.both(pair)}?",
            worker.height(pair),
            lambda text: self.marking.judge_number(question, text),
            partial(self._scene, step + 1),
            partial(member_hints, worker, pair) if max(pair) >= self.problem.n else lambda: own_cell,
            partial(explained, worker, pair, from_members=True),
            id=question,
            foreseen=lambda: self.marking.foreseen(question),
            numbers=worker.numbers,
            unspoiled=f"The height of bracket {step + 1}:",
            preview=lambda text: self._scene(step + 1, trying={question: text}),
            step=step,
            working=lambda: worker.definition(pair) or worker.origin(pair),
        )

    def _drawn_height(self, step: int, trying: Paper) -> float | None:
        """As a plain distance; None while it is blank."""
        pair, scale = self.joins[step], self.problem.scale
        question = self.route.height_id(pair)
        if question in trying:
            typed = readings(trying[question])
            return max(0.0, scale.distance(max(0.0, typed[0].value) / scale.branch)) if typed else None
        if question not in self.paper:
            return None
        is_own = self.brief.exam and self.paper[question]
        return self.marking.marks.distance(question) if is_own else self.history.cell(*pair)

    def _scene(
        self,
        brackets: int | None = None,
        order: Sequence[int] = (),
        chosen: frozenset[int] = frozenset(),
        trying: Paper | None = None,
    ) -> Scene:
        problem, count = self.problem, len(self.joins) if brackets is None else brackets
        merges: list[Merge] = []
        unknown = set()
        step_up = float(problem.tree.heights.max()) / 8
        for step, merge in enumerate(self.history.tree.merges[:count]):
            if (height := self._drawn_height(step, trying or {})) is None:
                unknown.add(step)
                height = max(map(Tree(problem.n, tuple(merges)).height, merge.pair)) + step_up
            merges.append(merge._replace(height=height))
        names = ClusterNames(problem.labels, Tree(problem.n, tuple(merges)))
        leaves = list(dict.fromkeys([*(order or self.order), *range(problem.n)]))
        tree = replace(
            panels.tree_figure(problem, names, count, problem.numbers(0)),
            unknown=frozenset(unknown),
            order=leaves,
            chosen=chosen or frozenset(order[: len(order) % problem.n]),
            newest=count - 1 if count else None,
        )
        return Scene(
            problem.data.name,
            problem.in_use(problem.numbers(0)),
            [[panels.first_sheet(problem), your_tree(problem, tree)]],
            status=[Span(f"{count} of {problem.n - 1} brackets", "accent")],
        )
