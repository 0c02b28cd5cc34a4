"""`box check`: live readings, each throw as it comes, and whether the die looks fair."""

import shutil
from contextlib import suppress

import click

from devices.box.magnet.driver import read_face
from devices.inputs import Face, Health, Input, LidOpened, Press, Rattled, Shaken, Unread
from firmware_bridge.calibration import Calibration, Reading, triple
from tableside.tools.box.fairness import throws_report
from tableside.tools.box.standalone_box import StandaloneBox
from tableside.tools.box.throws_file import Recorder

_REFRESH_SECONDS = 0.2
_SAID = {
    Rattled: "A rattle: shake harder",
    Press: "The Reveal button was pressed",
    LidOpened: "The lid was opened",
}
_UNREAD = {Unread.MISSING: "no die", Unread.UNCALIBRATED: "uncalibrated"}
_WIPE_LINE = "\r\x1b[K"


class BoxCheck:
    def __init__(
        self,
        standalone: StandaloneBox,
        calibration: Calibration | None,
        recorder: Recorder | None,
        live: bool,
    ) -> None:
        """`live` keeps the latest reading on the bottom line of a terminal."""
        self._standalone = standalone
        self._calibration = standalone.dice_box.calibration = calibration
        self._recorder = recorder
        self._live = live
        self._throws: list[int | None] = []

    def run(self, throws: int | None) -> None:
        """Until there have been this many throws, or until Ctrl-C."""
        self._standalone.inputs.clear()
        self._say("The box and its three sensors answer. Shake it; Ctrl-C ends the check.")
        self._say(f"{'':8}" + "".join(f"{f'sensor {n}: x y z':>19}" for n in range(3)))
        self._say(f"{'Now':8}{self._look()[1]}")
        with suppress(KeyboardInterrupt):
            while throws is None or len(self._throws) < throws:
                if (given := self._standalone.next_input(_REFRESH_SECONDS)) is not None:
                    self._take(given)
                elif self._live:
                    line = f"{'Now':8}{self._look()[1]}"[: shutil.get_terminal_size().columns - 1]
                    click.echo(_WIPE_LINE + line, nl=False)
        self._say(throws_report(self._throws))

    def _take(self, given: Input) -> None:
        match given:
            case Shaken():
                face, line = self._look(record=True)
                self._throws.append(face)
                self._say(f"{f'#{len(self._throws)}':8}{line}")
            case Health(working=working, detail=detail):
                self._say("The box is back" if working else f"The box is down: {detail}")
            case _:
                self._say(_SAID[type(given)])

    def _look(self, record: bool = False) -> tuple[int | None, str]:
        reading, refusal = (answer := self._standalone.read()).reading, answer.refusal
        if reading is None:
            return None, f"  {refusal}"
        face = Face(None, Unread.UNCALIBRATED)
        if self._calibration:
            face = read_face(self._calibration, reading)
            reading = self._calibration.zeroed(reading)
        if record and self._recorder:
            self._recorder.record(reading)
        said = f"face {face.face}" if face.face else _UNREAD.get(face.why, "unsure")
        return face.face, f"{_microtesla(reading)}  {said}"

    def _say(self, line: str) -> None:
        click.echo(_WIPE_LINE + line if self._live else line)


def _microtesla(reading: Reading) -> str:
    return "".join(f"{round(x):7}{round(y):6}{round(z):6}" for x, y, z in triple(reading))
