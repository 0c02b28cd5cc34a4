"""The workbooks in saved/ are deck.csv, opened and saved by LibreOffice 7.4."""

import io
import random
import re
import zipfile
from pathlib import Path

import pytest

from tableside.games.sits.deck_file import DeckMistakes, load_deck, parse_deck, read_deck

SAVED = Path(__file__).with_name("saved")
CARDS = {"xlsx": "xl/worksheets/sheet1.xml", "ods": "content.xml"}


def edited(kind, change, part=None):
    out = io.BytesIO()
    with zipfile.ZipFile(SAVED / f"deck.{kind}") as old, zipfile.ZipFile(out, "w", 8) as new:
        for name in old.namelist():
            data = old.read(name)
            new.writestr(name, change(data.decode()) if name == (part or CARDS[kind]) else data)
    return out.getvalue()


def in_row(number, cells):
    return lambda xml: xml.replace("</sheetData>", f'<row r="{number}">{cells}</row></sheetData>')


def inline(reference, text):
    return f'<c r="{reference}" t="inlineStr"><is><r><t>{text}</t></r></is></c>'


@pytest.mark.parametrize("kind", CARDS)
def test_a_workbook_gives_the_same_deck_as_its_csv(kind):
    assert load_deck(SAVED / f"deck.{kind}") == load_deck(SAVED / "deck.csv")


@pytest.mark.parametrize(
    ("part", "usual", "odd"),
    [
        ("xl/styles.xml", "</fills>", "<fill/></fills>"),
        ("xl/styles.xml", "<xf ", '<xf xxid="1" '),
        ("xl/workbook.xml", "windowWidth", "WindowWidth"),
        ("xl/worksheets/sheet1.xml", "<sheetPr ", '<sheetPr synchVertical="1" '),
        ("xl/sharedStrings.xml", "Moby</t>", 'Mo</t><r><rPr><family val="34"/></rPr><t>by</t></r>'),
        ("docProps/core.xml", "</cp:core", "<dcterms:modified>now</dcterms:modified></cp:core"),
        ("content.xml", ">Moby<", '><text:a xlink:href="moby.png">Moby</text:a><'),
    ],
)
def test_the_trimmings_of_a_workbook_make_no_difference(part, usual, odd):
    def change(xml):
        assert usual in xml
        return xml.replace(usual, odd)

    data = edited("ods" if part == CARDS["ods"] else "xlsx", change, part)
    assert parse_deck(data, "deck") == load_deck(SAVED / "deck.csv")


def test_inline_text_a_formula_and_a_ticked_box():
    cells = inline("A9", "Hop") + inline("B9", "drawer") + inline("D9", "roll")
    cells += '<c r="E9"><f>1+2</f><v>3</v></c><c r="I9" t="b"><v>1</v></c>'
    hop = parse_deck(edited("xlsx", in_row(9, cells)), "deck").designs["Hop"]
    assert (hop.amount, hop.max1) == (3, True)


def test_a_garbled_csv_file_that_was_opened_into_one_column():
    lines = ["name,kind,amount", '"CafÃ©, voilÃ\xa0",dick,5']
    rows = "".join(f"<row>{inline('', line)}</row>" for line in lines)
    data = edited("xlsx", lambda xml: re.sub("(?<=<sheetData>).*(?=</sheetData>)", rows, xml))
    assert list(parse_deck(data, "deck").designs) == ["Café, voilà"]


@pytest.mark.parametrize(
    ("kind", "change", "part", "message"),
    [
        ("xlsx", in_row(900_000, inline("B900000", "dick")), None, "row 900000, column name"),
        ("xlsx", in_row(9, " " * 6_000_000), None, "too big"),
        ("xlsx", lambda xml: xml[:500], None, "can be read"),
        (
            "xlsx",
            lambda xml: re.sub(
                "<sheet .*?/>", lambda m: m[0] + m[0].replace('e="', 'e="2', 1), xml
            ),
            "xl/workbook.xml",
            "row 2 of 'deck', column name|is in row 2 of",
        ),
        (
            "ods",
            lambda xml: xml.replace("-row ", '-row table:number-rows-repeated="999999999" '),
            None,
            "too big",
        ),
    ],
    ids=("far row", "unpacks", "cut short", "two sheets", "repeats"),
)
def test_a_workbook_that_cannot_be_used(kind, change, part, message):
    with pytest.raises(DeckMistakes, match=message):
        parse_deck(edited(kind, change, part), "deck")


@pytest.mark.parametrize("kind", CARDS)
def test_a_damaged_workbook_is_refused_or_read_rightly(kind):
    whole, chance = (SAVED / f"deck.{kind}").read_bytes(), random.Random(1)
    outcomes = []
    for _ in range(60):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        try:
            outcomes.append(parse_deck(bytes(data), "deck"))
        except DeckMistakes:
            outcomes.append(None)
    assert None in outcomes
    assert all(deck in (None, parse_deck(whole, "deck")) for deck in outcomes)


def test_a_formula_that_was_never_worked_out_is_no_empty_cell():
    cells = inline("A9", "Pip") + inline("B9", "dick") + '<c r="C9"><f>1+2</f></c>'
    with pytest.raises(DeckMistakes, match="row 9, column count: it cannot be '#N/A'"):
        parse_deck(edited("xlsx", in_row(9, cells)), "deck")


FAR_OFF = {
    "xlsx": in_row(1_048_576, inline("XFD1048576", "oops")),
    "ods": lambda xml: xml.replace(
        "</table:table>",
        '<table:table-row table:number-rows-repeated="1048568"><table:table-cell '
        'table:number-columns-repeated="16384"/></table:table-row><table:table-row>'
        '<table:table-cell table:number-columns-repeated="16383"/><table:table-cell><text:p>'
        'oops<text:s text:c="2000000000"/></text:p></table:table-cell></table:table-row>'
        "</table:table>",
    ),
}


@pytest.mark.parametrize("kind", CARDS)
def test_a_stray_cell_in_the_last_corner_is_named(kind):
    reading = read_deck(edited(kind, FAR_OFF[kind]), "deck", "deck")
    assert reading.deck == load_deck(SAVED / "deck.csv")
    assert reading.notes == ("Row 1048576 ('oops') was left out.",)


def test_strict_open_xml():
    out = io.BytesIO()
    usual = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
    with zipfile.ZipFile(SAVED / "deck.xlsx") as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(usual, rb"purl.oclc.org/ooxml/\1", old.read(name)))
    assert parse_deck(out.getvalue(), "deck") == load_deck(SAVED / "deck.csv")
