"""The options that every command with DATA shares."""

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import get_args

from tutor.data.dataset import Dataset, Kind, ReadOptions
from tutor.data.load import load, names_a_file, read_content
from tutor.explain.aliases import usual_name
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import CHOICES, Settings
from tutor.refusal import Refusal
lazy from tutor.marking.given_clusters import starting_from

_LONGEST_WORK = 2_000_000


def names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(",") if name.strip())


def add_data(parser: ArgumentParser, *, optional: str = "", many_linkages: bool = False) -> None:
    what = "a file, - for standard input, or a bundled dataset's name"
    parser.add_argument("data", metavar="DATA", nargs="?" if optional else None, help=what + optional)
    method = parser.add_argument_group("how to cluster")

    def choice(name: str, words: str, default: str | None) -> None:
        method.add_argument(
            f"--{name}",
            type=partial(usual_name, name),
            choices=CHOICES[name],
            default=default,
            metavar="NAME",
            help=f"{', '.join(CHOICES[name])} ({words})",
        )

    if many_linkages:
        method.add_argument(
            "--linkage",
            "--linkages",
            type=lambda text: tuple(usual_name("linkage", name) for name in names(text)),
            default=("complete",),
            metavar="NAMES",
            help="one or more, with commas between (default: complete)",
        )
    else:
        choice("linkage", "default: complete", "complete")
    choice("metric", "default: euclidean", "euclidean")
    choice("scale", "default: none", "none")
    choice("heights", "the scale that your course writes heights on", None)
    method.add_argument("--decimals", type=int, metavar="N", help="default: 2, or more where cells are close")
    reading = parser.add_argument_group("how to read DATA, if it is misread")
    reading.add_argument("--input", choices=get_args(Kind), help="what the table holds")
    reading.add_argument("--columns", type=names, metavar="A,B", help="the columns to measure")
    reading.add_argument("--labels", metavar="COLUMN", help="the column that names the rows")
    reading.add_argument("--class", dest="classes", metavar="COLUMN", help="the column of known classes")
    reading.add_argument("--missing", choices=("drop", "mean"), help="drop rows with missing values, or fill them in")
    reading.add_argument("--header", choices=("yes", "no"), help="whether the first row names the columns")
    reading.add_argument("--points-in", choices=("rows", "columns"), help="whether each row or each column is a point")
    reading.add_argument("--total", choices=("drop", "keep"), help="for a last row that is named as a total")
    reading.add_argument("--sheet", metavar="NAME", help="which sheet of a workbook")
    reading.add_argument("--encoding", metavar="NAME", help="such as cp1251 or shift_jis")


def add_divisive(parser: ArgumentParser) -> None:
    parser.add_argument("--divisive", action="store_true", help="split from the top down, by DIANA")


def add_given(parser: ArgumentParser) -> None:
    parser.add_argument("--given", metavar="CLUSTERS", help='go on from these, such as "A B | C D"')


def dataset_from(options: Namespace) -> Dataset:
    reading = ReadOptions(
        options.input,
        options.columns,
        options.labels,
        options.classes,
        options.missing,
        options.sheet,
        options.encoding,
        options.header,
        options.points_in,
        options.total,
    )
    return load(options.data, reading)


def settings_from(options: Namespace) -> Settings:
    linkage = options.linkage if isinstance(options.linkage, str) else "complete"
    return Settings(
        linkage, options.metric, options.scale, options.heights, options.decimals, getattr(options, "divisive", False)
    )


def problem_from(options: Namespace) -> Problem:
    problem = pose(dataset_from(options), settings_from(options))
    if given := getattr(options, "given", None):
        return starting_from(problem, given)
    return problem


def content_from(options: Namespace, source: str) -> str | list[list[str]]:
    """A file, standard input, or else the text itself."""
    if options.data == source == "-":
        raise Refusal("Only one of the two can come from standard input.")
    content = read_content(source, options.encoding) if source == "-" or names_a_file(source) else source
    if isinstance(content, str) and len(content) > _LONGEST_WORK:
        raise Refusal(f"The work is too long: it has more than {_LONGEST_WORK:,} characters.")
    return content
