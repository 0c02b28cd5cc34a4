"""`tableside restore`: the data folder, and then the settings, which live elsewhere."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from tableside.app.settings_file import lines_with_keys, load_settings, parse_settings
from tableside.errors import UserError
from tableside.paths import default_settings_file
from tableside.storage import swapping
from tableside.storage.files import write_file
from tableside.storage.lock import FolderInUse, alone_in
from tableside.text_files import decode
from tableside.tools.backups import Home
from tableside.tools.backups.unpacking import Staged, holds, stage_backup


def home_of(folder: Path, settings_file: Path | None) -> Home:
    """Settings with a mistake in them are still worth keeping, though they then name no deck."""
    deck_file = None
    if settings_file and not settings_file.is_file():
        raise UserError(f"{settings_file}: there is no such settings file. Check the path.")
    with suppress(UserError):
        deck_file = load_settings(settings_file).deck_file
    return Home(folder, settings_file or default_settings_file(), deck_file)


def restore_from(
    path: Path, folder: Path, settings_file: Path, agree: Callable[[Staged], None]
) -> Iterator[str]:
    """Says what it did. `agree` is called once the file has passed, and may raise to stop it."""
    if path.is_dir():
        raise UserError(f"{path}: is a folder. If it is an unzipped backup, zip it again.")
    try:
        with path.open("rb") as file, alone_in(folder):
            swapping.finish(folder)
            try:
                staged = stage_backup(file, str(path), folder)
                agree(staged)
                try:
                    changes, problem = _changes_to_settings(staged, settings_file), ""
                except UserError as error:
                    changes, problem = {}, str(error)
                for old in filter(Path.exists, changes):
                    swapping.also_keep(folder, old)
                swapping.agree(folder)
            finally:
                swapping.unstage(folder)
            kept = swapping.finish(folder)
    except FolderInUse as error:
        raise UserError(f"{error} Or restore it on the set-up pages, under Backup.") from None
    yield f"Restored {staged.counts} to {folder}."
    if kept:
        yield f"What they replaced is kept in {kept}."
    try:
        for target, data in changes.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            write_file(target, data)
            yield f"Restored {target}."
    except (UserError, OSError) as error:
        problem = str(error)
    if problem:
        raise UserError(f"the settings were not restored, and are still in the zip. {problem}")


def _changes_to_settings(staged: Staged, path: Path) -> dict[Path, bytes]:
    """The files to write. A deck file that is not where the settings say goes beside them."""
    if staged.settings is None:
        return {}
    text, _ = decode(staged.settings)
    named = parse_settings(text, Path(path.name)).settings.deck
    files = {path: staged.settings}
    if named and staged.deck and not holds(path.parent / named, staged.deck[1]):
        name, deck = staged.deck
        files = {path.with_name(name): deck, **files}
        if named != name:
            lines = text.split("\n")
            number = next(number for number, keys in lines_with_keys(text) if keys == ["deck"])
            lines[number - 1] = f"deck = {json.dumps(name, ensure_ascii=False)}"
            parse_settings(text := "\n".join(lines), Path(path.name))
            files[path] = text.encode()
    return {file: data for file, data in files.items() if not holds(file, data)}
