"""Every row that is not empty ends as a card, a header, a mistake, or a note that names it."""

import contextvars
import random
import re
import subprocess
import sys

import pytest

from engine.sits.deck import Lasts
from tableside.games.sits.deck_file import DeckMistakes, read_deck
from tableside.text_files import stated_encoding
from tests.tableside.spreadsheets.saving import Merged, Number, as_csv, as_ods, as_xlsx

HEADER = ["name", "kind", "count", "effect", "amount", "lasts", "text"]
MOBY = ["Moby", "dick", "1", "", "16"]
TYPED = "name,kind,amount,text\nMoby,dick,16,\n"
workbooks = pytest.mark.parametrize("save", [as_xlsx, as_ods])
every_format = pytest.mark.parametrize("save", [as_csv, as_xlsx, as_ods])


def read(data):
    reading = read_deck(data.encode() if isinstance(data, str) else data, "deck", "deck")
    return reading.deck.designs, "\n".join(reading.notes)


NAMES = ("Dick {}", "# {} Fan", "#{}", "{}", "Café, {}", '"{}" he said', 'C:\\"{}', "Total {}")
TEXTS = ("", "kind", "On 1,2,3\ndrink,then,sit", 'All 12"', '"Ouch" he said', "a; b|c", "# no")
CLUTTER = (
    *([], ["", "", ""], ["Expansion"], ["", "", "Ask Bob"], ["# Old", "dick", "1", "", "5"]),
    *(["Total:", "", "12"], ["---", "---"], [""] * 12 + ["far off"], ["#"]),
)


def untidy_sheet(chance):
    """Its rows, the cards in it, and the numbers of the rows that are neither card nor header."""
    rows, cards, others = [], {}, set()

    def clutter(most):
        for _ in range(chance.randint(0, most)):
            rows.append(chance.choice(CLUTTER))
            others.update([len(rows)] if any(rows[-1]) else [])

    for _ in range(chance.randint(1, 3)):
        clutter(2)
        header = ["name", "kind", "amount", *chance.sample(["count", "text", "mine"], 2)]
        header[1:] = chance.sample(header[1:], len(header) - 1)
        rows.append(header)
        for _ in range(chance.randint(1, 4)):
            name, amount = chance.choice(NAMES).format(len(rows)), chance.randint(0, 20)
            text = chance.choice(TEXTS) if "text" in header else ""
            cells = {"name": name, "kind": "dick", "amount": str(amount), "text": text}
            rows.append([cells.get(column, "") for column in header])
            cards[name] = (amount, text.replace("\n", " "))
            clutter(1)
    return rows, cards, others


@pytest.mark.parametrize(("save", "sheets"), [(as_csv, 300), (as_xlsx, 25), (as_ods, 60)])
def test_every_row_is_accounted_for(save, sheets):
    chance = random.Random(19)
    for _ in range(sheets):
        rows, cards, others = untidy_sheet(chance)
        designs, notes = read(save({"Cards": rows}))
        assert {name: (card.amount, card.text) for name, card in designs.items()} == cards
        assert set(map(int, re.findall(r"Row (\d+) .* was left out", notes))) == others


def test_rows_past_the_first_fifty_are_named_by_number():
    notes = read(TYPED + "# no\n" * 52 + "Pip,dick,2\n# no")[1]
    assert notes.endswith("Row 52 ('# no') was left out.\nAlso left out: row 53, row 54, row 56.")


@every_format
def test_cards_above_the_only_header_are_named(save):
    designs, notes = read(save({"Cards": [["Gherkin", "dick", "1", "", "5"], HEADER, MOBY]}))
    assert (list(designs), notes) == (["Moby"], "Row 1 ('Gherkin') was left out.")


@every_format
def test_the_effect_of_a_card_that_is_left_out_goes_to_no_other(save):
    lube, yoga = ["Lube", "drawer", "1", "roll", "2"], ["# Yoga", "drawer", "1", "roll", "1"]
    with pytest.raises(DeckMistakes, match="row 5, column kind: the card above is left out"):
        read(save({"Cards": [HEADER, MOBY, lube, yoga, ["", "also", "", "refill", "1"]]}))


@every_format
def test_an_accent_is_the_same_however_it_is_composed(save):
    assert list(read(save({"Cards": [HEADER, ["Cafe\u0301", *MOBY[1:]]]}))[0]) == ["Café"]


