"""Answering by arrows and clicks. Pointing writes what could have been typed, and typing shows in the picture."""

from dataclasses import replace
from typing import Literal

from tutor.clustering.arrays import Pair
from tutor.explain.figures import Scene, SheetFigure, Target, TreeFigure
from tutor.quiz.questions import Question
from tutor.quiz.sitting import Sitting, row_of_numbers
from tutor.refusal import Refusal

Arrow = Literal["up", "down", "left", "right"]
_STEPS: dict[Arrow, Pair] = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_WIDEST_CELL = 9


def _sheet_of(scene: Scene) -> SheetFigure | None:
    return next((figure for figure in scene.figures if isinstance(figure, SheetFigure)), None)


def _pair_in(question: Question, text: str) -> Pair | None:
    try:
        return question.pair_named(text) if question.pair_named else None
    except Refusal:
        return None


def while_typing(sitting: Sitting, text: str) -> Scene:
    scene, question = sitting.scene(), sitting.in_hand
    if sitting.waiting or not text.strip():
        return scene
    sheet = _sheet_of(scene)
    if question.preview:
        return replace(question.preview(text), in_use=scene.in_use).with_sheet(lit=sheet.lit if sheet else ())
    if not sheet:
        return scene
    if question.cell:
        typed = {frozenset(one.cell or ()): words for one, words in sitting.spread(row_of_numbers(text) or [text])}
        shown = sheet.text
        return scene.with_sheet(text=lambda *cell: typed.get(frozenset(cell), "")[-_WIDEST_CELL:] or shown(*cell))
    if (pair := _pair_in(question, text)) and set(pair) <= set(sheet.clusters):
        return scene.with_sheet(cursor=tuple(sorted(pair, key=sheet.clusters.index, reverse=True)))
    return scene


def next_option(options: list[str], text: str, arrow: Arrow) -> str:
    by = sum(_STEPS[arrow])
    return options[(options.index(text) + by) % len(options)] if text in options else options[min(0, by)]


def can_point(sitting: Sitting) -> bool:
    question = sitting.in_hand
    is_a_row = question.cell and len(sitting.open_together()) > 1
    return not sitting.waiting and bool(question.mover or question.choices or question.wants_pair or is_a_row)


def pointed(sitting: Sitting, text: str, arrow: Arrow) -> str:
    """The answer that an arrow moves on to."""
    question, sheet = sitting.in_hand, _sheet_of(sitting.scene())
    if question.mover:
        return question.mover.nudged(text, _STEPS[arrow][1], -_STEPS[arrow][0])
    if question.preview or not (question.wants_pair and sheet):
        return next_option(list(question.options()), text, arrow)
    clusters, (down, across) = sheet.clusters, _STEPS[arrow]
    if not ((pair := _pair_in(question, text)) and set(pair) <= set(clusters)):
        pair, down, across = sheet.follow or (clusters[1], clusters[0]), 0, 0
    column, row = sorted(map(clusters.index, pair))
    row = min(max(1, row + down, column + across + 1 if across else 0), len(clusters) - 1)
    column = min(max(0, column + across), row - 1)
    return f"{sheet.name(clusters[column])}, {sheet.name(clusters[row])}"


def neighbour(sitting: Sitting, arrow: Arrow) -> Question:
    """The open cell that an arrow moves to: straight up or down if there is one, or else the next along."""
    row, current = sitting.open_together(), sitting.in_hand
    at, by = [question.id for question in row].index(current.id), sum(_STEPS[arrow])
    beyond = row[at + 1 :] if by > 0 else row[:at][::-1]
    if arrow in ("up", "down"):
        in_line = [one for one in beyond if one.cell and current.cell and one.cell[1] == current.cell[1]]
        beyond = in_line or beyond
    return beyond[0] if beyond else row[(at + by) % len(row)]


def cell_at(sitting: Sitting, target: Target) -> Question | None:
    return next((one for one in sitting.open_together() if one.cell and set(one.cell) == set(target[1:])), None)


def names_at(scene: Scene, target: Target) -> str:
    """What a click on a cell or a branch names."""
    if target[0] == "cell" and (sheet := _sheet_of(scene)):
        return ", ".join(sheet.name(int(cluster)) for cluster in target[1:])
    tree = next((figure for figure in scene.figures if isinstance(figure, TreeFigure)), None)
    return tree.labels[int(target[1])] if tree and target[0] == "branch" else ""
