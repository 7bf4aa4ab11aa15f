"""What a notebook or a script imports. It only passes things on: docs/python.md is its manual."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from math import isfinite
from numbers import Integral, Real
from typing import Any, TypedDict, Unpack, get_args, get_type_hints

import numpy as np

from tutor.clustering.arrays import Floats, Ints
from tutor.data.dataset import Dataset, ReadOptions
from tutor.data.labels import told_apart
from tutor.data.load import load, names_a_file, read_content, read_text
from tutor.data.objects import read_object
from tutor.explain import panels
from tutor.explain.cut import Cut
from tutor.explain.figures import Scene
from tutor.explain.problem import Problem, pose
from tutor.explain.replay import Replay
from tutor.explain.setting_names import with_arguments, without_advice
from tutor.explain.settings import Settings
from tutor.explain.solution import Section, solution
from tutor.explain.split_replay import SplitReplay
from tutor.export import verdicts
from tutor.export.methods import method_json
from tutor.marking import reports
from tutor.marking.claims import is_heights_alone, read_claim
from tutor.marking.given_clusters import starting_from
from tutor.marking.identify import Identification
from tutor.marking.reading_work import read_work
from tutor.refusal import Refusal
from tutor.text import clean
from tutor.views.plain_text import sections_text
lazy from tutor.export.walkthrough import still, walkthrough

_MOST_PRINTED = 60


class Options(TypedDict, total=False):
    """The command line's, with `class_` for --class."""

    metric: str
    scale: str
    heights: str | None
    decimals: int | None
    divisive: bool
    given: str | Sequence[Sequence[str]] | None
    input: str | None
    columns: str | Sequence[str | int] | None
    labels: str | Sequence[object] | None
    class_: str | Sequence[object] | None
    missing: str | None
    header: str | None
    points_in: str | None
    total: str | None
    sheet: str | None
    encoding: str | None


@contextmanager
def _as_value_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValueError(with_arguments(str(refusal))) from None


def _read_options(options: Options) -> ReadOptions:
    given: dict[str, Any] = dict(options)
    chosen: dict[str, Any] = {
        name: given.get(name) for name in ("missing", "header", "points_in", "total", "sheet", "encoding")
    }
    columns, chosen["kind"] = given.get("columns"), given.get("input")
    for name, argument in (("labels", "labels"), ("classes", "class_")):
        chosen[name] = given[argument] if isinstance(given.get(argument), str | int) else None
    for name, hint in get_type_hints(ReadOptions).items():
        choices = [choice for part in get_args(hint) for choice in get_args(part) if isinstance(choice, str)]
        if choices and chosen[name] not in (None, *choices):
            raise Refusal(f"{'input' if name == 'kind' else name} must be one of {', '.join(map(repr, choices))}.")
    if columns is not None:
        chosen["columns"] = tuple(
            str(one).strip() for one in (str(columns).split(",") if isinstance(columns, str | int) else columns)
        )
    chosen |= {name: str(value) for name, value in chosen.items() if isinstance(value, int)}
    return ReadOptions(**chosen)


def _dataset(data: object, options: Options) -> Dataset:
    reading = _read_options(options)
    if isinstance(data, os.PathLike) or (isinstance(data, str) and data != "-" and names_a_file(data)):
        dataset = load(os.fspath(data), reading)
    else:
        dataset = read_text(data, "data", reading) if isinstance(data, str) else read_object(data, reading)
    if (classes := _one_each(options.get("class_"), "class_", dataset)) is not None:
        dataset = replace(dataset, classes=classes, class_column="class")
    if (labels := _one_each(options.get("labels"), "labels", dataset)) is None:
        return dataset
    notes = (dataset.notes[0].partition("; labelled")[0].rstrip(".") + ".", *dataset.notes[1:])
    return replace(dataset, labels=told_apart(labels), notes=notes)


def _one_each(names: Any, argument: str, dataset: Dataset) -> tuple[str, ...] | None:
    """None if the argument only names a column."""
    if names is None or isinstance(names, str | int):
        return None
    if not hasattr(names, "__len__") or len(names) != len(dataset.labels):
        raise Refusal(
            f"{argument} must name a column, or have an entry for each of the {len(dataset.labels):,} points."
        )
    return tuple(clean(str(name)) for name in names)


def _problem(data: object, linkage: str, options: Options) -> Problem:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(
            f"There is no argument {min(unknown)!r}. They are linkage, {', '.join(Options.__annotations__)}."
        )
    heights = options.get("heights")
    settings = Settings(
        str(linkage),
        str(options.get("metric", Settings.metric)),
        str(options.get("scale") or Settings.scale),
        heights and str(heights),
        options.get("decimals"),
        bool(options.get("divisive")),
    )
    problem = pose(_dataset(data, options), settings)
    if given := options.get("given"):
        return starting_from(
            problem, " | ".join(map(" + ".join, given)) if isinstance(given, list | tuple) else str(given)
        )
    return problem


