"""The learner runs the algorithm: the first sheet, then each merge's pair, height and new row."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from tutor.clustering.arrays import Pair
from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Step, remark
from tutor.explain.narration import apart_word, closest_word
from tutor.explain.problem import PENCIL, Problem
from tutor.marking.paper import Paper
from tutor.marking.typed_names import pair_after
from tutor.marking.verdicts import Verdict
from tutor.quiz.questions import Hint, Question, Script
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.quiz.tasks.cells import cell_question
from tutor.quiz.tasks.desk import Desk
from tutor.quiz.tasks.distances import THE_THREE, from_members, under
from tutor.quiz.tasks.tree_reading import showing
from tutor.text import in_prose


def build(problem: Problem, brief: Brief) -> Script:
    return lambda paper: _questions(Desk(problem, brief, paper))


def go_on(problem: Problem, brief: Brief) -> Script:
    """The rest of the tree, from clusters that are given. In practice their own sheet is asked for first."""
    need_size(problem, 4, PENCIL)
    given = brief.given or problem.history.path[: max(1, min(2, problem.n - 4 + brief.draws().below(2)))]
    names = ClusterNames(problem.labels, problem.along(given).tree)
    clusters = names.tree.clusters_after(len(given)).tolist()
    start = f"The merges so far leave {in_prose(list(map(names.in_full, clusters)), PENCIL)}."
    scene = partial(showing, problem, replace(panels.first_sheet(problem), title="The first sheet"))
    cells = [
        from_members(
            problem, brief, given, cell, f"{start} What is {names.cell(cell, problem.scale.symbol)}?", scene, {}
        )
        for cell in combinations(clusters, 2)
        if max(cell) >= problem.n and not brief.exam
    ]
    parts = ("pair", "height") if brief.exam else ("pair", "row")
    script = build(problem, replace(brief, parts=parts, given=given, required=True))

    def questions(paper: Paper) -> Iterator[Question]:
        yield from (replace(cell, flows=True) for cell in cells)
        first, *rest = script(paper)
        yield replace(first, prompt=f"{start} {first.prompt}", unspoiled=f"{start} {first.unspoiled}")
        yield from rest

    return questions


def _questions(desk: Desk) -> Iterator[Question]:
    yield from _cells(desk, desk.first_cells, None)
    for step in range(desk.start, len(desk.merges)):
        if step in desk.pair_ids:
            yield _pair(desk, step)
        if "height" in desk.parts:
            yield _height(desk, step)
        yield from _cells(desk, desk.row_cells(step), step)
    if desk.is_waiting:
        yield _pair(desk, len(desk.merges))
    elif "linkages" in desk.parts and desk.problem.n <= PENCIL:
        yield from _other_linkages(desk)


def _ending(desk: Desk, question: Question) -> Question:
    """The last of a merge's questions holds the finished work in view, if no merge follows."""
    if desk.is_waiting and not question.wants_pair:
        return question
    is_last = question.step >= desk.stop - 1
    return replace(question, flows=False, after=desk.finished_scene) if is_last else question


def _cells(desk: Desk, cells: list[Pair], step: int | None) -> Iterator[Question]:
    """Those of the first sheet, or of the row that a merge makes."""
    skill, group = ("measuring", "first sheet") if step is None else ("update", f"row {step}")
    for cell in cells:
        name = desk.worker.name(cell[::-1] if step is None else cell)
        scene = partial(desk.cell_scene, step, cell)
        question = cell_question(
            desk.marking, desk.route.cell_id(cell), desk.worker, cell, skill, f"What is {name}?", scene
        )
        unspoiled = question.prompt
        if step is not None:
            place = desk.place_in_row(cell) if desk.problem.n <= PENCIL else 0
            unspoiled = f"The new row's cell {place + 1}, taking the other clusters in order:"
        at = desk.start - 1 if step is None else step
        yield _ending(
            desk,
            replace(
                question,
                flows=True,
                optional=not desk.brief.required,
                unspoiled=unspoiled,
                group=group,
                cell=cell,
                pair_named=partial(pair_after, desk.names, at + 1),
                step=at,
            ),
        )


