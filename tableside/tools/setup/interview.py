"""Asking which parts there are, and testing each. A part is driven only once it is chosen."""

from collections.abc import Callable, Sequence
from typing import Protocol

from devices.checks import Check, Status
from devices.inputs import Part
from devices.registry import driver_spec
from devices.settings import PartSettings
from tableside.errors import UserError
from tableside.tools.doctor.report import details_of
from tableside.tools.setup.choices import Choice, Sign

Chosen = dict[Part, PartSettings | None]  # None leaves the part out

# The display comes before the parts whose tests ask for a press.
PARTS = {
    Part.LCD: ("Display", "None: use the terminal or the Pi's own screen"),
    Part.READER: ("Card reader", "None: pick each card from a list"),
    Part.CONTROLS: ("Controls", "None: use the keyboard"),
    Part.LEDS: ("LED matrix", "None"),
    Part.BUZZER: ("Buzzer", "None"),
    Part.BOX: ("Dice box", "None: roll any die, and enter its face"),
    Part.VOICE: ("Voice", "None"),
}
_LIKELY = (Sign.SET, Sign.PLUGGED_IN, Sign.ANSWERS)
_TYPES_ANYWAY = "In a terminal, `tableside serve` hears it even if you choose None."


class Builder(Protocol):
    def tell(self, *lines: str) -> None: ...

    def agrees(self, question: str, usual: bool) -> bool: ...

    def picks(self, highest: int, usual: int | None) -> int:
        """A number from 0."""


class Interview:
    def __init__(
        self,
        choices_for: Callable[[Part], list[Choice]],
        test: Callable[[Part, PartSettings], Sequence[Check]],
        width: int,
    ) -> None:
        self.chosen: Chosen = {}
        self.failed: list[Part] = []
        self._choices_for, self._test, self._width = choices_for, test, width

    def ask(self, builder: Builder) -> None:
        on_the_header = [c for part in PARTS for c in self._choices_for(part) if c.wired]
        wired = bool(on_the_header) and builder.agrees(
            "Have you wired anything to the Pi's pins?",
            any(choice.sign in _LIKELY for choice in on_the_header),
        )
        for part in PARTS:
            while not self._settle(part, builder, wired):
                pass

    def take_what_is_certain(self, tell: Callable[[str], None]) -> None:
        """With nobody to ask, only what the settings name or USB vouches for is touched."""
        for part, (title, _) in PARTS.items():
            certain = (c for c in self._choices_for(part) if c.sign in (Sign.SET, Sign.PLUGGED_IN))
            if choice := next(certain, None):
                tell(f"{title}: {choice}")
                if not self._passes(part, choice, tell):
                    self.failed.append(part)
                    del self.chosen[part]

    def _settle(self, part: Part, builder: Builder, wired: bool) -> bool:
        """False to ask again."""
        title, none = PARTS[part]
        choices = [choice for choice in self._choices_for(part) if wired or not choice.wired]
        self.chosen[part] = None
        if not choices:
            return True
        listed = (f"  {number}  {choice}" for number, choice in enumerate(choices, 1))
        builder.tell("", title, *listed, f"  0  {none}")
        # Nothing shows whether most wired parts are there, and Enter must not leave one out.
        unknown = None if any(choice.wired for choice in choices) else 0
        number = builder.picks(len(choices), 1 if choices[0].sign in _LIKELY else unknown)
        if not number:
            return True
        if self._passes(part, choice := choices[number - 1], builder.tell):
            return True
        if driver_spec(part, choice.settings.driver).types:
            builder.tell(_TYPES_ANYWAY)
        kept = builder.agrees("Keep it all the same? If not, you can try or choose again.", False)
        if kept:
            self.failed.append(part)
        return kept

    def _passes(self, part: Part, choice: Choice, tell: Callable[[str], None]) -> bool:
        self.chosen[part] = choice.settings
        checks = self._test(part, choice.settings)
        if busy := next((check for check in checks if check.status is Status.BUSY), None):
            raise UserError(f"{busy.found}, so nothing was written. Stop it, and run this again.")
        worth_saying = [
            c for c in checks if c.name == part or c.status in (Status.FAIL, Status.WARN)
        ]
        tell("\n".join(details_of(worth_saying, self._width)))
        return not any(check.status is Status.FAIL and check.name != "power" for check in checks)
