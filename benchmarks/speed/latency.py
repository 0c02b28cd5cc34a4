"""Taps, reveals and idling, on the live table."""

import math
import random
import time
from collections.abc import Iterator
from itertools import chain, cycle, islice
from typing import NamedTuple

from benchmarks.speed.live_table import LiveTable, now, require, wait_for
from benchmarks.speed.moves import moves, seating
from devices.inputs import Button
from devices.lcd.charset import transliterate
from engine.events import Event, Reveal, Shake, UseCard
from engine.view import Die
from tableside.core.history import History
from tableside.core.tapping import ALREADY_COUNTED_SECONDS
from tableside.frontends.panel.lcd import lcd_pages

TAP_SECONDS = 0.06
_GAP_SECONDS = 0.02
_PHASE_SECONDS = 0.05  # at random, so that no act keeps step with a poll
_BETWEEN_PRESSES = 0.1  # any sooner could pass for a bounce
_REVEALS_A_THROW = 10
_EVENTS_A_GAME = 100


class Taps(NamedTuple):
    to_beep: list[float]
    to_lcd: list[float]
    lost: int
    to_edge: list[float]
    read_to_edge: list[float]


def time_taps(live: LiveTable, count: int) -> Taps:
    """Each card lies there for 60 ms. The game's other moves are handed straight to it."""
    chance, to_beep, to_lcd, lost = random.Random(1), [], [], 0
    to_edge, read_to_edge = [], []
    live.watching_the_edge = True
    for event in chain.from_iterable(_games(live, count)):
        if not isinstance(event, UseCard):
            _hand_over(live, event)
            continue
        _wait_until_it_can_count(live, event)
        require(lambda: not live.edges[-1][1], "the edge to go dark")
        live.start_afresh()
        time.sleep(chance.uniform(0, _PHASE_SECONDS))
        arrived = _tap(live, event)
        # The question queues behind a tap that is slow to save.
        if not (wait_for(lambda: live.scenes, limit=2) or live.ask(lambda _: live.scenes)):
            lost += 1
            _hand_over(live, event)
            continue
        saved, scene = live.scenes[0]
        if scene.refused:
            raise RuntimeError(f"{event} was refused: {scene.notice}")
        require(lambda: live.beeps, "the beep")
        to_beep.append(live.beeps[0] - arrived)
        lit = _edge_lit_at(live, live.reads[0])
        to_edge.append(lit - arrived)
        read_to_edge.append(lit - live.reads[0])
        page = [transliterate(line) for line in lcd_pages(scene).at(0)[0]]
        to_lcd.append(_drawn_at(live, page, saved) - arrived)
    return Taps(to_beep, to_lcd, lost, to_edge, read_to_edge)


def lost_in_a_rush(live: LiveTable, count: int) -> int:
    """Cards come every 80 ms whether or not the last is saved. How many never reach the file?"""
    stored = 0
    for script in _games(live, count):
        for event in script:
            if isinstance(event, UseCard):
                _wait_until_it_can_count(live, event)
                _tap(live, event)
                time.sleep(_GAP_SECONDS)
            else:
                live.loop.emit(event)
        history = live.ask(lambda table: table.current.journal.history())
        stored += sum(isinstance(past.event, UseCard) for past in history)
    return count - stored


def time_reveals(live: LiveTable, count: int, on_the_box: bool) -> list[float]:
    """From the contact closing until the face is saved and on its way to the panels."""
    box, controls, chance, seconds = live.board.box, live.board.controls, random.Random(3), []
    _play_until_a_shake_hides_the_die(live)
    for index in range(count):
        if index % _REVEALS_A_THROW:
            _hand_over(live, Shake())
        else:
            face = index // _REVEALS_A_THROW % 6 + 1
            box.shake(face)
        require(lambda: live.loop.table.scene.view.die is Die.HIDDEN, "the shake")
        require(lambda: not box.moving, "the box to rest")
        time.sleep(_BETWEEN_PRESSES + chance.uniform(0, _PHASE_SECONDS))
        live.scenes.clear()
        pressed = now()
        box.push_reveal() if on_the_box else controls.push(Button.REVEAL)
        require(lambda: live.scenes, f"the face, after press {index + 1}")
        seconds.append(live.scenes[0][0] - pressed)
        box.release_reveal() if on_the_box else controls.release(Button.REVEAL)
        if (read := live.current.journal.head.event) != Reveal(face):
            raise RuntimeError(f"the die showed {face}, and the table took {read}")
        live.ask(
            lambda table: (
                History(table.current).undo(),
                History(table.current).undo(),
                table.refresh(),
            )
        )
    return seconds


def idle(live: LiveTable, seconds: float) -> tuple[float, float]:
    """SPI transfers a second on both buses, and the share of a core, in mid-game."""
    for event in islice(_new_game(live), 10):
        _hand_over(live, event)
    time.sleep(1.5)  # the last cue
    board = live.board

    def counters() -> tuple[float, float, float]:
        return now(), board.reader.transfers + board.leds.transfers, live.cpu_seconds()

    before = counters()
    time.sleep(seconds)
    elapsed, transfers, cpu = (end - start for start, end in zip(before, counters(), strict=True))
    return transfers / elapsed, cpu / elapsed


def _new_game(live: LiveTable, key: str = "sits", seed: int = 0) -> Iterator[Event]:
    """Starts it, and returns the moves that will play it."""
    live.ask(lambda table: (table.current.start(seating(key)), table.refresh()))
    return moves(live.current.setup.games[key], live.current.state, seed)


def _games(live: LiveTable, cards: int) -> Iterator[list[Event]]:
    """Starts each game in turn and yields its script, until they have had that many cards."""
    for seed, key in enumerate(cycle(live.current.setup.games)):
        script: list[Event] = []
        for event in islice(_new_game(live, key, seed), _EVENTS_A_GAME):
            if cards:
                script.append(event)
                cards -= isinstance(event, UseCard)
        yield script
        if not cards:
            return


def _play_until_a_shake_hides_the_die(live: LiveTable) -> None:
    for event in _new_game(live):
        if isinstance(event, Shake):
            return
        _hand_over(live, event)


def _hand_over(live: LiveTable, event: Event) -> None:
    if refusal := live.ask(lambda table: table.handle(event)):
        raise RuntimeError(f"{event} was refused: {refusal}")


def _tap(live: LiveTable, card: UseCard) -> float:
    uid, arrived = live.uids[live.current.game.key, card.name], now()
    live.board.reader.place(uid)
    time.sleep(TAP_SECONDS)
    live.board.reader.lift(uid)
    live.lifted_at[uid] = now()
    return arrived


def _wait_until_it_can_count(live: LiveTable, card: UseCard) -> None:
    lifted = live.lifted_at.get(live.uids[live.current.game.key, card.name], -math.inf)
    time.sleep(max(lifted + ALREADY_COUNTED_SECONDS + TAP_SECONDS - now(), 0))


def _edge_lit_at(live: LiveTable, read: float) -> float:
    """A cue of the move before may have lit it already."""
    if [lit for at, lit in live.edges if at <= read][-1]:
        return read
    require(lambda: any(lit for at, lit in live.edges if at > read), "the edge to light")
    return next(at for at, lit in live.edges if lit and at > read)


def _drawn_at(live: LiveTable, page: list[str], saved: float) -> float:
    """A page that was on the glass already is complete as soon as the tap is saved."""
    require(lambda: live.screens[-1][1] == page, f"the LCD to show {page}")
    return max(saved, next(at for at, lines in live.screens if lines == page))
