"""What every command does about an output or a folder that it cannot use."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tableside.cli.main import main
from tableside.errors import UserError
from tableside.tools.scripts.acts import parse_act
from tests.tableside.processes import PATIENCE, TABLESIDE, environment

# Between them they write with print, rich and click, as text and as bytes.
WRITERS = ["--help", "play", "simulate --games 1", "deck export", "doctor --fault list"]


@pytest.fixture
def run(tmp_path):
    def run(command, output=subprocess.DEVNULL, through=()):
        folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
        return subprocess.run(
            [*through, *TABLESIDE, *command.split()],
            input="",
            stdout=output,
            stderr=subprocess.PIPE,
            text=True,
            env=environment(**folders),
            cwd=tmp_path,
            timeout=PATIENCE,
        )

    return run


def error_of(done):
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    return done.stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_is_a_clear_error(run, command):
    with open("/dev/full", "w") as full:
        error = error_of(run(command, full))
    assert "the output could not be written: No space left on device. Send it" in error


@pytest.mark.parametrize("command", WRITERS)
def test_a_closed_pipe_is_a_clear_error(run, command):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe:
        assert "the output could not be written: Broken pipe" in error_of(run(command, pipe))


def test_a_command_runs_with_no_output_at_all(run):
    done = run("box check --mock --throws 1", through=["sh", "-c", 'exec "$@" >&-', "sh"])
    assert (done.returncode, done.stderr) == (0, "")


def test_a_path_that_cannot_even_be_looked_at_is_a_clear_error(run):
    too_long = "n" * 300  # unlike a permission, this stops root too
    assert "tableside.db: cannot be used" in error_of(run(f"games --data {too_long}"))


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
def test_a_full_disk_under_out_says_to_make_room(run):
    assert "Make room" in error_of(run("deck export --out /dev/full"))


@pytest.mark.parametrize("command", ["--help", "simulate --games 1", "deck list --data ."])
def test_a_command_that_needs_no_part_runs_without_the_modules_of_unix(command, tmp_path):
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['fcntl', 'grp', 'pwd']));"
        "from tableside.cli.main import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, *command.split()],
        capture_output=True,
        env=environment(),
        cwd=tmp_path,
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_ctrl_c_is_not_mistaken_for_a_failed_check(monkeypatch):
    def interrupted(**options):
        raise KeyboardInterrupt

    monkeypatch.setattr("tableside.cli.doctor.doctor.callback", interrupted)
    assert CliRunner().invoke(main, ["doctor"]).exit_code == 130


def test_a_script_word_that_is_no_step_is_not_suggested_for_itself():
    with pytest.raises(UserError, match="'expect' cannot stand here"):
        parse_act("expect over true", str, str)
