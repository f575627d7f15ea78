"""A .po file to a .mo file. The package's build runs this too, so it imports nothing of ours."""

import codecs
import io

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def compiled(source: bytes) -> bytes:
    catalogue = read_po(io.BytesIO(source.removeprefix(codecs.BOM_UTF8)), abort_invalid=True)
    built = io.BytesIO()
    write_mo(built, catalogue)
    return built.getvalue()
