"""One sheet of an Excel or OpenDocument workbook as a grid of text cells."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tutor.data import limits
from tutor.data.grid.cells import is_number
from tutor.data.grid.rows import Grid
from tutor.refusal import Refusal
from tutor.text import clean, listed

_LAST_CELL = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


def workbook_grid(data: bytes, shown: str, wanted: str | None) -> Grid:
    """The sheet that was asked for, or else the first visible one with a table of numbers."""
    try:
        if data.startswith(b"PK"):
            _check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        filled: dict[str, list[list[str]]] = {}
        for name in visible if wanted is None else [_find_sheet(wanted, names)]:
            rows = _rows(book.get_sheet_by_name(name, load_merged_cells=False))
            if sum(any(map(is_number, row)) for row in rows) >= 2:
                filled = {name: rows}
                break
            if rows:
                filled[name] = rows
    except _DAMAGE as error:
        raise Refusal(f"{shown} cannot be opened as a workbook ({clean(str(error))}). Save it again as CSV.") from error
    if not filled:
        raise Refusal(f"{shown} is empty." if wanted is None else f"The sheet '{clean(wanted)}' is empty.")
    name, rows = next(iter(filled.items()))
    others = [f"'{clean(other)}'" for other in names if other != name]
    note = f"Read the sheet '{clean(name)}'; --sheet picks another: {listed(others)}."
    return Grid(rows, notes=(note,) if others and wanted is None else ())


def _check_size(data: bytes) -> None:
    """Calamine loads a whole sheet as a full rectangle, so measure the sheets while they are still packed."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            if not member.filename.startswith(("xl/worksheets/sheet", "content.xml")):
                continue
            rows = 0
            with archive.open(member) as stream:
                while piece := stream.read(2**20):
                    rows += piece.count(b"</row>") + piece.count(b"</table:table-row>")
                    corner = _LAST_CELL.search(piece)
                    if rows > limits.MAX_LINES or (corner and len(corner[1]) > 2 and int(corner[2]) > limits.MAX_LINES):
                        raise limits.too_many_rows()
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_BYTES:
            raise limits.too_many_bytes()


def _find_sheet(wanted: str, names: list[str]) -> str:
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    found = (by_number | {name.casefold(): name for name in names}).get(wanted.casefold())
    if found is None:
        choices = listed([f"'{clean(name)}'" for name in names], 25)
        raise Refusal(f"There is no sheet '{clean(wanted)}'. --sheet takes one of {choices}.")
    return found


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    if sheet.height > limits.MAX_ROWS + limits.SPARE:
        raise limits.too_many_rows()
    if sheet.width > limits.MAX_COLUMNS + 1:
        raise limits.too_many_columns()
    return [[_text(value) for value in row] for row in sheet.to_python()]


def _text(value: object) -> str:
    # Fifteen digits are what a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
    return f"{value:.15g}" if isinstance(value, float) else clean(str(value))
