"""The speed benchmark still runs, and judges its figures. Nothing here is timed."""

import math
import re
import sys

import pytest

from benchmarks.speed.figures import Figure, p99, table
from benchmarks.speed.sections import SECTIONS

TARGETS = {
    "taps": [50, 150, 60, 0],
    "reveals": [60, 60],
    "idle": [1000, 1, 1, 0],
    "start": [0.5, 55, 55],
    "engine": [20_000, 20_000],
    "long-game": [50, 500],
    "slow-card": [30, 30, 0],
}

pytestmark = pytest.mark.slow


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("name", SECTIONS)
def test_each_section_measures_its_targets(name, tmp_path):
    figures = list(SECTIONS[name](tmp_path, lambda usual: math.ceil(usual / 100)))
    assert [figure.target for figure in figures if figure.target is not None] == TARGETS[name]
    assert all(figure.value > 0 for figure in figures if not re.search("lost|UID", figure.measure))


def test_p99_forgives_one_in_a_hundred_and_no_more():
    assert not p99("Tap", [0.01] * 99 + [1], at_most=50).missed
    assert p99("Tap", [0.01] * 98 + [1, 1], at_most=50).missed


def test_the_table_marks_each_miss():
    figures = [
        Figure("Rules", 19_999, "", at_least=20_000),
        Figure("Lost", 1, "", at_most=0),
        Figure("Idle", 2.5, "%", at_most=3, stock="11%"),
    ]
    assert table(figures).splitlines()[2:] == [
        "| Rules | 20,000 | 19,999 | **no** |  |",
        "| Lost | 0 | 1 | **no** |  |",
        "| Idle | 3% | 2.5% | yes | 11% |",
    ]
