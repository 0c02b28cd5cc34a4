"""The virtual table's whole screen. Names and card text are only ever Text, never markup."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from engine.view import Die, fullest
from tableside.frontends.terminal.keyboard import Keyboard
from tableside.frontends.terminal.numbered import numbered
from tableside.frontends.terminal.status import status_of
from tableside.frontends.terminal.virtual_table import VirtualTable
from tableside.frontends.terminal.widgets import (
    LCD_STYLE,
    SPELLING_KEYS,
    flat_leds_widget,
    key_hints,
    lcd_widget,
    leds_widget,
)
from tableside.games.terminal_text import FAINT, heading, wrapped

FULL_WIDTH, FULL_HEIGHT = 76, 24
PANEL_HEIGHT, FLAT_PANEL_HEIGHT = 10, 6
FEWEST_ROWS_FOR_MOVES = 8  # the latest ones, and those that a person can make
PANEL_KEYS = "←→ knob, Enter OK, m Menu, u Undo, y redo, ? explain, q quit"
LISTING_KEYS = "1-9 pick, p back"


def screen_of(keyboard: Keyboard, width: int, height: int, pairing: str = "") -> RenderableType:
    virtual, situation = keyboard.virtual, keyboard.virtual.game_situation
    footer = [*([Text(pairing, "green")] if pairing else []), *_keys(keyboard)]
    if width < FULL_WIDTH or height < FULL_HEIGHT:
        return _small_screen(keyboard, footer, width, height)
    bottom = [Text(status_of(keyboard), "bold yellow"), *footer]
    wanted = situation.dealer.area_height() + FEWEST_ROWS_FOR_MOVES if situation else 0
    is_flat = height - PANEL_HEIGHT - len(bottom) < wanted
    is_flat = is_flat and situation is not None and situation.dealer.area_names_players
    rows = height - len(bottom) - (FLAT_PANEL_HEIGHT if is_flat else PANEL_HEIGHT)
    middle = _explanation(virtual, width) if keyboard.explaining else _middle(keyboard, width, rows)
    middle = (middle + [Text()] * rows)[:rows]
    return Group(_panels(virtual, is_flat), *_clipped(middle + bottom, width))


def _panels(virtual: VirtualTable, is_flat: bool) -> Table:
    top, view = Table.grid(padding=(0, 1)), virtual.table.scene.view
    lcd = lcd_widget(virtual.lcd.rows)
    if is_flat:
        counters = Group(Text(), *_counters(virtual, 16))
        top.add_row(lcd, flat_leds_widget(virtual.leds.rows, view), counters)
    else:
        bots = set(virtual.current.players).difference(virtual.people)
        top.add_row(Group(lcd, *_counters(virtual, 23)), leds_widget(virtual.leds.rows, view, bots))
    return top


def _middle(keyboard: Keyboard, width: int, rows: int) -> list[Text]:
    """The picks come first, then what is on the table, and the latest moves fill the rest."""
    virtual = keyboard.virtual
    area, reminder = _area(virtual, width), _reminder(virtual, width)
    spare = rows - len(area) - len(reminder) - min(len(virtual.told(1)), 1)
    picks = numbered(keyboard.listing, keyboard.page, width, spare)
    area = area[: max(rows - len(picks), 0)]
    if virtual.dealt is None:
        return picks
    gap = rows - len(area) - len(picks)
    reminder = reminder if len(reminder) < gap else []
    record = [*_record(virtual, width, gap - len(reminder)), *reminder]
    return [*area, *[Text()] * (gap - len(record)), *record, *picks]


def _small_screen(
    keyboard: Keyboard, footer: list[Text], width: int, height: int
) -> RenderableType:
    virtual, view = keyboard.virtual, keyboard.virtual.table.scene.view
    counts = (f"{t.score}/{t.place}" if view.scale.score else t.place for t in view.tracks)
    standings = "  ".join(f"{t.player} {n}" for t, n in zip(view.tracks, counts, strict=True))
    picks = numbered(keyboard.listing, keyboard.page, width, height // 3)
    lines = [
        *(Text(row, LCD_STYLE) for row in virtual.lcd.rows),
        Text(status_of(keyboard), "bold yellow"),
        *(_explanation(virtual, width) if keyboard.explaining else [*picks, Text(standings)]),
        *footer,
        *_area(virtual, width),
    ][: max(height - 1, 0)]
    hint = Text(f"q quits. Best at {FULL_WIDTH}x{FULL_HEIGHT}", FAINT)
    return Group(*_clipped([*lines, hint], width))


def _counters(virtual: VirtualTable, width: int) -> list[Text]:
    if virtual.dealt is None:
        return []
    view = virtual.table.scene.view
    die = "hidden" if view.die is Die.HIDDEN else view.face or "-"
    counters = {**virtual.dealt.dealer.counters(), "Die": die, "Seed": virtual.deals.seed}
    lines = [
        Text.assemble((f" {name} ", FAINT), f"{value:>{width - len(name) - 2}}")
        for name, value in counters.items()
    ]
    return _clipped(lines, width)


def _area(virtual: VirtualTable, width: int) -> list[Text]:
    dealt = virtual.dealt
    return dealt.dealer.area(virtual.table.scene.view, width) if dealt else []


def _reminder(virtual: VirtualTable, width: int) -> list[Text]:
    dealt = virtual.dealt
    return wrapped(dealt.dealer.reminder(), width, f"italic {FAINT}") if dealt else []


def _record(virtual: VirtualTable, width: int, height: int) -> list[Text]:
    """Whole sentences only, but for the latest."""
    has_a_heading = height > 2
    lines: list[Text] = []
    for sentence in reversed(virtual.told(height)):
        rows = wrapped(sentence, width, FAINT if lines else "")
        if lines and len(rows) + len(lines) > height - has_a_heading:
            break
        lines = [*rows, *lines][: height - has_a_heading]
    if has_a_heading and lines:
        return [heading("Latest moves"), *lines]
    return [Text("»") + line[1:] for line in lines]


def _explanation(virtual: VirtualTable, width: int) -> list[Text]:
    view = virtual.table.scene.view
    explanation = view.explanation or "Pick with the arrows and Enter, or by number."
    news = " / ".join(filter(None, map(fullest, view.lines)))
    lcd = [heading("The LCD's news, in full"), *wrapped(news, width)] if news else []
    return [heading("This step"), *wrapped(explanation, width), *lcd]


def _keys(keyboard: Keyboard) -> list[Text]:
    if keyboard.spelling:
        return [Text(), key_hints(SPELLING_KEYS)]
    situation = keyboard.virtual.situation
    own = situation.dealer.keys if situation else LISTING_KEYS
    return [key_hints(row.replace(", ", "  ")) for row in (own, PANEL_KEYS)]


def _clipped(lines: list[Text], width: int) -> list[Text]:
    for line in lines:
        line.truncate(width, overflow="ellipsis")
    return lines
