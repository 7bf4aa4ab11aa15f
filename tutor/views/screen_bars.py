"""The bars at the top and the foot of every screen."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from rich.cells import cell_len

from tutor.explain.figures import Line, Scene, Span
from tutor.views.lines import fitted, shortened, width_of

Reach = Literal["tabs", "overflow"]


class KeyHint(NamedTuple):
    shown: str
    words: str
    key: str
    reaches: Reach | None = None
    """Set for a key that is worth showing only while there is something for it to reach."""


def heading(scene: Scene, width: int) -> tuple[Line, bool]:
    """The top bar, and whether the settings found room in it."""
    status = [span._replace(style=f"{span.style} bar-top") for span in scene.status]
    room = width - width_of(status) - 1
    name = f" {shortened(scene.name, max(1, room - 2))} "
    fits = cell_len(name) + cell_len(scene.in_use) + 2 <= room
    line = [Span(name, "strong bar-top"), Span(f" {scene.in_use}" if fits else "", "dim bar-top")]
    return fitted([*fitted(line, max(0, room), "bar-top"), *status], width, "bar-top"), fits


def footer(keys: Sequence[KeyHint], width: int, out_of_view: Collection[Reach] = ()) -> Line:
    """The keys come by importance, but the last two are always shown."""
    reaching = {hint.reaches: hint for hint in keys if hint.reaches in out_of_view}
    keys = [hint for hint in keys if not hint.reaches]
    places: tuple[tuple[Reach, int], ...] = (("overflow", 3), ("tabs", 1))
    for reach, place in places:
        if reach in reaching:
            keys.insert(max(0, min(place, len(keys) - 2)), reaching[reach])

    def spans(hint: KeyHint) -> Line:
        return [
            Span(f" {hint.shown}", "key bar-top", ("key", hint.key)),
            Span(f" {hint.words} ", "bar-top", ("key", hint.key)),
        ]

    last = [span for hint in keys[-2:] for span in spans(hint)]
    line: Line = []
    for hint in keys[:-2]:
        if width_of([*line, *spans(hint), *last]) <= width:
            line += spans(hint)
    return fitted([*fitted(line, max(0, width - width_of(last)), "bar-top"), *last], width, "bar-top")
