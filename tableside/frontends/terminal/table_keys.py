"""A terminal's keys as the real table's controls, and a reader that types among them."""

import math
from collections.abc import Callable

from devices.clock import Clock
from devices.controls.keypad_layout import TYPED
from devices.inputs import Button, Emit, HelpKey, Input, KnobTurn, Press, Tap
from devices.lcd.charset import transliterate
from devices.reader.numbers import uid_of_typed
from devices.reader.presence import AWAY_SECONDS
from engine.view import Die
from tableside.core.name_menus import is_spelling
from tableside.core.scene import Scene

PAUSE_SECONDS = 0.12  # no reader waits this long inside a number
FEWEST_FROM_A_READER = 6  # no finger types so many with no such pause

_COMMANDS: dict[str, Input] = {
    **dict.fromkeys(("left", "up"), KnobTurn(-1)),
    **dict.fromkeys(("right", "down"), KnobTurn(1)),
    "enter": Press(Button.OK),
    "p": Press(Button.PASS),
    "r": Press(Button.REVEAL),
    "u": Press(Button.UNDO),
    "y": Press(Button.REDO),
    "m": Press(Button.MENU),
    "h": HelpKey(),
    "?": HelpKey(),
}
BACKSPACE = "\x7f"


class TableKeys:
    """A key that could begin a sticker's number is held back until the typing pauses.

    `scene` gives the table as it is after every input so far.
    """

    def __init__(
        self, clock: Clock, emit: Emit, scene: Callable[[], Scene], quit: Callable[[], None] | None
    ) -> None:
        self._clock, self._emit, self._scene, self._quit = clock, emit, scene, quit
        self._held: list[str] = []
        self._number = ""  # the digits that led to where the knob points
        self._last_tap = ("", -math.inf)

    @property
    def waiting(self) -> bool:
        """If so, call `pause` once no key has come for PAUSE_SECONDS."""
        return bool(self._held)

    def press(self, key: str) -> None:
        key = " " if key == "space" else key.lower()
        if len(key) == 1 and (self._held or not self._is_at_once(key)):
            self._held.append(key)
            return
        ends_a_number = key in ("enter", "tab") and len(self._held) >= FEWEST_FROM_A_READER
        self.pause()
        if not ends_a_number:
            self._take(key)

    def pause(self) -> None:
        held, self._held = self._held, []
        if len(held) < FEWEST_FROM_A_READER:
            for key in held:
                self._take(key)
        elif len({*held}) > 1 and (uid := uid_of_typed("".join(held))):
            self._tap(uid)

    def _is_at_once(self, key: str) -> bool:
        is_a_command = key in (*_COMMANDS, "q", BACKSPACE)
        return is_a_command or (key.isalpha() and is_spelling(self._scene().view))

    def _take(self, key: str) -> None:
        scene, before, self._number = self._scene(), self._number, ""
        view = scene.view
        if len(key) == 1 and key.isalpha() and is_spelling(view):
            if self._turn_to(transliterate(key).upper(), scene):
                self._emit(Press(Button.OK))
        elif key.isdecimal() and view.listed and view.die is not Die.ASKED:
            self._number = next((n for n in (before + key, key) if self._turn_to(n, scene)), "")
            if not self._number and key in TYPED:
                self._emit(TYPED[key])
        elif key == "escape" and scene.moment and view is not scene.moment.view:
            self._emit(Press(Button.MENU))  # which closes whatever is open
        elif key == "q" and self._quit:
            self._quit()
        elif given := _COMMANDS.get(key) or TYPED.get(key):
            self._emit(given)

    def _turn_to(self, label: str, scene: Scene) -> bool:
        """Returns whether the knob's list has it."""
        labels = [option.label.removeprefix("+") for option in scene.view.options]
        if label not in labels:
            return False
        if scene.position is None:
            self._emit(KnobTurn(0))  # from no option, a click lands on the first
        self._emit(KnobTurn(labels.index(label) - (scene.position or 0)))
        return True

    def _tap(self, uid: str) -> None:
        """Some readers type a resting card over and over."""
        (last, at), now = self._last_tap, self._clock.now()
        self._last_tap = (uid, now)
        if (away := now - at if uid == last else math.inf) >= AWAY_SECONDS:
            self._emit(Tap(uid, away))
