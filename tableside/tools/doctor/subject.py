"""What the doctor examines: this computer and its parts, or a simulation of them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from devices.board import Board
from devices.clock import Clock
from devices.driver import Driver
from devices.inputs import Part
from devices.running import Runner
from tableside.settings import Settings
from tableside.tools.doctor.host import Host


@dataclass(frozen=True)
class Subject:
    settings: Settings
    host: Host
    power_flags: Callable[[], int | None]
    board: Board
    folder: Path
    clock: Clock
    run: Callable[[Sequence[Driver]], Runner]
    models: Mapping[Part, object] = field(default_factory=dict)  # only simulated parts have them
    once_started: Callable[[], object] = lambda: None  # brings on faults that only then show
