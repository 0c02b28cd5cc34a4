"""The rows of a CSV file, however a spreadsheet or a person saved it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from tableside.errors import UserError
from tableside.spreadsheets.cells import MOST_COLUMNS
from tableside.spreadsheets.headings import MOST_ROWS_ABOVE_HEADER, Layout

DELIMITERS = ",;\t|"
MOST_LINES = 1_100_000  # a spreadsheet may save all of its million rows, though they are empty


class Record(NamedTuple):
    """A row of the file, before it is known what the row is."""

    number: int
    cells: list[str]
    delimiter: str = ""  # a workbook has none
    typed: str = ""  # the row with its delimiters and spaces


def csv_records(text: str, layout: Layout, notes: list[str]) -> Iterator[Record]:
    """Gives nothing if no row is like a header."""
    if text.count("\n") > MOST_LINES:
        raise UserError(layout.too_long)
    lines = text.split("\n")
    delimiters = DELIMITERS
    if stated := re.match(r'"?sep=([^\w" ])', lines[0], re.IGNORECASE):
        delimiters, lines[0] = delimiters + stated[1], ""
    cell = re.compile("([{0}]*)([^{0}]+)".format(re.escape(delimiters)))
    written = (index for index, line in enumerate(lines) if line.strip(f'{delimiters} "'))
    top = {i: cell.findall(lines[i][:10_000]) for i in islice(written, MOST_ROWS_ABOVE_HEADER)}
    rows = {i: [words for _, words in row] for i, row in top.items()}
    headers = [i for i in rows if layout.has_required(rows[i])]
    # A title may name some columns too, and with commas though the table has none.
    fullest = max(headers or rows, key=lambda i: len(layout.known(rows[i])), default=None)
    if fullest is None or layout.first_header(rows) is None:
        return
    # Prose is full of commas, so the sniffer is shown only the headings that we know.
    _, *others = (pair for pair in top[fullest] if layout.column_for(pair[1]))
    sample = "x" + "".join(f"{before[:1]}x" for before, _ in others)
    is_stated = stated and stated[1] in sample
    delimiter = delimiters[-1] if is_stated else csv.Sniffer().sniff(sample, DELIMITERS).delimiter
    start = next((i for i in headers if delimiter in lines[i]), fullest)
    # A title is no part of the table, and its quotes need not be closed.
    yield from (Record(i + 1, [cell.strip('"') for cell in rows[i]]) for i in top if i < start)
    table = "\n".join(_unwrapped(lines[start:], lines[fullest], delimiter))
    yield from _records(_requoted(table, delimiter, notes), delimiter, start + 1)


def _unwrapped(lines: list[str], header: str, delimiter: str) -> list[str]:
    """A spreadsheet that expects another delimiter takes each whole row for a cell.

    It splits a row only where the text has that delimiter, and saves the pieces as cells.
    """
    header = header.replace('""', "")
    padding = header[-1] if header[-1] in DELIMITERS else ""
    outer = padding or ("," if delimiter == ";" else ";")
    in_one_cell = re.fullmatch(rf'"[^"]*"{re.escape(outer)}*', header)
    if outer == delimiter and not in_one_cell:
        return lines
    piece = re.compile(rf'"((?:[^"]|"")*+)"|([^"{outer}]++)')
    fewest = 0 if in_one_cell or padding else header.count(delimiter)

    def as_typed(line: str) -> str:
        only_pieces = set(piece.sub("x", line).split(outer)) <= {"", "x"}
        if only_pieces and line.count(delimiter) >= fewest:
            line = piece.sub(lambda found: found[2] or found[1].replace('""', '"'), line)
        return line.rstrip(padding)

    return list(map(as_typed, lines))


def _requoted(text: str, delimiter: str, notes: list[str]) -> str:
    """As strict CSV. The csv module would drop a quote that is out of place, or swallow rows."""
    ends = re.escape(delimiter) + r"\n"
    cell = re.compile(
        rf'(?<![^{ends}]) *+(?:(?P<proper>"[^"]*+(?:""[^"]*+)*")[^\S{ends}]*+(?![^{ends}])'
        rf'|(?P<typed>"[^"\n]*+"[^{ends}]*+)|(?P<unclosed>"[^{ends}]*+))'
    )
    if '\\"' in text and '"' in cell.sub(lambda found: "" if found["proper"] else found[0], text):
        notes.append('The file has \\" for a quote inside a cell, which was read as ".')
        # No text has a NUL, so it can stand for the quote until the cells have been split.
        text = re.sub(r'\\(["\\])', lambda found: found[1].replace('"', "\0"), text)
    unclosed = []

    def strictly(found: re.Match[str]) -> str:
        if found["unclosed"]:
            unclosed.append(found["unclosed"][:40])
        kept = found["typed"] or found["unclosed"]
        return '"{}"'.format(kept.replace('"', '""')) if kept else found[0]

    text = cell.sub(strictly, text)
    notes += [f"The quote in '{words}' is never closed, and was kept." for words in unclosed[:50]]
    return text


def _records(text: str, delimiter: str, number: int) -> Iterator[Record]:
    lines = io.StringIO(text)
    start = 0
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            if any(cells):
                cells[MOST_COLUMNS:] = filter(None, ["".join(cells[MOST_COLUMNS:])])
                cells = [cell.replace("\0", '"') for cell in cells]
                yield Record(number, cells, delimiter, text[start : lines.tell()])
            number, start = number + 1, lines.tell()
    except csv.Error:
        problem = "a cell is far too long. Look for a quote that is not closed."
        raise UserError(f"row {number}: {problem}") from None
