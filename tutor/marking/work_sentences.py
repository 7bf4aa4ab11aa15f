"""Work typed as people write it: A B 3, merge AB and C at 9.5, d(AB, C) = 9.5."""

import re
from collections.abc import Iterator

from tutor.clustering.arrays import Pair
from tutor.explain.problem import Problem
from tutor.marking.paper import ordered
from tutor.marking.typed_names import mentions
from tutor.marking.typed_numbers import readings
from tutor.marking.work_tables import HOW_TO_WRITE
from tutor.marking.written_work import WrittenWork
from tutor.refusal import Refusal
from tutor.text import clean

_MOST_LINES = 20_000


_NUMBERING = re.compile(
    r"(?i)\s*(?:[-*•]\s+)?(?:(?:step|merge|iteration|round|stage) ?#?[0-9]+ ?[.:)]"
    r"|(?:step|iteration|round|stage) ?#?[0-9]+|\(?[0-9]+[.)](?=\s))?\s*"
)


_CELL = re.compile(r"(?i)(?:cell\b|(?:d|s|dist|distance|sim|δsse|sse)(?:²|\^2|2|_\w+)? ?(?=[(\[]))")


_WORDS = re.compile(
    r"(?i)\b(?:then|first|next|finally|merge[sd]?|merging|join(?:s|ed)?|fuse[sd]?|link(?:s|ed)?|clusters?|at|an?|the|of|"
    r"into|height|level|distance|dist|similarity|together)\b|[-=]+>|[→⇒@:=*]|\bh ?$"
)


def from_sentences(problem: Problem, text: str) -> WrittenWork:
    """A line with no number that names no pair is a heading."""
    work, lines = WrittenWork(problem), text.splitlines()
    if len(lines) > _MOST_LINES:
        raise Refusal(f"The work has more than {_MOST_LINES:,} lines.")
    for number, line in enumerate(map(clean, lines), 1):
        for statement in _statements(line[:2000]):
            try:
                _add_statement(work, statement)
            except Refusal as refusal:
                if _looks_like_work(statement, has_begun=bool(work.lines)):
                    raise Refusal(f"Line {number} of the work, '{statement[:40]}': {refusal}") from None
    if not work.lines:
        raise Refusal(f"The work has no merge or cell lines. {HOW_TO_WRITE}")
    return work


def _looks_like_work(statement: str, *, has_begun: bool) -> bool:
    """A title may hold a number, but once the work has begun no number is passed over."""
    if _CELL.match(statement) or re.match(r"(?i)merge \S+ \S", statement):
        return True
    return bool(re.search(r"[0-9]" if has_begun else r"^\S{1,12}[\s,;]+\S{1,3}[\s,;:=]+[0-9][0-9.,]*$", statement))


def _statements(line: str) -> Iterator[str]:
    """Several may share a line, with a semicolon between them, or a comma before each cell."""
    pieces = [""]
    for piece in re.split(r"(;|,(?=\s*[dDs]\())", line):
        is_whole = pieces[-1].count("(") == pieces[-1].count(")") and re.search(r"\S[\s=]+\S", pieces[-1])
        if piece in (";", ",") and is_whole:
            pieces.append("")
        else:
            pieces[-1] += piece
    for piece in pieces:
        if statement := _NUMBERING.sub("", piece, count=1).strip(" |"):
            yield statement


def _readings_of(statement: str) -> Iterator[tuple[str, str]]:
    """Each way to part the names from the number, and then the names alone."""
    names, equals, value = statement.partition("=")
    if equals and readings(value):
        yield names, value.rpartition("=")[2].strip()
        return
    for gap in re.finditer(r"[\s,;:|@]+", statement):
        value = statement[gap.end() :]
        yield from ((statement[: gap.start()], text) for text in (value, value.strip("()[]")) if readings(text))
    yield statement, ""


def _add_statement(work: WrittenWork, statement: str) -> None:
    labels = work.problem.labels
    spoken = {label.lower() for label in labels}
    cell = _CELL.match(statement)
    body = statement[cell.end() :] if cell else statement
    if (first := re.match(r"([0-9]+)[\s:,;]+", body)) and not any(label.startswith(first[1]) for label in labels):
        body = body[first.end() :]  # the line's own number
    faults = []
    for names, value in _readings_of(body):
        names = _WORDS.sub(lambda word: word[0] if word[0].lower() in spoken else " ", names)
        try:
            pair = _pair_named(work, names, value if cell else None)
        except Refusal as refusal:
            faults.append(refusal)
            continue
        if cell and not value:
            raise Refusal("A cell needs its number.")
        work.add("cell" if cell else "merge", pair, value, statement)
        return
    raise faults[0]


def _pair_named(work: WrittenWork, names: str, cell_value: str | None) -> Pair:
    problem, route = work.problem, work.route
    named = mentions(problem.labels, names)
    points = [point for point, _ in named]
    if cell_value and len(points) == 2 and points[0] != points[1]:
        # After A has merged, d(A, C) is still the two points' own cell if that is what its number says.
        own = problem.scale.cell(float(problem.first[points[0], points[1]]))
        if route.holder(points[0]) == route.holder(points[1]) or any(
            abs(typed.value - own) <= 0.01 * abs(own) for typed in readings(cell_value)
        ):
            return ordered((points[0], points[1]))
    holders = work.holders(names)
    if len(holders) > 2:
        split = max(range(1, len(named)), key=lambda at: (named[at].gap, -abs(2 * at - len(named))))
        sides = [list(dict.fromkeys(map(route.holder, side))) for side in (points[:split], points[split:])]
        if named[split].gap > 1 and all(len(side) <= 2 for side in sides) and not set(sides[0]) & set(sides[1]):
            for one, other in (side for side in sides if len(side) == 2):  # its name says that these two have merged
                work.add(
                    "merge",
                    (one, other),
                    "",
                    f"(merge {route.pair_text((one, other), problem.labels).replace(' | ', ', ')})",
                )
            holders = work.holders(names)
    if len(holders) > 2:
        raise Refusal("It names more than two clusters. Is a merge missing before it?")
    if len(holders) < 2:
        raise Refusal(
            f"These are already in the same cluster. {HOW_TO_WRITE}"
            if len(points) > 1
            else f"It needs two clusters. {HOW_TO_WRITE}"
        )
    return holders[0], holders[1]
