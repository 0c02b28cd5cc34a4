"""A phone asks for a seat, and somebody at the panel says yes. On the service's thread."""

import secrets
import time

from msgspec import Struct
from msgspec.structs import replace

from devices.inputs import Input, Part, Tap
from engine.events import Event, Join, PickPlayer
from engine.game import Refusal, Refused
from engine.view import Cue, View
from tableside.core.current_game import CurrentGame
from tableside.core.name_menus import typed_name
from tableside.core.scene import Feedback
from tableside.core.table import Table
from tableside.core.tapping import sticker_of
from tableside.frontends.web.confirming import Confirming
from tableside.frontends.web.pairings import Pairings
from tableside.frontends.web.phones_task import PhonesTask
from tableside.frontends.web.table_access import pick
from tableside.names import spelling_in

MOST_WAITING = 12


class SeatRequest(Struct, frozen=True):
    name: str
    number: int | None  # shown on both the phone and the panel, for as long as it waits
    refusal: str = ""
    by_card: bool = False  # whether their player card would confirm it, as things stood


class SeatDesk:
    def __init__(self, pairings: Pairings) -> None:
        self.pairings = pairings
        self.requests: dict[str, SeatRequest] = {}  # by browser; replaced whole, for other threads

    @property
    def waiting(self) -> dict[str, SeatRequest]:
        return {browser: request for browser, request in self.requests.items() if request.number}

    def rivals_of(self, browser: str) -> list[str]:
        """The other browsers that are asking for its seat."""
        return [other for other, asked in self.waiting.items() if self._has(browser, asked.name)]

    def in_use(self, table: Table, browser: str, typed: str) -> str | None:
        """The name as it is spelt by somebody else who has it, or is asking for it."""
        name = _checked_name(table.current, typed)
        if self._has(browser, name):
            return None
        asked_for = (request.name for other, request in self.waiting.items() if other != browser)
        return spelling_in((*table.current.players, *self.pairings.taken, *asked_for), name)

    def request(self, table: Table, browser: str, typed: str) -> None:
        """Raises Refused."""
        if browser in self.waiting:
            return
        name = _checked_name(table.current, typed)
        joining = _joining(table.current, name)
        if self._has(browser, name):  # confirmed in an earlier game
            if joining and (reason := table.handle(joining)):
                raise Refused(reason)
            self.keep(table, browser)
            return
        interrupted = table.setup_task if isinstance(table.setup_task, PhonesTask) else None
        confirming = isinstance(table.setup_task, _Asking)
        if table.in_menu or (table.setup_task and not (interrupted or confirming)):
            raise Refused("Somebody is using the table's menu. Ask again in a moment.")
        if len(self.waiting) >= MOST_WAITING:
            raise Refused("Too many phones are waiting. Ask again in a moment.")
        shown = {request.number for request in self.requests.values()}
        number = secrets.choice([number for number in range(10, 100) if number not in shown])
        others = {b: r for b, r in self.requests.items() if b != browser and b in self.pairings}
        by_card = self.card_confirms(table.current, name)
        self.requests = {**others, browser: SeatRequest(name, number, by_card=by_card)}
        if confirming:
            table.refresh()
        else:
            table.begin(_Asking(self, table, interrupted))

    def question_for(self, table: Table, browser: str) -> int | None:
        """The number of the request that this browser may answer, as a TV. Safe from any thread.

        Any page could claim to be the TV, so this is only for a table that has no controls, and
        never takes a seat from a phone.
        """
        controls = table.health.get(Part.CONTROLS)
        has_controls = controls and controls.working and not controls.write_only
        waiting = self.waiting
        if has_controls or not waiting or browser in waiting or self.pairings.seat_of(browser):
            return None
        first = next(iter(waiting.values()))
        return None if self.pairings.phone_of(first.name) else first.number

    def answer(self, table: Table, browser: str, number: int, yes: bool) -> None:
        """Raises Refused."""
        if not isinstance(table.setup_task, _Asking) or number != self.question_for(table, browser):
            raise Refused("That request cannot be answered from here.")
        pick(table, 0 if yes else 1)

    def keep(self, table: Table, browser: str) -> None:
        """Its owner says that the seat is theirs, in this game too."""
        if seat := self.pairings.seat_of(browser):
            for rival in self.rivals_of(browser):
                self._withdraw(table, rival, f"{seat}'s own phone said no. Use another name.")
            self.give(browser, seat, table.current.journal.game)
            table.refresh()

    def leave(self, table: Table, browser: str) -> None:
        """Cancel its request, or if it has none give up its seat."""
        if browser in self.waiting:
            self._withdraw(table, browser)
        elif seat := self.pairings.seat_of(browser):
            self.pairings.free(seat)
            self.pairings.save()
        table.refresh()

    def give(self, browser: str, name: str, game: int) -> None:
        if (old := self.pairings.phone_of(name)) and old not in (browser, *self.waiting):
            told = SeatRequest(name, None, f"The table gave {name}'s seat to another phone.")
            self.requests = {**self.requests, old: told}
        self.pairings.seat(browser, name, game)
        self.pairings.save()

    def card_confirms(self, current: CurrentGame, name: str) -> bool:
        """Not if the tap could be meant for the game, nor to take a seat from another phone."""
        if self.pairings.phone_of(name):
            return False
        if current.in_lobby and not spelling_in(current.players, name):
            return True
        return isinstance(current.activity.apply(current.state, PickPlayer(name)), Refusal)

    def _has(self, browser: str, name: str) -> bool:
        return self.pairings.phone_of(name) == browser

    def _withdraw(self, table: Table, browser: str, refusal: str = "") -> None:
        if isinstance(confirming := table.setup_task, _Asking):
            confirming.settle(browser, refusal)
            if confirming.done:
                table.end_setup_task()

    def settle(self, browser: str, refusal: str = "") -> None:
        requests = dict(self.requests)
        request = requests.pop(browser)
        if refusal:
            requests[browser] = replace(request, number=None, refusal=refusal)
        self.requests = requests


