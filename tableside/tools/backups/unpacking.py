"""Checking a backup, and laying its files out ready to be swapped in. Nothing is replaced here."""

import os
import shutil
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

import msgspec

from tableside.errors import UserError
from tableside.storage import swapping
from tableside.storage.connecting import Damaged, TooNew
from tableside.storage.room import SPARE_BYTES, free_bytes
from tableside.tools.backups import contents
from tableside.tools.backups.checking import checked_counts
from tableside.tools.backups.contents import Counts, Manifest

_KNOWN = {contents.DATABASE, contents.SETTINGS, contents.DECK, *contents.CALIBRATIONS}
_DECK_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".ods")
# zipfile has no one error for a garbled archive.
_GARBLED = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    ValueError,
    msgspec.DecodeError,
)
_NOT_A_BACKUP = "is not a Tableside backup. Choose a zip that `tableside backup` made."
_NEWER = "was made by a newer Tableside. Upgrade this one first."


class Staged(NamedTuple):
    counts: Counts
    made: str  # the date
    settings: bytes | None
    deck: tuple[str, bytes] | None  # the deck file's name, which is a plain one, and its bytes


class _Unfit(Exception):
    """What is wrong with the file, as the rest of a sentence that starts with its name."""


def stage_backup(file: IO[bytes], name: str, folder: Path) -> Staged:
    """Raises UserError, and has then left nothing behind."""
    try:
        return _stage(file, folder)
    except _Unfit as unfit:
        problem = str(unfit)
    except TooNew:
        problem = _NEWER
    except Damaged as damaged:
        problem = _damaged(f"its database is unsound ({damaged.cause})")
    except _GARBLED as error:
        problem = _damaged(f"{error!s:.80}".rstrip(".") or "it is cut short")
    except OSError as error:
        problem = f"cannot be unpacked in {folder}: {error.strerror}. Check the file and the disk."
    swapping.unstage(folder)
    raise UserError(f"{name}: {problem} Nothing was changed.")


def holds(file: Path, data: bytes) -> bool:
    with suppress(OSError):
        return file.stat().st_size == len(data) and file.read_bytes() == data
    return False


def _stage(file: IO[bytes], folder: Path) -> Staged:
    if file.seek(0, os.SEEK_END) > contents.MOST_BYTES:
        raise _Unfit(_over("it", contents.MOST_BYTES))
    file.seek(0)
    if file.read(2) != b"PK":
        raise _Unfit(_NOT_A_BACKUP)
    if not zipfile.is_zipfile(file):
        raise _Unfit(_damaged("its end is missing"))
    with zipfile.ZipFile(file) as packed:
        manifest, entries = _listed(packed)
        needed = sum(entry.file_size for entry in entries.values()) + SPARE_BYTES
        staged = swapping.stage(folder)
        if (free := free_bytes(staged)) is not None and free < needed:
            raise _Unfit(f"needs {needed // 10**6 + 1} MB free in {folder}. Make room there.")
        settings, deck = (
            packed.read(entries.pop(name)) if name in entries else None
            for name in (contents.SETTINGS, contents.DECK)
        )
        for name, entry in entries.items():
            with packed.open(entry) as source, (staged / name).open("wb") as target:
                shutil.copyfileobj(source, target)
                target.flush()
                os.fsync(target.fileno())
    counts = checked_counts(staged / contents.DATABASE)
    made = "".join(filter(str.isprintable, manifest.made[:10]))
    return Staged(counts, made, settings, None if deck is None else (_deck_name(manifest), deck))


def _listed(packed: zipfile.ZipFile) -> tuple[Manifest, dict[str, zipfile.ZipInfo]]:
    """The files may be in a folder, if a browser unzipped them and they were zipped again."""
    found = [name for name in packed.namelist() if PurePosixPath(name).name == contents.MANIFEST]
    if len(found) != 1:
        raise _Unfit("holds several backups. Zip only one." if found else _NOT_A_BACKUP)
    inside = found[0].removesuffix(contents.MANIFEST)
    text = packed.read(_entry(packed, inside, contents.MANIFEST))
    if msgspec.json.decode(text, type=contents.Versioned).format > contents.FORMAT:
        raise _Unfit(_NEWER)
    manifest = msgspec.json.decode(text, type=Manifest)
    names = _KNOWN.intersection(manifest.files) | {contents.DATABASE}
    return manifest, {name: _entry(packed, inside, name) for name in sorted(names)}


def _entry(packed: zipfile.ZipFile, inside: str, name: str) -> zipfile.ZipInfo:
    """zipfile gives no more of a deflated file than its stated size, and then checks its CRC."""
    try:
        entry = packed.getinfo(inside + name)
    except KeyError:
        raise _Unfit(_damaged(f"it has lost its {name}")) from None
    most = contents.MOST_BYTES if name == contents.DATABASE else contents.MOST_BYTES_BESIDE
    if entry.file_size > most:
        raise _Unfit(_over(f"its {name}", most))
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _Unfit("has a password, or unusual compression. Unzip it, and zip it again plainly.")
    return entry


def _deck_name(manifest: Manifest) -> str:
    """It is written beside the settings, so it must name a spreadsheet there and nothing else."""
    name = "".join(c for c in manifest.deck_name or "" if c.isprintable() and c not in "/\\")
    name = name.lstrip(".~")[-60:] or "deck"
    return name if name.lower().endswith(_DECK_SUFFIXES) else f"{name}.csv"


def _over(what: str, most: int) -> str:
    return f"is too large: {what} is over {most // 10**6:,} MB. Is it the right file?"


def _damaged(cause: str) -> str:
    return f"is damaged: {cause}. Copy it again, or use another backup."
