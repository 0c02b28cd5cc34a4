"""Pairing a Pixels die, on the panel or on the terminal."""

from contextlib import closing

import click

from devices.box.pixels.driver import PixelsDie
from devices.inputs import Button, Input, Press
from devices.running import OpenAlone, Stepper
from engine.events import Event
from engine.game import Refused
from engine.view import Cue, View
from tableside.core.scene import Feedback
from tableside.core.setup_task import SetupTask
from tableside.errors import UserError

_PATIENCE = 60.0
_BLINK_SECONDS = 2.0


class PixelsPairingTask(SetupTask):
    def __init__(self, die: PixelsDie) -> None:
        if die.hidden:
            raise Refused("Reveal the die first")  # pairing would shake it
        self._die = die
        die.set_pairing(True)
        self._shown = self.view()

    def view(self) -> View:
        die = self._die
        if die.pairing:
            trouble = (die.fault,) if die.fault and not die.searching else ()
            return View(prompt="Shake your die", controls="Hold the knob to stop", news=trouble)
        news = (f"Not saved: {die.unsaved}",) if die.unsaved else ("It blinks green",)
        return View(prompt="The die is paired", controls="Push the knob for OK", news=news)

    def take(self, given: Input | Event) -> Feedback | None:
        if given in (Press(Button.OK), Press(Button.PASS)) and not self._die.pairing:
            self.done = True
            return Feedback()
        return None

    def poll(self) -> Feedback | None:
        before, self._shown = self._shown, self.view()
        if self._shown == before:
            return None
        return Feedback(() if self._die.pairing else (Cue.SUCCESS,))

    def close(self) -> None:
        self._die.set_pairing(False)


def pair_on_terminal(open_die: OpenAlone) -> None:
    die, model, stepper = open_die(lambda _: None)
    if model:
        model.shake(4)
    with closing(stepper):
        _pair(die, stepper)


def _pair(die: PixelsDie, stepper: Stepper) -> None:
    die.set_pairing(True)
    click.echo("Close the Pixels app, and keep other dice still.")
    click.echo("Shake your die until it blinks green.")
    stepper.run_for(1.0)  # to find out whether it can search at all
    if die.searching:
        stepper.run_until(lambda: not die.pairing, _PATIENCE)
    if die.pairing and not die.searching:
        raise UserError(f"{die.fault}.")
    if die.pairing:
        raise UserError(
            f"no six-sided Pixels die was shaken in {_PATIENCE:.0f} s. Take it out of its "
            "charging case, bring it nearer, and try again."
        )
    stepper.run_for(_BLINK_SECONDS)
    if die.unsaved:
        raise UserError(f"{die.unsaved}. Choose another folder with --data.")
    click.echo(f"Paired with the die {die.die_id}. If it was not yours that blinked, pair again.")
