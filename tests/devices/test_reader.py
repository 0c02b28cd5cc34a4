import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from devices.driver import ALERT_SECONDS
from devices.inputs import Crowded, Tap
from devices.reader import LIFT_SECONDS, is_phone
from devices.reader.iso14443 import with_crc
from devices.reader.presence import NoUid
from devices.reader.rc522 import library
from devices.reader.rc522.chip import GAINS
from devices.reader.rc522.driver import POLL_SECONDS, REFRESH_SECONDS, Rc522Reader
from devices.reader.rc522.settings import Rc522Settings
from tests.devices.bench import Bench

STICKER = "04A1B2C3D4E580"
TWIN = "04A1B211223380"  # the same first cascade level
CLASSIC = "DEADBEEF"
TEN_BYTES = "04112233445566778899"


def started(bench=None):
    return (bench or Bench()).start(Rc522Reader, Rc522Settings())


@pytest.fixture
def bench():
    return started()


def tap(bench, uid, seconds=0.06):
    bench.board.reader.place(uid)
    bench.run(seconds)
    bench.board.reader.lift(uid)
    bench.run(LIFT_SECONDS)


@pytest.mark.parametrize(
    ("data", "crc"), [("0000", "A01E"), ("1234", "26CF"), ("5000", "57CD"), ("08", "B6DD")]
)
def test_crc_matches_known_frames(data, crc):
    assert with_crc(bytes.fromhex(data)) == bytes.fromhex(data + crc)


@pytest.mark.parametrize("uid", [CLASSIC, STICKER, TEN_BYTES, "88112233", "04A1B288D4E580"])
def test_the_whole_uid_is_read(bench, uid):
    tap(bench, uid)
    assert bench.inputs() == [Tap(uid)]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.sampled_from([4, 7, 10]).flatmap(lambda size: st.binary(min_size=size, max_size=size)),
    st.floats(0, 0.2),
)
def test_any_card_held_for_60_ms_at_any_moment_is_read_and_can_be_tapped_again(uid, phase):
    bench = started(Bench(bus_time=True))
    bench.run(REFRESH_SECONDS - 0.2 + phase)  # so that some taps meet a reset
    tap(bench, uid.hex())
    tap(bench, uid.hex())
    assert bench.inputs() == [Tap(uid.hex().upper())] * 2


def test_stickers_that_differ_only_in_their_last_four_bytes_are_two_cards(bench):
    tap(bench, STICKER)
    tap(bench, TWIN)
    assert bench.inputs() == [Tap(STICKER), Tap(TWIN)]


def test_a_resting_card_counts_once(bench):
    tap(bench, STICKER, seconds=3 * REFRESH_SECONDS)
    assert bench.inputs() == [Tap(STICKER)]


@pytest.mark.parametrize("polls", [1, 2, 3])
def test_a_resting_card_that_drops_out_still_counts_once(bench, polls):
    card = bench.board.reader.place(STICKER)
    for _ in range(3):
        bench.run(0.3)
        assert card.dropouts == 0
        card.dropouts = polls
    assert bench.inputs() == [Tap(STICKER)]


def test_a_clock_jump_is_neither_a_lift_nor_a_fault(bench):
    card = bench.board.reader.place(STICKER)
    bench.run(0.1)
    card.dropouts = 1
    bench.stepper.skip(3600)
    bench.run(0.2)
    assert bench.inputs() == [Tap(STICKER)]
    assert bench.health() == [True]


def test_early_steps_do_not_hurry_a_lift(bench):
    card = bench.board.reader.place(STICKER)
    bench.run(0.1)
    card.dropouts = 10
    for _ in range(8):
        bench.driver.step()
    card.dropouts = 0
    bench.run(0.2)
    assert bench.inputs() == [Tap(STICKER)]


def test_swapping_one_card_straight_for_another_fires_the_second(bench):
    bench.board.reader.place(STICKER)
    bench.run(0.1)
    bench.board.reader.lift(STICKER)
    bench.board.reader.place(TWIN)
    bench.run(POLL_SECONDS)
    assert bench.inputs() == [Tap(STICKER), Tap(TWIN)]


@pytest.mark.parametrize("dropouts", [0, 2])
def test_a_card_resting_at_boot_fires_only_after_it_is_lifted(dropouts):
    bench = Bench()
    bench.board.reader.place(STICKER).dropouts = dropouts
    started(bench).run(1)
    assert bench.inputs() == []
    bench.board.reader.lift(STICKER)
    bench.run(LIFT_SECONDS)
    tap(bench, STICKER)
    assert bench.inputs() == [Tap(STICKER)]


def test_the_last_of_a_stack_left_from_before_boot_does_not_fire():
    bench = Bench()
    bench.board.reader.place(STICKER)
    bench.board.reader.place(TWIN)
    started(bench).run(1)
    bench.board.reader.lift(TWIN)
    bench.run(1)
    assert bench.inputs() == []


