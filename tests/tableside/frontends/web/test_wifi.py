"""Phones and the hotspot from the menu, and the Wi-Fi page, on a model of NetworkManager."""

import socket
from contextlib import closing

import pytest

from devices.clock import SimulatedClock
from devices.inputs import Button, Press
from engine.events import EndGame
from engine.view import fullest
from tableside.app.phones import Phones, granted_wifi
from tableside.core.commands import NewGame
from tableside.frontends.panel.fitting import Size
from tableside.frontends.panel.lcd import lcd_pages
from tableside.frontends.web import confirming, invitation, portal, upkeep
from tableside.settings import Settings
from tableside.tools.wifi.bus import Bus
from tableside.tools.wifi.keeper import Keeper
from tableside.tools.wifi.radio import Radio
from tests.tableside.frontends.web.party import Party, wait_for
from tests.tableside.frontends.web.person import TV
from tests.tableside.tools.wifi.model import AT_THE_HOUSE, NetworkManagerModel, Router

HOME = Router(b"<b>Burrow</b>", "correct horse")
JOIN = {"name": "<b>Burrow</b>", "password": HOME.password}


class Travelling(Party):
    """Its browsers come over loopback, whatever address it shows."""

    def __init__(self, folder, web=None, typed=None):
        self.clock, self._web, self._typed = SimulatedClock(), web, typed
        self.manager = NetworkManagerModel(self.clock)
        self.manager.routers = [HOME]
        super().__init__(folder, "sits")

    def start(self, seating=None):
        self.port = 0
        super().start(seating)
        self.server.stop()
        self.wifi = Keeper(Radio(Bus(self.manager.connect)), self.folder, self.clock)
        settings = Settings(web=self._web)
        self.phones = Phones(self.loop, self.clock, settings, self.folder, self._typed, self.wifi)
        self.phones.open()
        self.wait(1)

    def stop(self):
        self.phones.stop_serving()
        super().stop()

    def wait(self, seconds):
        end = self.clock.now() + seconds
        while self.clock.now() < end:
            self.clock.sleep(min(self.phones.step(), end - self.clock.now() + 0.001))
        if self.phones.server:
            self.server = self.phones.server
            self.port = int(self.server.url.rpartition(":")[2])
            self.url = f"http://127.0.0.1:{self.port}"

    def change(self, *labels):
        self.do(Press(Button.MENU))
        self.choose("Settings", *labels)
        self.do(Press(Button.MENU))

    def rows(self, size=Size()):  # noqa: B008 - a tuple
        pages = lcd_pages(self.scene, size)
        return [row.rstrip() for frame, _ in (*pages.once, *pages.then) for row in frame]

    def see(self, row):
        wait_for(lambda: row in self.rows())


@pytest.fixture
def travel(tmp_path, monkeypatch):
    parties = []
    monkeypatch.setattr("ifaddr.get_adapters", lambda: parties[-1].manager.adapters())
    monkeypatch.setattr("tableside.app.phones.USUAL_PORT", 0)
    monkeypatch.setattr(upkeep, "ROUND_SECONDS", 0.02)
    monkeypatch.setattr(portal, "ADDRESS", "127.0.0.2")

    def travel(**how):
        parties.append(party := Travelling.__new__(Travelling))
        party.__init__(tmp_path, **how)
        return party

    yield travel
    for party in parties:
        party.stop()


@pytest.fixture
def away(travel):
    party = travel(web="0.0.0.0:0")
    party.wait(20)
    party.see("Hotspot is on")
    return party


def test_no_wi_fi_is_touched_unless_the_installer_has_granted_it(tmp_path, monkeypatch):
    monkeypatch.delenv("TABLESIDE_WIFI", raising=False)
    assert granted_wifi(tmp_path, SimulatedClock()) is None


