"""The catalogue of mistakes: what each is called, what to relearn, and the drill that tempts it again."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from tutor.clustering.linkages import LINKAGES, Linkage, Rule
from tutor.explain.working import rule_in_words
from tutor.marking.slips import Diagnostician, Guess
from tutor.text import counted


@dataclass(frozen=True)
class Mistake:
    title: str
    advice: str
    task: str = "build"
    linkage: str | None = None
    """A linkage under which it can happen, when it cannot under all."""
    form: str = "points"
    rule: Callable[[Linkage], Rule | None] = lambda linkage: None
    """The wrong update that it makes of a linkage's own, where it applies."""
    guesses: Callable[[Diagnostician], Iterable[Guess]] = lambda cell: ()
    """The numbers that it gives in a cell, each with its words."""
    seeded: bool = False
    """Whether generated problems are built to show it. Changing this changes what seeds give."""


def wrong_rule(
    name: str,
    title: str,
    advice: str,
    rule: Callable[[Linkage], Rule | None],
    words: Callable[[Diagnostician], tuple[str, str]],
    linkage: str | None = None,
    form: str = "points",
    *,
    seeded: bool = False,
) -> dict[str, Mistake]:
    def guesses(cell: Diagnostician) -> Iterable[Guess]:
        mistaken = rule(cell.worker.problem.linkage)
        return cell.by_rule(name, mistaken, *words(cell)) if mistaken and max(cell.pair) >= cell.truth.n else ()

    return {name: Mistake(title, advice, "build", linkage, form, rule, guesses, seeded)}


def _used(other: Linkage) -> Mistake:
    def rule(linkage: Linkage) -> Rule | None:
        is_sizeless_twin = linkage.measures == other.measures == "mean" and other.halves  # that is ignored-sizes
        return None if other is linkage or is_sizeless_twin else other.rule

    def guesses(cell: Diagnostician) -> Iterable[Guess]:
        problem = cell.worker.problem
        if other not in problem.linkages or (cell.scale.reversed and other.squares) or not rule(problem.linkage):
            return ()
        fix = f"This is {problem.linkage.title} linkage. {rule_in_words(problem)}"
        return cell.by_rule(f"used-{other.name}", other.rule, f"{other.title} linkage's value", fix, any_time=True)

    advice = f"Check which linkage is asked for. {other.name.capitalize()} is {other.definition}."
    return Mistake(f"Used {other.title} linkage's rule", advice, rule=rule, guesses=guesses, seeded=other.seeded)


def _weighs_sizes(linkage: Linkage) -> bool:
    return linkage.coefficients(1, 2, 1) != linkage.coefficients(1, 1, 1)


def _sizes_ignored(linkage: Linkage) -> Rule | None:
    if not _weighs_sizes(linkage) or linkage.inverts:  # centroid without sizes is median
        return None
    return Rule(lambda x, y, z, a, b, k: linkage.update(x, y, z, 1, 1, 1), linkage.squares)


def _sizes_swapped(linkage: Linkage) -> Rule | None:
    if not _weighs_sizes(linkage):
        return None
    return Rule(lambda x, y, z, a, b, k: linkage.update(x, y, z, b, a, k), linkage.squares)


def _z_times(factor: int, linkage: Linkage) -> Rule | None:
    if not linkage.uses_z:
        return None
    return Rule(lambda x, y, z, a, b, k: linkage.update(x, y, factor * z, a, b, k), linkage.squares)


def _sizes(cell: Diagnostician) -> str:
    (_, _, z), (a, b, _) = cell.truth.parts(cell.pair)
    return f"{cell.worker.names.name(z[0])} has {counted(a, 'member')} and {cell.worker.names.name(z[1])} has {b}"


def _ignored_words(cell: Diagnostician) -> tuple[str, str]:
    worker, ((x, y, _), (a, b, k)) = cell.worker, cell.truth.parts(cell.pair)
    if worker.problem.linkage.squares:
        return "what the rule gives if every size is 1", f"{_sizes(cell)}; {worker.names.name(x[1])} has {k}."
    operands = (worker.numbers.text(cell.scale.cell(worker.distance(*old))) for old in (x, y))
    return f"the plain mean of {' and '.join(operands)}", f"{_sizes(cell)}, so weight them {a} to {b}."


def _unsquared_words(cell: Diagnostician) -> tuple[str, str]:
    linkage = cell.worker.problem.linkage
    what = f"what {linkage.title}'s coefficients give on unsquared distances"
    fix = "Square the cells first and take the root last. If your table is already squared, use --input squared."
    return f"{what}, as in R's ward.D" if linkage.counts_sse else what, fix


def _z(cell: Diagnostician) -> str:
    return cell.worker.name(cell.truth.parts(cell.pair)[0][2])


