"""The skills that questions test, and by which mastery is kept."""

SKILLS = {
    "measuring": "Measuring the first sheet",
    "pair": "Finding the next pair",
    "height": "Giving the height",
    "update": "Updating the new row",
    "linkages": "Telling linkages apart",
    "ward": "Ward and SSE",
    "reading": "Reading a tree and Z",
    "cutting": "Cutting a tree",
    "scaling": "Scaling and describing groups",
    "scores": "Judging a tree",
    "checking": "Finding errors",
    "divisive": "Divisive clustering",
    "phylogeny": "Sequences and branch lengths",
    "concepts": "Concepts",
}
