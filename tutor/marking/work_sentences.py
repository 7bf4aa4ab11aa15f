"""Work typed as people write it: A B 3, merge AB and C at 9.5, d(AB, C) = 9.5."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tutor.clustering.arrays import Pair
from tutor.explain.problem import Problem
from tutor.marking.listings import is_a_level
from tutor.marking.paper import ordered
from tutor.marking.typed_names import BRACKET, Mention, mentions, names_points
from tutor.marking.typed_numbers import readings, with_plain_equals
from tutor.marking.work_levels import Levels
from tutor.marking.work_sheets import with_sheets_as_cells
from tutor.marking.work_tables import HOW_TO_WRITE
from tutor.marking.written_work import WrittenWork
from tutor.refusal import Refusal
from tutor.text import clean

_MOST_LINES = 20_000
_MOST_UNREAD = 10_000
"""So many characters are not a few titles, and a line that fails is the slowest to read."""

_NUMBERING = re.compile(
    r"(?i)\s*(?:[-*•]\s+)?(?:(?:step|merge|iteration|round|stage) ?#?[0-9]+ ?[.:)]"
    r"|(?:step|iteration|round|stage) ?#?[0-9]+|\(?[0-9]+[.)](?=\s))?\s*(?:(?:min|minimum|smallest) ?[=:] ?)?"
)
_CELL_NAME = r"(?:d|s|dist|distance|sim|δsse|sse)(?:²|\^2|2|_\w+)? ?(?=[(\[])"
_CELL = re.compile(
    rf"(?i)cell\b|{_CELL_NAME}|(?:the )?distance (?:from|between)\b|(?!.*\b(?:merg|join|link|add))(?=[^=]* to [^=]*=)"
)
_CELL_OR_EQUATION = re.compile(rf"{_CELL.pattern}|(?!.*\b(?:merg|join|link|add|fus|at\b|h\b|height))(?=.*=)")
_SYMBOLS = {"squared": re.compile(r"(?i)d(?:²|\^2|2) ?[(\[]"), "similarity": re.compile(r"(?i)s(?:im)? ?[(\[]")}
_WORDS = re.compile(
    r"(?i)\b(?:then|first|next|finally|merge[sd]?|merging|join(?:s|ed)?|fuse[sd]?|link(?:s|ed)?|clusters?|at|an?|the|of|u|"
    r"into|is|are|so|we|smallest|minimum|"
    r"height|level|distance|dist|similarity|together)\b|[-=]+>|[→⇒@:=*]|\bh ?$"
)
_BREAK = re.compile(
    rf"(?i)(;|,(?=\s*[ds]\()|(?<=[0-9])(?:[.,]? and|[.,])(?=\s+(?:[^\W\d]|[{{(]))|\s(?={_CELL_NAME}[^=)]*\) ?=))"
)
_REMARK = re.compile(r"(?<=[0-9])\s*(?:(?:#|//|<-|←).*|\([^()0-9]{3,}\)\.?|(?:-+>|→|-)\s*[^\W\d]{4,}[^0-9]*|[✓✔?!]+)$")
_HEIGHT_FIRST = re.compile(r"(?i)(?:at|h ?=)(?: height)? ?([0-9]+(?:\.[0-9]+)?)(?:[,:]?\s+(.*))?")
_ARROW = r"[-=]+>|[→⇒]"
_BEFORE_A_LEVEL = re.compile(rf"(?<=[0-9])(?:\s*(?:{_ARROW})\s*|[\s|:,]+(?:giving )?(?=\{{))")
_SYMBOL_D = re.compile(r"(?:,|\bat|\()\s*d\s*$")
_NAMING = re.compile(r"([^\W\d]\w{0,5}) ?= ?([^=]*[+,∪][^=]*)")


def from_sentences(problem: Problem, text: str) -> WrittenWork:
    """AB-C = 6 is a merge, unless the work can be followed only if such lines are cells."""
    lines = text.splitlines()
    if len(lines) > _MOST_LINES:
        raise Refusal(f"The work has more than {_MOST_LINES:,} lines.")
    lines = with_sheets_as_cells(problem.labels, lines)
    try:
        return _read(problem, lines, _CELL)
    except Refusal:
        with suppress(Refusal):
            return _read(problem, lines, _CELL_OR_EQUATION)
        raise


def _read(problem: Problem, lines: list[str], cell_start: re.Pattern[str]) -> WrittenWork:
    """A line with no number and no name is a heading."""
    work = WrittenWork(problem)
    spoken, nicknames = {label.lower() for label in problem.labels}, dict[str, str]()
    statements = [
        (number, statement)
        for number, line in enumerate(map(clean, lines), 1)
        for part in _levels_apart(problem.labels, with_plain_equals(line[:2000]))
        for statement in _statements(part, problem.labels, spoken)
    ]
    levels, last_fault, unread = Levels(work, [statement for _, statement in statements]), "", 0
    for number, statement in statements:
        naming = _NAMING.fullmatch(statement)
        nickname, body = naming.groups() if naming and not names_points(problem.labels, naming[1]) else ("", statement)
        try:
            if levels.enter(statement):
                continue
            body = re.sub(r"\w+", lambda word: nicknames.get(word[0], word[0]), body)
            pair = _add_statement(work, _in_usual_order(body), statement, spoken, cell_start)
        except Refusal as refusal:
            where = f"Line {number} of" if len(lines) > 1 else "In"
            fault = f"{where} the work, '{statement[:40]}': {refusal}"
            unread += len(statement)
            if statement in levels or unread > _MOST_UNREAD or _looks_like_work(work, statement):
                raise Refusal(fault) from None
            if re.search(r"[0-9]", statement) or _has_a_name(problem.labels, statement):
                work.skipped.append(statement[:40])
                last_fault = fault
        else:
            if nickname:
                nicknames[nickname] = work.route.pair_text(pair, problem.labels).replace(" | ", "+")
    if not work.lines:
        raise Refusal(f"The work has no merge or cell lines. {last_fault or HOW_TO_WRITE}")
    levels.judge_cuts()
    return work


def _has_a_name(labels: Sequence[str], statement: str) -> bool:
    """A small letter alone is more often a word or a symbol."""
    return any(names_points(labels, word) for word in statement.split() if len(word) > 1 or word.isupper())


def _looks_like_work(work: WrittenWork, statement: str) -> bool:
    """A title may hold a number, but one that follows two names, or the start of the work, is never passed over."""
    if _CELL.match(statement) or re.match(r"(?i)merge \S+ \S", statement):
        return True
    if work.lines:
        return bool(re.search(r"[0-9]", statement))
    return bool(re.search(r"^\S{1,12}[\s,;]+\S{1,3}[\s,;:=]+[0-9][0-9.,]*$", statement)) or any(
        names_points(work.problem.labels, statement[: gap.start()], 2)
        for gap in re.finditer(r"(?: at|[\s:=>])+[0-9]", statement)
    )


def _levels_apart(labels: Sequence[str], line: str) -> list[str]:
    """Levels may be chained by arrows or set in angle brackets, and a merge may be followed by the level it leaves."""
    for chain in (re.split(_ARROW, line), re.findall(r"<([^<>]+)>", line)):
        if len(chain) > 1 and all(is_a_level(labels, link) for link in chain):
            return chain
    for gap in _BEFORE_A_LEVEL.finditer(line):
        if is_a_level(labels, rest := line[gap.end() :]) and not rest.rstrip(" |")[-1].isdigit():
            return [line] if is_a_level(labels, line.rpartition(";")[2]) else [line[: gap.start()], rest]
    return [line]


def _statements(line: str, labels: Sequence[str], spoken: set[str]) -> Iterator[str]:
    """Several may share a line."""
    first, *rest = [line] if is_a_level(labels, line) else _BREAK.split(line)
    pieces = [first]
    for mark, piece in zip(rest[::2], rest[1::2], strict=True):
        before = _NUMBERING.sub("", pieces[-1], count=1).strip()
        is_whole = before.count("(") == before.count(")") and re.search(r"\S[\s=]+\S", before)
        has_ended = is_whole and (mark == ";" or _ends_in_its_number(before, spoken))
        if has_ended or (mark == ";" and is_a_level(labels, before)):
            pieces.append(piece)
        else:
            pieces[-1] += mark + piece
    for piece in pieces:
        if statement := _NUMBERING.sub("", piece, count=1).strip(" |"):
            yield statement


def _ends_in_its_number(text: str, labels: set[str]) -> bool:
    if "=" in text:
        return bool(readings(text)) and not _HEIGHT_FIRST.fullmatch(text)
    last = re.search(r"(\S*)[\s:>@]+([0-9][0-9.,]*)$", text)
    return bool(last and not labels & {last[2], last[0].lower()} and not _HEIGHT_FIRST.fullmatch(text))


def _in_usual_order(statement: str) -> str:
    """The names, then the number, and no remark."""
    first = _HEIGHT_FIRST.fullmatch(statement)
    return f"{first[2]} at {first[1]}" if first and first[2] else _REMARK.sub("", statement)


def _readings_of(statement: str) -> Iterator[tuple[str, str]]:
    """Each way to part the names from the number, and then the names alone."""
    names, equals, value = statement.partition("=")
    if equals and readings(value):
        yield from ((side, value.rpartition("=")[2].strip()) for side in (_SYMBOL_D.sub("", names), names))
        return
    for gap in re.finditer(r"[\s,;:|@]+", statement):
        value = statement[gap.end() :]
        yield from ((statement[: gap.start()], text) for text in (value, value.strip("()[]")) if readings(text))
    yield statement, ""


def _add_statement(
    work: WrittenWork, statement: str, as_written: str, spoken: set[str], cell_start: re.Pattern[str]
) -> Pair:
    labels = work.problem.labels
    cell = cell_start.match(statement)
    body = statement[cell.end() :] if cell else statement
    first = re.match(r"([0-9]+)[\s:,;]+", body)
    if first and not names_points(labels, first[1]) and not any(label.startswith(first[1]) for label in labels):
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
        said = next((scale for scale, symbol in _SYMBOLS.items() if symbol.match(statement)), "")
        work.add("cell" if cell else "merge", pair, value, as_written, said)
        return pair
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
        _make_the_merges_implied(work, named, is_cell=cell_value is not None)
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


def _make_the_merges_implied(work: WrittenWork, named: list[Mention], *, is_cell: bool) -> None:
    """'AB CD' says that A and B have merged. 'A, B and C' does not say which two went first."""
    points = [point for point, _ in named]
    split = max(range(1, len(named)), key=lambda at: (named[at].gap, -abs(2 * at - len(named))))
    sides = [list(dict.fromkeys(map(work.route.holder, side))) for side in (points[:split], points[split:])]
    inner = max(gap for at, (_, gap) in enumerate(named) if at not in (0, split))
    if is_cell or inner <= 1 or inner < named[split].gap == BRACKET:
        if named[split].gap > 1 and all(len(side) <= 2 for side in sides) and not set(sides[0]) & set(sides[1]):
            work.imply(work.join(sides))
    elif len(set(points)) == len(points):
        work.join([list(dict.fromkeys(map(work.route.holder, points)))])
