"""The whole service on real threads, real time and a real file, with bus time charged."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.speed.moves import seating, stickers_for
from devices.buzzer.piezo.settings import BuzzerSettings
from devices.clock import SystemClock
from devices.inputs import Part
from devices.running import Threads
from devices.simulated_board import SimulatedBoard
from firmware_bridge.decoder import decoder_for
from tableside.app.assembly import Service
from tableside.app.data_folder import open_current_game
from tableside.app.parts import Parts
from tableside.core.current_game import CurrentGame
from tableside.core.scene import Scene
from tableside.core.table import Table
from tableside.games.registry import load_games
from tableside.settings import Settings

PATIENCE = 20.0
LAST_ROW = 8  # the register that a frame ends with

now = time.monotonic


def wait_for(done: Callable[[], object], limit: float = PATIENCE) -> bool:
    """Moments are noted where they happen, so looking seldom costs no accuracy."""
    give_up = now() + limit
    while not done():
        if now() > give_up:
            return False
        time.sleep(0.005)
    return True


def require(done: Callable[[], object], what: str) -> None:
    if not wait_for(done):
        raise RuntimeError(f"waited {PATIENCE:.0f} s for {what}")


class LiveTable:
    def __init__(self, current: CurrentGame) -> None:
        clock = SystemClock()
        self.current = current
        stickers = stickers_for(current.setup.games.values())
        self.uids = {(sticker.game, sticker.name): uid for uid, sticker in stickers.items()}
        current.stickers.put_all(stickers)
        current.start(seating("sits"))
        self.board = SimulatedBoard(clock, bus_time=True)
        self.service = Service(current, Parts(Settings(), self.board, clock))
        self.loop = self.service.loop
        self.commits = 0
        self._readers_seconds = 0.0
        self.watching_the_edge = False
        self.scenes: list[tuple[float, Scene]] = []
        self.screens: list[tuple[float, list[str]]] = []  # the glass, after each write
        self.beeps: list[float] = []
        self.reads: list[float] = []  # when the reader had each card's UID
        self.edges: list[tuple[float, bool]] = [(0.0, False)]  # whether it is lit, after each frame
        self.lifted_at: dict[str, float] = {}
        self.loop.watchers.append(lambda scene: self.scenes.append((now(), scene)))
        self._watch_the_lcd()
        self._watch_the_buzzer()
        self._watch_the_edge()

    def ask(self, question: Callable[[Table], Any]) -> Any:
        return self.loop.ask(question).result(PATIENCE)

    def delay_commits(self, seconds: float) -> None:
        """Only those that write: one that changed nothing never touches the disk."""
        connection = self.current.database._connection
        written = connection.total_changes

        def traced(statement: str) -> None:
            nonlocal written
            if statement == "COMMIT" and connection.total_changes != written:
                written = connection.total_changes
                self.commits += 1
                time.sleep(seconds)

        self.ask(lambda _: connection.set_trace_callback(traced))

    def start_afresh(self) -> None:
        """Silence the last tune and forget the past, so that what comes next is the answer."""
        buzzer = self.service.parts[Part.BUZZER]
        buzzer.play([])
        require(lambda: not (buzzer.wakeup.is_set() or self.board.buzzer.hertz), "silence")
        self.scenes.clear()
        self.beeps.clear()
        self.reads.clear()
        del self.screens[:-1], self.edges[:-1]

    def cpu_seconds(self) -> float:
        """Of every thread but the one that stands for the box's own processor."""
        name = type(self.board.box).__name__
        (pico,) = (thread for thread in threading.enumerate() if thread.name == name)
        picos = time.clock_gettime(time.pthread_getcpuclockid(pico.ident))
        return time.process_time() - picos - self._readers_seconds

    def leave_out_the_readers_model(self) -> None:
        """From now on `cpu_seconds` omits the simulated chip, and the waits for its bus."""
        transfer = self.board.reader.xfer2

        def timed(data: list[int]) -> list[int]:
            began = time.thread_time()
            answer = transfer(data)
            self._readers_seconds += time.thread_time() - began
            return answer

        self.board.reader.xfer2 = timed

    def _watch_the_lcd(self) -> None:
        lcd, write = self.board.lcd, self.board.lcd.write

        def write_and_look(address: int, data: bytes) -> None:
            write(address, data)
            self.screens.append((now(), lcd.lines()))

        lcd.write = write_and_look

    def _watch_the_edge(self) -> None:
        model, driver = self.board.leds, self.service.parts[Part.LEDS]
        write, flash = model.writebytes, driver.flash_edge

        def write_and_look(packet: list[int]) -> None:
            write(packet)
            if packet[0] == LAST_ROW and self.watching_the_edge:
                top, *middle, bottom = model.rows()
                edge = top + bottom + "".join(row[0] + row[-1] for row in middle)
                self.edges.append((now(), "." not in edge))

        model.writebytes = write_and_look
        driver.flash_edge = lambda: (self.reads.append(now()), flash())

    def _watch_the_buzzer(self) -> None:
        pin = self.board.pin_factory().pin(BuzzerSettings().pin)
        follow = pin.on_output

        def follow_and_listen() -> None:
            follow()
            if self.board.buzzer.hertz:
                self.beeps.append(now())

        pin.on_output = follow_and_listen


@contextmanager
def live_table(folder: Path) -> Iterator[LiveTable]:
    with open_current_game(folder, load_games(None), Settings()) as current:
        live = LiveTable(current)
        decoder_for(
            live.board.box.calibration
        )  # the driver does this while people are sitting down
        threads = Threads(live.service.drivers)
        threads.start()
        try:
            require(
                lambda: all(map(live.loop.table.works, live.service.parts)), "every part to start"
            )
            yield live
        finally:
            threads.stop()
        if not current.database.saving:
            raise RuntimeError(f"{folder} took no writes, so no commit was measured")
