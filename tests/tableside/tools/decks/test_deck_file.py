import csv
import io

import pytest

from engine.sits.deck import Also, Design, Effect, Kind, Lasts, Target, Timing
from tableside.errors import UserError
from tableside.games.sits.deck_file import DeckMistakes, load_deck, parse_deck, read_deck
from tableside.text_files import decode

HEADER = "name,kind,count,effect,amount,lasts,timing,target,max1,text\n"
CLEAN = HEADER + "Café,dick,2,,5,,,,,\nYoga,drawer,,stretch,-2,kept,any,self,yes,Bend\n"


def load(text, encoding="utf-8"):
    return parse_deck(text.encode(encoding), "deck").designs


def mistakes_in(text):
    with pytest.raises(DeckMistakes) as error:
        load(text)
    return error.value.mistakes


def notes_on(text, encoding="utf-8"):
    return " ".join(read_deck(text.encode(encoding), "deck", "deck.csv").notes)


def all_quoted(text):
    out = io.StringIO()
    csv.writer(out, quoting=csv.QUOTE_ALL).writerows(csv.reader(io.StringIO(text)))
    return out.getvalue()


def test_the_starter_deck_uses_the_first_nine_effects_and_says_whose_it_is():
    deck = load_deck(None)
    assert all(deck.counts(kind) for kind in Kind)
    drawer = [design for design in deck.designs.values() if design.kind is Kind.DRAWER]
    for field, words in (("effect", list(Effect)[:9]), ("timing", Timing), ("target", Target)):
        assert {getattr(design, field) for design in drawer} == set(words)
    assert {design.lasts for design in drawer} == {None, *Lasts}
    assert "not the publisher's" in deck.name


