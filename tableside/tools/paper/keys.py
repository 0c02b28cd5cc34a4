"""Labels to cut out and stick on the keys of a USB number pad."""

import io

from reportlab.lib.units import mm

from devices.controls.keypad_layout import LAYOUT, KeyAction, PadKey
from tableside.games.printing.fonts import Weight
from tableside.games.printing.pen import Box, Pen, Words
from tableside.tools.paper.page import LONG, SHORT, page, scale_bar

LABEL = 12 * mm  # the top of a full-size key
SETS, ACROSS = 3, 8
_COLOURS = {
    KeyAction.FACE: "white",
    KeyAction.PASS: "rose",
    KeyAction.OK: "lime",
    KeyAction.REVEAL: "yellow",
    KeyAction.UNDO: "peach",
    KeyAction.REDO: "peach",
}
_AS_THE_KNOB = {  # which is how the display asks for them
    KeyAction.NEXT: "turn knob",
    KeyAction.PREVIOUS: "turn knob",
    KeyAction.OK: "push knob",
    KeyAction.MENU: "hold knob",
}
_HOW = (
    "Cut out each label, and stick it on the key that is named under it. Use sticker paper, or "
    "cover plain paper with clear tape. Keys 1 to 6 enter the face of a die when there is no dice "
    "box. One set is enough, and the others are spares."
)


def draw(out: io.BytesIO, paper: str) -> None:
    with page(out, paper, "Labels for a number pad") as pen:
        pen.fill([Words(_HOW, 11)], Box(0, LONG - 100, SHORT, 66), centred=False)
        for copy in range(SETS):
            for index, key in enumerate(LAYOUT.values()):
                row, column = divmod(index, ACROSS)
                y = LONG - 160 - copy * 66 * mm - row * 24 * mm
                _label(pen, key, (column + 0.5) * SHORT / ACROSS, y)
        scale_bar(pen)


def _label(pen: Pen, key: PadKey, x: float, y: float) -> None:
    square = (x - LABEL / 2, y, LABEL, LABEL)
    with pen.colour(_COLOURS.get(key.action, "sky")):
        pen.canvas.rect(*square, stroke=0, fill=1)
    pen.canvas.setLineWidth(0.3)
    pen.canvas.rect(*square)
    text = [Words(key.action, min(14, 36 / len(key.action) + 1.5), Weight.BOLD)]
    if key.action is KeyAction.FACE:
        text = [Words(key.action, 6), Words(key.cap, 16, Weight.BOLD)]
    elif key.action in _AS_THE_KNOB:
        text.append(Words(_AS_THE_KNOB[key.action], 6))
    pen.fill(text, Box(*square))
    pen.line(key.cap, x, y - 13, 10, anchor=0.5)
