"""The linkages side by side: their trees, where they part, and how they score."""

from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter

import numpy as np

from tutor.clustering import monitor, scores
from tutor.clustering.cuts import cut_into
from tutor.clustering.history import agglomerate
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.scores import Agreement, Score, Undefined
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Figure, Grouping, Span, Table, TreeFigure, table
from tutor.explain.numbers import Numbers
from tutor.explain.problem import PENCIL, Problem
from tutor.text import capitalised, in_prose

MEASURES = {"adjusted_rand": "adjusted Rand", "rand": "Rand", "jaccard": "Jaccard"}
_SCORE_NAMES = {"cophenetic": "cophenetic", "silhouette": "silhouette", "calinski_harabasz": "Calinski-Harabasz"}


@dataclass(frozen=True, eq=False)
class Entrant:
    """One linkage's finished tree. Its rows are let go, so that seven fit in memory."""

    name: str
    names: ClusterNames
    seconds: float
    cophenetic: Score


@dataclass(frozen=True, eq=False)
class Comparison:
    problem: Problem
    entrants: list[Entrant]
    k: int
    groupings: dict[str, Grouping]
    scores: dict[str, dict[str, Score]]

    def sizes(self, name: str) -> list[int]:
        sizes: list[int] = np.bincount(self.groupings[name].membership).tolist()
        return sizes

    def agreement(self, one: str, other: str) -> Agreement:
        return scores.agreement(self.groupings[one].membership, self.groupings[other].membership)

    def with_truth(self, name: str) -> Agreement | None:
        truth = self.problem.classes
        return None if truth is None else scores.agreement(self.groupings[name].membership, truth)

    @cached_property
    def parting(self) -> int | None:
        """The first step at which the linkages do not all make the same merge."""
        steps = zip(*(entrant.names.tree.merges for entrant in self.entrants), strict=True)
        return next((step for step, merges in enumerate(steps) if len({merge.pair for merge in merges}) > 1), None)

    def sentence(self) -> str:
        return f"{self._against_the_classes()} {self._where_they_part()}".strip()

    def _against_the_classes(self) -> str:
        found = {one.name: truth.adjusted_rand for one in self.entrants if (truth := self.with_truth(one.name))}
        marks = {name: round(mark, 3) for name, mark in found.items() if not isinstance(mark, Undefined)}
        if not marks:
            return ""
        best = [name for name, mark in marks.items() if mark == max(marks.values())]
        who = "every linkage" if len(best) == len(marks) else in_prose(best)
        how = "Finds the true classes exactly" if max(marks.values()) == 1 else "Nearest to the true classes"
        return f"{how}: {who}."

    def _where_they_part(self) -> str:
        if self.parting is None:
            return "Every linkage makes the same merges in the same order; only the heights can differ."
        camps: dict[str, list[str]] = {}
        for entrant in self.entrants:
            camps.setdefault(entrant.names.both(entrant.names.tree.merges[self.parting].pair), []).append(entrant.name)
        minorities = sorted(camps.items(), key=lambda camp: len(camp[1]))
        views = [f"{in_prose(names)} join{'s' if len(names) == 1 else ''} {pair}" for pair, names in minorities[:-1]]
        tying = [entrant.name for entrant in self.entrants if entrant.names.tree.merges[self.parting].tied]
        tie = f" Under {in_prose(tying)} that is one side of a tie." if tying else ""
        where = f"They first part at merge {self.parting + 1:,}"
        return f"{where}: {'; '.join(views)}; the others join {minorities[-1][0]}.{tie}"

    def tree(self, entrant: Entrant) -> TreeFigure:
        problem = self.problem
        figure = panels.tree_figure(problem, entrant.names, problem.n - 1, problem.asked)
        # On a large set Ward's tree is so much taller that a shared axis would flatten the others.
        top = max(float(one.names.tree.heights.max()) for one in self.entrants) if problem.n <= PENCIL else 0.0
        return replace(figure, title=entrant.name, grouping=self.groupings[entrant.name], top=top)

    def galleries(self) -> list[list[Entrant]]:
        """Four to a row, the four that courses teach first."""
        entrants = sorted(self.entrants, key=lambda entrant: not LINKAGES[entrant.name].common)
        return [entrants[start : start + 4] for start in range(0, len(entrants), 4)]

    def all_points(self, entrants: list[Entrant]) -> list[Figure]:
        return [figure for entrant in entrants for figure in self._points(entrant)]

    def _points(self, entrant: Entrant) -> list[Figure]:
        title = " + ".join(map(str, self.sizes(entrant.name)[:20]))
        return [
            replace(figure, title=title) for figure in panels.points_figures(self.problem, self.groupings[entrant.name])
        ]

    def score_table(self) -> Table:
        rows: list[list[Span | str]] = [[entrant.name] for entrant in self.entrants]
        reasons = {}
        for key, title in _SCORE_NAMES.items():
            column = [self.scores[entrant.name][key] for entrant in self.entrants]
            best = max((score for score in column if not isinstance(score, Undefined)), default=0.0)
            for row, score in zip(rows, column, strict=True):
                row.append(_score_span(score, best, 2 if key == "calinski_harabasz" else 4))
                if isinstance(score, Undefined):
                    reasons[title] = f"No {title}: {score.why}."
        for row, entrant in zip(rows, self.entrants, strict=True):
            sizes = self.sizes(entrant.name)
            row += [
                f"{entrant.seconds * 1000:,.1f} ms",
                ", ".join(map(str, sizes[:8])) + (", …" if len(sizes) > 8 else ""),
            ]
        note = " ".join(reasons.values()) or _SCORES_NOTE
        header = ["", *_SCORE_NAMES.values(), "time", "sizes"]
        return replace(table(f"Scores at k = {self.k}", header, rows, note), words=(0, len(header) - 1))

    def truth_tables(self) -> list[Figure]:
        rows = [
            [entrant.name, *(_score_span(getattr(agreement, key)) for key in MEASURES)]
            for entrant in self.entrants
            if (agreement := self.with_truth(entrant.name))
        ]
        title = f"Agreement with '{self.problem.data.class_column}'"
        return [table(title, ["", *MEASURES.values()], rows, _AGREEMENT_NOTE)] if rows else []

    def agreement_table(self, measure: str) -> Table:
        names = [entrant.name for entrant in self.entrants]
        rows = [[one, *(_score_span(getattr(self.agreement(one, other), measure)) for other in names)] for one in names]
        return table(f"{capitalised(MEASURES[measure])}, between linkages", ["", *names], rows, _AGREEMENT_NOTE)


