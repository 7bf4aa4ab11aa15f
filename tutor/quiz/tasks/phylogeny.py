"""Questions as biology courses set them: branch lengths, Newick, the molecular clock, and trees that look different."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from tutor.clustering.tree import Merge, Tree
from tutor.explain import panels
from tutor.explain.branch_lengths import branch_step, written_newick
from tutor.explain.cluster_names import ClusterNames
from tutor.explain.figures import Figure, TreeFigure, equation
from tutor.explain.problem import PENCIL, Problem, pose
from tutor.marking.newick_marking import judge_newick
from tutor.marking.typed_names import mentions
from tutor.marking.verdicts import Slip, Verdict
from tutor.quiz.questions import Hint, Question, choice_question, fixed, number_question
from tutor.quiz.seeded_random import SeededRandom
from tutor.quiz.tasks.brief import Brief, need_size
from tutor.quiz.tasks.tree_reading import showing
from tutor.refusal import Refusal
from tutor.text import in_prose

_MOST_BRANCHES = 4
_HALVING = "A node sits at half its pair's distance, since each side goes half of the way."
_THREE_POINTS = "In an ultrametric sheet, the two largest cells among any three points are equal."

Triple = tuple[int, ...]


def _halved(problem: Problem) -> Problem:
    if any(map(problem.tree.inverted, range(problem.n - 1))):
        raise Refusal("This tree has an inversion, so one of its branches would be shorter than nothing.")
    return problem.but(heights="half")


def _unmeasured(problem: Problem) -> list[Figure]:
    """The tree at the distances of its merges, which leaves the halving to the learner."""
    plain = problem.but(heights="plain")
    merges = panels.merges_table(plain, plain.names, plain.n - 1, plain.asked, ids=False)
    header = ["distance" if heading == "height" else heading for heading in merges.header]
    return [replace(panels.whole_tree(plain), title="Merged at these distances"), replace(merges, header=header)]


@fixed
def branch_lengths(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, PENCIL)
    problem = _halved(problem)
    tree, n, numbers = problem.tree, problem.n, problem.asked
    inner = brief.draws().shuffled(range(n, 2 * n - 2))[: _MOST_BRANCHES - 1]
    asked = [max(range(n), key=tree.branch), *sorted(inner)]
    scene = replace(showing(problem, *_unmeasured(problem)), in_use=problem.but(heights="plain").in_use(numbers))
    for cluster in asked:
        top, foot, name = tree.height(tree.parent(cluster)), tree.height(cluster), problem.names.in_full(cluster)
        slips = [Slip("not-halved", top - foot, "the length before halving", _HALVING)]
        if cluster >= n:
            below = f"Take off the height of {name} itself."
            slips += [
                Slip("node-height", top / 2, "the upper node's height", below),
                Slip(
                    "node-height", foot / 2, f"the height of {name}", "The branch runs from there up to the next node."
                ),
                Slip("not-halved", top / 2 - foot, "what you get by halving only the upper node", _HALVING),
            ]
        by_hand = [(numbers.round(top) - numbers.round(foot)) / 2, numbers.round(top / 2) - numbers.round(foot / 2)]
        hints = [Hint(_HALVING), Hint("A branch is its upper node's height less its lower node's. A tip is at 0.")]
        prompt = f"With each node at half its distance, how long is the branch that leads to {name}?"
        working = f"The branch is {equation(branch_step(problem, cluster))}."
        question = number_question(
            "phylogeny", prompt, [tree.branch(cluster) / 2, *by_hand], numbers, lambda: scene, hints, working, slips
        )
        after = partial(showing, problem, panels.whole_tree(problem)) if cluster == asked[-1] else None
        yield replace(question, id=f"branch {tree.member_bits[cluster]}", flows=after is None, after=after)


@fixed
def write_newick(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, 8)
    needs_lengths = problem.scale.branch != 1
    problem = _halved(problem) if needs_lengths else problem.but(heights="plain")
    first, answer = problem.names.both(problem.tree.merges[0].pair), written_newick(problem)
    hints = [
        Hint("Each merge is a pair of brackets round its two sides, with a comma between."),
        Hint(f"Start with {first}, and work outwards. A length follows its name or bracket, after a colon."),
    ]
    yield Question(
        "phylogeny",
        f"Write this tree in Newick form{', with its branch lengths' if needs_lengths else ''}.",
        answer,
        partial(judge_newick, problem, needs_lengths=needs_lengths),
        lambda: showing(problem, replace(panels.whole_tree(problem), lengths=False, title="Tree, with node heights")),
        lambda: hints,
        how="Like ((X:1,Y:1):2,Z:3);" if needs_lengths else "Like ((X,Y),Z);",
        after=lambda: showing(problem, panels.whole_tree(problem)),
    )


def clocklike(problem: Problem, draws: SeededRandom) -> Problem:
    """The tree's own distances, which are ultrametric; half of the time with one of them changed."""
    tree, n = problem.tree, problem.n
    sheet = np.zeros((n, n))
    for one, other in combinations(range(n), 2):
        sheet[one, other] = sheet[other, one] = round(tree.height(tree.joining(one, other)))
    if draws.below(2):
        one, other = draws.choice(np.argwhere(sheet > sheet[sheet > 0].min(initial=np.inf)).tolist() or [[0, 1]])
        sheet[one, other] = sheet[other, one] = sheet[one, other] + 1 + draws.below(3)
    data = replace(problem.data, kind="distances", values=sheet, columns=())
    return pose(data, replace(problem.settings, metric="euclidean"))


