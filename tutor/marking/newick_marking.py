"""Marking a tree that the learner has written in Newick form, against one that they were shown."""

from tutor.clustering.arrays import ties
from tutor.explain.problem import Problem
from tutor.marking.tree_texts import newick_branches
from tutor.marking.verdicts import Slip, Verdict, judge_number
from tutor.text import in_prose


def judge_newick(problem: Problem, text: str, *, needs_lengths: bool) -> Verdict:
    """Sides may come in either order. Lengths that were not asked for must still be right, whole or halved."""
    tree, branches = problem.tree, newick_branches(problem, text)
    for bits in branches:
        if bits not in tree.member_bits:
            members = in_prose([label for point, label in enumerate(problem.labels) if bits >> point & 1])
            return Verdict("wrong", f"Your brackets put {members} together, but no node has just those under it.")
    for cluster, bits in enumerate(tree.member_bits[:-1]):
        if bits not in branches and not ties(tree.height(cluster), tree.height(tree.parent(cluster))):
            return Verdict("wrong", f"{problem.names.in_full(cluster)} is a cluster, so it needs brackets of its own.")
    lengths = {
        tree.member_bits.index(bits): length for bits, length in branches.items() if bits != tree.member_bits[-1]
    }
    if needs_lengths and (bare := [cluster for cluster, length in lengths.items() if not length]):
        return Verdict(
            "again", f"The brackets are right. Now give {problem.names.in_full(bare[0])} a colon and a length."
        )
    faults = [_first_wrong_length(problem, lengths, factor) for factor in ((0.5,) if needs_lengths else (0.5, 1.0))]
    return faults[-1] if all(faults) and faults[-1] else Verdict("right")


def _first_wrong_length(problem: Problem, lengths: dict[int, str], factor: float) -> Verdict | None:
    tree, numbers = problem.tree, problem.asked
    for cluster, typed in lengths.items():
        top, foot = (factor * tree.height(node) for node in (tree.parent(cluster), cluster))
        fix = "A branch is its upper node's height less its lower node's."
        slips = [
            Slip("not-halved", tree.branch(cluster), "the length before halving", "A node sits at half its distance."),
            Slip("node-height", top, "the upper node's height", fix),
            Slip("node-height", foot, "the node's own height", fix),
        ]
        values = [factor * tree.branch(cluster), numbers.round(top) - numbers.round(foot)]
        if typed and not (verdict := judge_number(typed, values, numbers, slips, fix)).credited:
            return Verdict("wrong", f"For {problem.names.in_full(cluster)}: {verdict.words}", verdict.mistakes)
    return None
