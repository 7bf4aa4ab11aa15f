from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from tutor.cli.output import tracked, write_file
from tutor.data.write import table_csv
from tutor.export.markdown import markdown
from tutor.homework.grading import grade
from tutor.homework.reports import gradebook, report
from tutor.views.plain_text import print_lines, sections_text

EXAMPLES = ["homework hand-ins", "homework hand-ins.zip --out marks"]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("pack", type=Path, metavar="PACK", help="the folder that `worksheet` made")
    parser.add_argument("hand_ins", type=Path, metavar="HANDINS", help="a folder or a zip of hand-in files")
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="where the gradebook and the report go (default: PACK)"
    )
    parser.add_argument("--force", action="store_true", help="replace an earlier gradebook and report")


def run(options: Namespace) -> None:
    marks = grade(options.pack, options.hand_ins, partial(tracked, words="Marking"))
    sections = report(marks)
    out = options.out or (options.pack if options.pack.is_dir() else options.pack.parent)
    # An earlier gradebook may hold the lecturer's own corrections, so marking again writes beside it.
    suffix, tries = "", 1
    while not options.force and ((out / f"gradebook{suffix}.csv").exists() or (out / f"report{suffix}.md").exists()):
        suffix = f"-{(tries := tries + 1)}"
    book, written = out / f"gradebook{suffix}.csv", out / f"report{suffix}.md"
    write_file(book, "\N{BYTE ORDER MARK}" + table_csv(gradebook(marks)))  # without the mark, Excel garbles names
    write_file(written, "\n".join(markdown(sections)))
    print_lines([*sections_text(sections), f"Written: {book} and {written}"])
