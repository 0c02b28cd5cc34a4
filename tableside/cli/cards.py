"""`tableside cards`: the stickers, and which card each is on."""

from pathlib import Path

import click

from engine.game import Refused
from engine.wording import counted
from tableside.cli.data_options import (
    DataOptions,
    checked_names,
    out_option,
    sets_options,
    with_data_options,
    write_csv,
)
from tableside.cli.options import file_argument, yes_option
from tableside.errors import UserError, suggestion
from tableside.games.registry import PLUGINS
from tableside.names import problem_with, spelling_in
from tableside.text_files import read_bytes, tidy
from tableside.tools.decks.library import checked_sets, find_deck, listed
from tableside.tools.stickers.jobs import Enrolment, Forgetting, Identifying, Replacement
from tableside.tools.stickers.registry import PLAYER, called, deck_pack, parse_uid, sets_pack
from tableside.tools.stickers.registry_file import import_registry, registry_csv

game_option = click.option(
    "--game",
    type=click.Choice([*PLUGINS, "player"], case_sensitive=False),
    help="Only that game's cards, or only player cards.",
)


@click.group()
def cards() -> None:
    """Tell the table which card each sticker is on.

    Commands that use the reader need `tableside serve` stopped. The others work beside it.
    """


@cards.command()
@click.argument("deck", required=False)
@sets_options("Enrol")
@with_data_options
def enrol(options: DataOptions, deck: str | None, sets: dict[str, int]) -> None:
    """Enrol a deck in one pass: it names a card, and you tap it.

    DECK is a stored deck, a file, `starter` or `lively`; by default, the one that the table offers.
    Stop at any time, and run it again to go on.
    """
    registry = options.registry
    if not sets:
        found = find_deck(registry.decks, deck, options.settings.deck_file)
        pack = deck_pack(registry.decks.game, found)
    elif deck or len(sets) > 1:
        both = ["a deck"] * bool(deck) + [f"--{key}" for key in sets]
        raise UserError(f"give {' or '.join(both)}, and enrol the other afterwards.")
    else:
        ((key, count),) = sets.items()
        pack = sets_pack(registry.games[key], checked_sets(count))
    job = Enrolment(registry, pack)
    if job.lacking():
        click.echo(f"Enrolling {pack.label}. To jump to a card, type its name.")
        options.work(job, "s skip, u undo, q stop")
    click.echo(f"{pack.label}: {job.progress()}.")
    if lacking := job.lacking():
        click.echo(f"Run this again for: {listed(list(lacking))}.")
    elif not sets and found.open:
        click.echo("The deck is open: the table learns its other cards as you play.")


@cards.command()
@click.argument("names", nargs=-1, required=True)
@with_data_options
def player(options: DataOptions, names: tuple[str, ...]) -> None:
    """Name player cards: tap one for each of NAMES."""
    given = checked_names(names)
    known = options.registry.stickers.counts(None)
    job = Enrolment.of_players(options.registry, [spelling_in(known, n) or n for n in given])
    options.work(job, "s skip, u undo, q stop")
    click.echo(f"Player cards: {job.progress()}.")


@cards.command("list")
@game_option
@with_data_options
def list_(options: DataOptions, game: str | None) -> None:
    """List the stickers, and what is still to enrol."""
    registry = options.registry
    strays, listed = registry.strays(), 0
    for uid, sticker in registry.stickers.all().items():
        if game in (None, key := sticker.game or PLAYER):
            listed += 1
            click.echo(
                f"{uid:<14}  {key:<6}  {called(sticker)}" + "  (in no deck)" * (uid in strays)
            )
    click.echo(f"{counted(listed, 'sticker')}." + " See: tableside cards enrol" * (not listed))
    for pack in registry.deck_packs():
        if game in (None, pack.game) and (done := sum(registry.stickered(pack).values())):
            click.echo(f"{pack.label}: {done:,} of {counted(pack.size, 'card')} enrolled.")


