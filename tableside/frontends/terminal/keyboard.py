"""What each key does."""

from devices.inputs import Button, Input, KnobTurn, Press
from devices.lcd.charset import transliterate
from engine.events import Event, Pass, Reveal, Shake
from engine.game import Refused
from engine.view import Menu, fullest
from tableside.core.name_menus import is_spelling
from tableside.frontends.terminal import listing
from tableside.frontends.terminal.listing import DIGITS, MORE, Listing
from tableside.frontends.terminal.situation import Situation
from tableside.frontends.terminal.table_keys import BACKSPACE
from tableside.frontends.terminal.virtual_table import VirtualTable

TURNS = {"left": -1, "up": -1, ",": -1, "right": 1, "down": 1, ".": 1}
BUTTONS = {"m": Button.MENU, "u": Button.UNDO, "y": Button.REDO}
GESTURES: dict[str, Event] = {"s": Shake(), "p": Pass(), "r": Reveal()}
NOTHING = "That key does nothing now. Press ? for help."
PICK = "Pick by number, or with the arrows and Enter"


class Keyboard:
    def __init__(self, virtual: VirtualTable) -> None:
        self.virtual = virtual
        self.quit = False
        self.explaining = False
        self.discarding = False
        self.message = "Resumed where you left off." if virtual.resumed else ""
        self.menus: list[Menu] = []  # opened by number; the panel does not know of them
        self._page: int | None = None  # None follows the knob
        self._typed = ""  # the digits of a number so far
        self._peeking = False
        self._handed_to: str | None = None
        self._seen = self._where()
        virtual.loop.watchers.append(lambda _: self._keep_up())

    @property
    def viewer(self) -> str | None:
        """Whose hand is on the screen. People who share it must each ask for theirs."""
        alone = len(self.virtual.people) == 1
        return self.holder if alone or self._peeking else None

    @property
    def holder(self) -> str | None:
        """Whose hand Tab shows: the next person's in turn, unless another has asked."""
        situation, players = self.virtual.game_situation, self.virtual.current.players
        here = self._here
        if situation is None or not here:
            return None
        if self._handed_to in here:
            return self._handed_to
        seat = players.index(situation.dealer.turn)
        return next(p for p in (*players[seat:], *players) if p in here)

    @property
    def _here(self) -> list[str]:
        """Whose hands this screen may show. One that is on a phone is kept from other people."""
        people = self.virtual.people
        return [p for p in people if len(people) == 1 or not self.virtual.has_a_phone(p)]

    @property
    def listing(self) -> Listing:
        scene, situation = self.virtual.table.scene, self.virtual.situation
        if situation is None or scene.view.over or scene.turned:
            return listing.of_the_panel(scene)
        if scene.view.listed and situation.bots_move is None:
            return listing.of_the_panel(scene)
        if self.menus:
            return listing.of_a_menu(self.menus[-1])
        dealer, viewer = situation.dealer, self.viewer
        if not dealer.has_hands:
            return listing.of_everybody(situation, fullest(scene.view.prompt))
        if viewer is None:
            aside = f"n picks whose. Tab shows {self.holder}'s"
            return Listing("Hands are hidden", aside=aside) if self.holder else Listing()
        picks = dealer.discards(viewer) if self.discarding else dealer.picks(viewer)
        return Listing(f"{viewer}'s hand", picks, "Tab hides it" * (len(situation.people) > 1))

    @property
    def page(self) -> int:
        if self._page is None:
            return (self.listing.position or 0) // len(DIGITS)
        return self._page

    @property
    def spelling(self) -> bool:
        return is_spelling(self.virtual.table.scene.view) and not self.explaining

    @property
    def busy(self) -> bool:
        """Somebody is in the middle of something, so the bots hold still."""
        choosing = self.menus or self._page or self.virtual.table.scene.turned
        return bool(self.explaining or self.discarding or choosing)

    def step(self) -> float | None:
        return None if self.busy else self.virtual.let_bots_move()

    def press(self, key: str) -> None:
        key, self.message = key.lower(), ""
        self.virtual.give_time()
        try:
            self._press(key)
        except Refused as refused:
            self.message = str(refused).removesuffix(".") + "."

    def _press(self, key: str) -> None:
        typed, self._typed = self._typed, ""
        if self.spelling and len(key) == 1 and (key.isalpha() or key == BACKSPACE):
            self._spell(key)
        elif key == "q":
            self.quit = True
        elif self.explaining or key == "?":
            self.explaining = not self.explaining
        elif key.isdigit() and (numbers := self.listing.numbers):
            self._type(typed + key, numbers)
        elif key == MORE and self.listing.pages > 1:
            self._page = (self.page + 1) % self.listing.pages
        elif len(key) == 1 and key in DIGITS:
            self._digit(DIGITS.index(key))
        elif self.discarding:
            self.discarding, self._page = False, None
        elif self.menus and key in ("p", "escape"):
            self.menus.pop()
            self._page = None
        elif key in TURNS:
            self.menus, self._page = [], None
            self._make(KnobTurn(TURNS[key]))
        elif key in BUTTONS:
            self._make(Press(BUTTONS[key]))
        elif key == "escape":
            self._close()
        elif key == "enter" and self._knob_points:
            self._make(Press(Button.OK))
        elif situation := self.virtual.situation:
            self._in_play(key, situation)
        elif key == "p":
            self._make(Press(Button.PASS))
        else:
            raise Refused(PICK)

    @property
    def _knob_points(self) -> bool:
        scene = self.virtual.table.scene
        return scene.position is not None and (scene.turned or self.virtual.bots_move is None)

    def _close(self) -> None:
        table = self.virtual.table
        if table.in_menu or table.setup_task:
            self._make(Press(Button.MENU))
        elif table.scene.turned:
            self.virtual.table.let_go_of_the_knob()
        self._page = None

    def _in_play(self, key: str, situation: Situation) -> None:
        if key in ("space", "enter"):
            self._go_on(situation)
        elif key == "t":
            self._take_turn(situation.dealer.draw(), situation)
        elif key in GESTURES:
            self._take_turn(GESTURES[key], situation)
        elif not situation.dealer.has_hands:
            raise Refused(NOTHING)
        elif key == "tab":
            self._peeking = not self._peeking
        elif key == "n" and (holder := self.holder):
            people, self._peeking = self._here, False
            self._handed_to = people[(people.index(holder) + 1) % len(people)]
        elif key == "d":
            self._start_discard(situation)
        else:
            raise Refused(NOTHING)

    def _go_on(self, situation: Situation) -> None:
        steps = situation.dealer.steps()
        if situation.bots_move is not None:
            self._make(situation.bots_move)
        elif self.listing.on_the_knob:
            raise Refused(PICK)
        elif len(steps) == 1 and isinstance(steps[0].then, Event):
            self._make(steps[0].then)
        else:
            raise Refused(f"Space cannot decide this: {situation.dealer.advice()}")

    def _take_turn(self, move: Event, situation: Situation) -> None:
        awaited, people = situation.awaited, situation.people
        is_a_bots = awaited and not situation.catching_up and set(awaited).isdisjoint(people)
        if is_a_bots and move != Reveal():
            raise Refused(f"It is {awaited[0]}'s move. Space lets them make it")
        if situation.reaction is not None and not situation.paused:
            self._make(situation.reaction)
            raise Refused("Hold on: another player had a card")
        if objection := situation.dealer.objection(move):
            raise Refused(objection)
        self._make(move)

    def _digit(self, index: int) -> None:
        listed = self.listing
        page = listed.page(self.page)
        if index >= len(page):
            raise Refused(f"Nothing has the number {index + 1} now")
        then, self._page = listed.picks[page[index]].option.then, None
        if listed.on_the_knob:
            self._turn_to(page[index])
            self._make(Press(Button.OK))
        elif isinstance(then, Menu):
            self.menus.append(then)
        elif self.virtual.table.scene.view.asking and not listed.picks[page[index]].ready:
            raise Refused("Wait for the answer to the last card")
        elif isinstance(then, Event):
            self.discarding = False
            self._make(then)

    def _type(self, typed: str, numbers: list[str]) -> None:
        """A digit that cannot continue the number starts another."""
        for number in (typed, typed[-1]):
            if longer := [i for i, label in enumerate(numbers) if label.startswith(number)]:
                self._turn_to(min(longer, key=lambda index: len(numbers[index])))
                self._typed = number
                return
        raise Refused(f"{typed} is not on the list")

    def _spell(self, key: str) -> None:
        labels = [option.label for option in self.virtual.table.scene.view.options]
        if key == BACKSPACE:
            self._make(Press(Button.PASS))
        elif (letter := transliterate(key).upper()) in labels:
            self._turn_to(labels.index(letter))
            self._make(Press(Button.OK))

    def _turn_to(self, index: int) -> None:
        self._make(KnobTurn(0))  # from no option, a click lands on the first
        self._make(KnobTurn(index - (self.virtual.table.scene.position or 0)))

    def _start_discard(self, situation: Situation) -> None:
        if self.viewer is None:
            raise Refused("No hand is showing")
        if not situation.dealer.discards(self.viewer):
            raise Refused("You can mark a discard only in your own turn, and not after a tear")
        self.discarding = True

    def _make(self, move: Input | Event) -> None:
        self.virtual.make(move)
        self.quit = self.quit or self.virtual.table.shutting_down

    def _where(self) -> tuple[int, str | None]:
        situation = self.virtual.game_situation
        return self.virtual.current.journal.head.id, situation.dealer.turn if situation else None

    def _keep_up(self) -> None:
        """With any move, from here, a bot or a phone."""
        (step, turn), self._seen = self._seen, self._where()
        if step != self._seen[0]:
            self.menus, self._page, self.message = [], None, ""
            self._peeking = self.discarding = False
        if turn != self._seen[1]:
            self._handed_to = None
