"""`tableside games`."""

import shutil
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tableside.cli.options import data_option, yes_option
from tableside.paths import data_folder

if TYPE_CHECKING:
    from tableside.tools.past.folder import StoredGames

LISTED = 20

game_argument = click.argument("game", type=int, required=False)


def _with_stored_games(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command the stored games, from a --data before or after its name."""

    @data_option
    @click.pass_context
    @wraps(command)
    def opened(context: click.Context, /, data: Path | None, **options: Any) -> None:
        from tableside.tools.past.folder import open_games

        with open_games(data_folder(data or context.obj)) as stored:
            command(stored, **options)

    return opened


@click.group(invoke_without_command=True)
@data_option
@click.pass_context
def games(context: click.Context, data: Path | None) -> None:
    """List, show, export and delete past games. It works while the table is running."""
    context.obj = data
    if context.invoked_subcommand is None:
        context.invoke(list_games)


@games.command("list")
@click.option("--all", "everything", is_flag=True, help=f"Not only the latest {LISTED}.")
@_with_stored_games
def list_games(stored: "StoredGames", everything: bool) -> None:
    """List the games, newest first."""
    from tableside.tools.past.reports import listing

    found = stored.archive.games(None if everything else LISTED + 1)
    shown = found if everything else found[:LISTED]
    _print(listing(shown, _width()) if shown else [f"No games yet in {stored.folder}."])
    if len(shown) < len(found):
        click.echo("For the older ones, add --all.")


@games.command()
@game_argument
@_with_stored_games
def show(stored: "StoredGames", game: int | None) -> None:
    """Show a game turn by turn, with a chart. Default: the latest."""
    from tableside.tools.past.reports import record

    past = stored.find(game)
    blocks = sys.stdout.encoding.lower().startswith("utf")
    _print(record(past, stored.archive.turns(past.id), _width(), blocks))


@games.command()
@_with_stored_games
def standings(stored: "StoredGames") -> None:
    """Rank the players of each game by their wins."""
    from tableside.tools.past.reports import league

    _print(list(league(stored.archive.games())) or [f"No finished games yet in {stored.folder}."])


@games.command()
@game_argument
@_with_stored_games
def export(stored: "StoredGames", game: int | None) -> None:
    """Print a game, with its deck, as a table script. Default: the latest."""
    from tableside.tools.past.export import plays_the_same_today, script_of
    from tableside.tools.past.reports import headline

    past = stored.find(game)
    with stored.archive.steps_one_by_one(past.id) as steps:
        rules = stored.games[past.key]
        script = "\n".join(script_of(rules, steps, headline(past)))
        same = plays_the_same_today(rules, steps)
    click.echo(script.encode())
    if not same:
        click.echo(
            f"Warning: the rules have changed since game {past.id} was played, "
            "so `tableside replay` will fail where they differ.",
            err=True,
        )


@games.command()
@click.argument("game", type=int)
@yes_option
@_with_stored_games
def delete(stored: "StoredGames", game: int, yes: bool) -> None:
    """Delete a game for good."""
    from tableside.tools.past.reports import headline

    past = stored.find(game)
    stored.check_not_in_play(game)
    if not yes:
        click.confirm(f"{headline(past)}.\nDelete it for good?", abort=True)
    stored.delete(game)
    click.echo(f"Deleted game {game}.")


@games.command()
@data_option
@click.pass_context
def repair(context: click.Context, data: Path | None) -> None:
    """Mend a damaged database, keeping all that can be read. Stop the service first."""
    from tableside.tools.past import folder

    chosen = data_folder(data or context.obj)
    if folder.repair(chosen):
        click.echo("The database was damaged, and is made anew. The old one is kept beside it.")
    with folder.open_games(chosen) as stored:
        damaged = stored.damaged()
    for game in damaged:
        click.echo(f"Game {game} is damaged. To remove it, run: tableside games delete {game}")
    click.echo("Every other game can be read." if damaged else "Every game can be read.")


def _width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def _print(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))
