"""A dice box on its own, for the builder's commands: the real one, or a simulated one."""

import random
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from devices.box.magnet.driver import DiceBox
from devices.box.magnet.spec import calibration_file
from devices.inputs import Health, Input
from devices.running import OpenAlone
from firmware_bridge.conversation import BoxAnswer
from tableside.errors import UserError
from tableside.storage.lock import alone_in

_REJOIN_SECONDS = 5.0  # a Pico that has just been plugged in is given 3 to boot
_PATIENCE = 10.0  # longer than the driver ever takes to report or to give up


class StandaloneBox:
    """The box is listened to only while a method waits, so prompts may block."""

    def __init__(self, open_box: OpenAlone) -> None:
        self.inputs: deque[Input] = deque()
        self.fault: str | None = "the dice box has not answered"
        self.dice_box: DiceBox
        self.dice_box, self.model, self._stepper = open_box(self._hear)
        self._random = random.Random(0)

    def wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> bool:
        return self._stepper.run_until(until, seconds)

    def connect(self, seconds: float = _REJOIN_SECONDS) -> None:
        self.wait(0.05)  # to notice a lead that was pulled since the last wait
        if not self.wait(seconds, lambda: self.fault is None):
            raise UserError(f"{self.fault}.")

    def read(self) -> BoxAnswer:
        answers: list[BoxAnswer] = []
        self.dice_box.request_reading(answers.append)
        while not self.wait(_PATIENCE, lambda: bool(answers)):
            pass
        return answers[0]

    def place(self, face: int | None) -> None:
        """A real builder does this by hand."""
        if self.model:
            self.model.place(face)
            self.wait(_PATIENCE, lambda: not self.model.moving)

    def throw(self) -> None:
        """Likewise."""
        if self.model and not self.model.moving:
            self.model.shake(self._random.randint(1, 6))

    def next_input(self, patience: float) -> Input | None:
        if not self.inputs:
            self.throw()
            self.wait(patience, lambda: bool(self.inputs))
        return self.inputs.popleft() if self.inputs else None

    def close(self) -> None:
        self._stepper.close()

    def _hear(self, given: Input) -> None:
        if isinstance(given, Health):
            self.fault = None if given.working else given.detail
        self.inputs.append(given)


def calibration_path(folder: Path, mock: bool) -> Path:
    """A simulated box's calibration must never replace a real one."""
    path = calibration_file(folder)
    return path.with_name(f"mock-{path.name}") if mock else path


@contextmanager
def open_standalone_box(folder: Path, open_box: OpenAlone) -> Iterator[StandaloneBox]:
    with alone_in(folder), closing(StandaloneBox(open_box)) as standalone:
        yield standalone
