"""Work typed as people write it: A B 3, merge AB and C at 9.5, d(AB, C) = 9.5."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise

from tutor.clustering.arrays import Pair
from tutor.explain.problem import Problem
from tutor.marking.listings import HEIGHT_WORD, Listing
from tutor.marking.paper import ordered
from tutor.marking.typed_names import mentions, names_points
from tutor.marking.typed_numbers import readings
from tutor.marking.work_levels import Levels, are_plainly_levels, listings_among
from tutor.marking.work_statements import CELL_NAME, in_usual_order, statements_in
from tutor.marking.written_work import WrittenWork
from tutor.refusal import Refusal

_HOW_TO_WRITE = "Write a merge as A B 2, a cell as d(A+B, C) = 6, or a level as h = 2: {A,B}, {C}, {D}."
_MOST_UNREAD = 10_000
"""So many characters are not a few titles, and a line that fails is the slowest to read."""

_CELL = re.compile(
    rf"(?i)cell\b|{CELL_NAME}|(?:the )?distance (?:from|between)\b|(?!.*\b(?:merg|join|link|add))(?=[^=]* to [^=]*=)"
)
_CELL_OR_EQUATION = re.compile(rf"{_CELL.pattern}|(?!.*\b(?:merg|join|link|add|fus|at\b|h\b|height))(?=.*=)")
_SYMBOLS = {"squared": re.compile(r"(?i)d(?:²|\^2|2) ?[(\[]"), "similarity": re.compile(r"(?i)s(?:im)? ?[(\[]")}
_WORDS = re.compile(
    r"(?i)\b(?:then|first|next|finally|merge[sd]?|merging|join(?:s|ed)?|fuse[sd]?|link(?:s|ed)?|clusters?|at|an?|the|of|u|"
    r"into|is|are|so|we|smallest|min|minimum|δ?sse|height|level|distance|dist|similarity|together)\b"
    r"|[-=]+>|[→⇒@:=*]|\bh ?$"
)
_SYMBOL_D = re.compile(r"(?:[\s,]d|\(\s*[dD])\s*$")
_HEIGHT_IS = re.compile(rf"{HEIGHT_WORD} ?=")
_THE_LAST = re.compile(
    r"(?i)(?=.*\b(?:all|everything|final|finally|last|remaining|root)\b)"
    r"(?!.*(?:\bk\b|[0-9] (?:clusters?|groups?|points?)))[^0-9]*([0-9]+(?:\.[0-9]+)?)[^0-9]*"
)
_LAST_AND = re.compile(r"(?i) and (?!.* and )")
_NAMING = re.compile(r"(?![hd] ?= ?[0-9])([^\W\d]\w{0,5}) ?= ?([^=]*[+,∪][^=]*)")


def from_sentences(problem: Problem, text: str) -> WrittenWork:
    """A line that can be a merge is one, unless the work can be followed only if it is a level, or a cell."""
    statements = statements_in(problem.labels, text)
    listings = listings_among(problem.labels, [statement for _, statement in statements])
    certain = listings if are_plainly_levels(list(listings.values())) else {}
    read = partial(_read, problem, statements)
    try:
        work = read(certain, _CELL)
    except Refusal:
        as_levels = [(listings, _CELL, False)] if listings != certain else []
        for way in (*as_levels, (certain, _CELL_OR_EQUATION, False), (listings, _CELL, True)):
            with suppress(Refusal):
                return read(*way)
        raise
    if not certain and any(statement[:40] in work.skipped for statement in list(listings)[1:]):
        with suppress(Refusal):
            return read(listings, _CELL)
    return work


def _read(
    problem: Problem,
    statements: list[tuple[str, str]],
    listings: Mapping[str, Listing],
    cell_start: re.Pattern[str],
    has_afterword: bool = False,
) -> WrittenWork:
    """A line with no number and no name is a heading. An afterword is whatever follows the finished tree."""
    work, nicknames, last_fault, unread = WrittenWork(problem), dict[str, str](), "", 0
    levels = Levels(work, [statement for _, statement in statements], listings)
    spoken = {label.lower() for label in problem.labels}
    for where, statement in statements:
        naming, merges = _NAMING.fullmatch(statement), len(work.route.merges)
        nickname, body = naming.groups() if naming and not names_points(problem.labels, naming[1]) else ("", statement)
        try:
            if not levels.enter(statement):
                body = re.sub(r"\w+", lambda word: nicknames.get(word[0], word[0]), body)
                _add_statement(work, in_usual_order(body), statement, spoken, cell_start)
        except Refusal as refusal:
            fault, unread = f"{where} the work, '{statement[:40]}': {refusal}", unread + len(statement)
            is_work = not (has_afterword and work.route.is_finished) and _looks_like_work(work, statement)
            if is_work or statement in levels or unread > _MOST_UNREAD:
                raise Refusal(fault) from None
            if re.search(r"[0-9]", statement) or _has_a_name(problem.labels, statement):
                work.skipped.append(statement[:40])
                last_fault = fault
        if nickname and len(work.route.merges) > merges and not (statement in levels and body[0].isdigit()):
            nicknames[nickname] = work.route.pair_text(work.route.merges[-1], problem.labels).replace(" | ", "+")
    levels.judge_cuts()
    if not work.lines:
        raise Refusal(f"The work has no merge or cell lines. {last_fault or _HOW_TO_WRITE}")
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


def _readings_of(statement: str) -> Iterator[tuple[str, str]]:
    """Each way to part the names from the number, and then the names alone."""
    names, equals, value = statement.partition("=")
    if value.count(")") > value.count("(") or value.count("]") > value.count("["):  # A B (height = 3)
        value = value.rstrip(")]")
    if equals and readings(value):
        yield from ((side, value.rpartition("=")[2].strip()) for side in (_SYMBOL_D.sub("", names), names))
        return
    for gap in re.finditer(r"[\s,;:|@]+", statement):
        value = statement[gap.end() :]
        yield from ((statement[: gap.start()], text) for text in (value, value.strip("()[]")) if readings(text))
    yield statement, ""


def _add_statement(
    work: WrittenWork, statement: str, as_written: str, spoken: set[str], cell_start: re.Pattern[str]
) -> None:
    labels = work.problem.labels
    is_point_d = statement[:2].lower() == "d " and "d" in spoken and "=" not in _HEIGHT_IS.sub("", statement)
    cell = None if is_point_d else cell_start.match(statement)
    body = statement[cell.end() :] if cell else statement
    if first := re.match(r"([0-9]+)[\s:,;]+", body):
        may_be_a_name = names_points(labels, first[1]) or any(label.startswith(first[1]) for label in labels)
        if not may_be_a_name or ": " in first[0]:
            body = body[first.end() :]  # the line's own number
    faults = []
    ways = [(_without_words(names, spoken), value) for names, value in _readings_of(body)]
    if _ends_in_a_cluster(work, *ways[-1]):
        ways = ways[-1:]
    for names, value in ways:
        try:
            pair = _pair_named(work, names, value if cell else None)
        except Refusal as refusal:
            faults.append(refusal)
            continue
        if cell and not value:
            raise Refusal("A cell needs its number.")
        said = next((scale for scale, symbol in _SYMBOLS.items() if symbol.match(statement)), "")
        work.add("cell" if cell else "merge", pair, value, as_written, said)
        return
    last, remaining = _THE_LAST.fullmatch(statement), work.route.clusters
    if not last or len(remaining) != 2 or _has_a_name(labels, statement):
        raise faults[0]
    work.add("merge", (remaining[0], remaining[1]), last[1], as_written)


def _without_words(text: str, spoken: set[str]) -> str:
    return _WORDS.sub(lambda word: word[0] if word[0].lower() in spoken else " ", text)


def _ends_in_a_cluster(work: WrittenWork, names: str, value: str) -> bool:
    """Where points are numerals, (1,3) is a cluster before it is 1.3."""
    is_bracketed = not value and re.search(r"(?:[({][^ ]+,[^ ]+|\S ?[({][0-9]+(?:,? [0-9]+)+)[)}]$", names)
    return bool(is_bracketed and names_points(work.problem.labels, names) and len(work.holders(names)) == 2)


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
        _make_the_merges_implied(work, names, is_cell=cell_value is not None)
        holders = work.holders(names)
    if len(holders) > 2:
        raise Refusal("It names more than two clusters. Is a merge missing before it?")
    if len(holders) < 2:
        raise Refusal(
            f"These are already in the same cluster. {_HOW_TO_WRITE}"
            if len(points) > 1
            else f"It needs two clusters. {_HOW_TO_WRITE}"
        )
    return holders[0], holders[1]


def _make_the_merges_implied(work: WrittenWork, names: str, *, is_cell: bool) -> None:
    """'AB CD' says that A and B have merged. 'A, B and C' does not say which two went first."""
    route, named = work.route, mentions(work.problem.labels, names)
    points = [point for point, _ in named]
    as_a_list = mentions(work.problem.labels, _LAST_AND.sub(", ", names)) if "," in names else named
    gaps = {
        after.gap for before, after in pairwise(as_a_list) if route.holder(before.point) != route.holder(after.point)
    }
    if not is_cell and len(gaps) == 1 and min(gaps) > 1 and len(set(points)) == len(points):
        work.join([route.holders(points)])
        return
    split = max(range(1, len(named)), key=lambda at: (named[at].gap, -abs(2 * at - len(named))))
    sides = [route.holders(points[:split]), route.holders(points[split:])]
    if named[split].gap > 1 and all(len(side) <= 2 for side in sides) and not set(sides[0]) & set(sides[1]):
        work.imply(work.join(sides))
