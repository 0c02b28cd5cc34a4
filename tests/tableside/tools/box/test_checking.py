import pytest

from tableside.app.parts import magnet_box_alone
from tableside.settings import Settings
from tableside.tools.box.checking import BoxCheck
from tableside.tools.box.fairness import fairness, fairness_report
from tableside.tools.box.standalone_box import StandaloneBox


class Unattended(StandaloneBox):
    def throw(self):
        """The tests do the throwing."""


@pytest.fixture
def bench():
    bench = Unattended(magnet_box_alone(Settings(), mock=True))
    bench.connect()
    return bench


def faces_thrown(result):
    return [line[-1] for line in result.stdout.splitlines() if line.startswith("#")]


def test_a_recording_grows_and_decodes_to_the_faces_that_were_shown(box, tmp_path):
    path, faces = tmp_path / "throws.csv", []
    for throws in (5, 3):
        faces += faces_thrown(box("check", "--mock", "--throws", throws, "--record", path))
    assert len(faces) == 8
    assert box("decode", path).stdout.split() == faces


def test_another_file_is_not_recorded_over(box, tmp_path):
    path = tmp_path / "deck.csv"
    path.write_text("name,count\n")
    assert "not a recording" in box("check", "--mock", "--record", path, status=2).stderr
    assert path.read_text() == "name,count\n"


def test_everything_that_the_box_does_is_reported(bench, capsys):
    box = bench.model
    for act in (box.rattle, box.push_reveal, box.open_lid, box.close_lid, box.cock, box.slide):
        act()
    box.shake(5)
    BoxCheck(bench, box.calibration, None, live=False).run(2)
    said = capsys.readouterr().out
    for words in ("shake harder", "button was pressed", "lid was opened", "Throws: 2."):
        assert words in said
    assert "face 5" in said


def test_the_live_line_follows_the_die(bench, capsys):
    bench.model.open_lid()
    bench.model.place(None)
    for _ in range(10):
        bench.model.open_lid()
    bench.model.close_lid()
    bench.model.shake(2)
    BoxCheck(bench, bench.model.calibration, None, live=True).run(1)
    assert "no die" in capsys.readouterr().out


def test_an_uncalibrated_box_shows_readings_and_no_face(bench, capsys):
    bench.model.shake(3)
    BoxCheck(bench, None, None, live=False).run(1)
    said = capsys.readouterr().out
    assert "uncalibrated" in said
    assert "Not read: 1" in said


def throws(*counts):
    return [face for face, count in enumerate(counts, 1) for _ in range(count)]


def test_the_chance_is_chi_squareds():
    # The statistic is 13.4, and scipy.stats.chi2.sf(13.4, 5) is 0.019905.
    assert fairness(throws(5, 8, 9, 8, 10, 20)).chance == pytest.approx(0.019905, abs=1e-6)
    assert fairness(throws(*[10] * 6)).chance == 1


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ((0, 0, 0, 0, 0, 29), "Too few"),
        ((10, 10, 10, 10, 10, 30), "looks loaded"),
        ((12, 8, 10, 11, 9, 10), "No sign"),
    ],
)
def test_the_verdict_on_the_die(counts, words):
    assert words in " ".join(fairness_report(throws(*counts)))
