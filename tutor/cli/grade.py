from argparse import ArgumentParser, Namespace
from functools import partial
from itertools import count
from pathlib import Path

from tutor.cli.output import tracked, write_file
from tutor.data.write import table_csv
from tutor.export.markdown import markdown
from tutor.homework.grading import grade
from tutor.homework.reports import gradebook, report
from tutor.refusal import Refusal
from tutor.text import in_prose
from tutor.views.plain_text import print_lines, sections_text

EXAMPLES = ["homework hand-ins", "homework hand-ins.zip --out marks"]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("pack", type=Path, metavar="PACK", help="the folder that `worksheet` made")
    parser.add_argument("hand_ins", type=Path, metavar="HANDINS", help="a folder or a zip of hand-in files")
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="where the gradebook and the report go (default: PACK)"
    )
    parser.add_argument("--force", action="store_true", help="keep no earlier gradebook and report")


def _set_aside(paths: list[Path]) -> str:
    """An earlier gradebook may hold the lecturer's own corrections."""
    if not paths:
        return ""
    names = ([path.with_stem(f"{path.stem}-earlier-{number}") for path in paths] for number in count(1))
    free = next(copies for copies in names if not any(map(Path.exists, copies)))
    for path, copy in zip(paths, free, strict=True):
        try:
            path.rename(copy)
        except OSError as error:
            raise Refusal(f"{path} cannot be set aside: {error.strerror}. Is it open in another program?") from None
    return f"\nWhat was there is now {in_prose([copy.name for copy in free])}."


def run(options: Namespace) -> None:
    marks = grade(options.pack, options.hand_ins, partial(tracked, words="Marking"))
    sections = report(marks)
    out = options.out or (options.pack if options.pack.is_dir() else options.pack.parent)
    book, written = out / "gradebook.csv", out / "report.md"
    kept = "" if options.force else _set_aside([path for path in (book, written) if path.exists()])
    write_file(book, "\N{BYTE ORDER MARK}" + table_csv(gradebook(marks)))  # without the mark, Excel garbles names
    write_file(written, "\n".join(markdown(sections)))
    print_lines([*sections_text(sections), f"Written: {book} and {written}{kept}"])
