"""Polls the reader and turns arriving cards into taps."""

from collections import deque
from contextlib import ExitStack, closing

from devices.board import Board
from devices.clock import Clock
from devices.gpio import hold_pin
from devices.inputs import Emit
from devices.reader.polling import PollingReader
from devices.reader.presence import NoUid
from devices.reader.rc522.chip import GAINS, Rc522
from devices.reader.rc522.settings import Rc522Settings

POLL_SECONDS = 0.01
# A card takes 5 ms to wake and 8 ms to read. The rest of a 60 ms tap is for a thread that is late.
IDLE_POLL_SECONDS = 0.041
REFRESH_SECONDS = 1.5

_LOOKS_AT_START = 5  # since a resting card can miss one
_RESET_PULSE_SECONDS = 0.001


class Rc522Reader(PollingReader[Rc522]):
    poll_seconds, idle_poll_seconds = POLL_SECONDS, IDLE_POLL_SECONDS

    def __init__(self, board: Board, settings: Rc522Settings, clock: Clock, emit: Emit) -> None:
        remedy = f"check the reader's leads, and that nothing else uses GPIO {settings.reset_pin}"
        super().__init__(clock, emit, remedy)
        self.version = 0  # the chip's, once it has answered
        self.reads_by_gain: dict[int, int] = {}
        self._board = board
        self._settings = settings
        self._refresh_at = 0.0
        self._survey_tries: deque[int] = deque(maxlen=1)

    def survey_gains(self, tries: int) -> None:
        """Have `reads_by_gain` emptied, and soon filled with how many of so many tries read."""
        self.reads_by_gain = {}
        self._survey_tries.append(tries)
        self.wakeup.set()

    def _open(self, held: ExitStack) -> Rc522:
        settings, clock = self._settings, self._clock
        spi = held.enter_context(
            closing(self._board.open_spi(settings.spi_bus, settings.spi_device))
        )
        chip = Rc522(spi, clock)
        running = hold_pin(held, self._board.pin_factory(), settings.reset_pin)
        running.output_with_state(False)
        clock.sleep(_RESET_PULSE_SECONDS)
        running.state = True
        chip.wait_for_the_crystal()
        self._initialise(chip)
        self._note_resting_cards(chip, _LOOKS_AT_START)
        return chip

    def _look(self, chip: Rc522) -> str | NoUid:
        return chip.read_uid()

    def _work(self, chip: Rc522) -> float:
        if self._survey_tries:
            self._survey(chip, self._survey_tries.pop())
        return super()._work(chip)

    def _after_poll(self, chip: Rc522) -> None:
        # A reader can go deaf with every register in order. A reset fits between two polls,
        # and one before a card counts as lifted keeps that card from counting twice.
        due = self._clock.now() >= self._refresh_at
        if self.seen is NoUid.EMPTY and (due or self._presence.just_fell_silent):
            self._initialise(chip)

    def _survey(self, chip: Rc522, tries: int) -> None:
        reads = dict.fromkeys(GAINS, 0)
        for gain in [*GAINS] * tries:  # in turn, so that a card that shifts is fair to all
            chip.set_gain(gain)
            chip.read_uid()  # a card that answered unheard at the last gain ignores one call
            reads[gain] += isinstance(chip.read_uid(), str)
        chip.set_gain(self._settings.gain)
        if not self._survey_tries:
            self.reads_by_gain = reads

    def _initialise(self, chip: Rc522) -> None:
        chip.initialise(self._settings.gain)
        self.version = chip.version
        self._refresh_at = self._clock.now() + self._alertness.pace(REFRESH_SECONDS)
