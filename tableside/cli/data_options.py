"""What the `cards`, `deck` and `box` commands share."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tableside.app.settings_file import load_written
from tableside.cli.options import data_option, settings_option
from tableside.errors import UserError
from tableside.names import problem_with
from tableside.paths import data_folder, database_file
from tableside.storage.files import write_file
from tableside.text_files import tidy

if TYPE_CHECKING:
    from tableside.tools.stickers.jobs import Job
    from tableside.tools.stickers.registry import Registry

Command = Callable[..., None]

_MOCK_READER = "Use the data of `serve --mock`, and a simulated reader: type a UID to tap it."
_NOT_CSV = (".xlsx", ".xls", ".ods", ".numbers", ".pdf")

out_option = click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Where to write it. Default: standard output.",
)


class DataOptions:
    """The data folder and settings that a command was given."""

    def __init__(self, data: Path | None, settings_file: Path | None, mock: bool) -> None:
        self.folder, self.mock = data_folder(data, mock), mock
        self._written = load_written(settings_file)
        self.settings = self._written.settings

    @cached_property
    def registry(self) -> "Registry":
        """Its database is closed when the command ends."""
        from tableside.games.registry import load_games
        from tableside.storage.database import open_database
        from tableside.tools.stickers.registry import Registry

        games = load_games(self.settings.deck_file)
        database = closing(open_database(database_file(self.folder)))
        return Registry(click.get_current_context().with_resource(database), games)

    def work(self, job: "Job", keys: str = "u undo, q stop") -> None:
        from devices.inputs import Part
        from tableside.app.parts import part_alone, with_usb_parts
        from tableside.storage.lock import FolderInUse, alone_in
        from tableside.tools.stickers.terminal import ReaderAndKeyboard, work

        if not (self.mock or self.settings.reader.enabled):
            raise UserError(
                "the reader is switched off in the settings. Set reader.enabled to true."
            )
        with ExitStack() as held:
            try:
                held.enter_context(alone_in(self.folder))
            except FolderInUse as error:
                raise UserError(f"{error} Or do it on the panel: Menu, Set-up, Cards.") from None
            settings = self.settings if self.mock else with_usb_parts(self._written)
            reader = part_alone(settings, Part.READER, self.folder, self.mock)
            work(job, ReaderAndKeyboard(reader), keys)


def with_data_options(command: Command, mock_help: str = _MOCK_READER) -> Command:
    """Adds the options that say where things are kept, and passes them on as DataOptions."""

    @data_option
    @settings_option
    @click.option("--mock", is_flag=True, help=mock_help)
    @wraps(command)
    def run(data: Path | None, settings_file: Path | None, mock: bool, **rest: Any) -> None:
        command(DataOptions(data, settings_file, mock), **rest)

    return run


def sets_options(verb: str) -> Callable[[Command], Command]:
    """Adds --GAME SETS for each game whose cards are fixed, and passes those given as `sets`."""
    from tableside.games.registry import PLUGINS

    games = {key: plugin.rules.title for key, plugin in PLUGINS.items() if not plugin.deck_format}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def run(**options: Any) -> None:
            given = {key: options.pop(key) for key in games}
            command(sets={key: n for key, n in given.items() if n is not None}, **options)

        for key, title in games.items():
            about = f"{verb} that many sets of the cards of {title}."
            click.option(f"--{key}", type=int, metavar="SETS", help=about)(run)
        return run

    return decorate


def write_csv(text: str, out: Path | None) -> None:
    if out and out.suffix.lower() in _NOT_CSV:
        raise UserError(f"{out}: only CSV is written, which any spreadsheet opens. End it in .csv.")
    data = text.encode("utf-8-sig")
    if out:
        write_file(out, data)
    else:
        click.echo(data, nl=False)


def checked_names(arguments: Iterable[str]) -> list[str]:
    """Players' names, in arguments that may each hold several with commas between."""
    names = [tidy(name) for argument in arguments for name in argument.strip(", ").split(",")]
    if problem := problem_with(names):
        raise UserError(problem)
    return names
