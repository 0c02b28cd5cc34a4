"""Laying cards out on sheets, nine to a page, or one to an image."""

import io
import re
from collections.abc import Sequence
from zipfile import ZipFile

from anyascii import anyascii
from msgspec import Struct
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import inch, mm
from reportlab.pdfgen.canvas import Canvas

from tableside.errors import UserError
from tableside.games.printing import marks
from tableside.games.printing.fonts import STAND_IN, Fonts, needs_shaping
from tableside.games.printing.marks import BLEED, HEIGHT, WIDTH
from tableside.games.printing.pen import SMALL_PRINT, Back, Pen, PrintedFace
from tableside.tools.decks.library import listed

PAPERS = {"a4": A4, "letter": LETTER}
ACROSS = DOWN = 3
DPI = 300


class Printout(Struct, frozen=True):
    data: bytes
    cards: int
    pieces: int  # sheets of paper, or images
    warnings: tuple[str, ...]  # of text that will not read as it was written


def lay_out(
    faces: Sequence[PrintedFace],
    paper: str,
    fonts: Fonts,
    backs: bool = False,
    shift: tuple[float, float] = (0, 0),
) -> Printout:
    """A PDF. `shift` moves the backs right and down, in millimetres."""
    out, size = io.BytesIO(), PAPERS[paper]
    canvas = Canvas(out, size)
    canvas.setTitle("Tableside cards")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if backs else "Simplex")
    warnings = _define(canvas, fonts, faces)
    # A sheet has one kind of back, so that no card gets a telltale sliver of another.
    piles = list(_piles(faces).values()) if backs else [list(range(len(faces)))]
    runs = [[index for index in pile for _ in range(faces[index].copies)] for pile in piles]
    each = ACROSS * DOWN
    sheets = [run[start : start + each] for run in runs for start in range(0, len(run), each)]
    left, bottom = (size[0] - ACROSS * WIDTH) / 2, (size[1] - DOWN * HEIGHT) / 2
    for number, sheet in enumerate(sheets, start=1):
        canvas.translate(left, bottom)
        _cut_marks(Pen(canvas, fonts), f"Sheet {number} of {len(sheets)}")
        _place(canvas, [f"card{index}" for index in sheet])
        if backs:
            canvas.translate(left + shift[0] * mm, bottom - shift[1] * mm)
            _cut_marks(Pen(canvas, fonts), "")
            _place(canvas, [_form(faces[index].back) for index in sheet], mirrored=True)
    canvas.save()
    return Printout(out.getvalue(), sum(map(len, sheets)), len(sheets), warnings)


def images(faces: Sequence[PrintedFace], fonts: Fonts) -> Printout:
    """A ZIP file for a print shop: a folder for each pile, with its back and each face once."""
    try:
        import pypdfium2
    except ImportError:
        raise UserError(
            "Card images need pypdfium2. Install it beside Tableside: pip install pypdfium2"
        ) from None
    pdf, size = io.BytesIO(), (WIDTH + 2 * BLEED, HEIGHT + 2 * BLEED)
    canvas = Canvas(pdf, size)
    warnings, names = _define(canvas, fonts, faces), []
    for folder, pile in _piles(faces).items():
        back = faces[pile[0]].back
        forms = {"back": _form(back)}
        for number, index in enumerate(pile, start=1):
            words = re.findall(r"\w+", anyascii(faces[index].name))[:8]
            stem = "-".join([f"{number:03}", *words])[:80]
            forms[f"{stem}-x{faces[index].copies}"] = f"card{index}"
        for name, form in forms.items():
            with Pen(canvas, fonts).colour("ink"):
                canvas.rect(0, 0, *size, stroke=0, fill=1)
            canvas.translate(BLEED, BLEED)
            canvas.doForm(form)
            canvas.showPage()
            names.append(f"{folder}/{name}.png")
    canvas.save()
    out = io.BytesIO()
    with ZipFile(out, "w") as archive, pypdfium2.PdfDocument(pdf.getvalue()) as pages:
        for name, page in zip(names, pages, strict=True):
            png = io.BytesIO()
            # The size is rounded up, so a hair less keeps it from gaining a pixel.
            page.render(scale=DPI / inch - 1e-6).to_pil().save(png, "PNG", dpi=(DPI, DPI))
            archive.writestr(name, png.getvalue())
    return Printout(out.getvalue(), sum(face.copies for face in faces), len(names), warnings)


