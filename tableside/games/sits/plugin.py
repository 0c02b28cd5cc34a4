"""The Dick Sits, as the table takes it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from engine.decks import LIVELY_NAME, CardDesign
from engine.sits.deck import Deck, Design, Kind
from engine.sits.game import Sits
from engine.sits.words import badge_of, face_text_of, rule_of
from engine.view import CardFace
from engine.wording import counted
from tableside.errors import UserError
from tableside.games.plugin import DeckFormat, GamePlugin, on_demand
from tableside.games.sits.deck_export import deck_csv
from tableside.games.sits.deck_file import built_in_deck, load_deck, read_deck, read_rows

if TYPE_CHECKING:
    from tableside.games.card_form import CardForm
    from tableside.spreadsheets.sheet import Row


class SitsDeckFormat(DeckFormat[Deck]):
    spares = MappingProxyType({LIVELY_NAME: partial(built_in_deck, LIVELY_NAME)})

    @property
    def form(self) -> "CardForm":
        from tableside.games.sits.card_form import CARD_FORM

        return CARD_FORM

    def load(self, path: Path | None) -> Deck:
        return load_deck(path)

    def read(self, data: bytes, name: str, source: str) -> tuple[Deck, Sequence[str]]:
        return read_deck(data, name, source)

    def rows(self, data: bytes) -> "list[Row]":
        from tableside.games.sits.card_form import as_the_form_takes_it

        return list(filter(None, map(as_the_form_takes_it, read_rows(data))))

    def face(self, name: str, deck: Deck) -> CardFace:
        design = deck.designs[name]
        if design.kind is Kind.DICK:
            return CardFace(name, face_text_of(design), str(design.amount))
        return CardFace(name, rule_of(design), badge_of(design))

    def has_a_rule(self, design: CardDesign) -> bool:
        return isinstance(design, Design) and bool(design.effects)

    def csv(self, deck: Deck) -> str:
        return deck_csv(deck)

    def summary(self, deck: Deck) -> str:
        dicks, drawer = (sum(deck.counts(kind).values()) for kind in (Kind.DICK, Kind.DRAWER))
        counts = f"{counted(dicks, 'dick')} and {counted(drawer, 'drawer card')}"
        return f"{counts} so far (open)" if deck.open else counts

    def rules(self, deck: Deck) -> dict[str, str]:
        return {name: rule_of(design) for name, design in deck.designs.items()}

    def check_complete(self, deck: Deck) -> None:
        if not deck.counts(Kind.DICK):
            raise UserError(f"'{deck.name}' has no dicks yet. Learn or import some first.")


SITS = GamePlugin(
    Sits,
    dealer=on_demand("sits.dealer:SitsDealer"),
    deck_format=SitsDeckFormat(),
    simulation=on_demand("sits.simulation:SitsSimulation"),
    card_faces=on_demand("sits.card_faces:CARD_FACES"),
)
