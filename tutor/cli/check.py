from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from tutor.cli.options import add_data, problem_from
from tutor.cli.output import json_text, print_lines
from tutor.data.load import read_table
from tutor.explain.problem import Problem
from tutor.export.data import input_json
from tutor.marking.mistakes import all_mistakes, common_cause
from tutor.marking.verdicts import Verdict
from tutor.marking.written_work import WorkLine, mark_work, work_lines
from tutor.refusal import Refusal
from tutor.text import clean, counted
from tutor.views.plain_text import wrapped_text

EXAMPLES = ["unequal-sizes work.csv --linkage average", "my-data.csv - --format json"]


def configure(parser: ArgumentParser) -> None:
    add_data(parser)
    parser.add_argument("work", metavar="WORK", help="a table of lines such as merge,A,B,2 and cell,A+B,C,6; or -")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: Namespace) -> int:
    if options.data == options.work == "-":
        raise Refusal("Only one of DATA and WORK can come from standard input.")
    problem = problem_from(options)
    lines = work_lines(read_table(options.work, encoding=options.encoding))
    verdicts = mark_work(problem, lines)
    correct = all(verdict.credited for verdict in verdicts)
    if options.format == "json":
        entries = [
            {"verdict": v.kind, "expected": v.expected, "mistakes": v.mistakes, "message": v.words} for v in verdicts
        ]
        print(json_text({"correct": correct, "lines": entries, "input": input_json(problem)}), end="")
    else:
        print_lines(_report(problem, lines, verdicts))
    return 0 if correct else 1


def _report(problem: Problem, lines: list[WorkLine], verdicts: list[Verdict]) -> Iterator[str]:
    yield f"{problem.data.name} · {problem.in_use(problem.asked)}"
    yield from (*wrapped_text(" ".join(problem.notes)), "")
    slips = [number for number, verdict in enumerate(verdicts, 1) if not verdict.credited]
    for number, (line, verdict) in enumerate(zip(lines, verdicts, strict=True), 1):
        first = "   ← the first slip" if number in slips[:1] else ""
        yield f"{number:>3} {'✓' if verdict.credited else '✗'} {verdict.kind:<10} {clean(str(line))}{first}"
        expected = f" Expected {problem.asked.text(verdict.expected or 0)}." if not verdict.credited else ""
        yield from (f"{'':6}{text}" for text in wrapped_text(verdict.words + expected, 72))
    merges = sum(line.do == "merge" for line in lines)
    stops = f" It stops after {merges} of the {counted(problem.n - 1, 'merge')}." if merges < problem.n - 1 else ""
    score = f"{len(lines) - len(slips)} of {counted(len(lines), 'line')} earn credit."
    yield from ("", f"The first slip is on line {slips[0]}. {score}{stops}" if slips else f"All correct.{stops}")
    named = [verdict.mistakes for verdict in verdicts if verdict.mistakes]
    if len(named) > 1 and (cause := common_cause(named)):
        yield from wrapped_text(
            f"One mistake explains every named slip. {all_mistakes()[cause].title}. {all_mistakes()[cause].advice}"
        )
