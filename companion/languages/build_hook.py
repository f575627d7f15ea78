"""Puts in the wheel a compiled catalogue for each language, and what `companion card` needs."""

import runpy
import shutil
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDER = Path(__file__).parent
FOR_THE_CARD = ("LICENSE", "README.md", "pyproject.toml", "systemd")


class Catalogues(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._built = tempfile.mkdtemp()
        if version == "editable":
            return
        for name in FOR_THE_CARD:
            build_data["force_include"][name] = f"companion/appliance/card/project/{name}"
        compiled = runpy.run_path(str(FOLDER / "compiler.py"))["compiled"]
        for source in FOLDER.glob("*.po"):
            built = Path(self._built, f"{source.stem}.mo")
            built.write_bytes(compiled(source.read_bytes()))
            build_data["force_include"][str(built)] = f"companion/languages/{built.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        shutil.rmtree(self._built)
