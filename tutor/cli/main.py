"""The entry point. Only the command that is run gets imported."""

import argparse
import errno
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from tutor.refusal import Refusal
from tutor.text import capitalised

COMMANDS = {
    "replay": "step through a clustering, one merge at a time",
    "quiz": "do the steps yourself, and have each slip named",
    "play": "move the points, and watch the tree follow",
    "learn": "take the course, or a lecturer's own lessons",
    "practice": "drill what you get wrong and what is due",
    "progress": "show lessons done, mastery and recurring mistakes",
    "formulas": "print the one-page formula sheet",
    "solve": "print the worked solution, or export it",
    "check": "mark work that was done on paper",
    "identify": "say which method gave a book's answer",
    "compare": "set the linkages side by side",
    "generate": "make a fresh problem as CSV",
    "datasets": "list the bundled datasets",
    "worksheet": "make a different homework for each student, with keys",
    "grade": "mark a class's hand-ins",
    "site": "build the whole tutor as a web site, with nothing to install",
    "lint": "check a folder of your own lessons",
}
_ABOUT = "Learn hierarchical clustering one merge at a time. With no command, this opens the home screen."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{capitalised(message)}. See `{self.prog} --help`.")


def parser_for(command: str | None) -> argparse.ArgumentParser:
    raw = argparse.RawDescriptionHelpFormatter
    if command is None:
        listing = "".join(f"  {name:<10} {words}\n" for name, words in COMMANDS.items())
        epilog = f"commands:\n{listing}\nexample:\n  linkage-tutor replay five-points --linkage single"
        parser = _Parser("linkage-tutor", "%(prog)s [COMMAND] [OPTIONS]", _ABOUT, epilog, formatter_class=raw)
        parser.add_argument("--version", action="store_true", help="print the version")
    else:
        epilog = "".join(f"\n  linkage-tutor {command} {line}".rstrip(" ") for line in _module(command).EXAMPLES)
        parser = _Parser(
            f"linkage-tutor {command}",
            None,
            f"{COMMANDS[command].capitalize()}.",
            f"examples:{epilog}",
            formatter_class=raw,
        )
    _module(command).configure(parser)
    return parser


def _module(command: str | None) -> ModuleType:
    return import_module(f"tutor.cli.{command or 'home'}")


def main(arguments: Sequence[str]) -> int:
    """0 is done, 1 is work with mistakes, 2 is bad input or usage."""
    try:
        command = arguments[0] if arguments and not arguments[0].startswith("-") else None
        if command and command not in COMMANDS:
            raise Refusal(f"There is no command {command!r}. The commands are {', '.join(COMMANDS)}.")
        options = parser_for(command).parse_args(arguments[bool(command) :])
        status: int = _module(command).run(options) or 0
        sys.stdout.flush()
    except Refusal as refusal:
        message = "".join(char if char.isprintable() else " " for char in str(refusal))
        print(f"linkage-tutor: {message}", file=sys.stderr)
        return 2
    return status


def run() -> NoReturn:
    # Importing makes many objects and no garbage, so collecting during it is time lost.
    gc.set_threshold(200_000, 50, 100)
    # Beautiful Soup only decodes files here. Its optional CSS selectors would add a sixth to a short command.
    sys.modules["soupsieve"] = None  # type: ignore[assignment]
    warnings.filterwarnings("ignore", "The soupsieve package")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = main(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        # The reader has closed the pipe. Windows calls that an invalid argument, and names no file.
        if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:
            raise
        status = 0
    with suppress(OSError):
        sys.stdout.flush()
    # All is written and committed by now; taking NumPy apart would add a tenth to a short command.
    os._exit(status)
