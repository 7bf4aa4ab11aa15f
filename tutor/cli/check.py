from argparse import ArgumentParser, Namespace

from tutor.cli.options import add_data, content_from, problem_from
from tutor.cli.output import json_text
from tutor.export.data import input_json
from tutor.export.methods import method_json
from tutor.export.verdicts import check_report, lines_json
from tutor.marking.claims import is_heights_alone
from tutor.marking.reading_work import read_work
from tutor.marking.reports import Checked
from tutor.refusal import Refusal
from tutor.views.plain_text import print_lines

EXAMPLES = [
    "unequal-sizes work.txt --linkage average",
    "four-dots 'A B 1; C D 2; AB CD 7'",
    "my-data.csv - --format json",
]


def configure(parser: ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument(
        "work",
        metavar="WORK",
        help="merges (A B 2), cells, cuts, SciPy's Z or Newick: a file, the text, or -",
    )
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace) -> int:
    content = content_from(options, options.work)
    problem = problem_from(options)
    if is_heights_alone(problem, content):
        raise Refusal("These are heights without their merges. `linkage-tutor identify` says which method gives them.")
    checked = Checked(problem, read_work(problem, content))
    if options.format == "json":
        right_under = method_json(problem, checked.right_under) if checked.right_under else None
        document = {
            "correct": not checked.slips,
            "right_under": right_under,
            "lines": lines_json(checked),
            "input": input_json(problem),
        }
        print(json_text(document), end="")
    else:
        print_lines(check_report(checked))
    return 1 if checked.slips else 0
