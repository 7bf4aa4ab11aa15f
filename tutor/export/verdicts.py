"""What `check` and `identify` find, as lines of text and as data."""

from collections.abc import Iterator
from typing import Any

from tutor.marking import reports
from tutor.marking.identify import Identification
from tutor.marking.reports import Checked
from tutor.views.plain_text import wrapped_text


def lines_json(checked: Checked) -> list[dict[str, Any]]:
    return [
        {"verdict": v.kind, "expected": v.expected, "mistakes": v.mistakes, "sure": v.is_sure, "message": v.words}
        for v in checked.verdicts
    ]


def check_report(checked: Checked) -> Iterator[str]:
    problem = checked.problem
    if method := checked.right_under:
        yield from wrapped_text(f"{checked.other_settings()} If that is what was set, check it with:")
        yield from (f"  {method.options(problem)}", "")
    yield f"{problem.data.name} · {problem.in_use(problem.asked)}"
    yield from (*wrapped_text(" ".join(problem.notes)), "")
    for number, (line, verdict) in enumerate(zip(checked.work.lines, checked.verdicts, strict=True), 1):
        first = "   ← the first slip" if number in checked.slips[:1] else ""
        yield f"{number:>3} {'✓' if verdict.credited else '✗'} {verdict.kind:<10} {line.text}{first}"
        yield from (f"{'':6}{text}" for text in wrapped_text(checked.comment(number - 1), 72))
    yield from ("", *wrapped_text(checked.conclusion()))


def identify_report(found: Identification) -> Iterator[str]:
    yield from (*wrapped_text(reports.headline(found)), "")
    for sentence in reports.details(found):
        yield from (*wrapped_text(sentence), "")
    best = found.matches[0] if found.matches else found.nearest
    for where, how in (
        ("Options", best.options(found.base)),
        ("SciPy", best.in_scipy()),
        ("R", best.in_r()),
        ("Then", best.conversion()),
    ):
        if how:
            yield f"  {where:<8} {how}"
    if others := reports.also_fitting(found):
        yield from ("", "These give the same answer:", *(f"  {words}" for words in others))
