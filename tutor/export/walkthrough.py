"""A clustering as a web page. It steps through the replay on a screen, and prints as the worked solution."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from tutor.clustering.candidates import survey
from tutor.data.labels import abbreviated
from tutor.explain import panels
from tutor.explain.cut import Cut
from tutor.explain.figures import Figure, Scene, SheetFigure, Working
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.replay import Replay
from tutor.explain.setting_names import without_advice
from tutor.explain.solution import Section, solution
from tutor.explain.split_replay import SplitReplay
from tutor.export.html import render
from tutor.text import capitalised

_MOST_STEPPED = 30
_LONGEST_NAME = 13
_MOST_CHECKED = 8
"""Beyond so many points, the printed working leaves out its checks."""


class Slide(NamedTuple):
    scene: Scene
    figures: list[Figure]


def slide(scene: Scene) -> Slide:
    """The sheet has its working next to it; the pictures and the tables come after."""
    figures = scene.figures
    near: list[Figure] = [figure for figure in figures if isinstance(figure, SheetFigure | Working)]
    return Slide(scene, near + [figure for figure in figures if figure not in near])


def _scenes(problem: Problem) -> Iterator[Scene]:
    if problem.settings.divisive:
        splits = SplitReplay.of(problem)
        yield from (splits.at(position).scene() for position in range(splits.last + 1))
        return
    replay, candidates = Replay(problem), survey(problem.first, problem.history, problem.linkages)
    yield from (replay.at(position).scene(candidates) for position in range(replay.last + 1))


def _origins(problem: Problem) -> dict[str, Working]:
    """The working of every cell that is ever on a sheet."""
    merging = problem.but(divisive=False)
    worker, steps = panels.true_worker(merging), range(1 if problem.settings.divisive else problem.n - 1)
    sheets = (sorted(merging.tree.clusters_after(step).tolist()) for step in steps)
    cells = dict.fromkeys(cell for clusters in sheets for cell in combinations(clusters, 2))
    return {f"{a}-{b}": Working(f"Where {worker.name((b, a))} came from", worker.origin((b, a))) for a, b in cells}


def page_title(problem: Problem) -> str:
    method = "Divisive clustering" if problem.settings.divisive else f"{problem.linkage.title} linkage"
    return f"{capitalised(method)} on {problem.data.name}"


def _sections(problem: Problem, cut: Cut | None, everything: bool) -> list[Section]:
    sections = solution(problem, cut, everything, checks=problem.n <= _MOST_CHECKED, pictures=True)
    first, *rest = (section._replace(text=without_advice(section.text)) for section in sections)
    return [first._replace(heading=""), *rest]


def still(scene: Scene) -> str:
    """One step, as a fragment."""
    return render("still.html", scene=scene, figures=slide(scene).figures)


def walkthrough(problem: Problem, cut: Cut | None = None, everything: bool = False, *, whole_page: bool = True) -> str:
    """Without `whole_page` it is a fragment that keeps its styles and its keys to itself."""
    labels = abbreviated(problem.labels, _LONGEST_NAME) if problem.n <= _MOST_STEPPED else problem.labels
    full_names = [(short, label) for short, label in zip(labels, problem.labels, strict=True) if short != label]
    if full_names:
        problem = replace(problem, data=replace(problem.data, labels=labels))
        cut = cut and replace(cut, problem=problem)
    scenes = list(_scenes(problem)) if problem.n <= (_MOST_STEPPED if everything else PENCIL) else []
    scenes += [cut.scene()] if cut and scenes else []
    return render(
        "walkthrough-page.html" if whole_page else "walkthrough.html",
        title=page_title(problem),
        in_use=problem.in_use(problem.numbers(0)),
        slides=list(map(slide, scenes)),
        origins=_origins(problem) if scenes else {},
        sections=_sections(problem, cut, everything),
        whole_page=whole_page,
        as_images=not whole_page,
        full_names=full_names,
        is_divisive=problem.settings.divisive,
    )
