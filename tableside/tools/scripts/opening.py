"""A script's opening lines, which stand for the whole set-up. They may come in any order."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from devices.inputs import Part
from engine.game import Game
from tableside.core.lobby import Seating
from tableside.core.repairs import REPAIRS
from tableside.errors import UserError, suggestion
from tableside.games.registry import PLUGINS, checked_rule
from tableside.names import problem_with, spelling_in
from tableside.settings import Settings, part_with_driver
from tableside.text_files import tidy
from tableside.tools.scripts.acts import split_word
from tableside.tools.scripts.stickers import StickerSheet

T = TypeVar("T")
Numbered = tuple[int, str]

INLINE_DECK = re.compile(r'\{\s*("|$)')
JSON_NAMES = re.compile(r'\[\s*"')


@contextmanager
def at_line(path: Path, number: int) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise UserError(f"{path}:{number}: {error}") from None


class Opening:
    def __init__(self, path: Path, lines: list[Numbered], first_step: Numbered | None) -> None:
        self._path = path
        self._first_step = first_step
        self._rules: list[Numbered] = []
        self._given: dict[str, Numbered] = {}
        parts: dict[str, Any] = {}
        for number, line in lines:
            word, rest = split_word(line)
            if word == "rule":
                self._rules.append((number, rest))
            elif word == "driver":
                with at_line(path, number):
                    _choose_driver(tidy(rest), parts)
            elif self._given.setdefault(word, (number, rest))[0] != number:
                raise UserError(f"{path}:{number}: a second '{word}' line. Remove one.")
        self.settings = Settings(**parts)
        self.game = self._game()
        players = self._players()
        everybody = (*players, *self._guests(players))
        self.seating = Seating(
            self._house_rules(everybody), self.game.key, players, first=self._first(players)
        )
        with self._at("deck" if "deck" in self._given else "game"):
            self.stickers = StickerSheet([self.game], everybody)

    @contextmanager
    def _at(self, word: str, example: str = "") -> Iterator[str]:
        """The rest of that line. An error in the block gets the line's number."""
        if word not in self._given:
            number, text = self._first_step or (1, "")
            found = f", found '{tidy(text)[:60]}'" if text else ""
            raise UserError(
                f"{self._path}:{number}: expected a '{word}' line before the first step{found}. "
                f"Add one, such as: {word} {example}"
            )
        number, rest = self._given[word]
        with at_line(self._path, number):
            yield rest

    def _game(self) -> Game[Any]:
        with self._at("game", next(iter(PLUGINS))) as text:
            key = tidy(text)
            if key.casefold() not in PLUGINS:
                raise UserError(f"this table has no game '{key}'. {suggestion(key, PLUGINS)}")
        game = PLUGINS[key.casefold()].game()
        if "deck" not in self._given:
            return game
        with self._at("deck") as deck:
            if not game.takes_a_deck:
                raise UserError(f"{game.title} has its own cards. Remove this line.")
            if not deck:
                raise UserError(
                    "'deck' needs a file after it. Without the line, it is the starter."
                )
            if INLINE_DECK.match(deck):
                return game.with_deck(_decoded(deck, type(game.deck_of(None)), "deck"))
            return PLUGINS[game.key].game(self._path.parent / deck)

    def _players(self) -> tuple[str, ...]:
        seats = self.game.seats
        with self._at("players", "Ann, Bob") as listed:
            players = _names(listed)
            if len(players) not in seats:
                raise UserError(
                    f"{self.game.title} takes {seats[0]} to {seats[-1]} players, "
                    f"not {len(players)}. Put commas between their names."
                )
            self._check(players, listed)
        return players

    def _first(self, players: tuple[str, ...]) -> str:
        if "first" not in self._given:
            return players[0]
        with self._at("first") as text:
            return _seated(_decoded(text, str, "name") if text[:1] == '"' else tidy(text), players)

    def _guests(self, players: tuple[str, ...]) -> tuple[str, ...]:
        if "guests" not in self._given:
            return ()
        with self._at("guests") as listed:
            self._check(guests := _names(listed), listed, beside=players)
        return guests

    def _check(self, names: tuple[str, ...], listed: str, beside: tuple[str, ...] = ()) -> None:
        if problem := problem_with((*beside, *names)):
            raise UserError(problem)
        cards = {card.casefold() for kind in self.game.cards(None).values() for card in kind}
        for name in () if JSON_NAMES.match(listed) else names:
            if name.casefold() in cards:
                raise UserError(f"'{name}' is a card too. Give the player another name.")

    def _house_rules(self, players: tuple[str, ...]) -> dict[str, str]:
        of_players = {rule.name for rule in self.game.house_rules if rule.of_players}
        rules = {}
        for number, text in self._rules:
            with at_line(self._path, number):
                word, rest = split_word(text)
                name, value = checked_rule((*self.game.house_rules, REPAIRS), word, tidy(rest))
                if name in of_players and rest[:1] == '"':
                    value = _decoded(rest, str, "list of names")
                elif name in of_players and value:
                    value = ", ".join(_seated(one, players) for one in value.split(", "))
            rules[name] = value
        return rules


def _choose_driver(text: str, parts: dict[str, Any]) -> None:
    part, name = split_word(text)
    if part not in tuple(Part):
        raise UserError(f"'driver' needs a part and a name. The parts are: {', '.join(Part)}.")
    if part in parts:
        raise UserError(f"a second 'driver {part}' line. Remove one.")
    parts[part] = part_with_driver(Part(part), name)


def _names(listed: str) -> tuple[str, ...]:
    if JSON_NAMES.match(listed):
        return tuple(_decoded(listed, list[str], "list of names"))
    return tuple(tidy(name) for name in listed.split(","))


def _seated(name: str, players: tuple[str, ...]) -> str:
    if player := spelling_in(players, name):
        return player
    raise UserError(f"'{name}' is not on the players line. {suggestion(name, players)}")


def _decoded(text: str, of_type: type[T], what: str) -> T:
    try:
        return msgspec.json.decode(text, type=of_type)
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"that is no {what}: {error}. Mend its JSON.") from None
