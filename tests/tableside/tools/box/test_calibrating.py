import re

import pytest

from devices.box.magnet.driver import read_face
from devices.box.magnet.magnet_model import FLAT_POSES, field
from devices.inputs import Face, Part
from devices.simulated_board import SimulatedBoard
from firmware_bridge.calibration import load_calibration
from tableside.app.parts import magnet_box_alone
from tableside.errors import UserError
from tableside.settings import Settings
from tableside.tools.box.standalone_box import StandaloneBox
from tableside.tools.box.terminal_calibration import calibrate_on_terminal

TO_THE_MENU = "press menu; choose Set-up"


class Builder(StandaloneBox):
    """Does what the words say, unless `slip` has another idea."""

    def __init__(self, path):
        super().__init__(magnet_box_alone(Settings(), mock=True))
        self.dice_box.calibration = None
        self.path, self.prompts = path, []
        self.slip = lambda number, face: face

    def place(self, face):
        """`obey` has done it."""

    def obey(self, prompt):
        self.prompts.append(prompt)
        self.model.plug()
        self.wait(1, lambda: not self.model.moving)
        asked = re.search(r"(\d) up", prompt)
        face = self.slip(len(self.prompts), asked and int(asked[1]))
        if face == "b":
            return "b"
        self.model.place(face)
        self.wait(0.1)  # Enter comes before the box has seen the die rest
        return ""

    def calibrate(self):
        calibrate_on_terminal(self, self.path, self.obey)

    def steps(self):
        return [int(prompt.split()[1]) for prompt in self.prompts]


@pytest.fixture
def builder(tmp_path):
    return Builder(tmp_path / "calibration.json")


def assert_reads_the_die(path):
    calibration = load_calibration(path)
    for face, poses in FLAT_POSES.items():
        assert {read_face(calibration, field(pose, heading=2)) for pose in poses} == {Face(face)}


def test_the_saved_calibration_reads_the_die(builder, capsys):
    builder.calibrate()
    assert builder.steps() == list(range(1, 26))
    assert max(map(len, builder.prompts)) < 72
    assert "Calibrated: good" in capsys.readouterr().out
    assert_reads_the_die(builder.path)


def test_slips_of_the_hand_cost_a_step_each(builder, capsys):
    def slip(number, face):
        if number == 9:
            builder.model.unplug()
        return {1: 3, 3: None, 6: "b", 15: 6}.get(number, face)

    builder.slip = slip
    builder.calibrate()
    assert builder.steps() == [1, 1, 2, 2, 3, 4, 3, 4, 5, 5, *range(6, 26), 10]
    said = capsys.readouterr().out
    assert all(why in said for why in ("still near", "No die in the box", "does not answer"))
    assert_reads_the_die(builder.path)


def test_swapped_leads_are_named_and_the_old_calibration_is_kept(builder):
    builder.path.write_text("old")
    sensors = builder.model.sensors
    sensors[0], sensors[2] = sensors[2], sensors[0]  # the firmware keeps its buses
    with pytest.raises(UserError, match=r"0 and 2 are swapped.*Nothing was saved"):
        builder.calibrate()
    assert builder.path.read_text() == "old"


@pytest.mark.parametrize("command", ["calibrate", "check", "flash"])
def test_without_a_box_it_says_so_before_asking_for_anything(box, command):
    result = box(command, status=2)
    assert result.stdout == ""
    assert "check that it is plugged in" in result.stderr


def test_a_mock_never_replaces_the_real_calibration(box, tmp_path):
    assert "24 of the 24" in box("calibrate", "--mock").stdout
    assert [path.name for path in tmp_path.glob("*.json")] == ["mock-calibration.json"]


class TestOnThePanel:
    @pytest.fixture
    def panel(self, sit_down, tmp_path, monkeypatch):
        monkeypatch.setattr(SimulatedBoard, "folder", tmp_path)
        return sit_down()

    def step(self, panel):
        bench = panel.bench
        asked = re.search(r"(\d) up", " ".join(panel.pages))
        bench.board.box.place(asked and int(asked[1]))
        bench.stepper.run_for(0.1)
        panel.do("press reveal")
        while {"Keep the box still", "Working it out..."} & set(panel.pages):
            bench.stepper.run_for(0.1)
            bench.table.poll_setup_task()

    def test_it_is_saved_and_in_use_at_once(self, panel, tmp_path):
        dice_box = panel.bench.service.parts[Part.BOX]
        dice_box.calibration = None
        panel.do(f"{TO_THE_MENU}; choose Dice box")
        for _ in range(25):
            self.step(panel)
        assert "Calibrated: good" in panel.pages
        assert dice_box.calibration == load_calibration(tmp_path / "calibration.json")
        assert panel.do("press ok; tap Dick 5; shake 3; press reveal")["last"]["die"] == 3

    def test_undo_goes_back_a_step(self, panel):
        panel.do(f"{TO_THE_MENU}; choose Dice box")
        assert "Hold the knob" in panel.attempt("press undo")
        self.step(panel)
        assert "Step 2 of 25" in panel.pages
        assert "Step 1 of 25" in panel.do("press undo").pages

    def test_it_does_not_start_while_a_die_is_hidden(self, panel):
        panel.do(f"tap Dick 5; shake 3; {TO_THE_MENU}")
        assert panel.attempt("choose Dice box") == "Reveal the die first"
        assert panel.bench.table.setup_task is None

    def test_until_then_the_face_is_entered(self, panel):
        panel.bench.service.parts[Part.BOX].calibration = None
        panel.do("tap Dick 5; shake 3; press reveal")
        assert (panel.notice, panel.options) == (["Box not calibrated"], [*"123456"])
        assert panel.do("choose 3")["last"]["die"] == 3
