"""The Wi-Fi page: which network the table is on, and moving it to another."""

import io
from collections.abc import Callable

from msgspec import structs
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.core.loop import Loop
from tableside.core.table import Table
from tableside.frontends.web.bodies import Named, paper_of
from tableside.frontends.web.invitation import Invitation, qr_picture
from tableside.frontends.web.phones_task import PhonesTask
from tableside.frontends.web.routing import at_the_table, get
from tableside.frontends.web.wifi_task import WifiTask
from tableside.tools.wifi.houses import Lock, house_of
from tableside.tools.wifi.keeper import Keeper

_NOT_OURS = "Tableside changes the Wi-Fi only on a Pi that hardware/install has set up."


class _Network(Named):
    password: str = ""


def wifi_routes(loop: Loop, invitation: Invitation) -> list[Route]:
    def ours() -> Keeper:
        if invitation.wifi is None:
            raise HTTPException(409, _NOT_OURS)
        return invitation.wifi

    async def status(_: Request) -> object:
        if (wifi := invitation.wifi) is None:
            return {"refused": _NOT_OURS}
        wifi.survey()
        status, task = wifi.status, loop.table.setup_task
        nearby = [{"name": each.name, "open": each.lock is Lock.OPEN} for each in status.nearby]
        asking = isinstance(task, WifiTask) and task.asking
        return structs.asdict(status) | {"nearby": nearby, "asking": asking}

    async def picture(_: Request) -> Response:
        return qr_picture(ours().hotspot.qr_text)

    def card(request: Request) -> Response:
        """Not async, so that Starlette draws it off the server's thread."""
        from tableside.tools.paper.wifi import draw

        draw(pdf := io.BytesIO(), paper_of(request), ours().hotspot)
        return Response(pdf.getvalue(), media_type="application/pdf")

    def join(table: Table, _: str, typed: _Network) -> None:
        house = house_of(typed.name, typed.password, ours().status.nearby)
        confirm(table, "Join this Wi-Fi?", house.network.name, lambda: ours().join(house))

    def forget(table: Table, _: str, network: Named) -> None:
        if network.name not in ours().status.joined:
            raise HTTPException(404, "The table has not joined that network from this page.")
        confirm(table, "Forget this one?", network.name, lambda: ours().forget(network.name))

    def confirm(table: Table, question: str, name: str, act: Callable[[], None]) -> None:
        task = table.setup_task
        if ours().busy:
            raise HTTPException(409, "The table is still trying a network. Wait for that.")
        gives_way = isinstance(task, PhonesTask) or (isinstance(task, WifiTask) and task.failed)
        if table.in_menu or (task and not gives_way):
            raise HTTPException(409, "The table's display is in use. Finish there first.")
        table.begin(WifiTask(table, invitation, ours(), question, name, act))

    return [
        get("/ui/wifi", status),
        get("/ui/wifi/qr.svg", picture),
        Route("/ui/wifi/card.pdf", card),
        at_the_table(loop, "/ui/wifi/join", _Network, join),
        at_the_table(loop, "/ui/wifi/forget", Named, forget),
    ]
