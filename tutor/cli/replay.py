from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from tutor.cli.launch import add_screen_options, launch
from tutor.cli.options import add_data, add_divisive, problem_from

if TYPE_CHECKING:
    from tutor.app.screen import PageScreen

EXAMPLES = ["five-points", "my-data.csv --linkage ward --scale z", "five-bacteria --linkage average --present"]


def configure(parser: ArgumentParser) -> None:
    add_data(parser)
    add_divisive(parser)
    parser.add_argument("--present", action="store_true", help="for a projector: predict, then reveal")
    add_screen_options(parser)


def run(options: Namespace) -> int:
    problem = problem_from(options)

    def first() -> "PageScreen":
        from tutor.app.replay import replay_screen

        screen = replay_screen(problem)
        return screen.presenting() if options.present else screen

    return launch(options, first)
