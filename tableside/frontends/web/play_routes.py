"""Following the game and making a move: the public routes, and those of the pages."""

from typing import Annotated

from msgspec import Meta, Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from engine.view import Menu, fullest
from tableside.core.loop import Loop
from tableside.core.table import Table
from tableside.frontends.web import offers
from tableside.frontends.web.broadcast import Broadcast
from tableside.frontends.web.buttons import buttons_of
from tableside.frontends.web.pairings import Pairings
from tableside.frontends.web.presses import Presses
from tableside.frontends.web.routing import at_the_table, get
from tableside.frontends.web.views import Json, moment_of, public_state

LONGEST_MOVE = 600  # each step of it may build a menu on the service's thread


class _Input(Struct):
    revision: int
    move: Annotated[str, Meta(max_length=LONGEST_MOVE)]


def play_routes(
    loop: Loop, broadcast: Broadcast, pairings: Pairings, presses: Presses
) -> list[Route]:
    async def state(request: Request) -> Json:
        scene = loop.table.scene
        moment, revision = moment_of(scene), broadcast.revision_of(scene)
        player = offers.player_of(moment, pairings.seat_of(request.state.browser))
        return public_state(moment, revision, player, offers.offers_to(moment, player))

    async def stream(request: Request) -> Response:
        views = broadcast.stream(request.state.browser)
        return StreamingResponse(views, media_type="text/event-stream")

    def take_input(table: Table, browser: str, given: _Input) -> Json:
        if given.revision != broadcast.revision_of(table.scene):
            raise HTTPException(409, "The table has moved on, so that did not count. Look again.")
        moment = moment_of(table.scene)
        player = offers.player_of(moment, pairings.seat_of(browser))
        then = offers.find(table, moment, player, given.move)
        if then is None:
            raise HTTPException(403, "That is not one of your moves.")
        if isinstance(then, Menu):
            buttons = buttons_of(then.options, moment, under=f"{given.move}/")
            moves = [{"id": b.id, "label": b.label, "menu": b.menu} for b in buttons]
            return {"menu": {"title": fullest(then.title), "moves": moves}}
        if reason := table.handle(then):
            raise HTTPException(422, reason)
        return {"menu": None}

    def press(table: Table, browser: str, given: _Input) -> Json:
        player = offers.player_of(moment_of(table.scene), pairings.seat_of(browser))
        seen = given.revision - broadcast.first_revision
        opened = presses.take(table, browser, player, seen, given.move)
        return {"list": opened, "revision": broadcast.revision_of(table.scene)}

    return [
        get("/api/state", state),
        at_the_table(loop, "/api/input", _Input, take_input),
        get("/ui/stream", stream),
        at_the_table(loop, "/ui/press", _Input, press),
    ]