def test_every_column_is_read():
    assert load(CLEAN) == {
        "Café": Design(kind=Kind.DICK, count=2, amount=5),
        "Yoga": Design(
            kind=Kind.DRAWER,
            amount=-2,
            effect=Effect.STRETCH,
            lasts=Lasts.KEPT,
            timing=Timing.ANY,
            target=Target.SELF,
            max1=True,
            text="Bend",
        ),
    }


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac_roman", "cp850"]
)
@pytest.mark.parametrize(("delimiter", "line_end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_encodings_and_delimiters_give_the_same_deck(encoding, delimiter, line_end):
    text = CLEAN.replace("Bend", "Crème brûlée à la française")  # one accent is too few to tell by
    assert load(text.replace(",", delimiter).replace("\n", line_end), encoding) == load(text)


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman", "cp850"])
@pytest.mark.parametrize("name", ["Jalapeño", "Würstchen", "Smörgåsbord"])
def test_one_accented_name_in_a_row_of_english_is_enough_to_tell_by(encoding, name):
    text = f"name,kind,amount,text\n{name},dick,5,It comes with its own toothpick and a warning.\n"
    assert load(text, encoding) == load(text)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_mark_is_read_even_if_it_is_mostly_digits(encoding):
    text = "uid;game;name\n04-7b-dc-bb-52-30-4c-39-64-9b;tokens;Big Ben\n04 7b 9e 0d;sits;Moby\n"
    assert decode(text.encode(encoding)) == (text, None)


SAME_DECK = {
    "title, blanks, spaces": "My deck\n\n" + CLEAN.replace("\n", "\n,,,\n").replace(",", " , "),
    "title with headings in it": 'Cards by name, kind\n"A 12" list\n' + CLEAN,
    "capitals": CLEAN.replace(HEADER, HEADER.upper()).replace("stretch", "STRETCH"),
    "spaced headings": CLEAN.replace("max1", "Max_1").replace("name", "Card name"),
    "quantity": CLEAN.replace("count", "Qty"),
    "extra column": CLEAN.replace("\n", ",owned\n"),
    "margin": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "sep line with a rare mark": "sep=§\n" + CLEAN.replace(",", "§"),
    "sep line, saved again": "sep=,,,\n" + CLEAN,
    "padded with semicolons": CLEAN.replace("Bend", '"Bend"').replace("\n", ";;\n"),
    "quoted": all_quoted(CLEAN),
    "rows as single cells": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "header again": CLEAN + HEADER + HEADER.upper().replace("\n", ",\n"),
    "header as a comment too": f"# {HEADER}{CLEAN}",
    "headings with hints": CLEAN.replace("count", "Count (1 if empty)").replace("max1", "Max [x]"),
    "plural headings": CLEAN.replace("effect", "Effects").replace("kind", "Card types"),
    "stray tab after the header": CLEAN.replace("text", "text\t").replace("Yoga", '"Yoga"'),
    "ruled": CLEAN.replace("text\n", "text\n" + "---," * 10 + "\n").replace(",", " | "),
    "sections": CLEAN.replace("Café", "DICKS\nCafé").replace("Yoga", "Drawer cards:,,1\nYoga"),
    "card commented out": CLEAN + "# Lube,drawer,6,roll,2\n# one, two, three",
    "sums": CLEAN + ",,3\nGrand total:,,3\n,Total cards,3",
    "the panel's words": CLEAN.replace("any,self", "Any time,Yourself").replace(
        "drawer", "Drawer card"
    ),
    "times": CLEAN.replace("dick,2", "dick,2x"),
    "a database's nothing": CLEAN.replace("5,,,,,", "5,NULL,NA,,,-"),
    "comment and total": CLEAN + "# more to come\nTotal,,3\n",
    "unticked boxes": CLEAN + ",,,,,,,,FALSE,\n" * 3,
    "dashes for nothing": CLEAN.replace("5,,,,,", "5,-,n/a,-,-,\u2014"),
    "kept as text": CLEAN.replace("-2", "'-2").replace("Yoga", '"=""Yoga"""'),
    "invisible characters": CLEAN.replace("Yoga", "\x1b[32m\u200bYo\x1bga\xa0"),
    "decomposed accent": CLEAN.replace("é", "e\u0301"),
}


@pytest.mark.parametrize("way", SAME_DECK)
def test_ways_of_saving_it_give_the_same_deck(way):
    assert load(SAME_DECK[way]) == load(CLEAN)


@pytest.mark.parametrize(
    "cell", ["\u22122", "\u2013 2", "-2.0", '"-2,00"', "-2.00E+00", "(2)", "2-", "-02"]
)
def test_ways_of_writing_a_number(cell):
    assert load(CLEAN.replace("-2", cell).replace(",5,", ",+5,")) == load(CLEAN)


@pytest.mark.parametrize("cell", ["x", "X", "TRUE", "WAHR", "1", "1.0", "✓", "Max 1"])
def test_ways_of_saying_yes(cell):
    assert load(CLEAN.replace("yes", cell)) == load(CLEAN)


WORDY = CLEAN + 'Łódź à 😀,drawer,,note,,,,,,"Say ""ah"", twice \u2013 loudly"\n'


@pytest.mark.parametrize("text", [WORDY, WORDY.replace("Bend", "Bend; rest;; sit")])
@pytest.mark.parametrize(("ours", "theirs"), [",;", ";,"])
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_file_saved_again_by_a_spreadsheet_that_expects_another_delimiter(
    text, ours, theirs, quoting
):
    def saved(rows, **dialect):
        out = io.StringIO()
        csv.writer(out, **dialect).writerows(rows)
        return out.getvalue()

    lines = saved(csv.reader(io.StringIO(text)), delimiter=ours).splitlines()
    rows = [line.split(theirs) for line in lines]
    width = max(map(len, rows))
    padded = [row + [""] * (width - len(row)) for row in rows]
    assert load(saved(padded, delimiter=theirs, quoting=quoting)) == load(text)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_utf_8_that_was_opened_as_windows_1252_and_added_to(mark):
    shown = "".join(
        bytes([b]).decode("cp1252", "ignore") or chr(b) for b in (mark + WORDY).encode()
    )
    added = "Crème,dick,1,,2"
    as_plain_csv = (mark + WORDY).encode() + added.encode("cp1252")
    for data in ((shown + added).encode("utf-8-sig"), as_plain_csv):
        reading = read_deck(data, "deck", "deck.csv")
        assert reading.deck.designs == load(WORDY + added)
        assert "were mended" in reading.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("name", ["OLÉ\u2026", "\u201eGroß\u201c", "«IRMÃ»", "PÅ\u2122 hâte"])
def test_real_writing_is_not_taken_for_garbled(name, encoding):
    assert name in load(CLEAN.replace("Yoga", name), encoding)


def test_text_may_have_lines_and_commas():
    text = '"Bend,\nthen one, two, three, four, and rest"'
    assert load(CLEAN.replace("Bend", text))["Yoga"].text == text.strip('"').replace("\n", " ")


@pytest.mark.parametrize("name", ["", "yoga", "Second half"])
def test_also_gives_the_card_above_a_further_effect(name):
    designs = load(CLEAN + f"{name},also,,roll,1,,any\n,Also,,note,,,,,,Hum")
    assert list(designs) == ["Café", "Yoga"]
    assert designs["Yoga"].also == (
        Also(effect=Effect.ROLL, amount=1, lasts=Lasts.TURN),
        Also(effect=Effect.NOTE, text="Hum"),
    )


@pytest.mark.parametrize(
    ("row", "column", "message"),
    [
        ("X,dik,1,,5", "kind", "cannot be 'dik'. Did you mean 'dick'?"),
        ("X,,1,,5", "kind", "empty"),
        ('X,dick,1,,"1,000"', "amount", "thousands"),
        ("X,drawer,1,roll,-2.000", "amount", "thousands"),
        ("X,dick", "amount", "empty"),
        ("X,dick,0,,5", "count", "0 copies"),
        ("X,dick,1.000,,5", "count", "thousands"),
        ("X,dick,1,,2.5", "amount", "'2.5'"),
        ("X,dick,1,,02-Jan", "amount", "whole number"),
        ("X,dick,1,,1E+99", "amount", "The most is 999"),
        ("X,dick,1,roll,2", "effect", "goes in a row of kind 'also'"),
        (",dick,1,,5", "name", "give the card a name"),
        ("#NAME?,dick,1,,5", "name", "took for a formula"),
        ("yoga,dick,1,,5", "name", "'yoga' is in row 3 too"),
        ("X,drawer", "effect", "empty"),
        ("X,drawer,1,roll", "amount", "empty"),
        ("X,drawer,1,note", "text", "empty"),
        ("X,drawer,1,note,,,,,," + "a" * 1001, "text", "Shorten"),
        ("X,drawer,1,cancel,,kept", "lasts", "'cancel' happens once"),
        ("X,drawer,1,add dick,,turn", "lasts", "lies on the dick"),
        ("X,drawer,1,add dick,2", "amount", "takes no number"),
        ("X,drawer,1,roll,1,,,,maybe", "max1", "'maybe'"),
        ("X,drawer,1,note,,,,,,Sing, loudly", None, "more cells than columns"),
        ('X,dick,1,,5,,,,,"Big\nY,dick,1,,5,,,,,All 12"', None, "a cell runs on"),
        ("Café,also,,roll,1", "name", "Move this under row 2"),
        (",also,,roll,1,,after", "timing", "whole card"),
    ],
)
def test_a_mistake_is_named_with_its_row_and_column(row, column, message):
    (mistake,) = mistakes_in(CLEAN + row)
    assert (mistake.row, mistake.column) == (4, column)
    assert message in mistake.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no row has the columns"),
        (HEADER, "no dicks"),
        (CLEAN.replace("timing", "timeing"), "Did you mean 'timing'"),
        (CLEAN.replace("kind", "sort"), "column kind: it is missing"),
        (CLEAN.replace("text", "amount"), "column amount: there are two"),
        (HEADER + ",also,,roll,1\nX,dick,1,,5", "needs a card above"),
        (CLEAN + ",also,,roll,1\n" * 6, "at most 6 effects"),
        (HEADER + "X,dick,2001,,5", "2,000 is the most"),
        (HEADER + "X,dik\n" * 100_000, "over 2,000 cards"),
        ("\ufeff" + CLEAN + " " * 16_000_000, "over 16,000,000 bytes"),
        (CLEAN + '"' + "a" * 200_000, "far too long"),
        ("PK\x03\x04\0\0", "is not an .xlsx .* Save As"),
        ("%PDF-1.4", "is a PDF"),
        ("\x89PNG\0\0\0\0", "not a text file"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_file_that_is_no_deck(text, message):
    with pytest.raises(DeckMistakes, match=message):
        load(text)


def test_all_the_mistakes_come_at_once_by_the_spreadsheets_row():
    header = HEADER.replace("timing", "timeing")
    text = f'Title\n{header}A,dick,,,,,,,,"two\nlines"\n\nC,drawr,x,rol,1,,aftr\n' + "D,dick\n" * 30
    places = [(mistake.row, mistake.column) for mistake in mistakes_in(text)]
    assert places[:2] == [(2, "timeing"), (3, "amount")]
    assert {column for row, column in places if row == 5} == {"kind", "count", "effect", "timing"}
    assert places[-1][0] == 35


def test_guesses_are_owned_up_to():
    assert notes_on(CLEAN) == ""
    assert "read as Windows-1252" in notes_on(CLEAN, "cp1252")
    assert "'owned' is your own" in notes_on(CLEAN.replace("text", "text,owned"))
    assert "If it means timing, call it that" in notes_on(CLEAN.replace("timing", "When"))
    assert "Row 3 ('# Yoga') was left out" in notes_on(CLEAN.replace("Yoga", "# Yoga"))
    assert "Row 3 ('#Yoga') was read as a card" in notes_on(CLEAN.replace("Yoga", "#Yoga"))
    assert "turned a name into '01-Feb'" in notes_on(CLEAN.replace("Yoga", "01-Feb"))
    assert "Row 3: 'twice' is under no heading" in notes_on(
        CLEAN.replace("text", "text,").replace("nd\n", "nd,twice")
    )


def test_a_file_is_named_in_its_mistakes(tmp_path):
    (tmp_path / "mine.csv").write_text(CLEAN + "X,dick")
    with pytest.raises(UserError, match=r"mine\.csv: row 4, column amount: it is empty"):
        load_deck(tmp_path / "mine.csv")
