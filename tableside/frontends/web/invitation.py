"""How a new browser gets in: the Wi-Fi, the address and the codes. And shutting them all out."""

import io
import logging
import zlib
from typing import Any

import segno
from starlette.responses import Response

from tableside.frontends.web.address import EVERY_INTERFACE, Address, is_loopback
from tableside.frontends.web.codes import Codes
from tableside.frontends.web.guard import PAIRING_PATH
from tableside.frontends.web.network import hosts_of
from tableside.frontends.web.pairings import Pairings
from tableside.tools.wifi.hotspot import ADDRESS, Hotspot
from tableside.tools.wifi.keeper import Keeper

log = logging.getLogger(__name__)


class Invitation:
    def __init__(self, address: Address, pairings: Pairings, wifi: Keeper | None = None) -> None:
        self.address = address
        self.pairings = pairings
        self.wifi = wifi
        self.codes = Codes()
        self.hosts = hosts_of(address)  # the likeliest first
        self.chosen = ""  # the one that somebody picked on the knob

    @property
    def host(self) -> str:
        hosts = self.hosts
        return self.chosen if self.chosen in hosts else hosts[0]

    @property
    def url(self) -> str:
        return f"http://{self.address._replace(host=self.host)}"

    @property
    def reachable(self) -> bool:
        """Whether the address is of any use to a phone."""
        return not is_loopback(self.host)

    @property
    def offline(self) -> bool:
        """Phones would be let in, but the machine is on no network."""
        return self.address.host in EVERY_INTERFACE and not self.reachable

    @property
    def hotspot(self) -> Hotspot | None:
        """The Wi-Fi that a phone must join for this address, if that is the table's own."""
        return self.wifi.hotspot if self.wifi and self.host == ADDRESS else None

    @property
    def link(self) -> str:
        return f"{self.url}{PAIRING_PATH}#{self.codes.key}"

    def look_up_hosts(self) -> bool:
        """Returns whether the address to show has changed."""
        shown, hosts = self.host, hosts_of(self.address)
        if hosts[0] != self.hosts[0]:
            self.chosen = ""
        self.hosts = hosts
        return self.host != shown

    def for_pages(self) -> dict[str, Any]:
        """A picture's address changes with the picture, so that pages fetch it again."""
        hotspot = self.hotspot
        wifi = hotspot and {
            "name": hotspot.name,
            "password": hotspot.password,
            "picture": f"/ui/wifi/qr.svg?{zlib.crc32(hotspot.name.encode())}",
        }
        return {
            "url": self.url,
            "reachable": self.reachable,
            "offline": self.offline,
            "picture": f"/ui/qr.svg?{zlib.crc32(self.link.encode())}",
            "wifi": wifi,
        }

    def log_code(self) -> None:
        log.info("The web pages are at %s and the pairing code is %s", self.url, self.codes.spaced)

    def renew_if_spent(self) -> None:
        self.codes.change_if_spent()
        self.log_code()

    def unpair_everybody(self) -> None:
        self.codes.change_both()
        self.pairings.forget_all()
        self.log_code()


def qr_picture(text: str) -> Response:
    picture = io.BytesIO()
    code = segno.make(text, error="m", micro=False)
    code.save(picture, kind="svg", border=3, dark="#1d0b2b", light="#fff", unit="px")
    return Response(picture.getvalue(), media_type="image/svg+xml")
