"""Finding a font for every character."""

import struct
import unicodedata
from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from tableside.errors import UserError

STAND_IN = "?"
FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    *("/Library/Fonts", "/System/Library/Fonts", "~/Library/Fonts"),
)
# DejaVu is Vera with more alphabets, so the two mix unseen.
_TRIED_FIRST = ("dejavusans", "arial unicode", "notosans", "droidsans", "wqy", "symbola")


class Weight(Enum):
    """Each is a file that comes with reportlab, and its wider twin."""

    PLAIN = ("Vera.ttf", "DejaVuSans.ttf")
    BOLD = ("VeraBd.ttf", "DejaVuSans-Bold.ttf")
    ITALIC = ("VeraIt.ttf", "DejaVuSans-Oblique.ttf")


class Fonts:
    """Vera if it has the character, else the owner's fonts, else any TrueType font installed."""

    def __init__(self, own: Sequence[Path] = (), folders: Sequence[str] = FONT_FOLDERS) -> None:
        self.missing: set[str] = set()
        self._folders = folders
        self._loaded: dict[str, TTFont | None] = {}
        self._choose = cache(self._search)
        self._own = [str(path) for path in own]
        for path in self._own:
            if not self._load(path):
                raise UserError(
                    f"{path}: cannot be used as a font. Give a .ttf or .ttc file with outlines "
                    "(not colour emoji) that allows embedding."
                )

    def runs(self, text: str, weight: Weight) -> list[tuple[str, str]]:
        """The text in stretches of one font, each with that font's name."""
        chosen = (self._choose(character, weight) for character in text)
        return [
            (font, "".join(shown for _, shown in run))
            for font, run in groupby(chosen, key=lambda choice: choice[0])
        ]

    def width(self, text: str, weight: Weight, size: float) -> float:
        return sum(pdfmetrics.stringWidth(run, font, size) for font, run in self.runs(text, weight))

    def _search(self, character: str, weight: Weight) -> tuple[str, str]:
        if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
            return self._choose(" ", weight)[0], ""  # joiners and selectors leave no mark
        for path in self._candidates(weight):
            if (font := self._load(path)) and font.face.charToGlyph.get(ord(character)):
                pdfmetrics.registerFont(font)
                return font.fontName, character
        self.missing.add(character)
        return self._choose(STAND_IN, weight)

    def _candidates(self, weight: Weight) -> Iterator[str]:
        bundled, twin = weight.value
        yield bundled
        yield from self._own
        yield from map(str, sorted(self._installed, key=lambda path: path.name != twin))

    @cached_property
    def _installed(self) -> list[Path]:
        found = (Path(folder).expanduser().rglob("*.[tT][tT][fFcC]") for folder in self._folders)
        return sorted((path for paths in found for path in paths), key=_promise)

    def _load(self, path: str) -> TTFont | None:
        if path not in self._loaded:
            try:
                self._loaded[path] = TTFont(path, path)
            except (TTFError, OSError, struct.error, LookupError, ValueError):
                self._loaded[path] = None
        return self._loaded[path]


def _promise(path: Path) -> tuple[bool, int, str]:
    """Wide fonts first; and in a family, the plain one has the shortest name."""
    return not path.name.lower().startswith(_TRIED_FIRST), len(path.name), path.name


def needs_shaping(text: str) -> bool:
    """Whether its letters join or change order, which a plain row of glyphs gets wrong."""
    return any(
        unicodedata.bidirectional(character) in ("R", "AL") or "\u0900" <= character <= "\u0dff"
        for character in text
    )
