"""Running the virtual table: live in a terminal, or as a printed game when there is none."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from rich.console import Console
from rich.live import Live

from devices.clock import SystemClock
from engine.view import fullest
from tableside.app.assembly import virtual_table
from tableside.core.current_game import CurrentGame
from tableside.errors import UserError
from tableside.frontends.panel.leds import track_frame
from tableside.frontends.panel.plain import drawn
from tableside.frontends.terminal.keyboard import Keyboard
from tableside.frontends.terminal.printing import print_game, say
from tableside.frontends.terminal.screen import screen_of
from tableside.frontends.terminal.seats import DEFAULT_PLAYERS, DEMO_PLAYERS, seats_from
from tableside.frontends.terminal.virtual_table import VirtualTable
from tableside.games.registry import PLUGINS, load_games
from tableside.settings import Settings
from tableside.storage.database import open_database

PACE = 1.2
DEMO_PACE = 0.5
RESIZE_SECONDS = 0.2  # how soon a new window size is noticed


class Choices(Struct, frozen=True):
    """From the command line."""

    game: str | None
    players: str | None
    demo: bool
    seed: int | None
    pace: float | None
    web: str | None
    data: Path | None
    deck_file: Path | None


def play_game(choices: Choices, settings: Settings) -> None:
    console = Console()
    live = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    live = live and not console.is_dumb_terminal
    demo = choices.demo or not live
    if demo and choices.data:
        raise UserError(
            "--data: a game of bots is not saved. Use it in a terminal, with no --demo."
        )
    default = DEMO_PLAYERS if demo else DEFAULT_PLAYERS
    seats = seats_from(default if choices.players is None else choices.players)
    game = choices.game or (next(iter(PLUGINS)) if demo else None)
    seed = random.randrange(1_000_000) if choices.seed is None else choices.seed
    pace = PACE if not demo else DEMO_PACE if live or choices.web else 0.0
    # Its games are kept apart, so that it can never take over one of the real table's.
    folder = choices.data and choices.data / "virtual"
    settings = replace(settings, players=(*seats, *settings.players))
    with ExitStack() as running:
        current = running.enter_context(_current_game(folder, choices.deck_file, settings))
        seats = dict.fromkeys(seats, True) if demo else seats
        pace = pace if choices.pace is None else choices.pace
        virtual = virtual_table(current, game, seats, seed, SystemClock(), pace)
        pairing = _serve_web(virtual, choices.web, settings, folder, running)
        if live:
            _play_live(
                Keyboard(virtual), console, pairing, leave_when_over=demo and not choices.web
            )
        else:
            if choices.web:
                say(pairing())
            print_game(virtual, lambda: _panel_as_text(virtual))
        _print_ending(virtual, choices.data)


def _panel_as_text(virtual: VirtualTable) -> str:
    view = virtual.table.scene.view
    lights = zip(track_frame(view.tracks, view.scale), view.tracks, strict=False)
    return drawn(virtual.lcd.rows, ["", *(f"{row} {track.player}" for row, track in lights)])


@contextmanager
def _current_game(
    folder: Path | None, deck_file: Path | None, settings: Settings
) -> Iterator[CurrentGame]:
    games = load_games(deck_file or settings.deck_file)
    if folder is None:
        with closing(open_database(None)) as database:
            yield CurrentGame(database, games, settings.players, settings.house_rules)
        return
    from tableside.app.data_folder import open_current_game

    with open_current_game(folder, games, settings) as current:
        yield current


def _serve_web(
    virtual: VirtualTable,
    address: str | None,
    settings: Settings,
    folder: Path | None,
    running: ExitStack,
) -> Callable[[], str]:
    """Returns how to pair, which changes."""
    if address is None:
        return lambda: ""
    from tableside.frontends.web.address import is_loopback
    from tableside.frontends.web.server import WebServer

    server = WebServer(virtual.loop, address, folder, settings.web_names)
    virtual.on_phones = lambda: server.seats
    server.start()
    running.callback(server.stop)
    host, _, port = server.url.removeprefix("http://").rpartition(":")
    hint = f" (phones: --web 0.0.0.0:{port})" if is_loopback(host.strip("[]")) else ""
    return lambda: f"Pairing code {server.code} at {server.url}{hint}"


def _play_live(
    keyboard: Keyboard, console: Console, pairing: Callable[[], str], leave_when_over: bool
) -> None:
    try:
        from tableside.frontends.terminal.keys import WakeupSocket, read_keys, single_keys
    except ImportError:
        raise UserError(
            "this system's terminal cannot give single keys. On Windows, use WSL."
        ) from None
    virtual, shown = keyboard.virtual, None
    keys: list[str] = []
    with (
        suppress(KeyboardInterrupt, EOFError),
        closing(WakeupSocket()) as wakeup,
        single_keys(),
        Live(console=console, screen=True, auto_refresh=False) as live,
    ):
        virtual.loop.wakeup = wakeup
        while not keyboard.quit and not (leave_when_over and virtual.table.scene.view.over):
            virtual.loop.step()
            until_move = keyboard.step()
            until_frame = virtual.loop.step()
            showing = (
                virtual.lcd.rows,
                virtual.leds.rows,
                virtual.table.scene,
                console.size,
                pairing(),
            )
            if keys or showing != shown:
                shown = showing
                live.update(screen_of(keyboard, *console.size, pairing()), refresh=True)
            waits = (RESIZE_SECONDS, until_frame, until_move)
            keys = read_keys(min(wait for wait in waits if wait is not None), wakeup)
            for key in keys:
                keyboard.press(key)


def _print_ending(virtual: VirtualTable, data: Path | None) -> None:
    view, game = virtual.table.scene.view, virtual.current.game
    if view.over:
        say(*map(fullest, view.lines))
    if virtual.current.in_lobby or game is None:
        return
    if data and not view.over:
        saved = virtual.current.database.saving
        say(f"To resume it: --data {data}" if saved else f"It could not be saved in {data}.")
    say(f"To repeat this game: --game {game.key} --seed {virtual.deals.seed}")