@pytest.mark.parametrize("defect", ["bad_bcc", "bad_crc"])
@pytest.mark.parametrize("uid", [CLASSIC, STICKER])
def test_a_damaged_answer_is_no_tap_until_it_reads_cleanly(bench, defect, uid):
    card = bench.board.reader.place(uid)
    setattr(card, defect, True)
    bench.run(1)
    assert bench.inputs() == []
    setattr(card, defect, False)
    bench.run(0.06)
    assert bench.inputs() == [Tap(uid)]
    assert bench.health() == [True]


@pytest.mark.parametrize("other", [TWIN, "04FFEEDDCCBB80", CLASSIC, TEN_BYTES])
def test_two_stacked_cards_are_said_once_and_the_one_that_stays_counts(bench, other):
    bench.board.reader.place(STICKER)
    bench.board.reader.place(other)
    bench.run(1)
    assert bench.inputs() == [Crowded()]
    bench.board.reader.lift(STICKER)
    bench.run(0.4)
    assert bench.inputs() == [Crowded(), Tap(other)]


@pytest.mark.parametrize("lag", [0, 0.05, 0.2])
def test_two_cards_that_leave_one_after_the_other_are_no_tap_and_are_said_each_time(bench, lag):
    for _ in range(2):
        bench.board.reader.place_together([STICKER, TWIN])
        bench.run(0.06)
        bench.board.reader.lift(TWIN)
        bench.run(lag)
        bench.board.reader.lift(STICKER)
        bench.run(LIFT_SECONDS)
    tap(bench, STICKER)
    assert bench.inputs() == [Crowded(), Crowded(), Tap(STICKER)]


def test_a_stack_whose_cards_come_and_go_at_the_edge_of_the_field_is_said_once(bench):
    first, _ = bench.board.reader.place_together([STICKER, TWIN])
    for _ in range(5):
        bench.run(0.2)
        first.dropouts = 4
        bench.run(0.2)
        bench.board.reader.drop_out(2)
    assert bench.inputs() == [Crowded()]


def test_cards_that_pass_each_other_for_one_poll_are_two_taps(bench):
    bench.board.reader.place(STICKER)
    bench.run(0.1)
    bench.board.reader.place(TWIN)
    bench.run(POLL_SECONDS / 2)
    bench.stepper.run_until(lambda: bench.driver.seen is NoUid.COLLISION, 1)
    bench.board.reader.lift(STICKER)
    bench.run(0.06)
    assert bench.inputs() == [Tap(STICKER), Tap(TWIN)]


def test_a_card_counts_again_after_others_that_each_left_in_mid_read(bench):
    uids = [STICKER, TWIN, CLASSIC, TEN_BYTES, "04112233", STICKER]
    for uid in uids:
        card = bench.board.reader.place(uid)
        bench.run(0.3)
        card.bad_crc = True
        bench.run(0.1)
        bench.board.reader.lift(uid)
    assert bench.inputs() == [Tap(uid) for uid in uids]


def test_a_resting_card_that_reads_badly_or_not_at_all_counts_once(bench):
    card = bench.board.reader.place(STICKER)
    bench.run(0.06)
    card.bad_crc = True
    for _ in range(10):
        card.dropouts = 2
        bench.run(0.08)
    card.bad_crc = False
    bench.run(0.2)
    assert bench.inputs() == [Tap(STICKER)]


def test_a_card_that_was_covered_for_a_while_does_not_fire_again(bench):
    bench.board.reader.place(STICKER)
    bench.run(0.1)
    tap(bench, TWIN, seconds=2)
    bench.run(1)
    assert bench.inputs() == [Tap(STICKER), Crowded()]


def test_a_phone_is_passed_on_once_however_often_its_uid_changes(bench):
    for uid in ("08111111", "08222222", "08333333"):
        bench.board.reader.place(uid)
        bench.run(0.05)
        bench.board.reader.lift(uid)
    assert bench.inputs() == [Tap("08111111")]


def test_only_four_byte_uids_that_start_with_08_are_phones():
    assert is_phone("08A1B2C3")
    assert not is_phone(CLASSIC)
    assert not is_phone("08A1B2C3D4E580")


@pytest.mark.parametrize("miso", [0x00, 0xFF])
@pytest.mark.parametrize("from_the_start", [True, False])
def test_dead_wiring_is_reported_once_and_the_reader_rejoins(miso, from_the_start):
    bench = Bench()
    if not from_the_start:
        started(bench)
    bench.board.reader.unplug(miso)
    if from_the_start:
        started(bench)
    bench.run(5)
    assert f"MISO reads 0x{miso:02X}" in bench.complaint()
    bench.board.reader.plug()
    bench.run(2)
    tap(bench, STICKER)
    assert bench.health() == ([False, True] if from_the_start else [True, False, True])
    assert bench.inputs() == [Tap(STICKER)]