def _pair(desk: Desk, step: int) -> Question:
    names, closest, question = desk.names, closest_word(desk.problem), desk.pair_ids[step]
    best = desk.closest(step)
    named = partial(pair_after, names, step)

    def judge(text: str) -> Verdict:
        named(text)
        return desk.marking.judge(question, text)

    def hints() -> list[Hint]:
        row = tuple((best[0], other) for other in names.tree.clusters_after(step).tolist() if other != best[0])
        return [
            Hint(f"Every linkage merges the pair with the {closest} cell on the whole sheet."),
            Hint(f"Look along the row of {names.name(best[0])}.", row),
            Hint(f"Find {desk.shown(step).text(*best)} in that row.", row),
        ]

    def explanation() -> str:
        if "height" in desk.parts or step == len(desk.merges):
            return ""
        return f"{names.both(desk.merges[step])} join at {desk.shown(step).height(desk.merges[step])}."

    def working() -> list[Step]:
        return [remark(f"The {closest} cell is {desk.shown(step).text(*best)}, between {names.both(best)}.")]

    asked = Question(
        "pair",
        "Which two clusters merge next?",
        ", ".join(map(names.name, best)),
        judge,
        partial(desk.pair_scene, step),
        hints,
        explanation,
        id=question,
        options=lambda: [f"{one} and {other}" for one, other in combinations(names.labels, 2)],
        unspoiled=f"Merge {step + 1}: name a member of each cluster that merges.",
        flows=True,
        pair_named=named,
        step=step,
        working=working,
    )
    is_followed = "height" in desk.parts or ("row" in desk.parts and step < desk.problem.n - 2)
    return asked if is_followed else _ending(desk, asked)


def _height(desk: Desk, step: int) -> Question:
    pair, worker = desk.merges[step], desk.worker
    question, half = desk.route.height_id(pair), "half of " if desk.problem.scale.branch != 1 else ""
    asked = Question(
        "height",
        f"At what height do {desk.names.both(pair)} join?",
        worker.height(pair),
        partial(desk.marking.judge_number, question),
        partial(desk.height_scene, step),
        lambda: [
            Hint(f"A merge's height is {half}the number in the pair's own cell."),
            Hint(f"Read {half}{worker.name(pair)}.", (pair,)),
        ],
        lambda: f"{worker.names.both(pair)} join at {worker.height(pair)}.",
        id=question,
        foreseen=partial(desk.marking.foreseen, question),
        numbers=worker.numbers,
        unspoiled=f"The height of merge {step + 1}:",
        flows=True,
        step=step,
        working=lambda: [*worker.origin(pair), *([worker.halving(pair)] if half else [])],
    )
    return asked if desk.row_cells(step) else _ending(desk, asked)


def _other_linkages(desk: Desk) -> Iterator[Question]:
    """A round of its own, once the merges are made: what another linkage says of the same pairs."""
    problem = desk.problem
    linkages = [name for name in THE_THREE if name != problem.linkage.name]
    steps = [step for step in range(desk.start, len(desk.merges)) if max(desk.merges[step]) >= problem.n]
    for number, step in enumerate(steps, 1):
        name, pair = linkages[step % len(linkages)], desk.merges[step]
        prompt = f"How {apart_word(problem)} are {desk.names.both(pair)} under {name} linkage? Use the first sheet."
        if number == 1:
            prompt = f"One more round: the same pairs under other linkages. {prompt}"
        scene = partial(desk.other_linkage_scene, number, len(steps))
        question = from_members(
            under(problem, name), desk.brief, desk.merges[:step], pair, prompt, scene, desk.first_sheet_written
        )
        unspoiled = f"What would {name} linkage give for the pair of merge {step + 1}?"
        yield replace(
            question, flows=step != steps[-1], optional=not desk.brief.required, unspoiled=unspoiled, step=step
        )
