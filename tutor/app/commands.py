"""One record for each thing that a user can do. The keys, the footer, the help and the palette all read it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tutor.views.screen_bars import KeyHint, Reach

_SHOWN = {
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "escape": "esc",
    "delete": "del",
    "question_mark": "?",
    "slash": "/",
    "plus": "+",
    "minus": "-",
    "equals_sign": "=",
    "left_square_bracket": "[",
    "right_square_bracket": "]",
}
_SETTINGS = {
    "linkage": ("l", "linkage"),
    "metric": ("m", "metric"),
    "heights": ("h", "height scale"),
    "scale": ("s", "scaling"),
}


class Command(NamedTuple):
    keys: str
    """Textual's key names, separated by spaces; the first is the one shown."""
    title: str
    run: Callable[[], object]
    footer: str = ""
    """A word for the footer, if it belongs there. Neighbours with the same word share an entry."""
    reaches: Reach | None = None
    while_busy: bool = False
    """Whether it works during long work."""
    word: str = ""
    """What can be typed for it, where answers are typed."""

    @property
    def key(self) -> str:
        return self.keys.partition(" ")[0]


def changing(setting: str, change: Callable[[int], object], *, in_footer: bool = True) -> Iterator[Command]:
    """A setting's key takes its next choice, and with Shift the one before."""
    key, words = _SETTINGS[setting]
    footer = words.split()[0] if in_footer else ""
    yield Command(key, f"Change the {words} (with shift, backwards)", partial(change, 1), footer)
    yield Command(key.upper(), "", partial(change, -1))


def shown(key: str) -> str:
    *modifiers, name = key.split("+")
    name = _SHOWN.get(name, name.upper() if name[1:].isdigit() else name)
    return "".join({"ctrl": "^"}.get(modifier, f"{modifier}+") for modifier in modifiers) + name


def in_force(commands: Sequence[Command]) -> list[Command]:
    """The first to claim a key has it."""
    owners = {key: command for command in reversed(commands) for key in command.keys.split()}
    return [command for command in commands if not command.keys or owners[command.key] is command]


def key_hints(commands: list[Command]) -> list[KeyHint]:
    listed = [command for command in in_force(commands) if command.footer]
    hints = []
    for words, run in groupby(listed, lambda command: command.footer):
        sharing = list(run)
        keys = [shown(command.key) for command in sharing]
        between = "" if len(keys[0]) == 1 else "/"
        hints.append(KeyHint(between.join(keys), words, sharing[-1].key, sharing[-1].reaches))
    return hints
