"""A finished tree as a program prints it: SciPy's Z, R's merge and height, or Newick."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import accumulate, combinations
from typing import NamedTuple

from tutor.clustering.sheets import Sheets
from tutor.explain.problem import Problem
from tutor.marking.typed_names import mentions
from tutor.marking.typed_numbers import readings
from tutor.refusal import Refusal

_NUMBER = re.compile(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_R_INDEX = re.compile(r"\[[0-9]*,[0-9]*\]|^\s*\[[0-9]+\]", re.MULTILINE)
_NEWICK_TOKEN = re.compile(r"'(?:[^']|'')*'|[(),:]|[^(),:;']+")


class TextMerge(NamedTuple):
    one: int
    other: int
    """A point of each side."""
    height: str


def tree_merges(problem: Problem, text: str) -> list[TextMerge] | None:
    """None if the text is in none of these forms."""
    text = text.strip().replace("−", "-")
    if _is_newick(text):
        return _from_newick(problem, text)
    return _from_r(problem.n, text) or _from_z(problem.n, text)


def _numbers(text: str) -> list[str] | None:
    """Those of a print-out that holds nothing else, but for the names of its parts."""
    text = re.sub(
        r"(?im)^\s*(?:>>>|>|in ?\[[0-9]*\]:).*$|out ?\[[0-9]*\]:"
        r"|(?:np\.)?array|\bz\b|(?<!\w)\w*\$(?:merge|height)|\b(?:merge|height|c)\b|<-",
        " ",
        text,
    )
    return None if re.search(r"[^\s\[\](),;=:]", _NUMBER.sub("", text)) else _NUMBER.findall(text)


def _from_rows(n: int, rows: list[tuple[float, float, str]]) -> list[TextMerge] | None:
    """Each row holds two of SciPy's ids."""
    standing = {point: point for point in range(n)}
    merges = []
    for cluster, (one, other, height) in enumerate(rows, n):
        if one == other or one not in standing or other not in standing:
            return None
        sides = standing.pop(int(one)), standing.pop(int(other))
        standing[cluster] = min(sides)
        merges.append(TextMerge(*sides, height))
    return merges


def _from_z(n: int, text: str) -> list[TextMerge] | None:
    rows_only = re.sub(r"(?im)^(?:```.*|(?!.*array).*[a-df-z]{2}.*)$", "", text).replace('"', "")  # less any title
    numbers = _numbers(text) or _numbers(rows_only) or []
    if len(numbers) != 4 * (n - 1):
        return None
    rows = [(float(numbers[at]), float(numbers[at + 1]), numbers[at + 2]) for at in range(0, len(numbers), 4)]
    return _from_rows(n, rows) if float(numbers[-1]) == n else None


def _from_r(n: int, text: str) -> list[TextMerge] | None:
    """In R's merge, −i is the i-th point and j is the j-th row's cluster."""
    text = re.split(r"\$order", text)[0]
    numbers = _numbers(_R_INDEX.sub(" ", text)) or []
    if len(numbers) not in (2 * (n - 1), 3 * (n - 1)) or sum(number.startswith("-") for number in numbers) != n:
        return None
    count = n - 1
    if len(numbers) == 2 * count:
        layouts = [(numbers, [""] * count)]
    else:  # the merges and then the heights, the other way round, or side by side
        beside = [number for at, number in enumerate(numbers) if at % 3 < 2]
        layouts = [
            (numbers[: 2 * count], numbers[2 * count :]),
            (numbers[count:], numbers[:count]),
            (beside, numbers[2::3]),
        ]
    for sides, heights in layouts:
        ids = [-side - 1 if side < 0 else n + side - 1 for side in map(float, sides)]
        if merges := _from_rows(n, list(zip(ids[::2], ids[1::2], heights, strict=True))):
            return merges
    return None


def _is_newick(text: str) -> bool:
    """One bracket, with others inside it, that closes only at the end."""
    bare = re.sub(r"'[^']*'", "x", text)
    depths = list(accumulate((mark == "(") - (mark == ")") for mark in bare[: bare.rfind(")")]))
    ending = re.fullmatch(r"[\w.]*(:[^;\s]*)?\s*;?", bare[bare.rfind(")") + 1 :].strip()) if ")" in bare else None
    return bool(
        bare.startswith("(") and ending and depths and min(depths) > 0 and (max(depths) > 1 or bare.endswith(";"))
    )


class _Sum(NamedTuple):
    """Branch lengths added up from a tip."""

    edges: int = 0
    total: Decimal = Decimal(0)
    rounding: Decimal = Decimal(0)

    def plus(self, length: Decimal) -> _Sum:
        half_a_place = Decimal(5).scaleb(min(-1, int(length.as_tuple().exponent)) - 1)
        return _Sum(self.edges + 1, self.total + length, self.rounding + half_a_place)


@dataclass(eq=False)
class _Node:
    children: list[_Node] = field(default_factory=list)
    name: str = ""
    length: Decimal | None = None
    heights: list[_Sum] = field(default_factory=list)
    """By way of each child, the shortest sum first."""


