from argparse import ArgumentParser, Namespace

from tutor.course.formulas import formula_sheet
from tutor.views.draw import draw
from tutor.views.lines import Viewport
from tutor.views.plain_text import WIDTH, print_lines, texts

EXAMPLES = [""]


def configure(parser: ArgumentParser) -> None:
    """It has no options."""


def run(options: Namespace) -> int:
    for section in formula_sheet():
        print_lines([section.title, *(f"  {line}" for line in texts(draw(section, Viewport(WIDTH - 2)).lines)), ""])
    return 0
