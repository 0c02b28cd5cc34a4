"""The set-up pages, on a phone."""

import pytest

from devices.inputs import Button, Health, Part, Press, Tap
from engine.events import EndGame, Ok, PickPlayer, Shake, UseCard
from engine.sits.deck import Effect
from engine.tokens.events import SetDry
from tableside.core.commands import NewGame
from tableside.storage.stickers import Sticker
from tests.tableside.frontends.web.party import wait_for
from tests.tableside.frontends.web.person import CROWD
from tests.tableside.sitting import decks_of

pytestmark = pytest.mark.slow

DECK = "name,kind,count,amount\nGherkin,dick,2,5\nMarrow,dick,1,9\nLeek,dick,1,4\n"
CSV = {"Content-Type": "text/csv"}
STICKER = "04000000000001"


def stored(party, name):
    return party.ask(lambda table: decks_of(table.current).get(name))


def with_veg(party, person):
    """The deck is stored, and its Marrow has a sticker."""
    person.opens(party, "/setup").client.send("POST", "/ui/deck.csv?name=Veg", DECK, CSV)
    stick(party, "Marrow")
    return person.goes_to("/setup")


def stick(party, name):
    party.ask(lambda table: table.current.stickers.put_all({STICKER: Sticker(name, "sits", 1)}))


def name_on_the_sticker(party):
    return party.ask(lambda table: table.current.stickers.get(STICKER).name)


def test_a_new_deck_is_made_one_card_at_a_time_and_outlasts_a_reload(party, person):
    person.opens(party, "/setup").taps("New deck", "Add a card")
    person.types("Name", "Gherkin")
    person.taps("Done")
    person.reads(".field .problem", "needs its dickficulty")
    person.types("Dickficulty", "5")
    person.sees(".preview .card", "Gherkin 5")
    person.taps("Next card")
    person.reads("#said", "Added Gherkin")
    person.types("Name", "Sand")
    person.picks("Which kind of card?", "A drawer card")
    person.picks("What does it do?", "Roll")
    person.taps("One less", "Add a further effect")
    person.picks("What does it do?", "Re-roll")
    person.reads(".preview .card", "roll -1, this turn; re-roll")
    person.finds_it_easy()
    person.taps("Done")
    person.reads(".listed", "Sand")
    person.goes_to("/setup").look("firstClick", person.aims_at("Save"))
    person.look("secondClick")
    person.sees("#said p", "Stored 'Our cards': 1 dick and 1 drawer card.")
    effects = stored(party, "Our cards").designs["Sand"].effects
    assert [(part.effect, part.amount) for part in effects] == [(Effect.ROLL, -1), ("reroll", 0)]


def test_a_dick_is_given_an_effect_of_its_own(party, person):
    person.opens(party, "/setup").taps("New deck", "Add a card")
    person.types("Name", "Corkscrew")
    person.types("Dickficulty", "7")
    person.taps("Add a further effect")
    person.picks("What does it do?", "Skip a turn")
    person.picks("When does it happen?", "If failed")
    person.reads(".preview .card", "Skip 1 turn if failed")
    person.taps("Done")
    person.reads(".listed", "Corkscrew")


def test_a_refused_upload_opens_in_the_editor_with_its_mistakes_first(party, person):
    person.opens(party, "/setup")
    person.until("upload", "Veg (1).csv", DECK.replace("9", "big") + "a,b,c,d,e,f\n" * 30)
    person.taps("Upload")
    person.reads("#said", "Nothing was saved")
    assert person.look("isUncovered", "#said .problem")
    assert "Marrow Dickficulty: It cannot be 'big'" in person.texts(".listed")[0]
    person.finds_it_easy()
    person.taps("Close")  # the message
    person.look("agree")
    person.taps("Close")
    person.until("upload", "Veg (1).csv", DECK.replace("9", "big"))
    person.taps("Upload", "Marrow")
    person.types("Dickficulty", "9")
    person.taps("Done", "Leek", "Remove card", "Save")
    person.reads("#said", "Stored 'Veg': 3 dicks")
    person.taps("Delete")
    wait_for(lambda: stored(party, "Veg") is None)


