"""This very release, as the source that the installer builds from."""

import gzip
import io
import tarfile
from collections.abc import Iterator
from pathlib import Path

BESIDE_THE_PACKAGES = Path(__file__).parents[3]
IN_A_WHEEL = Path(__file__).with_name("project")
"""Where a wheel keeps the files that a checkout has at its top. The build hook puts them there."""
PROJECT = IN_A_WHEEL if IN_A_WHEEL.exists() else BESIDE_THE_PACKAGES
SYSTEMD = PROJECT / "systemd"
PACKAGES = ("companion", "hardware", "web")
MADE_FROM_THE_SOURCE = (".mo", ".pyc")


def packed() -> bytes:
    """A .tar.gz, which is the same whenever the source is."""
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w") as archive:
        for name, file in sorted(source()):
            content = for_linux(file)
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(content), 0o755 if content.startswith(b"#!") else 0o644
            archive.addfile(entry, io.BytesIO(content))
    return gzip.compress(tar.getvalue(), mtime=0)


def source() -> Iterator[tuple[str, Path]]:
    """Each file, with its name in a checkout."""
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        yield name, PROJECT / name
    for folder in (SYSTEMD, *(BESIDE_THE_PACKAGES / package for package in PACKAGES)):
        for file in folder.rglob("*"):
            path = file.relative_to(folder.parent)
            is_litter = any(part.startswith(".") or part == "__pycache__" for part in path.parts)
            is_second_copy = folder != SYSTEMD and file.is_relative_to(IN_A_WHEEL)
            is_made = file.suffix in MADE_FROM_THE_SOURCE
            if file.is_file() and not (is_litter or is_second_copy or is_made):
                yield path.as_posix(), file


def for_linux(file: Path) -> bytes:
    """A script or unit that was saved with Windows line endings would not run."""
    content = file.read_bytes()
    return content.replace(b"\r\n", b"\n") if file.is_relative_to(SYSTEMD) else content
