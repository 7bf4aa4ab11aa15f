from argparse import ArgumentParser, Namespace
from pathlib import Path

from tutor.cli.launch import add_screen_options, sit
from tutor.course.content import Course
from tutor.course.progress import Progress
from tutor.course.revision import ROUNDS

EXAMPLES = ["", "--exam", "--check", "my-lessons --plain"]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="take the cards from your own lessons")
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--exam", action="store_true", help="sit a mock exam, marked at the end")
    kinds.add_argument("--check", action="store_true", help="a ten-minute check of each skill, ending in a plan")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same problems")
    add_screen_options(parser, plain=True)


def run(options: Namespace) -> int:
    course = Course.in_folder(options.folder) if options.folder else Course.bundled()
    start = ROUNDS["check" if options.check else "mock" if options.exam else "practice"]
    return sit(options, start(course, Progress(course.name), options.seed), course)
