"""One zip with all that an owner would miss: games, decks, stickers, settings and calibration."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Home(NamedTuple):
    """Where a table keeps those things."""

    folder: Path
    settings_file: Path  # it need not exist
    deck_file: Path | None  # the one that the settings name
    restart: Callable[[], None] = lambda: None  # of the service, if it is running
    restored: bool = False  # as the service started
