"""A third game needs its folder and one line, and then works everywhere."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

from devices.clock import SimulatedClock
from tableside.app.assembly import virtual_table
from tableside.app.scratch_table import ScratchTable
from tableside.core.current_game import CurrentGame
from tableside.frontends.terminal.keyboard import Keyboard
from tableside.games.registry import PLUGINS, load_games
from tableside.storage.database import open_database
from tableside.tools.scripts.acts import parse_act
from tableside.tools.scripts.stickers import StickerSheet
from tests.tableside.frontends.terminal.playing import press, shown
from tests.tableside.frontends.web.party import Party
from tests.tableside.processes import ROOT
from tests.toy_game.plugin import HOP

REGISTERED = (
    "from tableside.games.registry import PLUGINS; from tests.toy_game.plugin import HOP; "
    "PLUGINS['hop'] = HOP; from tableside.cli.main import main; main()"
)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(PLUGINS, "hop", HOP)


def tableside(*words):
    command = [sys.executable, "-c", REGISTERED, *map(str, words)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout


def test_it_is_chosen_and_played_on_the_panel_and_survives_a_restart():
    games = load_games(None)
    sheet = StickerSheet([games["hop"]], ("Ann", "Bob"))
    steps = "choose Hop; tap Ann; tap Bob; choose All seated; tap Bob; tap Hare; restart; tap Flea"
    with closing(ScratchTable(games, sheet.by_uid(), None)) as table:
        for line in (*steps.split("; "), "tap Hare #2"):
            assert table.do(parse_act(line, sheet.uid_of, None)) is None
        assert table.state()["places"] == {"Ann": 1, "Bob": 6}
        assert "Bob WINS!" in "".join(table.state()["lcd"])


def test_it_is_played_in_the_terminal_and_resumed_from_its_file(tmp_path):
    def sit_down(database):
        current = CurrentGame(database, load_games(None))
        seats = {"Ann": False, "Rex": True}
        return Keyboard(virtual_table(current, "hop", seats, 1, SimulatedClock()))

    with closing(open_database(tmp_path / "saved.db")) as database:
        press(keyboard := sit_down(database), "space")
        left_at = keyboard.virtual.current.state
    with closing(open_database(tmp_path / "saved.db")) as database:
        keyboard = sit_down(database)
        assert (keyboard.virtual.current.state, left_at.draws) == (left_at, 2)
        assert "Hops" in shown(keyboard)
        press(keyboard, "space " * 5)
        assert keyboard.virtual.current.state.over


@pytest.mark.slow
def test_it_runs_in_a_script_and_in_the_commands(tmp_path):
    script = tmp_path / "hop.table"
    script.write_text(
        "game hop\nplayers Ann, Bob\nrule hops-to-win 4\ntap Hare\ntap Flea\ntap Frog"
    )
    assert json.loads(tableside("replay", "--json", script))["winners"] == ["Ann"]
    assert "WINS!" in tableside("play", "--demo", "--game", "hop")
    assert json.loads(tableside("simulate", "--game", "hop", "--games", 5, "--json"))["games"] == 5


def test_it_is_played_on_the_pages():
    class HopParty(Party):
        def start(self, seating=None):
            self.games = load_games(None)
            super().start(seating)

    party = HopParty(None, "hop")
    try:
        phone = party.phone("Ann")
        assert phone.play("Frog").status == 200
        table = phone.view["table"]
        assert (table["game"], table["players"][0]["place"]) == ("Hop", 2)
    finally:
        party.stop()
