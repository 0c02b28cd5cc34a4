"""Asking for a seat, keeping it and giving it up."""

from msgspec import Struct
from starlette.routing import Route

from tableside.core.loop import Loop
from tableside.core.table import Table
from tableside.frontends.web.bodies import Named
from tableside.frontends.web.routing import at_the_table
from tableside.frontends.web.seating import SeatDesk


class _Answer(Struct):
    number: int
    yes: bool


def seat_routes(loop: Loop, desk: SeatDesk) -> list[Route]:
    def request(table: Table, browser: str, seat: Named) -> None:
        desk.request(table, browser, seat.name)

    def request_unless_taken(table: Table, browser: str, seat: Named) -> object:
        """A second Sam is more likely than the first one's second phone."""
        if not (taken := desk.in_use(table, browser, seat.name)):
            desk.request(table, browser, seat.name)
        return {"taken": taken}

    def answer(table: Table, browser: str, said: _Answer) -> None:
        desk.answer(table, browser, said.number, said.yes)

    return [
        at_the_table(loop, "/api/seat", Named, request),
        at_the_table(loop, "/ui/seat/typed", Named, request_unless_taken),
        at_the_table(loop, "/ui/seat/answer", _Answer, answer),
        at_the_table(loop, "/ui/seat/keep", dict, lambda table, by, _: desk.keep(table, by)),
        at_the_table(loop, "/ui/seat/leave", dict, lambda table, by, _: desk.leave(table, by)),
    ]
