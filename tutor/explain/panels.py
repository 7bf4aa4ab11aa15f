"""The standard figures of a clustering, shared by the replay, the quizzes, the lessons and the documents."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.clustering.arrays import Ints, Pair, ties
from tutor.clustering.candidates import Candidates
from tutor.clustering.heights import HEIGHT_SCALES
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import (
    Figure,
    Grouping,
    Line,
    PointsFigure,
    Scene,
    SheetFigure,
    Span,
    Table,
    TreeFigure,
    table,
)
from tutor.explain.numbers import Numbers
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.sites import alignment_table
from tutor.explain.working import Worker
from tutor.text import in_prose

_SHEET_TITLES = {"squared": "Sheet of squared distances", "sse": "ΔSSE sheet", "similarity": "Similarity sheet"}
_MOST_COLUMNS = 12


def true_worker(problem: Problem, step: int = 0) -> Worker:
    return Worker(problem, problem.names, problem.history.cell, problem.numbers(step))


def sheet_figure(worker: Worker, merges: int) -> SheetFigure:
    names, title = worker.names, _SHEET_TITLES.get(worker.problem.scale.name, "Distance sheet")
    clusters = names.tree.clusters_after(merges).tolist()
    return SheetFigure(title, clusters, names.name, names.colours, worker.text, names.tree.n)


def first_sheet(problem: Problem) -> SheetFigure:
    worker = Worker(problem, problem.names, lambda one, other: float(problem.first[one, other]), problem.numbers(0))
    return sheet_figure(worker, 0)


def tree_figure(problem: Problem, names: ClusterNames, merges: int, numbers: Numbers) -> TreeFigure:
    grouping = names.grouping(names.tree.clusters_after(merges))
    return TreeFigure(
        "Tree", names.tree, names.labels, range(merges), grouping, problem.scale, numbers, upright=problem.n <= PENCIL
    )


def whole_tree(problem: Problem) -> TreeFigure:
    figure = tree_figure(problem, problem.names, problem.n - 1, problem.numbers(problem.n - 2))
    return with_lengths(figure)


def with_lengths(figure: TreeFigure) -> TreeFigure:
    """Courses that halve the heights write a length on each branch."""
    is_wanted = figure.scale.branch != 1 and figure.tree.n <= PENCIL
    return replace(figure, title="Tree, with branch lengths", lengths=True) if is_wanted else figure


def points_figures(problem: Problem, grouping: Grouping, lit: Sequence[int] | Ints = ()) -> list[Figure]:
    """The scatter, or nothing for a matrix."""
    return [PointsFigure("Points", *problem.plane, problem.labels, grouping, lit)] if problem.plane else []


def places_figures(problem: Problem, grouping: Grouping, lit: Sequence[int] | Ints = ()) -> list[Figure]:
    """The scatter or, for a matrix that has a good one, a map."""
    if problem.map is None:
        return points_figures(problem, grouping, lit)
    return [PointsFigure("Map", problem.map, "an approximate map", problem.labels, grouping, lit)]


def sharing_an_axis(figures: Sequence[Figure]) -> list[Figure]:
    trees = [figure for figure in figures if isinstance(figure, TreeFigure)]
    top = max((float(figure.tree.heights.max(initial=0)) for figure in trees), default=0.0)
    return [replace(figure, top=top) if isinstance(figure, TreeFigure) else figure for figure in figures]


def within_sight(scene: Scene) -> Scene:
    """For a page that cannot scroll: a long sheet keeps only the clusters in play and a few others."""

    def short(figure: Figure) -> Figure:
        if isinstance(figure, Table):
            return replace(figure, length=min(figure.length, 2 * PENCIL))
        if not isinstance(figure, SheetFigure) or len(figure.clusters) <= PENCIL:
            return figure
        kept = {*figure.clusters[: PENCIL - 5], *figure.leaving[:5], *(figure.cursor or ())}
        clusters = [cluster for cluster in figure.clusters if cluster in kept]
        return replace(figure, title=f"{figure.title}, in part", clusters=clusters)

    return replace(scene, rows=[list(map(short, row)) for row in scene.rows])


def data_tables(problem: Problem, follow: int = 0) -> list[Figure]:
    """The coordinates as they are measured, or nothing for a matrix."""
    points, data = problem.points, problem.data
    if points is None:
        return [] if data.is_matrix else [alignment_table(problem, follow)]

    def row(i: int) -> Line:
        values = [Span(problem.coordinates.text(value)) for value in points[i, :_MOST_COLUMNS].tolist()]
        return [Span(data.labels[i], "strong"), *values, *(Span(name) for name in data.classes[i : i + 1])]

    header = ["", *data.columns[:_MOST_COLUMNS], *([data.class_column] if data.classes else [])]
    note = f"The first {_MOST_COLUMNS} of {len(data.columns):,} columns." if len(data.columns) > _MOST_COLUMNS else ""
    title = "Data" if problem.settings.scale == "none" else "Scaled data"
    needed = max(map(len, data.labels[:PENCIL])) + sum(max(len(name), 5) + 2 for name in header[1:]) + 4
    return [Table(title, header, problem.n, row, note, follow, width=min(max(needed, 18), Table.width))]


def merges_table(problem: Problem, names: ClusterNames, merges: int, numbers: Numbers, *, ids: bool = True) -> Table:
    """SciPy's Z so far, with names beside its ids, or in place of them."""
    tree = names.tree

    def row(step: int) -> Line:
        merge, style = tree.merges[step], "strong" if step == merges - 1 else ""
        one, other = sorted(merge.pair)
        return [
            names.span(one),
            names.span(other),
            Span(numbers.text(problem.scale.height(merge.height)), style),
            Span(str(tree.sizes[tree.n + step]), style),
            *([Span(f"{one},{other}→{tree.n + step}", "dim")] if ids else []),
        ]

    note = "" if merges else "Each merge adds a row."
    header = ["joins", "with", "height", "size", *(["ids"] if ids else [])]
    return Table("Merges (Z)" if ids else "Merges", header, merges, row, note, merges - 1, (0, 1), 32)


