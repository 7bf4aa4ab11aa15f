import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace
from math import isfinite
from pathlib import Path

from tutor.cli.options import add_data, add_divisive, add_given, problem_from
from tutor.cli.output import json_text, refuse_to_overwrite, write_file
from tutor.explain import panels
from tutor.explain.cut import Cut
from tutor.explain.problem import Problem
from tutor.explain.setting_names import without_advice
from tutor.export import data
from tutor.refusal import Refusal
lazy from tutor.explain.solution import solution
lazy from tutor.export.latex import document, sections_latex
lazy from tutor.export.markdown import markdown
lazy from tutor.export.svg import tree_file
lazy from tutor.export.walkthrough import walkthrough
lazy from tutor.views.plain_text import sections_text

EXAMPLES = [
    "five-points --linkage average",
    "us-arrests --linkage ward --scale z --k 3 --format labels",
    "tie --format html --out tie.html",
]
_MOST_IN_FULL = 60
_ENDINGS = {".html": "html", ".tex": "latex", ".svg": "svg", ".md": "markdown", ".json": "json", ".nwk": "newick"}


def configure(parser: ArgumentParser) -> None:
    add_data(parser)
    add_divisive(parser)
    add_given(parser)
    cut = parser.add_mutually_exclusive_group()
    cut.add_argument("--k", type=int, metavar="N", help="cut into this many clusters")
    cut.add_argument("--height", type=float, metavar="H", help="cut at this height, on the scale shown")
    parser.add_argument(
        "--format",
        choices=("text", "json", "z", "labels", "newick", "markdown", "html", "latex", "svg"),
        help="default: what the ending of --out says, or else text",
    )
    parser.add_argument("--all", action="store_true", help="every sheet and update, even past 15 points")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write to a file")
    parser.add_argument("--force", action="store_true", help="let --out replace a file")


def run(options: Namespace) -> None:
    form = options.format or _ENDINGS.get(options.out.suffix.lower() if options.out else "", "text")
    if form == "labels" and options.k is None and options.height is None:
        raise Refusal("--format labels needs a cut: add --k or --height.")
    if options.height is not None and not (isfinite(options.height) and abs(options.height) < 1e150):
        raise Refusal("--height must be an ordinary number.")
    refuse_to_overwrite([options.out] if options.out else [], options.force)
    problem = problem_from(options)
    if options.all and problem.n > _MOST_IN_FULL:
        raise Refusal(f"--all prints every sheet, which is too much for over {_MOST_IN_FULL} points. Use replay.")
    cut = Cut.at(problem, options.height) if options.height is not None else None
    cut = Cut.into(problem, options.k) if options.k is not None else cut
    if form in ("z", "labels", "newick", "svg"):  # these have no room to say how the file was read
        tied = sum(merge.tied for merge in problem.tree.merges)
        notes = list(problem.notes)
        if tied:
            notes.append(f"Ties at {tied} of the steps: the earliest in the file was taken.")
        if cut:
            notes.append(cut.sentence())
        print(*notes, file=sys.stderr)
    pieces = _written(problem, cut, form, options.all)
    if options.out:
        write_file(options.out, "".join(pieces))
    else:
        sys.stdout.writelines(pieces)


def _written(problem: Problem, cut: Cut | None, form: str, everything: bool) -> Iterable[str]:
    if form == "json":
        return [json_text(data.solution_json(problem, cut))]
    if form in ("z", "newick"):
        return [data.z_csv(problem) if form == "z" else data.newick_text(problem)]
    if form == "labels" and cut:
        return [data.labels_csv(cut)]
    if form == "html":
        return [walkthrough(problem, cut, everything)]
    if form == "svg":
        whole = panels.whole_tree(problem)
        return [tree_file(replace(cut.tree(), upright=whole.upright) if cut else whole)]
    if form == "latex":
        sections = (one._replace(text=without_advice(one.text)) for one in solution(problem, cut, everything))
        return [document(sections_latex(sections))]
    return (
        f"{line}\n" for line in (markdown if form == "markdown" else sections_text)(solution(problem, cut, everything))
    )
