"""Telling that a bare comma has cut a cell of a CSV file in two, or a quote has joined some."""

import re
from itertools import pairwise

from tableside.spreadsheets.csv_file import Record
from tableside.spreadsheets.headings import Header

_SENTENCE_ENDS = (".", "!", "?")


def spilt_cell(record: Record, header: Header, has_short_rows: bool) -> int | None:
    """The index of a cell that seems to be the rest of the one before it.

    A spreadsheet saves every row whole, so there a spill always makes a row too long. Somebody
    who types the file stops at the last cell that they need, and then only the words can tell.
    """
    mark, typed, layout = record.delimiter, record.typed, header.layout
    is_too_long = len(record.cells) > len(header.cells)
    is_spaced = header.is_spaced or not re.search(rf"{re.escape(mark)}[\w\"]", typed)
    cells = zip(record.cells, header.columns, strict=False)
    for index, ((before, left), (cell, right)) in enumerate(pairwise(cells), 1):
        after_words = not left or left in layout.prose
        if not (before and cell and (left or right)) or (right and not after_words):
            continue
        before_a_space = f"{before}{mark} {cell}" in typed
        if not (before_a_space or f"{before}{mark}{cell}" in typed):
            continue  # one of them is in quotes
        if not after_words:
            in_a_number = before[-1].isdigit() and cell.isdigit() and not before_a_space
            if in_a_number and (is_too_long or len(cell) == 3):
                return index
        elif right in layout.required and header.is_entry(record.cells):
            continue
        elif before_a_space and not is_spaced:
            return index
        elif not right or right in layout.prose:
            runs_on = cell[0].islower() and not before.endswith(_SENTENCE_ENDS)
            if is_too_long or (runs_on and (has_short_rows or cell.endswith(_SENTENCE_ENDS))):
                return index
    return None


def is_all_in_one_cell(named: dict[str, str], header: Header) -> bool:
    """Whether an entry was typed with another delimiter, or wholly in quotes."""
    rows = (re.split("[,;|]", cell.replace('"', "")) for cell in named.values())
    return any(len(cells) > 1 and header.is_entry(cells) for cells in rows)


def swallowed_entry(record: Record, header: Header) -> str | None:
    """Two stray quotes make one cell of all the rows between them."""
    mark = record.delimiter
    for line in (line for cell in record.cells if mark for line in cell.split("\n")[1:]):
        cells = line.split(mark)
        # Prose puts a space after its commas, and rows mostly do not.
        bare = [cell for cell in cells[1:] if header.is_spaced or not cell.startswith(" ")]
        if (len(bare) > 1 or len(cells) >= len(header.cells)) and header.is_entry(cells):
            return line
    return None