def test_tags_follow_the_decks_and_a_double_click_skips_one_card(party, person):
    person.opens(party, "/setup#tags").taps("Start enrolling")
    person.reads(".reader", "Tap a card, or pick a job")
    person.client.send("POST", "/ui/deck.csv?name=Veg", DECK, CSV)
    person.taps("Enrol Veg")
    person.reads(".reader", "Tap Gherkin 1/2")
    party.do(Tap("04000000000001"))
    person.reads(".reader", "1 of 4 done")
    person.look("firstClick", person.aims_at("Skip"))
    person.reads(".reader", "Tap Marrow")
    assert person.look("secondClick") == "Skip"
    party.do(Tap("04000000000002"))
    person.reads(".reader", "Tap Leek")
    person.taps("Stop for now", "Name a player card")
    person.types("Name", "Mary-Jane")
    person.taps("OK")
    person.reads(".reader", "Tap Mary-Jane's card")
    party.do(Tap("04000000000003"))
    stickers = party.ask(lambda table: table.current.stickers.all())
    assert [sticker.name for sticker in stickers.values()] == ["Mary-Jane", "Gherkin", "Marrow"]


def test_the_lists_show_what_the_table_holds(party, person):
    ann = party.phone("Ann")
    person.opens(party, "/setup#rules").picks("Track hands", "on")
    person.sees(".row .problem", "This game: off")
    ann.post("/ui/rules", {"name": "track-hands", "value": "off"})
    person.until("value", "Track hands", wanted="off")
    person.finds_it_easy()

    person.taps("Health")
    party.do(Health(Part.BOX, False, "Check its cable."))
    person.reads(".row", "Dice box Check its cable. Down")
    party.do(Health(Part.BOX, True))

    person.taps("Phones", "Free Ann's seat")
    wait_for(lambda: ann.state["seat"] is None)

    party.do(UseCard("Dick 5"), Shake(), Press(Button.REVEAL))
    wait_for(lambda: party.scene.view.face)
    party.do(Ok(), EndGame())
    person.taps("Past games", "The Dick Sits: Ann won")
    person.reads(".story", "Ann sat on Dick 5")
    person.reads(".row", "Ann won 1 of 1")
    assert person.texts(".story .chart")
    person.finds_it_easy()


def test_long_work_shows_that_it_is_under_way(party, person, hold_up):
    person.opens(party, "/setup").aims_at("Edit a copy")
    with hold_up(party):
        person.taps("Edit a copy")
        person.sees("#busy", "Working…")
    person.reads(".listed", "Dick 5")
    person.sees("#busy")


def test_a_rematch_takes_the_rules_and_the_dry_players_set_during_the_game(throw_party, person):
    party = throw_party("tokens")
    party.do(SetDry("Bob", True))
    person.opens(party, "/setup#rules", seat="Ann").picks("To win", "5")
    person.reads(".row .problem", "This game: 10")
    person.until("value", "Dry players", wanted="Bob")
    party.do(EndGame())
    person.goes_to("/").taps("Rematch", "Bob")
    person.reads("#prompt", "Bob: draw")
    rules = party.ask(lambda table: table.current.game.rules_of(table.current.state))
    assert (rules["creatures-to-win"], rules["dry"]) == ("5", "Bob")


def test_a_card_that_is_renamed_in_a_game_keeps_its_sticker_in_it_and_after(throw_party, person):
    party = throw_party()
    with_veg(party, person)
    party.choose("The Dick Sits", "Veg", "Peach", "Moon", "All seated", "Peach")
    person.goes_to("/setup").taps("Edit", "Marrow")
    person.types("Name", "Squash")
    person.taps("Done", "Save")
    person.reads("#said", "'Marrow' is now 'Squash', and keeps its stickers")
    party.do(Tap(STICKER))
    assert party.summary["dicks"] == ["Marrow"]
    party.do(EndGame(), NewGame(rematch=True), PickPlayer("Moon"), Tap(STICKER))
    assert party.summary["dicks"] == ["Squash"]


