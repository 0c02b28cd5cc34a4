"""Backup and restore on the set-up pages."""

import io
import re
import zipfile
from types import SimpleNamespace

import pytest

from devices.inputs import Button, Press
from tableside.frontends.web import backup_routes, confirming
from tableside.storage import swapping
from tests.tableside.frontends.web.party import Client, wait_for
from tests.tableside.storage.folders import A_TURN, SAVED, stored_games

BACKUP = SAVED / "backup-1.zip"
ZIP = {"Content-Type": "application/zip"}


@pytest.fixture(autouse=True)
def a_patient_panel(monkeypatch):
    monkeypatch.setattr(backup_routes, "DOWNLOAD_SECONDS", 600)


def upload(phone, data, piece=40_000):
    for at in range(0, len(data), piece):
        sent = phone.send("POST", f"/ui/restore/piece?at={at}", data[at : at + piece], ZIP)
        assert sent.status == 200
    return phone.post("/ui/restore", {})


def answer_to(phone):
    return phone.get("/ui/answer").json["yes"]


def test_only_the_browser_that_the_panel_agreed_to_gets_the_backup(party):
    owner, guest = party.phone(), party.phone()
    assert owner.post("/ui/backup", {}).status == 200
    assert (answer_to(owner), owner.get("/ui/backup.zip").status) == (None, 403)
    assert guest.post("/ui/backup", {}).status == 409
    assert party.ask(lambda table: table.handle(Press(Button.OK))) == "Turn the knob to Yes or No"
    party.choose("Yes")
    assert (answer_to(guest), guest.get("/ui/backup.zip").status) == (False, 403)
    assert answer_to(owner) is True
    with zipfile.ZipFile(io.BytesIO(owner.get("/ui/backup.zip").body)) as packed:
        assert packed.namelist() == ["tableside-backup.json", "tableside.db"]


@pytest.mark.parametrize("no", ["No", "Pass", "silence"])
def test_without_a_yes_nothing_is_restored_or_left_behind(party, no, monkeypatch):
    phone = party.phone()
    if no == "silence":
        monkeypatch.setattr(confirming, "PATIENCE_SECONDS", 0)
    assert upload(phone, BACKUP.read_bytes()).status == 200
    if no != "silence":
        party.choose(no) if no == "No" else party.do(Press(Button.PASS))
    wait_for(lambda: answer_to(phone) is False)
    assert (list(party.folder.glob(".restore*")), party.restarts) == ([], [])


def test_a_second_file_cannot_take_the_place_of_the_one_being_asked_about(party):
    owner, guest = party.phone(), party.phone()
    said = upload(owner, BACKUP.read_bytes()).json["said"]
    assert ("383 stickers" in said[0], "settings file" in said[1]) == (True, True)
    assert upload(guest, b"PK rubbish").status == 409
    party.choose("Yes")
    assert party.restarts == [True]
    party.stop()
    swapping.finish(party.folder)
    assert len(stored_games(party.folder)) == 2
    party.start()


def test_a_bad_upload_is_refused_before_the_panel_is_asked(party, monkeypatch):
    phone, other = party.phone(), party.phone()
    assert "is damaged" in upload(phone, BACKUP.read_bytes()[:-99]).json["error"]
    assert phone.send("POST", "/ui/restore/piece?at=0", b"PK", ZIP).status == 200
    assert phone.send("POST", "/ui/restore/piece?at=9", b"PK", ZIP).status == 409
    assert other.send("POST", "/ui/restore/piece?at=2", b"PK", ZIP).status == 409
    monkeypatch.setattr(backup_routes, "free_bytes", lambda _: 1000)
    assert "Make room" in phone.send("POST", "/ui/restore/piece?at=2", b"PK", ZIP).json["error"]
    assert party.ask(lambda table: table.setup_task) is None


@pytest.mark.slow
def test_the_service_restarts_with_the_backup_and_keeps_its_phones(serve, tmp_path):
    def paired_with(served):
        served.until("pairing code")
        port, code = re.findall(r":(\d+) and the pairing code is (.*)", served.log)[-1]
        served.until("ready")
        phone = Client(SimpleNamespace(port=int(port)))
        return phone, code

    served = serve("--mock", "--web", "0")
    phone, code = paired_with(served)
    phone.pair(code)
    assert upload(phone, BACKUP.read_bytes()).status == 200
    served.do("choose Yes", until="stopped")
    again, _ = paired_with(served)
    again.token = phone.token
    assert (answer_to(again), len(again.get("/ui/games").json["games"])) == (True, 2)
    assert "damaged" not in served.log
    assert (tmp_path / "data/before-restore-1/tableside.db").exists()


@pytest.mark.slow
def test_the_page_downloads_a_backup_and_restores_it(party, screens, tmp_path):
    from playwright.sync_api import expect

    party.do(*A_TURN)
    page = screens.paired(party, "/setup#backup")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a backup").click()
        expect(page.locator("#said")).to_contain_text("knob to Yes")
        expect(page.get_by_text("Working")).to_be_hidden()  # it is the table that waits
        party.choose("Yes")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    assert file.suffix == ".zip"
    for choice, outcome in (("No", "nothing was done"), ("Yes", "is restored")):
        page.locator("input[type=file]").set_input_files(file)
        expect(page.locator("#said")).to_contain_text("holds 1 game")
        party.choose(choice)
        expect(page.locator("#said")).to_contain_text(outcome)
    assert party.restarts == [True]
