"""Writing results, and showing progress while they are made."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any
lazy from concurrent.futures import ProcessPoolExecutor

lazy from rich.console import Console
lazy from rich.progress import track

from tutor.refusal import Refusal

_WORTH_SHARING = 40


def json_text(document: object) -> str:
    return json.dumps(document, ensure_ascii=False, allow_nan=False) + "\n"


def refuse_to_overwrite(paths: Iterable[Path], force: bool) -> None:
    if not force and (taken := next((path for path in paths if path.exists() or path.is_symlink()), None)):
        raise Refusal(f"{taken} exists already, so nothing was written. Choose another --out, or add --force.")


def write_file(path: Path, content: str | bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from None
    except UnicodeEncodeError:
        raise Refusal(f"{path} cannot be named in this locale. Set PYTHONUTF8=1 and try again.") from None


def tracked[T](items: Iterable[T], words: str, total: int | None = None) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    return track(items, words, total, console=Console(stderr=True), transient=True)


def on_every_core[T](work: Callable[[Any], T], items: Sequence[Any], words: str) -> list[T]:
    """In order. A short list is not worth starting the processes for."""
    if len(items) < _WORTH_SHARING:
        return list(tracked(map(work, items), words, len(items)))
    with ProcessPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        return list(tracked(pool.map(work, items, chunksize=4), words, len(items)))
