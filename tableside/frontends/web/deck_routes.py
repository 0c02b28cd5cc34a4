"""Decks: edited, uploaded and downloaded. Every way in goes through the game's own reader."""

import asyncio
import zlib
from collections.abc import Mapping
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from engine.decks import OwnersDeck
from tableside.core.loop import Loop
from tableside.core.table import Table
from tableside.frontends.web.bodies import Named, json
from tableside.frontends.web.deck_drafts import (
    Draft,
    DraftCard,
    checked,
    draft_of,
    opened,
    renames_in,
)
from tableside.frontends.web.routing import at_the_table, get, post, upload
from tableside.frontends.web.table_access import ask
from tableside.frontends.web.views import Json
from tableside.games.registry import deck_game
from tableside.spreadsheets.mistakes import DeckMistakes
from tableside.storage.decks import Decks
from tableside.text_files import MOST_DECK_BYTES
from tableside.tools.decks.importing import import_deck
from tableside.tools.decks.library import checked_name, summary
from tableside.tools.stickers.enrolling import Enrolling

MOST_MISTAKES = 200
CARD_BYTES = 100_000
NOT_SAVED = "Nothing was saved."
ONLY_IN_MEMORY = "'{}' is only in memory until the SD card takes it. Download it to be safe."


class _Edited(Named):
    draft: Draft
    uploaded: bool = False  # so its cards do not say what they were called
    stamp: int | None = None  # of the stored deck that this replaces


class DeckRoutes:
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        current, (key, self._format) = loop.table.current, deck_game()
        self._decks = Decks(current.database, current.setup.games[key])
        self.routes = [
            get("/ui/decks", self._list),
            get("/ui/deck", self._open),
            post("/ui/deck/card", DraftCard, self._preview, CARD_BYTES),
            post("/ui/deck", _Edited, self._save, MOST_DECK_BYTES),
            get("/ui/deck.csv", self._download),
            upload("/ui/deck.csv", "text/csv", self._upload, MOST_DECK_BYTES),
            at_the_table(loop, "/ui/deck/delete", Named, self._delete),
        ]

    async def _list(self, _: Request) -> Json:
        decks = await ask(self._loop, lambda _: _listed(self._decks))
        return {"decks": decks, "form": self._format.form}

    async def _open(self, request: Request) -> Json:
        deck = await self._wanted(request)
        return {"draft": await asyncio.to_thread(opened, deck, self._format), "stamp": _stamp(deck)}

    async def _preview(self, _: Request, card: DraftCard) -> DraftCard:
        card.face = None
        checked(Draft([card], open=True), "Preview", self._format)
        return card

    async def _download(self, request: Request) -> Response:
        deck = await self._wanted(request)
        name = quote(f"{request.query_params.get('name', 'deck')}.csv", safe="")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(self._format.csv(deck).encode("utf-8-sig"), 200, headers, "text/csv")

    async def _save(self, _: Request, edited: _Edited) -> Response:
        name, draft = checked_name(edited.name), edited.draft
        deck = await asyncio.to_thread(checked, draft, name, self._format)
        if isinstance(deck, list):
            return json({"error": NOT_SAVED, "said": deck, "draft": draft}, 422)
        renames = None if edited.uploaded else renames_in(draft)
        return json({"said": await self._store(deck, edited.stamp, renames)})

    async def _upload(self, request: Request, data: bytes) -> Response:
        query = request.query_params
        name, stamp = checked_name(query.get("name", "")), query.get("stamp", "")
        replaces = int(stamp) if stamp.isdecimal() and len(stamp) <= 10 else None
        try:
            deck, notes = await asyncio.to_thread(self._format.read, data, name, name)
        except DeckMistakes as error:
            return json(await asyncio.to_thread(self._refused, data, error), 422)
        return json({"said": [*await self._store(deck, replaces, None), *notes]})

    def _refused(self, data: bytes, error: DeckMistakes) -> Json:
        """With a draft to mend, if the file holds a table of cards at all."""
        try:
            draft, others = draft_of(self._format.rows(data), self._format.form, error.mistakes)
        except DeckMistakes:
            draft, others = Draft([]), list(error.mistakes)
        said = [str(one) if one.row else f"The file: {one}" for one in others[:MOST_MISTAKES]]
        return {"error": NOT_SAVED, "said": said, "draft": draft if draft.cards else None}

    def _delete(self, table: Table, _: str, deck: Named) -> None:
        with table.current.editing():
            self._decks.delete(deck.name)
        _show_the_change(table)

    async def _wanted(self, request: Request) -> OwnersDeck:
        """The deck that is named, or with no name the one that the table started with."""
        name = request.query_params.get("name")
        deck = await ask(
            self._loop,
            lambda _: self._decks.given if name is None else self._decks.find(name),
        )
        if deck is None:
            raise HTTPException(404, "There is no such deck. It may have been deleted.")
        return deck

    async def _store(
        self, deck: OwnersDeck, replaces: int | None, renames: Mapping[str, str] | None
    ) -> list[str]:
        def store(table: Table) -> list[str]:
            stored = self._decks.get(deck.name)
            if stored and _stamp(stored) != replaces:
                why = "exists already" if replaces is None else "has changed since you opened it"
                raise HTTPException(409, f"'{deck.name}' {why}. Save yours under another name.")
            with table.current.editing():
                said = import_deck(table.current.database, self._decks.game, deck, renames)
            _show_the_change(table)
            if not table.current.database.saving:
                said[0] = ONLY_IN_MEMORY.format(deck.name)
            return said

        return await ask(self._loop, store)


def _show_the_change(table: Table) -> None:
    if isinstance(table.setup_task, Enrolling):
        # It holds the cards' names as they were. Each tap is saved, so to begin again loses none.
        table.begin(Enrolling(table.current))
    else:
        table.refresh()


def _listed(decks: Decks) -> list[Json]:
    stored = [(deck, True) for deck in decks.all()]
    return [
        {"name": deck.name, "stored": kept, "summary": summary(deck), "stamp": _stamp(deck)}
        | ({"spare": True} if deck.name in decks.spares else {})
        for deck, kept in (*stored, *((deck, False) for deck in decks.unstored()))
    ]


def _stamp(deck: OwnersDeck) -> int:
    """The table may learn cards while the editor is open, and saving must not wipe those."""
    return zlib.crc32(repr(deck).encode())
