"""What a camera box sees: the die at Reveal, and a preview for whoever is setting it up."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from devices.box import SeeingDice
from tableside.frontends.web.bodies import json, paper_of

_HIDDEN = "The die is hidden, so there is no picture until Reveal."


def camera_routes(dice: object) -> list[Route]:
    """They are not async, so Starlette keeps their work on pictures off the server's thread."""
    box = dice if isinstance(dice, SeeingDice) else None

    def revealed(_: Request) -> Response:
        picture = box.revealed() if box else None
        return Response(picture, 200 if picture else 204, media_type="image/jpeg")

    def preview(_: Request) -> Response:
        if not box or (picture := box.preview()) is None:
            raise HTTPException(409, _why_not(box))
        return Response(picture, media_type="image/jpeg")

    def advise(_: Request) -> Response:
        if not box or (advice := box.advice()) is None:
            return json({"refused": _why_not(box)})
        return json(advice._asdict())

    return [
        Route("/ui/camera/revealed", revealed),
        Route("/ui/camera/preview", preview),
        Route("/ui/camera/advice", advise),
        Route("/ui/camera/template.pdf", _template),
    ]


def _template(request: Request) -> Response:
    from tableside.tools.box.cardboard import template

    return Response(template(paper_of(request)), media_type="application/pdf")


def _why_not(box: SeeingDice | None) -> str:
    if box is None:
        return 'This table has no camera box. Set driver = "camera" under [box] to use one.'
    return _HIDDEN if box.is_secret() else "The camera sends no picture. Look at Health."
