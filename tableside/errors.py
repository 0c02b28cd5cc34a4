"""Mistakes that a user can put right, and help with wording them."""

from collections.abc import Iterable

MOST_CHOICES_LISTED = 12

INTERRUPTED = 130  # the exit status after Ctrl-C


class UserError(Exception):
    """Its message names the cause and the remedy, and is shown without a traceback."""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that points at the nearest valid word, or lists them all if they are few."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    if nearest := get_close_matches(word.casefold(), by_folded, n=1):
        return f"Did you mean '{by_folded[nearest[0]]}'?"
    if 0 < len(by_folded) <= MOST_CHOICES_LISTED:
        return f"Use one of: {', '.join(by_folded.values())}."
    return "Check its spelling."