def test_a_new_table_gets_from_no_phones_to_a_paired_one_with_the_knob_alone(travel):
    party = travel()
    party.wait(100)
    assert (party.phones.server, party.manager.hotspots_started) == (None, 0)
    party.open_phones()
    party.see("Phones are off")
    party.do(Press(Button.OK))
    party.wait(1)
    party.see("Hotspot starts soon")
    party.wait(20)
    hotspot = party.wifi.hotspot
    party.see("Join this Wi-Fi")
    assert party.rows()[:2] == [hotspot.name, f"Password {hotspot.password}"]
    assert {hotspot.name, f"Key {hotspot.password}"} < {*party.rows(Size(16, 2))}
    party.do(Press(Button.OK))
    assert party.rows()[:2] == [f"192.0.2.1:{party.port}", f"Code {party.server.code}"]
    assert party.phone().view["table"]["invite"]["wifi"]["password"] == hotspot.password
    party.restart()
    assert party.phones.server


def test_switching_phones_off_closes_the_port_and_ends_the_hotspot_for_good(away):
    away.change("Phones: on")
    away.wait(5)
    assert not away.manager.hosting
    with pytest.raises(ConnectionRefusedError):
        away.stranger().get("/pair")
    away.restart()
    assert away.phones.server is None
    away.open_phones()
    away.see("Phones are off")


def test_the_flag_wins_over_the_menu_at_the_start(travel):
    party = travel(typed="0.0.0.0:0")
    party.change("Phones: on")
    party.restart()
    assert party.phones.server


def test_pages_for_this_machine_alone_start_no_hotspot_until_phones_are_on(travel):
    party = travel(web=0)
    party.wait(100)
    assert (party.stranger().get("/pair").status, party.manager.hosting) == (200, False)
    party.change("Phones: off")
    party.wait(20)
    assert party.manager.hosting


def test_a_port_that_is_taken_is_named_on_the_panel_and_can_be_tried_again(travel):
    with closing(socket.create_server(("127.0.0.1", 0))) as other:
        party = travel(web=f"0.0.0.0:{other.getsockname()[1]}")
    party.open_phones()
    assert "Another program has that port" in fullest(party.scene.view.news[0])
    party.do(Press(Button.OK))
    party.wait(1)
    party.see("No network yet")


def test_the_panel_says_why_there_is_no_network(away):
    away.change("Hotspot: auto")
    away.wait(10)
    away.open_phones()
    away.see("Hotspot is off")
    away.do(Press(Button.PASS))
    away.manager.radio_on = False
    away.change("Hotspot: off")
    away.wait(10)
    away.open_phones()
    assert "raspi-config" in " ".join(away.rows())


def test_stepping_past_a_mode_does_not_act_on_it(away):
    away.change("Hotspot: auto")
    away.wait(2)
    away.change("Hotspot: off")
    away.wait(10)
    assert (away.manager.hosting, away.manager.hotspots_started) == (True, 1)


def test_the_knob_steps_through_the_addresses_and_the_tv_follows(away):
    phone, away.manager.cable = away.phone(), True
    away.open_phones()
    wait_for(lambda: "10.42.0.1" in [option.label for option in away.scene.view.options])
    away.choose("10.42.0.1")
    assert f"10.42.0.1:{away.port}" in away.rows()
    invite = phone.view["table"]["invite"]
    assert (invite["url"], invite["wifi"]) == (f"http://10.42.0.1:{away.port}", None)
    away.manager.cable = False
    away.see("Join this Wi-Fi")


def test_joining_needs_a_yes_at_the_panel_which_then_shows_the_new_address(away):
    away.change("Hotspot: auto", "Hotspot: off")
    phone = away.phone()
    assert phone.post("/ui/wifi/join", JOIN).status == 200
    away.see("Move to this Wi-Fi?")
    assert away.ask(lambda table: table.handle(Press(Button.OK))) == "Turn the knob to Yes or No"
    away.wait(10)
    assert (away.manager.hosting, phone.get("/ui/answer").json["yes"]) == (True, None)
    away.choose("Yes")
    assert phone.post("/ui/wifi/join", JOIN).status == 409
    away.wait(100)
    away.see(f"{AT_THE_HOUSE}:{away.port}")
    assert away.manager.network == HOME.ssid
    assert away.ask(lambda table: table.current.switches["Hotspot"].value) == "auto"
    assert b"horse" not in phone.get("/ui/wifi").body
    assert not [file for file in away.folder.iterdir() if b"horse" in file.read_bytes()]

    assert phone.post("/ui/wifi/forget", {"name": "another"}).status == 404
    assert phone.post("/ui/wifi/forget", {"name": JOIN["name"]}).status == 200
    away.choose("Yes")
    away.wait(30)
    away.see("Join this Wi-Fi")