_SCORES_NOTE = (
    "▲ is the highest, which need not be right: silhouette and Calinski-Harabasz favour round groups, "
    "and cophenetic favours average linkage."
)
_AGREEMENT_NOTE = "1 is the same grouping. Jaccard is undefined (–) when no two points share a group."


def _score_span(score: Score, best: float | None = None, decimals: int = 3) -> Span:
    if isinstance(score, Undefined):
        return Span("– ", "dim")
    text = f"{score:.{decimals}f}".replace("-", "−") if abs(score) < 1e9 else Numbers().text(score)
    is_best = best is not None and round(score, decimals) == round(best, decimals)
    return Span(text + ("▲" if is_best else " "), "strong" if is_best else "")


def enter(problem: Problem) -> list[Entrant]:
    entrants = []
    for index, linkage in enumerate(problem.linkages):
        with monitor.part(2 * index, 2 * len(problem.linkages)):
            started = perf_counter()
            tree = agglomerate(problem.first, linkage.rule).tree
            seconds = perf_counter() - started
        with monitor.part(2 * index + 1, 2 * len(problem.linkages)):
            cophenetic = scores.cophenetic_correlation(problem.first, tree)
        entrants.append(Entrant(linkage.name, ClusterNames(problem.labels, tree), seconds, cophenetic))
    return entrants


def compare(problem: Problem, k: int | None = None, entrants: list[Entrant] | None = None) -> Comparison:
    """Without a k, cut into as many groups as there are classes, or else two."""
    if problem.scale.ward_only:
        problem = problem.but(heights=None)
    k = max(2, len(set(problem.data.classes))) if k is None else k
    problem.check_k(k)
    entrants = entrants or enter(problem)
    groupings, marks = {}, {}
    for index, entrant in enumerate(entrants):
        grouping = groupings[entrant.name] = entrant.names.grouping(cut_into(entrant.names.tree, k))
        with monitor.part(index, len(entrants)):
            marks[entrant.name] = {
                "cophenetic": entrant.cophenetic,
                "silhouette": scores.silhouette(problem.first, grouping.membership),
                "calinski_harabasz": scores.calinski_harabasz(problem.points, grouping.membership),
            }
    return Comparison(problem, entrants, k, groupings, marks)
