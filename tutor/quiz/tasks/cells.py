"""Questions whose answer is one cell or one height, marked against a ledger."""

from collections.abc import Callable

from tutor.clustering.arrays import Pair
from tutor.explain.figures import Scene, equation, plain
from tutor.explain.measuring import measuring_rule
from tutor.explain.problem import Problem
from tutor.explain.working import Worker, definition_in_words, rule_in_words
from tutor.marking.ledger import EntryKind, Ledger, conventions
from tutor.marking.marker import Marker
from tutor.quiz.questions import Hint, Question
from tutor.quiz.tasks.brief import Brief


def open_ledger(problem: Problem, brief: Brief) -> Ledger:
    places: tuple[EntryKind, ...] = ("cell", "height") if brief.fixed_scale else ()
    return Ledger(
        problem, verbatim=brief.exam, open_scales={place: conventions(problem, place)[:1] for place in places}
    )


def update_hints(worker: Worker, pair: Pair) -> list[Hint]:
    """The ladder: the rule in words, the cells lit, the formula with the numbers in."""
    if not (operands := worker.operands(pair)):
        places, *sums = worker.origin(pair)[1:]
        stages = [Hint(f"{plain(step.parts)}.") for step in (places, *sums[:1]) if step.parts]
        return [Hint(measuring_rule(worker.problem)), *stages]
    cells = ", ".join(worker.name(cell) for cell in operands)
    formula = plain(worker.plain_rule(pair).parts)
    return [
        Hint(rule_in_words(worker.problem)),
        Hint(f"Use {cells}. {worker.exact_squares([pair])}".strip(), operands),
        Hint(f"Work out {formula}.", operands),
    ]


def member_hints(worker: Worker, pair: Pair) -> list[Hint]:
    """The same ladder for someone who has only the first sheet to work from."""
    linkage, members = worker.problem.linkage, worker.names.tree.members
    cross = tuple((int(one), int(other)) for one in members(pair[0]) for other in members(pair[1]))
    last = f"They hold {', '.join(worker.text(*cell) for cell in cross[:12])}."
    if linkage.measures in (None, "centres") or linkage.halves:
        last = f"Work out {plain(worker.plain_rule(pair).parts)}."
    return [
        Hint(definition_in_words(worker.problem)),
        Hint(f"Use the cells between the members of {worker.names.both(pair)}.", cross),
        Hint(last, cross),
    ]


def explained(worker: Worker, pair: Pair, *, from_members: bool = False) -> str:
    if max(pair) < worker.problem.n:
        return f"{worker.name(pair)} = {equation(worker.origin(pair)[-1])}."
    if from_members and (steps := worker.definition(pair)):
        return f"{worker.name(pair)}: {equation(steps[0])}."
    return f"{worker.name(pair)} = {equation(worker.plain_rule(pair))}."


def cell_question(
    ledger: Ledger, pair: Pair, skill: str, prompt: str, scene: Callable[[], Scene], *, from_members: bool = False
) -> tuple[Question, Marker]:
    marker, worker = Marker(ledger, pair, "cell"), ledger.worker()
    from_members = from_members and max(pair) >= ledger.problem.n
    question = Question(
        skill,
        prompt,
        worker.text(*pair),
        marker.judge,
        scene,
        lambda: (member_hints if from_members else update_hints)(worker, pair),
        lambda: explained(worker, pair, from_members=from_members),
        likely=marker.likely,
        numbers=worker.numbers,
    )
    return question, marker
