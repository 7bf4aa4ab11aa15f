"""The whole subject on one page."""

from tutor.explain.figures import Span, Step, Working

ROW_MERGES = {
    "single": "min(x, y)",
    "complete": "max(x, y)",
    "average": "(a·x + b·y) / (a + b)",
    "weighted": "(x + y) / 2",
    "centroid": "√((a·x² + b·y²) / (a + b) − a·b·z² / (a + b)²)",
    "median": "√(x² / 2 + y² / 2 − z² / 4)",
    "ward": "√(((a + k)·x² + (b + k)·y² − k·z²) / (a + b + k))",
}
_SECTIONS = {
    "Distances": {
        "Euclidean": "√(Δx² + Δy²), where Δ is the gap in a column",
        "Manhattan": "|Δx| + |Δy|",
        "cosine": "1 − cos θ, where θ is the angle between the two rows",
        "z-score": "(value − column's mean) / column's standard deviation",
    },
    "One move": {
        "find": "the smallest cell, whatever the linkage; at a tie, say which you took",
        "record": "that cell as the height",
        "update": "A and B, of sizes a and b, merge at z = d(A, B). K is any other cluster, of size k, "
        "with x = d(A, K) and y = d(B, K). Then d(A+B, K) is:",
        **ROW_MERGES,
    },
    "Ward": {
        "SSE": "each member's squared distance from the cluster's mean, added up",
        "ΔSSE": "a·b / (a + b) · (distance between the two means)²",
        "height": "√(2·ΔSSE) in SciPy; some books give ΔSSE",
    },
    "The tree": {
        "n points": "n(n − 1)/2 cells, and n − 1 merges",
        "a cut": "clusters = n − merges at or below the line",
        "cophenetic": "the height at which two leaves first join",
        "a row of Z": "[id, id, height, size]; row i makes cluster n + i",
        "DIANA": "split the widest cluster; move whoever gains most, until nobody gains",
    },
    "Scores": {
        "silhouette": "(other − own) / max(other, own): a point's mean distances to its own and the next group",
        "Rand": "pairs together in both or apart in both / all pairs",
        "Jaccard": "pairs together in both / pairs together in either",
    },
}


def formula_sheet() -> list[Working]:
    return [
        Working(title, [Step(name, [Span(words)]) for name, words in lines.items()])
        for title, lines in _SECTIONS.items()
    ]
