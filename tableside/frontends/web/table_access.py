"""Reaching the table, which lives on the service's thread."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from starlette.exceptions import HTTPException

from devices.inputs import Button, KnobTurn, Press
from tableside.core.loop import Loop
from tableside.core.table import Table

PATIENCE_SECONDS = 8.0

T = TypeVar("T")


async def ask(loop: Loop, question: Callable[[Table], T]) -> T:
    """A question that is given up on is withdrawn, so that it cannot act later."""
    try:
        return await asyncio.wait_for(asyncio.wrap_future(loop.ask(question)), PATIENCE_SECONDS)
    except TimeoutError:
        raise HTTPException(503, "The table is not answering. Look at its display.") from None


def pick(table: Table, index: int) -> None:
    """Choose that option as somebody at the knob would. On the service's thread."""
    table.handle(KnobTurn(0))  # from no option, a click lands on the first
    table.handle(KnobTurn(index - (table.scene.position or 0)))
    table.handle(Press(Button.OK))
