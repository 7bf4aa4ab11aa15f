from argparse import ArgumentParser, Namespace
from pathlib import Path

from tutor.cli.launch import add_screen_options, sit
from tutor.course.content import Course
from tutor.course.progress import Progress
from tutor.course.standing import next_item
from tutor.course.studying import study

EXAMPLES = ["", "--list", "ward --plain", "my-lessons", "my-lessons 2"]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "first",
        nargs="?",
        metavar="LESSON",
        help="a lesson's name or number, an exercise's name, or a folder of your own; default: where you stopped",
    )
    parser.add_argument("second", nargs="?", metavar="LESSON", help="after a folder: which of its lessons")
    parser.add_argument("--list", action="store_true", help="list the lessons and exercises")
    add_screen_options(parser, plain=True)


def run(options: Namespace) -> int:
    folder = Path(options.first or "")
    is_own = bool(options.second) or (bool(options.first) and folder.is_dir() and bool(Course(folder, "").paths))
    course = Course.in_folder(folder) if is_own else Course.bundled()
    name, progress = options.second if is_own else options.first, Progress(course.name)
    item = None if options.list else course.find(name) if name else next_item(course, progress)
    if item:
        return sit(options, study(course, item, progress), course)
    marks = dict.fromkeys(progress.finished(), "✓") | dict.fromkeys(progress.only_read(), "○")
    for kind in ("lesson", "exercise"):
        for number, item in enumerate(course.of_kind(kind), 1):
            label = item.pages[0].level or number
            print(f"{marks.get(item.key, ' ')} {label:>6}  {item.name:<26} {item.title}")
    if not options.list:
        print("\nNo lesson is left unfinished. Name one of these, or try `linkage-tutor practice`.")
    return 0
