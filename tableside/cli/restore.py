"""`tableside restore`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tableside.cli.options import data_option, file_argument, settings_option, yes_option
from tableside.paths import data_folder, default_settings_file

if TYPE_CHECKING:
    from tableside.tools.backups.unpacking import Staged


@click.command()
@file_argument
@yes_option
@data_option
@settings_option
def restore(file: Path, yes: bool, data: Path | None, settings_file: Path | None) -> None:
    """Put a backup in place of what the table has now, which is kept.

    The file is checked first. The table must not be running.
    """
    from tableside.app.restoring import restore_from

    folder, settings_file = data_folder(data), settings_file or default_settings_file()

    def agree(staged: "Staged") -> None:
        if not yes:
            click.echo(f"{file} was made on {staged.made}, and holds {staged.counts}.")
            settings = f", and the settings in {settings_file}" * (staged.settings is not None)
            click.confirm(f"Replace what is in {folder}{settings}? It is kept.", abort=True)

    for line in restore_from(file, folder, settings_file, agree):
        click.echo(line)
