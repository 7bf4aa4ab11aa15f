from argparse import ArgumentParser, Namespace

from tutor.cli.launch import add_screen_options, launch
from tutor.cli.options import add_data, add_divisive, add_given, problem_from

EXAMPLES = ["five-points", "my-data.csv --linkage ward --scale z", "five-bacteria --linkage average --present"]


def configure(parser: ArgumentParser) -> None:
    add_data(parser)
    add_divisive(parser)
    add_given(parser)
    parser.add_argument("--present", action="store_true", help="for a projector: predict, then reveal")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    return launch(options, "presentation" if options.present else "replay", problem_from(options))
