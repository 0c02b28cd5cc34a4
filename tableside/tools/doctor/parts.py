"""The service's own drivers, run with no game, and what can be told of each with nobody there."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from msgspec.structs import replace

from devices.checks import NEEDS_A_PERSON, Check, Status, from_message
from devices.inputs import Health, Input, Part
from tableside.tools.doctor.subject import Subject

START_SECONDS = 10.0
WATCH_SECONDS = 2.0  # long enough for a loose lead to show, and a part to rejoin


class PartsOnTest:
    def __init__(self, subject: Subject, parts: Collection[Part]) -> None:
        self.subject = subject
        self._said: dict[Part, list[Input]] = {part: [] for part in parts}
        self.drivers: dict[Part, Any] = {
            part: subject.settings.open(part, subject.board, subject.clock, said.append)
            for part, said in self._said.items()
        }
        self._runner = subject.run(list(self.drivers.values()))

    def reports(self, part: Part) -> list[Health]:
        return [given for given in self._said[part] if isinstance(given, Health)]

    def inputs(self, part: Part) -> list[Input]:
        return [given for given in self._said[part] if not isinstance(given, Health)]

    def wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> bool:
        return self._runner.run_until(until, seconds)

    def show(self, lines: Sequence[str], on: Part = Part.LCD) -> None:
        if on in self.drivers:
            self.drivers[on].show(lines)

    def close(self) -> None:
        self.show([])
        self.show([], on=Part.LEDS)
        if Part.BOX in self.drivers:
            self.drivers[Part.BOX].set_hidden(False)
        self.wait(0)
        self._runner.close()

    def check(self, guided: bool) -> list[Check]:
        if not self.drivers:
            return []
        self.wait(START_SECONDS, lambda: all(map(self.reports, self.drivers)))
        self.subject.once_started()
        self.show(["Tableside doctor", "Testing..."])
        self.wait(WATCH_SECONDS)
        tested = NEEDS_A_PERSON if guided else ""
        checks = map(self._check, self.drivers)
        return [replace(check, found=check.found.removesuffix(tested)) for check in checks]

    def _check(self, part: Part) -> Check:
        spec, settings = self.subject.settings.spec(part), self.subject.settings.parts[part]
        reports, pins = self.reports(part), spec.wires(settings)
        if not reports:
            return Check(part, Status.FAIL, "it never answered", "check its leads", pins)
        if not reports[-1].working:
            return from_message(part, Status.FAIL, reports[-1].detail, pins)
        if lapse := next((report for report in reports if not report.working), None):
            return from_message(part, Status.WARN, f"it works now, but {lapse.detail}", pins)
        return spec.check(self.drivers[part], settings, self.inputs(part))
