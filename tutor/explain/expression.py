"""Working as an expression tree, which is both evaluated and printed, so that a printed sum is a true one."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any

from tutor.clustering.arrays import Pair
from tutor.explain.figures import Line, Span, Step
from tutor.explain.numbers import Numbers, number_in_latex, rounded

_GLYPHS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾", "−3/4": "−¾"}
_MOST_EXTRA_DIGITS = 12
# How tightly each form holds together when it is printed inside another.
_SUM, _QUOTIENT, _PRODUCT, _ROOT, _ATOM = range(5)
_SIGNS: dict[str, tuple[Callable[[float, float], float], int]] = {
    " + ": (operator.add, _SUM),
    " − ": (operator.sub, _SUM),
    " / ": (operator.truediv, _QUOTIENT),
    "·": (operator.mul, _PRODUCT),
}
_FUNCTIONS: dict[str, Callable[..., float]] = {"min": min, "max": max}


class Expression:
    """Arithmetic on one builds a larger one, so a linkage's own update function writes out its working."""

    def value(self, numbers: Numbers) -> float:
        """What a calculator gives for it as it is printed."""
        raise NotImplementedError

    def spans(self, numbers: Numbers) -> Line:
        raise NotImplementedError

    def latex(self, numbers: Numbers) -> str:
        raise NotImplementedError

    def latex_within(self, grip: int, numbers: Numbers) -> str:
        """Plain brackets let a long sum break over lines, so tall ones are kept for fractions."""
        inside = self.latex(numbers)
        if self.grip >= grip:
            return inside
        return f"\\left({inside}\\right)" if "\\frac" in inside else f"({inside})"

    @property
    def grip(self) -> int:
        return _ATOM

    def within(self, grip: int, numbers: Numbers) -> Line:
        """In brackets, unless it holds together at least so tightly."""
        return self.spans(numbers) if self.grip >= grip else [Span("("), *self.spans(numbers), Span(")")]

    def __add__(self, other: Term) -> Expression:
        return Operation(" + ", self, _expression(other))

    def __sub__(self, other: Term) -> Expression:
        return Operation(" − ", self, _expression(other))

    def __rsub__(self, other: Term) -> Expression:
        return _expression(other) - self

    def __mul__(self, other: Term) -> Expression:
        return Operation("·", self, _expression(other))

    def __rmul__(self, other: Term) -> Expression:
        return _expression(other) * self

    def __truediv__(self, other: Term) -> Expression:
        return Operation(" / ", self, _expression(other))

    def __abs__(self) -> Expression:
        return Size(self)

    def __array_ufunc__(self, function: Any, method: str, *operands: Term) -> Expression:
        """NumPy hands its minimum and maximum over to this."""
        return Extreme({"minimum": "min", "maximum": "max"}[function.__name__], tuple(map(_expression, operands)))


Term = Expression | Fraction | float


@dataclass(frozen=True)
class Operand(Expression):
    """A number that is rounded for printing."""

    number: float
    cell: Pair | None = None
    decimals: int = 0
    """The least that it is printed with, as when an earlier line has shown it so."""

    def _own(self, numbers: Numbers) -> Numbers:
        short = self.decimals - numbers.decimals - numbers.extra
        return replace(numbers, extra=numbers.extra + short) if short > 0 else numbers

    def value(self, numbers: Numbers) -> float:
        return self._own(numbers).round(self.number)

    def latex(self, numbers: Numbers) -> str:
        return number_in_latex(self._own(numbers).text(self.number))

    def spans(self, numbers: Numbers) -> Line:
        text = self._own(numbers).text(self.number)
        return [Span(text, "operand", ("cell", *self.cell)) if self.cell else Span(text)]

    @property
    def grip(self) -> int:
        return _SUM if self.number < 0 else _ATOM


@dataclass(frozen=True)
class Constant(Expression):
    """A size or a coefficient, which is always printed exactly."""

    number: Fraction | float

    def value(self, numbers: Numbers) -> float:
        return float(self.number)

    def latex(self, numbers: Numbers) -> str:
        number = self.number
        if isinstance(number, float) and Numbers(6).is_exact(number):
            return number_in_latex(Numbers(6).text(number))
        top, bottom = Fraction(number).limit_denominator(10**9).as_integer_ratio()
        return str(top) if bottom == 1 else f"{'-' if top < 0 else ''}\\tfrac{{{abs(top)}}}{{{bottom}}}"

    def spans(self, numbers: Numbers) -> Line:
        number = self.number
        if isinstance(number, float) and Numbers(6).is_exact(number):
            return [Span(Numbers(6).text(number))]
        text = str(Fraction(number).limit_denominator(10**9)).replace("-", "−")
        return [Span(_GLYPHS.get(text, f"({text})" if "/" in text else text))]

    @property
    def grip(self) -> int:
        return _PRODUCT if self.number < 0 else _ATOM


@dataclass(frozen=True)
class Omitted(Expression):
    """The terms of a long sum that there is no room for."""

    total: float

    def value(self, numbers: Numbers) -> float:
        return self.total

    def latex(self, numbers: Numbers) -> str:
        return r"\cdots"

    def spans(self, numbers: Numbers) -> Line:
        return [Span("…")]


