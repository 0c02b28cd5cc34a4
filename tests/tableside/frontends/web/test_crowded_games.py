"""Every screen of a random game with eight long names, on the TV and on a phone."""

import random

import pytest

from engine.events import EndGame, Event, Reveal, Shake
from engine.view import Die, fullest
from tableside.frontends.web import invitation
from tableside.games.sits.deck_file import load_deck
from tests.tableside.frontends.web.person import CROWD, TV

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", ["sits", "tokens"])]

MOVES = 40


def random_game(party, seed=1):
    """Yields the view after each move, and at last that of the end."""
    chance = random.Random(seed)
    for _ in range(MOVES):
        moment = party.scene.moment
        mover = chance.choice(moment.view.waiting_for or CROWD)
        if moment.view.over:
            break
        if moment.view.die is Die.HIDDEN and chance.random() < 0.5:
            move = Reveal(chance.randint(1, 6))
        else:
            move = any_of(moment.view_for(mover).moves, chance)
        if party.ask(lambda table, move=move: table.handle(move)) is None:
            yield party.scene.moment.view
    party.ask(lambda table: table.handle(EndGame()))
    yield party.scene.moment.view


def any_of(options, chance):
    """With nothing on offer, the table is waiting for the box."""
    if not options or chance.random() < 0.1:
        return Shake()
    then = chance.choice(options).leads_to()
    if then == Reveal():
        return Reveal(chance.randint(1, 6))
    return then if isinstance(then, Event) else any_of(then.options, chance)


@pytest.fixture
def crowded(throw_party, game, monkeypatch):
    """With a QR code, which takes room from the TV's prompt."""
    party = throw_party(game, players=CROWD, deck=load_deck(None))
    monkeypatch.setattr(invitation, "hosts_of", lambda _: ("pi.invalid",))
    party.server.invitation.look_up_hosts()
    return party


def test_the_tv_shows_every_name_result_and_drink_whole(crowded, person):
    tv = person.opens(crowded, "/tv", TV)
    for view in random_game(crowded):
        tv.catches_up()
        tv.reads_it_from_afar()
        assert sorted(tv.texts(".name")) == sorted(CROWD)
        musts = view.awards if view.over else (*view.news, *view.drinks)
        assert set(map(fullest, musts)) <= set(tv.texts("#news p, #news li"))
        assert tv.look("cutWords", "#reveal") == []
    ranked = [fullest(line).partition(":")[0] for line in view.standings]
    assert tv.texts(".name") == ranked != list(CROWD)


def test_a_phone_breaks_no_word_and_has_no_small_target(crowded, person):
    phone = person.opens(crowded)
    phone.finds_it_easy()
    phone.opens(crowded, seat=CROWD[2])
    for _ in random_game(crowded):
        phone.catches_up()
        phone.finds_it_easy()
    view = crowded.scene.moment.view
    assert phone.texts(".standings li") == list(map(fullest, view.standings))
    assert phone.texts(".awards li") == list(map(fullest, view.awards))
