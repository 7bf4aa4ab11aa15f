from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from tutor.cli.launch import add_screen_options, launch
from tutor.cli.options import add_data, problem_from
from tutor.cli.output import json_text
from tutor.clustering.scores import Agreement, Score, Undefined
from tutor.explain import panels
from tutor.explain.comparison import MEASURES, Comparison, compare
from tutor.explain.cut import cophenetic_sheet
from tutor.explain.problem import PENCIL
from tutor.export.data import input_json
from tutor.views.board import Looking, draw_board
from tutor.views.plain_text import WIDTH, figure_text, print_lines, texts, wrapped_text

EXAMPLES = ["bridge --k 2", "moons --screen", "us-arrests --scale z --k 3 --format json"]


def configure(parser: ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument("--k", type=int, metavar="N", help="default: the number of known classes, or 2")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--screen", action="store_true", help="open it in the full-screen app")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    problem = problem_from(options)
    if options.screen:
        return launch(options, "compare", problem, options.k)
    comparison = compare(problem, options.k)
    if options.format == "json":
        print(json_text(_document(comparison)), end="")
    else:
        print_lines(_text(comparison))
    return 0


def _text(comparison: Comparison) -> Iterator[str]:
    problem = comparison.problem
    yield f"{problem.data.name} · {problem.in_use(problem.asked, method=False)}"
    yield from (*wrapped_text(" ".join(problem.notes)), "", *wrapped_text(comparison.sentence()), "")
    for some in comparison.galleries():
        for row, height in (
            ([*map(comparison.tree, some)], min(problem.n, PENCIL) + 4),
            (comparison.all_points(some), 9),
        ):
            yield from texts(draw_board([row], WIDTH + 1, height, Looking())[0]) if row else ()
    yield ""
    figures = [*comparison.truth_tables(), comparison.score_table(), *map(comparison.agreement_table, MEASURES)]
    if problem.n <= PENCIL:
        figures += [panels.first_sheet(problem), cophenetic_sheet(problem)]
    for figure in figures:
        yield from figure_text(figure)


def _numbers(scores: dict[str, Score]) -> dict[str, Any]:
    reasons = {name: score.why for name, score in scores.items() if isinstance(score, Undefined)}
    return {name: None if name in reasons else score for name, score in scores.items()} | (
        {"undefined": reasons} if reasons else {}
    )


def _measures(agreement: Agreement) -> dict[str, Any]:
    return _numbers({measure: getattr(agreement, measure) for measure in MEASURES})


def _document(comparison: Comparison) -> dict[str, Any]:
    linkages = {}
    for entrant in comparison.entrants:
        name, truth = entrant.name, comparison.with_truth(entrant.name)
        linkages[name] = _numbers(comparison.scores[name]) | {
            "sizes": comparison.sizes(name),
            "seconds": entrant.seconds,
            "truth": _measures(truth) if truth else None,
            "agreement": {
                other.name: _measures(comparison.agreement(name, other.name)) for other in comparison.entrants
            },
        }
    parting = None if comparison.parting is None else comparison.parting + 1
    return {
        "input": input_json(comparison.problem),
        "k": comparison.k,
        "first_difference": parting,
        "linkages": linkages,
    }
