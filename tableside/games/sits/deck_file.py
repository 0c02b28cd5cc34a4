"""Reading a deck from a spreadsheet."""

import logging
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.decks import BUILT_IN, STARTER_NAME, built_in_called
from engine.sits.deck import MOST_EFFECTS, Deck, Design, Effect, Kind
from tableside.games.sits.card_row import CardRow, RowKind, word_for
from tableside.spreadsheets.cells import MAYBE_THOUSANDS, looks_converted
from tableside.spreadsheets.mistakes import DeckMistakes, Mistake
from tableside.spreadsheets.sheet import Layout, Row, Sheet, read_sheet
from tableside.text_files import MOST_DECK_BYTES, read_bytes, tidy

log = logging.getLogger(__name__)

STARTER_DECK = Path(__file__).with_name("starter.csv")
MOST_CARDS = 2000
COLUMNS = ("name", "kind", "count", "effect", "amount", "lasts", "timing", "target", "max1", "text")
_COMMENTED_OUT = re.compile(r"#+( (?!\d).*)?")  # but `# 1 Fan` is a name


def _is_a_card(cells: Mapping[str, str]) -> bool:
    first = next(filter(None, cells.values()), "")
    return bool(word_for(cells["kind"], RowKind)) and not _COMMENTED_OUT.fullmatch(first)


_LAYOUT = Layout(
    columns=(*COLUMNS, "learned"),
    required=("name", "kind"),
    most_rows=MOST_CARDS * (1 + MOST_EFFECTS) + 1,
    most_bytes=MOST_DECK_BYTES,
    too_long=f"has over {MOST_CARDS:,} cards, which is the most. Is it the right file?",
    aliases={
        **dict.fromkeys(("copies", "quantity", "qty", "noofcopies", "numberofcopies"), "count"),
        **dict.fromkeys(("card", "cardname", "title"), "name"),
        **dict.fromkeys(("type", "cardtype"), "kind"),
        **dict.fromkeys(("value", "dickficulty"), "amount"),
        **dict.fromkeys(("max", "maxone"), "max1"),
        **dict.fromkeys(("cardtext", "description"), "text"),
        "duration": "lasts",
    },
    rare=("learned",),
    prose=("name", "text"),
    is_entry=_is_a_card,
)


class Reading(NamedTuple):
    deck: Deck
    notes: tuple[str, ...]  # what was guessed or left out, for the owner to look over


@cache
def built_in_deck(name: str) -> Deck:
    return parse_deck(read_bytes(STARTER_DECK.with_stem(BUILT_IN[name])), name)


def load_deck(path: Path | None) -> Deck:
    """With None, the starter deck. A built-in deck's name will do, if no file has it."""
    if path is None:
        return built_in_deck(STARTER_NAME)
    if (name := built_in_called(path.name)) and not path.is_file():
        return built_in_deck(name)
    reading = read_deck(read_bytes(path), tidy(path.stem), str(path))
    for note in reading.notes:
        log.warning("%s: %s", path, note)
    return reading.deck


def parse_deck(data: bytes, name: str) -> Deck:
    """Raises DeckMistakes."""
    return read_deck(data, name, name).deck


def read_deck(data: bytes, name: str, source: str) -> Reading:
    """`source` is what to call the file in a mistake."""
    sheet = _sheet(data, source)
    named = [row for row in sheet.rows if row.cells["name"] and row.cells["kind"].lower() != "also"]
    if len(named) > MOST_CARDS + 1:  # the one may say that the deck is open
        raise DeckMistakes(source, [Mistake(None, None, _LAYOUT.too_long)])
    rows = []
    for row in sheet.rows:
        if (card := CardRow(row)).is_no_card():
            sheet.left_out.append((row, next(filter(None, row.cells.values()))))
            continue
        rows.append(card)
        if card.kind and row.cells["name"].startswith("#"):
            remedy = "To leave it out, start the row with '# ' and a word."
            sheet.guesses.append(row.note(f" ('{card.name[:40]}') was read as a card. {remedy}"))
        if looks_converted(row.cells["name"]):
            note = f"the spreadsheet may have turned a name into '{card.name}'."
            sheet.guesses.append(row.note(f": {note} If so, type it again with ' in front."))
    _refuse_orphans(rows, [row for row, _ in sheet.left_out])
    deck = Deck(name, _designs(rows), open=any(row.kind is RowKind.OPEN for row in rows))
    mistakes = [*sheet.mistakes, *(mistake for row in rows for mistake in row.mistakes)]
    if (total := sum(design.count for design in deck.designs.values())) > MOST_CARDS:
        problem = f"has {total:,} cards, and {MOST_CARDS:,} is the most. Check the counts."
        mistakes.append(Mistake(None, None, problem))
    every_row_read = all(row.kind for row in rows) and not sheet.mistakes
    if every_row_read and not deck.open and not deck.counts(Kind.DICK):
        mistakes.append(Mistake(None, None, "has no dicks. Add a row of kind 'dick'."))
    if mistakes:
        raise DeckMistakes(source, mistakes)
    return Reading(deck, tuple(sheet.notes()))


