"""starts the hotspot on simulated radios, pairs a second station, and joins a house's Wi-Fi"""

import json
import re
from shlex import quote

from tests.linux.machine import expect

PACKAGES = ("curl", "iproute2", "iw", "nftables")

# Each radio but the Pi's has a network namespace. The guest has no way out of QEMU.
HOUSE, HOUSE_PASSWORD = "Zoë's $(den); <b>", ' "a\\b" --ask; `id` '
_ROUTER = f"""network={{
    ssid={HOUSE.encode().hex()}
    psk="{HOUSE_PASSWORD}"
    mode=2
    frequency=2412
    key_mgmt=WPA-PSK
    proto=RSN
    pairwise=CCMP
}}
"""
_TAKE_LEASE = """#!/bin/sh
[ "$1" = bound ] || exit 0
ip address flush "$interface"
ip address add "$ip/$mask" dev "$interface"
echo "nameserver $dns" >/etc/netns/phone/resolv.conf
"""
# The stage is mostly waiting, which is quicker with fewer parts to poll.
_NO_POLLING = "".join(f"[{part}]\nenabled = false\n" for part in ("reader", "leds", "box"))
_RIGHTS = {"network-control", "settings.modify.system", "wifi.share.protected"}


class Phone:
    def __init__(self, machine):
        self._machine = machine
        self.token = ""
        machine.write("/run/take-lease", _TAKE_LEASE)
        machine.run("chmod +x /run/take-lease && install -D /dev/null /etc/netns/phone/resolv.conf")

    def run(self, command, status=0):
        return self._machine.run(f"ip netns exec phone {command}", status)

    def join(self, name, password):
        """It insists on WPA2, and takes its address and its name server from the network."""
        self._machine.run("systemctl stop phone", status=None)
        lines = f'ssid={name.encode().hex()}\npsk="{password}"\nproto=RSN\npairwise=CCMP'
        self._machine.write("/run/phone.conf", f"network={{\n{lines}\n}}\n")
        _daemon(self._machine, "phone", "phone", "wpa_supplicant -i wlan1 -c /run/phone.conf")
        self.run("busybox udhcpc --now --quit --retries 20 -T 2 -i wlan1 -s /run/take-lease")

    def ask(self, url, body=None):
        options = f"--oauth2-bearer {self.token}" if self.token else ""
        options += "" if body is None else f" --json {quote(json.dumps(body))}"
        return json.loads(self.run(f"curl -sS --fail-with-body --max-time 30 {options} {url}"))

    def pair(self, table, site):
        """With the address and the code that the LCD shows."""
        table.see(re.escape(site.removeprefix("http://")))
        table.see(r"Code \d{3} \d{3}")
        self.token = ""
        self.token = self.ask(f"{site}/pair", {"code": table.shows(r"Code (.{7})")[1]})["token"]
        expect("revision" in self.ask(f"{site}/api/state"), "the paired phone sees no table")


def run(table):
    machine, site = table.machine, "http://192.0.2.1:8080"
    table.stock()
    table.power_on()
    _make_radios(machine)
    phone = Phone(machine)
    table.start(_NO_POLLING)
    table.see("pick a game")
    _check_rights(machine)

    table.open_menu()
    table.choose("Set-up", then="^>Cards")
    table.choose("Phones", then="Phones are off")
    table.press("ok", then="Hotspot starts soon|Join this Wi-Fi")
    _wait_for_address(table, "192.0.2.1")
    table.see("Join this Wi-Fi")
    name, password = table.shows(r"^(Tableside-\w{4}) *\nPassword (\w{11})").groups()
    phone.join(name, password)
    for check in ("connectivitycheck.gstatic.com/generate_204", "captive.apple.com", "192.0.2.1"):
        page = phone.run(f"curl -sSL -m 30 -H 'Accept: text/html' -w '%{{url_effective}}' {check}")
        found = "Type the table's code" in page and page.endswith(f"{site}/")
        expect(found, f"{check} does not lead to the pairing page")
    table.press("ok", then="Open it on a phone")
    phone.pair(table, site)
    heard = phone.ask(f"{site}/ui/wifi")["nearby"]
    expect(heard == [{"name": HOUSE, "open": False}], f"the page offers {heard}")

    _ask_to_join(table, phone, site, "not the password", then=r"not\s+accepted")
    _wait_for_address(table, "192.0.2.1")
    table.press("ok", then="pick a game")
    phone.join(name, password)
    expect("password" in phone.ask(f"{site}/ui/wifi")["failure"], "the page does not say why")
    expect(not _saved_networks(machine), "a network that failed was saved")

    _ask_to_join(table, phone, site, HOUSE_PASSWORD, then=r"198\.51\.100\.\d+:8080")
    home = "http://" + table.shows(r"198\S+")[0]
    phone.join(HOUSE, HOUSE_PASSWORD)
    phone.pair(table, home)
    expect(len(_saved_networks(machine)) == 1, "the house's network was not saved")

    machine.run("systemctl stop router")
    _wait_for_address(table, "192.0.2.1")
    table.see("Join this Wi-Fi")
    machine.run("systemctl start router")
    table.press("pass", then="pick a game")
    table.open_menu()
    table.choose("Settings", then="^>Mute")
    table.choose("Hotspot: auto", then="Hotspot: off")
    _wait_for_address(table, "198.51.100.")

    table.check_service()
    log = table.log()
    told = [secret for secret in (name, password, "$(den)", "--ask") if secret in log]
    expect(not told, f"the service logged {told}")
    machine.run("! grep -rqaF -e '--ask' /var/lib/tableside")
    machine.run(f"! journalctl --all | grep -aF -e '--ask' -e {password}")


def _ask_to_join(table, phone, site, password, then):
    with table.act("a phone asks to join the house's Wi-Fi", then=r"Move to this Wi-Fi\?"):
        phone.ask(f"{site}/ui/wifi/join", {"name": HOUSE, "password": password})
    table.choose("Yes", then)


def _wait_for_address(table, address):
    """In the guest's own time, since it may take longer than the bench waits for the LCD."""
    waiting = f"until ip address show wlan0 | grep -F 'inet {address}'; do sleep 1; done"
    table.machine.run(f"timeout 150 sh -c {quote(waiting)}")


def _make_radios(machine):
    machine.run("modprobe mac80211_hwsim radios=3 && udevadm settle")
    for number, owner in ((1, "phone"), (2, "house")):
        machine.run(f"ip netns add {owner} && iw phy phy{number} set netns name {owner}")
    machine.write("/run/router.conf", _ROUTER)
    machine.run("ip -n house address add 198.51.100.1/24 dev wlan2")
    _daemon(machine, "router", "house", "wpa_supplicant -i wlan2 -c /run/router.conf")
    leases = "--leasefile-ro --dhcp-range 198.51.100.50,198.51.100.99"
    _daemon(machine, "leases", "house", f"dnsmasq --no-daemon --no-resolv --no-ping {leases}")
    machine.run("systemctl start NetworkManager")


def _daemon(machine, unit, namespace, command):
    service = f"[Service]\nExecStart=ip netns exec {namespace} {command}\n"
    machine.write(f"/run/systemd/system/{unit}.service", service)
    machine.run(f"systemctl start {unit}")


def _saved_networks(machine):
    return machine.run("ls /etc/NetworkManager/system-connections").splitlines()


def _check_rights(machine):
    listing = machine.run("setpriv --reuid tableside nmcli --terse general permissions")
    rights = set(re.findall(r"NetworkManager\.(.*):yes", listing))
    expect(rights == _RIGHTS, f"NetworkManager lets the service's user {rights}")
