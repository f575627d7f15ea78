"""Compiled templates, kept on disk: compiling those of one page takes longer than a start."""

from pathlib import Path

from jinja2.bccache import Bucket, BytecodeCache

from companion.kept import keep, recall


class CompiledTemplates(BytecodeCache):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load_bytecode(self, bucket: Bucket) -> None:
        if saved := recall(self._folder / bucket.key):
            bucket.bytecode_from_string(saved)

    def dump_bytecode(self, bucket: Bucket) -> None:
        keep(self._folder / bucket.key, bucket.bytecode_to_string())