def _piles(faces: Sequence[PrintedFace]) -> dict[str, list[int]]:
    """The faces' indexes, by the name of their back."""
    piles: dict[str, list[int]] = {}
    for index, face in enumerate(faces):
        piles.setdefault(face.back.name, []).append(index)
    return piles


def _form(back: Back) -> str:
    return f"back{back.name.encode().hex()}"


def _define(canvas: Canvas, fonts: Fonts, faces: Sequence[PrintedFace]) -> tuple[str, ...]:
    """Draw each face and back once for all its copies, and give the warnings."""
    tiny = []
    for index, face in enumerate(faces):
        pen = Pen(canvas, fonts)
        canvas.beginForm(f"card{index}", 0, 0, WIDTH, HEIGHT)
        with pen.colour("ink"):
            face.draw(pen)
        canvas.endForm()
        tiny += [face.name] if pen.smallest < SMALL_PRINT else []
        if not canvas.hasForm(_form(face.back)):
            canvas.beginForm(_form(face.back), -BLEED, -BLEED, WIDTH + BLEED, HEIGHT + BLEED)
            marks.back(pen, face.back)
            canvas.endForm()
    return _warnings(faces, fonts, tiny)


def _place(canvas: Canvas, forms: Sequence[str], mirrored: bool = False) -> None:
    """One side of a sheet. Turning it over swaps the left and right columns."""
    for place, form in enumerate(forms):
        row, column = divmod(place, ACROSS)
        column = ACROSS - 1 - column if mirrored else column
        canvas.saveState()
        canvas.translate(column * WIDTH, (DOWN - 1 - row) * HEIGHT)
        canvas.doForm(form)
        canvas.restoreState()
    canvas.showPage()


def _cut_marks(pen: Pen, caption: str) -> None:
    """Cards touch, so one cut serves two. The crosses outlast the margins being cut off."""
    canvas, arm, margin = pen.canvas, 1.5 * mm, 6 * mm
    canvas.setLineWidth(0.3)
    for column in range(ACROSS + 1):
        for row in range(DOWN + 1):
            x, y = column * WIDTH, row * HEIGHT
            left, right = (margin if column == edge else arm for edge in (0, ACROSS))
            below, above = (margin if row == edge else arm for edge in (0, DOWN))
            canvas.line(x - left, y, x + right, y)
            canvas.line(x, y - below, x, y + above)
    if not caption:
        return
    canvas.saveState()
    canvas.rotate(90)
    canvas.setFillGray(0.4)
    pen.line(caption, HEIGHT / 2, 2 * mm, 6, anchor=0.5)
    pen.line(
        "Print at 100%: these marks are 88.9 mm (3.5 in) apart", 1.5 * HEIGHT, 2 * mm, 6, anchor=0.5
    )
    canvas.restoreState()


def _warnings(faces: Sequence[PrintedFace], fonts: Fonts, tiny: list[str]) -> tuple[str, ...]:
    lacking = [face.name for face in faces if fonts.missing & set(face.name + face.words)]
    unshaped = [face.name for face in faces if needs_shaping(face.name + face.words)]
    problems = {
        f"No font here has {listed(sorted(fonts.missing))}, so '{STAND_IN}' stands in. "
        "Name a TrueType font that does with --font": lacking,
        "Right-to-left and Indic scripts are set letter by letter from the left, "
        "so they will read wrongly": unshaped,
        f"The text fits only in type under {SMALL_PRINT:.0f} pt. Shorten it": tiny,
    }
    return tuple(f"{problem}. On: {listed(names)}." for problem, names in problems.items() if names)
