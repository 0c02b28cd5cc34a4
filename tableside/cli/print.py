"""`tableside print`: single pages for the table itself."""

import io
from importlib import import_module
from pathlib import Path

import click

from tableside.cli.options import data_option, paper_option
from tableside.errors import UserError
from tableside.paths import data_folder


@click.command()
@click.argument(
    "page", type=click.Choice(["controls", "keys", "faceplate", "wifi"], case_sensitive=False)
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.pdf",
    help="Where to write it. Default: the page's name, such as controls.pdf.",
)
@paper_option
@data_option
def print(page: str, out: Path | None, paper: str, data: Path | None) -> None:
    """Make a PDF of the controls, key labels, a faceplate or a Wi-Fi card.

    \b
    controls   What each control does, to lie on the table.
    keys       Labels for the keys of a USB number pad.
    faceplate  The panel's face, to glue to a shoe box.
    wifi       How to join the table's own Wi-Fi, with its QR code.

    For cards, see `tableside deck print`.
    """
    from tableside.storage.files import write_file
    from tableside.tools.wifi.hotspot import read_hotspot

    out, pdf = out or Path(f"{page}.pdf"), io.BytesIO()
    if out.suffix.lower() != ".pdf":
        raise UserError(f"{out}: is no name for a PDF. End it in .pdf.")
    about = [read_hotspot(data_folder(data))] if page == "wifi" else []
    import_module(f"tableside.tools.paper.{page}").draw(pdf, paper, *about)
    write_file(out, pdf.getvalue())
    click.echo(f"Wrote {out}: 1 sheet of {paper.title()}. Print it at 100%.")
