"""Set-up > Phones on the panel: how to join and pair, freeing a seat, unpairing everybody."""

from devices.inputs import Button, Input, Press
from engine.events import Event
from engine.view import Menu, Option, Text, View
from tableside.core.scene import QUIET, Feedback
from tableside.core.setup_task import SetupTask
from tableside.frontends.web.invitation import Invitation
from tableside.tools.wifi.hotspot import Hotspot
from tableside.tools.wifi.keeper import Status

LABEL = "Phones"
NO_NETWORK = "No network yet"


class _Done(Event, frozen=True):
    pass


class _Joined(Event, frozen=True):
    pass


class _Show(Event, frozen=True):
    host: str


class _Free(Event, frozen=True):
    seat: str


class _UnpairAll(Event, frozen=True):
    pass


class _NewPassword(Event, frozen=True):
    pass


def how_to_pair(invitation: Invitation) -> tuple[Text, ...]:
    """For a notice, which is gone too soon to copy a password from."""
    if invitation.hotspot:
        return "Hotspot is on", ("See Set-up > Phones", "Set-up > Phones")
    return () if invitation.offline else _address_and_code(invitation)


class PhonesTask(SetupTask):
    def __init__(self, invitation: Invitation) -> None:
        self._invitation = invitation
        self._joined: Hotspot | None = None  # whose password has been shown
        invitation.renew_if_spent()
        self._shown = self.view()

    def view(self) -> View:
        invitation, more = self._invitation, self._more()
        done = Option("Done", _Done())
        if invitation.offline:
            return View(
                news=_outlook(invitation.wifi.status) if invitation.wifi else (),
                prompt=NO_NETWORK,
                controls=("OK=done Turn=more", "OK=done"),
                options=(done, *more),
                preselected=True,
                explanation="The address is shown here as soon as the table is on a network.",
            )
        if (hotspot := invitation.hotspot) and hotspot != self._joined:
            return View(
                news=(hotspot.name, (f"Password {hotspot.password}", f"Key {hotspot.password}")),
                prompt="Join this Wi-Fi",
                controls=("OK=next Turn=more", "OK=next"),
                options=(Option("Next", _Joined()), *more),
                preselected=True,
                explanation="This is the table's own Wi-Fi. Join it on a phone, and push the knob.",
            )
        return View(
            news=_address_and_code(invitation),
            prompt="Open it on a phone",
            controls="OK=done Turn=more",
            options=(done, *more),
            preselected=True,
            explanation="Open the address in a browser on the same network, and type the code.",
        )

    def take(self, given: Input | Event) -> Feedback | None:
        invitation = self._invitation
        match given:
            case _Joined():
                self._joined = invitation.hotspot
                return Feedback()
            case _Show(host):
                invitation.chosen = host
                return Feedback()
            case _Free(seat):
                invitation.pairings.free(seat)
                invitation.pairings.save()
                return Feedback(notice=(f"{seat} has no phone",))
            case _UnpairAll():
                invitation.unpair_everybody()
                invitation.pairings.save()
                return Feedback(notice=("Everybody unpaired",))
            case _NewPassword() if invitation.wifi:
                invitation.wifi.change_password()
                return Feedback(notice=("Password changed",))
        self.done = True
        return QUIET if means_go_back(given) or isinstance(given, _Done) else None

    def poll(self) -> Feedback | None:
        """The network may change while it is on show."""
        was, self._shown = self._shown, self.view()
        return None if was == self._shown else QUIET

    def _more(self) -> list[Option]:
        invitation = self._invitation
        others = (host for host in invitation.hosts if host != invitation.host)
        options = [Option(host, _Show(host)) for host in others]
        if seats := invitation.pairings.taken:
            frees = tuple(Option(seat, _Free(seat)) for seat in seats)
            options.append(Option("Free a seat", Menu("Free whose seat?", frees)))
        options.append(Option("Unpair everybody", _sure("Unpair every phone?", _UnpairAll())))
        if invitation.hotspot:
            options.append(Option("New password", _sure("Make all rejoin?", _NewPassword())))
        return options


def means_go_back(given: Input | Event) -> bool:
    """Pass and Undo mean "go back" here. Any other input was meant for the game."""
    return given in (Press(Button.PASS), Press(Button.UNDO))


def _address_and_code(invitation: Invitation) -> tuple[Text, Text]:
    address = invitation.url.removeprefix("http://")
    broken = "\n:".join(address.rsplit(":", 1))  # never in the middle of a number
    return (invitation.url, address, broken), f"Code {invitation.codes.spaced}"


def _outlook(status: Status) -> tuple[Text, ...]:
    if status.trouble:
        return (status.trouble,)
    return (("Hotspot starts soon", "Hotspot soon") if status.may_host else "Hotspot is off",)


def _sure(question: str, then: Event) -> Menu:
    return Menu(question, (Option("No", _Done()), Option("Yes", then)))
