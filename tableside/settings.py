"""What the settings file can say."""

from pathlib import Path
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from devices.board import Board
from devices.clock import Clock
from devices.inputs import Emit, Part
from devices.registry import driver_names, driver_spec, usual_settings
from devices.settings import PartSettings
from devices.spec import DriverSpec
from tableside.errors import UserError


def _usual(part: Part, enabled: bool = True) -> Any:
    return field(default_factory=lambda: replace(usual_settings(part), enabled=enabled))


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    deck: str | None = None
    players: tuple[str, ...] = ()
    shutdown_command: tuple[str, ...] = ("systemctl", "poweroff")
    web: int | str | None = None
    web_names: tuple[str, ...] = ()
    rules: dict[str, Any] = {}
    reader: PartSettings = _usual(Part.READER)
    controls: PartSettings = _usual(Part.CONTROLS)
    lcd: PartSettings = _usual(Part.LCD)
    leds: PartSettings = _usual(Part.LEDS)
    buzzer: PartSettings = _usual(Part.BUZZER)
    box: PartSettings = _usual(Part.BOX)
    voice: PartSettings = _usual(Part.VOICE, enabled=False)

    @property
    def deck_file(self) -> Path | None:
        return Path(self.deck) if self.deck else None

    @property
    def house_rules(self) -> dict[str, str]:
        return {name: rule_word(value) for name, value in self.rules.items()}

    @property
    def parts(self) -> dict[Part, PartSettings]:
        return {part: getattr(self, part) for part in Part}

    def with_part(self, part: Part) -> "Settings":
        """The same, with that part switched on."""
        return replace(self, **{part.value: replace(self.parts[part], enabled=True)})

    def spec(self, part: Part) -> DriverSpec[Any, Any]:
        return driver_spec(part, self.parts[part].driver)

    def open(self, part: Part, board: Board, clock: Clock, emit: Emit) -> Any:
        """Its driver, which has the interface of its kind."""
        return self.spec(part).open(board, self.parts[part], clock, emit)


def part_with_driver(part: Part, name: object) -> PartSettings:
    """That driver's usual settings. Its name may be in any letter case."""
    names = driver_names(part)
    if not isinstance(name, str) or name.strip().casefold() not in names:
        raise UserError(f"{part} has no driver '{name!s:.60}'. Write one of: {', '.join(names)}.")
    return usual_settings(part, name.strip().casefold())


def rule_word(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return str(value)
