"""`tableside setup`: what it offers, what it touches, and what it writes."""

import json
from contextlib import nullcontext
from functools import partial

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from devices.clock import SimulatedClock
from devices.inputs import Part
from devices.registry import DRIVERS, usual_settings
from devices.running import Stepper
from devices.simulated_board import SimulatedBoard
from hardware.render import HARDWARE
from tableside.app import setting_up
from tableside.app.doctor_subjects import as_plugged_in
from tableside.app.setting_up import SettingUp
from tableside.app.settings_editing import with_parts
from tableside.app.settings_file import load_written, parse_settings
from tableside.cli.main import main
from tableside.settings import Settings
from tableside.storage.lock import alone_in
from tableside.tools.doctor.host import Host
from tableside.tools.doctor.subject import Subject
from tableside.tools.setup.interview import Interview
from tests.devices.sysfs import plug_in_keyboard
from tests.tableside.frontends.terminal.terminal import Terminal

INSTALLED = (HARDWARE / "system/settings.toml").read_text()
ENTER = None


class Builder:
    """Answers with a bool, with words of a choice, or with Enter."""

    def __init__(self, answers):
        self.answers, self.heard, self._listed = list(answers), "", ()

    def tell(self, *lines):
        self.heard, self._listed = self.heard + "\n".join(lines) + "\n", lines

    def agrees(self, question, usual):
        answer = self.answers.pop(0)
        assert answer in (True, False, ENTER), question
        return usual if answer is ENTER else answer

    def picks(self, highest, usual):
        if (answer := self.answers.pop(0)) is ENTER:
            assert usual is not None, self._listed
            return usual
        return int(next(line for line in self._listed[2:] if answer in line).split()[0])


class Bench:
    """A computer with these simulated parts on it, which notes what is opened or written to."""

    def __init__(self, folder, monkeypatch, pi, **drivers):
        wiring = {Part(kind): usual_settings(Part(kind), name) for kind, name in drivers.items()}
        self.board, self.touched = SimulatedBoard(clock := SimulatedClock(), wiring), set()
        self.folder, self.path = folder, folder / "settings.toml"

        open_part = Settings.open

        def opener(settings, part, *rest):
            self.touched.add(settings.parts[part].driver)
            return open_part(settings, part, *rest)

        host = Host("a Pi" if pi else None, "root", True, frozenset(), frozenset())
        subject = Subject(
            Settings(), host, lambda: 0, self.board, folder, clock, partial(Stepper, clock)
        )
        monkeypatch.setattr(setting_up, "real_subject", lambda *_: nullcontext(subject))
        monkeypatch.setattr(Settings, "open", opener)

    def set_up(self, *answers):
        job, self.builder = SettingUp(self.path, None), Builder(answers)
        self.interview = Interview(job.choices_for, job.test, 200)
        with job.on(self.folder, False, self.folder):
            if answers:
                self.interview.ask(self.builder)
            else:
                self.interview.take_what_is_certain(self.builder.tell)
            job.write(job.text_for(self.interview.chosen))
        assert self.builder.answers == []
        return load_written(self.path)


@pytest.fixture
def bench(tmp_path, monkeypatch):
    return partial(Bench, tmp_path, monkeypatch)


def in_use(settings):
    return {part.value: one.driver for part, one in settings.parts.items() if one.enabled}


def test_on_a_laptop_enter_takes_the_usb_reader_and_never_the_keyboard(bench, tmp_path):
    plug_in_keyboard(tmp_path, "Some Keyboard", "1234:5678")
    plug_in_keyboard(tmp_path, "USB Reader", "ffff:0035")
    laptop = bench(False, reader="keyboard")
    settings, unnamed = laptop.set_up(ENTER, ENTER, ENTER, ENTER)
    assert (settings.reader.driver, settings.reader.device) == ("keyboard", "ffff:0035")
    assert (unnamed, laptop.touched) == ({*Part} - {Part.READER}, {"keyboard"})
    assert "Some Keyboard (1234:5678) - perhaps" in laptop.builder.heard


def test_on_a_pi_it_finds_the_display_by_reading_and_leaves_out_what_is_not_there(bench):
    pi = bench(True, lcd="oled", reader="rc522")
    pi.path.write_text(INSTALLED)
    settings, _ = pi.set_up(ENTER, ENTER, "RC522", "None", "None", "None", ENTER, ENTER)
    assert in_use(settings) == {"reader": "rc522", "lcd": "oled"}
    assert pi.touched == {"rc522", "oled"}
    assert pi.path.read_text().count("\n") == INSTALLED.count("\n")
    assert pi.path.with_name("settings.toml.before-setup").read_text() == INSTALLED


