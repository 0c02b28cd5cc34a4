"""The real mpremote, on a model of the Pico's REPL."""

import pytest

from devices.box.magnet.pico_model import PicoModel
from devices.running import Threads
from tableside.app.parts import magnet_box_at
from tableside.errors import UserError
from tableside.tools.box import flashing


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    monkeypatch.setattr(flashing, "_REBOOT_SECONDS", 0.2)
    running = []

    def start():
        pico = PicoModel(tmp_path)
        running.append(Threads([pico]))
        running[-1].start()
        return pico

    yield start
    for threads in running:
        threads.stop()


@pytest.mark.slow
def test_flashing_twice_keeps_the_picos_own_program_and_gets_past_the_watchdog(plug_in, tmp_path):
    (tmp_path / "main.py").write_text("print('blink')")
    pico = plug_in()
    flashing.flash(lambda: pico.port, magnet_box_at)
    assert pico.box.watchdog_armed
    folder = tmp_path / "firmware_bridge" / "firmware"
    (folder / "box.py").write_text("an older release")
    flashing.flash(lambda: pico.port, magnet_box_at)

    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
        path.name: path.read_bytes() for path in flashing.FIRMWARE
    }
    assert (tmp_path / "main.py").read_bytes() == (folder / "main.py").read_bytes()
    assert [path.read_text() for path in tmp_path.glob("*.old")] == ["print('blink')"]


def test_a_copy_that_fails_says_what_to_do(plug_in, tmp_path):
    (tmp_path / "firmware_bridge").touch()
    pico = plug_in()
    with pytest.raises(UserError, match=r"mpremote failed.*box flash` again"):
        flashing.flash(lambda: pico.port, magnet_box_at)