@workbooks
def test_a_merged_cell_counts_for_each_row_that_it_covers(save):
    yoga = ["Yoga", "drawer", Merged("2", 2), "stretch", "2", Merged("kept", 2)]
    rest = [["Squats", "drawer", "", "stretch", "1"], ["Clench", "drawer", "", "stretch", "-1"]]
    designs, _ = read(save({"Cards": [HEADER, MOBY, yoga, *rest]}))
    assert (designs["Squats"].count, designs["Squats"].lasts) == (2, Lasts.KEPT)
    assert (designs["Clench"].count, designs["Clench"].lasts) == (1, Lasts.TURN)


@workbooks
def test_a_card_may_be_merged_over_two_rows(save):
    moby = [Merged(cell, 2) if cell else "" for cell in MOBY]
    yoga = [Merged("Yoga", 2), "drawer", "2", "stretch", "2", "", Merged("Bend", 2)]
    designs, notes = read(save({"Cards": [HEADER, moby, [], yoga, ["", "also", "", "roll", "1"]]}))
    assert (list(designs), notes) == (["Moby", "Yoga"], "")
    assert [part.text for part in designs["Yoga"].effects] == ["Bend", ""]


@workbooks
def test_each_sheet_is_read_or_named(save):
    more = [["kind", "name", "amount"], ["dick", "Pip", "2"]]
    designs, notes = read(save({"Base": [HEADER, MOBY], "Ideas": [MOBY], "More": more}))
    assert list(designs) == ["Moby", "Pip"]
    assert "The sheet 'Ideas' was left out" in notes
    with pytest.raises(DeckMistakes, match=r"row 2 of 'Old', column name: .* row 2 of 'Base' too"):
        read(save({"Base": [HEADER, MOBY], "Old": [HEADER, MOBY]}))


@workbooks
def test_a_number_counts_as_it_is_held_and_a_name_as_it_is_shown(save):
    rows = [
        [Number(260 / 1440, "4:20", "h:mm"), "dick", Number(2, "2 copies", '0" copies"'), "", "5"],
        [Number(1, "100%", "0%"), "dick", "1", "", Number(5, "5.000", "0.000")],
    ]
    designs, notes = read(save({"Cards": [HEADER, *rows]}))
    assert {name: (d.count, d.amount) for name, d in designs.items()} == {
        "4:20": (2, 5),
        "100%": (1, 5),
    }
    assert "Row 2: the spreadsheet holds its name as a number" in notes
    with pytest.raises(DeckMistakes, match=r"column amount: it cannot be '5\.5'"):
        read(save({"Cards": [HEADER, [*MOBY[:4], Number(5.5, "6", "0")]]}))


def test_a_column_with_three_decimals_throughout_is_no_thousands():
    designs, _ = read("name;kind;amount\nMoby;dick;16,000\nPip;dick;2,000\nNil;dick;0,000")
    assert [card.amount for card in designs.values()] == [16, 2, 0]


@pytest.mark.parametrize(
    ("typed", "text", "note"),
    [
        ('"Ouch" he said', '"Ouch" he said', ""),
        ('"Ouch, no" he said', '"Ouch, no" he said', ""),
        ('All 12" of it', 'All 12" of it', ""),
        ('"Say, C:\\"', "Say, C:\\", ""),
        (r'"Say \"ah\", twice \o/"', r'Say "ah", twice \o/', 'has \\" for a quote'),
        (r'"All 12\""', 'All 12"', 'has \\" for a quote'),
        (r"Say \"ah\"", 'Say "ah"', 'has \\" for a quote'),
        ('"Big', '"Big', "is never closed"),
    ],
)
def test_quotes_as_people_and_programs_write_them(typed, text, note):
    designs, notes = read(f'{TYPED}Pip,dick,2,{typed}\nLast,dick,3,"The, end"')
    assert [card.text for card in designs.values()] == ["", text, "The, end"]
    assert note in notes if note else not notes


@pytest.mark.parametrize(
    ("header", "row", "spilt"),
    [
        ("amount,text,mine", "2,Sing, loudly", "loudly"),
        ("amount,text,mine,more", "2,Sing, loudly,yes", "loudly"),
        ("amount,text,mine", "2,Sing,loudly,", "loudly"),
        ("amount,text,mine", "2,Drink 1,000", "000"),
        ("amount,text,mine", "2,Sing,loudly!", "loudly!"),
        ("amount, text, mine", " 2, Sing, but loudly", "but loudly"),
        ("amount,text,mine", "2,Sing  up , Bob", "Bob"),
        ("amount,text,", "2,Sing, loudly", "loudly"),
        ("amount,mine,text", "2,Ask Bob,Ann,", "Ann"),
        ("amount,text,count", "2,Roll 1, 2", "2"),
        ("amount,mine", "1,000", "000"),
        ("amount,text,mine", "2,Sing,yes", None),
        ("amount,text,mine", "2,Sing.,done.", None),
        ("amount,text,mine", '2,"Sing", loudly', None),
    ],
)
def test_a_bare_comma_that_spills_into_the_next_column(header, row, spilt):
    notes = read(f"name,kind,{header}\nPip,dick,{row}")[1]
    assert re.findall("Row 2: .* If '(.*)' is the rest of", notes) == [spilt] * bool(spilt)


