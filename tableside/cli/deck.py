"""`tableside deck`: the owner's decks, and cards to print."""

from pathlib import Path
from shlex import join

import click
from msgspec.structs import replace

from engine.decks import BUILT_IN, STARTER_NAME, OwnersDeck
from engine.wording import counted
from tableside.cli.data_options import (
    DataOptions,
    checked_names,
    out_option,
    sets_options,
    with_data_options,
    write_csv,
)
from tableside.cli.options import encoding_option, file_argument, paper_option, yes_option
from tableside.errors import UserError
from tableside.games.registry import PLUGINS, deck_game
from tableside.storage.files import write_file
from tableside.text_files import read_bytes
from tableside.tools.decks.importing import import_deck
from tableside.tools.decks.library import checked_sets, find_deck, named_deck, stored_deck, summary
from tableside.tools.stickers.registry import deck_pack

MOST_BLANK_PLAYERS = 99
MOST_BACK_SHIFT = 10  # mm


@click.group()
def deck() -> None:
    """Check, store and print decks. All of these work while the table runs.

    DECK is a stored deck, a file, `starter` or `lively`; by default, the one that the table offers.
    """


def _read(file: Path, name: str | None = None) -> OwnersDeck:
    found, notes = deck_game()[1].read(
        read_bytes(file), file.stem if name is None else name, str(file)
    )
    for note in notes:
        click.echo(f"Note: {note}", err=True)
    return found


@deck.command()
@file_argument
@encoding_option
def check(file: Path) -> None:
    """Show how a CSV, .xlsx or .ods file is understood, or list all its mistakes."""
    found = _read(file)
    rules = deck_game()[1].rules(found)
    width = min(max(map(len, found.designs), default=0), 24)
    for name, design in found.designs.items():
        click.echo(f"{design.count:>3} x {name:<{width}}  {rules[name]}")
    click.echo(f"No mistakes: {summary(found)}.")


@deck.command("import")
@file_argument
@click.option("--name", help="The deck to store it as, or to update. Default: the file's name.")
@with_data_options
def import_(options: DataOptions, file: Path, name: str | None) -> None:
    """Store a file as a deck, and choose it. Its cards keep their stickers."""
    found = _read(file, name)
    registry = options.registry
    click.echo("\n".join(import_deck(registry.database, registry.decks.game, found)))
    _mind_the_settings(options)


@deck.command()
@click.argument("name", required=False, metavar="[DECK]")
@out_option
@with_data_options
def export(options: DataOptions, name: str | None, out: Path | None) -> None:
    """Write a deck as CSV, to edit in a spreadsheet."""
    found = find_deck(options.registry.decks, name, options.settings.deck_file)
    as_stored = found.name if options.registry.decks.get(found.name) else "My deck"
    write_csv(deck_game()[1].csv(found), out)
    if out:
        back = join(["tableside", "deck", "import", str(out), "--name", as_stored])
        click.echo(f"Wrote {found.label}. When you have edited it: {back}")


@deck.command("list")
@with_data_options
def list_(options: DataOptions) -> None:
    """List the decks. A star marks the one that the table offers first."""
    decks = options.registry.decks
    first = find_deck(decks, None, options.settings.deck_file)
    for found in (*decks.all(), *decks.unstored()):
        name = BUILT_IN.get(found.name, found.name)
        done = sum(options.registry.stickered(deck_pack(decks.game, found)).values())
        click.echo(f"{'*' if found == first else ' '} {name}: {summary(found)}, {done} enrolled")


@deck.command()
@click.argument("name")
@with_data_options
def choose(options: DataOptions, name: str) -> None:
    """Have the table offer a stored deck first, or `starter` or `lively`."""
    chosen = named_deck(options.registry.decks, name).name
    options.registry.decks.choose(None if chosen == STARTER_NAME else chosen)
    click.echo(f"Chose '{BUILT_IN.get(chosen, chosen)}', for the next new game.")
    _mind_the_settings(options)


def _mind_the_settings(options: DataOptions) -> None:
    if file := options.settings.deck_file:
        click.echo(f"Note: the settings name {file}, so the table offers that first.", err=True)


