"""Request bodies, bounded and checked, and JSON answers."""

from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

SMALL_BODY_BYTES = 4096

T = TypeVar("T")


class Named(Struct):
    name: str


async def read_bytes(request: Request, media_type: str, most_bytes: int) -> bytes:
    # A page on another site cannot send these types without asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != media_type:
        raise HTTPException(415, f"Send the header Content-Type: {media_type}")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                raise HTTPException(413, f"That is over {most_bytes:,} bytes. Send less.")
    except ClientDisconnect:
        raise HTTPException(400, "The request was cut short. Send it again.") from None
    return bytes(body)


async def read_json(request: Request, shape: type[T], most_bytes: int) -> T:
    body = await read_bytes(request, "application/json", most_bytes)
    try:
        return msgspec.json.decode(body, type=shape)
    except (ValueError, RecursionError) as error:
        raise HTTPException(400, f"That is not the JSON that this route takes: {error}") from None


def paper_of(request: Request) -> str:
    return "letter" if request.query_params.get("paper") == "letter" else "a4"


def json(value: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(msgspec.json.encode(value), status, headers, "application/json")


def problem(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return json({"error": message}, status, headers)
