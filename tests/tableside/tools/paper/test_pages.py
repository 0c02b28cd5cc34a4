"""The single pages, as a PDF reader sees them."""

import re
from pathlib import Path

import pypdfium2
import pytest
from click.testing import CliRunner

from devices.controls.keypad_layout import LAYOUT
from tableside.cli.main import main
from tableside.tools.paper import faceplate

SCAD = Path(__file__).parents[4] / "hardware/print/panel.scad"
WORDS = {
    "controls": ["Hold the knob", "Read a card", "7 or Backspace", "1 to 6"],
    "keys": [word for key in LAYOUT.values() for word in key] + ["turn knob", "hold knob"],
    "faceplate": ["UNDO", "PASS", "REVEAL", "TAP", "50 mm"],
}
MARGIN = 18  # points that a printer may not reach


@pytest.mark.parametrize(("paper", "size"), [("a4", [595, 842]), ("letter", [612, 792])])
@pytest.mark.parametrize("name", WORDS)
def test_each_is_one_page_inside_the_margins(tmp_path, monkeypatch, name, paper, size):
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(main, ["print", name, "--paper", paper]).exit_code == 0
    (page,) = pypdfium2.PdfDocument(tmp_path / f"{name}.pdf")
    width, height = page.get_size()
    assert sorted([round(width), round(height)]) == size
    text = " ".join(page.get_textpage().get_text_range().split())
    assert [word for word in WORDS[name] if word not in text] == []
    for left, bottom, right, top in (drawn.get_bounds() for drawn in page.get_objects()):
        assert MARGIN < left <= right < width - MARGIN
        assert MARGIN < bottom <= top < height - MARGIN


def test_another_kind_of_file_is_not_written_over(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    result = CliRunner().invoke(main, ["print", "keys", "--out", str(notes)])
    assert (result.exit_code, notes.read_text()) == (2, "mine")
    assert "End it in .pdf" in result.output


@pytest.mark.parametrize(
    "name",
    [
        *("footprint", "matrix_at", "matrix_board", "led_pitch", "lcd_at", "lcd_bezel", "buttons"),
        *("reader_at", "reader_board", "reader_antenna", "controls_y", "knob_x", "knob_hole"),
    ],
)
def test_the_faceplate_has_the_sizes_of_the_printed_case(name):
    def numbers(text):
        return re.findall(r"-?[\d.]+", text)

    ours = numbers(str(getattr(faceplate, name.upper())))
    theirs = numbers(re.search(rf"^{name} = (.*?);", SCAD.read_text(), re.MULTILINE)[1])
    assert ours == theirs[: len(ours)]  # paper has no depth