def test_no_at_the_panel_or_no_answer_changes_nothing(away, monkeypatch):
    phone = away.phone()
    phone.post("/ui/wifi/join", JOIN)
    away.choose("No")
    monkeypatch.setattr(confirming, "PATIENCE_SECONDS", 0)
    assert phone.post("/ui/wifi/join", JOIN).status == 200
    wait_for(lambda: not away.loop.table.setup_task)
    away.wait(20)
    assert (away.manager.hosting, away.manager.hotspots_started) == (True, 1)


def test_a_failure_is_told_on_the_panel_and_the_page_and_can_be_tried_again(away):
    phone = away.phone()
    phone.post("/ui/wifi/join", JOIN | {"password": "wrong horse"})
    away.choose("Yes")
    away.wait(15)
    away.see("It failed. OK")
    status = phone.get("/ui/wifi").json
    assert (status["hosting"], status["failure"]) == (True, "The password was not accepted.")
    assert phone.post("/ui/wifi/join", JOIN).status == 200


@pytest.mark.parametrize("body", [{"password": "horse"}, JOIN | {"password": "horse"}, ["horse"]])
def test_a_refusal_does_not_quote_the_password(away, body):
    answer = away.phone().post("/ui/wifi/join", body)
    assert (answer.status in (400, 422), b"horse" in answer.body) == (True, False)


def test_a_table_without_the_grant_says_so(party):
    phone = party.phone()
    assert "hardware/install" in phone.get("/ui/wifi").json["refused"]
    assert phone.post("/ui/wifi/join", JOIN).status == 409


def test_a_phone_that_checks_for_the_internet_is_sent_to_the_page(travel, monkeypatch):
    with closing(socket.create_server(("127.0.0.1", 0))) as spare:
        monkeypatch.setattr(portal, "PORT", spare.getsockname()[1])
    monkeypatch.setattr(portal, "ADDRESS", "127.0.0.1")
    party = travel(web="0.0.0.0:0")
    pages, phone = party.port, party.phone()
    assert phone.get("/api/state").status == 200
    checking = phone.get("/generate_204", {"Host": "check.invalid"})
    assert (checking.status, checking.headers["Location"]) == (302, f"{party.url}/")

    def at_the_portal():
        try:
            return phone.get("/api/state")
        except ConnectionError:
            return None

    party.port = portal.PORT
    monkeypatch.setattr(invitation, "hosts_of", lambda _: ("127.0.0.1",))
    assert wait_for(at_the_portal).headers["Location"] == f"http://127.0.0.1:{pages}/"
    monkeypatch.setattr(invitation, "hosts_of", lambda _: (AT_THE_HOUSE,))
    wait_for(lambda: not at_the_portal())


@pytest.mark.slow
def test_the_page_offers_networks_as_text_and_joins_one(away, person):
    person.opens(away, "/setup#wifi").taps(JOIN["name"])
    person.types("Password", HOME.password)
    person.finds_it_easy()
    person.taps("Join")
    person.reads("#said", "turn the table's knob to Yes")
    away.choose("No")
    person.reads("#said", "nothing was done")
    person.taps("Join")
    person.reads("#said", "Join the same network")
    away.choose("Yes")
    away.wait(15)
    person.reads("h3", f"The table is on {JOIN['name']}")
    person.reads("#said", "Join the same network")
    away.wait(5)
    person.taps(f"Forget {JOIN['name']}")
    person.sees("#said p", "Now turn the table's knob to Yes, and push it.")


@pytest.mark.slow
def test_the_tv_shows_both_codes_in_a_game_and_between_games(away, person):
    person.opens(away, "/tv", TV).sees("#invite b", "1. Wi-Fi", "2. Play")
    person.reads_it_from_afar()
    away.do(EndGame(), NewGame(rematch=False))
    person.reads("#invite small", f"Password: {away.wifi.hotspot.password}")
    person.reads_it_from_afar()
    person.until("isUncovered", "#invite img")
    loaded = "return [...document.querySelectorAll('#invite img')].filter(i => i.naturalWidth)"
    wait_for(lambda: person.engine.run(f"{loaded}.length") == 2)
