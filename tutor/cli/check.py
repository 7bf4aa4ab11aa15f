from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from tutor.cli.options import add_data, content_from, problem_from
from tutor.cli.output import json_text, print_lines
from tutor.export.data import input_json
from tutor.export.methods import method_json
from tutor.marking.claims import is_heights_alone
from tutor.marking.reading_work import read_work
from tutor.marking.reports import Checked
from tutor.refusal import Refusal
from tutor.views.plain_text import wrapped_text

EXAMPLES = [
    "unequal-sizes work.txt --linkage average",
    "four-dots 'A B 1; C D 2; AB CD 7'",
    "my-data.csv - --format json",
]


def configure(parser: ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument(
        "work", metavar="WORK", help="lines such as A B 2 and d(AB, C) = 6, SciPy's Z or Newick: a file, the text, or -"
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace) -> int:
    content = content_from(options, options.work)
    problem = problem_from(options)
    if is_heights_alone(problem, content):
        raise Refusal("These are heights without their merges. `linkage-tutor identify` says which method gives them.")
    checked = Checked(problem, read_work(problem, content))
    if options.format == "json":
        lines = [
            {"verdict": v.kind, "expected": v.expected, "mistakes": v.mistakes, "sure": v.is_sure, "message": v.words}
            for v in checked.verdicts
        ]
        right_under = method_json(problem, checked.right_under) if checked.right_under else None
        document = {
            "correct": not checked.slips,
            "right_under": right_under,
            "lines": lines,
            "input": input_json(problem),
        }
        print(json_text(document), end="")
    else:
        print_lines(_report(checked))
    return 1 if checked.slips else 0


def _report(checked: Checked) -> Iterator[str]:
    problem = checked.problem
    if method := checked.right_under:
        yield from wrapped_text(f"{checked.other_settings()} If that is what was set, check it with:")
        yield from (f"  {method.options(problem)}", "")
    yield f"{problem.data.name} · {problem.in_use(problem.asked)}"
    yield from (*wrapped_text(" ".join(problem.notes)), "")
    for number, (line, verdict) in enumerate(zip(checked.work.lines, checked.verdicts, strict=True), 1):
        first = "   ← the first slip" if number in checked.slips[:1] else ""
        yield f"{number:>3} {'✓' if verdict.credited else '✗'} {verdict.kind:<10} {line.text}{first}"
        yield from (f"{'':6}{text}" for text in wrapped_text(checked.comment(number - 1), 72))
    yield from ("", *wrapped_text(checked.conclusion()))