@fixed
def ultrametric(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 3, 8)
    problem = problem.but(heights="plain")
    numbers = problem.numbers(0)

    def cells(triple: Triple) -> list[float]:
        return sorted(numbers.round(float(problem.first[pair])) for pair in combinations(triple, 2))

    def named(triple: Triple) -> str:
        return in_prose([problem.labels[point] for point in triple])

    def verdict(triple: Triple) -> str:
        ending = "differ" if triple in breaking else "are equal"
        return f"{named(triple)} have {in_prose(list(map(numbers.text, cells(triple))))}: the two largest {ending}."

    triples: list[Triple] = list(combinations(range(problem.n), 3))
    breaking = [triple for triple in triples if cells(triple)[1] != cells(triple)[2]]

    def judge(text: str) -> Verdict:
        word, _, rest = text.strip().replace(",", " ").replace(":", " ").partition(" ")
        if word.lower().rstrip(".") in ("yes", "y") and word not in problem.labels:
            return Verdict("wrong", f"Some three break the rule. {_THREE_POINTS}") if breaking else Verdict("right")
        names = rest if word.lower().rstrip(".") in ("no", "n") and word not in problem.labels else text
        triple = tuple(sorted({point for point, _ in mentions(problem.labels, names)}))
        if len(triple) != 3:
            return Verdict("again", "Type yes, or name three points that break the rule.")
        return Verdict("right") if triple in breaking else Verdict("wrong", verdict(triple), ("three-point",))

    yield Question(
        "phylogeny",
        "Is this sheet ultrametric? Answer yes, or name three points that break the rule.",
        named(breaking[0]) if breaking else "yes",
        judge,
        lambda: showing(problem, panels.first_sheet(problem)),
        lambda: [Hint(_THREE_POINTS), Hint("Take the closest pair. Is every other point equally far from both?")],
        lambda: (
            f"For one, {verdict(breaking[0])}"
            if breaking
            else "Every three pass, so UPGMA's tree gives back each cell exactly."
        ),
        options=lambda: ["yes", *map(named, triples)],
    )


def _turned(tree: Tree, draws: SeededRandom, exchanged: tuple[int, int]) -> Tree:
    """Swung round at its root and at some other nodes, with two tips in each other's places."""
    place = dict(zip(exchanged, reversed(exchanged), strict=True))
    merges = []
    for step, merge in enumerate(tree.merges):
        sides = [place.get(side, side) for side in merge.pair]
        left, right = reversed(sides) if step == tree.n - 2 or draws.below(2) else sides
        merges.append(Merge(left, right, merge.height))
    return Tree(tree.n, tuple(merges))


def _bare(problem: Problem, tree: Tree, title: str) -> TreeFigure:
    figure = panels.tree_figure(problem, ClusterNames(problem.labels, tree), problem.n - 1, problem.asked)
    return replace(figure, title=title, grouping=problem.names.grouping(np.arange(problem.n)))


@fixed
def same_trees(problem: Problem, brief: Brief) -> Iterator[Question]:
    need_size(problem, 4, 8)
    draws, tree = brief.draws(), problem.tree
    cousins = [pair for pair in combinations(range(problem.n), 2) if len(set(map(tree.parent, pair))) == 2]
    other = _turned(tree, draws, draws.choice(cousins) if draws.below(2) else (0, 0))
    lost = [cluster for cluster, bits in enumerate(tree.member_bits) if bits not in other.member_bits]
    if lost:
        why = f"Tree 1 has the cluster {problem.names.in_full(lost[0])}, and tree 2 does not."
        verdicts = Verdict("wrong", "List the members under each node: one cluster is not in both."), Verdict("right")
    else:
        why = "Every node has the same members in both. They are only swung round, like a mobile."
        verdicts = Verdict("right"), Verdict("wrong", "The order of the tips means nothing.", ("leaf-order",))
    scene = showing(problem, _bare(problem, tree, "Tree 1"), _bare(problem, other, "Tree 2"))
    hints = [Hint("Compare the members under each node, and ignore their order.")]
    options = list(zip(("yes, the same", "no, different"), verdicts, strict=True))
    yield choice_question("phylogeny", "Are these two trees the same?", options, lambda: scene, hints, why)
