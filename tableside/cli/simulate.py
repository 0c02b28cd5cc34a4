"""`tableside simulate`."""

from contextlib import suppress
from pathlib import Path
from random import randrange
from typing import TYPE_CHECKING

import click
from msgspec import json

from tableside.cli.options import deck_option, settings_option
from tableside.errors import INTERRUPTED, UserError
from tableside.games.registry import PLUGINS, deck_game

if TYPE_CHECKING:
    from tableside.tools.simulate.setups import Setup

MOST_GAMES = 10_000_000
SEEDS = 1_000_000


@click.command()
@click.option(
    "--game",
    type=click.Choice(list(PLUGINS), case_sensitive=False),
    default=next(iter(PLUGINS)),
    show_default=True,
)
@click.option("--games", default=1000, show_default=True, metavar="N", help="How many to play.")
@click.option("--players", default=4, show_default=True, metavar="N", help="How many bots.")
@click.option("--seed", type=int, help="Repeat a run: the same shuffles and rolls.")
@deck_option
@settings_option
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def simulate(
    game: str,
    games: int,
    players: int,
    seed: int | None,
    deck_file: Path | None,
    settings_file: Path | None,
    as_json: bool,
) -> None:
    """Have bots play many games, and show what the deck does.

    Ctrl-C stops early, and reports the games so far.
    """
    if not 1 <= games <= MOST_GAMES:
        raise UserError(f"cannot play {games:,} games. Use --games 1 to {MOST_GAMES}.")
    from rich.console import Console

    from tableside.tools.simulate.report import report_of
    from tableside.tools.simulate.running import running, usable_cores
    from tableside.tools.simulate.terminal import progress_bar, show

    setup = _setup(game, players, deck_file, settings_file)
    seed = randrange(SEEDS) if seed is None else seed
    tally = None
    # The workers start first, since a process with threads is not safe to fork.
    with (
        suppress(KeyboardInterrupt),
        running(setup, games, seed, usable_cores()) as tallies,
        progress_bar() as progress,
    ):
        task = progress.add_task("games", total=games)
        for tally in tallies:
            progress.update(task, completed=tally.games)
    if tally and as_json:
        click.echo(json.format(json.encode(report_of(setup, seed, tally).fields())))
    elif tally:
        show(report_of(setup, seed, tally), Console())
    if (played := tally.games if tally else 0) < games:
        click.echo(f"Stopped after {played:,} of {games:,} games.", err=True)
        raise SystemExit(INTERRUPTED)


def _setup(game: str, players: int, deck_file: Path | None, settings_file: Path | None) -> "Setup":
    from tableside.app.settings_file import load_settings
    from tableside.tools.simulate.setups import Setup

    settings, (takes_a_deck, _) = load_settings(settings_file), deck_game()
    if deck_file and game != takes_a_deck:
        title = PLUGINS[game].rules.title
        raise UserError(f"{title} has its own cards. Drop --deck, or use --game {takes_a_deck}.")
    deck_file = deck_file or settings.deck_file if game == takes_a_deck else None
    setup = Setup(PLUGINS[game].game(deck_file), players, settings.house_rules)
    if setup.deck and setup.deck.open:
        click.echo("Note: this deck is still open. Only its cards so far are played.", err=True)
    return setup
