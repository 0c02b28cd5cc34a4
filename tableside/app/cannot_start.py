"""Telling a builder with no keyboard why the table does not start."""

import re
import textwrap
from contextlib import closing
from functools import partial

import click

from devices.board import PiBoard
from devices.clock import SimulatedClock, SystemClock
from devices.inputs import Health, Input, Part
from devices.registry import driver_names, usual_settings
from devices.running import Stepper
from devices.simulated_board import SimulatedBoard
from tableside.frontends.panel.plain import drawn
from tableside.settings import Settings

PATIENCE = 3.0


def show_problem(problem: str, mock: bool) -> None:
    """On the first display that answers with its usual settings. It keeps the text once we exit."""
    with closing(PiBoard()) as pi:  # one for every try, since it keeps each bus's lock
        for name in driver_names(Part.LCD):
            said: list[Input] = []
            settings = Settings(lcd=usual_settings(Part.LCD, name))
            clock = SimulatedClock() if mock else SystemClock()
            simulated = SimulatedBoard(clock, {Part.LCD: settings.lcd}) if mock else None
            display = settings.open(Part.LCD, simulated or pi, clock, said.append)
            with closing(Stepper(clock, [display])) as stepper:
                display.show(_rows(problem, display.columns))
                stepper.run_until(partial(bool, said), PATIENCE)
            if any(isinstance(given, Health) and given.working for given in said):
                if simulated:
                    click.echo(drawn(simulated.lcd.lines()))
                return


def _rows(problem: str, columns: int) -> list[str]:
    """The file's folder would leave no room for the mistake."""
    first = problem.partition("\n")[0]
    if not (found := re.fullmatch(r"(?:.*?/)??([^/]+?)(:\d+)?: (.*)", first)):
        return textwrap.wrap(first, columns)
    name, line, mistake = found.groups("")
    return [name[: columns - len(line)] + line, *textwrap.wrap(mistake, columns)]
