"""A path, standard input or a bundled name to text, or to the cells of a workbook."""

import os
import re
import sys
from pathlib import Path
from typing import BinaryIO

from tutor.data import limits
from tutor.data.grid.rows import Grid
from tutor.refusal import Refusal
from tutor.text import clean

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_FILLED_LINE = re.compile(rb"[0-9A-Za-z][^\r\n]*")
_BINARY = re.compile(r"[\x00-\x08\x0e-\x1a]")


def source_name(source: str) -> str:
    return "stdin" if source == "-" else clean(dragged_path(source).stem)


def dragged_path(text: str) -> Path:
    """Terminals give a dropped file in quotes, with its spaces escaped, as a file: address, or after PowerShell's &."""
    text = clean(text).removeprefix("& ")[:1000]
    if text.startswith("file://"):
        from urllib.request import url2pathname

        return Path(url2pathname(text.removeprefix("file://")))
    spellings = [text, text.strip("'\"").replace("'\\''", "'"), re.sub(r"\\([^\w.])", r"\1", text)]
    paths = [os.path.expanduser(spelling) for spelling in spellings]
    return Path(next(filter(os.path.exists, paths), paths[1]))


def fetch(source: str, sheet: str | None, encoding: str | None) -> tuple[str | Grid, tuple[str, ...]]:
    """The content of a source, and notes on how it was opened. A file wins over a bundled name."""
    if source != "-" and os.path.isfile(path := dragged_path(source)) and not os.path.exists(source):
        source = str(path)
    shown = "Standard input" if source == "-" else f"'{clean(source)}'"
    if source != "-" and (not os.path.exists(source) or os.path.isdir(source)):
        return fetch_bundled(source), ()
    try:
        if source == "-":
            data = _read(sys.stdin.buffer) if sys.stdin else b""
        elif os.path.getsize(source) > limits.MAX_BYTES:
            raise limits.too_many_bytes()
        else:
            with open(source, "rb") as stream:
                data = _read(stream)
    except OSError as error:
        raise Refusal(f"{shown} cannot be read: {error.strerror or error}.") from error
    if data.startswith(_WORKBOOK_SIGNATURES):
        from tutor.data.grid.workbook import workbook_grid

        return workbook_grid(data, shown, sheet), ()
    if sheet is not None:
        raise Refusal(f"{shown} is not a workbook, so it has no sheet '{clean(sheet)}'. Leave out --sheet.")
    return _decode(data, shown, encoding)


def fetch_bundled(name: str) -> str:
    from tutor.data.bundled import bundled_text, catalogue  # a file does not pay for importing the TOML parser

    names = catalogue()
    if name in names:
        return bundled_text(name)
    if os.path.isdir(name):
        raise Refusal(f"'{clean(name)}' is a folder. Name a file in it.")
    from difflib import get_close_matches

    close = " or ".join(get_close_matches(source_name(name).lower(), names))
    hint = f" Did you mean {close}?" if close else ""
    raise Refusal(
        f"There is no file or bundled dataset called '{clean(name)}'.{hint} "
        "`linkage-tutor datasets` lists the bundled ones."
    )


def _read(stream: BinaryIO) -> bytes:
    """Read in pieces, so that an oversized input is refused before it is in memory."""
    pieces: list[bytes] = []
    size = lines = 0
    while piece := stream.read(2**20):
        pieces.append(piece)
        size += len(piece)
        if not pieces[0].startswith(_WORKBOOK_SIGNATURES) and piece.count(b"\n") + piece.count(b"\r") > 1000:
            lines += len(_FILLED_LINE.findall(piece))
        if size > limits.MAX_BYTES:
            raise limits.too_many_bytes()
        if lines > limits.MAX_LINES:
            raise limits.too_many_rows()
    return b"".join(pieces)


def _decode(data: bytes, shown: str, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    import logging

    from bs4.dammit import UnicodeDammit

    # Its warning about undecodable bytes would be printed beside our refusal.
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)
    if not data:
        return "", ()
    decoded = UnicodeDammit(data, [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    if encoding and decoded.original_encoding != decoded.find_codec(encoding):
        raise Refusal(f"{shown} is not text in the encoding '{clean(encoding)}'. Check --encoding.")
    start = text[:2000]
    if decoded.contains_replacement_characters or len(_BINARY.findall(start)) > max(3, len(start) / 20):
        raise Refusal(
            f"{shown} is neither a workbook nor text in a usual encoding. "
            "Save it as CSV in UTF-8, or name its encoding with --encoding."
        )
    if not encoding and decoded.original_encoding == "cp1252":
        return text, ("The file is not UTF-8 and was read as Windows-1252; if labels look wrong, use --encoding.",)
    return text, ()
