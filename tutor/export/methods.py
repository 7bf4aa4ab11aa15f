"""An identified method, for other programs."""

from typing import Any

from tutor.explain.problem import Problem
from tutor.marking.identify import parting
from tutor.marking.methods import Method


def method_json(base: Problem, method: Method) -> dict[str, Any]:
    settings, parts = method.problem.settings, parting(base, method)
    return {
        "linkage": None if settings.divisive else settings.linkage,
        "metric": settings.metric,
        "scale": settings.scale,
        "heights": method.heights,
        "mistakes": method.mistakes,
        "input": method.problem.data.kind,
        "words": method.in_words(base),
        "options": method.options(base),
        "scipy": method.in_scipy(),
        "r": method.in_r(),
        "first_difference": parts[0] if parts else None,
    }
