from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from tutor.cli.output import write_file
from tutor.course import standing
from tutor.course.content import Course
from tutor.course.progress import Progress
from tutor.course.transfer import load_progress
from tutor.refusal import Refusal
from tutor.views.plain_text import figure_text, print_lines

EXAMPLES = ["", "--load progress.sqlite", "--reset"]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="count the lessons of your own folder")
    parser.add_argument("--reset", action="store_true", help="erase all progress, after asking")
    parser.add_argument("--save", type=Path, metavar="FILE", help="write a copy, for a browser or another computer")
    parser.add_argument("--load", type=Path, metavar="FILE", help="add the progress that is in such a copy")


def run(options: Namespace) -> None:
    course = Course.in_folder(options.folder) if options.folder else Course.bundled()
    progress = Progress(course.name)
    if options.reset:
        _reset(progress)
        return
    if options.load:
        print(load_progress(progress.store, options.load))
    if options.save:
        if progress.store.trouble:
            raise Refusal(progress.store.trouble)
        if options.save.exists():
            raise Refusal(f"{options.save} exists already. Choose another name.")
        write_file(options.save, progress.store.path.read_bytes())
    following = standing.next_item(course, progress)
    print_lines([standing.tally(course, progress), *([f"Next: {following.title}"] if following else []), ""])
    print_lines([*figure_text(standing.mastery_bars(progress)), *figure_text(standing.recurring_mistakes(progress))])
    print(progress.store.trouble or f"Kept in {progress.store.path}")


def _reset(progress: Progress) -> None:
    if progress.store.trouble:
        raise Refusal(f"{progress.store.trouble} To start afresh, move it away yourself.")
    answer = ""
    with suppress(EOFError):
        answer = input("Type reset to erase all your progress: ")
    if confirmed := answer.strip().lower() == "reset":
        progress.reset()
    print("Your progress is erased." if confirmed else "Nothing was erased.")
