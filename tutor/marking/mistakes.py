"""The catalogue of mistakes: what each is called, what to relearn, and the drill that tempts it again."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.clustering.linkages import LINKAGES


@dataclass(frozen=True)
class Mistake:
    title: str
    advice: str
    task: str = "build"
    linkage: str | None = None
    """A linkage under which it can happen, when it cannot under all."""
    form: str = "points"


MISTAKES = {
    **{
        f"used-{name}": Mistake(
            f"Used {linkage.title} linkage's rule",
            f"Check which linkage is asked for. {name.capitalize()} is {linkage.definition}.",
        )
        for name, linkage in LINKAGES.items()
    },
    "ignored-sizes": Mistake(
        "Ignored the cluster sizes",
        "Each old cell counts once for every member behind it.",
        linkage="average",
        form="matrix",
    ),
    "swapped-sizes": Mistake(
        "Swapped the two sizes", "A cluster's size goes with that cluster's own cell.", linkage="average", form="matrix"
    ),
    "wrong-divisor": Mistake(
        "Divided by the wrong count",
        "Divide by the number of cross pairs: one size times the other.",
        linkage="average",
        form="matrix",
    ),
    "one-member": Mistake(
        "Measured from one member only", "A cluster's distance depends on all of its members.", form="matrix"
    ),
    "unsquared-update": Mistake(
        "Updated without squaring",
        "Ward, centroid and median update squares; take the root last.",
        linkage="ward",
        form="line",
    ),
    "dropped-beta": Mistake(
        "Left out the β term", "Take off a share of the merged pair's own cell.", linkage="centroid"
    ),
    "flipped-beta": Mistake(
        "Added the β term", "The merged pair's own cell is taken off, not added.", linkage="centroid"
    ),
    "forgot-root": Mistake("Forgot the square root", "Euclidean distance ends with a root."),
    "wrong-metric": Mistake("Used another metric", "Check which metric is asked for before measuring."),
    "wrong-cell": Mistake("Read a wrong cell", "Follow the two old rows along to the same column.", form="matrix"),
    "branch-length": Mistake(
        "Gave a branch's length", "A height is measured from zero, not from the merge below.", form="matrix"
    ),
    "changed-scale": Mistake(
        "Used another height scale", "Keep to one scale for a whole piece of work.", linkage="ward", form="line"
    ),
    "largest-pair": Mistake(
        "Merged the largest cell", "Every linkage merges the closest pair.", linkage="complete", form="matrix"
    ),
    "grew-newest": Mistake("Grew the newest cluster", "Search the whole sheet, not only the new row.", form="matrix"),
    "similarity-reversed": Mistake(
        "Treated similarities as distances", "With similarities, larger means closer.", form="similarities"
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


def common_cause(diagnoses: Sequence[Sequence[str]]) -> str | None:
    """The one mistake that explains every named slip, if there is just one."""
    shared = set(MISTAKES).intersection(*filter(None, diagnoses))
    return shared.pop() if len(shared) == 1 else None
