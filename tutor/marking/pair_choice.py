"""Judging the choice of the next pair."""

from itertools import combinations

from tutor.clustering.arrays import TIE, Pair, ties
from tutor.explain.narration import closest_word
from tutor.explain.numbers import Numbers
from tutor.marking.ledger import Ledger
from tutor.marking.rounding import ordered
from tutor.marking.slips import MOST_BY_HAND, Habit
from tutor.marking.verdicts import Verdict


def judge_pair(ledger: Ledger, pair: Pair, shown: Numbers) -> Verdict:
    """Any tied pair is right, also one that only the rounded sheet or the learner's accepted entries make tie."""
    truth, scale = ledger.truth, ledger.problem.scale
    best = next(truth.smallest())
    expected = ledger.scale("height").height(truth.cell(*best))

    def seen(cell: Pair) -> list[float]:
        distance = truth.cell(*cell)
        if not ledger.sheet_in_view and not ledger.entries.holds(ordered(cell)):
            return list((ledger.rounding_at(ledger.rough) if ledger.rough else ledger.rounding).held(cell)[0])
        return [*ledger.entries.accepted.get(ordered(cell), []), scale.distance(shown.round(scale.cell(distance)))]

    if ties(truth.cell(*pair), truth.cell(*best)) or min(seen(pair)) <= max(seen(best)) * (1 + TIE):
        if ledger.astray & set(pair):
            return Verdict("carried", "This is the closest pair after your earlier merge.", (), expected)
        is_tie = ordered(pair) != ordered(best) or len(list(zip(truth.smallest(), "12", strict=False))) > 1
        return Verdict("right", "There is a tie, and any tied pair is right." if is_tie else "", (), expected)
    if _smallest_on_own_sheet(ledger, pair, shown):
        # Rounding alone can reorder two close cells, and then there was no slip to carry.
        slipped = bool(ledger.entries.slipped or ledger.astray)
        words = "This is the closest pair by your own numbers."
        return Verdict("carried" if slipped else "right", words, (), expected)
    habits = [
        (mistake, habit) for mistake, habits in ledger.habits.items() for habit in habits if not ledger.sheet_in_view
    ]
    if any(picks(ledger, habit, pair, reverse=mistake == "similarity-reversed") for mistake, habit in habits):
        return Verdict("carried", "This follows from the mistake that you made earlier.", (), expected)
    return _wrong_pair(ledger, pair)._replace(expected=expected)


def picks(ledger: Ledger, habit: Habit, pair: Pair, *, reverse: bool = False) -> bool:
    """Whether someone with this habit would see the pair as the closest."""
    if ledger.problem.n > MOST_BY_HAND:
        return False
    clusters = ledger.truth.clusters
    sign = -1 if ledger.scale("cell").reversed != reverse else 1
    unit = 10.0 ** -ledger.problem.asked.places(habit(pair))
    return sign * habit(pair) < min(sign * habit(other) for other in combinations(clusters, 2)) + unit * (1 - 1e-6)


def _smallest_on_own_sheet(ledger: Ledger, pair: Pair, shown: Numbers) -> bool:
    own, scale = ledger.own, ledger.problem.scale
    mine, least = own.cell(*pair), own.cell(*next(own.smallest()))
    is_earned = any(low * (1 - TIE) <= mine <= high * (1 + TIE) for low, high in ledger.rounding.held(pair))
    return is_earned and (ties(mine, least) or shown.round(scale.cell(mine)) == shown.round(scale.cell(least)))


def _wrong_pair(ledger: Ledger, pair: Pair) -> Verdict:
    problem, cell, clusters = ledger.problem, ledger.own.cell, ledger.truth.clusters
    both, closest, newest = ledger.names.both(pair), closest_word(problem), problem.n + ledger.step - 1
    found: dict[str, str] = {}
    if len(clusters) <= MOST_BY_HAND and ties(cell(*pair), max(cell(*other) for other in combinations(clusters, 2))):
        if problem.scale.reversed:
            found["similarity-reversed"] = f"{both} are the least similar. With similarities, larger means closer."
        else:
            why = (
                " Complete linkage takes the maximum only to fill in a cell."
                if problem.linkage.measures == "farthest"
                else ""
            )
            found["largest-pair"] = f"{both} hold the largest cell, but every linkage merges the smallest.{why}"
    if ledger.step and newest in pair and ties(cell(*pair), min(cell(newest, c) for c in clusters if c != newest)):
        found["grew-newest"] = f"That is the {closest} cell of the newest row only. Search the whole sheet."
    words = (
        " Or: ".join(found.values()) or f"{both} are not the closest pair. Look for the {closest} cell on the sheet."
    )
    return Verdict("wrong", words, tuple(found))
