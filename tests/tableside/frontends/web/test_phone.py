"""The phone page: seats, slips and words."""

import pytest

from engine.events import EndGame, Pass, Shake, UseCard
from engine.sits.events import SetScore
from engine.tokens.events import SetTally
from tableside.core.commands import NewGame
from tests.tableside.frontends.web.party import PLAYERS, wait_for
from tests.tableside.frontends.web.person import CROWD

pytestmark = pytest.mark.slow

HANDS = ("Lube", "Slick", "Yoga", "Studs", "Dare", "Curse", "Snack", "Clench")


def test_a_hand_waits_until_the_phone_says_whose_it_is_in_a_new_game(throw_party, person):
    party = throw_party("sits", players=("Peach", "Moon"), rules={"track-hands": "on"})
    phone = person.opens(party, seat="Peach")
    party.do(EndGame(), NewGame(rematch=True))
    party.choose("Peach")
    party.do(*(UseCard(name, 1) for name in HANDS))
    phone.reads("#seating", "Are you still Peach?")
    assert "Lube" not in str(phone.client.view)
    phone.taps("Not me", "Moon")
    phone.until("texts", ".check")
    party.choose("Yes")
    phone.sees("#hand h3", *HANDS[4:])

    party.phone().post("/api/seat", {"name": "Moon"})
    phone.reads("#seating", "Another phone is asking for Moon's seat")
    phone.taps("Keep my seat")
    wait_for(lambda: party.ask(lambda table: table.setup_task is None))
    party.phone("Moon")
    phone.reads("#seating", "gave Moon's seat to another phone")
    phone.sees("#hand h3")


def test_a_name_in_use_is_queried_and_a_newcomer_joins_the_rematch(party, person):
    ann = party.phone("Ann")
    party.do(EndGame())
    phone = person.opens(party)
    phone.types("Your name", "ann ")
    phone.taps("Sit down")
    phone.reads("#sheet", "Ann is at the table already")
    phone.taps("No,")
    phone.types("Your name", "Ann B")
    phone.taps("Sit down", "Cancel")
    wait_for(lambda: party.ask(lambda table: table.setup_task is None))
    phone.taps("Sit down")
    phone.until("texts", ".check")
    party.choose("Yes")
    phone.reads("#seating", "Ann B is in the next game")
    assert ann.play("Rematch").status == 200
    phone.sees(".player .name", *PLAYERS, "Ann B")
    assert ann.state["seat"] == "Ann"


def test_no_one_tap_ends_the_game_and_a_tap_on_a_notice_goes_no_further(party, person):
    phone = person.opens(party, seat="Ann")
    phone.taps("Draw a dick")
    phone.aims_at("Dick 5")
    numbers = [int(number) for number in phone.texts("#sheet .badge")]
    assert len(numbers) > 1
    assert numbers == sorted(numbers)
    assert phone.look("area", "None left") < phone.look("area", "Dick 5")
    step = party.step
    phone.taps("None left", "No,", "Menu", "End game", "No,")
    party.ask(lambda table: table.announce("A notice"))
    assert phone.until("isUncovered", "#notice")
    assert phone.look("isUncovered", "#dock button")
    phone.taps("A notice")
    phone.sees("#notice")
    assert party.step == step
    phone.taps("Menu", "End game", "Yes,")
    wait_for(lambda: party.summary["over"])


def test_a_double_click_on_undo_takes_back_one_move(party, person):
    party.do(UseCard("Dick 5"), Pass(), UseCard("Dick 7"))
    phone = person.opens(party, seat="Ann")
    phone.look("firstClick", phone.aims_at("Undo"))
    phone.reads("#prompt", "Bob: tap a dick")
    assert phone.look("secondClick") == "Undo"
    phone.taps("Redo")
    phone.reads("#notice", "Redone: Dick 7")


def test_a_button_that_has_only_just_come_says_why_it_takes_no_press(party, person):
    party.do(UseCard("Dick 5"))
    phone = person.opens(party, seat="Bob")
    phone.look("pounce", "Reveal")
    party.do(Shake())
    phone.reads("#toast", "only just moved there")
    assert party.faces_read == 0


