"""Ratios with margins of error, where games are independent and what happens in one is not."""

from math import sqrt
from operator import add
from statistics import NormalDist

from msgspec import Struct
from msgspec.structs import astuple

CONFIDENCE = 0.95
FEWEST_GAMES = 30  # below this the normal approximation is not to be trusted
DECIMALS = 6


class Estimate(Struct, frozen=True):
    value: float
    margin: float | None  # None if there are too few games to say


class Ratio(Struct, frozen=True):
    """Sums over games, for the total of each game's `top` over the total of its `bottom`."""

    games: int = 0
    top: float = 0
    bottom: float = 0
    top_squared: float = 0
    product: float = 0
    bottom_squared: float = 0

    @classmethod
    def of_one_game(cls, top: float, bottom: float = 1) -> "Ratio":
        return cls(1, top, bottom, top * top, top * bottom, bottom * bottom)

    def __add__(self, other: "Ratio") -> "Ratio":
        return Ratio(*map(add, astuple(self), astuple(other)))

    def estimate(self, least_margin: float = 0, telling: int | None = None) -> Estimate | None:
        """By the delta method. `telling` is how many of the games say much about it."""
        if not self.bottom:
            return None
        value, games = self.top / self.bottom, self.games
        telling = games if telling is None else telling
        if telling < FEWEST_GAMES:
            return Estimate(_rounded(value), None)
        residue = self.top_squared - 2 * value * self.product + value**2 * self.bottom_squared
        error = sqrt(max(residue, 0) * games / (games - 1)) / self.bottom
        return Estimate(_rounded(value), _rounded(max(_t(telling - 1) * error, least_margin)))

    def share(self) -> Estimate | None:
        """What never happened in n games may yet happen in 3 of n: the rule of three."""
        return self.estimate(least_margin=3 / max(self.games, 1))


def _t(freedom: int) -> float:
    """Student's t, to two decimals from FEWEST_GAMES up."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    return z + (z**3 + z) / (4 * freedom)


def _rounded(number: float) -> float:
    return round(number, DECIMALS) + 0.0  # never -0.0
