"""Fresh problems that suit a pencil, and on which the common mistakes show."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from tutor.clustering.arrays import Floats
from tutor.clustering.cuts import cut_into, line_for
from tutor.clustering.linkages import LINKAGES
from tutor.clustering.metrics import METRICS
from tutor.data.dataset import Dataset
from tutor.data.labels import letters
from tutor.explain.problem import PENCIL, Problem, pose
from tutor.explain.settings import Settings
from tutor.marking.mistakes import seeded_rules
from tutor.quiz.seeded_random import SeededRandom
from tutor.refusal import Refusal

FORMS = ("points", "line", "matrix", "similarities", "sequences")
_SITES = 20
_TRIES = 5000
_CLEAR = 0.045  # a gap that shows at two decimals however they were rounded; no sheet holds it exactly


@dataclass(frozen=True)
class Request:
    points: int = 5
    linkage: str | None = None
    """None is complete, or the linkage that the feature needs."""
    form: str = "points"
    feature: str | None = None
    metric: str = "euclidean"

    @property
    def settings(self) -> Settings:
        usual = {"inversion": "centroid", "chaining": "single"}.get(self.feature or "", "complete")
        return Settings(self.linkage or usual, self.metric)


def _has_forking_tie(problem: Problem) -> bool:
    return any(found.rival and set(found.rival) & set(found.pair) for found in problem.history.smallest[:-2])


def _has_equal_heights(problem: Problem) -> bool:
    return any(line_for(problem.tree, k) is None for k in range(2, problem.n))


def _has_inversion(problem: Problem) -> bool:
    tree = problem.tree
    return any(merge.height < max(map(tree.height, merge.pair)) * 0.98 - _CLEAR for merge in tree.merges)


def _chains(problem: Problem) -> bool:
    """Single linkage adds one point at a time to one cluster, and complete linkage does not."""
    single, complete = (problem.but(linkage=name).tree for name in ("single", "complete"))
    return single.sizes[problem.n :] == list(range(2, problem.n + 1)) and not single.same_shape(complete)


def _linkages_disagree(problem: Problem) -> bool:
    trees = [problem.but(linkage=name).tree for name in ("single", "complete")]
    single, complete = (tree.membership(cut_into(tree, 2)) for tree in trees)
    return bool((single != complete).any()) and not any(merge.tied for tree in trees for merge in tree.merges)


FEATURES: dict[str, Callable[[Problem], bool]] = {
    "tie": _has_forking_tie,
    "equal-heights": _has_equal_heights,
    "inversion": _has_inversion,
    "chaining": _chains,
    "linkages-disagree": _linkages_disagree,
}


def generate(request: Request, seed: object, suits: Callable[[Problem], bool] = bool) -> Problem:
    _check(request)
    draws = SeededRandom(seed)
    for _ in range(_TRIES):
        problem = pose(_draw(request, draws, f"problem {seed}"), request.settings)
        if _is_instructive(problem, request) and FEATURES.get(request.feature or "", bool)(problem) and suits(problem):
            return problem
    raise Refusal(f"None of {_TRIES:,} problems of that size and form shows all that is asked for. Change either one.")


def _check(request: Request) -> None:
    settings = request.settings
    if not 4 <= request.points <= PENCIL:
        raise Refusal(
            f"A problem has 4 to {PENCIL} points: with fewer, unequal clusters cannot merge before the last step, "
            "and more do not suit a pencil."
        )
    if settings.linkage not in LINKAGES or request.form not in FORMS or request.feature not in (None, *FEATURES):
        raise Refusal(f"The forms are {', '.join(FORMS)}; the features are {', '.join(FEATURES)}.")
    linkage = LINKAGES[settings.linkage]
    if request.feature == "inversion" and not linkage.inverts:
        raise Refusal(f"{linkage.name.capitalize()} linkage never gives an inversion. Only centroid and median can.")
    if request.feature == "inversion" and request.form == "line":
        raise Refusal("Points on a line never give an inversion. Ask for points or a matrix.")
    if request.feature == "equal-heights" and request.points < 5:
        raise Refusal("Equal heights and a merge of unequal clusters need at least 5 points.")
    if request.form in ("similarities", "sequences") and (linkage.needs_euclid or request.points > 8):
        raise Refusal(f"Generated {request.form} suit up to 8 points, under single, complete, average or weighted.")


def _draw(request: Request, draws: SeededRandom, name: str) -> Dataset:
    n, form, labels = request.points, request.form, letters(request.points)
    if form == "sequences":
        return Dataset(name, "sequences", labels, _evolved(n, draws), notes=(f"{n} generated DNA sequences.",))
    side = max(6 * n, n**3 // 4) if form == "line" else 2 * n + 1
    spots = [[draws.below(side), draws.below(side)] for _ in range(n)]
    if request.feature == "chaining":
        strides = accumulate((1 + draws.below(2) for _ in range(n - 1)), initial=2 + draws.below(4))
        spots = draws.shuffled([along, draws.below(3)] for along in accumulate([0, *list(strides)[1:]]))
    points: Floats = np.array(spots, dtype=float)[:, : 1 if form == "line" else 2]
    if form in ("points", "line"):
        notes = (f"{n} generated points.",)
        return Dataset(name, "points", labels, points, ("x", "y")[: points.shape[1]], notes=notes)
    distances = METRICS["euclidean"].sheet(points)
    if form == "matrix":
        whole = np.floor(distances * (2 + n // 4) + 0.5)
        return Dataset(name, "distances", labels, whole, notes=(f"A generated matrix of {n} points.",))
    percent = np.floor(distances * (88 + draws.below(10)) / (distances.max() or 1) + 0.5)
    return Dataset(
        name, "similarities", labels, (100 - percent) / 100, notes=(f"Generated similarities of {n} points.",)
    )


def _evolved(n: int, draws: SeededRandom) -> Floats:
    """Lines split one at a time, and between splits every line changes a site or two."""
    lines = [[draws.choice(b"ACGT") for _ in range(_SITES)]]
    while len(lines) < n:
        lines.append(list(draws.choice(lines)))
        for line in lines:
            for _ in range(draws.below(3)):
                line[draws.below(_SITES)] = draws.choice(b"ACGT")
    return np.array(draws.shuffled(lines), dtype=float)


def _is_instructive(problem: Problem, request: Request) -> bool:
    history, tree, n = problem.history, problem.tree, problem.n
    clear = _CLEAR / 4 if request.form in ("similarities", "sequences") else _CLEAR
    unequal = [step for step in range(n - 2) if len({tree.sizes[side] for side in tree.merges[step].pair}) > 1]
    if not unequal or not tree.merges[0].height:
        return False
    if sum(merge.tied for merge in tree.merges) != (request.feature in ("tie", "equal-heights")):
        return False
    if request.feature != "inversion" and any(map(tree.inverted, range(n - 1))):
        return False
    for step in range(n - 2):
        above = np.unique(history.sheet(step)) - tree.merges[step].height
        if ((above > 1e-9) & (above < clear)).any():
            return False
    return _mistakes_show(problem, unequal[0], clear)


def _mistakes_show(problem: Problem, step: int, clear: float) -> bool:
    """In the row that unequal clusters make, each mistaken rule gives a number of its own."""
    tree, linkage, cell = problem.tree, problem.linkage, problem.history.cell
    kin = [other for other in problem.linkages if other.squares == linkage.squares]
    rules = [linkage.rule, *seeded_rules(linkage, kin).values()]
    a, b = tree.merges[step].pair
    for other in [cluster for cluster in tree.clusters_after(step).tolist() if cluster not in (a, b)][:3]:
        operands, sizes = (cell(a, other), cell(b, other), cell(a, b)), [tree.sizes[c] for c in (a, b, other)]
        right, *wrong = (rule.cell(*operands, *sizes) for rule in rules)
        if min(abs(value - right) for value in wrong) < clear:
            return False
    return True


def with_classes(problem: Problem, draws: SeededRandom) -> Problem:
    """Two or three known classes that nearly match the tree's own cut, for questions on agreement."""
    count = 2 + draws.below(2)
    membership = problem.tree.membership(cut_into(problem.tree, count))
    for stray in draws.shuffled(range(problem.n))[: 1 + draws.below(3)]:
        if (membership == membership[stray]).sum() > 1:
            membership[stray] = (membership[stray] + 1 + draws.below(count - 1)) % count
    classes = tuple(("red", "blue", "green")[group] for group in membership.tolist())
    return replace(problem, data=replace(problem.data, classes=classes, class_column="class"))
