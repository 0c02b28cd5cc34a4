"""The kinds of route. No handler sees a body that has not been bounded and checked."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tableside.core.loop import Loop
from tableside.core.table import Table
from tableside.frontends.web.bodies import SMALL_BODY_BYTES, json, read_bytes, read_json
from tableside.frontends.web.table_access import ask

T = TypeVar("T")

Handler = Callable[[Request, T], Awaitable[object]]


def get(path: str, handler: Callable[[Request], Awaitable[object]]) -> Route:
    return _route("GET", path, handler)


def post(path: str, shape: type[T], handler: Handler[T], most: int = SMALL_BODY_BYTES) -> Route:
    async def with_body(request: Request) -> object:
        return await handler(request, await read_json(request, shape, most))

    return _route("POST", path, with_body)


def upload(path: str, media_type: str, handler: Handler[bytes], most: int) -> Route:
    async def with_body(request: Request) -> object:
        return await handler(request, await read_bytes(request, media_type, most))

    return _route("POST", path, with_body)


def at_the_table(
    loop: Loop, path: str, shape: type[T], act: Callable[[Table, str, T], object]
) -> Route:
    """`act(table, browser, body)` runs on the service's thread, so no input can come between."""

    async def on_its_thread(request: Request, body: T) -> object:
        return await ask(loop, lambda table: act(table, request.state.browser, body))

    return post(path, shape, on_its_thread)


def _route(method: str, path: str, handler: Callable[[Request], Awaitable[object]]) -> Route:
    """What the handler returns is sent as JSON, unless it is a Response. None is sent as {}."""

    async def respond(request: Request) -> Response:
        answer = await handler(request)
        return answer if isinstance(answer, Response) else json({} if answer is None else answer)

    return Route(path, respond, methods=[method])
