"""What the zip holds, in format 1."""

from msgspec import Struct

from engine.wording import counted, listed
from tableside.text_files import MOST_BYTES_OF_ANY_FILE

FORMAT = 1
MANIFEST = "tableside-backup.json"
DATABASE = "tableside.db"
SETTINGS = "settings.toml"
DECK = "deck-file"  # its real name is in the manifest
# Only what is named here is taken from the data folder, so no pairing or password can slip in.
CALIBRATIONS = ("calibration.json", "taught-die.png")

MOST_BYTES = 1_000_000_000  # of the zip, and of the database in it
MOST_BYTES_BESIDE = MOST_BYTES_OF_ANY_FILE  # of each other file


class Versioned(Struct):
    format: int


class Manifest(Versioned):
    tableside: str  # the version that made it
    made: str  # by the Pi's clock, which may be wrong
    files: list[str]
    deck_name: str | None = None


class Counts(Struct, frozen=True):
    games: int
    decks: int
    stickers: int

    def __str__(self) -> str:
        counts = {"game": self.games, "deck": self.decks, "sticker": self.stickers}
        return listed([counted(count, noun) for noun, count in counts.items()])