def candidates_table(problem: Problem, candidates: Candidates, step: int, numbers: Numbers) -> Table:
    """Every linkage's height for a few pairs; ◂ marks the pair that it would merge."""
    names, pairs = problem.names, candidates.pairs[step]
    rows: list[Line] = []
    dissent: dict[Pair, list[str]] = {}
    for name, heights in candidates.heights.items():
        own, pick = name == problem.linkage.name, candidates.picks[name][step]
        scale = HEIGHT_SCALES["plain"] if problem.scale.ward_only and not own else problem.scale
        agrees = ties(heights[step][0], pick.distance)
        if not agrees:
            dissent.setdefault(pick.pair, []).append(name)
        cells = [
            Span(
                f"{numbers.text(scale.cell(height))} {'◂' if picked else ' '}",
                "accent" if picked else "",
                ("candidate", name, *pair),
            )
            for pair, height in zip(pairs, heights[step], strict=True)
            for picked in [ties(height, pick.distance)]
        ]
        rows.append([Span(f"{'▸' if own else ' '}{name}{'' if agrees else ' ≠'}", "strong" if own else ""), *cells])
    others = "; ".join(f"{in_prose(who)} would merge {names.both(pair)}" for pair, who in dissent.items())
    note = f"≠ {others}." if others else f"All would merge {names.both(pairs[0])}."
    if tying := [name for name, picks in candidates.picks.items() if picks[step].rival]:
        note = f"{f'≠ {others}. ' if others else ''}There is a tie under {in_prose(tying)}."
    note = f"{'Heights' if problem.scale.branch == 1 else 'Cells'}; ◂ is each one's lowest. {note}"
    header = ["", *(f"{names.name(one)},{names.name(other)}" for one, other in pairs)]
    if max(map(len, header)) > 11:  # long names go one above the other
        header = ["", *(f"{names.name(one)}," for one, _ in pairs)]
        rows.insert(0, [Span(""), *(Span(f"{names.name(other)} ", "dim") for _, other in pairs)])
    return replace(table("Linkages", header, rows, note), follow=list(candidates.heights).index(problem.linkage.name))
