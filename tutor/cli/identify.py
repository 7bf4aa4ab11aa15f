from argparse import ArgumentParser, Namespace

from tutor.cli.options import add_data, content_from, problem_from
from tutor.cli.output import json_text
from tutor.export.data import input_json
from tutor.export.methods import method_json
from tutor.export.verdicts import identify_report
from tutor.marking.claims import read_claim
from tutor.marking.identify import Identification
from tutor.views.plain_text import print_lines

EXAMPLES = [
    "five-bacteria '8.5, 11, 14, 17.5'",
    "my-data.csv book.nwk --linkage average",
    "my-data.csv z.txt --format json",
]


def configure(parser: ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument(
        "answer",
        metavar="ANSWER",
        help="heights in any order, merges, SciPy's Z, R's merge and height, or Newick: a file, the text, or -",
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace) -> int:
    content = content_from(options, options.answer)
    problem = problem_from(options)
    found = Identification(problem, read_claim(problem, content))
    if options.format == "json":
        matches = [method_json(problem, method) for method in found.matches]
        nearest = None if matches else method_json(problem, found.nearest)
        print(json_text({"matches": matches, "nearest": nearest, "input": input_json(problem)}), end="")
    else:
        print_lines(identify_report(found))
    return 0 if found.matches else 1
