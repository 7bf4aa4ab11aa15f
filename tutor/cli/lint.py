from argparse import ArgumentParser, Namespace
from pathlib import Path

from tutor.course.content import Course
from tutor.course.lint import lint
from tutor.text import counted, in_prose

EXAMPLES = ["my-lessons"]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a folder of .toml lessons and .csv datasets")


def run(options: Namespace) -> int:
    faults, checked = lint(Course.in_folder(options.folder))
    if faults:
        print(*faults, f"{counted(len(faults), 'fault')}.", sep="\n")
        return 1
    print(f"No faults in {in_prose([counted(count, kind) for kind, count in checked.items()])}.")
    return 0
