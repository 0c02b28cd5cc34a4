"""Whether a run of throws looks like a fair die's: Pearson's chi-squared test."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.events import FACES

LEAST_THROWS = 30  # five a face, below which the test's arithmetic does not hold
_SUSPICIOUS = 0.01
# The test finds a die 8 times in 10 once its expected chi-squared, above chance, reaches this.
_FOUND_AT = 17.9


class Fairness(NamedTuple):
    counts: list[int]  # of faces 1 to 6
    chance: float  # that a fair die would come out at least this uneven


def fairness(faces: Sequence[int]) -> Fairness:
    counts, expected = [faces.count(face) for face in FACES], len(faces) / 6
    if not faces:
        return Fairness(counts, 1.0)
    chi_squared = sum((count - expected) ** 2 for count in counts) / expected
    # The tail of the distribution has a closed form for five degrees of freedom.
    beyond_one = math.sqrt(2 * chi_squared / math.pi) * math.exp(-chi_squared / 2)
    tail = math.erfc(math.sqrt(chi_squared / 2)) + beyond_one * (1 + chi_squared / 3)
    return Fairness(counts, tail)


def throws_report(throws: Sequence[int | None]) -> str:
    """None is a throw that was not read."""
    faces = [face for face in throws if face]
    total = f"Throws: {len(throws)}. Not read: {len(throws) - len(faces)}."
    return "\n".join([total, *fairness_report(faces)]) if faces else total


def fairness_report(faces: Sequence[int]) -> list[str]:
    counts, chance = fairness(faces)
    most = max(*counts, 40)
    lines = [
        f"  {face}: {count:4} {'#' * round(40 * count / most)}".rstrip()
        for face, count in zip(FACES, counts, strict=True)
    ]
    if len(faces) < LEAST_THROWS:
        return [*lines, f"Too few throws to judge the die: it takes {LEAST_THROWS} or more."]
    odds = f"A fair die is this uneven {max(chance, 0.0001):.2%} of the time"
    if chance < _SUSPICIOUS:
        return [*lines, f"The die looks loaded. {odds}, or less. Is it solid, its magnet central?"]
    visible = 1 / 6 + math.sqrt(_FOUND_AT * 5 / 36 / len(faces))
    return [
        *lines,
        f"No sign of a loaded die. {odds}.",
        f"{len(faces)} throws are enough to catch a face that comes up {visible:.0%} of the time, "
        "not 17%.",
    ]
