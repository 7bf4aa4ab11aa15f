"""The sentence that says what just happened in a replay, and why."""

from tutor.explain.figures import equation
from tutor.explain.problem import Problem
from tutor.explain.working import Worker
from tutor.text import counted


def closest_word(problem: Problem) -> str:
    return "largest" if problem.scale.reversed else "smallest"


def apart_word(problem: Problem) -> str:
    return "alike" if problem.scale.reversed else "far apart"


def opening(problem: Problem) -> str:
    cells = counted(problem.n * (problem.n - 1) // 2, "cell")
    return f"Each of the {problem.n:,} points starts as its own cluster. The sheet has {cells}, one for each pair."


def finding(worker: Worker, step: int) -> str:
    problem, names = worker.problem, worker.names
    merge, (pair, _, rival) = problem.tree.merges[step], problem.history.smallest[step]
    closest = f"The {closest_word(problem)} cell is {worker.text(*pair)}"
    if not problem.history.is_closest(step):
        return f"What if {names.both(merge.pair)} merged, at {worker.text(*merge.pair)}? {closest}, {names.both(pair)}."
    if rival is None:
        return f"{closest}, between {names.both(pair)}, so they merge next."
    why = "they come first in the file" if merge.pair == pair else "you chose them"
    other = rival if merge.pair == pair else pair
    return f"A tie! {closest}, also for {names.both(other)}. Either is right; {names.both(merge.pair)} merge as {why}."


def merging(worker: Worker, step: int) -> str:
    problem = worker.problem
    pair = problem.tree.merges[step].pair
    why = "the number in their cell"
    if problem.scale.branch != 1:
        why = f"half of their cell: {equation(worker.halving(pair))}"
    sentence = f"{worker.names.both(pair)} join at height {worker.height(pair)}, {why}."
    if problem.tree.inverted(step):
        lower = max(pair, key=problem.tree.height)
        earlier = worker.height(problem.tree.children(lower))
        sentence += f" An inversion: that is below {worker.names.name(lower)}'s own merge, at {earlier}."
    return sentence


def updating(worker: Worker, step: int) -> str:
    problem, names = worker.problem, worker.names
    pair = problem.tree.merges[step].pair
    if step == problem.n - 2:
        merges = counted(step + 1, "merge")
        return f"One cluster is left, so the tree is complete: {merges}, the last at {worker.height(pair)}."
    return (
        f"The rows of {names.both(pair)} go and one row for {names.name(problem.n + step)} arrives. "
        "It comes from the two old rows: nothing is measured again."
    )


def tree_change(before: Problem, after: Problem) -> str:
    """What another choice of merge did to the finished tree."""
    old, new = before.tree, after.tree
    if new.same_tree(old):
        return "The finished tree is the same."
    if new.same_shape(old):
        return "The finished tree has the same clusters, at other heights."
    ends = [p.numbers(p.n - 2).text(p.scale.height(p.tree.merges[-1].height)) for p in (after, before)]
    last = after.names.both(new.merges[-1].pair)
    return f"The tree changes! It ends by joining {last} at {ends[0]}" + (
        f", not {ends[1]}." if ends[0] != ends[1] else "."
    )
