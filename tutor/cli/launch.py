"""Opening the full-screen app."""

import os
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from tutor.refusal import Refusal
from tutor.text import clean
lazy from tutor.app.destinations import screen_named
lazy from tutor.app.main import TutorApp
lazy from tutor.app.plain import PlainFront
lazy from tutor.course.activities import Activity
lazy from tutor.course.content import Course


def add_screen_options(parser: ArgumentParser, *, plain: bool = False) -> None:
    parser.add_argument("--theme", choices=("dark", "light"), default="dark", help="default: dark")
    if plain:
        parser.add_argument("--plain", action="store_true", help="line by line, for screen readers and pipes")


def has_screen() -> bool:
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def wants_plain(options: Namespace) -> bool:
    return options.plain or not has_screen() or not (sys.stdin.isatty() or getattr(options, "data", None) == "-")


def keyboard() -> None:
    """When the data came down a pipe, the keys must still come from the terminal."""
    if not sys.stdin.isatty():
        try:
            os.dup2(os.open("CONIN$" if os.name == "nt" else "/dev/tty", os.O_RDWR), 0)
        except OSError:
            raise Refusal("Standard input is not a keyboard, and there is no terminal to read keys from.") from None


def launch(options: Namespace, screen: str, *arguments: object, course: Course | None = None) -> int:
    if not has_screen():
        raise Refusal(
            "This needs a terminal. For text, use `linkage-tutor solve DATA`, or --plain where it is offered."
        )
    keyboard()
    app = TutorApp(lambda: screen_named(screen, *arguments), options.theme, course)
    app.run()
    return (_part(*app.parting()) if app.parting else 0) or app.return_code or 0


def _part(words: str, is_well: bool) -> int:
    if words:
        print(words, file=sys.stdout if is_well else sys.stderr)
    return 0 if is_well else 2


def _read(prompt: str) -> str | None:
    """None at the end of the input."""
    try:
        line = input(prompt)
    except EOFError:
        print()
        return None
    if not sys.stdin.isatty():  # a transcript shows what was answered
        print(clean(line[:200]))
    return line


def sit(options: Namespace, activity: Activity, course: Course | None = None) -> int:
    if not wants_plain(options):
        return launch(options, "sitting", activity, course=course)
    if getattr(options, "data", None) == "-":
        keyboard()
    front = PlainFront(activity, course, is_piped=not sys.stdin.isatty())
    try:
        dialogue, line = front.dialogue(), None
        with suppress(StopIteration):
            while True:
                line = _read(dialogue.send(line))
    finally:
        words, is_well = front.activity.parting()
        status = _part("" if is_well and front.activity.sitting.is_over else words, is_well)  # it has just been said
    return status
