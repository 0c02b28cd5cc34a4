"""Making a backup. It only reads the data folder, so it works in mid-game and on a full card."""

import sqlite3
import tempfile
import zipfile
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import IO

import msgspec

from tableside import __version__
from tableside.errors import UserError
from tableside.paths import database_file
from tableside.storage.connecting import Damaged, connect_to_read, examine, is_damage
from tableside.storage.files import replacing
from tableside.text_files import read_bytes, too_big
from tableside.tools.backups import Home, contents
from tableside.tools.backups.checking import checked_counts
from tableside.tools.backups.contents import Counts, Manifest


def usual_name() -> str:
    return f"tableside-{datetime.now():%Y-%m-%d-%H%M}.zip"


def write_backup(home: Home, path: Path) -> Counts:
    """An older backup at that path stays whole until the new one is."""
    if path.exists() and not _may_replace(path):
        raise UserError(f"{path}: exists, and is not a backup. Choose another name.")
    try:
        with replacing(path.resolve()) as file:
            return pack(home, file, scratch_in=path.resolve().parent)
    except OSError as error:
        remedy = "Choose a place that has room for it."
        raise UserError(f"{path}: cannot be written: {error.strerror}. {remedy}") from None


def pack(home: Home, out: IO[bytes], scratch_in: Path | None = None) -> Counts:
    """Raises UserError, or OSError if it cannot write."""
    source = database_file(home.folder)
    if not examine(source):
        raise UserError(f"{home.folder} has nothing to back up. Choose another folder with --data.")
    beside = {name: home.folder / name for name in contents.CALIBRATIONS}
    beside |= {contents.SETTINGS: home.settings_file}
    beside |= {contents.DECK: home.deck_file} if home.deck_file else {}
    files = {name: read_bytes(path) for name, path in beside.items() if path.is_file()}
    manifest = Manifest(
        contents.FORMAT,
        __version__,
        datetime.now().astimezone().isoformat(timespec="seconds"),
        [contents.DATABASE, *files],
        beside[contents.DECK].name if contents.DECK in files else None,
    )
    with tempfile.TemporaryDirectory(prefix=".tableside-", dir=scratch_in) as scratch:
        counts = _copy(source, copy := Path(scratch, contents.DATABASE))
        with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
            packed.writestr(contents.MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
            packed.write(copy, contents.DATABASE)
            for name, data in files.items():
                packed.writestr(name, data)
    return counts


def _copy(source: Path, copy: Path) -> Counts:
    """As it is at one moment, with its log. A copy that a restore would refuse is no backup."""
    try:
        with closing(connect_to_read(source)) as old, closing(sqlite3.connect(copy)) as new:
            old.backup(new)
            new.execute("PRAGMA journal_mode = DELETE")
        if copy.stat().st_size > contents.MOST_BYTES:
            raise UserError(f"{source}: {too_big(contents.MOST_BYTES)} Delete some old games.")
        return checked_counts(copy)
    except Damaged as damaged:
        raise Damaged(source, damaged.cause) from None
    except sqlite3.Error as error:
        if is_damage(error):
            raise Damaged(source, error) from None
        raise OSError(None, str(error)) from None


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with zipfile.ZipFile(path) as old:
            return contents.MANIFEST in old.namelist()
    except zipfile.BadZipFile:
        return not path.stat().st_size
