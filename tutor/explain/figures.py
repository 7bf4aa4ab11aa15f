"""What there is to see, as data. The screen, plain text and the exports all draw these, so they cannot disagree.

A figure holds only what may be seen: whatever is being asked is left out of it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from tutor.clustering.arrays import Floats, Ints, Pair
from tutor.clustering.heights import HeightScale
from tutor.clustering.tree import Tree
from tutor.explain.numbers import Numbers, number_in_latex, round_above

COLOURS = 8
LONE = -1
FEW_POINTS = 26
"""Up to this many, a scatter names its points and outlines its clusters."""
_SYMBOLS = "●◆▲■▼★✚✖○"

Target = tuple[str | int | float, ...]
"""What a click on something means, such as ("cell", 3, 4)."""


class Span(NamedTuple):
    text: str
    style: str = ""
    """Roles, separated by spaces; each medium decides how they look."""
    target: Target | None = None


Line = list[Span]


def ink(colour: int) -> str:
    return "" if colour == LONE else f"c{colour}"


def symbol(colour: int) -> str:
    """Every colour has a shape too, for readers and terminals without colour."""
    return _SYMBOLS[colour]


def plain(line: Sequence[Span]) -> str:
    return "".join(span.text for span in line)


class Grouping(NamedTuple):
    membership: Ints
    colours: Ints
    """One a group."""

    @property
    def point_colours(self) -> Ints:
        return self.colours[self.membership]


@dataclass(frozen=True, eq=False)
class SheetFigure:
    title: str
    clusters: Sequence[int]
    name: Callable[[int], str]
    colours: Ints
    text: Callable[[int, int], str]
    points: int
    """How many rows the first sheet had, so that the panel can keep its size."""
    is_smallest: Callable[[int, int], bool] = lambda one, other: False
    leaving: tuple[int, ...] = ()
    arriving: int | None = None
    lit: tuple[Pair, ...] = ()
    cursor: Pair | None = None
    follow: Pair | None = None
    """The cell to keep in view when there is no cursor."""
    newest: int | None = None
    """A row to tint because it has just arrived."""
    triangle: bool = False
    """Whether only the lower half is shown."""
    slip: Pair | None = None


@dataclass(frozen=True, eq=False)
class TreeFigure:
    title: str
    tree: Tree
    labels: Sequence[str]
    shown: range
    grouping: Grouping
    scale: HeightScale
    numbers: Numbers
    newest: int | None = None
    cut: float | None = None
    top: float = 0.0
    """The axis reaches at least this high, so that trees side by side can share one."""
    unknown: frozenset[int] = frozenset()
    """Merges whose heights have not been given."""
    upright: bool = False
    """Whether it stands upright where there is room."""
    order: Sequence[int] = ()
    """The leaves as somebody has placed them, which may make branches cross."""
    chosen: frozenset[int] = frozenset()
    """The points of the branches that are being pointed at."""
    lengths: bool = False
    """Whether each branch has its length written on it, in place of each merge's height."""

    @property
    def axis_top(self) -> float:
        """On a small tree it is a round number beyond the root, so that it does not tell the root's height."""
        top = max(self.top, float(self.tree.heights.max(initial=0)))
        return round_above(top) if self.upright else top or 1.0

    @property
    def places(self) -> tuple[int, ...]:
        """Each point's place along the leaves."""
        n = self.tree.n
        return tuple(map(self.order.index, range(n)) if self.order else self.tree.starts[:n].tolist())

    def length_text(self, cluster: int) -> str:
        return self.numbers.text(self.scale.branch * self.tree.branch(cluster))

    def height_text(self, step: int) -> str:
        if step in self.unknown:
            return "?"
        text = self.numbers.text(self.scale.height(self.tree.merges[step].height))
        return f"{text} ↩" if self.tree.inverted(step) else text


Spot = tuple[float, ...]
"""A place in a figure's plane."""


class Stroke(NamedTuple):
    start: Spot
    end: Spot
    is_faint: bool = False
    label: str = ""


class Geometry(NamedTuple):
    """What a distance measures, to draw on the points."""

    strokes: Sequence[Stroke] = ()
    centres: Sequence[Spot] = ()
    words: str = ""


class Outline(NamedTuple):
    members: Ints
    level: int
    """1 for a cluster of lone points, and one more for each outline that it holds."""
    colour: int
    is_outermost: bool


@dataclass(frozen=True, eq=False)
class PointsFigure:
    title: str
    plane: Floats
    caption: str
    labels: Sequence[str]
    grouping: Grouping
    lit: Sequence[int] | Ints = ()
    geometry: Geometry = field(default_factory=Geometry)
    outlines: Sequence[Outline] = ()
    frame: Floats | None = None
    """Two corners that stay in view, so that the axes hold still while a point moves."""
    held: int | None = None
    """The point that is being moved."""

    @property
    def corners(self) -> Floats:
        starts = [stroke.start for stroke in self.geometry.strokes]
        plane = np.vstack([self.plane, *starts, *([] if self.frame is None else self.frame)])
        return np.array([plane.min(axis=0), plane.max(axis=0)])


@dataclass(frozen=True, eq=False)
class Table:
    title: str
    header: Sequence[str]
    length: int
    row: Callable[[int], Line]
    """One span a column. Rows are made only when they are drawn."""
    note: str = ""
    follow: int = 0
    words: tuple[int, ...] = (0,)
    """The columns that hold words and so line up on the left."""
    width: int = 38
    """The least room in which it reads well."""


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[object]], note: str = "") -> Table:
    lines = [[cell if isinstance(cell, Span) else Span(str(cell)) for cell in row] for row in rows]
    return Table(title, header, len(lines), lines.__getitem__, note)


class Bar(NamedTuple):
    label: str
    share: float
    text: str
    style: str = ""
    target: Target | None = None


@dataclass(frozen=True, eq=False)
class Bars:
    title: str
    length: int
    bar: Callable[[int], Bar]
    note: str = ""
    follow: int = 0
    width: int = 33


class Step(NamedTuple):
    """A line of working. Its operands are spans that point to the cells they came from."""

    label: str
    parts: Line
    result: str = ""
    formula: Callable[[], tuple[str, str]] | None = None
    """The same parts, as any words before the sum and the sum in LaTeX."""

    @property
    def result_in_latex(self) -> str:
        return number_in_latex(self.result)


def equation(step: Step) -> str:
    return " = ".join(filter(None, [plain(step.parts), step.result]))


def remark(text: str, style: str = "") -> Step:
    return Step("", [Span(text, style)])


@dataclass(frozen=True, eq=False)
class Working:
    title: str
    steps: Sequence[Step]
    width: int = 70
    language: str = ""
    """If set, each step is a line of code."""


Figure = SheetFigure | TreeFigure | PointsFigure | Table | Bars | Working


@dataclass(frozen=True, eq=False)
class Scene:
    name: str = ""
    in_use: str = ""
    rows: Sequence[Sequence[Figure]] = ()
    """Each row's first figure is the one to keep in view when there is no room for all."""
    sentence: str = ""
    status: Sequence[Span] = ()
    log: Sequence[Line] | None = None
    """The learner's work so far, a line a merge."""
    focus: int | None = None
    """The figure whose tab is open until the reader chooses another."""

    @property
    def figures(self) -> list[Figure]:
        return [figure for row in self.rows for figure in row]

    def with_sheet(self, **changes: Any) -> Scene:
        rows = [[replace(one, **changes) if isinstance(one, SheetFigure) else one for one in row] for row in self.rows]
        return replace(self, rows=rows)
