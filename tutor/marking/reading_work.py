"""Typed-up work in any of its forms: a table, sentences, or a program's tree."""

import re
from collections.abc import Sequence

from tutor.data.grid.cells import as_text
from tutor.data.grid.records import record_rows
from tutor.explain.problem import Problem
from tutor.marking.tree_texts import tree_merges
from tutor.marking.work_sentences import from_sentences
from tutor.marking.work_tables import work_lines
from tutor.marking.written_work import WrittenWork, placed

_TABLE = re.compile(
    r'(?im)^[\s|"*,;]*(?:do|merge|cell)["*]* *[\t;|,]|^(?=.*\bdo\b)(?=.*\bfirst\b)(?=.*\bsecond\b).*\bvalue\b'
)


def read_work(problem: Problem, content: str | Sequence[Sequence[str]]) -> WrittenWork:
    """From text, or from a spreadsheet's rows."""
    if isinstance(content, str) and _TABLE.search(content):
        content = [[as_text(cell) for cell in row] for row in record_rows(content) if any(row)]
    elif not isinstance(content, str) and not _TABLE.search(text := "\n".join("\t".join(row) for row in content)):
        content = text
    if not isinstance(content, str):
        return placed(problem, work_lines(content))
    if merges := tree_merges(problem, content):
        work = WrittenWork(problem)
        for one, other, value in merges:
            pair = work.route.holder(one), work.route.holder(other)
            text = f"merge {work.name(pair[0])}, {work.name(pair[1])}"
            work.add("merge", pair, value, f"{text} at {value}" if value else text)
        return work
    return from_sentences(problem, content)
