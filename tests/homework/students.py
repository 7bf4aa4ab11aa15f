"""Sitting an assignment of the pack that conftest makes."""

import csv
from pathlib import Path

from tutor.course.progress import Progress
from tutor.homework.taking import take


def assignment(pattern):
    return next(Path("pack/assignments").glob(pattern))


def hand_in(pattern, name, slip=False, stop=99):
    sitting = take(assignment(pattern), Progress(), Path("in") / name).sitting
    for _ in range(stop):
        if question := sitting.question:
            wrong = [one for one in question.foreseen() if "ignored-sizes" in one.verdict.mistakes]
            sitting.say(f"{wrong[0].low:.2f}" if slip and wrong else question.answer)
    return sitting


def gradebook(folder="pack"):
    with open(f"{folder}/gradebook.csv", encoding="utf-8-sig", newline="") as file:
        return {row["id"]: row for row in csv.DictReader(file)}
