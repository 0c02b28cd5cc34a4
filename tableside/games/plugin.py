"""All that a game brings to the table. What only some commands need is loaded when it is used."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from engine.decks import CardDesign, OwnersDeck
from engine.game import Game
from engine.view import CardFace

if TYPE_CHECKING:
    from tableside.games.card_form import CardForm
    from tableside.games.dealer import Dealer
    from tableside.games.printing.pen import CardFaces
    from tableside.games.simulation import Simulation
    from tableside.spreadsheets.sheet import Row

D = TypeVar("D", bound=OwnersDeck)


class DeckFormat(ABC, Generic[D]):
    """How an owner's deck is written in a spreadsheet, and spoken of."""

    spares: Mapping[str, Callable[[], D]] = MappingProxyType({})  # built in, beside the starter

    @property
    @abstractmethod
    def form(self) -> "CardForm":
        """What the deck editor asks about a card."""

    @abstractmethod
    def load(self, path: Path | None) -> D:
        """The deck in a file or a built-in one, or with None the starter deck."""

    @abstractmethod
    def read(self, data: bytes, name: str, source: str) -> tuple[D, Sequence[str]]:
        """The deck, and notes on what was guessed or left out. Raises DeckMistakes."""

    @abstractmethod
    def rows(self, data: bytes) -> "list[Row]":
        """A file's cards for the editor, mistakes and all. Raises DeckMistakes if it has none."""

    @abstractmethod
    def face(self, name: str, deck: D) -> CardFace:
        """One card, as a screen shows it."""

    @abstractmethod
    def has_a_rule(self, design: CardDesign) -> bool:
        """Whether it does more than bear a number."""

    @abstractmethod
    def csv(self, deck: D) -> str: ...

    @abstractmethod
    def summary(self, deck: D) -> str:
        """How many cards of each kind it has."""

    @abstractmethod
    def rules(self, deck: D) -> dict[str, str]:
        """What each card does, by its name."""

    @abstractmethod
    def check_complete(self, deck: D) -> None:
        """Raises UserError if no game could be played with only these cards."""


def on_demand(name: str) -> Callable[[], Any]:
    """Gives a `module:object` of this package, which is not imported until then."""
    return partial(resolve_name, f"{__package__}.{name}")


class GamePlugin(Struct, frozen=True):
    rules: type[Game[Any]]
    dealer: "Callable[[], type[Dealer[Any]]]"  # with its bot, for `play` and `simulate`
    deck_format: DeckFormat[Any] | None = None  # None if its cards are fixed, and come in sets
    simulation: "Callable[[], type[Simulation[Any]]]" = on_demand("simulation:Simulation")
    card_faces: "Callable[[], CardFaces[Any]] | None" = None  # for `deck print`

    def game(self, deck_file: Path | None = None) -> Game[Any]:
        if self.deck_format is None:
            return self.rules().with_deck(None)
        game = self.rules().with_deck(self.deck_format.load(deck_file))
        game.spare_decks = self.deck_format.spares
        return game
