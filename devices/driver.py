"""The one shape that every driver has."""

import threading
from abc import ABC, abstractmethod
from contextlib import suppress

from devices.clock import Clock
from devices.inputs import Button, Emit, Health, Part

IDLE = 60.0  # what step() returns when only a wake-up can give it work
RETRY = 0.5  # how long a part that is down waits before its next try
ALERT_SECONDS = 120.0  # with no input for this long, the table has been left alone
_SLOWER_LEFT_ALONE = 4
_HUNG = "a call to it has hung: check its leads, and restart the Pi if it stays down"


class Wakeup:
    """Like threading.Event, whose timed wait takes nearly twice the CPU of a plain sleep."""

    def __init__(self) -> None:
        self._quiet = threading.Lock()
        self._quiet.acquire()

    def set(self) -> None:
        with suppress(RuntimeError):  # it is set already
            self._quiet.release()

    def is_set(self) -> bool:
        return not self._quiet.locked()

    def clear(self) -> None:
        self._quiet.acquire(False)

    def wait(self, seconds: float) -> None:
        """It is clear afterwards."""
        self._quiet.acquire(True, max(seconds, 0))


class Driver(ABC):
    """A step function. A thread calls it in service, and a Stepper on simulated time."""

    def __init__(self) -> None:
        self.wakeup = Wakeup()  # set it to have step() called at once
        self.switched_off = False  # any thread may change it, and then sets `wakeup`
        self._at_rest = False

    def run(self) -> float:
        """step(), unless it is switched off: then one last step, to show the last frame."""
        if not self.switched_off:
            self._at_rest = False
            return self.step()
        if not self._at_rest:
            self._at_rest = True
            self.step()
            self.close()
        return IDLE

    @abstractmethod
    def step(self) -> float:
        """Do what is due, and return the seconds until more is. Calling it early is harmless."""

    def close(self) -> None:  # noqa: B027 - not every driver holds a bus or a pin
        """Let go of the hardware. A later step() takes it again."""

    def expect_input(self) -> None:  # noqa: B027 - only a driver that polls has a pace to change
        """People are playing, so polling is worth its cost for a while. Safe from any thread."""


class Alertness:
    """For a driver that polls more slowly while nobody is playing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.renew()

    def renew(self) -> None:
        self._until = self._clock.now() + ALERT_SECONDS

    def pace(self, seconds: float) -> float:
        """The time until the next routine check, which is longer on a table left alone."""
        return seconds * _SLOWER_LEFT_ALONE if self.left_alone else seconds

    @property
    def left_alone(self) -> bool:
        return self._clock.now() >= self._until


class HealthReporter:
    """Tells the service how a part is, but only when that changes."""

    def __init__(self, part: Part, emit: Emit, write_only: bool = False) -> None:
        self._part = part
        self._emit = emit
        self._write_only = write_only
        self._reported: Health | None = None
        self._hung = False

    def up(self, stuck: tuple[Button, ...] = (), detail: str = "", warning: str = "") -> None:
        last = self._reported
        if last is None or not last.working or (last.stuck, last.warning) != (stuck, warning):
            self._report(Health(self._part, True, detail, stuck, self._write_only, warning))

    def down(self, detail: str) -> None:
        health = Health(self._part, False, detail)
        if health != self._reported:
            self._report(health)

    def hung(self) -> None:
        self._emit(Health(self._part, False, _HUNG))
        self._hung = True

    def freed(self) -> None:
        """Go back to what the driver last said."""
        if self._hung and self._reported:
            self._hung = False
            self._emit(self._reported)

    def _report(self, health: Health) -> None:
        self._reported = health
        self._emit(health)


class PartDriver(Driver):
    """The driver of a real part, which is shown as down while a call to it hangs."""

    def __init__(self, part: Part, emit: Emit, write_only: bool = False) -> None:
        super().__init__()
        self._emit = emit
        self._health = HealthReporter(part, emit, write_only)

    def report_hang(self) -> None:
        self._health.hung()

    def report_freed(self) -> None:
        self._health.freed()
