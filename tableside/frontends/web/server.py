"""The web server: one more panel and one more set of controls, on a thread of its own."""

import asyncio
import socket
import threading
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from engine.game import Refused
from tableside.core.loop import Loop
from tableside.core.table import Table
from tableside.errors import UserError
from tableside.frontends.web import phones_task
from tableside.frontends.web.address import parse_address
from tableside.frontends.web.archive_reader import ArchiveReader
from tableside.frontends.web.backup_routes import BackupRoutes
from tableside.frontends.web.bodies import problem
from tableside.frontends.web.broadcast import Broadcast
from tableside.frontends.web.camera_routes import camera_routes
from tableside.frontends.web.confirming import Questions
from tableside.frontends.web.connections import BoundedProtocol
from tableside.frontends.web.deck_routes import DeckRoutes
from tableside.frontends.web.guard import Guard
from tableside.frontends.web.invitation import Invitation
from tableside.frontends.web.network import listen, own_names
from tableside.frontends.web.pages import page_routes
from tableside.frontends.web.pairing_routes import pairing_routes
from tableside.frontends.web.pairings import Pairings
from tableside.frontends.web.play_routes import play_routes
from tableside.frontends.web.portal import Portal
from tableside.frontends.web.presses import Presses
from tableside.frontends.web.routing import get
from tableside.frontends.web.seat_routes import seat_routes
from tableside.frontends.web.seating import SeatDesk
from tableside.frontends.web.setup_routes import setup_routes
from tableside.frontends.web.upkeep import keep_up
from tableside.frontends.web.wifi_routes import wifi_routes
from tableside.tools.backups import Home
from tableside.tools.wifi.keeper import Keeper

STOP_SECONDS = 5.0


class WebServer:
    """With no folder, pairings are forgotten when it stops. It can be started once."""

    def __init__(
        self,
        loop: Loop,
        address: str | int,
        folder: Path | None,
        names: Iterable[str] = (),
        wifi: Keeper | None = None,
        home: Home | None = None,
    ) -> None:
        self._loop, self._home = loop, home
        self._names = tuple(names)  # further host names to answer to
        self.invitation = Invitation(parse_address(address), Pairings(folder), wifi)
        self._portal = Portal(self.invitation)
        self._running: tuple[threading.Thread, uvicorn.Server] | None = None

    @property
    def url(self) -> str:
        return self.invitation.url

    @property
    def code(self) -> str:
        """The pairing code. It changes, so read it each time that it is shown."""
        return self.invitation.codes.spaced

    @property
    def seats(self) -> list[str]:
        """The names that have a phone."""
        return self.invitation.pairings.taken

    @property
    def watched(self) -> bool:
        """Whether any browser has a page open."""
        return bool(self._broadcast.listeners)

    def start(self) -> None:
        """Raises UserError if the address cannot be used. Connections are taken from here on."""
        loop, invitation = self._loop, self.invitation
        listener = listen(invitation.address)
        invitation.address = invitation.address._replace(port=listener.getsockname()[1])
        desk = SeatDesk(invitation.pairings)
        self._record = ArchiveReader(loop)
        self._broadcast = Broadcast(loop, invitation, desk, self._record)
        self._presses = Presses(loop.table.scene)
        server = uvicorn.Server(self._config(desk))
        thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(server, listener)), name="web", daemon=True
        )
        self._running = thread, server
        thread.start()
        invitation.log_code()
        loop.ask(self._join)

    def stop(self) -> None:
        if self._running:
            (thread, server), self._running = self._running, None
            self._loop.ask(self._leave)
            server.should_exit = True
            thread.join(STOP_SECONDS)

    def _config(self, desk: SeatDesk) -> uvicorn.Config:
        loop, invitation = self._loop, self.invitation
        questions = Questions(just_restored=bool(self._home and self._home.restored))
        routes = [
            *play_routes(loop, self._broadcast, invitation.pairings, self._presses),
            *seat_routes(loop, desk),
            *pairing_routes(invitation, self._broadcast),
            *DeckRoutes(loop).routes,
            *setup_routes(loop, self._record),
            *camera_routes(loop.table.dice),
            *wifi_routes(loop, questions, invitation),
            *BackupRoutes(loop, questions, self._home).routes,
            get("/ui/answer", questions.answer),
            *page_routes(),
        ]
        handled = dict.fromkeys((HTTPException, Refused, UserError), _explain)
        counting = [Middleware(_counting_edits, loop)]
        app = Starlette(routes=routes, middleware=counting, exception_handlers=handled)
        names = own_names(invitation.address, self._names)
        return uvicorn.Config(
            Guard(app, names, invitation.pairings, self._portal.redirect),
            http=BoundedProtocol,
            ws="none",
            lifespan="off",
            proxy_headers=False,  # or a guesser could name an address of their choice
            server_header=False,
            log_config=None,
            log_level="error",
            access_log=False,
        )

    async def _serve(self, server: uvicorn.Server, listener: socket.socket) -> None:
        protocol = partial(BoundedProtocol, server.config, server.server_state, {})
        upkeep = keep_up(self._loop, self.invitation, self._portal, protocol)
        chores = [*map(asyncio.create_task, (self._broadcast.run(), upkeep))]
        serving = asyncio.create_task(server.serve([listener]))
        while not (server.should_exit or serving.done()):
            await asyncio.sleep(0.1)
        self._broadcast.close()
        # uvicorn would wait for streams and for clients that have stopped reading.
        while not serving.done():
            for connection in list(server.server_state.connections):
                connection.transport.abort()
            await asyncio.wait([serving], timeout=0.05)
        for chore in chores:
            chore.cancel()
        self.invitation.pairings.save()
        self._record.close()
        listener.close()

    def _join(self, table: Table) -> None:
        invitation = self.invitation
        self._loop.watchers += (self._presses.watch, self._broadcast.watch)
        table.extras[phones_task.LABEL] = lambda: phones_task.PhonesTask(invitation)
        if not (len(invitation.pairings) or table.in_menu or table.setup_task):
            table.announce(*table.scene.notice, *phones_task.how_to_pair(invitation))

    def _leave(self, table: Table) -> None:
        self._loop.watchers.remove(self._presses.watch)
        self._loop.watchers.remove(self._broadcast.watch)
        table.extras.pop(phones_task.LABEL, None)


def _counting_edits(app: ASGIApp, loop: Loop) -> ASGIApp:
    """Somebody who edits a deck is using the table. A TV that was left on is not."""

    async def count(scope: Scope, receive: Receive, send: Send) -> None:
        loop.web_edits += scope["method"] == "POST"
        await app(scope, receive, send)

    return count


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return problem(error.status_code, error.detail, error.headers)
    return problem(422, str(error))
