"""The writer of each kind of file, by its extension."""

from collections.abc import Callable

from ...projections.report import Report
from ...projections.transcript import Grid
from . import delimited, reports, workbook

REPORTS: dict[str, Callable[[Report], bytes]] = {"html": reports.html, "md": reports.markdown}
SPREADSHEETS: dict[str, Callable[[Grid], bytes]] = {"csv": delimited.write, "xlsx": workbook.write}
MEDIA_TYPES = {
    "html": "text/html",
    "md": "text/markdown",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
