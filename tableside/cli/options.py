"""Options that several commands take."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from tableside.frontends.web.address import parse_address
from tableside.text_files import stated_encoding


def _state_the_encoding(context: click.Context, _option: object, encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise click.BadParameter("give one such as windows-1250, mac-roman or cp850.") from None
    context.call_on_close(partial(stated_encoding.reset, stated_encoding.set(encoding)))


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,
    callback=_state_the_encoding,
    help="What a file that is not Unicode was saved in, such as windows-1250. Default: a guess.",
)
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Where games, stickers and the calibration are kept. Default: your data folder.",
)
_settings_file_option = click.option(
    "--settings",
    "settings_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The settings file. Default: settings.toml in your config folder, if it is there.",
)
deck_option = click.option(
    "--deck",
    "deck_file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Your own deck as a spreadsheet, or `lively` for our second deck. "
    "Default: the one in the settings, or the starter.",
)
web_option = click.option(
    "--web",
    metavar="[HOST:]PORT",
    callback=lambda _context, _option, text: None if text is None else str(parse_address(text)),
    help="Show the table on a TV and on phones. With no host, only on this machine.",
)
paper_option = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
)
file_argument = click.argument("file", type=click.Path(path_type=Path))
yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")


def settings_option(command: Callable[..., None]) -> Callable[..., None]:
    """With --encoding, since the settings are a text file and may name a deck."""
    return _settings_file_option(encoding_option(command))
