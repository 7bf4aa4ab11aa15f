"""A distance as an expression on another scale, and back."""

from tutor.clustering.arrays import Pair
from tutor.clustering.heights import HeightScale
from tutor.explain.expression import Expression, Operand, Root, Square
from tutor.explain.numbers import Numbers

_SHORT = Numbers(4)


def squared(distance: float, numbers: Numbers, cell: Pair | None = None) -> Expression:
    """6² as it stands, but 0.13 for 0.36²: the exact square is the one that a learner works from."""
    if not numbers.is_exact(distance) and _SHORT.is_exact(distance**2):
        return Operand(distance**2, cell, _SHORT.decimals)
    return Square(Operand(distance, cell))


def distance_on(scale: HeightScale, distance: Expression) -> Expression:
    """From a distance to a cell as the scale writes it."""
    if scale.power == 2:
        return square_on(scale, Square(distance))
    return 1 - distance if scale.reversed else distance


def square_on(scale: HeightScale, square: Expression) -> Expression:
    """From a squared distance to a cell as the scale writes it."""
    if scale.power == 1:
        return distance_on(scale, Root(square))
    return square if scale.factor == 1 else square / round(1 / scale.factor)
