"""The buses and pins that the drivers stand on, and the Raspberry Pi's real ones."""

import errno
import os
import sys
import threading
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Protocol, TypeVar

from devices.driver import Driver

__all__ = [
    "Board",
    "Fault",
    "I2c",
    "PartInUse",
    "PiBoard",
    "PinFactory",
    "Spi",
    "i2c_fault",
    "import_extra",
    "in_use",
    "spi_fault",
]

SPI_HERTZ = 1_000_000  # slow enough for jumper wires and a level shifter

# What the device tree calls the controller behind the 40-pin header: Pi 5, Pi 4, older.
_HEADER_CONTROLLERS = {b"raspberrypi,rp1-gpio", b"brcm,bcm2711-gpio", b"brcm,bcm2835-gpio"}

T = TypeVar("T")
PinFactory = Any  # a gpiozero Factory; the library has no type hints


class Fault(Exception):
    """A part cannot work. The message names the cause and the remedy."""


class PartInUse(Fault):
    """Another Tableside process has the part."""


class Spi(Protocol):
    """The part of spidev.SpiDev that the drivers use."""

    def xfer2(self, data: list[int], /) -> list[int]: ...

    def writebytes(self, data: Sequence[int], /) -> None: ...

    def close(self) -> None: ...


class I2c(Protocol):
    """Each call is one transaction, and raises OSError if nothing answers."""

    def write(self, address: int, data: bytes) -> None: ...

    def read_byte(self, address: int) -> int: ...

    def close(self) -> None: ...


class Board(Protocol):
    folder: Path | None  # where a part may keep what it has learned

    @property
    def running_models(self) -> Sequence[Driver]:
        """The simulated parts that must be stepped beside the drivers."""

    def reach(self, name: str, real: Callable[[], T]) -> T:
        """Open what is on no header pin: a USB device, a radio, a program or a file.

        A real board calls `real`. A simulated one calls what the model attached under `name`.
        """

    def open_spi(self, bus: int, device: int) -> Spi: ...

    def open_i2c(self, bus: int) -> I2c: ...

    def pin_factory(self) -> PinFactory: ...


class PiBoard:
    """Touches nothing until a driver asks, and raises Fault for what it cannot give."""

    running_models: Sequence[Driver] = ()

    def __init__(
        self, sysfs: Path = Path("/sys"), dev: Path = Path("/dev"), folder: Path | None = None
    ) -> None:
        self.folder = folder
        self._sysfs = sysfs
        self._dev = dev
        self._claims: dict[str, int] = {}  # the descriptor that holds each device node's lock
        self._pin_factory: PinFactory = None
        self._lock = threading.Lock()  # drivers start at the same moment, each in its thread

    def reach(self, name: str, real: Callable[[], T]) -> T:
        return real()

    def open_spi(self, bus: int, device: int) -> Spi:
        self.header_chip()
        spi = _import_from_apt("spidev").SpiDev()
        try:
            self._claim(f"spidev{bus}.{device}")
            spi.open(bus, device)
            spi.max_speed_hz = SPI_HERTZ
        except OSError as error:
            spi.close()
            raise spi_fault(error, bus, device) from error
        opened: Spi = spi
        return opened

    def open_i2c(self, bus: int) -> I2c:
        self.header_chip()  # on a PC the same bus number may lead to a monitor or the memory
        try:
            self._claim(f"i2c-{bus}")
            return _SmbusI2c(bus)
        except OSError as error:
            raise i2c_fault(error, bus) from error

    def pin_factory(self) -> PinFactory:
        with self._lock:
            if self._pin_factory is None:
                self._pin_factory = _open_gpio(self.header_chip())
            return self._pin_factory

    def close(self) -> None:
        """Let other processes have the buses."""
        with self._lock:
            while self._claims:
                os.close(self._claims.popitem()[1])

    def _claim(self, node: str) -> None:
        """The lock outlasts the bus, so that a part that is down is not taken between tries."""
        import fcntl  # Windows has none, and every command imports this file

        with self._lock:
            if node in self._claims:
                return
            descriptor = os.open(self._dev / node, os.O_RDWR)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(descriptor)
                raise in_use(node) from None
            self._claims[node] = descriptor

    def header_chip(self) -> int:
        """The header's gpiochip number, which on a Pi 5 depends on the kernel."""
        for node in sorted(self._sysfs.glob("bus/gpio/devices/gpiochip*/of_node/compatible")):
            if _HEADER_CONTROLLERS.intersection(node.read_bytes().split(b"\0")):
                return int(node.parents[1].name.removeprefix("gpiochip"))
        raise Fault(
            "this computer has no Raspberry Pi header: run on a Pi, "
            "or use `tableside serve --mock` or `tableside play`"
        )


