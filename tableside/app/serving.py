"""Starting the service, and stopping it on a signal or from the menu.

The parts are started first, and the rest is imported while they wait for their chips to wake.
"""

import gc
import logging
import os
import signal
import sys
import threading
import time
from _thread import start_new_thread
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from devices.board import PiBoard
from devices.checks import Status
from devices.clock import SystemClock
from devices.driver import Driver
from devices.inputs import Part
from devices.plugged_in import SYSFS
from devices.running import Threads
from tableside.app.mock_board import MockBoard
from tableside.app.parts import Parts
from tableside.app.settings_file import Written, load_written
from tableside.errors import UserError
from tableside.paths import default_settings_file
from tableside.settings import Settings
from tableside.storage import swapping
from tableside.storage.lock import FolderInUse, alone_in
from tableside.tools.backups import Home

if TYPE_CHECKING:
    from tableside.app.terminal_panel import TerminalPanel
    from tableside.core.loop import Loop

log = logging.getLogger(__name__)

START_SECONDS = 5.0  # how long `ready` waits for a part that has not reported
FAREWELL_SECONDS = 0.5  # for the last screen and beep
# They take no input and their libraries are slow to load, so the first prompt goes up without them.
_NOT_WAITED_FOR = {Part.LEDS, Part.VOICE}
SWITCH_SECONDS = 0.0005  # how long a driver waits for Python at each step, while it is busy


def run_service(
    settings_file: Path | None, deck_file: Path | None, folder: Path, mock: bool, web: str | None
) -> None:
    try:
        settings, _ = written = load_written(settings_file)
        home = Home(folder, settings_file or default_settings_file(), settings.deck_file)
        shut_down = _serve(written, deck_file or settings.deck_file, home, mock, web)
    except UserError as error:
        from tableside.app.cannot_start import show_problem

        if not isinstance(error, FolderInUse):
            show_problem(str(error), mock)
        raise
    log.info("stopped")
    if shut_down and not (mock or _on_somebodys_own_computer(settings)):
        power_off(settings.shutdown_command)
    elif not shut_down and swapping.is_under_way(folder):  # a set-up page has restored a backup
        os.execv(sys.executable, sys.orig_argv)


def _on_somebodys_own_computer(settings: Settings) -> bool:
    """Whoever shuts the table down in a laptop's terminal does not mean the laptop."""
    from tableside.tools.doctor.host import this_host

    usual = settings.shutdown_command == Settings().shutdown_command
    return usual and _has_a_terminal() and not (_is_the_service() or this_host().model)


def _is_the_service() -> bool:
    return "NOTIFY_SOCKET" in os.environ


def _has_a_terminal() -> bool:
    """A job in the background may not take its terminal's keys."""
    with suppress(OSError):
        return os.isatty(1) and os.tcgetpgrp(0) == os.getpgrp()
    return False


def _serve(
    written: Written, deck_file: Path | None, home: Home, mock: bool, web: str | None
) -> bool:
    """Returns whether the menu's Shut down ended it."""
    settings, folder, stop = written.settings, home.folder, threading.Event()
    in_terminal = not mock and _has_a_terminal()
    for number in (signal.SIGINT, signal.SIGTERM, *[signal.SIGHUP] * in_terminal):
        # From another thread, since a signal may come while this one holds the event's lock.
        signal.signal(number, lambda *_: start_new_thread(stop.set, ()))
    if in_terminal and _is_the_service():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the table outlives its console
    sys.setswitchinterval(SWITCH_SECONDS)
    with alone_in(folder), ExitStack() as held, ExitStack() as running:
        home = home._replace(restart=stop.set, restored=swapping.is_under_way(folder))
        swapping.finish(folder)  # before the box reads its calibration
        if mock:
            board = MockBoard(settings, folder)
            parts = Parts(settings, board, board.clock)
        else:
            parts = _real_parts(written, folder, held, in_terminal)
        later = [driver for kind, driver in parts.by_kind.items() if kind in _NOT_WAITED_FOR]
        first = [driver for driver in parts.drivers if driver not in later]
        threads = running.enter_context(closing(Threads().start(first)))

        from tableside.app.assembly import Service
        from tableside.app.data_folder import open_current_game
        from tableside.app.phones import Phones, granted_wifi
        from tableside.app.systemd import Watchdog, notify
        from tableside.games.registry import load_games

        games = load_games(deck_file)
        current = held.enter_context(open_current_game(folder, games, settings, locked=True))
        service = Service(current, parts)
        table = service.loop.table
        service.loop.watchers.append(lambda _: stop.set() if table.shutting_down else None)
        screen = _take_terminal(service.loop, parts, held, stop.set) if in_terminal else None
        threads.start(filter(None, (service.loop, screen)))
        awaited = parts.by_kind.keys() - _NOT_WAITED_FOR
        threads.run_until(
            lambda: all(map(parts.has_reported, awaited)) or stop.is_set(), START_SECONDS
        )
        threads.catch_up([service.loop])
        wifi = None if mock else granted_wifi(folder, parts.clock)
        phones = Phones(service.loop, parts.clock, settings, folder, web, wifi, home)
        running.callback(phones.stop_serving)
        phones.open()
        if home.restored:
            log.info("A backup is restored. What it replaced is kept in %s.", folder)
            service.loop.ask(lambda table: table.announce("Backup restored"))
        if screen:
            screen.phones = phones
        gc.freeze()  # modules stay for good, and searching them for garbage would delay a tap
        gc.enable()
        log.info("ready")
        notify("READY=1")
        threads.start([*later, phones, *_minders(service.loop, parts)])
        if isinstance(parts.board, MockBoard):
            from tableside.app.mock import MockTable  # the simulated person, who is no part

            MockTable(service, parts.board, threads).listen()
        watchdog = Watchdog(service.loop)
        while not stop.wait(watchdog.interval):
            watchdog.feed()
        notify("WATCHDOG=1" if swapping.is_under_way(folder) else "STOPPING=1")
        if table.shutting_down:
            time.sleep(FAREWELL_SECONDS)
    return table.shutting_down


def _minders(loop: "Loop", parts: Parts) -> list[Driver]:
    from tableside.app.supply import SupplyWatch
    from tableside.core.idle import IdleWatch

    supply = [SupplyWatch(loop, parts.clock)] if isinstance(parts.board, PiBoard) else []
    return [IdleWatch(loop, parts.clock), *supply]


def _take_terminal(
    loop: "Loop", parts: Parts, held: ExitStack, stop: Callable[[], None]
) -> "TerminalPanel":
    from tableside.app.terminal_panel import TerminalPanel

    # Nobody could start the service again from its own console.
    screen = TerminalPanel(loop, parts.clock, None if _is_the_service() else stop)
    held.enter_context(screen.showing())
    return screen


def _real_parts(written: Written, folder: Path, held: ExitStack, in_terminal: bool) -> Parts:
    settings, unnamed = written
    board = held.enter_context(closing(PiBoard(folder=folder)))
    for part, chosen in settings.parts.items():
        check = chosen.enabled and part not in unnamed and settings.spec(part).check_files
        if check and (found := check(board)).status is not Status.OK:
            log.warning("%s: %s", found.found, found.remedy)
    return Parts(settings, board, SystemClock(), unnamed, SYSFS, in_terminal)


def power_off(command: Sequence[str]) -> None:
    import subprocess

    try:
        if command:
            subprocess.run(command, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise UserError(
            f"the game is saved, but the Pi is still on: {error} "
            "Set shutdown_command in the settings to one that this user may run."
        ) from None
