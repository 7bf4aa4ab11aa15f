"""Figures as HTML, and the pages that hold them. Everything is escaped unless it is already Markup."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tutor.clustering.candidates import survey
from tutor.explain.cut import Cut
from tutor.explain.figures import Figure, Line, PointsFigure, Scene, SheetFigure, Table, TreeFigure, Working
from tutor.explain.problem import PENCIL, Problem
from tutor.explain.replay import Replay
from tutor.explain.solution import solution
from tutor.explain.split_replay import SplitReplay
from tutor.export.grids import grid
from tutor.export.svg import points_svg, tree_svg
from tutor.views.palette import PALETTES

_MOST_STEPPED = 30


def spans_html(line: Line) -> Markup:
    return Markup("").join(
        Markup('<span class="{}">{}</span>').format(s.style, s.text) if s.style else s.text for s in line
    )


def _table(rows: list[Line], kind: str, words: tuple[int, ...]) -> Markup:
    cell = Markup('<{0} class="{1}">{2}</{0}>')
    lines = [
        Markup("").join(
            cell.format(
                "td" if r and c else "th",
                " ".join([*span.style.split(), *(["words"] if c in words else [])]),
                span.text.strip(),
            )
            for c, span in enumerate(row)
        )
        for r, row in enumerate(rows)
    ]
    return Markup('<table class="{}" cellpadding="4" style="--columns: {}"><tr>{}</tr></table>').format(
        kind, len(rows[0]), Markup("</tr><tr>").join(lines)
    )


def _working(working: Working) -> Markup:
    steps = [
        Markup('<div class="step"><span class="label">{} </span><span>{}{}<b>{}</b></span></div>').format(
            label.strip(), spans_html(parts), " = " if parts and result else "", result
        )
        if label
        else Markup("<p>{}</p>").format(spans_html(parts))
        for label, parts, result in working.steps
    ]
    return Markup("").join(steps)


def figure_html(figure: Figure) -> Markup:
    if isinstance(figure, TreeFigure):
        body = tree_svg(figure)
    elif isinstance(figure, PointsFigure):
        body = points_svg(figure)
    elif isinstance(figure, Working):
        body = _working(figure)
    elif isinstance(figure, SheetFigure):
        body = _table(grid(figure), "sheet", (0,))
    else:
        body = _table(grid(figure), "plain", figure.words if isinstance(figure, Table) else (0,))
        body += Markup('<p class="dim">{}</p>').format(figure.note) if figure.note else ""
    return Markup("<figure><figcaption>{}</figcaption>{}</figure>").format(figure.title, body)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("tutor.export"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"figure": figure_html, "spans": spans_html}
    environment.globals["palette"] = PALETTES["light"]
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)


def _scenes(problem: Problem) -> Iterable[Scene]:
    if problem.settings.divisive:
        splits = SplitReplay.of(problem)
        return (splits.at(position).scene() for position in range(splits.last + 1))
    replay, candidates = Replay(problem), survey(problem.first, problem.history, problem.linkages)
    return (replay.at(position).scene(candidates) for position in range(replay.last + 1))


def walkthrough(problem: Problem, cut: Cut | None, everything: bool) -> str:
    """One page: it steps through the replay on a screen, and prints as the worked solution."""
    scenes = list(_scenes(problem)) if problem.n <= (_MOST_STEPPED if everything else PENCIL) else []
    scenes += [cut.scene()] if cut and scenes else []
    sections = solution(problem, cut, everything)
    return render("walkthrough.html", title=problem.data.name, scenes=scenes, sections=sections)
