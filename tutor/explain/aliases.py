"""The names that books, SciPy and R use for the tutor's settings."""

from tutor.clustering.linkages import LINKAGES
from tutor.clustering.metrics import METRICS
from tutor.refusal import Refusal

_OTHERS = {
    "linkage": {
        "min": "single",
        "nearest": "single",
        "max": "complete",
        "farthest": "complete",
        "furthest": "complete",
    },
    "metric": {
        "l1": "manhattan",
        "taxicab": "manhattan",
        "l2": "euclidean",
        "maximum": "chebyshev",
        "bray": "braycurtis",
        "bray-curtis": "braycurtis",
        "p": "p-distance",
        "count": "differences",
        "jc": "jukes-cantor",
        "jc69": "jukes-cantor",
        "jukescantor": "jukes-cantor",
    },
}
_WARD_D = (
    "R's ward.D uses Ward's update on the numbers as they are, so it is Ward's method only if they are squared "
    'distances. For hclust(D, "ward.D"), give the matrix D with --input squared --linkage ward --heights squared. '
    'For hclust(dist(x)^2, "ward.D"), give the points with --linkage ward --heights squared. Plain ward is ward.D2.'
)


def usual_name(setting: str, name: str) -> str:
    """An unknown name comes back in lower case, to be refused with the choices."""
    name = name.strip().lower().replace("_", "-")
    if setting == "linkage" and name in ("ward.d", "wardd"):
        raise Refusal(_WARD_D)
    known = {
        "linkage": {other.lower(): own for own, one in LINKAGES.items() for other in (one.acronym, one.in_r) if other},
        "metric": {one.in_scipy: own for own, one in METRICS.items()},
    }
    return (known.get(setting, {}) | _OTHERS.get(setting, {})).get(name, name)