class _SmbusI2c:
    def __init__(self, bus: int) -> None:
        from smbus2 import SMBus, i2c_msg

        self._bus = SMBus(bus)
        self._message = i2c_msg.write

    def write(self, address: int, data: bytes) -> None:
        # SMBus block writes stop at 32 bytes and put a register number first.
        self._bus.i2c_rdwr(self._message(address, data))

    def read_byte(self, address: int) -> int:
        return self._bus.read_byte(address)

    def close(self) -> None:
        self._bus.close()


def _open_gpio(chip: int) -> PinFactory:
    try:
        lgpio = _import_from_apt("lgpio")
    except OSError as error:  # importing it makes a pipe in the working directory
        raise Fault(
            f"lgpio could not start ({error}): run from a folder that this user can write to"
        ) from error
    if not hasattr(lgpio, "gpiochip_open"):
        raise Fault(
            "the installed lgpio is an empty placeholder: `pip uninstall lgpio`, "
            "then `sudo apt install python3-lgpio`"
        )
    try:
        return import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=chip)
    except lgpio.error as error:
        raise Fault(
            f"cannot open /dev/gpiochip{chip} ({error}): add this user to the gpio group"
        ) from error


def _import_from_apt(name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError as error:
        raise Fault(
            f"the {name} module is missing: `sudo apt install python3-{name}`, "
            "and make the environment with --system-site-packages"
        ) from error


def import_extra(module: str, extra: str, package: str, apt: str = "") -> ModuleType:
    """`package` is pip's name for it, and `apt` is Debian's, if a Pi takes it from there."""
    try:
        return import_module(module)
    except ImportError as error:
        command = f"`{sys.executable} -m pip install {package}`"
        remedy = f"`sudo apt install {apt}` on a Pi, or {command} elsewhere" if apt else command
        raise Fault(f"the extra `{extra}` is not installed; run {remedy}") from error


def in_use(node: str) -> PartInUse:
    return PartInUse(
        f"another Tableside is using /dev/{node}: stop it first, "
        "with `sudo systemctl stop tableside` if it is the service"
    )


def spi_fault(error: OSError, bus: int, device: int) -> Fault:
    line = "dtparam=spi=on" if bus == 0 else f"dtoverlay=spi{bus}-{device + 1}cs"
    return _bus_fault(error, f"/dev/spidev{bus}.{device}", line, "spi")


def i2c_fault(error: OSError, bus: int) -> Fault:
    line = "dtparam=i2c_arm=on" if bus == 1 else f"dtoverlay=i2c{bus}"
    return _bus_fault(error, f"/dev/i2c-{bus}", line, "i2c")


def _bus_fault(error: OSError, path: str, config_line: str, group: str) -> Fault:
    if error.errno in (errno.EACCES, errno.EPERM):
        return Fault(f"no permission to open {path}: add this user to the {group} group")
    module = " and i2c-dev in /etc/modules" if group == "i2c" else ""
    return Fault(
        f"cannot open {path} ({error.strerror}): "
        f"put {config_line} in /boot/firmware/config.txt{module} (hardware/install does so "
        "for the usual wiring), and reboot"
    )
