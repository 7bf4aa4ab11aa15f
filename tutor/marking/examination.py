"""What to make of pasted work, whichever kind it is: a worked solution to mark, or an answer to identify."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.explain import panels
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Figure, SheetFigure, Step, Working, remark
from tutor.explain.problem import Problem
from tutor.explain.working import Worker
from tutor.marking import reports
from tutor.marking.claims import is_heights_alone, read_claim
from tutor.marking.identify import Identification
from tutor.marking.reading_work import read_work
from tutor.marking.reports import Checked


def examined(problem: Problem, text: str) -> list[list[Figure]]:
    """A sheet or a tree, over what was found."""
    if is_heights_alone(problem, text):
        return _identified(Identification(problem, read_claim(problem, text)))
    checked = Checked(problem, read_work(problem, text))
    verdict = Working("What I found", list(_findings(checked)), 36)
    if not checked.slips or checked.work.lines[checked.slips[0] - 1].verdict:
        names = ClusterNames(problem.labels, checked.marks.own.tree)
        tree = panels.tree_figure(problem, names, len(checked.work.route.merges), problem.asked)
        return [[replace(tree, title="Your tree")], [verdict]]
    return [[_sheet_at_first_slip(checked)], [verdict]]


def _identified(found: Identification) -> list[list[Figure]]:
    method = found.matches[0] if found.matches else found.nearest
    steps = [remark(reports.headline(found), "good" if found.matches else "bad"), *map(remark, reports.details(found))]
    steps += [remark(f"It is also {words}.", "dim") for words in reports.also_fitting(found)]
    tree = replace(panels.whole_tree(method.problem), title="That method's tree")
    return [[tree], [Working("What I found", steps, 36)]]


def _findings(checked: Checked) -> Iterator[Step]:
    if checked.right_under:
        yield remark(checked.other_settings(), "note")
    for number in checked.slips:
        yield remark(f"✗ {checked.work.lines[number - 1].text}", "strong bad")
        yield remark(checked.comment(number - 1))
    yield remark(checked.conclusion(), "dim" if checked.slips else "good")
    for index, (line, verdict) in enumerate(zip(checked.work.lines, checked.verdicts, strict=True)):
        if verdict.credited:
            yield remark(f"✓ {line.text}  {checked.comment(index)}".strip(), "dim")


def _sheet_at_first_slip(checked: Checked) -> SheetFigure:
    """As it stood then, with the slip in its cell."""
    problem, history, at = checked.problem, checked.marks.own, checked.slips[0] - 1
    line, tree = checked.work.lines[at], history.tree
    made = sum(bool(earlier.choice) for earlier in checked.work.lines[:at])
    made = min(made, *(int(tree.merged_at[side]) for side in line.pair))
    sheet = panels.sheet_figure(Worker(problem, ClusterNames(problem.labels, tree), history.cell, problem.asked), made)
    is_wrong_pair = line.choice and not checked.marks[line.choice].credited
    written = "" if is_wrong_pair else checked.work.paper[line.number][:9]
    return replace(
        sheet,
        title="The sheet at your first slip",
        slip=line.pair,
        follow=line.pair[::-1],
        lit=(history.smallest[made].pair[::-1],) if is_wrong_pair else (),
        text=lambda *cell: written if written and set(cell) == set(line.pair) else sheet.text(*cell),
    )
