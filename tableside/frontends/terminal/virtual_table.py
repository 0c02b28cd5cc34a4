"""The real table, with a dealer, a die and bots round it in place of the hardware."""

from collections.abc import Callable, Collection
from itertools import islice

from devices.clock import Clock
from devices.inputs import Face, Health, Input, Part
from engine.events import Event, PickPlayer
from engine.game import Refused
from tableside.core.current_game import CurrentGame
from tableside.core.deck_choices import NEW_DECK
from tableside.core.history import History
from tableside.core.hooks import OwnView, TableHooks
from tableside.core.lobby import ChooseDeck, ChooseGame, Seating
from tableside.core.loop import Loop
from tableside.frontends.terminal.deals import Deals, DealtStep
from tableside.frontends.terminal.seats import is_bot
from tableside.frontends.terminal.situation import Situation, at_the_panel
from tableside.frontends.terminal.widgets import MemoryDisplay
from tableside.games.dealer import Unwanted

READING_PACES = 2.0  # a result or a new card takes longer to read than a move


class VirtualTable(TableHooks):
    """It resumes the current game if that is unfinished, unless another game is asked for."""

    def __init__(
        self,
        current: CurrentGame,
        game: str | None,
        seats: dict[str, bool],
        seed: int,
        clock: Clock,
        pace: float,
    ) -> None:
        self.current = current
        self.deals = Deals(current, seed)
        self.lcd, self.leds = MemoryDisplay(), MemoryDisplay()
        self.on_phones: Callable[[], Collection[str]] = tuple
        self.dealt: DealtStep | None = None  # None between games
        self.game_situation: Situation | None = None  # under any menu
        self.resumed = _is_unfinished(current) and game in (None, current.activity.key)
        if not self.resumed:
            self.deals.seat(seats)
            _set_out(current, game, tuple(seats))
        self._clock, self._pace, self._looking_since = clock, pace, clock.now()
        self._last_seated = tuple(self.deals.saved.seats)
        self._step = current.journal.head.id
        # The bots wait at any step that is no newer than this: after Undo, and on resuming.
        self._paused_up_to = self._step if self.resumed else 0

    def sit_at(self, loop: Loop) -> None:
        """Its table has this for its dice box and its hooks, so it can only be made afterwards."""
        self.loop, self.table = loop, loop.table
        loop.watchers.append(lambda _: self.give_time())
        self.make(Health(Part.BOX, True))

    @property
    def people(self) -> tuple[str, ...]:
        """A phone that takes a bot's seat plays it."""
        seats, players = self.deals.saved.seats, self.current.players
        return tuple(p for p in players if self.has_a_phone(p) or not is_bot(p, seats))

    def has_a_phone(self, player: str) -> bool:
        return player.casefold() in map(str.casefold, self.on_phones())

    @property
    def situation(self) -> Situation | None:
        """None between games, and while the panel is in a menu or on a set-up task."""
        return None if self.table.in_menu or self.table.setup_task else self.game_situation

    @property
    def bots_move(self) -> Event | None:
        return self.situation.bots_move if self.situation else None

    def told(self, most: int) -> list[str]:
        """The latest sentences of the game's record, oldest first."""
        steps = self.dealt.back() if self.dealt else ()
        return list(islice((step.told for step in steps if step.told), max(most, 0)))[::-1]

    def make(self, move: Input | Event) -> None:
        self.loop.emit(at_the_panel(move) if isinstance(move, Event) else move)
        self.loop.step()

    def give_time(self) -> None:
        """Start the bots' pause again."""
        self._looking_since = self._clock.now()

    def let_bots_move(self) -> float | None:
        """Make their move if it is due, and return the wait for it; None if they have none."""
        situation, move = self.situation, self.bots_move
        if situation is None or move is None or situation.bots_wait:
            return None
        pause = self._pace * (READING_PACES if situation.dealer.takes_reading else 1)
        if (wait := self._looking_since + pause - self._clock.now()) > 0:
            return wait
        self.make(move)
        return 0.0

    # As the table's dice box.

    def request_face(self) -> None:
        self.loop.emit(Face(self.deals.face()))

    def set_hidden(self, hidden: bool) -> None:
        """The screen reads this from the view."""

    # As the table's hooks.

    def takes(self, event: Event) -> bool:
        if event == ChooseDeck(NEW_DECK):
            raise Refused("There are no real cards to learn here")
        if isinstance(event, Unwanted):
            self.deals.mark(event.card)
        return isinstance(event, Unwanted)

    def follow(self) -> OwnView | None:
        current, was = self.current, self._step
        self._step = current.journal.head.id
        if self._step < was:
            self._paused_up_to = max(self._paused_up_to, was)
        if current.in_lobby:
            self.dealt = self.game_situation = None
            return None
        people, self._last_seated = self.people, current.players
        self.dealt, paused = self.deals.at_the_head(people), self._step <= self._paused_up_to
        self.game_situation = Situation(self.dealt.dealer, people, paused, current.gone_back)
        return self.game_situation.on_a_phone

    def chore(self) -> Event | None:
        if self.dealt is None:
            return self._seating_again()
        return None if self.current.gone_back else self.dealt.dealer.chore(self.people)

    def _seating_again(self) -> Event | None:
        """Once a new game is chosen, the last one's players sit down to it."""
        head, seating, game = self.current.journal.head, self.current.state, self.current.game
        if not (game and (head.joined or isinstance(head.event, ChooseGame))) or seating.all_seated:
            return None
        if game.takes_a_deck and seating.deck is None:
            return ChooseDeck(self.current.setup.decks_for(game).usual())
        waiting = [name for name in self._last_seated if name not in seating.players]
        return PickPlayer(waiting[0]) if waiting else None


def _is_unfinished(current: CurrentGame) -> bool:
    return not current.in_lobby and not current.activity.view(current.state, True).over


def _set_out(current: CurrentGame, game: str | None, players: tuple[str, ...]) -> None:
    if game:
        setup, rules = current.setup, current.setup.games[game]
        deck = ChooseDeck(setup.decks_for(rules).usual()) if rules.takes_a_deck else None
        current.start(Seating(setup.usual_rules.all(), game, players, deck=deck))
        return
    while current.in_lobby and current.game:  # it was saved while people were sitting down
        History(current).undo()
    if not current.in_lobby:
        current.new_game(rematch=False)
