"""Figures and solutions as LaTeX. It defines no macro, so any part can be pasted where amsmath and tikz are loaded."""

from collections.abc import Iterable, Iterator, Sequence

from tutor.explain.figures import Figure, Line, PointsFigure, SheetFigure, Span, Step, Table, TreeFigure, Working, plain
from tutor.explain.solution import Section
from tutor.export.grids import grid
from tutor.export.pictures import Disc, Mark, Path, Picture, Words, points_picture, tree_picture
from tutor.export.tex import tex

_PREAMBLE = r"""\documentclass[a4paper%s]{article}
\usepackage[T1]{fontenc}
\usepackage[utf8]{inputenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[margin=20mm,top=25mm]{geometry}
\usepackage{amsmath,tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\setlength{\lineskip}{8pt}
\raggedright
\raggedbottom
\begin{document}"""
_POINTS_A_PIXEL = 0.62
_ROWS_A_TABLE = 42
_ANCHORS = {"start": "west", "middle": "center", "end": "east"}


def document(body: Iterable[str], *, two_sided: bool = False) -> str:
    return "\n".join([_PREAMBLE % (",twoside" if two_sided else ""), *body, "\\end{document}\n"])


def _colour(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


def _mark(mark: Mark) -> str:
    match mark:
        case Path(corners, colour, width, dashes):
            style = f"color={_colour(colour)},line width={width * _POINTS_A_PIXEL:.2f}pt{',dashed' if dashes else ''}"
            return f"\\draw[{style}] {' -- '.join(f'({x:.1f},{y:.1f})' for x, y in corners)};"
        case Words(x, y, text, colour, anchor, _):
            style = f"text={_colour(colour)},anchor={_ANCHORS[anchor]},fill=white,inner sep=0.5pt"
            return f"\\node[{style}] at ({x:.1f},{y:.1f}) {{{tex(text)}}};"
        case Disc(x, y, radius, colour):
            return f"\\fill[color={_colour(colour)}] ({x:.1f},{y:.1f}) circle ({radius});"


def tikz(picture: Picture, scale: float = 1) -> str:
    unit = _POINTS_A_PIXEL * min(scale, 1000 / picture.height)
    start = f"\\begin{{tikzpicture}}[x={unit:.3f}pt,y=-{unit:.3f}pt,font=\\footnotesize]"
    return "\n".join([start, *map(_mark, picture.marks), r"\end{tikzpicture}"])


def titled(title: str, body: str) -> str:
    """One box, which shrinks if it is wider than the line."""
    box = f"\\begin{{tabular}}[t]{{@{{}}l@{{}}}}\\textbf{{{tex(title)}}}\\\\[3pt]\n{body}\n\\end{{tabular}}"
    width = r"\ifdim\width>\linewidth\linewidth\else\width\fi"
    return f"\\resizebox{{{width}}}{{!}}{{%\n{box}}}\\hspace{{1em}}"


def _cell(span: Span) -> str:
    text = tex(span.text.strip())
    if "letters" in span.style:
        return f"\\texttt{{{text}}}".replace(",", ",\\allowbreak ")
    return f"\\fbox{{{text}}}" if "smallest" in span.style else text


def _table(rows: Sequence[Line], columns: str) -> str:
    header, *body = (" & ".join(map(_cell, row)) + r" \\" for row in rows)
    return "\n".join([f"\\begin{{tabular}}{{{columns}}}", f"{header} \\hline", *body, r"\end{tabular}"])


def _tables(figure: Figure, rows: list[Line]) -> Iterator[str]:
    header, *body = rows
    if isinstance(figure, SheetFigure):
        yield titled(figure.title, _table(rows, "l|" + "r" * (len(header) - 1)))
        return
    words = figure.words if isinstance(figure, Table) else (0,)
    columns = [
        "r" if index not in words else "p{20em}" if any(len(row[index].text) > 60 for row in body) else "l"
        for index in range(len(header))
    ]
    for start in range(0, max(1, len(body)), _ROWS_A_TABLE):
        yield titled(figure.title, _table([header, *body[start : start + _ROWS_A_TABLE]], "".join(columns)))
    if note := getattr(figure, "note", ""):
        yield f"\n{tex(note)}\n"


def _step(step: Step) -> str:
    label, result = tex(step.label.strip()), f"\\mathbf{{{step.result_in_latex}}}" if step.result else ""
    if step.formula:
        words, maths = step.formula()
        line = f"{tex(words)}$\\displaystyle {' = '.join(filter(None, [maths, result]))}$"
    else:
        line = " = ".join(filter(None, ["".join(map(_span, step.parts)), f"${result}$" if result else ""]))
    if not label:
        return f"{line}\\par"
    indent = "\\quad " if step.label.startswith(" ") else ""
    head = f"\\makebox[10em][l]{{{indent}{label}}}" if len(step.label) < (18 if indent else 14) else f"{label}\\quad "
    return f"\\hangindent=10em {head}{line}\\par"


def _span(span: Span) -> str:
    return _cell(span) if "letters" in span.style else tex(span.text)


def figure_latex(figure: Figure, scale: float = 1) -> Iterator[str]:
    match figure:
        case TreeFigure():
            yield titled(figure.title, tikz(tree_picture(figure), scale))
        case PointsFigure():
            yield titled(figure.title, tikz(points_picture(figure), scale))
        case Working(language=language) if language:
            yield from (f"\n\\textbf{{{tex(figure.title)}}}\\nopagebreak", r"\begin{verbatim}")
            yield from (*(plain(step.parts) for step in figure.steps), r"\end{verbatim}")
        case Working():
            yield from (f"\n\\textbf{{{tex(figure.title)}}}\\par\\nopagebreak", r"{\setlength{\lineskip}{8pt}")
            yield from (*map(_step, figure.steps), "}")
        case _:
            yield from _tables(figure, grid(figure))


def sections_latex(sections: Iterable[Section]) -> Iterator[str]:
    for index, (heading, text, figures) in enumerate(sections):
        if heading:
            yield f"\n\\{'subsection' if index else 'section'}*{{{tex(heading)}}}"
        if text:
            yield f"\n{tex(text)}\\par\\nopagebreak"
        for figure in figures:
            yield from figure_latex(figure)
