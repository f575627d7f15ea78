"""Converting, once, a settings file that 0.1.0 and 0.2.0 read as Western ANSI.

The service may not write its own settings, so the installer runs this as root:
`python -m companion.settings.upgrade SETTINGS DATA_DIR`. It is not a public command.
"""

import codecs
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from companion.settings import LARGEST_FILE
from companion.table.faults import log
from companion.table.storage.copying import beside, put_in_place, stored_version, write_synced
from companion.table.storage.database import FILE_NAME
from companion.text import decode


def convert_after_upgrade(settings: Path, data_dir: Path) -> None:
    """It is an upgrade only while the journal is still in the first format.

    Whatever is not converted is left as it is, for the reader to refuse.
    """
    with suppress(OSError):
        settings = settings.resolve()
        original, draft = beside(settings, ".ansi"), beside(settings, ".new")
        if not settings.is_file() or settings.stat().st_size > LARGEST_FILE or original.exists():
            return
        content = settings.read_bytes()
        if not was_read_as_ansi(content) or stored_version(data_dir / FILE_NAME) not in (0, 1):
            return
        text = content.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
        write_like(settings, draft, text.encode())
        write_like(settings, original, content)
        put_in_place(draft, settings)
        words = dict.fromkeys(word for word in re.findall(r"\w+", text) if not word.isascii())
        log.warning(
            "%s has been converted from Western ANSI to UTF-8. The original is kept as %s.%s",
            settings,
            original.name,
            f" Check these words: {', '.join(words)}." if words else "",
        )


def was_read_as_ansi(content: bytes) -> bool:
    try:
        decode(content)
    except UnicodeError:
        return b"\0" not in content
    return False


def write_like(model: Path, path: Path, content: bytes) -> None:
    """With the model's owner and mode, since it may hold the hotspot's password."""
    try:
        path.touch(mode=0o600)
        write_synced(path, content)
        if sys.platform != "win32":
            with suppress(PermissionError):
                os.chown(path, model.stat().st_uid, model.stat().st_gid)
        shutil.copymode(model, path)
    except OSError:
        path.unlink(missing_ok=True)
        raise


if __name__ == "__main__":
    convert_after_upgrade(*map(Path, sys.argv[1:]))
