"""A card that gets a guest onto the table's own Wi-Fi, to cut out and lay on the table."""

import io

import segno

from tableside.games.printing.fonts import Weight
from tableside.games.printing.pen import Box, Pen, Words
from tableside.tools.paper.page import LONG, SHORT, page
from tableside.tools.wifi.hotspot import ADDRESS, Hotspot

_HEIGHT, _CODE = 380, 170
_PAGE = f"http://{ADDRESS}"
_PAIR = "Type the table's code. To see it, hold the knob and choose Set-up, then Phones."


def draw(out: io.BytesIO, paper: str, hotspot: Hotspot) -> None:
    steps = (
        ("1. Join the Wi-Fi", hotspot.qr_text, hotspot.name, f"Password: {hotspot.password}"),
        ("2. Open the page", _PAGE, _PAGE, "if it does not pop up"),
    )
    with page(out, paper, "Play on your phone") as pen:
        pen.line("Cut this out. Whoever can read it can join the Wi-Fi.", 0, LONG - 40, 12)
        top = LONG - 60
        pen.canvas.setDash(4, 4)
        pen.canvas.roundRect(0, top - _HEIGHT, SHORT, _HEIGHT, 14)
        for index, (heading, text, first, second) in enumerate(steps):
            middle = SHORT * (1 + 2 * index) / 4
            pen.line(heading, middle, top - 40, 22, Weight.BOLD, anchor=0.5)
            _qr_code(pen, text, middle - _CODE / 2, top - 66)
            pen.line(first, middle, top - 272, 18, Weight.BOLD, anchor=0.5)
            pen.line(second, middle, top - 296, 16, anchor=0.5)
        stay = "This Wi-Fi has no internet. If your phone asks, stay connected."
        words = [Words(f"3. {_PAIR}", 13, Weight.BOLD), Words(stay, 12, gap=4)]
        pen.fill(words, Box(16, top - _HEIGHT + 10, SHORT - 32, 60))


def _qr_code(pen: Pen, text: str, left: float, top: float) -> None:
    """One path, so that no hairline shows between its squares."""
    rows = segno.make(text, error="q", micro=False).matrix
    side, path = _CODE / len(rows), pen.canvas.beginPath()
    for y, row in enumerate(rows, 1):
        for x in (x for x, dark in enumerate(row) if dark):
            path.rect(left + x * side, top - y * side, side, side)
    pen.canvas.drawPath(path, stroke=0, fill=1)
