"""Writing results, and showing progress while they are made."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from tutor.refusal import Refusal

T = TypeVar("T")


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)


def json_text(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, allow_nan=False) + "\n"


def refuse_to_overwrite(paths: Iterable[Path], force: bool) -> None:
    if not force and (taken := next((path for path in paths if path.exists() or path.is_symlink()), None)):
        raise Refusal(f"{taken} exists already, so nothing was written. Choose another --out, or add --force.")


def write_file(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="")
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
    except UnicodeEncodeError:
        raise Refusal(f"{path} cannot be named in this locale. Set PYTHONUTF8=1 and try again.") from None


def tracked(items: Sequence[T], words: str) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, words, console=Console(stderr=True), transient=True)