def _content(written: object) -> str | list[list[str]]:
    """Work or an answer: its text, its file, or numbers such as a Z."""
    if isinstance(written, os.PathLike) or (isinstance(written, str) and written != "-" and names_a_file(written)):
        return read_content(os.fspath(written))
    if isinstance(written, str):
        return written
    if isinstance(written, list | tuple) and all(isinstance(line, str) for line in written):
        return "\n".join(written)
    try:
        rows = np.atleast_2d(np.asarray(written, dtype=float))
    except TypeError, ValueError:
        raise Refusal("The work must be text, a path, a list of heights or a linkage matrix.") from None
    return "\n".join(" ".join(f"{value:.12g}" for value in row) for row in rows)


def _text(lines: Iterator[str]) -> str:
    return with_arguments("\n".join(lines).rstrip())


@dataclass(frozen=True, repr=False, eq=False)
class Step:
    """One merge, or one split."""

    number: int
    left: list[str]
    right: list[str]
    height: float
    """On the scale shown."""
    tied: bool
    _scene: Scene

    def __repr__(self) -> str:
        return "\n".join(sections_text([Section("", self._scene.sentence, self._scene.figures)])).rstrip()

    def _repr_html_(self) -> str:
        return still(self._scene)


@dataclass(frozen=True, repr=False)
class Checked:
    correct: bool
    lines: list[dict[str, Any]]
    """As in `check --format json`."""
    _report: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self._report


@dataclass(frozen=True, repr=False)
class Identified:
    matches: list[dict[str, Any]]
    """As in `identify --format json`: the simplest first."""
    _report: str

    def __bool__(self) -> bool:
        return bool(self.matches)

    def __repr__(self) -> str:
        return self._report


class Result:
    """A finished clustering. `cluster` makes it."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.labels: list[str] = list(problem.labels)
        self.notes: list[str] = list(map(with_arguments, problem.notes))
        self.z: Floats = problem.tree.z.copy()

    def cut(self, k: int | None = None, *, height: float | None = None) -> Ints:
        """Each point's cluster, numbered from 1. The height is on the scale shown."""
        with _as_value_errors():
            if isinstance(k, Integral) and height is None:
                return Cut.into(self._problem, int(k)).grouping.membership + 1
            if isinstance(height, Real) and k is None and isfinite(height):
                return Cut.at(self._problem, float(height)).grouping.membership + 1
            raise Refusal("Give either k, a whole number, or height, a finite one.")

    def step(self, number: int) -> Step:
        """Steps count from 1."""
        problem = self._problem
        if not isinstance(number, Integral) or not 1 <= number < problem.n:
            raise ValueError(f"The steps are numbered 1 to {problem.n - 1:,}, not {number!r}.")
        if problem.settings.divisive:
            splits = SplitReplay.of(problem)
            scene, merge = splits.at(splits.starts[number] - 1).scene(), problem.tree.merges[-number]
        else:
            scene, merge = Replay(problem).at(3 * number).summary(), problem.tree.merges[number - 1]
        left, right = map(problem.names.members, merge.pair)
        return Step(number, left, right, problem.scale.height(merge.height), merge.tied, panels.within_sight(scene))

    def check(self, work: object) -> Checked:
        """Marks work that was done by hand, or another program's tree."""
        with _as_value_errors():
            problem, content = self._problem, _content(work)
            if is_heights_alone(problem, content):
                raise Refusal("These are heights without their merges. tutor.identify says which method gives them.")
            checked = reports.Checked(problem, read_work(problem, content))
            return Checked(not checked.slips, verdicts.lines_json(checked), _text(verdicts.check_report(checked)))

    def __repr__(self) -> str:
        sections = islice(solution(self._problem, code=False), None if self._problem.n <= _MOST_PRINTED else 1)
        return "\n".join(sections_text(one._replace(text=without_advice(one.text)) for one in sections)).rstrip()

    def _repr_html_(self) -> str:
        return walkthrough(self._problem, whole_page=False)


def cluster(data: object, linkage: str = "complete", **options: Unpack[Options]) -> Result:
    """Cluster an array, a list, a DataFrame, a path, a table as text, or a bundled dataset by name.

    The options are the command line's: metric, scale, heights, decimals, divisive, input, columns, labels and so on.
    """
    with _as_value_errors():
        return Result(_problem(data, linkage, options))


def identify(data: object, answer: object, linkage: str = "complete", **options: Unpack[Options]) -> Identified:
    """Which method gives this answer? It may be heights, merges, a linkage matrix or Newick."""
    with _as_value_errors():
        problem = _problem(data, linkage, options)
        found = Identification(problem, read_claim(problem, _content(answer)))
        matches = [method_json(problem, method) for method in found.matches]
        matches = [match | {"options": with_arguments(match["options"])} for match in matches]
        return Identified(matches, _text(verdicts.identify_report(found)))
