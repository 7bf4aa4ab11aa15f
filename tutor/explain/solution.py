"""A whole worked solution as a run of sections, for text, Markdown and paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from tutor.explain import narration, panels
from tutor.explain.branch_lengths import branch_working
from tutor.explain.cut import Cut, share_bars
from tutor.explain.figures import Figure, Table, Working, remark, table
from tutor.explain.measuring import measuring
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.programs import programs
from tutor.explain.replay import Replay
from tutor.explain.split_replay import SplitReplay
from tutor.explain.working import rule_in_words
from tutor.text import in_prose


class Section(NamedTuple):
    heading: str
    text: str
    figures: Sequence[Figure] = ()


def solution(
    problem: Problem,
    cut: Cut | None = None,
    everything: bool = False,
    *,
    checks: bool = True,
    pictures: bool = False,
    code: bool = True,
) -> Iterator[Section]:
    """Past pencil size the sheets and updates are left out, unless `everything` is asked for.

    `checks` works each cell by Lance-Williams and by definition too. `pictures` is for a medium that draws well.
    """
    in_full = everything or problem.n <= PENCIL
    title = f"{problem.data.name} · {problem.in_use(problem.numbers(0))}"
    yield Section(title, " ".join(problem.notes), panels.data_tables(problem) if in_full else ())
    if in_full:
        yield from _splits(problem) if problem.settings.divisive else _merges(problem, checks)
    tree = cut.tree() if cut else panels.whole_tree(problem)
    steps = _splits_table(problem) if problem.settings.divisive else _merges_table(problem)
    remarks = " ".join(_remarks(problem, in_full))
    if pictures:
        shown = cut or Cut.suggested(problem)
        points = [
            replace(one, title=f"Points, in {shown.k} clusters")
            for one in panels.points_figures(problem, shown.grouping)
        ]
        charts = [] if in_full or cut else [replace(shown.jumps(), length=min(problem.n - 1, 10)), *share_bars(problem)]
        yield Section("The tree", remarks, [replace(tree, grouping=shown.grouping), *points, *charts])
    else:
        yield Section("The tree", remarks, [steps, tree])
    if in_full and problem.scale.branch != 1:
        yield Section("The branches", "", [branch_working(problem)])
    if cut:
        yield Section("The cut", cut.sentence(), [cut.groups(problem.n), *share_bars(problem), *cut.greed()])
    if pictures:
        yield Section("Every split" if problem.settings.divisive else "Every merge", "", [steps])
    if code and not problem.given:
        is_tied = any(merge.tied for merge in problem.tree.merges)
        yield Section(
            "The same in code", "A program may break a tie the other way." if is_tied else "", programs(problem)
        )


def _merges_table(problem: Problem) -> Table:
    return replace(panels.merges_table(problem, problem.names, problem.n - 1, problem.numbers(0)), follow=0)


def _splits_table(problem: Problem) -> Table:
    names, text = problem.names, problem.numbers(0).text
    rows = [
        [*map(names.span, (cluster, *merge.pair)), text(problem.scale.height(merge.height))]
        for cluster, merge in reversed(list(enumerate(problem.tree.merges, problem.n)))
    ]
    return replace(table("Splits", ["cluster", "into", "and", "height"], rows), words=(0, 1, 2))


def _remarks(problem: Problem, in_full: bool) -> Iterator[str]:
    if not in_full:
        yield "The sheets and the working are left out; --all prints them."
    is_split, last = problem.settings.divisive, problem.n - 1
    for kind, steps in (
        ("Ties", [step for step, merge in enumerate(problem.tree.merges) if merge.tied]),
        ("Inversions", list(filter(problem.tree.inverted, range(last)))),
    ):
        if rows := sorted(last - step if is_split else step + 1 for step in steps):
            where = ", ".join(map(str, rows[:20])) + (", …" if len(rows) > 20 else "")
            yield f"{kind}: row {where} of the {'splits' if is_split else 'merges'}."


def _merges(problem: Problem, checks: bool) -> Iterator[Section]:
    if not problem.data.is_matrix:
        example = measuring(problem, (0, 1), problem.numbers(0))
        working = Working(f"For example, {panels.true_worker(problem).name((0, 1))}", example)
        yield Section("The first sheet", narration.opening(problem), [working])
    if problem.given:
        yield _given_clusters(problem)
    for step in range(len(problem.given), problem.n - 1):
        found, worker = Replay(problem).at_step(step), panels.true_worker(problem, step)
        figures: list[Figure] = [found.sheet(worker)]
        steps = worker.spread(problem.n + step)
        if new := found.at(found.position + 2).new_cells:
            steps.append(remark(f"{rule_in_words(problem)} {worker.exact_squares(new)}".strip(), "dim"))
        for cell in new:
            rule = worker.plain_rule(cell)._replace(label=worker.name(cell))
            others = [worker.lance_williams(cell), *worker.definition(cell)[:1]] if checks else []
            steps += [rule, *(check._replace(label=f"  {check.label}") for check in others)]
        if steps:
            figures.append(Working(f"The new row, {worker.names.name(problem.n + step)}" if new else "Spread", steps))
        text = f"{narration.finding(worker, step)} {narration.merging(worker, step)}"
        yield Section(f"Merge {step + 1:,} of {problem.n - 1:,}", text, figures)


def _given_clusters(problem: Problem) -> Section:
    made = len(problem.given)
    worker, clusters = panels.true_worker(problem, made), problem.tree.clusters_after(made).tolist()
    steps = [
        (worker.definition(cell) or [worker.plain_rule(cell)])[0]._replace(label=worker.name(cell))
        for cell in combinations(clusters, 2)
        if max(cell) >= problem.n
    ]
    figures: list[Figure] = [panels.first_sheet(problem), Working("Their cells, from the first sheet", steps)]
    return Section("The given clusters", f"Start from {in_prose(list(map(worker.names.name, clusters)), 30)}.", figures)


def _splits(problem: Problem) -> Iterator[Section]:
    replay = SplitReplay.of(problem)
    for position in range(replay.last + 1):
        here = replay.at(position)
        scene = here.scene()
        if position == replay.starts[here.step]:
            yield Section(f"Split {here.step + 1:,} of {problem.n - 1:,}", scene.sentence, scene.rows[0][:1])
        else:
            yield Section(
                "", scene.sentence, scene.rows[1][: None if position + 1 < replay.starts[here.step + 1] else -1]
            )
