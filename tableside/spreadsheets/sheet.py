"""Reading the tables in a CSV file or a workbook.

Every row that is not empty ends as an entry, a header, a mistake, or a note that names it.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, zip_longest

from msgspec import Struct, field

from tableside.errors import UserError
from tableside.spreadsheets.cells import SAVE_AS_CSV, Formatted, Merged, squashed, whole_number
from tableside.spreadsheets.csv_file import MOST_LINES, Record, csv_records
from tableside.spreadsheets.garbling import ungarbled
from tableside.spreadsheets.headings import MOST_ROWS_ABOVE_HEADER, QUOTE_IT, Header, Layout
from tableside.spreadsheets.mistakes import DeckMistakes, Mistake, row_name
from tableside.spreadsheets.spills import is_all_in_one_cell, spilt_cell, swallowed_entry
from tableside.text_files import decode, tidy, too_big

__all__ = ["Layout", "Row", "Sheet", "read_sheet"]

MOST_ROWS_QUOTED = 50  # in notes; the rest are named by number
MOST_ROWS_LEFT_OUT = 50_000
_ZIP = b"PK\x03\x04"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an .xls file, or a workbook with a password",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
    b"<?xml": "XML",
}
_COMMENT = re.compile(r"#+( .*)?")
_TOTAL = re.compile(r"(grand|sub)?totals?(cards|dicks|stickers|count)?|sum")


class Row(Struct):
    number: int
    cells: dict[str, str]  # every column of the layout
    sheet: str = ""  # only if several sheets were read
    merged: tuple[str, ...] = ()  # the columns whose cells reach down from the row above
    doubt: str = ""  # what may be the true cause of any mistake in it

    @property
    def place(self) -> str:
        return row_name(self.number, self.sheet)

    def mistake(self, column: str | None, text: str) -> Mistake:
        return Mistake(self.number, column, f"{text} {self.doubt}".rstrip(), self.sheet)

    def note(self, text: str) -> str:
        return f"R{self.place[1:]}{text}"


class Sheet(Struct):
    rows: list[Row] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    left_out: list[tuple[Row, str]] = field(default_factory=list)  # each with its first words

    def notes(self) -> list[str]:
        """What was guessed or left out, for the owner to look over."""
        left_out = sorted(self.left_out, key=lambda pair: (pair[0].sheet, pair[0].number))
        notes = list(dict.fromkeys(self.guesses))
        for row, words in left_out[:MOST_ROWS_QUOTED]:
            notes.append(row.note(f" ('{words[:40]}') was left out."))
        rest = ", ".join(row.place for row, _ in left_out[MOST_ROWS_QUOTED:])
        return notes + ([f"Also left out: {rest}."] if rest else [])


def read_sheet(data: bytes, layout: Layout, source: str) -> Sheet:
    """Raises DeckMistakes if there is no table to read. Lesser mistakes are in the result."""
    sheet = Sheet()
    try:
        pages = _pages(data, layout, sheet.guesses)
        whole = [_read_page(name, records, layout, sheet) for name, records in pages.items()]
        if not any(whole) and not sheet.mistakes:
            *first, last = (f"'{column}'" for column in layout.required)
            raise UserError(
                f"no row has the columns {', '.join(first)} and {last}. "
                f"Start with a header such as: {','.join(layout.columns)}"
            )
    except UserError as error:
        raise DeckMistakes(source, [Mistake(None, None, str(error))]) from None
    if not any(whole):
        raise DeckMistakes(source, sheet.mistakes)
    return sheet


def _pages(data: bytes, layout: Layout, notes: list[str]) -> dict[str, Iterable[Record]]:
    """The rows of each sheet that has a table. The only one needs no name."""
    if len(data) > layout.most_bytes:
        raise UserError(too_big(layout.most_bytes))
    for start, format_name in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise UserError(f"is {format_name}, which cannot be read. {SAVE_AS_CSV}")
    if data.startswith(_ZIP):
        return _workbook_pages(data, layout, notes)
    text, note = decode(data)
    text = ungarbled(text, notes)
    notes += [note] if note else []
    return {"": csv_records(text, layout, notes)}


def _workbook_pages(data: bytes, layout: Layout, notes: list[str]) -> dict[str, Iterable[Record]]:
    from tableside.spreadsheets.workbook import read_workbook

    book = {tidy(name): cells for name, cells in read_workbook(data).items() if cells}
    rows = (row for cells in book.values() for row in cells.values())
    accented = [(row, at) for row in rows for at, cell in row.items() if not cell.isascii()]
    # No cell can hold that separator, since XML forbids it.
    mended = ungarbled("\x1f".join(row[at] for row, at in accented), notes).split("\x1f")
    for (row, at), cell in zip(accented, mended, strict=False):
        if cell != row[at]:
            row[at] = cell
    whole = {}  # for each sheet with a header, whether that has every required column
    for name, cells in book.items():
        top = {row: [*cells[row].values()] for row in islice(cells, MOST_ROWS_ABOVE_HEADER)}
        if (start := layout.first_header(top)) is not None:
            whole[name] = layout.has_required(top[start])
    chosen = list(filter(whole.get, whole)) or list(whole)
    pages: dict[str, Iterable[Record]] = {name: _workbook_records(book[name]) for name in chosen}
    if book and not pages:
        # A spreadsheet that expected semicolons has put a CSV file in its first column.
        name, cells = next(iter(book.items()))
        numbers = range(1, min(max(cells), MOST_LINES + 2) + 1)
        text = "\n".join(";".join(cells.get(row, {}).values()) for row in numbers)
        pages[name] = csv_records(text, layout, notes)
    others = (name for name in book if name not in pages)
    notes += [f"The sheet '{name}' was left out, since it has no header." for name in others]
    if len(pages) == 1:
        return {"": pages.popitem()[1]}
    notes.append(f"These sheets were all read: {', '.join(pages)}.")
    return pages


def _workbook_records(cells: dict[int, dict[int, str]]) -> Iterator[Record]:
    for number, row in cells.items():
        yield Record(number, [row.get(column + 1, "") for column in range(max(row))])


def _read_page(name: str, records: Iterable[Record], layout: Layout, sheet: Sheet) -> bool:
    """Each row is read under the last header above it. Says whether one had all that it must."""
    records = iter(records)
    top = {record.number: record for record in islice(records, MOST_ROWS_ABOVE_HEADER)}
    start = layout.first_header({number: record.cells for number, record in top.items()})
    header = None
    for record in chain(top.values(), records):
        cells = [tidy(cell) for cell in record.cells]
        if not any(cells):
            continue
        if record.number == start or (header and header.gives_way_to(cells)):
            header = Header(cells, record.typed, layout)
            sheet.mistakes += [Mistake(record.number, *fault, name) for fault in header.faults]
            sheet.guesses += header.notes
            if not set(layout.required) <= set(header.columns):
                return False
            continue
        row = Row(record.number, header.named(record.cells, cells) if header else {}, name)
        if header and not _is_a_remark(row.cells, layout):
            sheet.rows.append(row)
            _look_over(row, record, header, sheet)
        elif header and is_all_in_one_cell(row.cells, header):
            problem = "it is all in one cell. Separate its cells as the header does."
            sheet.mistakes.append(row.mistake(None, problem))
        else:
            sheet.left_out.append((row, next(filter(None, cells))))
        if header and (swallowed := swallowed_entry(record, header)):
            problem = f"a cell runs on into the next rows, as far as '{tidy(swallowed)[:40]}'."
            sheet.mistakes.append(row.mistake(None, f"{problem} Look for a stray quote."))
        if len(sheet.rows) > layout.most_rows or len(sheet.left_out) > MOST_ROWS_LEFT_OUT:
            raise UserError(layout.too_long)
    return header is not None


def _is_a_remark(named: dict[str, str], layout: Layout) -> bool:
    """A comment, a title, a ruled line, or the sums under a table."""
    filled = {column: cell for column, cell in named.items() if cell.strip('-=_:+`"')}
    if layout.is_entry(named):
        return False
    column, first = next(iter(filled.items()), ("", ""))
    if column in layout.required and _COMMENT.fullmatch(first):
        return True
    words = list(islice((cell for cell in filled.values() if whole_number(cell) is None), 2))
    if len(words) == 1:
        is_a_title = len(filled) == 1 and any(map(str.isalpha, first))
        return is_a_title or bool(_TOTAL.fullmatch(squashed(words[0][:40])))
    return not words and not filled.keys() & set(layout.required)


def _look_over(row: Row, record: Record, header: Header, sheet: Sheet) -> None:
    """Owns up to whatever in an entry's row was not taken as it stands."""
    cells = record.cells
    if record.delimiter and any(map(tidy, cells[len(header.cells) :])):
        problem = f"there are more cells than columns. Put {QUOTE_IT}"
        sheet.mistakes.append(row.mistake(None, problem))
        return
    for cell, column in zip(cells, header.columns, strict=False):
        if column and isinstance(cell, Merged):
            row.merged += (column,)
        if column in header.layout.prose and isinstance(cell, Formatted):
            note = f"holds its {column} as a number or a date, read as '{tidy(cell)}'."
            remedy = "If that is wrong, type it with ' in front."
            sheet.guesses.append(row.note(f": the spreadsheet {note} {remedy}"))
    strays = (
        tidy(cell) for cell, heading in zip_longest(cells, header.cells) if cell and not heading
    )
    if stray := next(filter(None, strays), None):
        sheet.guesses.append(row.note(f": '{stray[:40]}' is under no heading, and was left out."))
    if record.delimiter and (at := spilt_cell(record, header)):
        before, cell = tidy(cells[at - 1])[-40:], tidy(cells[at])[:40]
        row.doubt = f"If '{cell}' is the rest of '{before}', put {QUOTE_IT}"
        sheet.guesses.append(row.note(f": text may have spilt into the next column. {row.doubt}"))
