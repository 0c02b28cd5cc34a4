"""`tableside backup`."""

from pathlib import Path

import click

from tableside.cli.options import data_option, file_argument, settings_option
from tableside.paths import data_folder


@click.command()
@file_argument
@data_option
@settings_option
def backup(file: Path, data: Path | None, settings_file: Path | None) -> None:
    """Save the games, stickers, decks and settings in one zip.

    It holds the calibration too, and works while the table is running.
    If FILE is a folder, the zip goes in it under today's date.
    """
    from tableside.app.restoring import home_of
    from tableside.tools.backups.packing import usual_name, write_backup

    file = file / usual_name() if file.is_dir() else file
    counts = write_backup(home_of(data_folder(data), settings_file), file)
    click.echo(f"Backed up {counts} to {file}.")
