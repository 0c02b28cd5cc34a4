"""Reads one whole UID through the mfrc522 package, and notices a chip that has failed."""

from devices.board import Fault, Spi
from devices.clock import Clock
from devices.reader import iso14443 as iso
from devices.reader.presence import NoUid
from devices.reader.rc522.library import mfrc522_on

GAINS = {18: 0x20, 23: 0x30, 33: 0x40, 38: 0x50, 43: 0x60, 48: 0x70}  # decibels, as RFCfgReg bits
_RF_CONFIG_RESERVED = 0x08

_TIMER_RELOAD = 1  # 1 ms at the library's 2 kHz; a card starts its answer within 0.1 ms
# How long a question and its answer are in the air, by the question's length in bytes.
_EXCHANGE_SECONDS = {1: 0.0006, 2: 0.0008, 9: 0.0012}  # wake-up, anticollision, select
_EXCHANGE_CHECKS = 10
_SETTLE_SECONDS = 0.005  # for the oscillator after a reset, and for a card to power up
_RESET_CHECKS = 10
_STUCK_LINE = (0x00, 0xFF)

_POWER_DOWN = 0x10  # CommandReg
_ALL_IRQS, _RX_IRQ, _TIMER_IRQ = 0x7F, 0x20, 0x01  # CommIrqReg
_COLLISION, _OTHER_ERRORS = 0x08, 0x13  # ErrorReg; the others are overflow, parity and protocol
_FLUSH = 0x80  # FIFOLevelReg
_LAST_BITS = 0x07  # ControlReg
_START_SEND = 0x80  # BitFramingReg
_ANTENNA_ON = 0x03  # TxControlReg
_TIMER_MODE = 0x8D  # TModeReg, as MFRC522_Init leaves it

_WAKE = bytes([iso.WUPA])
_HALT = iso.with_crc(iso.HLTA)


class _CollisionError(Exception):
    pass


