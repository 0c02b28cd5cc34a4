"""What both screens draw: the LCD and the LED matrix as they would look, and the keys."""

from collections.abc import Collection, Sequence

from rich import box
from rich.panel import Panel
from rich.text import Text

from engine.view import View
from tableside.games.terminal_text import NAME_WIDTH, player_name

LCD_STYLE = "bold #eaf4ff on #1346c9"
LIT, UNLIT = "#ff3b30 on #140404", "#4a1512 on #140404"
KEY_STYLE = "bold cyan"
SPELLING_KEYS = "A-Z type the name  Backspace rubs out  Enter OK"
_TWO_LIGHTS = {"##": "⣒", "#.": "⠒", ".#": "⣀", "..": " "}


class MemoryDisplay:
    """A display that only keeps what it is shown."""

    rows: Sequence[str] = ()

    def show(self, rows: Sequence[str]) -> None:
        self.rows = rows


def key_hints(hints: str) -> Text:
    """Each starts with its key, and two spaces part them."""
    line = Text(hints)
    line.highlight_regex(r"(^|(?<=  ))\S+", KEY_STYLE)
    return line


def lcd_widget(rows: Sequence[str]) -> Panel:
    return _framed([Text(f" {row} ", LCD_STYLE) for row in rows], "LCD")


def leds_widget(rows: Sequence[str], view: View, bots: Collection[str]) -> Panel:
    lines, players = [], tuple(track.player for track in view.tracks)
    for seat, row in enumerate(rows):
        track = view.tracks[seat] if seat < len(view.tracks) else None
        name = player_name(track, players, bots) if track else Text(" " * (NAME_WIDTH + 1))
        line = Text.assemble(" ", name, *(("●", LIT) if p == "#" else ("·", UNLIT) for p in row))
        count = track and (track.score if view.scale.score else track.place)
        line.append(f" {count:>2} " if track and view.scale.place else "    ", "bold")
        lines.append(line)
    return _framed(lines, view.scale.place or "Seats", view.scale.score.lower())


def flat_leds_widget(rows: Sequence[str], view: View) -> Panel:
    """Two rows of lights to a line, to make room for a full table."""
    pairs = (
        zip(upper, lower, strict=True) for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
    lines = [Text("".join(_TWO_LIGHTS[a + b] for a, b in pair), LIT) for pair in pairs]
    return _framed(lines, view.scale.place)


def _framed(lines: Sequence[Text], title: str, subtitle: str = "") -> Panel:
    return Panel(
        Text("\n", no_wrap=True).join(lines),
        box.ROUNDED,
        title=title,
        subtitle=subtitle,
        subtitle_align="right",
        border_style="grey50",
        padding=0,
        expand=False,
    )
