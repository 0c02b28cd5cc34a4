"""`box flash`: copies the firmware to the Pico with mpremote, and sees that it answers."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from devices.running import OpenAlone, Threads
from firmware_bridge import firmware
from firmware_bridge.usb import open_usb_port
from tableside.errors import UserError
from tableside.tools.box.standalone_box import StandaloneBox

FIRMWARE = sorted(Path(firmware.__file__).parent.glob("*.py"))
_FOLDER = "firmware_bridge/firmware"
_MPREMOTE_SECONDS = 90
_REBOOT_SECONDS = 1.0  # by when the old port has gone
_RETURN_SECONDS = 15.0

# Runs on the Pico. Somebody else's main.py is kept, under a name that is still free.
_MAKE_ROOM = f"""
import os
for folder in ("firmware_bridge", "{_FOLDER}"):
    try:
        os.mkdir(folder)
    except OSError:
        pass
if "main.py" in os.listdir():
    with open("main.py") as file:
        start = file.read(1000)
    if start and "firmware_bridge" not in start:
        name = "main.py"
        while name in os.listdir():
            name += ".old"
        os.rename("main.py", name)
        print("The Pico's own main.py is kept as", name)
"""


def flash(find_port: Callable[[], str], box_at: Callable[[str], OpenAlone]) -> None:
    """`find_port` raises OSError while there is no Pico. A reboot may change the port's name."""
    if not find_spec("mpremote"):
        raise UserError("mpremote is not installed. Run scripts/setup, or reinstall Tableside.")
    port = _port(find_port, 0.0)
    click.echo(f"Restarting the Pico on {port}")
    _mpremote(port, "reset")  # a watchdog that is armed would reset it in the middle of the copy
    time.sleep(_REBOOT_SECONDS)

    port = _port(find_port, _RETURN_SECONDS)
    click.echo(f"Copying {len(FIRMWARE)} files")
    main = next(path for path in FIRMWARE if path.name == "main.py")
    copy = ("+", "cp", "--force", "--no-verbose")
    said = _mpremote(
        port,
        *("exec", _MAKE_ROOM),
        *(*copy, *map(str, FIRMWARE), f":{_FOLDER}/"),
        *(*copy, str(main), ":main.py"),
        *("+", "reset"),
    )
    click.echo(said, nl=False)
    time.sleep(_REBOOT_SECONDS)

    port = _port(find_port, _RETURN_SECONDS)
    with closing(StandaloneBox(box_at(port))) as standalone:
        try:
            standalone.connect(_RETURN_SECONDS)
        except UserError as error:
            raise UserError(f"the firmware is on the Pico, but: {error}") from None
    click.echo("The box runs this release's firmware, and its three sensors answer.")


def flash_a_model(box_at: Callable[[str], OpenAlone]) -> None:
    """The same steps, with the real mpremote, on a blank simulated Pico."""
    from devices.box.magnet.pico_model import PicoModel

    with TemporaryDirectory() as folder:
        pico = PicoModel(Path(folder))
        with closing(Threads().start([pico])):
            flash(lambda: pico.port, box_at)


def _port(find_port: Callable[[], str], patience: float) -> str:
    """Waits until it can be opened: udev takes a moment to grant that."""
    deadline = time.monotonic() + patience
    while True:
        try:
            port = find_port()
            open_usb_port(port).close()
        except OSError as error:
            if time.monotonic() >= deadline:
                raise UserError(
                    f"cannot open the dice box: {error}. A new Pico needs MicroPython first: hold "
                    "BOOTSEL as you plug it in, and copy the .uf2 from micropython.org onto it."
                ) from None
            time.sleep(0.2)
        else:
            return port


def _mpremote(port: str, *words: str) -> str:
    command = [sys.executable, "-m", "mpremote", "connect", f"port:{port}", *words]
    remedy = "Unplug the box, plug it in again, and run `tableside box flash` again."
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_MPREMOTE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise UserError(f"{port} does not answer as MicroPython does. {remedy}") from None
    if done.returncode:
        cause = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
        raise UserError(f"mpremote failed on {port}: {cause}. {remedy}")
    return done.stdout
