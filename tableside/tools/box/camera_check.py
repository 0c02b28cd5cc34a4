"""`box check` for a camera box: its live picture, what to mend, and each throw as it comes."""

from contextlib import suppress
from typing import cast

from rich.color import Color
from rich.console import Console, ConsoleOptions, Group, RenderResult
from rich.live import Live
from rich.style import Style
from rich.text import Text

from devices.box.camera.driver import CameraBox
from devices.box.camera.pictures import Array, resized
from devices.inputs import Face, Health, Shaken
from tableside.errors import UserError
from tableside.tools.box.fairness import throws_report
from tableside.tools.box.standalone_box import StandaloneBox

_ROWS_FOR_WORDS = 7


def camera_of(standalone: StandaloneBox) -> CameraBox:
    return cast(CameraBox, standalone.dice_box)


def new_picture(standalone: StandaloneBox) -> Array:
    """A picture taken from now on. Raises UserError if the camera gives none."""
    standalone.wait(1)  # for frames that have been waiting, and for the exposure to settle
    standalone.connect()
    if (picture := camera_of(standalone).frame()) is None:
        raise UserError("the camera sends no picture. Empty the box, and try again.")
    return picture


def check_camera(standalone: StandaloneBox, throws: int | None) -> None:
    """Until there have been this many throws, or until Ctrl-C."""
    console, box = Console(highlight=False, markup=False, soft_wrap=True), camera_of(standalone)
    faces: list[int | None] = []
    new_picture(standalone)
    standalone.inputs.clear()
    console.print("The camera sends a live picture. Drop the die in; Ctrl-C ends the check.")
    if not console.is_terminal:
        console.print(_verdict(box))
    # Live draws on a thread of its own, so that the camera is watched meanwhile.
    live = Live(_Preview(box), console=console, refresh_per_second=2, transient=True)
    with suppress(KeyboardInterrupt), live:
        while throws is None or len(faces) < throws:
            match standalone.next_input(0.3):
                case Shaken():
                    box.request_face()
                case Face(face, why):
                    faces.append(face)
                    console.print(f"{f'#{len(faces)}':8}{f'face {face}' if face else why}")
                case Health(working=working, detail=detail):
                    console.print("The box is back" if working else f"The box is down: {detail}")
    console.print(throws_report(faces))


class _Preview:
    """Keeps the last picture for the moment after a throw, when the box gives none."""

    def __init__(self, box: CameraBox) -> None:
        self._box = box
        self._shown = Group()

    def __rich_console__(self, console: Console, _options: ConsoleOptions) -> RenderResult:
        if (frame := self._box.frame()) is not None:
            width = min(console.width, (console.height - _ROWS_FOR_WORDS) * 8 // 3, 96)
            self._shown = Group(_drawn(frame, max(width, 8)), Text(_verdict(self._box)))
        yield self._shown


def _verdict(box: CameraBox) -> str:
    face, mend = box.advice() or (None, ["There is no picture."])
    return "\n".join([*([f"It sees a {face}."] if face else []), *(mend or ["Nothing to mend."])])


def _drawn(picture: Array, width: int) -> Text:
    """Each character is two pixels, one above the other."""
    rows = [[Color.from_rgb(*pixel[::-1]) for pixel in row] for row in resized(picture, width)]
    lines = (
        Text.assemble(*(("▀", Style.from_color(*pair)) for pair in zip(*two, strict=True)))
        for two in zip(rows[::2], rows[1::2], strict=False)
    )
    return Text("\n").join(lines)
