"""How each role looks. Cluster colours are from Okabe and Ito's set, which colour-blind readers can tell apart."""

from dataclasses import dataclass
from functools import cache

from rich.style import Style


@dataclass(frozen=True)
class Palette:
    ink: str
    paper: str
    dim: str
    faint: str
    accent: str
    operand: str
    good: str
    bad: str
    bar: str
    lit: str
    new: str
    clusters: tuple[str, ...]


_ON_DARK = ("#56b4e9", "#e69f00", "#2fc79b", "#e08fbd", "#f0e442", "#8f9bff", "#ff7a3d", "#b8c99a")
_ON_LIGHT = ("#0065a3", "#a86200", "#007a58", "#a83f7d", "#756c00", "#5446c9", "#c24100", "#4f6b2f")
PALETTES = {
    "dark": Palette(
        "#e2e6ee",
        "#12151c",
        "#939db0",
        "#454e61",
        "#ffd166",
        "#7fdbff",
        "#6fdc9c",
        "#ff8f87",
        "#222838",
        "#263350",
        "#1b3a31",
        _ON_DARK,
    ),
    "light": Palette(
        "#1c2230",
        "#fbfaf6",
        "#5d6678",
        "#b4b9c4",
        "#a34a00",
        "#00589c",
        "#0b6e3a",
        "#b3261e",
        "#e6e4dc",
        "#dde7fa",
        "#d9f0e1",
        _ON_LIGHT,
    ),
    "dark projector": Palette(
        "#ffffff",
        "#000000",
        "#d0d0d0",
        "#909090",
        "#ffe600",
        "#6ff2ff",
        "#6fff9c",
        "#ff9f97",
        "#303030",
        "#1d3470",
        "#0b4a2c",
        _ON_DARK,
    ),
    "light projector": Palette(
        "#000000",
        "#ffffff",
        "#333333",
        "#777777",
        "#9c2f00",
        "#003f8c",
        "#005a28",
        "#a00000",
        "#dddddd",
        "#c9dcff",
        "#c2efd2",
        _ON_LIGHT,
    ),
}


@cache
def _looks(name: str) -> dict[str, str]:
    palette = PALETTES[name]
    return {
        "strong": "bold",
        "italic": "italic",
        "sentence": "bold" if name.endswith("projector") else "",
        "cursor": "bold reverse",
        "dim": palette.dim,
        "label": palette.dim,
        "faint": palette.faint,
        "frame": palette.faint,
        "title": f"bold {palette.ink}",
        "tab": f"bold reverse {palette.operand}",
        "accent": f"bold {palette.accent}",
        "key": f"bold {palette.accent}",
        "term": palette.accent,
        "smallest": f"bold {palette.paper} on {palette.accent}",
        "operand": f"bold {palette.operand}",
        "slip": f"bold reverse {palette.bad}",
        "code": palette.operand,
        "letters": palette.ink,
        "bar": palette.clusters[0],
        "good": palette.good,
        "bad": palette.bad,
        "note": palette.operand,
        "bar-top": f"on {palette.bar}",
        "lit": f"on {palette.lit}",
        "new": f"bold on {palette.new}",
        **{f"c{index}": colour for index, colour in enumerate(palette.clusters)},
    }


@cache
def style_of(roles: str, name: str) -> Style:
    palette, looks = PALETTES[name], _looks(name)
    return Style.parse(" ".join([f"{palette.ink} on {palette.paper}", *(looks[role] for role in roles.split())]))
