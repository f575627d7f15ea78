"""Compiled templates, kept on disk: compiling those of one page takes longer than a start."""

import zlib
from contextlib import suppress
from pathlib import Path

from jinja2.bccache import Bucket, BytecodeCache


class CompiledTemplates(BytecodeCache):
    """One that is damaged, out of date or could not be saved is simply compiled again."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load_bytecode(self, bucket: Bucket) -> None:
        # zlib is here for its checksum, since the power may fail during a write.
        with suppress(OSError, zlib.error):
            bucket.bytecode_from_string(zlib.decompress((self._folder / bucket.key).read_bytes()))

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, exist_ok=True)
            (file := self._folder / bucket.key).touch(mode=0o600)
            file.write_bytes(zlib.compress(bucket.bytecode_to_string(), level=1))
