"""Looking after stickers from the panel."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

from devices.inputs import Button, Input, Press, Tap
from devices.reader import is_phone
from engine.events import Event, PickPlayer
from engine.game import Game, Refused
from engine.view import Cue, Menu, Option, View
from engine.wording import counted
from tableside.core.current_game import CurrentGame
from tableside.core.name_menus import names_menu
from tableside.core.scene import QUIET, Feedback
from tableside.core.setup_task import SetupTask
from tableside.core.tapping import sticker_of
from tableside.names import problem_with
from tableside.storage.stickers import Sticker
from tableside.tools.decks.library import MOST_SETS
from tableside.tools.stickers.jobs import Enrolment, Forgetting, Job, Replacement, StickerInUse
from tableside.tools.stickers.registry import Pack, Registry, called, sets_pack


class _Enrol(Event, frozen=True):
    pack: Pack


class _Replace(Event, frozen=True):
    card: Sticker


class _GoTo(Event, frozen=True):
    name: str


class _Do(Event, frozen=True):
    what: Literal["forget", "skip", "undo", "take over", "back"]


class Enrolling(SetupTask):
    """A list of jobs, where a tap says what a card is; and then the job that was picked."""

    def __init__(self, current: CurrentGame) -> None:
        self._current = current
        self._registry = Registry(current.database, current.setup.games)
        self._job: Job | None = None
        self._said = ""
        self._home = self._home_options()

    def view(self) -> View:
        job = self._job
        if job is None:
            return View(
                prompt=("Tap a card, or pick a job", "Cards: tap one, or"),
                controls="Turn+OK  Pass=back",
                options=self._home,
                preselected=True,
                listed=True,
                explanation="Pick a job, or tap a card to see what the table takes it for.",
            )
        prompt = job.prompt()
        return View(
            news=tuple(filter(None, (self._said, job.progress()))),
            prompt=prompt or "That is all",
            controls=_controls(job) if prompt else "Push the knob for OK",
            options=tuple(_job_options(job)),
            preselected=prompt is None,
            explanation="Each tap is saved at once, and Undo takes it back. "
            "Stop whenever you like: enrolling goes on later where it left off.",
        )

    def take(self, given: Input | Event) -> Feedback | None:
        match given:
            case _Enrol(pack):
                self._start(Enrolment(self._registry, pack))
            case PickPlayer(name):
                if problem := problem_with([name]):
                    raise Refused(problem)
                self._start(Enrolment.of_players(self._registry, [name]))
            case _Replace(card):
                self._start(Replacement(self._registry, card))
            case _Do("forget"):
                self._start(Forgetting(self._registry))
            case _Do("back") | Press(Button.PASS) if self._job is None:
                self.done = True
            case Tap(uid) if self._job is None:
                return self._identify(uid)
            case _:
                return self._work(self._job, given) if self._job else None
        return QUIET

    def _work(self, job: Job, given: Input | Event) -> Feedback | None:
        match given:
            case Tap(uid):
                return self._step(job, partial(job.tap, uid))
            case _Do("take over"):
                return self._step(job, job.take_over)
            case _Do("skip") | Press(Button.PASS) if isinstance(job, Enrolment) and job.wanted:
                return self._step(job, job.skip)
            case _Do("undo") | Press(Button.UNDO):
                self._said = job.undo()
                return Feedback((Cue.UNDONE,))
            case _GoTo(name) if isinstance(job, Enrolment):
                job.go_to(name)
            case _Do("back") | Press(Button.PASS):
                self._start(None)
            case _:
                return None
        return QUIET

    def _step(self, job: Job, act: Callable[[], str]) -> Feedback:
        try:
            self._said = act()
        except Refused as refused:
            # Not raised, as the view changes too: it offers a sticker that is in use, or stops.
            self._said = str(refused) if isinstance(refused, StickerInUse) else ""
            return Feedback((Cue.REFUSED,), (str(refused),))
        return Feedback((Cue.ACCEPTED if job.prompt() else Cue.SUCCESS,), job.cautions())

    def _start(self, job: Job | None) -> None:
        self._job, self._said = job, ""
        self._home = self._home_options()

    def _identify(self, uid: str) -> Feedback:
        sticker = sticker_of(self._registry.stickers, uid)
        if sticker is None:
            raise Refused("That is a phone, not a card" if is_phone(uid) else "Unknown sticker")
        return Feedback(notice=(called(sticker), self._registry.title_of(sticker)))

    def _home_options(self) -> tuple[Option, ...]:
        registry, current = self._registry, self._current
        options = [
            Option(f"Enrol {pack.label}", _Enrol(pack))
            for pack in registry.deck_packs()
            if pack.size
        ]
        options += [
            Option(f"Enrol {game.title}", self._sets_menu(game))
            for game in current.setup.games.values()
            if not game.takes_a_deck
        ]
        options.append(Option("Name a player card", self._players_menu))
        if registry.stickers.all():
            options.append(Option("Replace a sticker", self._dead_menu))
            options.append(Option("Forget a sticker", _Do("forget")))
        return (*options, Option("Close", _Do("back")))

    def _sets_menu(self, game: Game[Any]) -> Menu:
        numbers = range(1, MOST_SETS + 1)
        options = tuple(Option(counted(n, "set"), _Enrol(sets_pack(game, n))) for n in numbers)
        so_far = max(self._registry.stickers.counts(game.key).values(), default=1)
        return Menu("How many sets?", options, min(so_far, len(options)) - 1)

    def _players_menu(self) -> Menu:
        stickered = self._registry.stickers.counts(None)
        names = dict.fromkeys([*self._current.players, *self._current.setup.known_names()])
        in_order = sorted(names, key=stickered.__contains__)
        return names_menu(self._current, ("Whose card is it?", "Whose card?"), in_order, PickPlayer)

    def _dead_menu(self) -> Menu:
        groups: dict[str, dict[str, Option]] = {}
        for sticker in self._registry.stickers.all().values():
            cards = groups.setdefault(self._registry.title_of(sticker), {})
            cards[sticker.name.casefold()] = Option(sticker.name, _Replace(sticker))
        menus = {title: Menu("Which card?", tuple(c.values())) for title, c in groups.items()}
        return Menu("It is on", tuple(Option(title, menu) for title, menu in menus.items()))


def _controls(job: Job) -> str:
    if job.clash:
        return "or turn to reuse it"
    return "Pass=skip Turn=more" if isinstance(job, Enrolment) else "Pass=stop  Undo"


def _job_options(job: Job) -> Iterator[Option]:
    """What the buttons do is here too, for the phone."""
    waiting = job.prompt() is not None
    if not waiting:
        yield Option("OK", _Do("back"))
    if job.clash:
        yield Option("Reuse that sticker", _Do("take over"))
    if isinstance(job, Enrolment) and (lacking := job.lacking()):
        cards = tuple(Option(name, _GoTo(name)) for name in lacking)
        yield Option("Another card" if waiting else "A skipped card", Menu("Which card?", cards))
        if waiting:
            yield Option("Skip", _Do("skip"))
    yield Option("Undo", _Do("undo"))
    if waiting:
        yield Option("Stop for now", _Do("back"))
