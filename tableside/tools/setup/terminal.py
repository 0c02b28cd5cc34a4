"""The builder at the keyboard, who also helps with each part's guided test."""

import click

from tableside.tools.doctor.terminal import Terminal


class BuilderAtTerminal(Terminal):
    needs_a_terminal = (
        "setup asks questions, so it needs a terminal. Run it in one (over SSH, with `ssh -t`), "
        "or add --yes."
    )

    def agrees(self, question: str, usual: bool) -> bool:
        self.forget_early_keys()
        return click.confirm(question, usual, err=True)

    def picks(self, highest: int, usual: int | None) -> int:
        self.forget_early_keys()
        numbers = click.Choice(range(highest + 1))  # its error lists them, and IntRange's does not
        number: int = click.prompt("Which", usual, type=numbers, show_choices=False, err=True)
        return number