def read_rows(data: bytes) -> list[Row]:
    """Whatever their mistakes. Raises DeckMistakes if there is no table."""
    return _sheet(data, "").rows


def _sheet(data: bytes, source: str) -> Sheet:
    sheet = read_sheet(data, _LAYOUT, source)
    _drop_three_decimals(sheet.rows)
    for row in sheet.rows:
        # Text that is merged over a card's rows is the card's, and is not to be printed twice.
        is_further = "text" in row.merged and word_for(row.cells["kind"], RowKind) is RowKind.ALSO
        if is_further and word_for(row.cells["effect"], Effect) is not Effect.NOTE:
            row.cells["text"] = ""
    return sheet


def _drop_three_decimals(rows: list[Row]) -> None:
    """A lone 2.000 may be thousands. A whole column of them is a spreadsheet's number format."""
    for column in ("count", "amount"):
        numbers = [row.cells for row in rows if row.cells[column].strip("0.,-")]
        if len(numbers) > 1 and all(MAYBE_THOUSANDS.fullmatch(cells[column]) for cells in numbers):
            for cells in numbers:
                cells[column] = re.sub("[.,]000", "", cells[column])


def _refuse_orphans(rows: list[CardRow], left_out: list[Row]) -> None:
    """The further effect of a card that is commented out must not go to the card above that."""
    kinds = (RowKind.DICK, RowKind.DRAWER)
    cards = (row for row in left_out if word_for(row.cells.get("kind", ""), RowKind) in kinds)
    below = {(row.sheet, row.number + 1) for row in cards}
    for card in rows:
        if card.kind is RowKind.ALSO and (card.row.sheet, card.row.number) in below:
            card.fault("kind", "the card above is left out. Start this row with '# ' too.")


def _designs(rows: list[CardRow]) -> dict[str, Design]:
    cards = [row for row in rows if row.kind not in (RowKind.ALSO, RowKind.OPEN)]
    first_rows = {row.name.casefold(): row.row for row in reversed(cards) if row.name}
    designs: dict[str, Design] = {}
    above: CardRow | None = None
    for row in rows:
        if row.kind is RowKind.ALSO:
            _add_effect(row, above, designs, first_rows.get(row.name.casefold()))
        elif row.kind is not RowKind.OPEN:
            above = row
            if design := row.design():
                designs[row.name] = design
            if (first := first_rows.get(row.name.casefold(), row.row)) is not row.row:
                row.fault("name", f"'{row.name}' is in {first.place} too. Use count for copies.")
    return designs


def _add_effect(
    row: CardRow, above: CardRow | None, designs: dict[str, Design], named: Row | None
) -> None:
    card = designs.get(above.name) if above else None
    if named and not (above and above.name.casefold() == row.name.casefold()):
        # Sorting the sheet does this, and the effect would go to the wrong card.
        row.fault("name", f"'{row.name}' is not the card above. Move this under {named.place}.")
        card = None
    elif above is None:
        row.fault("kind", "'also' needs a card above it. Move the row under its card.")
        card = None
    effect = row.also(card)
    if above and card:
        if len(card.effects) < MOST_EFFECTS:
            designs[above.name] = replace(card, also=(*card.also, effect))
        else:
            row.fault("kind", f"a card has at most {MOST_EFFECTS} effects. Use a note instead.")
