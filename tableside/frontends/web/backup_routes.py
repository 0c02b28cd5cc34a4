"""A backup holds every hand and a restore replaces every game: the panel decides."""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from typing import IO

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from engine.view import View
from tableside.core.loop import Loop
from tableside.core.scene import Feedback
from tableside.core.table import Table
from tableside.frontends.web.confirming import Question, Questions
from tableside.frontends.web.routing import at_the_table, get, post, upload
from tableside.frontends.web.table_access import ask
from tableside.storage import swapping
from tableside.storage.room import SPARE_BYTES, free_bytes
from tableside.tools.backups import Home, contents
from tableside.tools.backups.packing import pack, usual_name
from tableside.tools.backups.unpacking import Staged, holds, stage_backup

PIECE_BYTES = 1_000_000  # a request has only seconds to arrive, so a file comes in pieces
DOWNLOAD_SECONDS = 60.0  # after Yes; some browsers ask for a download twice

_NO_HOME = "This table keeps nothing to back up. Only `tableside serve` does."
_SETTINGS_STAY = (
    "The backup's settings file or deck file differs from this table's, and a page may not change "
    "those. To bring them back too, use the command tableside restore on the Pi."
)


class BackupRoutes:
    """One browser at a time has a question at the panel, or a file on its way up."""

    def __init__(self, loop: Loop, questions: Questions, home: Home | None) -> None:
        self._loop, self._questions, self._given_home = loop, questions, home
        self._may_download = ("", 0.0)  # which browser, and until when
        self._upload: tuple[str, IO[bytes]] | None = None
        self._one_at_a_time = asyncio.Lock()
        self.routes = [
            at_the_table(loop, "/ui/backup", dict, self._ask_to_download),
            get("/ui/backup.zip", self._download),
            upload("/ui/restore/piece", "application/zip", self._take_piece, PIECE_BYTES),
            post("/ui/restore", dict, self._ask_to_restore),
        ]

    @property
    def _home(self) -> Home:
        if self._given_home is None:
            raise HTTPException(409, _NO_HOME)
        return self._given_home

    def _ask_to_download(self, table: Table, browser: str, _: object) -> None:
        if self._given_home is None:
            raise HTTPException(409, _NO_HOME)

        def allow() -> Feedback:
            self._may_download = (browser, time.monotonic() + DOWNLOAD_SECONDS)
            return Feedback(notice=("Backup allowed",))

        question = View(
            news=("A page asks for it",),
            prompt="Send a backup?",
            explanation="A set-up page asks for a copy of every game, with the hands in this one.",
        )
        self._questions.put(table, browser, Question(question, allow))

    async def _download(self, request: Request) -> Response:
        browser, until = self._may_download
        if browser != request.state.browser or time.monotonic() > until:
            raise HTTPException(403, "Ask for a backup on the Backup page, and agree at the table.")
        async with self._one_at_a_time:
            file = await asyncio.to_thread(_packed, self._home)
        headers = {
            "Content-Disposition": f'attachment; filename="{usual_name()}"',
            "Content-Length": str(file.tell()),
        }
        return StreamingResponse(_pieces_of(file), 200, headers, "application/zip")

    async def _take_piece(self, request: Request, piece: bytes) -> None:
        folder, at = self._home.folder, request.query_params.get("at")
        async with self._one_at_a_time:
            try:
                if at == "0":
                    self._drop_upload()
                    self._upload = request.state.browser, tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
                file = self._upload_of(request)
                if at != str(file.tell()):
                    raise HTTPException(409, "A piece of the file went missing. Send it again.")
                if file.tell() + len(piece) > contents.MOST_BYTES:
                    raise HTTPException(
                        413, "That is too large for a backup. Is it the right file?"
                    )
                # The game in progress must not lose its room to an upload.
                if (free_bytes(folder) or 0) < len(piece) + 2 * SPARE_BYTES:
                    raise OSError(None, "it has no room")
                await asyncio.to_thread(file.write, piece)
            except OSError as error:
                self._drop_upload()
                raise _card_refuses(error) from None

    async def _ask_to_restore(self, request: Request, _: object) -> object:
        browser, home = request.state.browser, self._home

        def restore() -> Feedback:
            swapping.agree(home.folder)
            home.restart()
            return Feedback(notice=("Restoring",))

        async with self._one_at_a_time:
            file = self._upload_of(request)
            try:
                if self._questions.waiting:
                    raise HTTPException(409, "The table is asking already. Answer that first.")
                staged = await asyncio.to_thread(stage_backup, file, "That file", home.folder)
            finally:
                self._drop_upload()
            question = View(
                news=(f"Backup of {staged.made}",),
                prompt=("Replace all games?", "Replace games?"),
                explanation=f"A set-up page has sent a backup with {staged.counts}. It would "
                "replace this table's, which are kept on the SD card.",
            )
            asking = Question(question, restore, partial(swapping.unstage, home.folder))
            try:
                await ask(self._loop, lambda table: self._questions.put(table, browser, asking))
            except HTTPException:
                swapping.unstage(home.folder)
                raise
        said = [f"This backup was made on {staged.made}, and holds {staged.counts}."]
        return {"said": said + [_SETTINGS_STAY] * _differs(staged, home)}

    def _upload_of(self, request: Request) -> IO[bytes]:
        if not self._upload or self._upload[0] != request.state.browser:
            raise HTTPException(409, "The table does not have your file. Send it again.")
        return self._upload[1]

    def _drop_upload(self) -> None:
        upload, self._upload = self._upload, None
        if upload:
            upload[1].close()


def _packed(home: Home) -> IO[bytes]:
    try:
        pack(home, file := tempfile.TemporaryFile())  # noqa: SIM115 - the response closes it
    except OSError as error:
        raise _card_refuses(error) from None
    return file


def _pieces_of(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, 65536), b"")


def _differs(staged: Staged, home: Home) -> bool:
    pairs = (staged.settings, home.settings_file), (staged.deck and staged.deck[1], home.deck_file)
    return any(data and not (path and holds(path, data)) for data, path in pairs)


def _card_refuses(error: OSError) -> HTTPException:
    return HTTPException(507, f"The SD card does not take the file: {error.strerror}. Make room.")
