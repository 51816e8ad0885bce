"""XLSX workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any

from fatelog.engine.api import FatelogError, Malformed, limits
from fatelog.projections.spreadsheets.sheet_rows import Grid

from .. import bounds
from .layout import Worksheet, spot_name

_WIDEST = 50
# The format spells a control character so, and openpyxl leaves it as it is.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F])_")


def read(data: bytes) -> list[Worksheet]:
    try:
        _check_package(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            return _worksheets(data)
    except FatelogError:
        raise
    except Exception as error:  # openpyxl lets whatever a damaged part causes come through
        message = f"The workbook is damaged ({type(error).__name__})."
        raise Malformed("bad_workbook", message, "Open it in a spreadsheet, and save it again.") from None


def _check_package(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        parts = package.infolist()
    # zipfile never yields more than a part's stated size, so the sum can be trusted.
    limits.within(sum(part.file_size for part in parts), bounds.UNPACKED_BYTES, "bytes once unpacked")
    if not any(part.filename.startswith("xl/") and part.filename.endswith(".xml") for part in parts):
        opendocument = any(part.filename == "mimetype" for part in parts)
        kind = "an OpenDocument file" if opendocument else "a zip file with no workbook in it"
        raise Malformed("unknown_format", f"This is {kind}.", "Save the spreadsheet as XLSX or CSV.")


def _worksheets(data: bytes) -> list[Worksheet]:
    from openpyxl import load_workbook

    values, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)
    )
    sheets = []
    for shown, typed in zip(values.worksheets, formulas.worksheets, strict=True):
        sheets.append(Worksheet.of(_texts(shown, typed), shown.title))
        limits.within(sum(len(each.cells) for each in sheets), bounds.FILLED_CELLS, "filled cells in a file")
        limits.within(len(sheets), limits.LIST, "sheets in a workbook")
    return [sheet for sheet in sheets if sheet.cells]


def _texts(shown: Any, typed: Any) -> Iterator[list[str]]:
    for each in (shown, typed):
        each.reset_dimensions()  # some programs state them wrongly
    for row, (results, sources) in enumerate(zip(shown.iter_rows(), typed.iter_rows(), strict=True)):
        for column, (result, source) in enumerate(zip(results, sources, strict=True)):
            if source.data_type == "f" and result.value is None and result.data_type != "str":
                hint = "Open the workbook in a spreadsheet, and save it again."
                error = Malformed("no_result", "A formula was saved without its result.", hint)
                raise error.at(f'sheet "{shown.title}", {spot_name(row, column)}')
        yield [_text(cell.value) for cell in results]


def _text(value: object) -> str:
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it, which hides the error of a sum
    return "" if value is None else _ESCAPED.sub(lambda found: chr(int(found[1], 16)), str(value))


def write(grid: Grid) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet(grid.title)
    sheet.freeze_panes = "B2"
    for number, heading in enumerate(grid.headings, 1):
        longest = max(len(heading), *(len(str(row.get(heading, ""))) for row in grid.rows), 0)
        sheet.column_dimensions[get_column_letter(number)].width = min(longest, _WIDEST) + 2

    def cell(value: str | int, bold: bool = False) -> Any:
        if isinstance(value, int) or not value:
            return None if value == "" else value
        made = WriteOnlyCell(sheet, value.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd"))
        made.data_type = "s"  # openpyxl takes a leading = for a formula
        made.quotePrefix = value[0] in "=+-@"  # and a spreadsheet would, once the cell was edited
        if bold:
            made.font = Font(bold=True)
        return made

    sheet.append([cell(heading, bold=True) for heading in grid.headings])
    for row in grid.rows:
        sheet.append([cell(row.get(heading, "")) for heading in grid.headings])
    book.save(file := io.BytesIO())
    return file.getvalue()
