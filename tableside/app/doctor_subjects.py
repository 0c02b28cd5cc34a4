"""What the doctor is given to examine: this computer, or a simulated Pi with chosen faults."""

import errno
import os
import tempfile
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from devices.board import I2c, PiBoard, Spi, i2c_fault, in_use, spi_fault
from devices.clock import SimulatedClock, SystemClock
from devices.plugged_in import SYSFS, USED_UNASKED
from devices.running import Stepper, Threads
from devices.simulated_board import SimulatedBoard
from tableside.app.parts import with_usb_parts
from tableside.app.settings_file import Written
from tableside.paths import database_file
from tableside.settings import Settings
from tableside.tools.doctor.host import SINCE_BOOT, UNDER_VOLTAGE, Host, power_flags, this_host
from tableside.tools.doctor.pi import groups_needed
from tableside.tools.doctor.subject import Subject

_FAULTS_OF_THE_PI = {
    "database-damaged": "the file is not a database",
    "no-pi": "this computer is not a Pi",
    "spi-off": "config.txt does not switch SPI on",
    "i2c-off": "config.txt does not switch I2C on",
    "no-groups": "the user is in none of the groups",
    "low-voltage": "the supply is too weak",
    "voltage-dipped": "the supply dipped a while ago",
    "service-running": "another process has the parts",
}
_POWER = {"low-voltage": UNDER_VOLTAGE, "voltage-dipped": UNDER_VOLTAGE << SINCE_BOOT}


def known_faults(settings: Settings) -> dict[str, str]:
    """What each is about, for the drivers that these settings choose."""
    specs = map(settings.spec, settings.parts)
    of_parts = (item for spec in specs for item in {**spec.faults, **spec.mistakes}.items())
    return {name: fault.about for name, fault in of_parts} | _FAULTS_OF_THE_PI


def as_plugged_in(written: Written, asked: Collection[str], sysfs: Path = SYSFS) -> Settings:
    """With a USB reader or pad, a computer that is no Pi is a whole table, and lacks nothing."""
    settings = with_usb_parts(written, sysfs)
    on_usb = {
        p for p in USED_UNASKED if settings.parts[p].enabled and not settings.parts[p].claims()
    }
    if this_host(sysfs).model or not on_usb:
        return settings
    unbuilt = written.unnamed - on_usb - {*asked}
    return replace(
        settings, **{p.value: replace(settings.parts[p], enabled=False) for p in unbuilt}
    )


@contextmanager
def real_subject(settings: Settings, folder: Path) -> Iterator[Subject]:
    with closing(PiBoard(folder=folder)) as board:
        host, clock = this_host(), SystemClock()
        yield Subject(settings, host, power_flags, board, folder, clock, Threads().start)


@contextmanager
def mock_subject(
    settings: Settings, data: Path | None, faults: Collection[str]
) -> Iterator[Subject]:
    """Faults in files are made in a scratch folder, never in `data`."""
    clock = SimulatedClock()
    board = _FaultyPi(clock, settings.parts)
    board.chosen, passing = faults, []
    for part, model in board.models.items():
        spec = settings.spec(part)
        for name, fault in {**spec.faults, **spec.mistakes}.items():
            if name in faults and (fault.mend or name in spec.mistakes):
                fault.inject(model)
            elif name in faults:
                passing.append(partial(fault.inject, model))
    pi = None if "no-pi" in faults else "a simulated Raspberry Pi"
    groups = frozenset(() if "no-groups" in faults else groups_needed(settings, settings.parts))
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        if "database-damaged" in faults:
            database_file(data := Path(scratch)).write_bytes(b"not a database" * 100)
        yield Subject(
            settings,
            Host(pi, "tableside", False, groups, groups),
            lambda: sum(flags for fault, flags in _POWER.items() if fault in faults),
            board,
            data or Path(scratch),
            clock,
            lambda drivers: Stepper(clock, [*board.running_models, *drivers]),
            board.models,
            lambda: [inject() for inject in passing],
        )


class _FaultyPi(SimulatedBoard):
    chosen: Collection[str]

    def open_spi(self, bus: int, device: int) -> Spi:
        if error := self._refusal("spi-off", f"spidev{bus}.{device}"):
            raise spi_fault(error, bus, device)
        return super().open_spi(bus, device)

    def open_i2c(self, bus: int) -> I2c:
        if error := self._refusal("i2c-off", f"i2c-{bus}"):
            raise i2c_fault(error, bus)
        return super().open_i2c(bus)

    def _refusal(self, switched_off: str, node: str) -> OSError | None:
        if "service-running" in self.chosen:
            raise in_use(node)
        for fault, code in ((switched_off, errno.ENOENT), ("no-groups", errno.EACCES)):
            if fault in self.chosen:
                return OSError(code, os.strerror(code))
        return None
