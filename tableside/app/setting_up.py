"""`tableside setup`: the interview on real or simulated parts, and the settings that it leaves."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from devices.checks import Check
from devices.inputs import Part
from devices.plugged_in import SYSFS
from devices.settings import PartSettings
from tableside.app.doctor_subjects import mock_subject, real_subject
from tableside.app.settings_editing import with_parts
from tableside.app.settings_file import MOST_BYTES, parse_settings
from tableside.storage.files import write_file
from tableside.storage.lock import alone_in
from tableside.text_files import read_text
from tableside.tools.doctor.examination import examine
from tableside.tools.doctor.guided import Person
from tableside.tools.doctor.subject import Subject
from tableside.tools.setup.choices import Choice, choices_for
from tableside.tools.setup.interview import Chosen

NEW_FILE = "# Tableside's settings. `tableside setup` chose the parts. See docs/settings.md.\n"


class SettingUp:
    def __init__(self, path: Path, person: Person | None) -> None:
        self.path, self._person = path, person
        self.text = read_text(path, MOST_BYTES) if path.exists() else NEW_FILE
        self._settings, self._unnamed = parse_settings(self.text, path)
        self._subject: Subject
        self._sysfs: Path | None = None

    @contextmanager
    def on(self, folder: Path, mock: bool, sysfs: Path = SYSFS) -> Iterator[None]:
        """One real board serves every test, since it keeps the pins that it has claimed."""
        if not mock and folder.exists():
            with alone_in(folder):  # better to hear of the service before any question
                pass
        self._sysfs = None if mock else sysfs
        opened = (
            mock_subject(self._settings, None, ()) if mock else real_subject(self._settings, folder)
        )
        with opened as self._subject:
            yield

    def choices_for(self, part: Part) -> list[Choice]:
        named = None if part in self._unnamed else self._settings.parts[part]
        header = self._subject.board if self._subject.host.model else None
        return choices_for(part, named, self._sysfs, header)

    def test(self, part: Part, chosen: PartSettings) -> Sequence[Check]:
        settings = replace(self._settings, **{part.value: chosen})
        if self._subject.models:
            with mock_subject(settings, None, ()) as simulated:
                return examine(simulated, [part], self._person)
        return examine(dataclasses.replace(self._subject, settings=settings), [part], self._person)

    def text_for(self, chosen: Chosen) -> str:
        """Raises UserError if the table could not start with it."""
        wanted = {part: settings or self._left_out(part) for part, settings in chosen.items()}
        text = with_parts(self.text, {part: one for part, one in wanted.items() if one})
        parse_settings(text, self.path)
        return text

    def write(self, text: str) -> Path | None:
        """Returns where the old file is kept."""
        kept = self.path.with_name(f"{self.path.name}.before-setup") if self.path.exists() else None
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if kept:
            write_file(kept, self.path.read_bytes())
        write_file(self.path, text.encode())
        return kept

    def _left_out(self, part: Part) -> PartSettings | None:
        """So that a Pi's installer grants it nothing. Elsewhere it may be plugged in later."""
        now = self._settings.parts[part]
        if not now.enabled or (part in self._unnamed and not self._subject.host.model):
            return None
        return replace(now, enabled=False, driver="" if part in self._unnamed else now.driver)
