"""Mending UTF-8 that a spreadsheet opened in an old encoding, which makes Café into CafÃ©."""

import re

_MENDED = "Accents or dashes had been garbled, as in CafÃ©, and were mended."
# ftfy is slow to load, so it is asked only about text that has two such characters in a row.
_SUSPECT = re.compile("[\xc2-\xf4\u221a\u201a][\x80-\xbf\u0152-\u02dc\u2013-\u2265]|\u201a\xc4")


def ungarbled(text: str, notes: list[str]) -> str:
    """Give it a whole file: shown one cell, ftfy often has too little to go on."""
    if not _SUSPECT.search(text):
        return text
    from ftfy import fix_encoding

    # A whole cell must be garbled, since real writing such as «IRMÃ» has pairs that pass.
    for cell in filter(_SUSPECT.search, re.split(r'[\n\t\x1f,;|"]', text)):
        if fix_encoding(cell, decode_inconsistent_utf8=False, fix_c1_controls=False) != cell:
            notes.append(_MENDED)
            return fix_encoding(text).lstrip("\ufeff")
    return text
