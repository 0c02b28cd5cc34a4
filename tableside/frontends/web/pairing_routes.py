"""Pairing a browser, and managing the phones."""

import asyncio

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.frontends.web.bodies import Named, json
from tableside.frontends.web.broadcast import Broadcast
from tableside.frontends.web.guard import PAIRING_PATH, cookie_name
from tableside.frontends.web.invitation import Invitation, qr_picture
from tableside.frontends.web.network import plain
from tableside.frontends.web.pages import pairing_page
from tableside.frontends.web.routing import get, post

COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class _Secret(Struct):
    code: str = ""
    key: str | None = None


def pairing_routes(invitation: Invitation, broadcast: Broadcast) -> list[Route]:
    pairings, codes = invitation.pairings, invitation.codes

    async def page(_: Request) -> Response:
        return pairing_page(200)

    async def pair(request: Request, secret: _Secret) -> Response | None:
        if secret.key is None:
            codes.check_code(secret.code, plain(request.client.host if request.client else ""))
        elif request.state.browser in pairings:
            return None  # scanning again must not cost a phone its seat
        else:
            codes.check_key(secret.key)
        token = pairings.add(instead_of=request.state.browser)
        await asyncio.to_thread(pairings.save)
        response = json({"token": token})
        response.set_cookie(cookie_name(request), token, COOKIE_SECONDS, httponly=True)
        return response

    async def picture(_: Request) -> Response:
        return qr_picture(invitation.link)

    async def phones(_: Request) -> object:
        return {"paired": len(pairings), "seats": pairings.taken, "code": codes.spaced}

    async def free(_: Request, seat: Named) -> None:
        pairings.free(seat.name)
        await show_and_save()

    async def unpair(*_: object) -> None:
        invitation.unpair_everybody()
        await show_and_save()

    async def show_and_save() -> None:
        broadcast.refresh()
        await asyncio.to_thread(pairings.save)

    return [
        get(PAIRING_PATH, page),
        post(PAIRING_PATH, _Secret, pair),
        get("/ui/qr.svg", picture),
        get("/ui/phones", phones),
        post("/ui/phones/free", Named, free),
        post("/ui/phones/unpair", dict, unpair),
    ]
