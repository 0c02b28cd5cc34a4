"""The cells of an .xlsx file, through openpyxl, or of an .ods file, through odfdo."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any
from xml.etree import ElementTree

from tableside.errors import UserError
from tableside.spreadsheets.cells import (
    MOST_COLUMNS,
    SAVE_AS_CSV,
    Formatted,
    Merged,
    is_failed_formula,
)

MOST_UNPACKED_BYTES = 6_000_000  # parsed, they take ten times as much
MOST_CELLS = 300_000

Cells = dict[int, dict[int, str]]  # those that are not empty, by row and column, from 1
# A cell's row, its column, its text, and how many rows it covers.
_Found = Iterator[tuple[int, int, str, int]]

_TOO_BIG = f"is too big a workbook. {SAVE_AS_CSV}"
# Excel's "Strict Open XML" has other names for the same things, which openpyxl does not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
# odfdo would spell out a run of spaces, however long, and write a link as Markdown.
_ODS_TRIMMINGS = re.compile(rb' text:c="\d+"|</?text:a\b[^<>]*>')
_UNREAD_PARTS = ("customXml", "docProps", "xl/chart", "xl/drawing", "xl/external", "xl/pivot")
# openpyxl refuses a whole file for one font or margin that another program wrote in its own way.
_XLSX_ELEMENTS = {"workbookPr", "sheets", "sheet", "numFmts", "numFmt", "cellXfs", "xf", "si", "r"}
_XLSX_ELEMENTS |= {"t", "sheetData", "row", "c", "v", "f", "is", "mergeCells", "mergeCell"}
_XLSX_ATTRIBUTES = {
    "date1904",
    "name",
    "sheetId",
    "id",
    "numFmtId",
    "formatCode",
    "r",
    "s",
    "t",
    "ref",
}


def read_workbook(data: bytes) -> dict[str, Cells]:
    """Its sheets by name, in order. A formula gives the value that it last showed."""
    book: dict[str, Cells] = {}
    cells_left = MOST_CELLS
    try:
        file, is_ods = _bounded(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and other trimmings
            for name, found in _ods_sheets(file) if is_ods else _xlsx_sheets(file):
                cells: Cells = {}
                tops = set()  # a row with no cell of its own is only part of the one above
                for top, column, text, height in found:
                    if (cells_left := cells_left - height * (1 + len(text) // 20)) < 0:
                        raise UserError(_TOO_BIG)
                    tops.add(top)
                    below = text if isinstance(text, Formatted) else Merged(text)
                    for row in range(top, top + height):
                        cell = below if row > top else text
                        cells.setdefault(row, {})[min(column, MOST_COLUMNS + 1)] = cell
                book[name] = {row: cells[row] for row in sorted(tops)}
    except (UserError, ImportError):
        raise
    except Exception:  # neither library says what a damaged file makes it raise
        raise UserError(f"is not an .xlsx or .ods file that can be read. {SAVE_AS_CSV}") from None
    return book


def _bounded(data: bytes) -> tuple[io.BytesIO, bool]:
    """A copy with only the cells, and whether it is .ods. The libraries would unpack anything."""
    copy, bytes_left = io.BytesIO(), MOST_UNPACKED_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(copy, "w") as new:
        for name in dict.fromkeys(old.namelist()):
            if name.endswith((".xml", ".rels", "mimetype")) and not name.startswith(_UNREAD_PARTS):
                with old.open(name) as part:
                    xml = part.read(bytes_left + 1)
                if (bytes_left := bytes_left - len(xml)) < 0:
                    raise UserError(_TOO_BIG)
                if b"<!ENTITY" in xml or b"\0" in xml:
                    raise ValueError("no spreadsheet writes entities, which unpack without end")
                xml = _STRICT.sub(_USUAL, _ODS_TRIMMINGS.sub(b"", xml))
                new.writestr(name, _bare(xml) if re.fullmatch(r"xl/.*\.xml", name) else xml)
        return copy, "content.xml" in old.namelist()


def _bare(xml: bytes) -> bytes:
    def local(name: str) -> str:
        return name.rpartition("}")[2]

    root = ElementTree.fromstring(xml)
    for element in root.iter():
        element[:] = [child for child in element if local(child.tag) in _XLSX_ELEMENTS]
        element.attrib = {k: v for k, v in element.items() if local(k) in _XLSX_ATTRIBUTES}
    return bytes(ElementTree.tostring(root))


def _xlsx_sheets(file: io.BytesIO) -> Iterator[tuple[str, _Found]]:
    from openpyxl import load_workbook

    for sheet in load_workbook(file, read_only=True, keep_links=False).worksheets:
        yield sheet.title, _xlsx_cells(sheet)


def _xlsx_cells(sheet: Any) -> _Found:
    # A sheet's own rows fill in every gap up to a stray cell, and know nothing of merged ones.
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.worksheet._reader import WorkSheetParser

    class Parser(WorkSheetParser):
        def parse_cell(self, element: Any) -> Any:
            cell = super().parse_cell(element)
            is_formula = element.find("{*}f") is not None and element.get("t") != "str"
            # A formula that no spreadsheet has worked out yet must not pass for an empty cell.
            return {**cell, "value": "#N/A"} if is_formula and cell["value"] is None else cell

    book, texts = sheet.parent, {}
    dates = (book.epoch, book._date_formats)
    parser = Parser(sheet._get_source(), sheet._shared_strings, True, *dates)
    for _, row in parser.parse():
        for cell in (ReadOnlyCell(sheet, **cell) for cell in row if cell["value"] is not None):
            texts[cell.row, cell.column] = _xlsx_text(cell)
    merged = parser.merged_cells.mergeCell if parser.merged_cells else ()
    heights = {(area.min_row, area.min_col): area.size["rows"] for area in merged}
    return ((*at, text, heights.get(at, 1)) for at, text in texts.items() if text.strip())


def _xlsx_text(cell: Any) -> str:
    """The file does not hold what a number looked like, so the usual formats are made again."""
    value = cell.value
    if isinstance(value, str):
        return re.sub("_x00[01][0-9A-F]_", " ", value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime | time):
        shown = str(value).removesuffix(" 00:00:00").removesuffix(":00")
        return Formatted(shown if "hh" in cell.number_format else shown.removeprefix("0"), shown)
    number = str(value).removesuffix(".0")
    if "%" in cell.number_format:
        return Formatted(f"{value * 100:.12g}%", number)
    return number if cell.number_format in ("General", "@") else Formatted(number, number)


def _ods_sheets(file: io.BytesIO) -> Iterator[tuple[str, _Found]]:
    from odfdo import Document

    for sheet in Document(file).body.get_elements("table:table"):
        yield sheet.get_attribute_string("table:name") or "", _ods_cells(sheet)


def _ods_cells(sheet: Any) -> _Found:
    # A table's own rows and cells would spell out each of a million empty repeats.
    top = 1
    for row in sheet.get_elements("descendant::table:table-row"):
        left, repeats = 1, row.repeated or 1
        for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
            right = left + (cell.repeated or 1)
            if not cell.is_covered() and (text := _ods_text(cell)).strip():
                height = max(cell.span_area()[1], 1)
                for number in range(top, top + repeats):
                    for column in range(left, min(right, left + MOST_COLUMNS)):
                        yield number, column, text, height
            left = right
        top += repeats


def _ods_text(cell: Any) -> str:
    shown = " ".join(line.inner_text for line in cell.get_elements("text:p"))
    value = cell.get_attribute_string("office:value")
    if cell.type == "boolean":
        return Formatted(shown or str(cell.value), str(cell.value))
    if value in (None, shown) or is_failed_formula(shown):
        return shown
    return Formatted(shown or value, value)
