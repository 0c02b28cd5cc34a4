"""One phone a seat, and only if somebody at the panel says so."""

import pytest

from devices.inputs import Button, KnobTurn, Press, Tap
from engine.events import EndGame, UseCard
from tableside.core.commands import NewGame
from tableside.frontends.web import confirming
from tableside.frontends.web.pairings import Pairings
from tableside.storage.stickers import Sticker
from tests.tableside.frontends.web.party import PLAYERS, wait_for

ANNS_CARD, BOBS_CARD, DICK_5 = "04000000000001", "04000000000002", "04000000000003"


@pytest.fixture
def asking(party):
    """A phone that has asked for Ann's seat."""
    stickers = {
        ANNS_CARD: Sticker("Ann", None, 1),
        BOBS_CARD: Sticker("Bob", None, 1),
        DICK_5: Sticker("Dick 5", "sits", 1),
    }
    party.ask(lambda table: table.current.stickers.put_all(stickers))
    phone = party.phone()
    assert phone.post("/api/seat", {"name": " ann "}).status == 200
    return phone


def test_the_panel_and_the_phone_show_the_same_number(party, asking):
    number = asking.view["you"]["request"]["number"]
    wait_for(lambda: f"shows {number}" in "".join(party.lcd) and "Ann's?" in "".join(party.lcd))
    assert (asking.state["seat"], asking.labels) == (None, [])
    party.choose("Yes")
    assert asking.state["seat"] == "Ann"


def test_their_own_player_card_confirms_it(party, asking):
    party.do(Tap(ANNS_CARD))
    assert asking.state["seat"] == "Ann"


@pytest.mark.parametrize("given", [Press(Button.OK), Press(Button.PASS), Tap(BOBS_CARD)])
def test_nothing_else_confirms_it(party, asking, given):
    party.ask(lambda table: table.handle(given))
    assert asking.state["seat"] is None


def test_a_card_that_answers_the_games_question_gives_nobody_a_seat(party, asking):
    party.do(UseCard("Jump Scare"), Tap(ANNS_CARD))
    assert not party.scene.view.asking
    assert asking.state["seat"] is None


def test_a_card_takes_no_seat_from_another_phone(party, asking):
    party.do(Tap(ANNS_CARD))
    rival = party.phone()
    rival.post("/api/seat", {"name": "Ann"})
    party.ask(lambda table: table.handle(Tap(ANNS_CARD)))
    assert (asking.state["seat"], rival.state["seat"]) == ("Ann", None)


def test_a_name_that_another_phone_is_asking_for_is_in_use(party):
    party.phone().post("/ui/seat/typed", {"name": "Sam"})
    assert party.phone().post("/ui/seat/typed", {"name": "SAM"}).json == {"taken": "Sam"}


def test_a_seat_is_saved_before_it_is_announced_and_is_not_queried_after_a_restart(party, asking):
    def confirm(table):
        table.handle(Tap(ANNS_CARD))
        return (party.folder / "phones.json").read_text()

    assert "Ann" in party.ask(confirm)
    party.restart()
    assert not asking.view["you"]["unsure"]


@pytest.mark.parametrize("choices", [("Free a seat", "Ann"), ("Unpair everybody", "Yes")])
def test_a_seat_that_the_panel_takes_away_is_saved_at_once(party, choices, monkeypatch):
    party.phone("Ann")
    monkeypatch.setattr(Pairings, "unsaved", False)  # so that the upkeep does not do it
    party.open_phones()
    party.choose(*choices)
    assert Pairings(party.folder).taken == []


def test_a_newcomer_joins_the_lobby_of_a_rematch(party):
    party.do(EndGame(), NewGame(rematch=True))
    assert party.phone("Zoe").labels[:5] == [*PLAYERS, "Zoe"]


def test_a_phone_cannot_confirm_itself_through_the_tags_page(party, asking):
    choice = {"prompt": asking.view["table"]["panel"]["prompt"], "label": "Yes"}
    assert asking.post("/ui/tags/choose", choice).status == 409
    assert asking.post("/ui/tags/start", {}).status == 409
    assert asking.state["seat"] is None


def test_play_comes_before_a_request(party, asking):
    party.do(Tap(DICK_5))
    assert party.summary["dicks"] == ["Dick 5"]
    assert asking.view["you"]["request"]["refusal"] == "The table was busy. Ask again."


def test_a_request_that_nobody_answers_gives_the_panel_back(party, asking, monkeypatch):
    monkeypatch.setattr(confirming, "PATIENCE_SECONDS", 0)
    wait_for(lambda: party.ask(lambda table: table.setup_task is None))
    assert "Nobody answered" in asking.view["you"]["request"]["refusal"]


def test_requests_are_answered_in_turn(party, asking):
    bob = party.phone()
    bob.post("/api/seat", {"name": "Bob"})
    party.choose("No", "Yes")
    assert (asking.state["seat"], bob.state["seat"]) == (None, "Bob")


def test_a_knob_that_was_turned_for_a_cancelled_request_agrees_to_no_other(party, asking):
    bob = party.phone()
    bob.post("/api/seat", {"name": "Bob"})
    party.do(KnobTurn(1))
    asking.post("/ui/seat/leave", {})
    assert party.ask(lambda table: table.handle(Press(Button.OK))) == "Turn the knob to Yes or No"
    assert bob.state["seat"] is None


def test_a_new_phone_takes_the_seat_from_the_old(party):
    old, new = party.phone("Ann"), party.phone("Ann")
    assert (old.state["seat"], old.labels, new.state["seat"]) == (None, [], "Ann")
    assert party.server.seats == ["Ann"]


def test_a_new_name_joins_the_game_under_way(party):
    party.do(UseCard("Dick 5"))
    state = party.phone("Zoe\N{COMBINING DIAERESIS}").state
    assert [player["name"] for player in state["players"]] == [*PLAYERS, "Zoë"]


@pytest.mark.parametrize(
    ("name", "why"), [(" ", "Type a name"), ("A, B", "comma"), ("x" * 41, "Shorten it")]
)
def test_a_bad_name_is_explained_without_troubling_the_panel(party, name, why):
    answer = party.phone().post("/api/seat", {"name": name})
    assert answer.status == 422
    assert why in answer.json["error"]
    assert party.ask(lambda table: table.setup_task) is None


def test_a_name_keeps_no_control_characters(party):
    assert party.phone("A\x1b[2J\x00\n\N{RIGHT-TO-LEFT OVERRIDE}B").state["seat"].isprintable()


def test_a_ninth_player_is_refused(throw_party):
    party = throw_party("sits", players=tuple("ABCDEFGH"))
    assert party.phone().post("/api/seat", {"name": "Ivy"}).status == 422
