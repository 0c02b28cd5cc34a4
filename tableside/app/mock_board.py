"""The simulated board of `serve --mock`, which runs in real time and outlives its process."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from devices.clock import Clock, SystemClock
from devices.driver import Driver
from devices.running import Threads
from devices.simulated_board import SimulatedBoard
from tableside.settings import Settings

LONGEST_TICK = 0.05  # the simulated box looks at the clock more often than this
ROUND_SECONDS = 0.01


class MockBoard(SimulatedBoard):
    """A real die lies still through a power cut, so this one is kept in the data folder.

    Its face is the name of an empty file, since a rename is atomic and needs no room on the disk.
    With no such file the box is empty, so the table asks for a hidden face and makes none up.
    """

    clock: "UnhurriedClock"

    def __init__(self, settings: Settings, folder: Path) -> None:
        self._files = {face or None: folder / f"mock-die-{face}" for face in range(7)}
        super().__init__(UnhurriedClock(SystemClock()), settings.parts, die=self._kept_face())

    def keep_die(self, face: int | None) -> None:
        with suppress(OSError):
            (kept := self._files[self._kept_face()]).touch()
            kept.replace(self._files[face])

    def _kept_face(self) -> int | None:
        return next((face for face, file in self._files.items() if file.exists()), None)


class UnhurriedClock:
    """Stands still while the process does, as a busy computer is no fault of a part or a finger."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._now = self._last_look = clock.now()
        self._held = False
        self._slept = threading.local()  # a driver that waits for its chip must see the time pass

    def now(self) -> float:
        return max(self._now if self._held else self.tick(), getattr(self._slept, "until", 0.0))

    @contextmanager
    def held(self) -> Iterator[None]:
        """Meanwhile only `tick` moves it."""
        self._held = True
        try:
            yield
        finally:
            self._held = False

    def tick(self) -> float:
        with self._lock:
            look = self._clock.now()
            self._now += min(look - self._last_look, LONGEST_TICK)
            self._last_look = look
            return self._now

    def sleep(self, seconds: float) -> None:
        self._slept.until = self.now() + seconds
        self._clock.sleep(seconds)


class InStep:
    """Waits on a held clock, and moves it only when every thread has caught up with it.

    So a press is as long, and an answer as prompt, on a busy computer as on an idle one.
    """

    def __init__(
        self, clock: UnhurriedClock, threads: Threads, parts: Sequence[Driver], loop: Driver
    ) -> None:
        self._clock, self._threads, self._parts, self._loop = clock, threads, parts, loop

    def run_until(
        self, done: Callable[[], bool], limit: float, timed: Sequence[Driver] | None = None
    ) -> bool:
        deadline = self._clock.now() + limit
        while True:
            self._threads.catch_up(self._parts)
            self._threads.catch_up([self._loop])
            if (finished := done()) or self._clock.now() >= deadline:
                return finished
            time.sleep(ROUND_SECONDS)
            self._clock.tick()

    def close(self) -> None:
        """The threads are the service's."""
