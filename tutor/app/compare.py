"""The linkages side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from tutor.app.commands import Command, changing
from tutor.app.problem_screen import ProblemScreen
from tutor.explain import panels
from tutor.explain.comparison import MEASURES, Comparison, compare
from tutor.explain.cut import cophenetic_sheet
from tutor.explain.figures import Figure, Scene, Span, Target
from tutor.explain.next_setting import built
from tutor.explain.problem import Problem
from tutor.views.page import Page

_ROOM_FOR_SCORES = 38
_ONE_LINKAGE = "cophenetic"


class CompareScreen(ProblemScreen):
    about = (
        (
            "Trees",
            "The same data under each linkage, cut into k groups. "
            "Chaining shows as one huge group and a few stragglers.",
        ),
        ("Cophenetic", "How well the tree's heights keep the original distances; 1 is perfectly."),
        ("Silhouette", "How much nearer points are to their own group than to the next, from −1 to 1."),
        ("Calinski-Harabasz", "Spread between the groups over spread within them."),
        (
            "Agreement",
            "Rand counts the pairs of points treated alike; adjusted Rand takes off chance; "
            "Jaccard ignores pairs apart in both.",
        ),
    )

    def __init__(self, problem: Problem, k: int | None = None) -> None:
        super().__init__()
        self._problem, self._k, self._view = problem, k, "trees"
        self.comparison: Comparison | None = None

    @property
    def problem(self) -> Problem:
        return self._problem

    def on_mount(self) -> None:
        problem = self._problem
        linkage = (
            problem.linkage.name if problem.linkage in problem.linkages else "complete"
        )  # DIANA has no need of one
        self.attempt(lambda: self.adopt(problem.but(divisive=False, linkage=linkage)))

    def adopt(self, problem: Problem) -> None:
        same = self.comparison and self.comparison.problem.measured is problem.measured
        entrants = self.comparison.entrants if self.comparison and same else None

        def work() -> Comparison:
            comparison = compare(problem, self._k, entrants)
            built(comparison.problem)
            return comparison

        self.compute("Running every linkage", problem.n * (1 if entrants else 3), work, self._show)

    def _show(self, comparison: Comparison) -> None:
        self.comparison, self._problem, self._k = comparison, comparison.problem, comparison.k

    def _pages(self, comparison: Comparison) -> dict[str, list[Sequence[Figure]]]:
        scores = (
            [comparison.truth_tables() or [comparison.score_table()]]
            if self.app.size.height >= _ROOM_FOR_SCORES
            else []
        )
        pages: dict[str, list[Sequence[Figure]]] = {}
        for name, some in zip(("trees", "others"), comparison.galleries(), strict=False):
            pages[name] = [[*map(comparison.tree, some)], comparison.all_points(some), *scores]
        pages["scores"] = [comparison.truth_tables(), [comparison.score_table()]]
        pages["agreement"] = [[replace(comparison.agreement_table(measure), width=70) for measure in MEASURES]]
        sheets = [panels.first_sheet(self.problem), cophenetic_sheet(self.problem)]
        pages[_ONE_LINKAGE] = [[replace(sheet, points=4) for sheet in sheets]]
        return pages

    def page(self) -> Page:
        comparison, problem = self.comparison, self.problem
        if comparison is None:
            return Page(Scene(problem.data.name))
        pages = self._pages(comparison)
        name = self._view = self._view if self._view in pages else "trees"
        status = [Span(f"k = {comparison.k}  ", "strong")]
        status += [
            Span(f" {page.upper() if page == name else page}", "accent" if page == name else "dim", ("view", page))
            for page in pages
        ]
        sentence, in_use = comparison.sentence(), problem.in_use(problem.asked)
        if name == _ONE_LINKAGE:
            sentence = (
                "Each pair's own distance, "
                f"beside the height at which the {problem.linkage.title}-linkage tree first joins it."
            )
        else:
            in_use = problem.in_use(problem.asked, method=False)
        return Page(Scene(problem.data.name, in_use, pages[name], sentence, status))

    def commands(self) -> Iterator[Command]:
        yield Command("left", "The previous view", partial(self._turn, -1), "view")
        yield Command("right", "The next view", partial(self._turn, 1), "view")
        yield Command("up", "One cluster more", partial(self._change_k, 1), "k")
        yield Command("down", "One cluster fewer", partial(self._change_k, -1), "k")
        yield from self.setting_commands("scale", "metric")
        yield from changing("linkage", self._change_linkage, in_footer=self._view == _ONE_LINKAGE)

    def _change_linkage(self, by: int) -> None:
        """Every other view shows them all."""
        self._show_view(_ONE_LINKAGE)
        self.change("linkage", by)

    def clicked(self, target: Target) -> None:
        if target[0] == "view":
            self._show_view(str(target[1]))

    def _turn(self, by: int) -> None:
        if self.comparison:
            views = list(self._pages(self.comparison))
            at = views.index(self._view) if self._view in views else 0
            self._show_view(views[(at + by) % len(views)])

    def _show_view(self, view: str) -> None:
        self._view, self.canvas.looking = view, replace(self.canvas.looking, tab=None, scrolls={})

    def _change_k(self, by: int) -> None:
        self._k = min(max(1, (self._k or 2) + by), self.problem.n)
        self.adopt(self.problem)
