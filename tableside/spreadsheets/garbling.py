"""Mending UTF-8 that a spreadsheet opened in an old encoding, which makes Café into CafÃ©."""

import re
from collections.abc import Iterable

MENDED = "Accents or dashes had been garbled, as in CafÃ©, and were mended."
_BETWEEN_CELLS = re.compile(r'([\n\t,;|"])')
# ftfy is slow to load, so it is asked only about text that has two such characters in a row.
_SUSPECT = re.compile("[\xc2-\xf4\u221a\u201a][\x80-\xbf\u0152-\u02dc\u2013-\u2265]|\u201a\xc4")
# ftfy errs both ways. It would mend “IRMÃ” and a times sign before ½, and leave å, ş and ™ garbled.
_REAL = re.compile(r"(?<=[A-Z])[À-ß][”“»™\u2013\u2014\xa0](?!\w)|(?<=[ -~])\xd7[¼-¾²³£€]")
_TELLTALE = re.compile("[ÂÃÅ][¡-¬®-³¶-º¼-¿Ÿ]|[a-z][ÂÃÄÅ][^ -~]|â„¢|([ÎÏÐÑ][^ -~]){2}")


def is_garbled(texts: Iterable[str]) -> bool:
    """A whole cell must be garbled, since real writing such as «IRMÃ» has pairs that pass."""
    for text in filter(_SUSPECT.search, texts):
        from ftfy import fix_encoding

        for cell in filter(_SUSPECT.search, _BETWEEN_CELLS.split(text)):
            rest = _REAL.sub("", cell)
            fixed = fix_encoding(rest, decode_inconsistent_utf8=False, fix_c1_controls=False)
            if fixed != rest or (_TELLTALE.search(cell) and _as_utf_8(cell)):
                return True
    return False


def ungarbled(text: str) -> str:
    """What was typed after the damage was done is left as it is."""
    return "".join(map(_mended, _BETWEEN_CELLS.split(text))).lstrip("\ufeff")


def _mended(cell: str) -> str:
    """ftfy judges each cell alone, and so would leave Œuf garbled in a file that plainly is."""
    from ftfy import fix_encoding

    undone = _as_utf_8(cell)
    return undone if undone and not is_garbled([undone]) else fix_encoding(cell)


def _as_utf_8(cell: str) -> str | None:
    from ftfy import apply_plan

    try:
        return str(apply_plan(cell, [("encode", "sloppy-windows-1252"), ("decode", "utf-8")]))
    except UnicodeError:
        return None
