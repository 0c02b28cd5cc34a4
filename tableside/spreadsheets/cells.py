"""A cell's text, as spreadsheets write it and as they can safely be given it."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

MOST_COLUMNS = 200  # what lies further right is under no heading
SAVE_AS_CSV = "In your spreadsheet, choose Save As (or Download), then CSV, in UTF-8 if it asks."
# 1,000 is a thousand in London and one in Berlin, and 1.000 is the other way round.
MAYBE_THOUSANDS = re.compile(r"\W*[1-9][0-9]{0,2}[.,]000\W*")

_MINUS_SIGNS = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]{0,20})?(e[+-]?[0-9]{1,2})?")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
# Digits and marks, with no words but those that a number, a price, a date or a time may have.
_FIGURE = rf"(?=.*\d)([\W\d_]|({_MONTH}|{_DAY}|[ap]m?|[etz]|st|nd|rd|th|kr|usd|eur|gbp)(?![a-z]))+"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value;
# and what would read back as a comment, or as an empty cell.
_NOT_LEFT_ALONE = re.compile(
    r"'*+([-=+@\uff1d\uff0b\uff0d\uff20].*|true|false|#.*|err:\d+|[\u2013\u2014]|n/a"
    rf"|{_FIGURE})",
    re.IGNORECASE,
)
_FAILED_FORMULA = re.compile(
    r"#(NAME|NOM)\?|#(VALUE|REF|DIV/0|NUM|NULL|ERROR|SPILL|WERT|VALEUR)!|#N/A|Err:\d{3}"
)
_CONVERTED = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{2,4}}( .*)?|\d+-{_MONTH}(-\d+)?|{_MONTH}-\d+|\d([.,]\d+)?e\+\d+"
    r"|[45]\d{4}|0[.,]\d{9,}",  # a date is held as a count of days, and a time as part of one
    re.IGNORECASE,
)


class Formatted(str):
    """A number, date or truth value as a workbook shows it, which may be rounded or have a unit."""

    held: str

    def __new__(cls, shown: str, held: str) -> "Formatted":
        cell = super().__new__(cls, shown)
        cell.held = held
        return cell


class Merged(str):
    """The text of a merged cell, in each of the rows below its first."""


def squashed(word: str) -> str:
    """So that `Max 1`, `re-roll` and `stretch_now` match however they are spaced."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", word).casefold()))


def whole_number(cell: str) -> int | None:
    plain = unicodedata.normalize("NFKC", cell).translate(_MINUS_SIGNS).replace(" ", "").lower()
    if accounting := re.fullmatch(r"\((.*)\)|(.*)-", plain):
        plain = f"-{accounting[1] or accounting[2]}"
    if not _NUMBER.fullmatch(plain) or MAYBE_THOUSANDS.fullmatch(plain):
        return None
    number = Decimal(plain.replace(",", "."))
    return int(number) if number == int(number) else None


def is_failed_formula(cell: str) -> bool:
    return bool(_FAILED_FORMULA.fullmatch(cell))


def looks_converted(cell: str) -> bool:
    """Whether it is what a spreadsheet makes of a name such as 1/2."""
    return bool(_CONVERTED.fullmatch(cell))


def unguarded(cell: str) -> str:
    if as_text := re.fullmatch(r'="([^"]*)"', cell):
        return as_text[1].strip()
    return cell[1:] if cell.startswith("'") and _NOT_LEFT_ALONE.fullmatch(cell) else cell


def csv_text(rows: Iterable[Iterable[str | int]]) -> str:
    return "".join(",".join(map(_written, row)) + "\r\n" for row in rows)


def _written(value: str | int) -> str:
    if isinstance(value, int):
        return str(value)
    text = f"'{value}" if _NOT_LEFT_ALONE.fullmatch(value) else value
    # The csv module would leave a semicolon bare, and LibreOffice splits at those too.
    return '"{}"'.format(text.replace('"', '""')) if re.search(r'[,;|"\t\r\n]', text) else text
