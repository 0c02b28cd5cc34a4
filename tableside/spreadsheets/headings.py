"""Telling a table's header from its other rows, and which column each heading stands for."""

import re
from collections.abc import Callable, Mapping

from msgspec import Struct

from tableside.errors import suggestion
from tableside.spreadsheets.cells import Formatted, squashed

MOST_ROWS_ABOVE_HEADER = 200
QUOTE_IT = 'text with commas in "plain quotes".'
_HINT = re.compile(r"(?<=\S)\s*[(\[].*")  # as in: Count (1 if empty)


class Layout(Struct, frozen=True):
    """The columns that one kind of file has."""

    columns: tuple[str, ...]
    required: tuple[str, ...]
    most_rows: int
    most_bytes: int
    too_long: str  # what to say of a file with more rows
    aliases: Mapping[str, str] = {}  # other headings for a column, taken only in its absence
    rare: tuple[str, ...] = ()  # columns that nobody would miss
    prose: tuple[str, ...] = ()  # columns of words, where 4:20 is not a time
    # Whether a row is surely an entry, though it may look like a title, a comment or a header.
    is_entry: Callable[[Mapping[str, str]], bool] = lambda cells: False

    def column_for(self, cell: str) -> str | None:
        heading = squashed(_HINT.sub("", cell[:60]))
        for word in (heading, heading.removesuffix("s")):
            if word in self.columns or word in self.aliases:
                return self.aliases.get(word, word)
        return None

    def known(self, cells: list[str]) -> set[str]:
        words = (cell for cell in set(cells) if cell and not cell.lstrip("-")[:1].isdigit())
        return {column for cell in words if (column := self.column_for(cell))}

    def has_required(self, cells: list[str]) -> bool:
        return self.known(cells) >= set(self.required)

    def first_header(self, rows: Mapping[int, list[str]]) -> int | None:
        """The first row with every required column, or else the one that comes nearest."""
        for at, cells in rows.items():
            if self.has_required(cells):
                return at
        known = {at: len(self.known(cells)) for at, cells in rows.items()}
        enough = [at for at in rows if known[at] >= len(self.required)]
        return max(enough, key=known.__getitem__, default=None)


class Header:
    """`columns` has the column that each cell of a row is in, or None if it is the owner's own."""

    def __init__(self, cells: list[str], typed: str, layout: Layout) -> None:
        self.cells, self.layout = cells, layout
        self.columns: list[str | None] = []
        self.faults: list[tuple[str, str]] = []  # a heading, and what is wrong with it
        self.notes: list[str] = []
        self._headings = {squashed(cell[:40]) for cell in cells}
        self.is_spaced = bool(re.match("[^,;|]*[,;|] ", typed))
        for cell in cells:
            self.columns.append(self._column_of(cell))
        missing = [c for c in layout.columns if c not in (*self.columns, *layout.rare)]
        self.faults += [
            (column, "it is missing. Add it to the header.")
            for column in layout.required
            if column in missing
        ]
        maybe = f" If it means {' or '.join(missing)}, call it that." if missing else ""
        self.notes += [
            f"The column '{cell[:40]}' is your own, and was left out.{maybe}"
            for cell, column in zip(cells, self.columns, strict=True)
            if cell and not column
        ]
        # Sing,Bob may be one cell or two, and often nothing in its row can tell which.
        self.notes += [
            f"A comma in a {before} would spill the rest into '{cell[:40]}'. Put {QUOTE_IT}"
            for before, cell, column in zip(self.columns, cells[1:], self.columns[1:], strict=False)
            if typed and before in layout.prose and cell and not column
        ]

    def named(self, cells: list[str], tidied: list[str]) -> dict[str, str]:
        """A row's cells by column, from the left. Outside prose, a number counts as it is held."""
        named = {}
        for column, cell, shown in zip(self.columns, cells, tidied, strict=False):
            if column:
                held = isinstance(cell, Formatted) and column not in self.layout.prose and cell.held
                named[column] = held or shown
        return named | {column: "" for column in self.layout.columns if column not in named}

    def gives_way_to(self, cells: list[str]) -> bool:
        """Whether a later row is a header too. A card may well be called Title."""
        is_a_comment = next(filter(None, cells)).startswith("# ")
        return self.layout.has_required(cells) and not is_a_comment and not self.is_entry(cells)

    def is_entry(self, cells: list[str]) -> bool:
        return self.layout.is_entry(self.named(cells, [cell.strip() for cell in cells]))

    def _column_of(self, cell: str) -> str | None:
        layout, heading = self.layout, squashed(cell[:40])
        if heading in layout.columns:
            if heading not in self.columns:
                return heading
            self.faults.append((heading, "there are two of them. Remove one."))
            return None
        free = [c for c in layout.columns if c not in self._headings and c not in self.columns]
        if (column := layout.column_for(cell)) in free:
            self.notes.append(f"The column '{cell[:40]}' was read as '{column}'.")
            return column
        from difflib import get_close_matches  # the table starts without it

        if near := get_close_matches(heading, free, 1, cutoff=0.8):
            # Ignoring a near miss would silently drop a rule.
            problem = f"there is no such column. {suggestion(heading, near)}"
            self.faults.append((cell[:40], problem))
            return near[0]
        return None
