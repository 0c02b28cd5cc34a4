"""The paired browsers and their seats, kept in the data folder."""

import hashlib
import logging
import secrets
import threading
from pathlib import Path

import msgspec
from msgspec import Struct

from tableside.storage.files import replace_file

log = logging.getLogger(__name__)

FORMAT_VERSION = 1
MOST_PAIRINGS = 100


class _Versioned(Struct):
    version: int


class _Stored(_Versioned):
    seats: dict[str, str | None]  # by the SHA-256 of each browser's token, oldest first
    games: dict[str, int] = {}  # the game in which each last said that its seat is its owner's


class Pairings:
    """A browser is known by its token's hash. Safe from any thread, and only `save` waits."""

    def __init__(self, folder: Path | None) -> None:
        self._path = folder and folder / "phones.json"
        self._lock = threading.Lock()
        self._saving = threading.Lock()
        stored = self._load()
        self._seats = self._saved = stored.seats  # replaced whole, never changed in place
        self._games = stored.games
        self._failing = False

    def __len__(self) -> int:
        return len(self._seats)

    def __contains__(self, browser: str) -> bool:
        return browser in self._seats

    @property
    def unsaved(self) -> bool:
        return self._path is not None and self._seats is not self._saved

    @property
    def taken(self) -> list[str]:
        return [seat for seat in self._seats.values() if seat]

    def seat_of(self, browser: str) -> str | None:
        return self._seats.get(browser)

    def phone_of(self, name: str) -> str | None:
        seats = self._seats.items()
        return next((b for b, seat in seats if seat and seat.casefold() == name.casefold()), None)

    def is_sure(self, browser: str, game: int) -> bool:
        """Between games people swap player cards, and the names go with the cards."""
        return self._games.get(browser) == game

    def add(self, instead_of: str = "") -> str:
        """A new token. A browser that pairs again keeps its seat."""
        token = secrets.token_urlsafe(32)
        with self._lock:
            seats = dict(self._seats)
            seat = seats.pop(instead_of, None)
            if len(seats) >= MOST_PAIRINGS:
                del seats[min(seats, key=lambda browser: seats[browser] is not None)]
            self._seats = {**seats, browser_of(token): seat}
        return token

    def seat(self, browser: str, name: str, game: int) -> None:
        """Whichever phone had that seat loses it."""
        with self._lock:
            if browser in self._seats:
                games = {b: g for b, g in self._games.items() if b in self._seats}
                self._games = {**games, browser: game}
                self._seats = {**self._without(name), browser: name}

    def free(self, name: str) -> None:
        with self._lock:
            self._seats = self._without(name)

    def forget_all(self) -> None:
        with self._lock:
            self._seats = {}

    def save(self) -> None:
        """If the disk fails, they work as before and stay `unsaved`, to be tried again."""
        with self._saving:
            seats = self._seats
            if self._path is None or seats is self._saved:
                return
            try:
                if seats:
                    stored = msgspec.json.encode(_Stored(FORMAT_VERSION, seats, self._games))
                    replace_file(self._path, stored, mode=0o600)
                else:
                    self._path.unlink(missing_ok=True)  # which works on a full disk too
                self._saved, self._failing = seats, False
            except OSError as error:
                if not self._failing:
                    log.warning("Pairings are not being saved: %s. Check the disk.", error)
                self._failing = True

    def _without(self, name: str) -> dict[str, str | None]:
        return {
            browser: None if seat and seat.casefold() == name.casefold() else seat
            for browser, seat in self._seats.items()
        }

    def _load(self) -> _Stored:
        if self._path is None:
            return _Stored(FORMAT_VERSION, {})
        try:
            data = self._path.read_bytes()
            if msgspec.json.decode(data, type=_Versioned).version <= FORMAT_VERSION:
                return msgspec.json.decode(data, type=_Stored)
            log.warning("%s is from a newer Tableside. Pairings last until a restart.", self._path)
            self._path = None
        except FileNotFoundError:
            pass
        except (OSError, ValueError) as error:
            log.warning("%s cannot be read (%s). Pair the phones again.", self._path, error)
        return _Stored(FORMAT_VERSION, {})


def browser_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
