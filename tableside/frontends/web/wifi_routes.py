"""The Wi-Fi page: which network the table is on, and moving it to another."""

import io
from collections.abc import Callable

from msgspec import structs
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from engine.view import Text, View
from tableside.core.loop import Loop
from tableside.core.table import Table
from tableside.frontends.web.bodies import Named, paper_of
from tableside.frontends.web.confirming import Question, Questions
from tableside.frontends.web.invitation import Invitation, qr_picture
from tableside.frontends.web.routing import at_the_table, get
from tableside.frontends.web.wifi_task import WifiTask
from tableside.tools.wifi.houses import Lock, house_of
from tableside.tools.wifi.keeper import Keeper

_NOT_OURS = "Tableside changes the Wi-Fi only on a Pi that hardware/install has set up."
_JOIN = ("Move to this Wi-Fi?", "Move to it?")
_FORGET = ("Forget this Wi-Fi?", "Forget it?")
_WHY = "A set-up page asks for this. Phones may lose the table for a while."


class _Network(Named):
    password: str = ""


def wifi_routes(loop: Loop, questions: Questions, invitation: Invitation) -> list[Route]:
    def ours() -> Keeper:
        if invitation.wifi is None:
            raise HTTPException(409, _NOT_OURS)
        return invitation.wifi

    async def status(_: Request) -> object:
        if (wifi := invitation.wifi) is None:
            return {"refused": _NOT_OURS}
        wifi.survey()
        status = wifi.status
        nearby = [{"name": each.name, "open": each.lock is Lock.OPEN} for each in status.nearby]
        return structs.asdict(status) | {"nearby": nearby}

    async def picture(_: Request) -> Response:
        return qr_picture(ours().hotspot.qr_text)

    def card(request: Request) -> Response:
        """Not async, so that Starlette draws it off the server's thread."""
        from tableside.tools.paper.wifi import draw

        draw(pdf := io.BytesIO(), paper_of(request), ours().hotspot)
        return Response(pdf.getvalue(), media_type="application/pdf")

    def join(table: Table, browser: str, typed: _Network) -> None:
        house = house_of(typed.name, typed.password, ours().status.nearby)
        confirm(table, browser, _JOIN, house.network.name, lambda: ours().join(house))

    def forget(table: Table, browser: str, network: Named) -> None:
        if network.name not in ours().status.joined:
            raise HTTPException(404, "The table has not joined that network from this page.")
        confirm(table, browser, _FORGET, network.name, lambda: ours().forget(network.name))

    def confirm(table: Table, by: str, prompt: Text, name: str, act: Callable[[], None]) -> None:
        if ours().busy:
            raise HTTPException(409, "The table is still trying a network. Wait for that.")
        if isinstance(table.setup_task, WifiTask):  # it only says how the last try went
            table.end_setup_task()
        view = View(news=(name,), prompt=prompt, explanation=_WHY)
        waiting = WifiTask(table, invitation, ours(), name)
        questions.put(table, by, Question(view, act, then=lambda: table.begin(waiting)))

    return [
        get("/ui/wifi", status),
        get("/ui/wifi/qr.svg", picture),
        Route("/ui/wifi/card.pdf", card),
        at_the_table(loop, "/ui/wifi/join", _Network, join),
        at_the_table(loop, "/ui/wifi/forget", Named, forget),
    ]
