"""What the virtual table does whichever game is on."""

from random import Random

import pytest

from engine.events import Join
from tableside.errors import UserError
from tableside.frontends.terminal.seats import DEFAULT_PLAYERS, seats_from
from tableside.games.registry import PLUGINS
from tests.tableside.frontends.terminal.playing import (
    TRACKED,
    bots,
    check_the_cardboard,
    choose,
    dealer,
    press,
    shown,
    state,
)

SITS, TOKENS = "The Dick Sits", "Drinking With Dick Tokens"


def test_the_default_is_one_person_against_three_bots():
    assert list(seats_from(DEFAULT_PLAYERS).values()) == [False, True, True, True]
    assert seats_from("bot:Rex, Peach, BOT") == {"Rex": True, "Peach": False, "Cheeks": True}


@pytest.mark.parametrize("players", ["Ann", "Ann, ann", "Ann,,Bob", bots(9)])
def test_bad_seats_are_refused(players):
    with pytest.raises(UserError, match="--players"):
        seats_from(players)


def test_either_game_is_chosen_from_the_start_menu_and_after_a_game(sit):
    keyboard = sit("Ann, Bob", game=None)
    choose(keyboard, TOKENS, "All seated", "12", "Bob")
    assert (state(keyboard).names, len(dealer(keyboard).deck)) == (("Ann", "Bob"), 12 * 16)
    press(keyboard, "m")
    choose(keyboard, "End game", "New game", SITS, "Peach", "All seated", "Ann")
    assert (state(keyboard).players, keyboard.virtual.people) == (
        ("Ann", "Bob", "Peach"),
        ("Ann", "Bob"),
    )
    assert len(dealer(keyboard).cards.dicks) == 30


def test_a_name_is_typed_and_none_of_its_letters_is_a_command(sit):
    keyboard = sit("Ann, Bob", game=None)
    choose(keyboard, SITS, "Spell a name")
    assert "A-Z type the name" in shown(keyboard)
    press(keyboard, "Q u x \x7f é m p y enter")
    assert (keyboard.quit, state(keyboard).players) == (False, ("Ann", "Bob", "Quempy"))


def test_house_rules_are_set_in_the_start_menu(sit):
    keyboard = sit(game=None)
    choose(keyboard, SITS)
    press(keyboard, "m")
    choose(keyboard, "House rules", "Track hands: off", "on", "All seated", "Guest")
    assert len(state(keyboard).hands.of("Guest").known) == 4


def test_a_deck_with_no_cards_yet_is_refused(sit):
    keyboard = sit(game=None)
    choose(keyboard, SITS)
    press(keyboard, "m")
    choose(keyboard, "Deck", "New: learn my cards")
    assert keyboard.virtual.table.scene.notice == ("There are no real cards to learn here",)


@pytest.mark.parametrize("game", PLUGINS)
def test_the_seed_on_the_screen_repeats_a_rematch(sit, game):
    keyboard = sit("Ann, Bob", 5, game)
    first = dealer(keyboard)
    press(keyboard, "m")
    choose(keyboard, "End game", "Rematch", "Ann")
    assert first != dealer(keyboard) == dealer(sit("Ann, Bob", keyboard.virtual.deals.seed, game))


@pytest.mark.parametrize("game", PLUGINS)
def test_a_latecomer_with_a_ready_made_name_is_a_bot(sit, game):
    keyboard = sit("Ann, Bob", game=game)
    keyboard.virtual.make(Join("Tush", "Ann"))
    keyboard.virtual.make(Join("Dev", "Ann"))
    assert keyboard.virtual.people == ("Ann", "Dev", "Bob")


@pytest.mark.parametrize(("game", "rules"), [("sits", {}), ("sits", TRACKED), ("tokens", {})])
def test_a_saved_game_resumes_with_its_cards_bots_and_die(sit, tmp_path, game, rules):
    file = tmp_path / "games.db"
    keyboard = sit("Ann, bot:Rex", 3, game, rules=rules, file=file)
    press(keyboard, "t d 1 p p space 1 space u space p space d 2 s")
    virtual = keyboard.virtual
    assert len(virtual.told(99)) > 3
    resumed = sit("Somebody, Else", 77, None, file=file).virtual
    assert resumed.dealt.dealer == dealer(keyboard)
    assert (resumed.told(99), resumed.deals.face()) == (virtual.told(99), virtual.deals.face())
    assert (resumed.people, resumed.let_bots_move()) == (("Ann",), None)


def test_a_finished_game_or_another_game_is_not_resumed(sit, tmp_path):
    file = tmp_path / "games.db"
    press(sit("Ann, Bob", file=file), "t")
    keyboard = sit("Cy, Dev", game="tokens", file=file)
    assert state(keyboard).names == ("Cy", "Dev")
    press(keyboard, "m")
    choose(keyboard, "End game")
    choose(sit("Eve, Fay", game=None, file=file), TOKENS)
    keyboard = sit("Gus, Hal", game=None, file=file)
    choose(keyboard, SITS)
    assert state(keyboard).players == ("Gus", "Hal")


def test_numbers_are_typed_and_not_numbered(sit):
    keyboard = sit("Ann, Bob", game="tokens")
    press(keyboard, "m")
    choose(keyboard, "Drink limit")
    press(keyboard, "1 2 3")
    assert "[3]" in shown(keyboard)
    press(keyboard, "0 enter")
    assert state(keyboard).rules.drink_limit == 30


def test_bots_hold_still_while_the_knob_is_turned_and_escape_lets_go(sit):
    keyboard = sit("bot, Ann", game="tokens")
    keyboard.press("right")
    assert keyboard.step() is None
    keyboard.press("escape")
    assert keyboard.step() is not None


@pytest.mark.parametrize("seed", range(9))
def test_mashing_keys_does_no_harm_at_any_size(sit, seed):
    random = Random(seed)
    players = ["Ann, bot, bot", "Ann, Bob", "[red]A:smile:, bot"][seed // 3]
    keyboard = sit(players, seed, "tokens" if seed % 3 else "sits", rules=[TRACKED, {}][seed % 2])
    keys = [*"tsprduymn?0123456789x²", "tab", "left", "right", "escape", *["space", "enter"] * 4]
    for turn in range(400):
        keyboard.press(random.choice(keys))
        assert keyboard.step() is None or not keyboard.virtual.table.scene.refused
        check_the_cardboard(keyboard.virtual)
        if turn % 10 == 0:
            width, height = random.choice([(80, 24), (76, 24), (40, 12), (5, 2), (200, 60)])
            lines = shown(keyboard, width, height).splitlines()
            assert len(lines) <= height
            assert max(map(len, lines)) <= width
