"""The rows of the table, with their targets, in sections that can be run alone."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from statistics import median
from unittest.mock import patch

from benchmarks.speed import latency, one_part
from benchmarks.speed.figures import Figure, amount, p99, percentile
from benchmarks.speed.live_table import live_table
from benchmarks.speed.long_game import undo_and_resume
from benchmarks.speed.rules import rates
from benchmarks.speed.start_up import start_service
from tableside.games.registry import load_games

SLOW_COMMIT_SECONDS = 0.1

Scale = Callable[[int], int]  # from the usual number of samples to this run's


def taps(folder: Path, scale: Scale) -> Iterator[Figure]:
    with live_table(folder) as live:
        timed = latency.time_taps(live, scale(500))
    waits, _, _ = one_part.stock_reader(scale(30), idle_seconds=0.01)
    uid = percentile(waits, 99)
    redraws = [median(one_part.redraw_seconds(stock, scale(5))) for stock in (False, True)]
    yield p99("Tap to beep", timed.to_beep, 50)._replace(stock=f"{_ms(uid)} to the UID")
    yield p99("Tap to LCD complete", timed.to_lcd, 150)._replace(
        stock=f"{_ms(uid + redraws[1])}, with a redraw"
    )
    yield Figure("A whole new LCD screen", 1000 * redraws[0], "ms", stock=_ms(redraws[1]))
    with _left_alone():
        ours = one_part.slowest_read(False, scale(500))
    stock = one_part.slowest_read(True, scale(60))
    yield Figure(
        "Shortest tap that is always read, on a table left alone",
        1000 * ours,
        "ms",
        60,
        stock=_ms(stock),
    )
    yield Figure("Taps of 60 ms lost", timed.lost, "", 0, note=f"of {scale(500)}")


def reveals(folder: Path, scale: Scale) -> Iterator[Figure]:
    with live_table(folder) as live:
        for place, on_the_box in (("panel", False), ("box", True)):
            seconds = latency.time_reveals(live, scale(200), on_the_box)
            yield p99(f"Reveal pressed on the {place}, to face known", seconds, 60)


def slow_card(folder: Path, scale: Scale) -> Iterator[Figure]:
    with live_table(folder) as live:
        live.delay_commits(SLOW_COMMIT_SECONDS)
        timed = latency.time_taps(live, scale(100))
        lost = timed.lost + latency.lost_in_a_rush(live, scale(100))
        faces = latency.time_reveals(live, scale(30), on_the_box=False)
    if live.commits < len(timed.to_beep) + len(faces):
        raise RuntimeError("the commits were not delayed")
    yield p99("UID read to edge lit, on a slow SD card", timed.read_to_edge, 30)
    yield p99("Tap to edge lit, on a slow SD card", timed.to_edge, 30)
    yield p99("Tap to beep, on a slow SD card", timed.to_beep)
    yield p99("Tap to LCD complete, on a slow SD card", timed.to_lcd)
    yield p99("Reveal to face known, on a slow SD card", faces)
    yield Figure("Taps lost, on a slow SD card", lost, "", 0, note=f"of {2 * scale(100)}")


def idle(folder: Path, scale: Scale) -> Iterator[Figure]:
    with live_table(folder) as live:
        rate, share = latency.idle(live, scale(10))
        with _left_alone():
            _, alone = latency.idle(live, scale(50))
            lost = latency.time_taps(live, scale(500)).lost
            live.leave_out_the_readers_model()
            _, own = latency.idle(live, scale(50))
    _, stock_rate, stock_share = one_part.stock_reader(0, idle_seconds=1)
    stock = amount(100 * stock_share, "%")
    yield Figure(
        "SPI transfers a second, between moves", rate, "", 1000, stock=amount(stock_rate, "")
    )
    yield Figure("Share of a core, between moves", 100 * share, "%", stock=stock)
    yield Figure("Share of a core, on a table left alone", 100 * alone, "%", 1, stock=stock)
    yield Figure("The same, without the reader's simulated chip", 100 * own, "%", 1)
    yield Figure("Taps of 60 ms lost, on a table left alone", lost, "", 0, note=f"of {scale(500)}")


def start(folder: Path, scale: Scale) -> Iterator[Figure]:
    start_service(folder, await_decoder=True)
    starts = [start_service(folder) for _ in range(scale(8))]
    starts.append(start_service(folder, await_decoder=True))
    seconds, cpu = [one.seconds for one in starts], median(one.cpu_seconds for one in starts)
    note = f"median of {len(seconds)}; slowest {max(seconds):.2f}; CPU time {cpu:.2f}"
    yield Figure("`serve --mock`, start to `ready`", median(seconds), "s", 0.5, note=note)
    at_ready = max(one.megabytes_at_ready for one in starts)
    yield Figure("`serve --mock`, memory at `ready`", at_ready, "MB", 55)
    yield Figure(
        "`serve --mock`, memory with the die decoder", starts[-1].megabytes_later, "MB", 55
    )


def engine(_folder: Path, scale: Scale) -> Iterator[Figure]:
    for game in load_games(None).values():
        measured = rates(game, scale(20_000), runs=9)
        note = f"median of 9 runs; slowest {min(measured):,.0f}"
        measure = f"Events a second, {game.title}"
        yield Figure(measure, median(measured), "", at_least=20_000, note=note)


def long_game(folder: Path, scale: Scale) -> Iterator[Figure]:
    games, events = scale(1000), scale(5000)
    undo, resume = undo_and_resume(folder, games, events)
    where = f"a game of {events:,} events, {games:,} games stored"
    yield Figure(f"Undo in {where}", 1000 * undo, "ms", 50)
    yield Figure(f"Resume of {where}", 1000 * resume, "ms", 500)


def _left_alone() -> AbstractContextManager[object]:
    """The drivers slow down at once, and not after minutes."""
    return patch("devices.driver.ALERT_SECONDS", 0)


def _ms(seconds: float) -> str:
    return amount(1000 * seconds, "ms")


SECTIONS = {
    section.__name__.replace("_", "-"): section
    for section in (taps, reveals, idle, start, engine, long_game, slow_card)
}
