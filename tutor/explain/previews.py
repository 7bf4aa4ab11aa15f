"""A first look at data, before anything is clustered."""

from dataclasses import replace
from functools import cache

from tutor.data.dataset import Dataset
from tutor.data.draft import Draft
from tutor.data.load import load_bundled
from tutor.explain import panels
from tutor.explain.figures import Figure, Line, Span, Table, Working, remark
from tutor.explain.numbers import Numbers
from tutor.explain.problem import Problem, pose
from tutor.explain.setting_names import without_flags
from tutor.explain.settings import Settings

_PREVIEW_COLUMNS = 12


def as_read(data: Dataset) -> Table:
    if sequences := data.sequences:
        rows = [
            [Span(label, "strong"), Span(letters[:120])] for label, letters in zip(data.labels, sequences, strict=True)
        ]
        return Table("Read as sequences", [], len(rows), rows.__getitem__, words=(0, 1))
    columns = (data.columns if data.kind == "points" else data.labels)[:_PREVIEW_COLUMNS]

    def row(i: int) -> Line:
        return [
            Span(data.labels[i], "strong"),
            *(Span(Numbers(4).text(value)) for value in data.values[i, : len(columns)].tolist()),
        ]

    return Table(f"Read as {data.kind}", ["", *columns], len(data.labels), row)


@cache
def bundled_problem(name: str) -> Problem:
    return pose(load_bundled(name), Settings())


def first_look(problem: Problem) -> list[Figure]:
    lone = problem.names.grouping(problem.tree.clusters_after(0))
    return [*(panels.points_figures(problem, lone) or [panels.first_sheet(problem)]), *panels.data_tables(problem)]


def draft_figures(draft: Draft) -> list[list[Figure]]:
    """What was understood of typed data, over how it was read."""
    if draft.doubt:
        sides = zip((f"If {reading.words}" for reading in draft.doubt.readings), draft.readings, strict=True)
        return [
            [replace(as_read(data), title=title) if data else Working(title, [remark(without_flags(fault), "bad")])]
            for title, (data, fault) in sides
        ]
    notes = [remark("What I understand of it will appear here.", "dim")]
    if draft.fault:
        notes = [remark(without_flags(draft.fault), "bad")]
    elif draft.data:
        notes = [remark(without_flags(note)) for note in draft.data.notes]
    if any("--" in text for text in (draft.fault, *(draft.data.notes if draft.data else ()))):
        notes.append(remark("Ctrl+L changes these settings.", "dim"))
    return [[as_read(draft.data) if draft.data else Working("Preview", [])], [Working("How it was read", notes)]]
