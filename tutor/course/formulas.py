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
        "find": "the smallest cell, under any linkage; at a tie, any of them",
        "record": "that cell as the height",
        "update": "A and B merge. For each other cluster K, d(A+B, K) is below.",
        "x, y, z": "the old cells d(A, K), d(B, K) and d(A, B)",
        "a, b, k": "the sizes of A, B and K",
        **ROW_MERGES,
    },
    "Ward": {
        "SSE": "the members' squared distances from their mean, added up",
        "ΔSSE": "a·b / (a + b) · (distance between the two means)²",
        "height": "√(2·ΔSSE) in SciPy; some books give ΔSSE",
    },
    "The tree": {
        "n points": "n(n − 1)/2 cells, and n − 1 merges",
        "a cut": "clusters = n − merges at or below the line",
        "cophenetic": "the height at which two leaves first join",
        "a row of Z": "[id, id, height, size]; row i makes cluster n + i",
        "DIANA": "split the widest cluster; whoever gains most moves, in turn",
    },
    "Scores": {
        "silhouette": "(next − own) / max(next, own), by mean distance to each group",
        "Rand": "pairs together in both or apart in both / all pairs",
        "Jaccard": "pairs together in both / pairs together in either",
    },
}


def formula_sheet() -> list[Working]:
    return [
        Working(title, [Step(name, [Span(words)]) for name, words in lines.items()])
        for title, lines in _SECTIONS.items()
    ]