@deck.command()
@click.argument("name")
@click.option("--reopen", is_flag=True, help="The opposite: it has more cards to learn.")
@with_data_options
def complete(options: DataOptions, name: str, reopen: bool) -> None:
    """Say that an open deck has all its cards, so that the table can count them."""
    found = replace(stored_deck(options.registry.decks, name), open=reopen)
    if not reopen:
        deck_game()[1].check_complete(found)
    options.registry.decks.put(found)
    click.echo(f"From the next game, '{found.name}' has {summary(found)}.")


@deck.command()
@click.argument("name")
@yes_option
@with_data_options
def delete(options: DataOptions, name: str, yes: bool) -> None:
    """Delete a stored deck. Its stickers and its games stay."""
    found = stored_deck(options.registry.decks, name)
    if not yes:
        click.confirm(f"Delete '{found.name}', with {summary(found)}?", abort=True)
    options.registry.decks.delete(found.name)
    click.echo(f"Deleted '{found.name}'.")


@deck.command("print")
@click.argument("name", required=False, metavar="[DECK]")
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A .pdf of sheets to print, or a .zip of images for a print shop.",
)
@paper_option
@click.option("--backs", is_flag=True, help="Add backs, for printing on both sides.")
@click.option(
    "--back-shift",
    type=(float, float),
    metavar="RIGHT DOWN",
    help="Add backs, moved by so many millimetres to suit your printer.",
)
@sets_options("Print")
@click.option(
    "--players",
    metavar="NAMES",
    help="Print player cards: names with commas between, or a number of blank ones.",
)
@click.option(
    "--font",
    "fonts",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="FILE",
    help="A TrueType font for characters that the usual one lacks. It may be repeated.",
)
@with_data_options
def print_(
    options: DataOptions,
    name: str | None,
    out: Path,
    paper: str,
    backs: bool,
    back_shift: tuple[float, float] | None,
    sets: dict[str, int],
    players: str | None,
    fonts: tuple[Path, ...],
) -> None:
    """Make poker-size cards: nine to a sheet, or one to an image.

    With sets or --players, a deck is printed too only if you name it.
    """
    from tableside.games.printing.fonts import Fonts
    from tableside.games.printing.pen import PrintedFace
    from tableside.tools.decks.printing.pages import images, lay_out

    if out.suffix.lower() not in (".pdf", ".zip"):
        raise UserError(f"{out}: is no name for a PDF. End it in .pdf, or in .zip for images.")
    if not all(abs(each) <= MOST_BACK_SHIFT for each in back_shift or ()):
        raise UserError(f"--back-shift is in millimetres. Give at most {MOST_BACK_SHIFT} each way.")
    games = {key: game.card_faces() for key, game in PLUGINS.items() if game.card_faces}
    faces: list[PrintedFace] = []
    if name or (not sets and players is None):
        found = find_deck(options.registry.decks, name, options.settings.deck_file)
        if not found.designs:
            raise UserError(f"'{found.name}' has no cards yet. Name another deck, or starter.")
        faces += games[deck_game()[0]].cards(found)
    for key, count in sets.items():
        if key not in games:
            raise UserError(f"{PLUGINS[key].rules.title} has no cards to print. Leave out --{key}.")
        faces += games[key].cards(checked_sets(count))
    if players is not None:
        faces += next(g.players for g in games.values() if g.players)(_player_names(players))
    if out.suffix.lower() == ".zip":
        printout = images(faces, Fonts(fonts))
        made = f"as {counted(printout.pieces, 'image')}, backs included. Each has bleed"
    else:
        backs = backs or back_shift is not None
        printout = lay_out(faces, paper, Fonts(fonts), backs, back_shift or (0, 0))
        sides = ", on both sides, flipped on the long edge" if backs else ". For backs, add --backs"
        made = f"on {counted(printout.pieces, 'sheet')} of {paper.title()}. Print it at 100%{sides}"
    write_file(out, printout.data)
    for warning in printout.warnings:
        click.echo(f"Warning: {warning}", err=True)
    click.echo(f"Wrote {out}: {counted(printout.cards, 'card')} {made}.")


def _player_names(given: str) -> list[str]:
    if not given.strip().isdecimal():
        return checked_names([given])
    if not 1 <= int(given.strip()[:9]) <= MOST_BLANK_PLAYERS:
        raise UserError(f"--players needs names, or a number from 1 to {MOST_BLANK_PLAYERS}.")
    return [""] * int(given)
