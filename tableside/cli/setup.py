"""`tableside setup`."""

import shutil
from pathlib import Path

import click

from tableside.cli.options import data_option, settings_option
from tableside.paths import data_folder, default_settings_file

_INSTALLED = Path("/etc/tableside/settings.toml")


@click.command()
@click.option(
    "--yes", is_flag=True, help="Ask nothing: test what is set or surely plugged in, and add that."
)
@click.option("--dry-run", is_flag=True, help="Print the settings in place of writing them.")
@click.option("--mock", is_flag=True, help="Try it on a simulated Pi. It implies --dry-run.")
@data_option
@settings_option
def setup(
    yes: bool, dry_run: bool, mock: bool, data: Path | None, settings_file: Path | None
) -> None:
    """Find the parts, test each, and write the settings.

    Nothing is sent to a device until you have chosen it. Exits with 1 if a part failed its test.
    """
    from tableside.app.setting_up import SettingUp
    from tableside.tools.doctor.report import FAULT_FOUND
    from tableside.tools.setup.interview import PARTS, Interview
    from tableside.tools.setup.terminal import BuilderAtTerminal

    def tell(line: str) -> None:
        click.echo(line, err=True)

    builder = None if yes else BuilderAtTerminal()
    job = SettingUp(settings_file or default_settings_file(), builder)
    interview = Interview(job.choices_for, job.test, min(shutil.get_terminal_size().columns, 100))
    with job.on(data_folder(data), mock):
        if builder:
            tell("Enter alone takes the answer in brackets. Ctrl-C stops, and writes nothing.")
            try:
                interview.ask(builder)
            except click.Abort:
                raise KeyboardInterrupt from None
        else:
            interview.take_what_is_certain(tell)
        text = job.text_for(interview.chosen)
    tell("")
    if interview.failed:
        names = ", ".join(PARTS[part][0] for part in interview.failed)
        tell(f"Not working yet: {names}. Follow the remedies, then run `tableside setup` again.")
    if dry_run or mock:
        tell(f"{job.path} would be:")
        click.echo(text, nl=False)
    elif text == job.text:
        tell("The settings need no change.")
    else:
        kept = job.write(text)
        tell(f"Wrote {job.path}." + (f" The old file is now {kept.name}." if kept else ""))
        if job.path == _INSTALLED:
            tell("Now run `sudo hardware/install`, so that the service may use just these parts.")
        else:
            tell("To play, run `tableside serve`.")
    click.get_current_context().exit(FAULT_FOUND if interview.failed else 0)
