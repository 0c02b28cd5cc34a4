"""`tableside report` and `tableside --version`."""

import shutil

import pytest
from click.testing import CliRunner

from tableside import __version__
from tableside.app.doctor_subjects import as_plugged_in
from tableside.cli.main import main
from tableside.frontends.web.address import parse_address
from tableside.frontends.web.invitation import Invitation
from tableside.frontends.web.pairings import Pairings
from tableside.tools.wifi.hotspot import new_hotspot
from tests.devices.sysfs import plug_in_keyboard
from tests.tableside.storage.folders import SAVED


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "settings.toml").write_text('# Wi-Fi: hunter2\nplayers = ["Sam"]\n')
    return shutil.copytree(SAVED / "folder-0.1.0", tmp_path / "data")


def run(*words):
    return CliRunner().invoke(main, [*words, "--data", "data", "--settings", "settings.toml"])


def report(folder):
    assert run("report").exit_code == 0
    return (folder.parent / "tableside-report.txt").read_text()


def test_the_version_is_printed():
    assert CliRunner().invoke(main, ["--version"]).output == f"Tableside {__version__}\n"


def test_it_has_what_a_bug_needs_and_no_secret(folder, tmp_path, caplog):
    invitation = Invitation(parse_address(8080), Pairings(None))
    with caplog.at_level("INFO"):
        invitation.log_code()
    (tmp_path / "journalctl").write_text(f'#!/bin/sh\necho "$1: {caplog.messages[0]}"\n')
    (tmp_path / "journalctl").chmod(0o755)
    password, text = new_hotspot(folder).password, report(folder)
    game = CliRunner().invoke(main, ["games", "export", "--data", "data"]).stdout
    wanted = (__version__, '["Sam"]', "stickers known: 383", "=tableside: The web pages", game)
    assert [part for part in wanted if part not in text] == []
    assert [s for s in (password, "hunter2", f"is {invitation.codes.spaced}") if s in text] == []


def test_whatever_is_broken_is_reported_and_stops_nothing(folder, tmp_path):
    report(folder)
    (folder / "tableside.db").write_text("rubbish" * 100)
    (tmp_path / "settings.toml").write_text("playrs = 1")
    text = report(folder)
    assert [s for s in ("playrs = 1", "no setting 'playrs'", "is damaged") if s not in text] == []
    assert "is not a report" in run("report", "settings.toml").output


def test_its_doctor_finds_a_laptops_usb_reader_as_the_command_does(folder, tmp_path, monkeypatch):
    plug_in_keyboard(tmp_path, "USB Reader", "ffff:0035")
    monkeypatch.setattr(as_plugged_in, "__defaults__", (tmp_path,))
    text = report(folder)
    assert ("ffff:0035" in text, "not a Raspberry Pi" in text) == (True, False)