def _parsed(text: str) -> list[_Node]:
    """Every node, each after its children."""
    done: list[_Node] = []
    open_nodes, node, is_length = [_Node()], _Node(), False
    for token in (token.strip() for token in _NEWICK_TOKEN.findall(text)):
        if token == "(":
            open_nodes.append(_Node())
        elif token in (",", ")"):
            open_nodes[-1].children.append(node)
            done.append(node)
            node, is_length = open_nodes.pop() if token == ")" else _Node(), False
        elif token == ":":
            is_length = True
        elif is_length and token:
            if not _NUMBER.fullmatch(token):
                raise Refusal(f"In the Newick tree, '{token[:20]}' is not a branch length.")
            node.length = Decimal(token)
        elif token:
            node.name = token[1:-1].replace("''", "'") if token.startswith("'") else token
    return [*done, node]


def _leaf(problem: Problem, name: str) -> int:
    for spelling in (name, name.replace("_", " ")):
        with suppress(Refusal):
            if len(named := mentions(problem.labels, spelling)) == 1:
                return named[0].point
    raise Refusal(f"In the Newick tree, no point is called '{name[:20]}'.")


def newick_branches(problem: Problem, text: str) -> dict[int, str]:
    """Each node's members as bits, with the length of the branch above it if that is given."""
    bare = re.sub(r"'[^']*'", "x", text := text.strip().replace("−", "-"))
    depths = list(accumulate((mark == "(") - (mark == ")") for mark in bare))
    if "(" not in bare or min(depths) < 0 or depths[-1]:
        raise Refusal("Each opening bracket needs a closing one, as in ((X,Y),Z);")
    nodes = _parsed(text if _is_newick(text.rstrip(";") + ";") else f"({text.rstrip(';')})")
    bits: dict[_Node, int] = {}
    for node in nodes:
        bits[node] = sum(map(bits.__getitem__, node.children)) or 1 << _leaf(problem, node.name)
    if sorted(bits[node] for node in nodes if not node.children) != [1 << point for point in range(problem.n)]:
        raise Refusal(f"Name each of the {problem.n} tips once, with commas between.")
    lengths = {bits[node]: "" for node in nodes}
    return lengths | {bits[node]: f"{node.length:f}" for node in nodes if node.length is not None}


def _height_text(problem: Problem, node: _Node, distance: float) -> str:
    """Where the sides give different heights, one of them is wrong, and that is the one to mark."""
    if not node.heights:
        return ""
    height, *others = node.heights
    if any(abs(other.total - height.total) > 2 * (other.rounding + height.rounding) for other in others):
        trues = distance, distance / 2, problem.scale.height(distance)
        height = max(node.heights, key=lambda side: min(abs(float(side.total) - true) for true in trues))
    if height.edges > 1 and -int(height.total.as_tuple().exponent) > 2:  # a sum of lengths that were each rounded
        return f"({height.total:.12g})"
    return f"{height.total:.12g}"


def _from_newick(problem: Problem, text: str) -> list[TextMerge]:
    """A tree does not say in what order its merges came, so each time the closest of those that are ready is taken."""
    nodes = _parsed(text)
    cluster_of = {node: _leaf(problem, node.name) for node in nodes if not node.children}
    if sorted(cluster_of.values()) != list(range(problem.n)):
        raise Refusal(f"The Newick tree must name each of the {problem.n} points once.")
    for node in nodes:
        sums = (
            child.heights[0].plus(child.length) for child in node.children if child.heights and child.length is not None
        )
        node.heights = sorted(sums) if node.children else [_Sum()]
    sheets, merges = Sheets(problem.first, problem.linkage.rule), []
    parent = {child: node for node in nodes for child in node.children}
    ready: dict[_Node, list[int]] = {}

    def arrive(node: _Node, cluster: int) -> None:
        while node in parent and len(parent[node].children) == 1:
            node = parent[node]
        if node in parent:
            ready.setdefault(parent[node], []).append(cluster)

    for leaf, point in cluster_of.items():
        arrive(leaf, point)
    parts = {node: len(node.children) for node in nodes}
    while pairs := [(sheets.cell(*pair), pair, node) for node, some in ready.items() for pair in combinations(some, 2)]:
        _, pair, node = min(pairs, key=lambda found: found[:2])
        merges.append(
            TextMerge(sheets.slots[pair[0]], sheets.slots[pair[1]], _height_text(problem, node, sheets.cell(*pair)))
        )
        sheets.merge(*pair)
        ready[node] = [cluster for cluster in ready[node] if cluster not in pair] + [len(sheets.sizes) - 1]
        parts[node] -= 1
        if parts[node] == 1:
            arrive(node, ready.pop(node)[0])
    return merges


def bare_heights(text: str) -> list[str] | None:
    """A list of numbers and nothing else, but for a few words of introduction."""
    text = _R_INDEX.sub(" ", text.replace("−", "-"))
    text = re.sub(
        r"(?i)^[a-z'’ $]*(?:heights?|levels?)[a-z ]*[:=]?|\band\b|^\s*(?:np\.)?(?:array|c)(?=\()", " ", text.strip()
    )
    text = text.strip().rstrip(".").strip("[]() ") if "(" not in text.strip().lstrip("[( ") else text
    # A comma is a decimal comma only where something else parts the numbers.
    for separator, least in ((r"\s*;\s*|,?\s+", 2), (r"[\s,;]+", 1)):
        texts = [piece for piece in re.split(separator, text.strip()) if piece]
        if len(texts) >= least and all(map(readings, texts)):
            return texts
    return None