def test_a_press_counts_from_the_moment_that_its_button_is_ready(throw_party, person):
    party = throw_party("tokens")
    phone = person.opens(party, seat="Bob")
    phone.look("pounce", "Draw a card", True)
    party.do(UseCard("Soldier"))
    phone.reads("#sheet", "Merfolk")


def test_the_start_of_a_game_is_undone_step_by_step(party, person):
    phone = person.opens(party, seat="Ann")
    party.do(EndGame())
    phone.catches_up()
    for label, prompt in (
        ("Rematch", "Who sat down last?"),
        ("Bob", "Bob: tap a dick"),
    ):
        phone.taps(label)
        phone.reads("#prompt", prompt)
    phone.taps("Yes, that is me")
    for label, prompt in (
        ("Undo", "Who sat down last?"),
        ("Undo", "pick a game"),
        ("The Dick Sits", "which deck?"),
        ("Undo", "pick a game"),
        ("Undo", "win"),
    ):
        phone.taps(label)
        phone.reads("#prompt", prompt)


def test_a_correction_opens_at_the_value_in_force(party, person):
    party.do(SetScore("Bob", 3))
    phone = person.opens(party, seat="Ann")
    phone.taps("Menu", "Corrections", "Score", "Bob")
    phone.until("value", "Number", wanted="3")
    phone.taps("One more", "Set it")
    wait_for(lambda: party.summary["players"]["Bob"]["score"] == 4)


def test_a_crowded_table_is_easy_to_read_and_to_press(throw_party, person):
    party = throw_party("tokens", players=CROWD[:-1])
    party.do(*[UseCard(name) for name in ("Badlands Saloon", "Werewolf") for _ in CROWD[1:]])
    phone = person.opens(party, seat=CROWD[0])
    phone.finds_it_easy()
    phone.taps("Draw a card")
    phone.aims_at("Goblin")
    phone.finds_it_easy()
    phone.taps("Goblin")
    phone.reads("#moves", CROWD[2])
    assert all(any(name in text for name in CROWD) for text in phone.texts("#moves .small"))
    phone.finds_it_easy()
    phone.taps("Undo", "Menu", "Players", "Join", "Spell a name")
    phone.types("Name", "Jo/Zoe=2")
    phone.taps("OK", CROWD[-2])
    phone.sees(".player .name", *CROWD[:-1], "Jo/Zoe=2")


def test_a_long_list_says_that_there_is_more_until_its_end_is_reached(throw_party, person):
    party = throw_party("tokens", players=CROWD)
    party.do(*[UseCard(name) for name in ("Soldier", "Swan", "Werewolf") for _ in CROWD])
    phone = person.opens(party, seat=CROWD[0])
    party.do(UseCard("Goblin"))
    phone.reads("#moves button", f"Soldier {CROWD[1]}")
    assert phone.look("classes", "#dock") == ["more-below"]
    phone.aims_at(f"Werewolf {CROWD[-1]}")
    phone.until("classes", "#dock", wanted=[""])


def test_a_tally_opens_at_ones_own_total_and_at_nobody_elses(throw_party, person):
    party = throw_party("tokens")
    party.do(SetTally("Ann", "drinks", 7), SetTally("Bob", "drinks", 5))
    phone = person.opens(party, seat="Bob")
    phone.taps("Menu", "Corrections", "Change a tally", "Bob", "Drinks")
    phone.until("value", "Number", wanted="5")
    phone.taps("Back")
    phone.aims_at("Drinks")
    phone.taps("Back", "Ann", "Drinks")
    phone.until("value", "Number", wanted="")


def test_the_real_twin_of_a_card_played_from_the_phone_can_be_tapped(throw_party, person):
    party = throw_party("sits", players=("Ann", "Bob"), rules={"track-hands": "on"})
    party.do(UseCard("Lube", 2), *(UseCard(name, 1) for name in HANDS[:-1]))
    party.do(UseCard("Dick 5"), Shake())
    phone = person.opens(party, seat="Ann")
    phone.taps("Play Lube")
    phone.sees("#hand h3", "Lube", "Slick", "Yoga")
    party.do(UseCard("Lube", 2))
    phone.sees("#piles h3", "Dick 5", "Lube \N{MULTIPLICATION SIGN}2")