def test_a_card_renamed_in_a_copy_leaves_its_sticker_with_the_first_deck(party, person):
    stick(party, "Dick 5")
    person.opens(party, "/setup").taps("Edit a copy", "Dick 5")
    person.types("Name", "Gherkin")
    person.taps("Done", "Save")
    person.reads("#said", "its stickers stay with the 'Dick 5'")
    assert name_on_the_sticker(party) == "Dick 5"


@pytest.mark.parametrize("way", ["editor", "upload"])
def test_another_dick_of_the_same_dickficulty_is_not_taken_for_a_rename(party, person, way):
    with_veg(party, person)
    if way == "editor":
        person.taps("Edit", "Marrow", "Remove card", "Add a card")
        person.types("Name", "Pineapple")
        person.types("Dickficulty", "9")
        person.taps("Done", "Save")
    else:
        person.until("upload", "Veg.csv", DECK.replace("Marrow", "Pineapple"))
        person.taps("Upload")
    person.reads("#said", "No longer in it: Marrow")
    assert name_on_the_sticker(party) == "Marrow"


def test_an_unrelated_deck_cannot_pass_for_the_starter_and_gets_no_advice(party, person):
    with_veg(party, person).until("upload", "Starter deck.csv", "name,kind,amount\nLog,dick,9\n")
    person.taps("Upload")
    person.reads("#said", "built-in")
    person.types("What is this deck called?", "Wood")
    person.taps("Upload")
    person.sees("#said p", "Stored 'Wood': 1 dick and 0 drawer cards.")


def test_tags_that_are_open_enrol_a_renamed_card_under_its_new_name(party, person):
    with_veg(party, person).taps("Tags", "Start enrolling", "Enrol Veg")
    person.reads(".reader", "Tap Gherkin 1/2")
    person.taps("Decks", "Edit", "Gherkin")
    person.types("Name", "Pickle")
    person.taps("Done", "Save")
    person.reads("#said", "Updated 'Veg'")
    person.taps("Tags", "Enrol Veg")
    person.reads(".reader", "Tap Pickle 1/2")


def test_a_rematch_whose_deck_was_deleted_asks_for_another(throw_party, person):
    with_veg(party := throw_party(), person)
    party.choose("The Dick Sits", "Veg", "Peach", "Moon", "All seated", "Peach")
    person.opens(party, "/setup", seat="Peach").look("agree")
    person.taps("Delete")
    wait_for(lambda: stored(party, "Veg") is None)
    party.do(EndGame())
    person.goes_to("/").taps("Rematch")
    person.reads("#prompt", "deck")


def test_a_player_made_dry_during_a_game_is_dry_in_a_new_one(throw_party, person):
    party = throw_party("tokens", players=("Peach", "Moon"))
    party.do(SetDry("Moon", True), EndGame())
    person.opens(party, seat="Peach").taps("New game", "Drinking With Dick Tokens", "Sit down")
    person.reads("#players", "Peach")
    party.do(PickPlayer("Moon"))
    person.taps("All seated", "2", "Peach")
    person.reads("#prompt", "Peach: draw")
    rules = party.ask(lambda table: table.current.game.rules_of(table.current.state))
    assert rules["dry"] == "Moon"


def test_every_page_is_easy_on_a_phone(throw_party, person):
    party = throw_party("sits", players=CROWD)
    person.opens(party, "/setup", seat=CROWD[2])
    for title in person.texts("nav a"):
        person.taps(title)
        person.sees("#page > h1", title)
        person.until("texts", "#page > div")
        person.finds_it_easy()
