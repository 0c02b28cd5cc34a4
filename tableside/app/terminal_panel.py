"""`serve` in a terminal: its screen is one more panel, and its keys are more controls."""

import logging
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec.structs import replace
from rich.console import Console
from rich.screen import Screen

from devices.clock import Clock
from devices.driver import Driver
from tableside.core import part_health
from tableside.core.loop import Loop
from tableside.core.scene import Scene
from tableside.frontends.panel.panel import Panel
from tableside.frontends.terminal.keys import read_keys, unbuffered_keys
from tableside.frontends.terminal.table_keys import PAUSE_SECONDS, TableKeys
from tableside.frontends.terminal.table_screen import Pairing, Shown, table_screen
from tableside.frontends.terminal.widgets import MemoryDisplay

if TYPE_CHECKING:
    from tableside.app.phones import Phones

RESIZE_SECONDS = 0.5
_SCREEN = 1
_OWN_SCREEN, _SCREEN_AS_FOUND = "\x1b[?1049h\x1b[2J\x1b[?25l", "\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
# The font of Linux's console has none of these.
_PLAINER = str.maketrans("╭╮╰╯●…", "┌┐└┘■.")


class _KeptLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.records: deque[logging.LogRecord] = deque(maxlen=50)
        self.latest = ""

    def emit(self, record: logging.LogRecord) -> None:
        self.records.append(record)
        if record.name != part_health.log.name:  # a part's trouble is shown only while it lasts
            self.latest = record.getMessage()


class TerminalPanel(Driver):
    """It draws on its own thread, so a terminal that stalls never holds up the table."""

    def __init__(self, loop: Loop, clock: Clock, quit: Callable[[], None] | None) -> None:
        super().__init__()
        self.phones: Phones | None = None
        self._loop, self._quit = loop, quit
        self._keys = TableKeys(
            clock, loop.emit, lambda: loop.ask(attrgetter("scene")).result(), quit
        )
        self._lcd, self._leds, self._log = MemoryDisplay(), MemoryDisplay(), _KeptLog()
        self._panel = Panel(clock, self._lcd, self._leds, None)
        self._console = Console(force_terminal=True)
        self._scene = loop.table.scene
        self._scenes = deque([self._scene], maxlen=8)
        self._drawn: object = None
        loop.watchers.append(self._watch)

    @contextmanager
    def showing(self) -> Iterator[None]:
        with ExitStack() as taken:
            if os.isatty(sys.stderr.fileno()):
                taken.enter_context(self._log_held_back())
            taken.enter_context(unbuffered_keys(interrupts=self._quit is not None))
            _write(_OWN_SCREEN)
            taken.callback(_write, _SCREEN_AS_FOUND)
            threading.Thread(target=self._listen, name="keyboard", daemon=True).start()
            yield

    def step(self) -> float:
        bell = False
        while self._scenes:
            self._scene = scene = self._scenes.popleft()
            self._panel.show(replace(scene, absent=frozenset()))
            bell |= scene.refused and not (scene.moment and scene.moment.comfort.mute)
        delay, size = self._panel.step(), self._console.size
        shown = Shown(
            self._lcd.rows,
            self._leds.rows,
            self._scene,
            self._troubles(),
            self._how_to_pair(),
            can_quit=self._quit is not None,
        )
        if bell or (shown, size) != self._drawn:
            self._drawn = shown, size
            with self._console.capture() as picture:
                self._console.print(Screen(table_screen(shown, *size)), end="")
            _write("\a" * bell + "\x1b[H" + picture.get().translate(_PLAINER))
        return min(delay, RESIZE_SECONDS)

    def _watch(self, scene: Scene) -> None:
        self._scenes.append(scene)
        self.wakeup.set()

    def _troubles(self) -> list[str]:
        of_parts = [
            f"{part_health.PART_NAMES[health.part]}: {health.detail}"
            for health in self._loop.table.health.values()
            if health.stuck or not health.working
        ]
        return [*filter(None, [self._log.latest]), *of_parts]

    def _how_to_pair(self) -> Pairing | None:
        if not (server := self.phones and self.phones.server):
            return None
        invitation = server.invitation
        words = f"{invitation.url}, pairing code {invitation.codes.spaced}"
        if not invitation.reachable:
            return Pairing(f"On this computer only: {words}", "")
        if hotspot := invitation.hotspot:
            words += f". Wi-Fi {hotspot.name}, password {hotspot.password}"
        return Pairing(f"TV and phones: {words}", invitation.link)

    def _listen(self) -> None:
        with suppress(EOFError):
            while True:
                if not (keys := read_keys(PAUSE_SECONDS if self._keys.waiting else None)):
                    self._keys.pause()
                for key in keys:
                    self._keys.press(key)
        if self._quit:  # the terminal has gone
            self._quit()

    @contextmanager
    def _log_held_back(self) -> Iterator[None]:
        """Its lines would tear the picture, so its warnings are printed afterwards."""
        root = logging.getLogger()
        usual, root.handlers = root.handlers, [self._log]
        try:
            yield
        finally:
            root.handlers = usual
            for record in self._log.records:
                root.handle(record)


def _write(text: str) -> None:
    with suppress(OSError), open(_SCREEN, "w", encoding="utf-8", closefd=False) as screen:
        screen.write(text)
