"""Calibration on the panel."""

from pathlib import Path

from devices.box.magnet.driver import DiceBox
from devices.inputs import Button, Input, Press
from engine.events import Event
from engine.game import Refused
from engine.view import Cue, View
from tableside.core.scene import QUIET, Feedback
from tableside.core.setup_task import SetupTask
from tableside.tools.box.calibration_steps import CalibrationSteps, NoReading

_LEAVE = "Push the knob for OK"


class Calibrating(SetupTask):
    def __init__(self, dice_box: DiceBox, calibration_path: Path) -> None:
        if dice_box.hidden:
            raise Refused("Reveal the die first")  # the first step is to take it out
        self._steps = CalibrationSteps(dice_box, calibration_path)

    def view(self) -> View:
        steps = self._steps
        if steps.result:
            # It needs numpy, which the fit has loaded.
            from tableside.tools.box.calibration_report import quality_lines

            prompt = f"Calibrated: {steps.result.grade}"
            return View(prompt=prompt, controls=_LEAVE, news=tuple(quality_lines(steps.result)))
        if steps.failure:
            return View(prompt="Not calibrated", controls=_LEAVE, news=(steps.failure,))
        if steps.busy:
            return View(prompt="Working it out..." if steps.fitting else "Keep the box still")
        return View(prompt=steps.instruction, controls="Then press Reveal", news=(steps.progress,))

    def take(self, given: Input | Event) -> Feedback | None:
        steps = self._steps
        match given:
            case Press(Button.OK | Button.PASS) if steps.over:
                self.done = True
                return Feedback()
            case Press(Button.OK | Button.REVEAL) if not steps.over:
                steps.confirm()
                return QUIET
            case Press(Button.UNDO) if steps.back():
                return Feedback((Cue.UNDONE,))
            case Press(Button.PASS | Button.UNDO):
                raise Refused("Hold the knob to stop calibrating")
        return None

    def poll(self) -> Feedback | None:
        try:
            if not self._steps.poll():
                return None
        except NoReading as why:
            return Feedback((Cue.REFUSED,), (str(why),))
        if self._steps.over:
            return Feedback((Cue.SUCCESS if self._steps.result else Cue.FAILURE,))
        return Feedback()
