"""The web benchmark still runs. Nothing here is timed."""

import pytest

from benchmarks.speed.live_table import live_table
from benchmarks.web.crowd import pair_clients, time_with_clients


@pytest.mark.slow
def test_each_change_is_timed_to_its_readers(tmp_path):
    tokens = pair_clients(tmp_path)
    with live_table(tmp_path) as live:
        _, seconds = time_with_clients(live, tmp_path, tokens, count=3)
    assert seconds
