"""A problem, and a task set on it, as JSON."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict, fields, replace
from typing import Any

import numpy as np

from tutor.data.dataset import Dataset
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import Settings
from tutor.quiz.tasks.brief import Brief
from tutor.quiz.tasks.catalogue import task_names
from tutor.quiz.work import Recipe
from tutor.text import clean


def problem_json(problem: Problem, *, packed: bool = False) -> dict[str, Any]:
    """Packed values are bytes in base 64, which is quick at any size."""
    data = {field.name: getattr(problem.data, field.name) for field in fields(Dataset)}
    del data["in_percent"]  # a sheet of homework shows shares
    values = problem.data.values
    data |= {"values": b64encode(values.astype("<f8").tobytes()).decode() if packed else values.tolist(), "notes": []}
    return {"settings": asdict(problem.settings), "data": data}


def problem_from_json(entry: Mapping[str, Any]) -> Problem:
    """Raises ValueError, TypeError or LookupError if it is damaged."""
    stored = dict(entry["data"])
    values = stored.pop("values")
    texts: dict[str, Any] = {
        name: tuple(map(clean, value)) if isinstance(value, list) else clean(value) for name, value in stored.items()
    }
    if isinstance(values, str):
        values = np.frombuffer(b64decode(values), "<f8").reshape(len(texts["labels"]), -1)
    data = Dataset(**texts, values=np.array(values, dtype=float), in_percent=bool(entry.get("in_percent")))
    return pose(data, Settings(**entry["settings"]), entry.get("cohort"))


def recipe_json(recipe: Recipe) -> dict[str, Any]:
    problem = recipe.problem
    own = {"task": recipe.task, "brief": asdict(recipe.brief), "cohort": problem.cohort, "given": problem.given}
    return own | {"in_percent": problem.data.in_percent} | problem_json(problem, packed=True)


def recipe_from_json(entry: Mapping[str, Any]) -> Recipe:
    brief = Brief(**entry["brief"])
    brief = replace(brief, parts=tuple(brief.parts), given=[(one, other) for one, other in brief.given])
    problem = problem_from_json(entry).starting_with([(one, other) for one, other in entry["given"]])
    return Recipe(task_names([entry["task"]])[0], problem, brief)
