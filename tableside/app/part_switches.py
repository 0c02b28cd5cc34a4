"""The menu's switch for each part, and which parts the table has ever heard from."""

from functools import partial

from devices.inputs import Part
from engine.game import Refused
from tableside.app.parts import NEEDED_FOR_THE_MENU, Parts
from tableside.core.loop import Loop
from tableside.core.part_health import PART_NAMES
from tableside.core.scene import Scene
from tableside.core.switches import Switch
from tableside.storage.preferences import Preferences

_BUILT = "built parts"
_ON, _OFF = "on", "off"


class PartSwitches:
    """Make it before the parts report to the loop, so that nobody is warned of one that is off."""

    def __init__(self, parts: Parts, loop: Loop) -> None:
        self._parts, self._loop, self._table = parts, loop, loop.table
        self._preferences = preferences = Preferences(loop.table.current.database)
        self._kept = frozenset(part for part in Part if part in (preferences.get(_BUILT) or ()))
        parts.built |= self._kept
        self._switches = {
            part: Switch(preferences, PART_NAMES[part], (_ON, _OFF), _ON) for part in Part
        }
        for part, switch in self._switches.items():
            switch.changed = partial(self._follow, part)
            if switch.value == _OFF:
                self._follow(part)
        loop.watchers.append(self._watch)

    def _follow(self, part: Part) -> None:
        switch = self._switches[part]
        if switch.value == _OFF and self._is_needed(part):
            self._switch_on(switch)
            raise Refused("The menu needs it")
        self._parts.switch(part, switch.value == _ON)
        # Behind the table's news of it, so that the matrix is dark before its driver stops.
        self._loop.emit(self._parts.follow_switches)

    def _watch(self, _scene: Scene) -> None:
        listed = self._table.current.switches
        for part, switch in self._switches.items():
            if not self._is_needed(part):
                if part in self._table.health or switch.value == _OFF:
                    listed[PART_NAMES[part]] = switch
            elif part in self._parts.off:  # it has been mended
                self._switch_on(switch)
        if (built := self._parts.built) != self._kept:
            self._kept = built
            self._loop.ask(lambda _: self._preferences.put(_BUILT, sorted(built)))

    def _is_needed(self, part: Part) -> bool:
        return part in NEEDED_FOR_THE_MENU and bool(self._table.works(part))

    def _switch_on(self, switch: Switch) -> None:
        self._loop.ask(lambda _: switch.set(_ON))
