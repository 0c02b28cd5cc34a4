"""`tableside doctor`."""

import shutil
from pathlib import Path

import click

from devices.inputs import Part
from tableside.cli.options import data_option, settings_option
from tableside.errors import UserError, suggestion
from tableside.paths import data_folder


@click.command()
@click.argument(
    "parts",
    nargs=-1,
    type=click.Choice([part.value for part in Part], case_sensitive=False),
    metavar="[PART]...",
)
@click.option("--guided", is_flag=True, help="Add the lamp and button test, which needs you there.")
@click.option("--mock", is_flag=True, help="Test a simulated Pi and simulated parts.")
@click.option(
    "--fault",
    "faults",
    multiple=True,
    metavar="NAME",
    help="With --mock, give the simulation this fault. `--fault list` names them all.",
)
@click.option("--json", "in_json", is_flag=True, help="Print the report as JSON.")
@data_option
@settings_option
def doctor(
    parts: tuple[str, ...],
    guided: bool,
    mock: bool,
    faults: tuple[str, ...],
    in_json: bool,
    data: Path | None,
    settings_file: Path | None,
) -> None:
    """Test the Pi and each part, and name the remedy for what fails.

    To test only some parts, name them: reader, controls, lcd, leds, buzzer, box, voice.
    Exits with 1 if a check fails, and with 3 if the service has the parts.
    """
    from tableside.app.doctor_subjects import (
        as_plugged_in,
        known_faults,
        mock_subject,
        real_subject,
    )
    from tableside.app.settings_file import load_written
    from tableside.tools.doctor import report
    from tableside.tools.doctor.examination import examine
    from tableside.tools.doctor.terminal import Terminal

    written = load_written(settings_file)
    settings = written.settings if mock else as_plugged_in(written, parts)
    if Part.VOICE in parts or any(fault.startswith("voice-") for fault in faults):
        settings = settings.with_part(Part.VOICE)  # so that it can be tried before it is set
    if faults:
        _check_faults(faults, known_faults(settings), mock)
    person = Terminal() if guided else None
    if mock:
        opened = mock_subject(settings, data, faults)
    else:
        opened = real_subject(settings, data_folder(data))
    with opened as subject:
        checks = examine(subject, [Part(name) for name in parts], person)
    if person:
        person.tell("")
    width = min(shutil.get_terminal_size().columns, 100)
    click.echo(report.as_json(checks, mock) if in_json else report.as_text(checks, mock, width))
    click.get_current_context().exit(report.exit_status(checks))


def _check_faults(faults: tuple[str, ...], known: dict[str, str], mock: bool) -> None:
    if "list" in faults:
        click.echo("\n".join(f"{name:<21}{about}" for name, about in known.items()))
        click.get_current_context().exit()
    if not mock:
        raise UserError("--fault works only on simulated parts. Add --mock.")
    for name in faults:
        if name not in known:
            hint = suggestion(name, known)
            raise UserError(f"there is no fault '{name}'. {hint} `--fault list` names them all.")
