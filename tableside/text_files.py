"""Reading the files that people type and save: scripts, decks and settings."""

import codecs
import logging
import re
import unicodedata
from contextlib import suppress
from contextvars import ContextVar
from itertools import islice
from pathlib import Path

from tableside.errors import UserError

log = logging.getLogger(__name__)

MOST_BYTES = 1_000_000  # of a file whose kind has no limit of its own
MOST_DECK_BYTES = 16_000_000  # room for 2,000 cards with every effect's text at its longest
MOST_BYTES_OF_ANY_FILE = 30_000_000

_UNICODE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel's plain, Macintosh and MS-DOS kinds of CSV are in.
_OLD_ENCODINGS = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman", "cp850": "MS-DOS 850"}
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")  # what surrogateescape makes of such a byte
_END_OF_FILE_MARK = "\x1a"
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*m")
_STRAY_JOINERS = re.compile(r"(?<![^\0-\x7f])[\u200c\u200d]+|[\u200c\u200d]+(?![^\0-\x7f])")

# What --encoding gave. A file that is not Unicode is then read in it, with no guess.
stated_encoding: ContextVar[str | None] = ContextVar("stated_encoding", default=None)


def read_bytes(path: Path, most_bytes: int = MOST_BYTES_OF_ANY_FILE) -> bytes:
    """The whole file, or an error. Never a part of it."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}. Check the path.") from None
    if len(data) > most_bytes:
        raise UserError(f"{path}: {too_big(most_bytes)}")
    return data


def too_big(most_bytes: int) -> str:
    return f"is over {most_bytes:,} bytes. Is it the right file?"


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    data = read_bytes(path, most_bytes)
    try:
        text, note = decode(data)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    if note:
        log.warning("%s: %s", path, note)
    return text


def decode(data: bytes) -> tuple[str, str | None]:
    """The text with Unix line ends, however it was saved; and a note, if that took a guess."""
    data = data.removeprefix(codecs.BOM_UTF8)  # the mark outlives being saved as Windows-1252
    text, note = data.decode(errors="surrogateescape"), None
    if "\0" in text:
        text = _decoded(data, _detected(data, _UNICODE))
    elif _NOT_UTF_8.search(text) and (stated := stated_encoding.get()):
        text = _decoded(data, stated)
    elif _NOT_UTF_8.search(text):
        # Among a whole file's ASCII, chardet loses the few bytes that tell. It does best when it
        # is shown the cells that have them, and worse with their lines or their words alone.
        sample = " ".join(islice(filter(_NOT_UTF_8.search, re.split(r'[\t\r\n,;|"]', text)), 500))
        guess = _detected(sample.encode(errors="surrogateescape"), tuple(_OLD_ENCODINGS))
        text = _decoded(data, guess)
        words = (word for word in re.findall(r'[^ \t\r\n,;|"]+', text) if not word.isascii())
        shown = tidy(", ".join(islice(dict.fromkeys(words), 8)))[:200]
        note = (
            f"The file is not Unicode, and was read as {_OLD_ENCODINGS[guess]}: {shown}. If that "
            "is wrong, save it as UTF-8, or name its encoding, as in --encoding windows-1250."
        )
    text = text.removesuffix(_END_OF_FILE_MARK).replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.lstrip("\ufeff")), note


def _detected(data: bytes, encodings: tuple[str, ...]) -> str:
    import chardet

    found = chardet.detect(
        data, include_encodings=encodings, no_match_encoding=encodings[0], compat_names=False
    )
    return found["encoding"] or encodings[0]


def _decoded(data: bytes, encoding: str) -> str:
    # Windows gives a meaning to five bytes that Python refuses, and garbled text has them.
    import ftfy.bad_codecs  # noqa: F401

    with suppress(UnicodeError):
        text = data.decode("sloppy-cp1252" if encoding == "cp1252" else encoding)
        if "\0" not in text:
            return text
    if encoding == stated_encoding.get():
        raise UserError(f"is not in {encoding}. Give another --encoding, or save it as UTF-8.")
    raise UserError("is not a text file. Save it as plain text or CSV, in UTF-8.")


def tidy(text: str) -> str:
    """One line with single spaces, and nothing that a terminal would act on."""
    spaced = " ".join(text.split())
    if spaced.isprintable():
        return unicodedata.normalize("NFC", spaced)
    kept = _STRAY_JOINERS.sub("", "".join(filter(_is_writing, _COLOUR_CODES.sub("", spaced))))
    return unicodedata.normalize("NFC", " ".join(kept.split()))


def _is_writing(character: str) -> bool:
    # Emoji and Persian need the joiners, and the newest emoji are unassigned as Python sees it.
    return (
        character.isprintable()
        or character in "\u200c\u200d"
        or "\U0001f000" <= character <= "\U0001faff"
    )