class _Asking(Confirming):
    """Each waiting request in turn."""

    def __init__(self, desk: SeatDesk, table: Table, interrupted: PhonesTask | None) -> None:
        self._desk, self._table, self._interrupted = desk, table, interrupted

    @property
    def _browser(self) -> str:
        return next(iter(self._desk.waiting))

    @property
    def _request(self) -> SeatRequest:
        return self._desk.requests[self._browser]

    def question(self) -> View:
        name, number = self._request.name, self._request.number
        taken = self._desk.pairings.phone_of(name)
        return View(
            news=(f"{'New phone' if taken else 'A phone'} shows {number}",),
            prompt=(f"Is it {name}'s?", f"{name}'s?"),
            explanation=f"A phone asks for {name}'s seat, and will see that hand. If {name} is "
            f"holding the phone that shows {number}, choose Yes.",
        )

    def take(self, given: Input | Event) -> Feedback | None:
        if isinstance(given, Tap) and self._is_their_card(given.uid):
            return self.agree()
        return super().take(given)

    def agree(self) -> Feedback:
        browser, name, current = self._browser, self._request.name, self._table.current
        try:
            if joining := _joining(current, name):
                current.apply(joining)
        except Refused as refused:
            self.refuse(str(refused))
            return Feedback((Cue.UNDONE,))
        self._desk.give(browser, name, current.journal.game)
        self.settle(browser)
        return Feedback(notice=(f"{name} has a phone",))

    def refuse(self, why: str) -> None:
        self.settle(self._browser, why)

    def settle(self, browser: str, refusal: str = "") -> None:
        self._desk.settle(browser, refusal)
        self.asked_at = time.monotonic()
        if self._desk.waiting:
            return
        if self._interrupted:
            self._table.begin(self._interrupted)  # others may still be reading the code
        else:
            self.done = True

    def close(self) -> None:
        for browser in self._desk.waiting:
            self._desk.settle(browser, "The table was busy. Ask again.")

    def _is_their_card(self, uid: str) -> bool:
        card = sticker_of(self._table.current.stickers, uid)
        name = self._request.name
        if card is None or card.game is not None or not spelling_in([name], card.name):
            return False
        return self._desk.card_confirms(self._table.current, name)


def _checked_name(current: CurrentGame, typed: str) -> str:
    name = spelling_in(current.players, typed) or typed_name(typed)
    return spelling_in(current.players, name) or name


def _joining(current: CurrentGame, name: str) -> Event | None:
    """The event that gives a newcomer a seat. Raises Refused if the game would not take it.

    At the winner's screen there is none: their phone joins them to the next game.
    """
    if spelling_in(current.players, name) or current.activity.view(current.state, True).over:
        return None
    sitting_down = current.in_lobby and not current.state.all_seated
    event = PickPlayer(name) if sitting_down else Join(name, current.players[-1])
    if isinstance(outcome := current.activity.apply(current.state, event), Refusal):
        raise Refused(outcome.reason)
    return event
