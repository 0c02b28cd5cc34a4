"""One text file for a bug report. Whatever is broken is a finding, and does not stop the rest."""

import platform
import re
import shutil
import sqlite3
import subprocess
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

import click

from tableside import __version__
from tableside.app.doctor_subjects import as_plugged_in, real_subject
from tableside.app.settings_file import load_written
from tableside.errors import UserError
from tableside.paths import default_settings_file
from tableside.storage.files import write_file
from tableside.text_files import read_text
from tableside.tools.doctor.examination import examine
from tableside.tools.doctor.report import as_text
from tableside.tools.past.export import script_of
from tableside.tools.past.folder import open_games
from tableside.tools.past.reports import headline

LOG_LINES = 500
_TITLE = "Tableside bug report"
_PAIRING_CODE = re.compile(r"(?<=pairing code is ).*")


def write_report(path: Path, folder: Path, settings_file: Path | None) -> None:
    if path.is_file() and path.stat().st_size:
        with path.open("rb") as old:
            if old.read(len(_TITLE)) != _TITLE.encode():
                raise UserError(f"{path}: exists, and is not a report. Choose another name.")
    sections: dict[str, Callable[[], str]] = {
        "Versions": _versions,
        "Settings": lambda: _settings(settings_file),
        "Data folder": lambda: _files(folder),
        "Doctor": lambda: _doctor(folder, settings_file),
        "Log": _log,
        "Latest game, as a table script": lambda: _latest_game(folder),
    }
    texts = [f"===== {title} =====\n{_found(section)}\n" for title, section in sections.items()]
    write_file(path, "\n".join([f"{_TITLE}\n", *texts]).encode(errors="replace"))


def _found(section: Callable[[], str]) -> str:
    try:
        return section().rstrip()
    except Exception as error:
        return f"Not available. {type(error).__name__}: {error}"


def _versions() -> str:
    packages = sorted({f"{one.name} {one.version}" for one in metadata.distributions()})
    return (
        f"Tableside {__version__}\nPython {platform.python_version()}\n"
        f"SQLite {sqlite3.sqlite_version}\n{platform.platform()}\n{', '.join(packages)}"
    )


def _settings(chosen: Path | None) -> str:
    path = chosen or default_settings_file()
    if not path.exists():
        return f"There is no {path}."
    # The installed file is mostly comments, and an owner may have noted anything in one.
    lines = read_text(path).split("\n")
    return "\n".join([f"# {path}", *(line for line in lines if line.strip()[:1] not in "#")])


def _files(folder: Path) -> str:
    sizes = [f"{file.lstat().st_size:>13,}  {file.name}" for file in sorted(folder.iterdir())]
    return "\n".join([f"{folder}, with {shutil.disk_usage(folder).free:,} bytes free", *sizes])


def _doctor(folder: Path, settings_file: Path | None) -> str:
    with real_subject(as_plugged_in(load_written(settings_file), ()), folder) as subject:
        return click.unstyle(as_text(examine(subject, (), None), mock=False, width=100))


def _log() -> str:
    """Only the service's own, since NetworkManager's names the networks."""
    command = ["journalctl", "--unit=tableside", f"--lines={LOG_LINES}", "--no-pager"]
    done = subprocess.run(command, capture_output=True, errors="replace", timeout=60, check=False)
    return _PAIRING_CODE.sub("(left out)", done.stdout + done.stderr)


def _latest_game(folder: Path) -> str:
    with open_games(folder) as stored:
        past = stored.find(None)
        with stored.archive.steps_one_by_one(past.id) as steps:
            return "\n".join(script_of(stored.games[past.key], steps, headline(past)))
