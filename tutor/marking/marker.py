"""The marker: a pure function of a problem and a paper.

A good marker first sees how this person works, and then reads each line in that light. Of the accounts that could be
given of a paper, this takes the simplest that fits the most lines. Only what that leaves unexplained is a slip.
"""

from collections.abc import Iterator
from dataclasses import replace

from tutor.clustering.arrays import ties
from tutor.clustering.history import History
from tutor.explain.narration import closest_word
from tutor.explain.numbers import Numbers, enough_decimals
from tutor.explain.problem import Problem
from tutor.marking.account import Account
from tutor.marking.advice import advice
from tutor.marking.findings import Finding, Findings, guesses_at
from tutor.marking.mistakes import SELDOM
from tutor.marking.paper import Paper, read_paper
from tutor.marking.reach import Conditions, hull
from tutor.marking.scales import Scales, Totals, conventions, scales_in_play
from tutor.marking.spot import Spot
from tutor.marking.typed_numbers import Fit, Typed
from tutor.marking.verdicts import (
    BLANK,
    Foreseen,
    Slip,
    Verdict,
    cut_short,
    diagnosis,
    foreseen_slips,
    too_rough,
    with_other_reading,
)

_ON_PAPER = Conditions()
_DRIFT = 2
"""A right number gets a note if it is more than so many of the paper's last places from the truth."""
_UNEARNED = "This follows from your earlier numbers, but too few of the first ones are right for it to earn a mark."


def mark(problem: Problem, paper: Paper, conditions: Conditions = _ON_PAPER) -> Marks:
    merges, lines = read_paper(problem.labels, paper, conditions.given)
    cells, heights = (conventions(problem, is_height=is_height)[0] for is_height in (False, True))
    trials = [Scales(cells, cells, heights)]
    if not conditions.fixed_scale:
        history = problem.along(merges)
        trials = scales_in_play(problem, Totals(history), history, lines)
    if conditions.heights:
        trials = list(dict.fromkeys(scales._replace(heights=conditions.heights) for scales in trials))
    accounts: list[Account] = []
    for scales in trials:
        accounts.append(Account(Findings(problem, merges, lines, conditions, scales)))
        if not accounts[-1].wrong:
            break
    return Marks(min(accounts, key=lambda account: account.cost))


