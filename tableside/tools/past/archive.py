"""Stored games as everybody may see them: no hand, and no hidden die."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import groupby
from typing import Any

from msgspec import Struct

from engine.game import Game, Refused
from engine.view import Mark, Scale, Track, fullest
from tableside.storage.connecting import Damaged
from tableside.storage.database import Database
from tableside.storage.journal import Journal, Step
from tableside.storage.soundness import DamagedGame, is_sound

GAMES_REMEMBERED = 4


class PastGame(Struct, frozen=True):
    id: int
    key: str
    title: str
    started: str | None
    over: bool
    winners: tuple[str, ...]
    tracks: tuple[Track, ...]
    scale: Scale
    awards: tuple[str, ...] = ()
    standings: tuple[str, ...] = ()
    damaged: bool = False  # and then only its id can be trusted


class TurnRecord(Struct, frozen=True):
    number: int  # 0 is the start
    recaps: tuple[str, ...]
    tracks: tuple[Track, ...]  # as the turn left them


class _Note(Struct):
    """What the record keeps of one step."""

    step: int
    turn: int
    recap: str = ""
    tracks: tuple[Track, ...] | None = None  # worked out once the step ends a turn


class _Steps(Sequence[Step]):
    """Each is read when it is asked for, since a long game's states would fill a Pi's memory."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._ids = journal.line()

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, index: Any) -> Any:
        return self._journal.step(self._ids[index])


class Archive:
    """A stored step never changes, so each is read once. Use it from one thread at a time."""

    def __init__(self, database: Database, games: Mapping[str, Game[Any]]) -> None:
        self._database = database
        self._games = games
        self._journal = Journal(database, games)
        self._listed: dict[int, tuple[int, PastGame]] = {}
        self._notes: dict[int, list[_Note]] = {}

    def games(self, limit: int | None = None) -> list[PastGame]:
        """Newest first."""
        with self._database.snapshot():
            rows = self._database.rows("SELECT * FROM games ORDER BY id DESC")
            return list(map(self._listing, list(filter(self._is_a_game, rows))[:limit]))

    def game(self, game_id: int) -> PastGame | None:
        with self._database.snapshot():
            row = self._row(game_id)
            return self._listing(row) if row else None

    def turns(self, game_id: int) -> list[TurnRecord]:
        """The start, and then each turn as the game now stands. Empty for an unknown game.

        Like `steps`, it raises DamagedGame.
        """
        with self._reading(game_id):
            return self._turns(game_id)

    def steps(self, game_id: int) -> list[Step]:
        """From the start to the head, with whole states: these are not public."""
        with self.steps_one_by_one(game_id) as steps:
            return list(steps)

    @contextmanager
    def steps_one_by_one(self, game_id: int) -> Iterator[Sequence[Step]]:
        with self._reading(game_id):
            self._journal.open(game_id)
            yield _Steps(self._journal)

    @contextmanager
    def _reading(self, game_id: int) -> Iterator[None]:
        try:
            with self._database.snapshot():
                yield
        # The last three come of a garbled row that is too old to have a checksum.
        except (Damaged, Refused, LookupError, ValueError) as error:
            raise DamagedGame(game_id) from error

    def _turns(self, game_id: int) -> list[TurnRecord]:
        row = self._row(game_id)
        if not row:
            return []
        self._journal.open(game_id)
        game = self._games[row[1]]
        notes = self._caught_up(game, self._notes.pop(game_id, []))
        self._notes[game_id] = notes
        if len(self._notes) > GAMES_REMEMBERED:
            del self._notes[next(iter(self._notes))]
        turns = []
        for number, group in groupby(notes, key=lambda note: note.turn):
            *_, last = of_turn = list(group)
            if last.tracks is None:
                last.tracks = game.view(self._journal.step(last.step).state, True).tracks
            turns.append(
                TurnRecord(number, tuple(n.recap for n in of_turn if n.recap), last.tracks)
            )
        return turns

    def _row(self, game_id: int) -> Any:
        query = "SELECT * FROM games WHERE id = ?"
        row = self._database.one(query, game_id) if 0 < game_id < 2**63 else None
        return row if row and self._is_a_game(row) else None

    def _is_a_game(self, row: Any) -> bool:
        return row[1] in self._games or not is_sound("games", row)

    def _listing(self, row: Any) -> PastGame:
        try:
            with self._reading(row[0]):
                return self._past_game(*row[:4])
        except DamagedGame:
            title = self._games[row[1]].title if row[1] in self._games else ""
            return PastGame(row[0], "", title, None, False, (), (), Scale(), damaged=True)

    def _past_game(self, game_id: int, key: str, head: int, started: str | None) -> PastGame:
        if game_id not in self._listed or self._listed[game_id][0] != head:
            game = self._games[key]
            self._journal.open(game_id)
            view = game.view(self._journal.head.state, True)
            winners = tuple(track.player for track in view.tracks if track.mark is Mark.WINNER)
            past = PastGame(
                game_id,
                key,
                game.title,
                started if _is_a_time(started) else None,
                view.over,
                winners,
                view.tracks,
                view.scale,
                tuple(map(fullest, view.awards)),
                tuple(map(fullest, view.standings)),
            )
            self._listed[game_id] = head, past
        return self._listed[game_id][1]

    def _caught_up(self, game: Game[Any], notes: list[_Note]) -> list[_Note]:
        """Go back from the head to a step that is already noted, and note those after it."""
        known = {note.step: index for index, note in enumerate(notes)}
        first, *fresh = self._journal.line(known)
        notes = notes[: known[first] + 1] if first in known else [_Note(first, 0)]
        before = self._journal.step(first) if fresh else self._journal.head
        for step in map(self._journal.step, fresh):
            if step.event is None:
                notes.append(_Note(step.id, notes[-1].turn))
            else:
                change = (before.state, step.event, step.state)
                turn = max(game.turn_of(*change), notes[-1].turn)
                notes.append(_Note(step.id, turn, game.recap(*change)))
            before = step
        return notes


def _is_a_time(text: str | None) -> bool:
    """A row from before version 3 has no checksum, and a garbled date need not cost its game."""
    try:
        return bool(text and datetime.fromisoformat(text))
    except ValueError:
        return False
