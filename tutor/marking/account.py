"""An account of a paper: its scales and precision, any mistake made throughout, and the slips that are left."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from tutor.marking.findings import Finding, Findings
from tutor.marking.mistakes import all_mistakes
from tutor.marking.typed_numbers import Fit

_SELDOM = 0.009
"""A mistake is stated as fact if a stray number would match it, or a likelier one, less often than this."""
_SLIPS_FORGIVEN = 2


class Account:
    def __init__(self, findings: Findings) -> None:
        self.findings, self._catalogue = findings, all_mistakes()
        self.wrong = [finding for finding in findings.all if finding.standing == "wrong"]
        self._support = Counter(name for finding in self.wrong for name in finding.matches)
        self._is_kept_up: dict[str, bool] = {}

    @cached_property
    def mistake(self) -> str | None:
        """The one that was made throughout: it explains most of the wrong lines, and two at least."""
        names = [name for name, count in self._support.items() if count >= 2 and 2 * count > len(self.wrong)]
        # Many rules pick any one pair, so a pair is no evidence for a rule that a right number tells against.
        names = [name for name in names if self._numbers_from(name) >= 2 or self._is_never_avoided(name)]
        return self._likeliest(names)[0] if names else None

    def _numbers_from(self, name: str) -> int:
        return sum(name in finding.matches for finding in self.wrong if finding.typed)

    @property
    def cost(self) -> tuple[int, int]:
        """The lines that it leaves unexplained, then all the wrong ones. A change of scale is never an explanation."""
        explained = self._support[self.mistake] if self.mistake and self.mistake != "changed-scale" else 0
        return len(self.wrong) - explained, len(self.wrong)

    def named(self, finding: Finding) -> list[str]:
        """The likeliest mistake behind a wrong line, and a second if there is nothing to choose between them."""
        names = list(finding.matches)
        if finding.line.kind == "pair":  # many rules pick any one pair, so a rule needs a number to bear it out
            names = [name for name in names if not finding.matches[name].way or self._numbers_from(name)]
        if self.mistake in names:
            names = [name for name in names if self._support[name] >= self._support[self.mistake]]
        return self._likeliest(names, lambda name: self._fit(finding, name))[:2] if names else []

    def _fit(self, finding: Finding, name: str) -> int:
        return self.findings.reach.precision.fit(finding.typed, *finding.matches[name].band) if finding.typed else 0

    def _likeliest(self, names: list[str], fit: Callable[[str], int] = lambda name: 0) -> list[str]:
        """Those that explain the most lines; that fit best; that no right line tells against; the commonest."""
        for rank in (
            self._support.__getitem__,
            fit,
            self._is_never_avoided,
            lambda name: self._catalogue[name].how_often,
        ):
            if len(names) > 1:
                best = max(map(rank, names))
                names = [name for name in names if rank(name) == best]
        return names

    def _is_never_avoided(self, name: str) -> bool:
        if name not in self._is_kept_up:
            reach, numbers = self.findings.reach, self._catalogue[name].numbers
            self._is_kept_up[name] = not reach.by_hand or all(
                not fits or max(fits) >= Fit.COARSE
                for finding in self.findings.all
                if finding.typed and finding.standing != "wrong"
                for fits in [[reach.precision.fit(finding.typed, *guess.band) for guess in numbers(finding.spot)]]
            )
        return self._is_kept_up[name]

    def is_sure(self, finding: Finding, name: str) -> bool:
        if name == self.mistake or not finding.typed:
            return True
        if sum(not other.matches for other in self.wrong) > 1:  # among stray numbers, this may be one more
            return False
        typed, asked = finding.typed, self.findings.problem.asked.places(finding.spot.true)
        is_full = typed.place is None or typed.fit(*finding.matches[name].band, asked) is Fit.FULL
        unit = 10.0 ** -(max(asked, typed.place or 0) if is_full else typed.place or 0)
        how_often = self._catalogue[name].how_often
        room = 2 * abs(finding.spot.true)
        bands = {guess.band for mistake, guess in finding.guesses if mistake.how_often >= how_often}
        windows = {round(low / unit): high - low + unit for low, high in bands if low <= room or low <= typed.value}
        return sum(windows.values()) < _SELDOM * room

    def is_repeat(self, finding: Finding) -> bool:
        """Whether the mistake made throughout gave this line unseen, and an earlier line was charged for it."""
        guess = finding.matches.get(self.mistake or "")
        first = next(other for other in self.wrong if self.mistake in other.matches) if guess else None
        return guess is not None and guess.is_habit and finding.spot.is_height and finding is not first

    @cached_property
    def is_in_earnest(self) -> bool:
        """Whether half of the first sheet is right, or one mistake explains it. If it is given, the first row."""
        problem = self.findings.problem
        cells = [finding for finding in self.findings.all if finding.line.kind == "cell"]
        if problem.points is None:
            opening = [finding for finding in cells if finding.line.pair[1] == problem.n]
            allowed = max(_SLIPS_FORGIVEN, (problem.n - 2) / 2)
        else:
            opening = [finding for finding in cells if finding.spot.is_first]
            allowed = problem.n * (problem.n - 1) / 4
        faulty = [finding for finding in opening if finding.standing in ("wrong", "blank")]
        explained = Counter(name for finding in faulty for name in finding.matches)
        if sum(map(_is_wild, faulty)) > max(1, len(opening) / 2):
            return False
        by_one_mistake = max((count for count in explained.values() if 2 * count > len(faulty)), default=0)
        return len(faulty) - by_one_mistake <= allowed


def _is_wild(finding: Finding) -> bool:
    """No mistake gives it, and it is not within a factor of two of the truth."""
    typed, true = finding.typed, abs(finding.spot.true)
    return typed is not None and not finding.matches and not true / 2 <= abs(typed.value) <= 2 * true
