"""LaTeX at any line breaks: a table becomes cells, and all other markup becomes the text that it prints."""

import re
from itertools import zip_longest

from tutor.data.grid.cells import is_number
from tutor.data.grid.lines import refuse_if_shortened
from tutor.data.grid.rows import Grid, Row
from tutor.refusal import Refusal

_BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_MARKUP = re.compile(r"\\begin\s*\{|\\(?:border)?matrix|&.*\\\\|\\[(\[{]|\$[^$\n]*[=({\\_][^$\n]*\$|\$\$|\$[^\W\d]+\$")
_COMMENT = re.compile(r"(?<![\\\d(])(?<!\d )%.*|(?<=\\\\)%.*")
_WITH_COLUMNS = r"(?:tabular[x*]?|array|blockarray|longtable|NiceTabular|tblr)"
_WITHOUT = r"(?:[pbBvV]?(?:small)?matrix\*?|[pb]?NiceMatrix)"
_TABLE = re.compile(
    rf"\\begin\s*\{{(?:{_WITH_COLUMNS}\}}(?:\s*(?:\[[^]]*\]|\{{[^{{}}]*width\}}))*\s*{_BRACED}|{_WITHOUT}\}}(?:\[[^]]*\])?)"
    rf"(?P<body>(?:(?!\\begin\s*\{{(?!block\}})).)*?)\\end\s*\{{(?:{_WITH_COLUMNS}|{_WITHOUT})\}}"
    rf"|\\(?:k?border|p)?matrix\s*(?P<braced>{_BRACED})",
    re.DOTALL,
)
_ROW_END = re.compile(r"\\\\\*?(?:\[[^]]*\])?|\\cr\b|\\tabularnewline")
_CELL_END = re.compile(r"(?<!\\)&")
_SPANNING = re.compile(rf"\\multicolumn\s*\{{(\d{{1,2}})\}}\s*{_BRACED}\s*({_BRACED})")
_UNPRINTED = re.compile(
    rf"\\(?:begin|end)\s*\{{[^}}]*\}}(?:\[[^]]*\]|\{{[^}}]*\}})?|\\cmidrule\([lr]+\){_BRACED}"
    rf"|\\(?:cline|cmidrule|hhline|[hv]?phantom|(?:cell|row|text)?color|[hv]space|label|documentclass|usepackage"
    rf"|rotatebox|setlength|renewcommand)\*?(?:\[[^]]*\])?\s*{_BRACED}|\\multirow{_BRACED}{_BRACED}"
)
_PRINTED = {
    r"\\[dt]?frac\s*(?:\{([^{}]*)\}|(\d))\s*(?:\{([^{}]*)\}|(\d))": r"\1\2/\3\4",
    r"\\binom\s*\{([^{}]*)\}\s*\{([^{}]*)\}": r"(\1, \2)",
    r"\\sqrt\s*(?:\{([^{}]*)\}|(\d))": r"√\1\2",
    r"\s*\\(?:times|cdot)\s*10\^\{?(-?\d+)\}?": r"e\1",
    r"\^\{?2\}?": "²",
    r"\\[lcvd]?dots[bc]?": "...",
    r"\\(?:cdot|times|bullet|ast)(?![a-z])": "·",
    r"\\infty": "∞",
    r"\\[,!]": "",
    r"\\[;: ]|\\q?quad|~": " ",
    r"\\(?:mathrm|textrm|text|mbox)?\s*\{\s*and\s*\}": " and ",
    r"\\[(\[)\]]|(?<!\\)[{}$_]|\\(?!(?:alpha|beta|gamma|delta|epsilon)\b)[a-zA-Z]+\*?": "",
    r"\\(.)": r"\1",
}


def latex_grid(text: str) -> Grid | None:
    if not _is_latex(text):
        return None
    text = _COMMENT.sub("", text)
    tables = [(found, rows) for found in _TABLE.finditer(text) if not _is_vector(rows := _rows(_body(found)))]
    if len(tables) > 1:
        raise Refusal(f"This LaTeX holds {len(tables)} tables. Keep only the one to cluster.")
    if tables:
        found, rows = tables[0]
        before, after = _printed(text[: found.start()]), _printed(text[found.end() :].replace("\\top", "T"))
        if factor := re.search(r"= *([\d√][^=\n]*?)[\s(\[]*$", before) or re.match(
            r"[ )\]]*((?:[·/]|e-?) *\d+)", after
        ):
            raise Refusal(f"This matrix has a factor, {factor[1]}. Give the numbers with it worked in.")
        if re.match(r"[\s)\]]*(?:\^T|')", after):
            rows = [list(column) for column in zip_longest(*rows, fillvalue="")]
        around = f"{before} {after}"
    elif re.search(rf"\\begin\s*\{{(?:{_WITH_COLUMNS}|{_WITHOUT})", text) and not _TABLE.search(text):
        raise Refusal("This LaTeX table has a \\begin but no \\end. Is some of it missing?")
    elif "&" in text and "\\\\" in text and "=" not in text and not _TABLE.search(text):
        rows, around = _rows(text), ""
    else:
        return None
    refuse_if_shortened([" ".join(row) for row in rows])
    return Grid(rows, "&", said=" ".join(around.split()))


def without_latex(text: str) -> str:
    """For text with no table in it. A column vector becomes a point in brackets."""
    if not _is_latex(text):
        return text

    def point(found: re.Match[str]) -> str:
        return f"({', '.join(cell for row in _rows(_body(found)) for cell in row if cell)})"

    text = _TABLE.sub(point, _COMMENT.sub("", text))
    return _printed(_ROW_END.sub("\n", text).replace("&", " ")).replace("\\", "").replace("$", "")


def _is_latex(text: str) -> bool:
    return ("\\" in text or "$" in text) and _MARKUP.search(text) is not None and "<-" not in text


def _body(found: re.Match[str]) -> str:
    return found["body"] if found["body"] is not None else found["braced"][1:-1]


def _is_vector(rows: list[Row]) -> bool:
    """Or only the labels that stand beside a matrix."""
    return len(rows) == 1 or all(len(row) == 1 for row in rows) or any("=" in "".join(row) for row in rows[1:])


def _rows(body: str) -> list[Row]:
    body = _SPANNING.sub(lambda cell: cell[2] + "&" * (int(cell[1]) - 1), body)
    rows = [[_cell(cell) for cell in _CELL_END.split(row)] for row in _ROW_END.split(body)]
    return [row for row in rows if any(row)]


def _cell(markup: str) -> str:
    cell = " ".join(_printed(markup).split())
    closed_up = re.sub(r"(?<=[-+−]) ", "", cell)
    return closed_up if is_number(closed_up) else cell.removesuffix(":")


def _printed(markup: str) -> str:
    if is_number(markup.strip()):
        return markup
    text = _UNPRINTED.sub("", markup)
    for pattern, printed in _PRINTED.items():
        text = re.sub(pattern, printed, text)
    return text