class Rc522:
    def __init__(self, spi: Spi, clock: Clock) -> None:
        self.version = 0
        self._nobody_woke = False  # the last frame was a wake-up that met only silence
        self._spi = spi
        self._clock = clock
        self._chip = chip = mfrc522_on(spi)
        self._send_reset = chip.MFRC522_Reset
        chip.MFRC522_Reset = self._reset_and_wait  # MFRC522_Init would not wait for it
        self._ask_status = _read_request(
            chip.CommIrqReg, chip.ErrorReg, chip.FIFOLevelReg, chip.ControlReg,
            chip.TxControlReg, chip.TModeReg,
        )  # fmt: skip
        self._ask_fifo = _read_request(chip.FIFODataReg)[:1]

    def wait_for_the_crystal(self) -> None:
        """After a hard reset the chip answers nothing until its oscillator runs."""
        for _ in range(_RESET_CHECKS):
            self._clock.sleep(_SETTLE_SECONDS)
            if self._chip.Read_MFRC522(self._chip.VersionReg) not in _STUCK_LINE:
                return

    def initialise(self, gain: int) -> None:
        self._nobody_woke = False
        self._check_wiring()
        self._chip.MFRC522_Init()
        self._chip.Write_MFRC522(self._chip.TReloadRegL, _TIMER_RELOAD)
        self.set_gain(gain)
        self._clock.sleep(_SETTLE_SECONDS)

    def set_gain(self, gain: int) -> None:
        self._chip.Write_MFRC522(self._chip.RFCfgReg, GAINS[gain] | _RF_CONFIG_RESERVED)

    def read_uid(self) -> str | NoUid:
        """Wake, select and halt, so that a resting card answers every time."""
        seen: str | NoUid
        try:
            atqa = self._exchange(_WAKE, iso.SHORT_FRAME_BITS)
            if atqa is None:
                return NoUid.EMPTY
            uid = self._select() if len(atqa) == 2 else None
            seen = uid.hex().upper() if uid else NoUid.UNREADABLE
        except _CollisionError:
            seen = NoUid.COLLISION
        self._send(_HALT)  # never answered; it also sends a half-selected card back to sleep
        return seen

    def _select(self) -> bytes | None:
        uid = b""
        for level in iso.CASCADE_LEVELS:
            part = self._exchange(bytes([level, iso.ANTICOLLISION]))
            if not part or len(part) != 5 or part != iso.with_bcc(part[:4]):
                return None
            sak = self._exchange(iso.with_crc(bytes([level, iso.SELECT]) + part))
            if not sak or sak != iso.with_crc(sak[:1]):
                return None
            if not sak[0] & iso.SAK_UID_INCOMPLETE:
                return uid + part[:4]
            if part[0] != iso.CASCADE_TAG:
                return None
            uid += part[1:4]
        return None

    def _exchange(self, frame: bytes, last_bits: int = 0) -> bytes | None:
        """The answer: None for silence, and empty if it was damaged.

        This takes the place of MFRC522_ToCard, which spins instead of heeding the timer.
        """
        self._send(frame, last_bits)
        for _ in range(_EXCHANGE_CHECKS):
            self._clock.sleep(_EXCHANGE_SECONDS[len(frame)])
            _, irqs, errors, count, control, antenna, timer = self._spi.xfer2(self._ask_status[:])
            if timer != _TIMER_MODE or antenna & _ANTENNA_ON != _ANTENNA_ON:
                self._check_wiring()
                raise Fault("the RC522 lost its settings: check its 3.3 V lead and the Pi's supply")
            # Only once the answer is over: a card does not listen while it talks.
            if irqs & _RX_IRQ:
                if errors & _COLLISION:
                    raise _CollisionError
                if errors & _OTHER_ERRORS or control & _LAST_BITS:
                    return b""
                return bytes(self._spi.xfer2(self._ask_fifo * count + [0])[1:])
            if irqs & _TIMER_IRQ:
                self._nobody_woke = frame == _WAKE and not (count or errors)
                return None
        if errors & (_COLLISION | _OTHER_ERRORS):
            return b""
        raise Fault("the RC522 never finishes a command: check its supply, or replace it")

    def _send(self, frame: bytes, last_bits: int = 0) -> None:
        chip = self._chip
        write = chip.Write_MFRC522
        # A wake-up that met silence left the FIFO empty and the framing right for the next one.
        # The timer's flag may stay up too, since any answer is over before the first look.
        if not self._nobody_woke:
            write(chip.CommandReg, chip.PCD_IDLE)
            write(chip.FIFOLevelReg, _FLUSH)
            write(chip.BitFramingReg, last_bits)
            write(chip.CommIrqReg, _ALL_IRQS)
        self._nobody_woke = False
        self._spi.xfer2([chip.FIFODataReg << 1, *frame])
        write(chip.CommandReg, chip.PCD_TRANSCEIVE)
        write(chip.BitFramingReg, _START_SEND | last_bits)

    def _reset_and_wait(self) -> None:
        self._send_reset()
        for _ in range(_RESET_CHECKS):
            self._clock.sleep(_SETTLE_SECONDS)
            if not self._chip.Read_MFRC522(self._chip.CommandReg) & _POWER_DOWN:
                return
        raise Fault("the RC522 does not wake from reset: check its supply, or replace it")

    def _check_wiring(self) -> None:
        # Clones report all sorts of versions, so only a stuck line is refused.
        version = self.version = self._chip.Read_MFRC522(self._chip.VersionReg)
        if version in _STUCK_LINE:
            raise Fault(
                f"the RC522 does not answer (MISO reads 0x{version:02X}): "
                "check its 3.3 V, ground, SPI and reset leads"
            )


def _read_request(*registers: int) -> list[int]:
    """One SPI transfer that reads all these; each value comes back a byte later."""
    return [0x80 | register << 1 for register in registers] + [0]