@pytest.mark.parametrize(("text", "is_noted"), [("Sing,Bob", True), ("Sing, Bob", False)])
def test_where_every_delimiter_has_a_space_a_spill_has_none(text, is_noted):
    notes = read(f"name, kind, amount, text, mine\nPip, dick, 2, {text}")[1]
    assert ("If 'Bob' is the rest of 'Sing'" in notes) == is_noted


def test_a_column_that_text_could_spill_into_unseen_is_named():
    rows = [["name", "kind", "amount", "text", "mine"], ["Pip", "dick", "2", "Sing", "Bob"]]
    assert "A comma in a text would spill the rest into 'mine'" in read(as_csv({"": rows}))[1]
    assert "comma" not in read(as_ods({"Cards": rows}))[1]


def test_a_mistake_that_a_bare_comma_made_names_the_comma():
    with pytest.raises(DeckMistakes, match=r"column kind: .* If 'Ben' is the rest of 'Big', put"):
        read("name,mine,kind,amount,text\nBig, Ben,,dick,2")


@pytest.mark.parametrize("row", ["Pip;dick;2", '"Pip,dick,2"'])
def test_a_card_that_is_all_in_one_cell_is_not_taken_for_a_title(row):
    with pytest.raises(DeckMistakes, match="row 3: it is all in one cell"):
        read(TYPED + row)


def test_a_stray_space_after_a_comma_is_no_spill():
    assert not read(f"{TYPED}Pip, dick,2,Sing")[1]


@pytest.mark.parametrize("text", ["Choose:\nA, dick", "Sit.\nGo on, dick, sit"])
def test_a_line_of_text_is_not_taken_for_a_row(text):
    assert read(f'{TYPED}Pip,dick,2,"{text}"')[0]["Pip"].text == text.replace("\n", " ")


@pytest.mark.parametrize(
    "typed",
    [
        "# name, kind, and so on\n" + TYPED.replace(",", ";"),
        TYPED.replace("\n", "\n# name,kind\n", 1),
        f'"Name; kind; and so on",,,\n{TYPED}',
        f"# {TYPED}",
    ],
)
def test_a_comment_that_names_columns_is_the_header_only_if_there_is_no_other(typed):
    assert read(typed)[0] == read(TYPED)[0]


@pytest.mark.parametrize("names", [["Café", "Œuf", "Śląsk"], ["BLÅBÄR"], ["Öl"]])
@every_format
def test_a_garbled_name_that_could_pass_for_writing_is_mended_with_the_rest(names, save):
    rows = [HEADER, *([name.encode().decode("cp1252"), *MOBY[1:]] for name in names)]
    assert list(read(save({"Cards": rows}))[0]) == names


def read_as(encoding, data):
    context = contextvars.Context()
    context.run(stated_encoding.set, encoding)
    return context.run(read, data)


def test_a_stated_encoding_takes_the_place_of_the_guess():
    polish = TYPED.replace("Moby", "Żółć Łosia")
    assert "--encoding" in read(polish.encode("cp1250"))[1]
    for encoding in ("cp1250", "utf-8", "utf-16"):
        assert read_as("cp1250", polish.encode(encoding)) == read(polish)
    with pytest.raises(DeckMistakes, match="is not in ascii"):
        read_as("ascii", polish.encode("cp1250"))


def test_a_plain_deck_and_a_plain_name_load_none_of_the_libraries():
    code = f"""
import sys
from devices.lcd.charset import transliterate
from tableside.games.sits.deck_file import parse_deck
parse_deck({TYPED.replace("Moby", "Café Größe ação").encode("utf-8-sig")!r}, "deck")
transliterate("Ann ~ Bob")
print(*{{"chardet", "ftfy", "openpyxl", "odfdo", "anyascii"}} & set(sys.modules), end="")
"""
    assert subprocess.check_output([sys.executable, "-c", code]) == b""
