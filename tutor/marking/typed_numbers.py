"""Typed numbers and sums: 5.5, 5,5, 11/2, √8, max(8, 6). A short allow-list over `ast`, in floats only."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

from tutor.explain.numbers import Numbers

LONGEST = 300

_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "²": "^2", "³": "^3"}
    | {"[": "(", "]": ")", "{": "(", "}": ")", "½": "(1/2)", "⅓": "(1/3)", "⅔": "(2/3)", "¼": "(1/4)", "¾": "(3/4)"}
)
WIDE_DIGITS = str.maketrans("０１２３４５６７８９．", "0123456789.")
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{1,3})?"
_TOKEN = re.compile(rf"{_NUMBER}|sqrt|ln|log|max|min|abs|mean|\*\*|\S")
_WORDED = re.compile(r"^(?:group |id )?(-?[0-9][0-9.,]*)(?: ?[a-df-wyz][a-z]+| m)?$")  # 219 km, group 2
_PERCENT = re.compile(r"^(-?[0-9][0-9.,]*) ?%$")
_ABOUT = re.compile(r"(?i)(?:= *)?(?:[≈≃≅~]=?|\b(?:approx\.?|approximately|about))(?= *[-−0-9.(√])|[≈≃≅]")
_MIXED = re.compile(r"(?<![0-9.,/^])([0-9]+) ?([½⅓⅔¼¾])|(?<![^=])\s*([0-9]+) ([1-9]/[2-9])\s*$")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?")
FUNCTIONS: dict[str, Callable[..., float]] = {
    "sqrt": math.sqrt,
    "ln": math.log,
    "log": math.log,
    "abs": abs,
    "max": lambda *values: max(values),
    "min": lambda *values: min(values),
    "mean": lambda *values: sum(values) / len(values),
}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: lambda one, other: one == other or (isinstance(one, float) and math.isclose(one, other)),
    ast.NotEq: lambda one, other: not _OPERATORS[ast.Eq](one, other),
}


class Fit(IntEnum):
    """How well a written number stands for a value."""

    NONE = 0
    ROUGH = 1
    """Rightly rounded, but to a single figure."""
    COARSE = 2
    """Rightly rounded to two figures or more, but to fewer decimals than were asked for."""
    FULL = 3


class Typed(NamedTuple):
    """A written number stands for the interval that its digits allow."""

    value: float
    place: int | None = None
    """Its last place: 1 for 23.0, and −1 for 2640, whose zero may be padding. None for a sum, which is exact."""
    figures: int = 0

    def fit(self, low: float, high: float, asked: int) -> Fit:
        """To some value from low to high. Cutting off counts only at the `asked` place or beyond."""
        if self.place is None:
            return Fit.FULL if self._stands_for(low, high, asked, cut_off=False) else Fit.NONE
        if self._stands_for(low, high, max(asked, self.place), cut_off=True):
            return Fit.FULL
        if self.place >= asked or not self._stands_for(low, high, self.place, cut_off=False):
            return Fit.NONE
        # A second figure of zero may have been dropped: 5 for 5.04.
        is_two_figures = self.figures >= 2 or (
            self.figures == 1 and self._stands_for(low, high, self.place + 1, cut_off=False)
        )
        return Fit.COARSE if is_two_figures else Fit.ROUGH

    def is_cut_short(self, true: float) -> bool:
        """Whether it is the true value with its later digits dropped, where rounding would have gone up."""
        if self.place is None or self.figures < 2 or self._stands_for(true, true, self.place, cut_off=False):
            return False
        return self._stands_for(true, true, self.place, cut_off=True)

    def _stands_for(self, low: float, high: float, place: int, *, cut_off: bool) -> bool:
        value = self.value
        if value < 0 or (value == 0 and high < 0):
            value, low, high = -value, -high, -low
        unit, noise = 10.0**-place, 1e-11 * abs(high)
        if low - unit / 2 - noise <= value <= high + unit / 2 + noise:
            return True
        return cut_off and low - unit * (1 - 1e-6) + min(noise, unit * 1e-5) < value < low

    def __str__(self) -> str:
        if self.place is None:
            return Numbers(4).text(self.value)
        return f"{self.value:.{max(0, self.place)}f}".replace("-", "−") if self.place < 16 else f"{self.value:g}"


def with_plain_equals(text: str) -> str:
    """In place of ≈, ~ and "about"."""
    return _ABOUT.sub("=", text)


@lru_cache(maxsize=4096)  # a paper is read again at every answer
def readings(text: str) -> tuple[Typed, ...]:
    """Every number that the text can mean: 1,225 has two readings, and nonsense has none."""
    if len(text) > LONGEST:
        return ()
    text = (
        _MIXED.sub(r"(\1\3+\2\4)", with_plain_equals(text.translate(WIDE_DIGITS)))
        .translate(_SIGNS)
        .lower()
        .rpartition("=")[2]
        .strip()
        .removesuffix(".")
    )
    if percent := _PERCENT.match(text):  # a share, or a number in a table of percentages
        return (*readings(f"{percent[1]}e-2"), *readings(percent[1]))
    text = _WORDED.sub(r"\1", text)
    found = [_read(_without_commas(text, grouped)) for grouped in (False, True)] if "," in text else [_read(text)]
    return tuple(dict.fromkeys(typed for typed in found if typed))


def _without_commas(text: str, grouped: bool) -> str:
    """In a call a comma separates arguments, unless semicolons do. Elsewhere it marks decimals or thousands."""
    in_call, pieces = [False], []
    for piece in re.findall(r"(?:max|min|mean)\s*\(|[0-9][0-9.,]*[0-9]|.", text, flags=re.DOTALL):
        if piece.endswith("("):
            in_call.append(piece != "(" and ";" not in text)
        elif piece == ")" and len(in_call) > 1:
            in_call.pop()
        elif "," in piece and not in_call[-1]:
            if grouped and _GROUPED.fullmatch(piece):
                piece = piece.replace(",", "")
            elif re.fullmatch(r"([0-9]{1,3}(\.[0-9]{3})+|[0-9]+),[0-9]+", piece):
                piece = piece.replace(".", "").replace(",", ".")
        pieces.append(piece)
    return "".join(pieces)


def _read(text: str) -> Typed | None:
    if re.fullmatch(rf"[-+]?{_NUMBER}", text):
        digits, _, exponent = text.lstrip("+-").partition("e")
        figures = digits.replace(".", "").lstrip("0")
        padding = 0 if "." in digits else max(0, len(figures) - max(2, len(figures.rstrip("0"))))
        place = len(digits.partition(".")[2]) - padding - int(exponent or 0)
        typed = Typed(float(text), max(-200, min(place, 200)), len(figures) - padding)
        return typed if abs(typed.value) < 1e100 else None
    try:
        value = evaluate(ast.parse(_as_python(text), mode="eval").body, FUNCTIONS)
    except ArithmeticError, SyntaxError, ValueError, TypeError, KeyError, RecursionError, MemoryError:
        return None
    return Typed(value) if abs(value) < 1e100 else None


def _as_python(text: str) -> str:
    text = re.sub(r"\|([^|]+)\|", r"abs(\1)", re.sub(rf"√\s*({_NUMBER})", r"√(\1)", text)).replace("√", "sqrt")
    source: list[str] = []
    for token in _TOKEN.findall(text):
        after_value = bool(source) and (source[-1] == ")" or source[-1][0].isdigit())
        if re.fullmatch(_NUMBER, token):
            token = repr(float(token))
        elif token == "(" or token in FUNCTIONS:
            source += ["*"] if after_value else []
        else:
            token = {"^": "**", "x": "*", ";": ","}.get(token, token)
            if token not in ("+", "-", "*", "/", "**", ")", ","):
                raise ValueError(token)
        source.append(token)
    return " ".join(source)


def evaluate(node: ast.expr, functions: Mapping[str, Callable[..., Any]]) -> Any:
    """Numbers, quoted text, arithmetic, comparisons, `and`, `or` and the given functions. Nothing else is run."""
    match node:
        case ast.Constant(value=int(value) | float(value)):
            return float(value)
        case ast.Constant(value=str(text)):
            return text
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](evaluate(operand, functions))
        case ast.BinOp(left=left, op=sign, right=right) | ast.Compare(left=left, ops=[sign], comparators=[right]) if (
            type(sign) in _OPERATORS
        ):
            return _OPERATORS[type(sign)](evaluate(left, functions), evaluate(right, functions))
        case ast.BoolOp(op=joint, values=parts):
            return (all if isinstance(joint, ast.And) else any)(evaluate(part, functions) for part in parts)
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=keywords) if name in functions:
            named = {str(keyword.arg): evaluate(keyword.value, functions) for keyword in keywords}
            return functions[name](*(evaluate(argument, functions) for argument in arguments), **named)
    raise ValueError(f"'{ast.unparse(node)}' is not allowed")