class Marks:
    """The verdict on each answer that applies. They are put into words only when they are asked for."""

    def __init__(self, account: Account) -> None:
        self.account, self._problem = account, account.findings.problem
        self._findings = {finding.line.id: finding for finding in account.findings.all}
        self._precision = account.findings.reach.precision

    def __contains__(self, question: str) -> bool:
        return question in self._findings

    def __getitem__(self, question: str) -> Verdict:
        finding = self._findings[question]
        verdict = self._of_choice(finding) if finding.line.kind == "pair" else self._of_number(finding)
        if verdict.kind == "carried" and not self.account.is_in_earnest:
            return Verdict("wrong", _UNEARNED, (), verdict.expected)
        return verdict

    @property
    def own(self) -> History:
        """The history that goes on from the cells as they are written."""
        return self.account.findings.own

    def distance(self, question: str) -> float | None:
        """The plain distance that a written number stands for."""
        finding = self._findings[question]
        return finding.spot.scale.distance(finding.typed.value / finding.spot.scale.branch) if finding.typed else None

    def expected(self, question: str) -> str:
        """What should have been written, in words."""
        finding, true = self._findings[question], self[question].expected or 0
        rivals = [(finding.typed.value, true)] if finding.typed and not self[question].credited else []
        value = enough_decimals(self._problem.asked, [pair for pair in rivals if not ties(*pair)]).text(true)
        if finding.line.kind != "pair" or self[question].credited:
            return value
        reach = finding.spot.reach
        return f"{reach.names.both(reach.history.smallest[finding.line.step].pair)}, at {value}"

    def named(self, question: str) -> list[str]:
        return self.account.named(self._findings[question])

    def diagnosed(self, question: str) -> Verdict:
        """For a number that some mistake gives."""
        finding, named = self._findings[question], self.named(question)
        assert finding.typed
        slips = [Slip(name, finding.typed.value, *finding.matches[name].words()) for name in named]
        return diagnosis(finding.typed, slips, finding.spot.true, is_sure=self.account.is_sure(finding, named[0]))

    def foreseen(self, question: str) -> Iterator[Foreseen]:
        """What else could stand in an answer's place: right numbers on each scale, then the likelier mistakes'."""
        spot, problem = self._findings[question].spot, self._problem
        names = [
            spot.scale.name,
            *([] if spot.reach.conditions.fixed_scale else conventions(problem, is_height=spot.is_height)),
        ]
        band = spot.reach.computed(spot.pair)[0]
        right = [
            Foreseen(*hull(map(scale.height, band)), self._on_scale(replace(spot, scale=scale)))
            for name in dict.fromkeys(names)
            for scale in Totals(spot.reach.history).scales(name, self._findings[question].line)[:1]
        ]
        yield from right
        guesses = sorted(guesses_at(spot), key=lambda guess: -guess[1].how_often)
        values = {
            problem.asked.round(sum(guess.band) / 2): (name, guess)
            for name, mistake, guess in reversed(guesses)
            if mistake.how_often >= SELDOM
        }
        margin = 10.0 ** -problem.asked.places(spot.true)
        slips = [
            Slip(name, value, *guess.words())
            for value, (name, guess) in reversed(values.items())
            if value and not any(low - margin < value < high + margin for low, high, _ in right)
        ]
        yield from foreseen_slips(slips, problem.asked, spot.true)

    def _on_scale(self, spot: Spot) -> Verdict:
        if spot.scale.name == conventions(self._problem, is_height=spot.is_height)[0]:
            return Verdict("right", "", (), spot.true)
        return Verdict("convention", f"This is right as {spot.scale.words}, which many courses use.", (), spot.true)

    def _of_choice(self, finding: Finding) -> Verdict:
        spot = finding.spot
        best = spot.reach.history.smallest[spot.step]
        expected = spot.scale.height(best.distance)
        if finding.standing == "carried":
            return Verdict("carried", "This is the closest pair by your own numbers.", (), expected)
        if finding.standing == "right" and finding.is_astray:
            return Verdict("carried", "This is the closest pair after your earlier merge.", (), expected)
        if finding.standing == "right":
            is_tie = best.rival or set(best.pair) != set(spot.pair)
            return Verdict("right", "There is a tie, and any tied pair is right." if is_tie else "", (), expected)
        if self.account.is_repeat(finding):
            return Verdict("carried", "This follows from the mistake that you made earlier.", (), expected)
        both, named = spot.reach.names.both(spot.pair), self.account.named(finding)
        if not named:
            words = (
                f"{both} are not the closest pair. Look for the {closest_word(self._problem)} cell on the whole sheet."
            )
            return Verdict("wrong", words, (), expected)
        what, fix = finding.matches[named[0]].words()
        words = f"{both} are closest only if a cell is {what}. {fix}" if what else fix
        return Verdict("wrong", words, (named[0],), expected)

    def _of_number(self, finding: Finding) -> Verdict:
        spot, typed = finding.spot, finding.typed
        if typed is None:
            return BLANK._replace(expected=spot.true)
        if finding.standing == "right":
            return self._credited(finding, typed)
        if finding.standing == "carried":
            return Verdict("carried", "This follows correctly from your earlier slip.", (), spot.true)
        if self.account.is_repeat(finding):
            return Verdict("carried", "This follows from the mistake that you made earlier.", (), spot.true)
        if self.account.named(finding):
            return self.diagnosed(finding.line.id)
        if typed.is_cut_short(spot.true):
            return cut_short(typed, spot.true)
        return too_rough(typed, spot.true) if finding.fit else Verdict("wrong", advice(spot, typed), (), spot.true)

    def _credited(self, finding: Finding, typed: Typed) -> Verdict:
        spot, true = finding.spot, finding.spot.true
        verdict = self._on_scale(spot)
        if finding.is_astray:
            verdict = Verdict("carried", "This is right for the clusters that your earlier merge made.", (), true)
        place = self._precision.place(true)
        if typed.place is not None:
            place = max(place, typed.place)
        if abs(typed.value - true) > _DRIFT * 10.0**-place + 1e-9 * abs(true):
            exactly = Numbers(max(self._problem.asked.decimals, min(9, place))).text(true)
            verdict = verdict._replace(words=f"{verdict.words} Rounding has moved it: more exactly, {exactly}.".strip())
        if finding.fit is Fit.COARSE and (what := self._other_reading(finding, typed)):
            return with_other_reading(verdict, typed, what)
        return verdict

    def _other_reading(self, finding: Finding, typed: Typed) -> str:
        """A mistake that gives this very number, where the truth only rounds to it."""
        for _, mistake, guess in guesses_at(finding.spot):
            middle = sum(guess.band) / 2
            if mistake.how_often > SELDOM and typed.fit(middle, middle, self._problem.asked.places(middle)) is Fit.FULL:
                return guess.words().what
        return ""
