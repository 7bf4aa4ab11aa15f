"""Every printed sum is worked out again from its printed text, in exact decimals, as on a calculator."""

import random
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

import pytest

from tests.problems import bundled, of_points
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.metrics import METRICS
from tutor.data.bundled import catalogue
from tutor.explain.figures import Working, equation
from tutor.explain.panels import true_worker
from tutor.explain.solution import solution

_NUMBER = r"[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?"
_SUM = re.compile(rf"((?:max|min|[-−+·/√²()|,e0-9.½⅓⅔¼¾ ])+) = (−?{_NUMBER})")
_GLYPHS = {"½": "(1/2)", "⅓": "(1/3)", "⅔": "(2/3)", "¼": "(1/4)", "¾": "(3/4)", "−": "-", "·": "*", "²": "**2"}


def calculated(text):
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", re.sub(rf"√({_NUMBER})", r"√(\1)", text))
    text = re.sub(_NUMBER, r"D('\g<0>')", text.translate(str.maketrans(_GLYPHS))).replace("√", "D.sqrt")
    with localcontext(prec=60):
        return eval(text, {"D": Decimal})


def false_sums(lines, decimals):
    """Those that a calculator contradicts, and how many were tried."""
    false, tried = [], 0
    for line in lines:
        for sums, result in _SUM.findall(re.sub(r"(d²?|s|ΔSSE)\(([^()]|\([^()]*\))*\)|^[^:]*:", "#", line)):
            if re.search(r"[-−+·/√²|]|max|min", sums.strip()[1:]) and "…" not in line:
                printed = Decimal(result.replace("−", "-"))
                # An exact result drops its zeros, but must still hold at the decimals in use.
                last = min(printed.as_tuple().exponent, -decimals if abs(printed) < 1e9 else printed.adjusted() - 2)
                found = calculated(sums.strip()) * (1 + Decimal("1e-40"))
                tried += 1
                if found.quantize(Decimal(1).scaleb(last), ROUND_HALF_UP) != printed:
                    false.append(f"{line} (a calculator gives {found:.10g})")
    return false, tried


def printed_lines(problem):
    for _, text, figures in solution(problem):
        yield from text.split(". ")
        yield from (equation(step) for figure in figures if isinstance(figure, Working) for step in figure.steps)
    if not problem.settings.divisive:
        yield from (equation(step) for point in range(1, problem.n) for step in true_worker(problem).origin((0, point)))


def random_problem(seed):
    draw = random.Random(seed)
    linkage = list(LINKAGES)[seed % 7]
    unit, columns = draw.choice([1, 1, 0.1, 0.37, 0.005, 1e-4, 1234.5, 1e6]), draw.randint(1, 4)
    points = [[draw.randint(-5, 6) * unit for _ in range(columns)] for _ in range(draw.randint(3, 7))]
    heights = draw.choice(["plain", "plain", "half", "squared", "similarity", *LINKAGES[linkage].other_scales])
    return of_points(
        points,
        linkage=linkage,
        heights=heights,
        scale=draw.choice(["none", "none", "z"]),
        decimals=draw.choice([None, None, 0, 1, 3]),
        divisive=seed % 11 == 0 and heights in ("plain", "half"),
    )


@pytest.mark.parametrize("first_seed", range(0, 280, 70))
def test_every_printed_sum_holds_on_random_problems_full_of_ties(first_seed):
    tried = 0
    for problem in map(random_problem, range(first_seed, first_seed + 70)):
        false, count = false_sums(printed_lines(problem), problem.numbers(0).decimals)
        tried += count
        assert false == []
    assert tried > 1000


@pytest.mark.parametrize("linkage", LINKAGES)
def test_every_printed_sum_holds_on_the_bundled_data(linkage):
    suited = [name for name in catalogue() if LINKAGES[linkage] in bundled(name).linkages]
    for problem in (bundled(name, linkage=linkage) for name in suited):
        if problem.n <= 15:
            assert false_sums(printed_lines(problem), problem.numbers(0).decimals)[0] == []


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("heights", ["plain", "squared", "similarity"])
def test_every_metrics_working_holds(metric, heights):
    draw = random.Random(metric)
    points = [[1, 0, *(draw.randint(0, 1) for _ in range(3))] for _ in range(6)]
    if metric not in ("jaccard", "hamming"):
        points = [[draw.uniform(0 if metric == "braycurtis" else -9, 9) for _ in range(3)] for _ in range(6)]
    problem = of_points(points, metric=metric, heights=heights)
    false, tried = false_sums(printed_lines(problem), problem.numbers(0).decimals)
    assert (false, tried > 5) == ([], True)


def test_the_calculator_catches_a_false_sum():
    assert false_sums(["(2·0.23 + 1·0.37) / 3 = 0.27", "√((2·0.13 + 6²) / 3) = 3.48"], 2) == (
        ["(2·0.23 + 1·0.37) / 3 = 0.27 (a calculator gives 0.2766666667)"],
        2,
    )


def test_operands_get_only_the_digits_that_they_need_and_squares_stay_exact():
    assert "(2·0.225 + 1·0.37) / 3 = 0.27" in printed_lines(bundled("tan-six", linkage="average"))
    lines = list(printed_lines(bundled("warehouses", linkage="ward")))
    assert "√((2·0.13 + 2·0.5 − 1·0.13) / 3) = 0.61" in lines
    assert "SSE after, less before: 0.253 − (0.065 + 0) = 0.19" in lines
