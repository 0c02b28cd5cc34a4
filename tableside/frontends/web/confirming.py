"""A page asks for something that not every guest should get, and somebody at the panel says yes."""

import time
from abc import abstractmethod
from collections.abc import Callable

from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request

from devices.inputs import Button, Input, Press, Rattled
from engine.events import Event
from engine.game import Refused
from engine.view import Cue, Option, Text, View
from tableside.core.scene import Feedback
from tableside.core.setup_task import SetupTask
from tableside.core.table import Table
from tableside.frontends.web.phones_task import PhonesTask, means_go_back

PATIENCE_SECONDS = 45.0


class _Answer(Event, frozen=True):
    yes: bool
    about: tuple[Text, ...]  # so that the knob starts afresh when the question changes


class Confirming(SetupTask):
    """Yes takes a turn of the knob, so that an OK meant for the game agrees to nothing."""

    asked_at: float | None = None

    @abstractmethod
    def question(self) -> View: ...

    @abstractmethod
    def agree(self) -> Feedback: ...

    @abstractmethod
    def refuse(self, why: str) -> None: ...

    def view(self) -> View:
        view = self.question()
        options = Option("Yes", _Answer(True, view.news)), Option("No", _Answer(False, view.news))
        return replace(view, controls="Turn+OK  Pass=no", options=options)

    def take(self, given: Input | Event) -> Feedback | None:
        if given == Press(Button.OK):
            raise Refused("Turn the knob to Yes or No")
        if isinstance(given, _Answer) and given.yes:
            return self.agree()
        if isinstance(given, _Answer) or means_go_back(given):
            self.refuse("The table said no.")
            return Feedback((Cue.UNDONE,))
        self.done = not isinstance(given, Rattled)  # play comes first
        return None

    def poll(self) -> Feedback | None:
        if self.asked_at is None:
            self.asked_at = time.monotonic()
            return Feedback((Cue.QUESTION,))
        if time.monotonic() - self.asked_at > PATIENCE_SECONDS:
            self.refuse("Nobody answered at the table. Ask again.")
            return Feedback((Cue.UNDONE,))
        return None


class Question(Confirming):
    """What a set-up page asks. `then` follows a Yes, and may give the panel to another task."""

    def __init__(
        self,
        view: View,
        on_yes: Callable[[], Feedback | None],
        on_no: Callable[[], None] = lambda: None,
        then: Callable[[], None] = lambda: None,
    ) -> None:
        self.answer: bool | None = None
        self._view, self._on_yes, self._on_no, self._then = view, on_yes, on_no, then

    def question(self) -> View:
        return self._view

    def agree(self) -> Feedback:
        feedback = self._on_yes() or Feedback()
        self.answer = self.done = True
        self._then()
        return feedback

    def refuse(self, why: str) -> None:
        self.done = True

    def close(self) -> None:
        if self.answer is None:
            self._on_no()
            self.answer = False


class Questions:
    """The set-up pages have one at a time at the panel, and only its browser hears the answer."""

    def __init__(self, just_restored: bool) -> None:
        self._just_restored = just_restored
        self._latest: tuple[str, Question] | None = None

    @property
    def waiting(self) -> bool:
        return bool(self._latest and self._latest[1].answer is None)

    def put(self, table: Table, browser: str, question: Question) -> None:
        if table.in_menu or not isinstance(table.setup_task, PhonesTask | None):
            raise HTTPException(409, "The table's display is in use. Finish there first.")
        table.begin(question)
        self._latest = browser, question

    async def answer(self, request: Request) -> object:
        if self._latest is None:  # a restore restarts the table, perhaps before its page has heard
            return {"yes": self._just_restored}
        browser, question = self._latest
        return {"yes": browser == request.state.browser and question.answer}
