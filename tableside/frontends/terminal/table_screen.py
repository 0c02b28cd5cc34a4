"""The real table's panel as a terminal's whole screen. Names are only ever Text, never markup."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.align import Align
from rich.console import Group, RenderableType
from rich.layout import Layout
from rich.table import Table
from rich.text import Text

from tableside.core.name_menus import is_spelling
from tableside.core.scene import Scene
from tableside.frontends.terminal.big_letters import (
    LETTER_HEIGHT,
    LETTER_WIDTH,
    big_letters,
    half_blocks,
)
from tableside.frontends.terminal.widgets import (
    LCD_STYLE,
    SPELLING_KEYS,
    key_hints,
    lcd_widget,
    leds_widget,
)
from tableside.games.terminal_text import FAINT

LEDS_WIDTH, LEDS_HEIGHT = 50, 10
SIDE_BY_SIDE = 76  # columns, for the LCD and the LEDs
FEWEST_COLUMNS = 24  # for the knob's list
QR_STYLE = "#000000 on #ffffff"
_KEYS = (
    "Arrows turn the knob  Enter OK  p Pass  r Reveal  1-6 the die's face",
    "m Menu  u Undo  y Redo  ? Help",
)
# The panel's words for the knob, and a keyboard's. None is longer than what it replaces.
_REWORDED = {
    "Turn knob, push = OK": "Arrows, then Enter",
    "Turn knob, then OK": "Arrows, then Enter",
    "Turn knob, OK": "Arrows, Enter",
    "Push the knob for OK": "Press Enter for OK",
    "Push knob for OK": "Enter is OK",
    "Hold knob": "Press m",
    "Turn knob": "Arrows",
    "or turn the knob": "or the arrows",
    "or turn+OK": "or arrows",
    "Turn+OK  Pass=back": "Enter=OK  p=back",
    "Turn+OK  Pass=close": "Enter=OK  p=close",
}


class Pairing(NamedTuple):
    words: str
    link: str  # for the QR code; empty if no phone could open it


class Shown(NamedTuple):
    lcd: Sequence[str]
    leds: Sequence[str]
    scene: Scene
    troubles: Sequence[str]
    pairing: Pairing | None
    can_quit: bool


def table_screen(shown: Shown, width: int, height: int) -> RenderableType:
    lcd = [_for_a_keyboard(row) for row in shown.lcd]
    footer = _footer(shown, width)
    room = height - len(footer)
    scale = min(
        width // (len(lcd[0]) * LETTER_WIDTH), (room - LEDS_HEIGHT) // (len(lcd) * LETTER_HEIGHT)
    )
    leds = leds_widget(shown.leds, shown.scene.view, ())
    if scale > 0:
        letters = Text("\n".join(big_letters(lcd, scale)), LCD_STYLE, no_wrap=True)
        room -= len(lcd) * LETTER_HEIGHT * scale
        body = Group(Align.center(letters), _row(leds, *_more(shown, width - LEDS_WIDTH - 1, room)))
    elif width >= SIDE_BY_SIDE and room >= LEDS_HEIGHT:
        body = Group(_row(lcd_widget(lcd), leds), _row(*_more(shown, width, room - LEDS_HEIGHT)))
    else:
        body = Group(lcd_widget(lcd), _row(*_more(shown, width, room - len(lcd) - 2)))
    screen = Layout()
    above = Layout(body, minimum_size=len(lcd) + 2)
    screen.split_column(above, Layout(Group(*footer), size=len(footer)))
    return screen


def _for_a_keyboard(row: str) -> str:
    reworded = row
    for knob, keyboard in _REWORDED.items():
        reworded = reworded.replace(knob, keyboard)
    return reworded.ljust(len(row))


def _row(*cells: RenderableType) -> Table:
    row = Table.grid(padding=(0, 1))
    row.add_row(*cells)
    return row


def _more(shown: Shown, width: int, height: int) -> list[Text]:
    """What the LCD has no room for: the knob's list, an explanation and the QR code."""
    code = _qr_lines(shown.pairing.link) if shown.pairing and shown.pairing.link else [""]
    if len(code) > height or len(code[0]) + FEWEST_COLUMNS > width:
        code = [""]
    width = max(width - len(code[0]) - 2, 1)
    view, lines = shown.scene.view, _choices(shown.scene, height)
    explanation = [] if view.passage or view.private else textwrap.wrap(view.explanation, width)
    if len(lines) + 1 + len(explanation) <= height:
        lines += [Text()] * bool(lines) + [Text(row, FAINT) for row in explanation or [""]]
    for line in lines:
        line.truncate(width, overflow="ellipsis", pad=True)
    return [Text("\n").join(lines), Text.assemble(("\n".join(code), QR_STYLE), no_wrap=True)]


def _choices(scene: Scene, height: int) -> list[Text]:
    labels, position = [option.label for option in scene.view.options], scene.position
    first = max(min((position or 0) - height // 2, len(labels) - height), 0)
    return [
        Text.assemble((f"> {label} ", "bold reverse") if at == position else f"  {label}")
        for at, label in enumerate(labels[first : first + max(height, 0)], first)
    ]


@lru_cache(maxsize=1)
def _qr_lines(link: str) -> list[str]:
    import segno

    return half_blocks(segno.make(link, micro=False).matrix_iter(border=2))


def _footer(shown: Shown, width: int) -> list[Text]:
    keys = [_KEYS[0], _KEYS[1] + "  q quit" * shown.can_quit]
    if is_spelling(shown.scene.view):
        keys = ["", SPELLING_KEYS]
    troubles = [row for trouble in shown.troubles for row in textwrap.wrap(trouble, width)]
    pairing = textwrap.wrap(shown.pairing.words, width) if shown.pairing else []
    return [
        *(Text(row, "yellow") for row in troubles[:4]),
        *(Text(row, "green") for row in pairing),
        *map(key_hints, keys),
    ]
