"""The two secrets that pair a browser: a code to type, and a long key in the QR code."""

import math
import secrets
import threading
import time
from collections import defaultdict
from collections.abc import Callable

from starlette.exceptions import HTTPException

DIGITS = 6
GUESSES_A_MINUTE = 5  # from one address
GUESSES_FROM_ONE_ADDRESS = 20  # at one code; too few to shut the others out
GUESSES_FROM_EVERYBODY = 100

_FRESH_CODE = "For a new code, hold the knob and choose Set-up, then Phones. Or scan the QR code."


class Codes:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._lock = threading.Lock()  # the panel changes codes from the service's thread
        self.change_both()

    @property
    def spaced(self) -> str:
        return f"{self.code[:3]} {self.code[3:]}"

    def change_both(self) -> None:
        with self._lock:
            self.key = secrets.token_urlsafe(16)
            self._change_code()

    def change_if_spent(self) -> None:
        """Replace a code that has shut anybody out, so that they may try again."""
        with self._lock:
            if any(map(self._shut_out, self._misses)):
                self._change_code()

    def check_key(self, key: str) -> None:
        """It is too long to guess, so no amount of guessing locks it."""
        if not _same(key, self.key):
            raise HTTPException(401, "That QR code is out of date. Scan it again.")

    def check_code(self, code: str, address: str) -> None:
        with self._lock:
            if self._shut_out(address):
                raise HTTPException(429, f"Too many wrong codes. {_FRESH_CODE}")
            misses = self._misses[address]
            if len(misses) >= GUESSES_A_MINUTE:
                wait = math.ceil(misses[-GUESSES_A_MINUTE] + 60 - self._now())
                if wait > 0:
                    message = f"Too many wrong codes. Try again in {wait} s."
                    raise HTTPException(429, message, {"Retry-After": str(wait)})
            if not _same("".join(code.split()), self.code):
                misses.append(self._now())
                raise HTTPException(401, "That is not the code. Look at the table's display.")

    def _shut_out(self, address: str) -> bool:
        return (
            len(self._misses.get(address, ())) >= GUESSES_FROM_ONE_ADDRESS
            or sum(map(len, self._misses.values())) >= GUESSES_FROM_EVERYBODY
        )

    def _change_code(self) -> None:
        self.code = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
        self._misses: dict[str, list[float]] = defaultdict(list)


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
