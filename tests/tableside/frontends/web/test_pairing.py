"""Getting in with the code or the QR code, and being shut out again."""

import json
import logging
import os

import pytest
from starlette.exceptions import HTTPException

from tableside.frontends.web import codes, upkeep
from tableside.frontends.web.pairings import MOST_PAIRINGS, Pairings, browser_of
from tests.tableside.frontends.web.party import wait_for

WRONG = "not it"


def status_of(guard, code, address="a"):
    try:
        guard.check_code(code, address)
    except HTTPException as error:
        return error.status_code
    return 200


def test_the_code_is_on_the_lcd_and_in_the_log_at_the_start(throw_party, caplog):
    caplog.set_level(logging.INFO)
    party = throw_party()
    wait_for(lambda: f"Code {party.server.code}" in "".join(party.lcd))
    assert f"{party.url} and the pairing code is {party.server.code}" in caplog.text


def test_the_menu_shows_the_address_and_the_code(party):
    party.open_phones()
    wanted = (party.url.removeprefix("http://"), f"Code {party.server.code}")
    wait_for(lambda: all(text in "".join(party.lcd) for text in wanted))


def test_the_code_pairs_with_or_without_its_space(party):
    for code in (party.server.code, party.server.code.replace(" ", "")):
        phone = party.stranger()
        cookie = phone.pair(code).headers["Set-Cookie"]
        assert phone.get("/api/state").status == 200
        assert {"HttpOnly", "SameSite=lax"} < set(cookie.split("; "))


def test_a_sixth_guess_in_a_minute_is_refused_even_if_it_is_right(party):
    guesser = party.stranger("127.0.0.2")
    for number in range(codes.GUESSES_A_MINUTE):
        answer = guesser.post("/pair", {"code": WRONG}, {"X-Forwarded-For": f"127.0.1.{number}"})
        assert answer.status == 401
    answer = guesser.pair(party.server.code)
    assert answer.status == 429
    assert 0 < int(answer.headers["Retry-After"]) <= 60
    assert party.stranger().pair(party.server.code).status == 200


def test_a_patient_guesser_is_shut_out_until_the_code_is_changed():
    seconds = 0.0
    guard = codes.Codes(lambda: seconds)
    for _ in range(codes.GUESSES_FROM_ONE_ADDRESS):
        seconds += 13
        assert status_of(guard, WRONG) == 401
    seconds += 3600
    assert (status_of(guard, guard.code), status_of(guard, guard.code, "b")) == (429, 200)
    guard.change_if_spent()
    assert status_of(guard, guard.code) == 200


def test_many_addresses_get_no_more_than_100_guesses_at_a_code_and_the_qr_code_still_works():
    guard = codes.Codes()
    assert [status_of(guard, WRONG, str(n)) for n in range(101)] == [401] * 100 + [429]
    assert status_of(guard, guard.code) == 429
    guard.check_key(guard.key)
    with pytest.raises(HTTPException, match="out of date"):
        guard.check_key("é")


def test_a_pairing_and_its_seat_outlast_a_restart_and_no_token_is_stored(party):
    ann = party.phone("Ann")
    party.restart()
    assert ann.state["seat"] == "Ann"
    stored = party.folder / "phones.json"
    assert json.loads(stored.read_text()) == {
        "version": 1,
        "seats": {browser_of(ann.token): "Ann"},
        "games": {browser_of(ann.token): 1},
    }
    assert stored.stat().st_mode & 0o077 == 0


def test_unpairing_everybody_ends_streams_and_changes_both_secrets(party):
    ann, key = party.phone("Ann"), party.server.invitation.codes.key
    views = ann.views()
    next(views)
    party.open_phones()
    party.choose("Unpair everybody", "Yes")
    list(views)
    assert party.stranger().post("/pair", {"key": key}).status == 401
    party.restart()
    assert ann.get("/api/state").status == 401


def test_the_oldest_browser_without_a_seat_makes_room():
    pairings = Pairings(None)
    seated, oldest = browser_of(pairings.add()), browser_of(pairings.add())
    pairings.seat(seated, "Ann", 1)
    for _ in range(MOST_PAIRINGS - 1):
        pairings.add()
    assert (len(pairings), seated in pairings, oldest in pairings) == (MOST_PAIRINGS, True, False)


@pytest.mark.parametrize("stored", [b"", b"\xff", b"[]", b'{"version": 1, "seats": 3}'])
def test_a_damaged_file_only_means_pairing_again(tmp_path, caplog, stored):
    (tmp_path / "phones.json").write_bytes(stored)
    pairings = Pairings(tmp_path)
    assert "Pair the phones again" in caplog.text
    token = pairings.add()
    pairings.save()
    assert browser_of(token) in Pairings(tmp_path)


def test_a_newer_file_is_left_alone(tmp_path):
    (tmp_path / "phones.json").write_text('{"version": 2}')
    pairings = Pairings(tmp_path)
    pairings.add()
    pairings.save()
    assert (tmp_path / "phones.json").read_text() == '{"version": 2}'


def test_a_phone_pairs_when_the_disk_takes_no_writes_and_is_saved_later(
    throw_party, caplog, monkeypatch
):
    monkeypatch.setattr(upkeep, "ROUND_SECONDS", 0.02)
    party = throw_party()
    draft = party.folder / f".phones.json.{os.getpid()}.new"
    draft.mkdir()
    assert party.phone().get("/api/state").status == 200
    assert "Pairings are not being saved" in caplog.text
    draft.rmdir()
    wait_for((party.folder / "phones.json").exists)
