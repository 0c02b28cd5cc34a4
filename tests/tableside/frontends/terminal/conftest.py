import os
from contextlib import ExitStack, closing

import pytest

from devices.clock import SimulatedClock
from engine.sits.game import Sits
from engine.tokens.game import Tokens
from tableside.app.assembly import virtual_table
from tableside.core.current_game import CurrentGame
from tableside.frontends.terminal.keyboard import Keyboard
from tableside.frontends.terminal.seats import DEFAULT_PLAYERS, seats_from
from tableside.storage.database import open_database
from tests.tableside.frontends.terminal.playing import STARTER
from tests.tableside.frontends.terminal.terminal import Terminal


@pytest.fixture
def sit():
    with ExitStack() as opened:

        def at(players=DEFAULT_PLAYERS, seed=5, game="sits", deck=STARTER, rules=None, file=None):
            database, seats = (
                opened.enter_context(closing(open_database(file))),
                seats_from(players),
            )
            current = CurrentGame(database, {"sits": Sits(deck), "tokens": Tokens()}, seats, rules)
            return Keyboard(virtual_table(current, game, seats, seed, SimulatedClock()))

        yield at


@pytest.fixture
def play():
    started = []

    def start(*options):
        started.append(Terminal(*options))
        return started[-1]

    yield start
    for terminal in started:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.ours)
        os.close(terminal.theirs)