def test_a_card_resting_across_a_reconnect_does_not_fire_again(bench):
    bench.board.reader.place(STICKER)
    bench.run(0.1)
    bench.board.reader.unplug()
    bench.run(3)
    bench.board.reader.plug()
    bench.run(3)
    assert bench.health() == [True, False, True]
    assert bench.inputs() == [Tap(STICKER)]


def test_a_slow_crystal_is_waited_for():
    bench = Bench()
    bench.board.reader.crystal_seconds = 0.045
    assert started(bench).health() == [True]


def test_a_brown_out_is_noticed_and_mended(bench):
    bench.board.reader.brown_out()
    bench.run(2)
    tap(bench, STICKER)
    assert "lost its settings" in bench.complaint()
    assert bench.health() == [True, False, True]
    assert bench.inputs() == [Tap(STICKER)]


@pytest.mark.parametrize("phase", [0.0, 0.4, 0.8])
def test_a_reader_that_goes_deaf_without_a_sign_hears_again_within_two_seconds(bench, phase):
    bench.run(phase)
    bench.board.reader.go_deaf()
    bench.board.reader.place(STICKER)
    bench.run(0.1)
    assert bench.inputs() == []
    bench.run(1.9)
    assert (bench.inputs(), bench.health()) == ([Tap(STICKER)], [True])


@pytest.mark.parametrize("version", [0x12, 0x88, 0x91, 0xB2])
def test_clones_are_accepted(version):
    bench = Bench()
    bench.board.reader.version = version
    tap(started(bench), STICKER)
    assert bench.inputs() == [Tap(STICKER)]


def test_an_idle_reader_makes_few_transfers(bench):
    def in_a_second():
        before = bench.board.reader.transfers
        bench.run(1)
        return bench.board.reader.transfers - before

    assert 350 < in_a_second() < 450
    bench.stepper.skip(ALERT_SECONDS)
    assert in_a_second() < 120
    bench.driver.expect_input()
    assert in_a_second() > 350


def test_a_chip_that_hangs_between_empty_polls_is_found_at_its_next_reset(bench):
    bench.run(0.1)
    bench.board.reader.hang(True)
    bench.run(REFRESH_SECONDS)
    assert "never finishes" in bench.complaint()


def test_no_tap_of_60_ms_is_lost_on_a_table_that_was_left_alone():
    bench = started(Bench(bus_time=True))
    for phase in range(50):
        bench.stepper.skip(ALERT_SECONDS)
        bench.run(phase / 1000)  # the jump brings on a reset, which the first few meet
        bench.board.reader.place(uid := f"041122334455667788{phase:02X}")
        bench.run(0.06)
        bench.board.reader.lift(uid)
    assert len(bench.inputs()) == 50


@pytest.mark.parametrize("away", [0.15, 0.6, 0.98])
def test_a_card_at_the_edge_of_the_field_counts_again_only_after_a_full_second_away(bench, away):
    for _ in range(3):
        bench.board.reader.place(STICKER)
        bench.run(0.2)
        bench.board.reader.lift(STICKER)
        bench.run(away)
    assert bench.inputs() == [Tap(STICKER)]
    bench.run(1.5 - away)
    tap(bench, STICKER)
    assert bench.emitted[-1].away == pytest.approx(1.5, abs=3 * POLL_SECONDS)


def test_other_cards_do_not_hurry_the_second_away(bench):
    for uid in (STICKER, TWIN, CLASSIC, STICKER):
        bench.board.reader.place(uid)
        bench.run(0.2)
        bench.board.reader.lift(uid)
    assert bench.inputs() == [Tap(STICKER), Tap(TWIN), Tap(CLASSIC)]


@pytest.mark.parametrize("gain", GAINS)
def test_the_gain_is_set_and_outlasts_a_reset(gain):
    bench = Bench().start(Rc522Reader, Rc522Settings(gain=gain))
    bench.board.reader.hear_only_at(gain)
    bench.run(REFRESH_SECONDS + 0.1)
    tap(bench, STICKER)
    assert bench.inputs() == [Tap(STICKER)]


def test_a_missing_package_is_reported_with_its_remedy(monkeypatch):
    library._load.cache_clear()
    monkeypatch.setattr(library, "find_spec", lambda name: None)
    assert "pip install --no-deps mfrc522" in started().complaint()


def test_loading_the_package_leaves_no_stand_in_for_others_to_import():
    library._load.cache_clear()
    assert started().health() == [True]
    assert not {"RPi", "RPi.GPIO", "spidev"} & set(sys.modules)


def test_the_model_refuses_a_uid_of_an_impossible_length(bench):
    with pytest.raises(ValueError, match="4, 7 or 10 bytes"):
        bench.board.reader.place("0102")
