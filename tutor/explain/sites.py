"""Aligned sequences on show: the alignment, and the working behind one distance, site by site."""

from fractions import Fraction

import numpy as np

from tutor.clustering.arrays import Pair
from tutor.clustering.sequences import GAP
from tutor.explain.expression import Constant, Expression, Logarithm, Operand, worked
from tutor.explain.figures import Line, Span, Step, Table, remark
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem
from tutor.explain.scales import distance_on
from tutor.text import counted, in_prose

_BLOCK = 10
_A_LINE = 30
_MOST_SHOWN = 120


def alignment_table(problem: Problem, follow: int = 0) -> Table:
    """A column for each ten sites. A long alignment is cut down to the sites that vary."""
    codes = problem.data.values
    varying = np.flatnonzero((codes != codes[0]).any(axis=0))
    is_whole = codes.shape[1] <= _MOST_SHOWN
    sites = np.arange(codes.shape[1]) if is_whole else varying[:_MOST_SHOWN]
    blocks = [sites[start : start + _BLOCK] for start in range(0, len(sites), _BLOCK)]

    def row(i: int) -> Line:
        letters = (codes[i, block].astype(np.uint8).tobytes().decode() for block in blocks)
        return [Span(problem.labels[i], "strong"), *(Span(text, "letters") for text in letters)]

    note = f"Of {codes.shape[1]:,} sites, {len(varying):,} vary; {len(sites)} of those are shown."
    header = ["site", *(str(block[0] + 1) for block in blocks)]
    width = min(48, max(map(len, [*problem.labels[:15], "site"])) + (_BLOCK + 2) * len(blocks) + 4)
    words = tuple(range(len(header)))
    return Table("Sequences", header, problem.n, row, "" if is_whole else note, follow, words, width)


def site_counts(problem: Problem, pair: Pair) -> tuple[int, int]:
    """How many sites differ, and how many are compared."""
    one, other = problem.data.values[list(pair)]
    compared = (one != GAP) & (other != GAP)
    return int((compared & (one != other)).sum()), int(compared.sum())


def site_by_site(problem: Problem, pair: Pair, numbers: Numbers) -> list[Step]:
    pair = min(pair), max(pair)
    differing, compared = site_counts(problem, pair)
    skipped = problem.data.values.shape[1] - compared
    count = f"{differing:,} of {counted(compared, 'site')} differ{'s' if differing == 1 else ''}"
    steps = [
        *_compared(problem, pair),
        remark(f"{count}; {skipped:,} with a gap left out." if skipped else f"{count}."),
    ]
    cell, metric = problem.scale.cell(float(problem.first[pair])), problem.settings.metric
    share: Expression = Constant(differing) / compared
    if metric == "jukes-cantor":
        p = Operand(differing / compared)
        steps.append(worked("p", share, p.number, Numbers(max(4, numbers.decimals))))
        distance = Constant(Fraction(-3, 4)) * Logarithm(1 - 4 * p / 3)
        return [*steps, worked("corrected", distance_on(problem.scale, distance), cell, numbers)]
    if metric == "differences":
        return [*steps, Step("count", [], numbers.text(cell))]
    return [*steps, worked("share", distance_on(problem.scale, share), cell, numbers)]


def _compared(problem: Problem, pair: Pair) -> list[Step]:
    codes = problem.data.values[list(pair)].astype(np.uint8)
    is_gap, differs = (codes == GAP).any(axis=0), codes[0] != codes[1]
    if codes.shape[1] > _MOST_SHOWN:
        sites = [
            f"{site + 1} ({chr(codes[0, site])}/{chr(codes[1, site])})" for site in np.flatnonzero(differs & ~is_gap)
        ]
        return [Step("differ at", [Span(in_prose(sites, 30) or "no site")])]
    marks = "".join(np.where(is_gap, "-", np.where(differs, "×", "·")))
    rows = [
        *((problem.labels[point], row.tobytes().decode()) for point, row in zip(pair, codes, strict=True)),
        ("differ", marks),
    ]
    return [
        Step(
            label,
            [
                Span(
                    " ".join(text[at : at + _BLOCK] for at in range(start, min(len(text), start + _A_LINE), _BLOCK)),
                    "letters",
                )
            ],
        )
        for start in range(0, len(marks), _A_LINE)
        for label, text in rows
    ]
