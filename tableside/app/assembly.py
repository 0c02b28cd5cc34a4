"""Where every table is put together: with drivers on real or simulated chips, or with none."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from devices.clock import Clock
from devices.inputs import Part
from tableside.app.part_switches import PartSwitches
from tableside.app.parts import Parts
from tableside.core.current_game import CurrentGame
from tableside.core.loop import Loop
from tableside.core.scene import Scene
from tableside.core.setup_task import SetupTask
from tableside.frontends.panel.outputs import Outputs
from tableside.frontends.panel.panel import Panel

if TYPE_CHECKING:
    from tableside.frontends.terminal.virtual_table import VirtualTable


class Service:
    def __init__(self, current: CurrentGame, parts: Parts) -> None:
        settings, board, clock = parts.settings, parts.board, parts.clock
        self.loop, self.parts = Loop(), parts.by_kind
        self._parts = parts
        self.drivers = [*parts.drivers, self.loop]
        outputs = map(self.parts.get, (Part.LCD, Part.LEDS, Part.BUZZER, Part.VOICE))
        box = self.parts.get(Part.BOX)
        self.loop.open(current, Outputs(clock, *outputs), box, clock)
        PartSwitches(parts, self.loop)
        parts.send_to(self.loop.emit)
        self.loop.watchers.append(self._keep_parts_alert)
        extras = self.loop.table.extras
        extras["Cards"] = partial(_enrolling, current)
        if box and board.folder and (task := _BOX_SET_UP.get(settings.box.driver)):
            extras["Dice box"] = partial(task, box, board.folder)

    def all_reported(self) -> bool:
        return all(map(self._parts.has_reported, self.parts))

    def _keep_parts_alert(self, _scene: Scene) -> None:
        for driver in (*self.parts.values(), *self._parts.by_usb.values()):
            driver.expect_input()


def virtual_table(
    current: CurrentGame,
    game: str | None,
    seats: dict[str, bool],
    seed: int,
    clock: Clock,
    pace: float = 0.0,
) -> "VirtualTable":
    from tableside.frontends.terminal.virtual_table import VirtualTable

    virtual, loop = VirtualTable(current, game, seats, seed, clock, pace), Loop()
    loop.open(current, Panel(clock, virtual.lcd, virtual.leds, None), virtual, clock, virtual)
    virtual.sit_at(loop)
    return virtual


# None of the set-up tasks is needed to start, so each is imported when it is chosen.


def _enrolling(current: CurrentGame) -> SetupTask:
    from tableside.tools.stickers.enrolling import Enrolling

    return Enrolling(current)


def _calibrating(box: Any, folder: Path) -> SetupTask:
    from devices.box.magnet.spec import calibration_file
    from tableside.tools.box.calibrating import Calibrating

    return Calibrating(box, calibration_file(folder))


def _pairing(die: Any, _folder: Path) -> SetupTask:
    from tableside.tools.box.pixels_pairing import PixelsPairingTask

    return PixelsPairingTask(die)


_BOX_SET_UP = {"magnet": _calibrating, "pixels": _pairing}  # what the menu offers, by driver
