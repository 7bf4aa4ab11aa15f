"""The methods that a book might have used on the same data, and how to name each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from tutor.clustering.heights import HeightScale
from tutor.clustering.metrics import METRICS
from tutor.clustering.scaling import SCALINGS
from tutor.clustering.sequences import SEQUENCE_METRICS
from tutor.data.dataset import Kind
from tutor.explain.problem import Problem, pose
from tutor.explain.settings import Settings
from tutor.marking.mistakes import all_mistakes
from tutor.marking.scales import SCALES, TOTAL_SSE, conventions, shown_as
from tutor.refusal import Refusal
from tutor.text import in_prose, uncapitalised

_TAKEN_AS = {
    "squared": "the matrix taken as squared distances",
    "distances": "the matrix taken as plain distances",
    "points": "the matrix's rows taken as points",
}
_CONVERSIONS = {
    "half": "Halve their heights.",
    "squared": "Square SciPy's heights.",
    "sse": "Square their heights and halve them.",
    TOTAL_SSE.name: "Square their heights, halve them, and keep a running total.",
    "similarity": "Take their heights from 1.",
    "plain%": "Multiply their heights by 100.",
    "half%": "Multiply their heights by 50.",
    "similarity%": "Take their heights from 1, and multiply by 100.",
}
_RETAKEN: dict[Kind, tuple[Kind, ...]] = {"distances": ("squared", "points"), "squared": ("distances",)}


def sheets_of(base: Problem) -> Iterator[Problem]:
    """The data under each metric and scaling or, for a matrix, under each way of taking it."""
    data, decimals = base.data, base.settings.decimals
    if data.is_matrix:
        yield pose(data, Settings(decimals=decimals))
        for kind in _RETAKEN.get(data.kind, ()):
            yield pose(
                replace(data, kind=kind, columns=data.labels if kind == "points" else ()), Settings(decimals=decimals)
            )
        return
    for metric, scale in product(METRICS if data.kind == "points" else SEQUENCE_METRICS, SCALINGS):
        with suppress(Refusal):
            yield pose(data, Settings(metric=metric, scale=scale, decimals=decimals))


def height_scales(problem: Problem) -> list[HeightScale]:
    """Those that courses use first; but a book may halve or square any linkage's heights."""
    names = [*conventions(problem, is_height=True), "half", "squared"]
    if problem.settings.metric in ("cosine", "correlation", "jaccard", "hamming", "p-distance", "braycurtis"):
        names.append("similarity")
    if "similarity" in names:
        names += ["similarity%", "plain%", "half%"]
    return [SCALES[name] for name in dict.fromkeys(names)]


@dataclass(frozen=True, eq=False)
class Method:
    problem: Problem
    """It starts with the merges that the answer made, so it is on the answer's side of each tie."""
    scale: HeightScale
    mistakes: tuple[str, ...] = ()
    note: str = ""
    """Where its slip is, or which tie it takes the other side of."""

    @property
    def heights(self) -> str:
        """As the option names it."""
        return shown_as(self.scale)

    def oddness(self, base: Problem) -> float:
        """How far it is from the usual, and from what the learner used."""
        settings, used = self.problem.settings, base.settings
        usual_scale = self.scale.name == self.problem.but(heights=None).scale.name or self.scale == base.scale
        is_convention = self.scale.name in conventions(self.problem.but(heights=None), is_height=True)
        counts = (
            (4, bool(self.mistakes)),
            (3, settings.divisive != used.divisive),
            (2, self.problem.data.kind != base.data.kind),
            (1.5, settings.metric != used.metric),
            (1.5, settings.scale != used.scale),
            (1, not usual_scale),
            (1, not is_convention),
            (0.5, settings.linkage != used.linkage),
            (0.25, not self.problem.linkage.common),
        )
        return sum(weight for weight, applies in counts if applies)

    def in_words(self, base: Problem) -> str:
        problem, settings = self.problem, self.problem.settings
        linkage = problem.linkage
        name = f"{linkage.acronym} ({linkage.name} linkage)" if linkage.acronym else f"{linkage.title} linkage"
        extras = []
        if problem.data.kind != base.data.kind:
            extras.append(_TAKEN_AS[problem.data.kind])
        if settings.metric != "euclidean" or settings.metric != base.settings.metric:
            extras.append(f"the {settings.metric.title()} metric")
        if settings.scale != "none" or settings.scale != base.settings.scale:
            extras.append(
                f"the columns {'as ' if settings.scale.startswith('z') else ''}{SCALINGS[settings.scale].words}"
            )
        if self.scale.name != "plain" or base.scale.name != "plain":
            extras.append(self.scale.words if self.scale.branch != 1 else f"heights as {self.scale.words}")
        words = "divisive clustering (DIANA)" if settings.divisive else name
        if extras:
            words += f" with {in_prose(extras)}"
        titles = [all_mistakes()[mistake].title for mistake in self.mistakes]
        return f"{words}, but for one mistake: {uncapitalised(titles[0])}" if titles else words

    def options(self, base: Problem) -> str:
        """Those that reproduce it, but for any mistake."""
        problem, settings = self.problem, self.problem.settings
        options = ["--divisive" if settings.divisive else f"--linkage {settings.linkage}"]
        for name, value, usual in (
            ("input", problem.data.kind, base.data.kind),
            ("metric", settings.metric, "euclidean"),
            ("scale", settings.scale, "none"),
            ("heights", self.heights, problem.but(heights=None).scale.name),
        ):
            if value != usual:
                options.append(f"--{name} {value}")
        return " ".join(options)

    def conversion(self) -> str:
        """From the heights that SciPy and R give to this method's."""
        return _CONVERSIONS.get(self.scale.name, "")

    def in_scipy(self) -> str:
        problem = self.problem
        if problem.settings.divisive:
            return ""
        if problem.points is None:
            distances = {"squared": "np.sqrt(D)", "similarities": "1 - S"}.get(problem.data.kind, "D")
            return f'linkage(squareform({distances}), "{problem.linkage.name}")'
        return f'linkage(X, "{problem.linkage.name}", "{METRICS[problem.settings.metric].in_scipy}")'

    def in_r(self) -> str:
        problem, linkage = self.problem, self.problem.linkage
        if problem.points is not None:
            distances = METRICS[problem.settings.metric].in_r
        else:
            distances = {"squared": "sqrt(as.dist(D))", "similarities": "as.dist(1 - S)"}.get(
                problem.data.kind, "as.dist(D)"
            )
        if problem.settings.divisive:
            return f"cluster::diana({distances})"
        if linkage.squares and not linkage.counts_sse:  # R leaves the squaring to its user
            return f'hclust({distances}^2, "{linkage.in_r}"), whose heights are squares'
        return f'hclust({distances}, "{linkage.in_r}")' if linkage.in_r else ""
