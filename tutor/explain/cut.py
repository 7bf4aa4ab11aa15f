"""Reading a finished tree: a cut, its groups, and what the cut depends on."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tutor.clustering import cuts
from tutor.clustering.arrays import TIE, Ints
from tutor.clustering.partitions import MOST_POINTS, best_partition
from tutor.clustering.scores import within_sse
from tutor.explain import panels
from tutor.explain.figures import (
    Bar,
    Bars,
    Figure,
    Grouping,
    Line,
    Scene,
    SheetFigure,
    Span,
    Table,
    TreeFigure,
    ink,
    symbol,
    table,
)
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem
from tutor.refusal import Refusal
from tutor.text import counted, in_prose

_MOST_MEANS = 8


def groups_text(labels: tuple[str, ...], membership: Ints) -> str:
    groups = [[labels[i] for i in np.flatnonzero(membership == group)] for group in dict.fromkeys(membership.tolist())]
    return " | ".join(" ".join(group) if all(" " not in m for m in group) else ", ".join(group) for group in groups)


@dataclass(frozen=True, eq=False)
class Cut:
    problem: Problem
    clusters: Ints
    line: float | None
    """As a plain distance; None when no horizontal line gives these clusters."""

    @classmethod
    def into(cls, problem: Problem, k: int) -> Cut:
        problem.check_k(k)
        gap = cuts.line_for(problem.tree, k)
        return cls(problem, cuts.cut_into(problem.tree, k), gap.middle if gap else None)

    @classmethod
    def at(cls, problem: Problem, height: float) -> Cut:
        """`height` is on the scale that the problem is shown on."""
        scale = problem.scale
        if (height / scale.branch - scale.offset) / scale.factor < 0:
            raise Refusal(f"A line at {height:g} is beyond the leaves, which are at {scale.height(0):g}.")
        return cls.at_distance(problem, scale.distance(height / scale.branch))

    @classmethod
    def at_distance(cls, problem: Problem, line: float) -> Cut:
        return cls(problem, cuts.cut_at(problem.tree, line), line)

    @classmethod
    def suggested(cls, problem: Problem) -> Cut:
        return cls.into(problem, cuts.largest_jump(problem.tree) or 2)

    @property
    def k(self) -> int:
        return len(self.clusters)

    @cached_property
    def numbers(self) -> Numbers:
        return self.problem.numbers(min(self.problem.n - self.k, self.problem.n - 2))

    def slid(self, share: float) -> Cut:
        """Move the line by a share of the tree's height."""
        tree = self.problem.tree
        top = float(tree.heights.max())
        line = self.line if self.line is not None else max(map(tree.height, self.clusters.tolist()))
        return Cut.at_distance(self.problem, min(max(0.0, line + share * top), top * 1.02))

    @cached_property
    def grouping(self) -> Grouping:
        return self.problem.names.grouping(self.clusters)

    def sentence(self) -> str:
        problem, clusters = self.problem, counted(self.k, "cluster")
        if self.line is None:
            cause = "an inversion" if any(map(problem.tree.inverted, range(problem.n - 1))) else "a tie"
            steps = f"Undoing the last {counted(self.k - 1, 'merge')}"
            steps = f"Making the first {counted(self.k - 1, 'split')}" if problem.settings.divisive else steps
            return f"{steps} gives {clusters}. Because of {cause}, no horizontal line gives this cut."
        line, kept = self.numbers.text(problem.scale.height(self.line)), counted(problem.n - self.k, "merge")
        if problem.settings.divisive:
            return f"A line at {line} comes after {counted(self.k - 1, 'split')}, which leaves {clusters}."
        return f"A line at {line} keeps {kept}, so {problem.n:,} points make {clusters}."

    def changes_from(self, before: Cut) -> tuple[str, Ints]:
        """Who changes group between an earlier cut and this one, in words and as points."""
        moved = cuts.movers(before.grouping.membership, self.grouping.membership[: before.problem.n])
        labels = self.problem.labels
        if not len(moved):
            return "Nobody changes group.", moved
        return f"{in_prose([labels[i] for i in moved])} change{'s' if len(moved) == 1 else ''} group.", moved

    def tree(self) -> TreeFigure:
        return replace(
            panels.whole_tree(self.problem), grouping=self.grouping, cut=self.line, numbers=self.numbers, upright=False
        )

    def groups(self, most_members: int = 40) -> Table:
        """Sizes, and column means in the data's own units with ↑ on the highest."""
        problem, data, (membership, colours) = self.problem, self.problem.data, self.grouping
        columns = data.columns[:_MOST_MEANS] if problem.points is not None else ()
        means = cuts.group_means(data.values[:, : len(columns)], membership) if columns else np.zeros((self.k, 0))
        highest = (means >= means.max(axis=0) - TIE * np.abs(means).max(axis=0)) & (np.ptp(means, axis=0) > 0)

        def row(group: int) -> Line:
            members = problem.names.members(int(self.clusters[group]))
            cells = [
                Span(f"{Numbers().text(mean)}{'↑' if top else ' '}", "strong" if top else "")
                for mean, top in zip(means[group].tolist(), highest[group].tolist(), strict=True)
            ]
            style = ink(colours[group])
            names = ", ".join(members[:most_members]) + (", …" if len(members) > most_members else "")
            return [
                Span(f"{symbol(colours[group])} {group + 1}", style),
                Span(f"{len(members):,}"),
                *cells,
                Span(names, style),
            ]

        note = "Means in the original units; ↑ is the highest." if columns else ""
        if len(columns) < len(data.columns):
            note += f" The first {_MOST_MEANS} columns."
        return Table("Groups", ["group", "size", *columns, "members"], self.k, row, note, 0, (0, len(columns) + 2), 60)

    def jumps(self) -> Bars:
        """Merge height against step, the last merge first."""
        problem, heights = self.problem, self.problem.tree.heights
        suggestion, top = cuts.largest_jump(problem.tree), float(heights.max()) or 1.0

        def bar(undone: int) -> Bar:
            step, k = problem.n - 2 - undone, undone + 2
            text = self.numbers.text(problem.scale.height(float(heights[step]))) + (
                " ◂ jump" if k == suggestion else ""
            )
            style = "accent" if k == suggestion else "dim" if k <= self.k else ""
            return Bar(f"{'▸' if k == self.k else ' '}{step + 1:,} k={k}", heights[step] / top, text, style, ("k", k))

        note = f"The largest jump suggests k = {suggestion}." if suggestion else "The heights never jump."
        how = "Each split gives its k." if problem.settings.divisive else "Undo a merge to get its k."
        return Bars("Heights", problem.n - 1, bar, f"{how} {note}", max(0, self.k - 2))

    def greed(self) -> list[Figure]:
        """On a tiny set, this cut beside the best of all partitions."""
        problem, text = self.problem, self.numbers.text
        if problem.points is None or problem.n > MOST_POINTS:
            return []
        best, own = best_partition(problem.points, self.k), within_sse(problem.points, self.grouping.membership)
        rows = [
            ["this cut", text(own), groups_text(problem.labels, self.grouping.membership)],
            ["best", text(best.sse), groups_text(problem.labels, best.membership)],
        ]
        verdict = "The greedy tree misses it." if own > best.sse * (1 + TIE) + 1e-12 else "The tree finds it."
        note = f"Best by SSE of all {counted(best.tried, 'partition')} into {self.k}. {verdict}"
        return [replace(table("Greed", ["", "SSE", "groups"], rows, note), words=(0, 2))]

    def scene(self, lit: Ints | tuple[()] = ()) -> Scene:
        problem = self.problem
        top = [self.tree(), *panels.points_figures(problem, self.grouping, lit), self.jumps()]
        bottom = [self.groups(), *share_bars(problem), *self.greed()]
        status = [Span(f"k = {self.k:,}", "accent")]
        return Scene(problem.data.name, problem.in_use(self.numbers), (top, bottom), self.sentence(), status)


def share_bars(problem: Problem) -> list[Figure]:
    """Each column's share of the distance, loudest first."""
    if problem.points is None or problem.points.shape[1] < 2:
        return []
    metric, shares = problem.settings.metric, problem.shares
    order = np.argsort(-shares, kind="stable")

    def bar(rank: int) -> Bar:
        share = float(shares[order[rank]])
        text = f"{share:.1%}" if share >= 0.0005 or not share else "<0.1%"
        return Bar(problem.data.columns[order[rank]], share, text, "accent" if share > 0.75 else "")

    whole = {"euclidean": "all squared distances", "manhattan": "all distances"}.get(metric, "the variance")
    loud = f" {problem.data.columns[order[0]]} drowns the rest." if shares.max() > 0.75 else ""
    return [Bars("Columns", len(shares), bar, f"Share of {whole}.{loud}")]


def cophenetic_sheet(problem: Problem) -> SheetFigure:
    """For each pair of points, the height at which the tree first joins them."""
    tree, numbers = problem.tree, problem.numbers(0)

    def text(one: int, other: int) -> str:
        return numbers.text(problem.scale.cell(tree.height(tree.joining(one, other))))

    return replace(panels.first_sheet(problem), title="Cophenetic sheet", text=text)
