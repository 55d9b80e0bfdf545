"""Reads a workbook from standard input, and writes the cells of its sheets as JSON. workbooks.py runs it.

It is a program of its own, and imports nothing of Muster's. A small file with one far cell can ask calamine for
gigabytes, and running out ends the whole process.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 1024**3  # bytes
MAX_CELLS = 1_000_000  # in all of its sheets, each counted up to its farthest
MAX_CHARACTERS = 8 * 1024**2
TOO_LARGE = 3  # an exit status


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError):  # macOS allows no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


def _as_text(value: object) -> str:
    """A workbook holds every number as a fraction."""
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def main() -> int:
    _limit_memory()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = {}
    cells = 0
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = workbook.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if cells > MAX_CELLS:
                return TOO_LARGE
            sheets[about.name] = [list(map(_as_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    if sum(len(cell) for rows in sheets.values() for row in rows for cell in row) > MAX_CHARACTERS:
        return TOO_LARGE
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main())
