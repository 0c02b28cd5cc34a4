"""Opening the parts that the settings choose, for a table or for a job that needs only one."""

import threading
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from devices.board import Board, PiBoard
from devices.clock import Clock, SimulatedClock, SystemClock
from devices.driver import Driver
from devices.inputs import Emit, Health, Input, Part, Tap
from devices.plugged_in import SYSFS, USED_UNASKED, WhateverIsPluggedIn, surely_found
from devices.registry import driver_spec
from devices.running import LonePart, OpenAlone, Stepper
from devices.settings import PartSettings
from devices.simulated_board import SimulatedBoard
from tableside.errors import UserError
from tableside.settings import Settings

if TYPE_CHECKING:
    from devices.box.magnet.settings import BoxSettings
    from tableside.app.settings_file import Written

# Switching one of these off only ends its warning, or nobody could switch it on again.
NEEDED_FOR_THE_MENU = (Part.LCD, Part.CONTROLS)


class Parts:
    """Every enabled part. They may start before the table does, and their inputs wait for it.

    Nobody is warned of an `unnamed` part until it has worked, since it may never have been built.
    With a `sysfs`, a USB reader or pad is used beside the unnamed part of its kind.
    """

    def __init__(
        self,
        settings: Settings,
        board: Board,
        clock: Clock,
        unnamed: Collection[Part] = (),
        sysfs: Path | None = None,
        terminal_hears_keys: bool = False,
    ) -> None:
        self.settings, self.board, self.clock = settings, board, clock
        self.off: frozenset[Part] = frozenset()  # from the menu
        self.built: frozenset[Part] = frozenset()  # unnamed, but they have answered
        self._unnamed, self._terminal_hears_keys = unnamed, terminal_hears_keys
        self._early: list[Input] = []
        self._emit: Emit | None = None
        self._said: dict[Part, Health] = {}
        self._said_by_usb: dict[Part, Health] = {}
        self._told: dict[Part, Health] = {}
        self._lock = threading.Lock()
        self.by_kind: dict[Part, Any] = {
            part: settings.open(part, board, clock, partial(self._hear, part, self._said))
            for part, chosen in settings.parts.items()
            if chosen.enabled
        }
        self.by_usb: dict[Part, Driver] = {
            part: self._plugged_in(part, sysfs)
            for part in USED_UNASKED
            if sysfs and part in unnamed
        }
        self.drivers = [*board.running_models, *self.by_kind.values(), *self.by_usb.values()]

    def has_reported(self, part: Part) -> bool:
        return part in self._said or part in self.off

    def send_to(self, emit: Emit) -> None:
        with self._lock:
            self._emit = emit
            for part in Part:
                self._tell(part)
            for given in self._early:
                emit(given)

    def switch(self, part: Part, on: bool) -> None:
        """Tell the table. `follow_switches` then stops or starts the drivers."""
        with self._lock:
            self.off = self.off - {part} if on else self.off | {part}
            self._tell(part)

    def follow_switches(self) -> None:
        for part, driver in (*self.by_kind.items(), *self.by_usb.items()):
            if driver.switched_off != self._is_stopped(part):
                driver.switched_off = self._is_stopped(part)
                driver.wakeup.set()

    def _is_stopped(self, part: Part) -> bool:
        return part in self.off and part not in NEEDED_FOR_THE_MENU

    def _plugged_in(self, part: Part, sysfs: Path) -> Driver:
        def open_driver(chosen: PartSettings, emit: Emit) -> Any:
            return driver_spec(part, chosen.driver).open(self.board, chosen, self.clock, emit)

        hear = partial(self._hear, part, self._said_by_usb)
        return WhateverIsPluggedIn(
            part, sysfs, open_driver, self.clock, hear, self._terminal_hears_keys
        )

    def _hear(self, part: Part, said: dict[Part, Health], given: Input) -> None:
        """This runs on the part's own thread, so the light does not wait for a slow SD card."""
        if isinstance(given, Tap) and (leds := self.by_kind.get(Part.LEDS)):
            leds.flash_edge()
        with self._lock:
            if isinstance(given, Health):
                said[part] = given
            if said is self._said and part in self._unnamed and _shows_it_is_there(given):
                self.built |= {part}
            self._tell(part)
            if not (isinstance(given, Health) or self._is_stopped(part)):
                (self._emit or self._early.append)(given)

    def _tell(self, part: Part) -> None:
        if self._emit and (health := self._health(part)) and health != self._told.get(part):
            self._told[part] = health
            self._emit(health)

    def _health(self, part: Part) -> Health | None:
        usual, usb = self._said.get(part), self._said_by_usb.get(part)
        health: Health | None
        if usual and part in self._unnamed and part not in self.built:
            presumed = replace(usual, write_only=True, absent=not usual.working)
            health = usb if usb and not usb.absent else presumed
        else:
            health = usual if usual and (usual.working or not usb or usb.absent) else usb
        if self._is_stopped(part) or (part in self.off and not (health and health.working)):
            return Health(part, False, "it is switched off in the menu", absent=True)
        return health


def _shows_it_is_there(given: Input) -> bool:
    """Buttons that nobody presses look just like bare pins."""
    if not isinstance(given, Health):
        return True
    return given.working and not (given.write_only or given.part is Part.CONTROLS)


def with_usb_parts(written: "Written", sysfs: Path = SYSFS) -> Settings:
    """For a command that runs once: a USB reader or pad takes the place of an unnamed one."""
    unnamed = (part for part in USED_UNASKED if part in written.unnamed)
    found = {part.value: one.settings for part in unnamed if (one := surely_found(part, sysfs))}
    return replace(written.settings, **found)


def part_alone(
    settings: Settings, part: Part, folder: Path | None, mock: bool, watched: bool = False
) -> OpenAlone:
    """A simulated one runs as fast as it can, unless somebody is watching."""

    def start(emit: Emit) -> LonePart:
        clock = SimulatedClock() if mock and not watched else SystemClock()
        wiring = {part: replace(settings.parts[part], enabled=True)}
        simulated = SimulatedBoard(clock, wiring) if mock else None
        board = simulated or PiBoard(folder=folder)
        driver = settings.open(part, board, clock, emit)
        stepper = Stepper(clock, [*board.running_models, driver])
        return LonePart(driver, simulated and simulated.models[part], stepper)

    return start


def magnet_box_settings(settings: Settings) -> "BoxSettings":
    """For the commands that flash, calibrate and check that box."""
    from devices.box.magnet.settings import BoxSettings

    if not isinstance(settings.box, BoxSettings):
        chosen = f'driver = "{settings.box.driver}"'
        raise UserError(
            f"this command is for the magnet box, and the settings' [box] has {chosen}."
        )
    return settings.box


def magnet_box_alone(settings: Settings, mock: bool = False, watched: bool = False) -> OpenAlone:
    """A real one starts with no calibration."""
    return part_alone(Settings(box=magnet_box_settings(settings)), Part.BOX, None, mock, watched)


def magnet_box_at(port: str) -> OpenAlone:
    return magnet_box_alone(Settings(box=replace(Settings().box, port=port)))


def require_camera_extra() -> None:
    from devices.box.camera.driver import require_opencv

    require_opencv()


def camera_box_alone(
    settings: Settings, folder: Path, mock: bool, watched: bool = False
) -> OpenAlone:
    """The usual camera, if the settings choose another box."""
    from devices.box.camera.spec import CameraSettings

    require_camera_extra()
    if not isinstance(settings.box, CameraSettings):
        settings = Settings(box=CameraSettings(driver="camera"))
    return part_alone(settings, Part.BOX, folder, mock, watched)