@cards.command()
@click.argument("uids", nargs=-1)
@with_data_options
def identify(options: DataOptions, uids: tuple[str, ...]) -> None:
    """Say what each card that you tap is, or each of UIDS."""
    job = Identifying(options.registry)
    if not uids:
        options.work(job, "q stop")
    for text in uids:
        if (uid := parse_uid(text)) is None:
            raise UserError(f"{text!r} is no UID. Write 4, 7 or 10 bytes in hex.")
        try:
            click.echo(job.tap(uid))
        except Refused as refused:
            click.echo(refused)


@cards.command()
@click.argument("card")
@game_option
@with_data_options
def replace(options: DataOptions, card: str, game: str | None) -> None:
    """Replace a dead sticker. CARD is the card's name, or the dead sticker's UID."""
    registry = options.registry
    if uid := registry.known_by(card):
        options.work(Replacement(registry, registry.stickers.all()[uid], uid))
    else:
        options.work(Replacement(registry, registry.find(card, game)))


@cards.command()
@click.argument("which", nargs=-1, metavar="[CARD]...")
@click.option("--strays", is_flag=True, help="Forget the stickers whose card is in no deck.")
@game_option
@yes_option
@with_data_options
def forget(
    options: DataOptions, which: tuple[str, ...], strays: bool, game: str | None, yes: bool
) -> None:
    """Forget stickers: by UID, by card name (every copy), or else each one that you tap."""
    registry = options.registry
    if not which and not strays:
        options.work(Forgetting(registry))
        return
    known = registry.stickers.all()
    uids = {uid for uid in registry.strays() if strays and game in (None, known[uid].game)}
    for text in which:
        if uid := registry.known_by(text):
            uids.add(uid)
        else:
            card = registry.find(text, game)
            uids |= registry.on(card.name, card.game).keys()
    names = listed([called(sticker) for uid, sticker in known.items() if uid in uids])
    if len(uids) > 1 and not yes:
        click.confirm(f"Forget {names}?", abort=True)
    with registry.database.transaction():
        for uid in uids:
            registry.stickers.put(uid, None)
    click.echo(f"Forgot {counted(len(uids), 'sticker')}{': ' * bool(uids)}{names}.")


@cards.command()
@click.argument("old")
@click.argument("new")
@game_option
@with_data_options
def rename(options: DataOptions, old: str, new: str, game: str | None) -> None:
    """Move the stickers of the card or player called OLD to the one called NEW."""
    registry = options.registry
    card, new = registry.find(old, game), tidy(new)
    if card.game:
        packs = [pack for pack in registry.packs() if pack.game == card.game]
        names = {name.casefold(): name for pack in packs[::-1] for name in pack.copies}
        if new.casefold() not in names:
            raise UserError(f"no deck has a card '{new}'. {suggestion(new, names.values())}")
        new = names[new.casefold()]
    elif problem := problem_with([new]):
        raise UserError(problem)
    moved = registry.rename(card, new)
    click.echo(f"Moved {counted(moved, 'sticker')} from '{card.name}' to '{new}'.")


@cards.command()
@out_option
@with_data_options
def export(options: DataOptions, out: Path | None) -> None:
    """Write all the stickers as CSV."""
    write_csv(registry_csv(options.registry.stickers.all()), out)


@cards.command("import")
@file_argument
@click.option("--overwrite", is_flag=True, help="Trust the file where a sticker is already in use.")
@with_data_options
def import_(options: DataOptions, file: Path, overwrite: bool) -> None:
    """Add the stickers in a CSV file. With any mistake, none is added."""
    added, notes = import_registry(options.registry, read_bytes(file), str(file), overwrite)
    for note in notes:
        click.echo(f"Note: {note}", err=True)
    in_all = len(options.registry.stickers.all())
    click.echo(f"Added {counted(added, 'sticker')}, which makes {in_all:,}.")