@dataclass(frozen=True)
class Operation(Expression):
    sign: str
    left: Expression
    right: Expression

    def value(self, numbers: Numbers) -> float:
        return _SIGNS[self.sign][0](self.left.value(numbers), self.right.value(numbers))

    def latex(self, numbers: Numbers) -> str:
        if self.grip == _QUOTIENT:
            return f"\\frac{{{self.left.latex(numbers)}}}{{{self.right.latex(numbers)}}}"
        sign = {" − ": " - ", "·": r" \cdot "}.get(self.sign, self.sign)
        return sign.join(
            [self.left.latex_within(min(self.grip, _QUOTIENT), numbers), self.right.latex_within(_QUOTIENT, numbers)]
        )

    def spans(self, numbers: Numbers) -> Line:
        right = _ROOT if self.grip > _SUM else _QUOTIENT
        return [*self.left.within(self.grip, numbers), Span(self.sign), *self.right.within(right, numbers)]

    @property
    def grip(self) -> int:
        return _SIGNS[self.sign][1]


@dataclass(frozen=True)
class Square(Expression):
    base: Expression

    def value(self, numbers: Numbers) -> float:
        return self.base.value(numbers) ** 2

    def latex(self, numbers: Numbers) -> str:
        base = self.base.latex_within(_ATOM, numbers)
        return f"({base})^2" if base.endswith("}") else f"{base}^2"

    def spans(self, numbers: Numbers) -> Line:
        return [*self.base.within(_ATOM, numbers), Span("²")]

    @property
    def grip(self) -> int:
        return _ROOT


@dataclass(frozen=True)
class Root(Expression):
    square: Expression

    def value(self, numbers: Numbers) -> float:
        square = self.square.value(numbers)
        return math.sqrt(square) if square >= 0 else math.nan

    def latex(self, numbers: Numbers) -> str:
        return f"\\sqrt{{{self.square.latex(numbers)}}}"

    def spans(self, numbers: Numbers) -> Line:
        inside = self.square.spans(numbers)
        is_bare = isinstance(self.square, Operand) and self.square.number >= 0
        return [Span("√"), *inside] if is_bare else [Span("√("), *inside, Span(")")]

    @property
    def grip(self) -> int:
        return _ROOT


@dataclass(frozen=True)
class Logarithm(Expression):
    number: Expression

    def value(self, numbers: Numbers) -> float:
        return math.log(self.number.value(numbers))

    def latex(self, numbers: Numbers) -> str:
        return f"\\ln\\left({self.number.latex(numbers)}\\right)"

    def spans(self, numbers: Numbers) -> Line:
        return [Span("ln("), *self.number.spans(numbers), Span(")")]


@dataclass(frozen=True)
class Size(Expression):
    signed: Expression

    def value(self, numbers: Numbers) -> float:
        return abs(self.signed.value(numbers))

    def latex(self, numbers: Numbers) -> str:
        return f"\\lvert {self.signed.latex(numbers)} \\rvert"

    def spans(self, numbers: Numbers) -> Line:
        return [Span("|"), *self.signed.spans(numbers), Span("|")]


@dataclass(frozen=True)
class Extreme(Expression):
    name: str
    among: tuple[Expression, ...]

    def value(self, numbers: Numbers) -> float:
        return _FUNCTIONS[self.name]([term.value(numbers) for term in self.among])

    def latex(self, numbers: Numbers) -> str:
        return f"\\{self.name}({', '.join(term.latex(numbers) for term in self.among)})"

    def spans(self, numbers: Numbers) -> Line:
        listed = [span for term in self.among for span in (Span(", "), *term.spans(numbers))]
        return [Span(f"{self.name}("), *listed[1:], Span(")")]


def _expression(term: Term) -> Expression:
    return term if isinstance(term, Expression) else Constant(term)


def total(terms: Iterable[Expression]) -> Expression:
    return reduce(operator.add, terms)


def digits_for(expression: Expression, result: float, numbers: Numbers) -> Numbers | None:
    """The fewest digits for the operands at which the sum, as printed, rounds to the result as printed."""
    places = numbers.places(result)
    for extra in range(_MOST_EXTRA_DIGITS + 1):
        finer = replace(numbers, extra=extra)
        try:
            if rounded(expression.value(finer), places) == rounded(result, places):
                return finer
        except ZeroDivisionError, ValueError:  # too few digits can leave a zero divisor, or a root of less than zero
            continue
    return None


def worked(label: str, expression: Expression, result: float, numbers: Numbers, words: str = "") -> Step:
    """A line of working that holds on a calculator."""
    shown = numbers
    finer = digits_for(expression, result, numbers)
    if _is_on_a_half(result, numbers) and (finer is None or finer.extra > 2):
        # Operands that never end can stay on the wrong side of the half, so the half itself is shown.
        shown = replace(numbers, extra=1)
        finer = digits_for(expression, result, shown)
    step = written(label, expression, finer or replace(numbers, extra=_MOST_EXTRA_DIGITS), words)
    return step._replace(result=shown.text(result))


def written(label: str, expression: Expression, numbers: Numbers, words: str = "") -> Step:
    """A line of working whose result comes on a later line."""
    parts = expression.spans(numbers)
    return Step(label, [Span(words), *parts] if words else parts, "", lambda: (words, expression.latex(numbers)))


def _is_on_a_half(value: float, numbers: Numbers) -> bool:
    return abs(abs(value) * 10.0 ** numbers.places(value) % 1 - 0.5) < 1e-7
