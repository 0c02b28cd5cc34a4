"""The panel while the table changes its network: a wait, and then how it went."""

from devices.inputs import Button, Input, Press, Rattled
from engine.events import Event
from engine.view import Cue, View
from tableside.core.scene import QUIET, Feedback
from tableside.core.setup_task import SetupTask
from tableside.core.table import Table
from tableside.frontends.web.invitation import Invitation
from tableside.frontends.web.phones_task import PhonesTask, means_go_back
from tableside.tools.wifi.keeper import Keeper


class WifiTask(SetupTask):
    def __init__(self, table: Table, invitation: Invitation, wifi: Keeper, name: str) -> None:
        self._table, self._invitation, self._wifi, self._name = table, invitation, wifi, name
        self._failure = ""

    def view(self) -> View:
        if self._failure:
            return View(news=(self._failure,), prompt="It failed. OK")
        return View(news=(self._name,), prompt="Please wait", controls="Pass=play on")

    def take(self, given: Input | Event) -> Feedback | None:
        self.done = not isinstance(given, Rattled)  # play comes first
        return QUIET if means_go_back(given) or given == Press(Button.OK) else None

    def poll(self) -> Feedback | None:
        if self._failure or self._wifi.busy:
            return None
        self._failure = self._wifi.status.failure
        if self._failure:
            return Feedback((Cue.REFUSED,))
        self._invitation.look_up_hosts()
        self._table.begin(PhonesTask(self._invitation))
        return Feedback()
