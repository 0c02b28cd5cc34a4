"""`tableside report`."""

from pathlib import Path

import click

from tableside.cli.options import data_option, settings_option
from tableside.paths import data_folder

USUAL_FILE = "tableside-report.txt"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), default=USUAL_FILE)
@data_option
@settings_option
def report(file: Path, data: Path | None, settings_file: Path | None) -> None:
    """Make one text file to attach to a bug report. Default: tableside-report.txt.

    It holds the versions, the settings, the doctor's findings, the log and the latest game.
    """
    from tableside.app.bug_report import write_report

    write_report(file, data_folder(data), settings_file)
    click.echo(
        f"Wrote {file}. It has the players' names and your deck, so read it before you send it."
    )
