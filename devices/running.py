"""The two ways to run drivers: a thread each, or one by one on simulated time."""

import logging
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from devices.clock import Clock
from devices.driver import RETRY, Driver, PartDriver
from devices.inputs import Emit

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.002
_HANG_LOOK_SECONDS = 1.0
_HANG_LOOKS = 2  # in a row, after the one that first found it there


class Runner(Protocol):
    def run_until(
        self, done: Callable[[], bool], limit: float, timed: Sequence[Driver] | None = None
    ) -> bool: ...

    def close(self) -> None: ...


class Threads:
    """Gives each driver a thread, so that a slow part holds up no other."""

    def __init__(self, drivers: Iterable[Driver] = ()) -> None:
        self._stopping = threading.Event()
        self._waiting = list(drivers)
        self._threads: dict[Driver, threading.Thread] = {}
        self._steps: dict[Driver, object] = {}  # a token for each step that is under way
        self._waiters: dict[Driver, deque[threading.Event]] = {}  # each wants a whole new step
        self._stuck: dict[Driver, tuple[object, int]] = {}  # where, and for how many looks

    def start(self, drivers: Iterable[Driver] = ()) -> "Threads":
        """Start those that it was made with, and these. More may be started later."""
        if not self._threads:
            threading.Thread(target=self._watch, name="hangs", daemon=True).start()
        waiting, self._waiting = [*self._waiting, *drivers], []
        for driver in waiting:
            name = type(driver).__name__
            thread = threading.Thread(target=self._run, args=(driver,), name=name, daemon=True)
            self._waiters[driver] = deque()
            self._threads[driver] = thread
            thread.start()
        return self

    def run_until(
        self, done: Callable[[], bool], limit: float, timed: Sequence[Driver] | None = None
    ) -> bool:
        """The drivers have their own threads, so there is only waiting to do."""
        deadline = time.monotonic() + limit
        while not (finished := done()) and time.monotonic() < deadline:
            time.sleep(_LOOK_SECONDS)
        return finished

    def catch_up(self, drivers: Iterable[Driver]) -> None:
        """Return when each has made a step that began after this call, however long that takes."""
        steps = {driver: threading.Event() for driver in drivers}
        for driver, made in steps.items():
            self._waiters[driver].append(made)
            driver.wakeup.set()
        for made in steps.values():
            made.wait()

    def stop(self) -> None:
        self._stopping.set()
        for driver in self._threads:
            driver.wakeup.set()
        deadline = time.monotonic() + 2.0
        for thread in self._threads.values():
            thread.join(max(deadline - time.monotonic(), 0.5))

    close = stop

    def look_for_hangs(self) -> None:
        """A step that is slow, as when it loads a library, moves on. One that hangs does not."""
        frames = sys._current_frames()
        for driver, thread in list(self._threads.items()):
            step, frame = self._steps.get(driver), frames.get(thread.ident or 0)
            if step and frame and isinstance(driver, PartDriver):
                place = (step, frame, frame.f_lasti)
                before, looks = self._stuck.get(driver, (None, 0))
                self._stuck[driver] = place, (looks := looks + 1 if place == before else 0)
                if looks == _HANG_LOOKS:
                    driver.report_hang()
                    if self._steps.get(driver) is not step:  # it came free just then
                        driver.report_freed()

    def _watch(self) -> None:
        while not self._stopping.wait(_HANG_LOOK_SECONDS):
            self.look_for_hangs()

    def _run(self, driver: Driver) -> None:
        waiters = self._waiters[driver]
        while True:
            waiting = len(waiters)
            last_step = self._stopping.is_set()  # one more, to show the last frame
            self._steps[driver] = object()
            try:
                delay = driver.run()
            except Exception:
                log.exception("%s failed and will be tried again", type(driver).__name__)
                delay = RETRY
            del self._steps[driver]
            if isinstance(driver, PartDriver):
                driver.report_freed()
            for _ in range(waiting):
                waiters.popleft().set()
            if last_step:
                break
            driver.wakeup.wait(delay)
        driver.close()


class Stepper:
    """Calls each driver when it is due, and sleeps on the given clock in between."""

    def __init__(self, clock: Clock, drivers: Iterable[Driver]) -> None:
        self._clock = clock
        self._due = dict.fromkeys(drivers, clock.now())

    def run_for(self, seconds: float, timed: Sequence[Driver] | None = None) -> None:
        self.run_until(lambda: False, seconds, timed)

    def run_until(
        self, done: Callable[[], bool], limit: float, timed: Sequence[Driver] | None = None
    ) -> bool:
        """Run until done() or for `limit` seconds, and say whether it was done.

        Drivers left out of `timed` have nothing to find, so they step only when woken.
        """
        clock, due = self._clock, self._due
        polled = list(due) if timed is None else timed
        end = clock.now() + limit
        while True:
            self._step_due(polled)
            if done():
                return True
            now = clock.now()
            if now >= end:
                return False
            soonest = min([end, *map(due.__getitem__, polled)])
            # The floor keeps a rounding error from stopping time.
            clock.sleep(max(soonest - now, 1e-6))

    def skip(self, seconds: float) -> None:
        """Jump over idle time, and let every driver catch up once."""
        self._clock.sleep(seconds)
        self._step_due(list(self._due))

    def close(self) -> None:
        for driver in self._due:
            driver.close()

    def _step_due(self, polled: Sequence[Driver]) -> None:
        now = self._clock.now()
        ready = [driver for driver in polled if self._due[driver] <= now]
        while ready or (ready := [driver for driver in self._due if driver.wakeup.is_set()]):
            for driver in ready:
                driver.wakeup.clear()
                delay = driver.run()
                self._due[driver] = self._clock.now() + delay
            ready = []


class LonePart(NamedTuple):
    """One part with no table, for a job such as enrolling cards. It runs while its stepper does."""

    driver: Any
    model: Any  # None for a real part
    stepper: Stepper


OpenAlone = Callable[[Emit], LonePart]
