"""The figures that an authored page asks for by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tutor.clustering.candidates import survey
from tutor.course.page_spec import PageSpec
from tutor.explain import panels
from tutor.explain.comparison import compare
from tutor.explain.cut import Cut, cophenetic_sheet, share_bars
from tutor.explain.figures import Figure, Working
from tutor.explain.geometry import drawn_on
from tutor.explain.problem import Problem
from tutor.explain.replay import BEATS, Replay
from tutor.explain.settings import CHOICES
from tutor.explain.split_replay import SplitReplay
from tutor.explain.working import LANCE_WILLIAMS
from tutor.marking.typed_names import pair_after
from tutor.refusal import Refusal

FIGURES = (
    "sheet",
    "tree",
    "points",
    "geometry",
    "data",
    "working",
    "rule",
    "linkages",
    "merges",
    "groups",
    "heights",
    "columns",
    "greed",
    "cophenetic",
    "scores",
    "agreement",
)


def _without_lance_williams(figure: Figure) -> Figure:
    if not isinstance(figure, Working):
        return figure
    return replace(figure, steps=[step for step in figure.steps if step.label != LANCE_WILLIAMS])


@dataclass(frozen=True, eq=False)
class Illustrations:
    problem: Problem
    spec: PageSpec
    after: int | None
    """How many merges are made; None for all."""
    hides_lengths: bool = False

    def _cut(self, problem: Problem) -> Cut | None:
        if self.spec.cut is not None:
            return Cut.at(problem, self.spec.cut)
        return None if self.spec.k is None else Cut.into(problem, self.spec.k)

    def named(self, name: str) -> list[Figure]:
        """`tree` is this page's tree; `tree single` or `points z` is the same under one other setting."""
        kind, _, other = name.partition(" ")
        if kind not in FIGURES:
            raise Refusal(f"there is no figure '{kind}'. Choose from {', '.join(FIGURES)}.")
        problem = self.problem
        if other:
            setting = next((setting for setting, choices in CHOICES.items() if other in choices), "linkage")
            problem = problem.but(**{setting: other})
        figures = self._drawn(kind, problem, self.after)
        if not figures:
            raise Refusal(f"'{kind}' cannot be drawn for {problem.data.name}.")
        return [replace(figure, title=f"{figure.title}: {other}") for figure in figures] if other else figures

    def _drawn(self, kind: str, problem: Problem, after: int | None) -> list[Figure]:
        # A cut belongs to the finished tree, so a page that stops earlier shows none.
        cut, numbers = self._cut(problem) if after in (None, problem.n - 1) else None, problem.numbers(after or 0)
        made = problem.n - 1 if after is None else after
        tree = panels.tree_figure(problem, problem.names, made, numbers)
        tree = panels.with_lengths(tree)
        if kind == "rule":
            return list(map(_without_lance_williams, self._from_replay("working", problem, after or 0)))
        if kind in ("sheet", "working", "linkages") or (self.spec.beat and kind in ("tree", "points")):
            return self._from_replay(kind, problem, after or 0)
        if kind in ("groups", "heights", "greed"):
            cut = cut or Cut.suggested(problem)
            return cut.greed() if kind == "greed" else [cut.groups() if kind == "groups" else cut.jumps()]
        if kind in ("scores", "agreement"):
            comparison = compare(problem, cut.k if cut else None)
            return [comparison.score_table()] if kind == "scores" else comparison.truth_tables()
        grouping = cut.grouping if cut else problem.names.grouping(problem.tree.clusters_after(after or 0))
        outlined = (problem.n - cut.k if cut.line is not None else 0) if cut else after or 0
        drawings: dict[str, Callable[[], list[Figure]]] = {
            "tree": lambda: [cut.tree() if cut else tree],
            "points": lambda: drawn_on(
                panels.points_figures(problem, grouping), problem, problem.names, outlined, None
            ),
            "geometry": lambda: self._geometry(problem),
            "data": lambda: panels.data_tables(problem),
            "merges": lambda: [panels.merges_table(problem, problem.names, made, numbers)],
            "columns": lambda: share_bars(problem),
            "cophenetic": lambda: [cophenetic_sheet(problem)],
        }
        return drawings[kind]()

    def _geometry(self, problem: Problem) -> list[Figure]:
        """Of the pair that the page names, or else of the next merge, or else of the last."""
        made = problem.n - 2 if self.spec.after is None else min(self.spec.after, problem.n - 2)
        names, named = problem.names, self.spec.select or self.spec.between
        pair = pair_after(names, made, named) if named else names.tree.merges[made].pair
        points = panels.places_figures(problem, names.grouping(names.tree.clusters_after(made)))
        return drawn_on(points, problem, names, made, pair, lengths=not self.hides_lengths)

    def _from_replay(self, kind: str, problem: Problem, after: int) -> list[Figure]:
        """With a beat, the figure is the replay's at that beat of the next merge; without, it is unmarked."""
        beat = self.spec.beat
        if problem.settings.divisive:
            scene = SplitReplay.of(problem).at_step(after).scene()
            return [scene.rows[1][0] if kind == "working" else panels.first_sheet(problem)]
        if beat not in ("", *BEATS) or after > problem.n - 2:
            raise Refusal(f"it needs a merge still to come, and a beat from {', '.join(BEATS)}.")
        if kind == "linkages":
            candidates = survey(problem.first, problem.history, problem.linkages)
            return [panels.candidates_table(problem, candidates, after, problem.numbers(after))]
        replay = Replay(problem).at(3 * after + 1 + BEATS.index(beat or "find"))
        if select := self.spec.select:
            replay = replay.selecting(pair_after(problem.names, after + (beat == "update"), select))
        if kind == "sheet" and not beat:
            return [replace(panels.sheet_figure(panels.true_worker(problem, after), after), cursor=replay.cursor)]
        top, bottom = replay.scene().rows
        return list({"sheet": top[:1], "tree": top[1:2], "points": top[2:], "working": bottom[:1]}[kind])
