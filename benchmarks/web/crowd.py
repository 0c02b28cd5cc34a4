"""Timing taps on the live table while twenty clients follow it, one of them stalled."""

import multiprocessing
import time
from pathlib import Path

from msgspec.structs import replace

from benchmarks.speed.latency import Taps, time_taps
from benchmarks.speed.live_table import PATIENCE, LiveTable, now, require
from benchmarks.speed.moves import seating
from benchmarks.web.clients import Arrivals, follow
from tableside.core.scene import Scene
from tableside.frontends.web import connections
from tableside.frontends.web.pairings import Pairings, browser_of
from tableside.frontends.web.server import WebServer

CLIENTS = 20
_FILLER = "." * 50_000
_LAST_VIEW_SECONDS = 0.5


def pair_clients(folder: Path) -> list[str]:
    """The last few have the seats, so each of those is sent a view of its own."""
    pairings = Pairings(folder)
    tokens = [pairings.add() for _ in range(CLIENTS)]
    for token, player in zip(reversed(tokens), seating("sits").players, strict=False):
        pairings.seat(browser_of(token), player, game=1)
    pairings.save()
    return tokens


def time_with_clients(
    live: LiveTable, folder: Path, tokens: list[str], count: int
) -> tuple[Taps, list[float]]:
    """The taps, and for each change the seconds from its commit until the last reader had it."""
    connections.PATIENCE_SECONDS = 3600  # or the stalled client would soon be dropped
    server, changes = WebServer(live.loop, 0, folder), {}
    # Or a new game would withhold each seat's own view until its phone had claimed it again.
    server.invitation.pairings.is_sure = lambda browser, game: True
    server.start()
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    port = int(server.url.rpartition(":")[2])
    clients = context.Process(target=follow, args=(port, tokens, theirs), daemon=True)
    clients.start()

    def note(scene: Scene) -> None:
        changes.setdefault(server._broadcast.revision_of(scene), now())

    try:
        if not (ours.poll(PATIENCE) and ours.recv() == "ready"):
            raise RuntimeError("the clients did not connect")
        _fill_the_stalled_clients_buffers(live, server)
        live.loop.watchers.insert(0, note)
        taps = time_taps(live, count)
        live.loop.watchers.remove(note)
        if _stalled(server) != 1:
            raise RuntimeError("the stalled client did not stay stalled")
        time.sleep(_LAST_VIEW_SECONDS)
        ours.send("done")
        arrivals = ours.recv()
    finally:
        clients.kill()
        clients.join()
        server.stop()
    return taps, [
        max(_reached(reader, revision) for reader in arrivals) - at
        for revision, at in changes.items()
    ]


def _reached(reader: Arrivals, revision: int) -> float:
    """A view is whole, so a later one brings this change too."""
    return next((at for at, seen in reader if seen >= revision), float("inf"))


def _stalled(server: WebServer) -> int:
    connections = list(server._running[1].server_state.connections)
    return sum(connection.flow.write_paused for connection in connections)


def _fill_the_stalled_clients_buffers(live: LiveTable, server: WebServer) -> None:
    def full() -> bool:
        live.ask(lambda table: server._broadcast.watch(_with_filler(table.scene)))
        time.sleep(0.1)
        return _stalled(server) == 1

    require(full, "the stalled client's buffers to fill")


def _with_filler(scene: Scene) -> Scene:
    return replace(scene, cues=(), notice=(f"{now()}{_FILLER}",))
