"""Single key presses from a terminal, which is left as it was found."""

import os
import re
import select
import signal
import socket
import termios
import tty
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from devices.driver import Wakeup

_KEYBOARD = 0
_KEY = re.compile(r"\x1b(?:\[\[?[0-?]*[ -/]*[@-~]|O.|[^\x1b])?|.", re.DOTALL)
_NAMES = {
    " ": "space",
    "\t": "tab",
    "\n": "enter",
    "\r": "enter",
    "\x1b": "escape",
    "\x04": "q",
    **{
        f"\x1b{lead}{letter}": name
        for lead in "[O"
        for letter, name in zip("ABCD", ("up", "down", "right", "left"), strict=True)
    },
}
_LOCAL_MODES, _CONTROL_CHARACTERS = 3, 6  # their places in termios' list of attributes


@contextmanager
def single_keys() -> Iterator[None]:
    """A signal that ends the program also puts the terminal back."""
    endings = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
    handlers = {number: signal.signal(number, _leave) for number in endings}
    try:
        with unbuffered_keys():
            yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


@contextmanager
def unbuffered_keys(interrupts: bool = True) -> Iterator[None]:
    """`interrupts` is whether Ctrl-C and its like send their signals."""
    found = termios.tcgetattr(_KEYBOARD)
    try:
        tty.setcbreak(_KEYBOARD)
        attributes = termios.tcgetattr(_KEYBOARD)
        # Ctrl-Z would leave the shell on our screen, and Ctrl-S would seem to hang the game.
        disabled = bytes([os.fpathconf(_KEYBOARD, "PC_VDISABLE")])
        attributes[_CONTROL_CHARACTERS][termios.VSUSP] = disabled
        attributes[_CONTROL_CHARACTERS][termios.VSTOP] = disabled
        if not interrupts:
            attributes[_LOCAL_MODES] &= ~termios.ISIG
        termios.tcsetattr(_KEYBOARD, termios.TCSANOW, attributes)
        yield
    finally:
        with suppress(termios.error):  # the terminal may be gone
            termios.tcsetattr(_KEYBOARD, termios.TCSAFLUSH, found)


class WakeupSocket(Wakeup):
    """A wake-up that `read_keys` can wait for as well, so a phone's move is taken at once."""

    def __init__(self) -> None:
        super().__init__()
        self._bell, self._button = socket.socketpair()
        self._bell.setblocking(False)
        self._button.setblocking(False)

    def set(self) -> None:
        with suppress(OSError):  # it is ringing already, or closed
            self._button.send(b"!")

    def clear(self) -> None:
        with suppress(BlockingIOError):
            self._bell.recv(4096)

    def fileno(self) -> int:
        return self._bell.fileno()

    def close(self) -> None:
        self._bell.close()
        self._button.close()


def read_keys(timeout: float | None, wakeup: WakeupSocket | None = None) -> list[str]:
    """There are none if the time runs out first. Raises EOFError once the terminal has gone."""
    watched = [_KEYBOARD, wakeup.fileno()] if wakeup else [_KEYBOARD]
    ready = select.select(watched, [], [], timeout)[0]
    if wakeup:
        wakeup.clear()
    if _KEYBOARD not in ready:
        return []
    with suppress(OSError):
        if typed := os.read(_KEYBOARD, 4096):
            return split_keys(typed.decode(errors="replace").replace("\r\n", "\n"))
    raise EOFError


def split_keys(typed: str) -> list[str]:
    """An escape sequence is one key, so that its letters are not taken for commands."""
    return [_NAMES.get(key, key) for key in _KEY.findall(typed)]


def _leave(number: int, frame: FrameType | None) -> None:
    raise SystemExit(128 + number)
