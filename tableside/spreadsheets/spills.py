"""Telling that a bare comma has cut a cell of a CSV file in two, or a quote has joined some."""

import re
from itertools import pairwise

from tableside.spreadsheets.csv_file import Record
from tableside.spreadsheets.headings import Header

_REST_OF_A_SENTENCE = re.compile(r"(and|but|or|so|then|not) .*|[a-z].*[.!?]")


def spilt_cell(record: Record, header: Header) -> int | None:
    """The index of a cell that seems to be the rest of the one before it."""
    mark, typed, layout = record.delimiter, record.typed, header.layout
    is_too_long = len(record.cells) > len(header.cells)
    is_spaced = header.is_spaced or not re.search(rf"{re.escape(mark)}[\w\"]", typed)
    cells = zip(record.cells, header.columns, strict=False)
    for index, ((before, left), (cell, right)) in enumerate(pairwise(cells), 1):
        after_words = not left or left in layout.prose
        if not (before and cell and (left or right)) or (right and not after_words):
            continue
        has_a_space = f"{before}{mark} {cell}" in typed
        is_unquoted = has_a_space or f"{before}{mark}{cell}" in typed
        if not is_unquoted or (right in layout.required and header.is_entry(record.cells)):
            continue
        is_thousands = before[-1].isdigit() and re.match(r"\d{3}\b", cell)
        signs: list[object] = [is_thousands and not has_a_space]
        if after_words:
            signs.append(has_a_space != is_spaced)
        if after_words and (not right or right in layout.prose):
            signs += [is_too_long, before[-1].isalnum() and _REST_OF_A_SENTENCE.fullmatch(cell)]
        if any(signs):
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
