"""Figures as HTML, and the templates that hold them. Everything is escaped unless it is already Markup."""

from base64 import b64encode
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tutor.explain.figures import Bars, Figure, Line, PointsFigure, SheetFigure, Span, Table, TreeFigure, Working, plain
from tutor.export.grids import grid
from tutor.export.svg import points_svg, tree_svg
from tutor.views.palette import PALETTES

_ROWS_A_COLUMN = 42


def spans_html(line: Line) -> Markup:
    return Markup("").join(
        Markup('<span class="{}">{}</span>').format(s.style, s.text) if s.style else s.text for s in line
    )


def _cell(span: Span, tag: str, is_words: bool) -> str:
    classes = " ".join([*span.style.split(), *(["words"] if is_words else [])])
    attributes = f' class="{classes}"' if classes else ""
    if span.target and span.target[0] == "cell":
        attributes += f' data-cell="{min(span.target[1:])}-{max(span.target[1:])}"'
    text = Markup.escape(span.text.strip())
    text = Markup("<b>{}</b>").format(text) if "smallest" in span.style else text
    return f"<{tag}{attributes}>{text.replace('+', Markup('+<wbr>')) if tag == 'th' else text}</{tag}>"


def _table(rows: list[Line], kind: str, words: tuple[int, ...]) -> Markup:
    lines = (
        "".join(_cell(span, "td" if r and c else "th", c in words) for c, span in enumerate(row))
        for r, row in enumerate(rows)
    )
    body = "</tr><tr>".join(lines)
    return Markup(f'<table class="{kind}" cellpadding="4" style="--columns: {len(rows[0])}"><tr>{body}</tr></table>')


def _long_table(figure: Table) -> Markup:
    """In columns side by side, so that it does not run on for pages."""
    header, *rows = grid(figure)
    starts = range(0, max(1, len(rows)), _ROWS_A_COLUMN)
    return Markup("").join(_table([header, *rows[at : at + _ROWS_A_COLUMN]], "plain", figure.words) for at in starts)


def _bars(figure: Bars) -> Markup:
    row = Markup('<tr class="{}"><th class="words">{}</th><td><span style="width:{:.0%}"></span></td><td>{}</td></tr>')
    bars = map(figure.bar, range(figure.length))
    return Markup('<table class="bars">{}</table>').format(
        Markup("").join(row.format(bar.style, bar.label, bar.share, bar.text) for bar in bars)
    )


def _working(working: Working) -> Markup:
    steps = [
        Markup('<div class="step"><span class="label">{}: </span><span>{}{}<b>{}</b></span></div>').format(
            label.strip(), spans_html(parts), " = " if parts and result else "", result
        )
        if label
        else Markup("<p>{}</p>").format(spans_html(parts))
        for label, parts, result, _ in working.steps
    ]
    return Markup("").join(steps)


def _image(svg: Markup, title: str) -> Markup:
    return Markup('<img src="data:image/svg+xml;base64,{}" alt="{}">').format(b64encode(svg.encode()).decode(), title)


def figure_html(figure: Figure, as_images: bool = False) -> Markup:
    """An untrusted notebook strips SVG, but keeps an image."""
    match figure:
        case TreeFigure():
            kind, body = "picture", tree_svg(figure)
        case PointsFigure():
            kind, body = "picture", points_svg(figure)
        case Working(language=language) if language:
            kind, body = "code", Markup("<pre>{}</pre>").format("\n".join(plain(step.parts) for step in figure.steps))
        case Working():
            kind, body = "working", _working(figure)
        case SheetFigure():
            kind, body = "cells", _table(grid(figure), "sheet", (0,))
        case Bars():
            kind, body = "chart", _bars(figure)
        case Table():
            kind, body = "rows", _long_table(figure)
    body = _image(body, figure.title) if as_images and kind == "picture" else body
    note = Markup('<p class="dim note">{}</p>').format(words) if (words := getattr(figure, "note", "")) else ""
    template = Markup('<figure class="{}"><figcaption>{}</figcaption><div class="body">{}</div>{}</figure>')
    return template.format(kind, figure.title, body, note)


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
    environment.filters |= {"figure": figure_html, "spans": spans_html, "tree": tree_svg}
    environment.globals |= {"light": PALETTES["light"], "dark": PALETTES["dark"]}
    return environment


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)