def test_with_nobody_to_ask_it_writes_to_nothing_that_might_be_somebody_elses(bench, tmp_path):
    plug_in_keyboard(tmp_path, "Some Keyboard", "1234:5678")
    (tmp_path / "bus/usb-serial/devices/ttyUSB0").mkdir(parents=True)
    (pico := tmp_path / "bus/usb/devices/1-1").mkdir(parents=True)
    (pico / "idVendor").write_text("2e8a\n")
    (pico / "idProduct").write_text("0005\n")
    pi = bench(True, lcd="20x4", reader="rc522")
    pi.board.lcd.write = lambda *_: pytest.fail("it wrote to the display")
    assert pi.set_up() == (Settings(), {*Part})
    assert (pi.touched, pi.board.reader.transfers) == (set(), 0)
    pi.set_up(False, ENTER, ENTER, ENTER, ENTER)
    assert "a Pico is plugged in - perhaps" in pi.builder.heard
    assert pi.touched == set()


def test_a_part_that_fails_is_given_its_remedy_and_can_be_chosen_again_or_kept(bench):
    pi = bench(True, lcd="16x2", reader="rc522")
    pi.board.reader.unplug()
    answers = ("OLED", False, "16x2", "RC522", True, "None", "None", "None", ENTER, ENTER)
    settings, _ = pi.set_up(True, *answers)
    assert "no OLED answers at I2C address" in pi.builder.heard
    assert (in_use(settings), pi.interview.failed) == (
        {"reader": "rc522", "lcd": "16x2"},
        [Part.READER],
    )


def test_a_second_run_keeps_the_pins_and_changes_nothing(bench):
    pi = bench(True, lcd="20x4")
    pi.path.write_text('players = ["Zoë"]\n[lcd]\naddress = 0x27 # bridged\n[buzzer]\npin = 16\n')
    answers = (ENTER, ENTER, "None", "None", "None", "None", ENTER, ENTER)
    settings, _ = pi.set_up(*answers)
    first = pi.path.read_text()
    assert (settings.players, settings.buzzer.pin, settings.buzzer.enabled) == (("Zoë",), 16, False)
    assert "address = 0x27 # bridged" in first
    pi.set_up(*answers)
    assert pi.path.read_text() == first


@pytest.mark.parametrize(
    "text",
    [
        "",
        INSTALLED,
        "[lcd]\naddress = 0x26",
        "lcd.address = 0x26\nweb = 80\nlcd.i2c_bus = 1\n[rules]\nrepairs = 'off'",
        "lcd = {address = 0x26}\nreader = {enabled = false}",
        '["lcd"]\n  "driver" = "16X2"\n[reader]\n#driver = "rc522"\ndriver = "pcsc"\ndevice = "x"',
    ],
)
def test_every_driver_can_be_written_into_a_file_of_any_form(text, tmp_path):
    before = parse_settings(text, tmp_path).settings
    for part, name in DRIVERS:
        wanted = usual_settings(part, name)
        after = parse_settings(with_parts(text, {part: wanted}), tmp_path).settings
        assert after == replace(before, **{part.value: wanted})


def setup(*arguments):
    return CliRunner().invoke(main, ["setup", *map(str, arguments)], catch_exceptions=False)


def test_it_stops_and_writes_nothing_for_a_bad_file_a_running_table_or_no_terminal(tmp_path):
    (path := tmp_path / "settings.toml").write_text("[lcd]\nadress = 1")
    refused = {"there is no setting 'adress'": setup("--yes", "--settings", path)}
    with alone_in(tmp_path):
        refused["Stop that one first"] = setup("--yes", "--data", tmp_path)
    refused["add --yes"] = setup()
    for words, result in refused.items():
        assert (result.exit_code, words in result.stderr) == (2, True)
    assert list(tmp_path.rglob("*.toml*")) == [path]


def test_a_dry_run_prints_the_file_and_a_failure_is_status_1(tmp_path):
    (path := tmp_path / "settings.toml").write_text(text := "[lcd]\naddress = 0x26\n")
    result = setup("--yes", "--mock", "--settings", path)
    assert (result.exit_code, result.stdout) == (0, text + 'driver = "20x4"\n')
    assert path.read_text() == text
    path.write_text(f"[box]\nport = {json.dumps(str(tmp_path / 'none'))}\n")
    assert setup("--yes", "--settings", path).exit_code == 1


def test_the_doctor_takes_a_laptop_with_a_usb_reader_for_a_whole_table(tmp_path):
    assert as_plugged_in(load_written(None), (), tmp_path) == Settings()
    plug_in_keyboard(tmp_path, "USB Reader", "ffff:0035")
    assert in_use(as_plugged_in(load_written(None), (), tmp_path)) == {"reader": "keyboard"}
    assert "box" in in_use(as_plugged_in(load_written(None), ("box",), tmp_path))


@pytest.mark.slow
def test_it_is_answered_in_a_terminal_and_ctrl_c_writes_nothing(tmp_path):
    terminal = Terminal("--mock", "--settings", path := tmp_path / "new.toml", command="setup")
    terminal.type("", until="Have you wired anything")
    terminal.type("\n", until="Which [1]")
    terminal.type("oled\n", until="is not one of '0', '1', '2', '3'")
    terminal.type("\n", until="[y/n/skip]")
    terminal.type("y\n", until="Card reader")
    terminal.type("\x03", until="Stopped.")
    assert (terminal.process.wait(), path.exists()) == (130, False)