MISTAKES = {
    **wrong_rule(
        "ignored-sizes",
        "Ignored the cluster sizes",
        "Each old cell counts once for every member behind it.",
        _sizes_ignored,
        _ignored_words,
        "average",
        "matrix",
        seeded=True,
    ),
    **wrong_rule(
        "swapped-sizes",
        "Swapped the two sizes",
        "A cluster's size goes with that cluster's own cell.",
        _sizes_swapped,
        lambda cell: ("what you get with the two sizes swapped", f"{_sizes(cell)}: each size goes with its own cell."),
        "average",
        "matrix",
        seeded=True,
    ),
    **wrong_rule(
        "unsquared-update",
        "Updated without squaring",
        "Ward, centroid and median update squares; take the root last.",
        lambda linkage: Rule(linkage.update) if linkage.squares else None,
        _unsquared_words,
        "ward",
        "line",
        seeded=True,
    ),
    **wrong_rule(
        "dropped-beta",
        "Left out the β term",
        "Take off a share of the merged pair's own cell.",
        partial(_z_times, 0),
        lambda cell: ("the update without its β term", f"Take off a share of {_z(cell)}."),
        "centroid",
        seeded=True,
    ),
    **wrong_rule(
        "flipped-beta",
        "Added the β term",
        "The merged pair's own cell is taken off, not added.",
        partial(_z_times, -1),
        lambda cell: ("the update with its β term added", f"The share of {_z(cell)} is taken off."),
        "centroid",
        seeded=True,
    ),
    "wrong-divisor": Mistake(
        "Divided by the wrong count",
        "Divide by the number of cross pairs: one size times the other.",
        linkage="average",
        form="matrix",
        guesses=Diagnostician.wrong_divisors,
    ),
    "one-member": Mistake(
        "Measured from one member only",
        "A cluster's distance depends on all of its members.",
        form="matrix",
        guesses=Diagnostician.one_member,
    ),
    "wrong-cell": Mistake(
        "Read a wrong cell",
        "Follow the two old rows along to the same column.",
        form="matrix",
        guesses=Diagnostician.wrong_cells,
    ),
    "forgot-root": Mistake(
        "Forgot the square root",
        "Euclidean distance ends with a root.",
        guesses=lambda cell: cell.mismeasured("forgot-root"),
    ),
    "wrong-metric": Mistake(
        "Used another metric",
        "Check which metric is asked for before measuring.",
        guesses=lambda cell: cell.mismeasured("wrong-metric"),
    ),
    "branch-length": Mistake(
        "Gave a branch's length",
        "A height is measured from zero, not from the merge below.",
        form="matrix",
        guesses=Diagnostician.branch_lengths,
    ),
    "changed-scale": Mistake(
        "Used another height scale", "Keep to one scale for a whole piece of work.", linkage="ward", form="line"
    ),
    "largest-pair": Mistake(
        "Merged the largest cell", "Every linkage merges the closest pair.", linkage="complete", form="matrix"
    ),
    "grew-newest": Mistake("Grew the newest cluster", "Search the whole sheet, not only the new row.", form="matrix"),
    "similarity-reversed": Mistake(
        "Treated similarities as distances",
        "With similarities, larger means closer.",
        form="similarities",
        guesses=lambda cell: cell.mismeasured("similarity-reversed"),
    ),
    "counted-merges": Mistake("Counted merges, not clusters", "Clusters are points less the merges kept.", "count"),
    "skipped-singletons": Mistake("Left out lone points", "A lone point is a cluster too.", "count"),
    "first-row": Mistake(
        "Read Z's first row as the root", "The root is the last merge, so it is Z's last row.", "root-height"
    ),
    "other-index": Mistake(
        "Mixed up Rand and Jaccard", "Rand counts the pairs apart in both; Jaccard leaves them out.", "rand"
    ),
    "counted-itself": Mistake(
        "Counted the object itself", "Average over the others: divide by m − 1.", "divisive", form="matrix"
    ),
}


def all_mistakes() -> dict[str, Mistake]:
    """Every mistake by name: using each linkage in place of another, then the rest."""
    return {f"used-{name}": _used(linkage) for name, linkage in LINKAGES.items()} | MISTAKES


def seeded_rules(linkage: Linkage, others: Sequence[Linkage]) -> dict[str, Rule]:
    """The wrong updates that generated problems are built round: some other linkages', and the classic slips."""
    mistakes = {f"used-{other.name}": _used(other) for other in others} | MISTAKES
    return {name: rule for name, mistake in mistakes.items() if mistake.seeded and (rule := mistake.rule(linkage))}


def common_cause(diagnoses: Sequence[Sequence[str]]) -> str | None:
    """The one mistake that explains every named slip, if there is just one."""
    shared = set(all_mistakes()).intersection(*filter(None, diagnoses))
    return shared.pop() if len(shared) == 1 else None
