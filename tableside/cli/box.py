"""`tableside box`: commands for whoever builds the dice box."""

import sys
from functools import partial
from pathlib import Path

import click

from devices.inputs import Part
from tableside.app.parts import (
    camera_box_alone,
    magnet_box_alone,
    magnet_box_at,
    magnet_box_settings,
    part_alone,
    require_camera_extra,
)
from tableside.cli.data_options import DataOptions, with_data_options
from tableside.cli.options import data_option, encoding_option, file_argument, paper_option
from tableside.errors import UserError
from tableside.paths import data_folder
from tableside.settings import Settings, part_with_driver
from tableside.storage.files import write_file

_MOCK_THROWS = 60

with_box_options = partial(with_data_options, mock_help="Try it on a simulated box.")


def _ask(mock: bool, instruction: str) -> str:
    if mock:
        click.echo(instruction)
        return ""
    try:
        return str(click.prompt(instruction, "", show_default=False))
    except click.Abort:
        click.echo("\nNothing was saved.", err=True)
        raise


@click.group()
def box() -> None:
    """Flash, calibrate and check the dice box, or pair a die."""


@box.command()
@with_box_options
def flash(options: DataOptions) -> None:
    """Put this release's firmware on the box.

    Stop `tableside serve` first. The Pico must already run MicroPython.
    """
    from firmware_bridge.usb import find_usb_port
    from tableside.storage.lock import alone_in
    from tableside.tools.box import flashing

    settings = magnet_box_settings(options.settings)
    if options.mock:
        flashing.flash_a_model(magnet_box_at)
        return
    with alone_in(options.folder):
        flashing.flash(lambda: settings.port or find_usb_port(), magnet_box_at)


@box.command()
@with_box_options
def calibrate(options: DataOptions) -> None:
    """Teach the table to read this box and this die.

    Stop `tableside serve` first, or calibrate from the panel's menu instead. You empty the box
    once, then lay the die in it 24 times.
    """
    from tableside.tools.box.standalone_box import calibration_path, open_standalone_box
    from tableside.tools.box.terminal_calibration import calibrate_on_terminal

    folder, mock = options.folder, options.mock
    alone = magnet_box_alone(options.settings, mock)
    with open_standalone_box(folder, alone) as standalone:
        calibrate_on_terminal(standalone, calibration_path(folder, mock), partial(_ask, mock))


@box.command()
@click.option(
    "--throws",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"Stop after N throws. Default: at Ctrl-C, or after {_MOCK_THROWS} with --mock.",
)
@click.option(
    "--record",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Add each throw to this CSV file, which `box decode` reads.",
)
@with_box_options
def check(options: DataOptions, throws: int | None, record: Path | None) -> None:
    """Show live readings or a camera's picture, and test the die.

    Stop `tableside serve` first. A magnet box's readings are in microtesla.
    """
    from firmware_bridge.calibration import CalibrationError, load_calibration
    from tableside.tools.box.checking import BoxCheck
    from tableside.tools.box.standalone_box import calibration_path, open_standalone_box
    from tableside.tools.box.throws_file import Recorder

    settings, folder, mock = options.settings, options.folder, options.mock
    live = sys.stdout.isatty()
    throws = _MOCK_THROWS if mock and throws is None else throws
    if settings.box.driver == "camera":
        if record:
            raise UserError("--record keeps a magnet box's readings. Leave it out for a camera.")
        alone = camera_box_alone(settings, folder, mock, live)
        from tableside.tools.box.camera_check import check_camera

        with open_standalone_box(folder, alone) as standalone:
            check_camera(standalone, throws)
        return
    alone = magnet_box_alone(settings, mock, live)
    with open_standalone_box(folder, alone) as standalone:
        standalone.connect()
        try:
            calibration = load_calibration(calibration_path(folder, mock))
        except CalibrationError as error:
            raise UserError(str(error)) from None
        calibration = calibration or standalone.dice_box.calibration
        if record and not (calibration and calibration.placements):
            raise UserError("a recording starts with a calibration. Run `tableside box calibrate`.")
        if calibration is None:
            click.echo("The box is not calibrated, so it names no face: `tableside box calibrate`.")
        recorder = Recorder(record, calibration.placements) if record and calibration else None
        BoxCheck(standalone, calibration, recorder, live).run(throws)


@box.command()
@file_argument
@encoding_option
def decode(file: Path) -> None:
    """Print the face, or ?, for each throw in a CSV file.

    Its columns are known, and x0, y0, z0 to x2, y2, z2 in microtesla after the zero. Rows with a
    face in known are the calibration, and print nothing.
    """
    from tableside.tools.box.decoding import decode_file

    decode_file(file)


@box.command()
@with_box_options
def pair(options: DataOptions) -> None:
    """Choose which Pixels die is the table's own, by shaking it.

    Stop `tableside serve` first, or pair from the panel's menu instead.
    """
    from tableside.storage.lock import alone_in
    from tableside.tools.box.pixels_pairing import pair_on_terminal

    with alone_in(options.folder):
        settings = Settings(box=part_with_driver(Part.BOX, "pixels"))
        pair_on_terminal(part_alone(settings, Part.BOX, options.folder, options.mock))
    if options.settings.box.driver != "pixels":
        click.echo('To play with it, put driver = "pixels" under [box] in the settings.')


@box.command()
@data_option
@click.argument("images", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
def look(data: Path | None, images: tuple[Path, ...]) -> None:
    """Print the face, or ?, of the die in each picture.

    The reason for a ? goes to standard error.
    """

    require_camera_extra()
    from tableside.tools.box.photos import look_at

    look_at(images, data_folder(data))


@box.command()
@click.option("--forget", is_flag=True, help="Forget the die that was taught.")
@with_box_options
def teach(options: DataOptions, forget: bool) -> None:
    """Show a camera box a die with numerals or symbols.

    Stop `tableside serve` first. You lay the die in the box three times with each face up. A die
    with pips needs no teaching.
    """
    from tableside.tools.box.standalone_box import open_standalone_box

    folder, mock = options.folder, options.mock
    alone = camera_box_alone(options.settings, folder, mock)
    from tableside.tools.box import teaching

    path = teaching.taught_path(folder, mock)
    if forget:
        teaching.forget(path)
        return
    with open_standalone_box(folder, alone) as standalone:
        teaching.teach(standalone, path, partial(_ask, mock))


@box.command()
@paper_option
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def template(paper: str, file: Path) -> None:
    """Write a PDF of a camera box to cut out of cardboard."""
    from tableside.tools.box import cardboard

    write_file(file, cardboard.template(paper))
    click.echo(f"Wrote {file}. Print it at 100%; the first sheet says how to build the box.")
