"""`tableside serve`."""

import gc
import logging
from pathlib import Path

import click

from tableside.cli.options import data_option, deck_option, settings_option, web_option
from tableside.paths import data_folder


@click.command()
@click.option(
    "--mock",
    is_flag=True,
    help="Run on simulated chips: print the LCD, and take a script's steps on standard input.",
)
@web_option
@data_option
@settings_option
@deck_option
def serve(
    mock: bool,
    web: str | None,
    data: Path | None,
    settings_file: Path | None,
    deck_file: Path | None,
) -> None:
    """Run the table. It resumes where it stopped.

    In a terminal, the screen shows the panel and the keyboard works as the controls.
    """
    gc.disable()  # until `ready`: importing makes no garbage to find
    from tableside.app.serving import run_service

    logging.basicConfig(level=logging.INFO, format="%(levelname)s %(message)s")
    run_service(settings_file, deck_file, data_folder(data, mock), mock, web)
