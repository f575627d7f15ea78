"""A guest's FAT boot partition, and the laptop that readies it."""

import html
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.appliance.images import run, source
from tests.support.cards import imaged

MEGABYTES = 64


class Card:
    def __init__(self, image):
        self.image = image

    @classmethod
    def from_the_imager(cls, image, added=()):
        with tempfile.TemporaryDirectory() as scratch:
            for file in added:
                Path(scratch, file.name).write_bytes(file.read_bytes())
            config = Path(scratch, "config.txt")
            edits = config.read_text() if config.exists() else ""
            imaged(Path(scratch))
            config.write_text(config.read_text() + edits)
            card = cls(image)
            card._fill(Path(scratch))
        return card

    def read(self, name):
        """Only what has reached the card. It is empty if there is no such file."""
        done = subprocess.run(["mtype", "-i", self.image, f"::{name}"], capture_output=True)
        return done.stdout.decode(errors="replace")

    def note(self):
        return self.read("companion-status.txt")

    def sheet(self):
        """Each of its facts, by name."""
        facts = re.findall(r"<dt>(.*?)</dt><dd>(.*?)</dd>", self.read("companion-sheet.html"))
        return {html.unescape(name): html.unescape(value) for name, value in facts}

    def ready(self, laptop):
        """Runs `companion card`, from the package that is installed in `laptop`."""
        with self._mounted() as folder:
            command = sys.executable, "-P", laptop / "bin/companion", "card", folder
            run(*command, env=os.environ | {"PYTHONPATH": str(laptop)}, stdin=subprocess.DEVNULL)

    @contextmanager
    def _mounted(self):
        with tempfile.TemporaryDirectory() as scratch:
            run("mcopy", "-s", "-i", self.image, "::*", scratch)
            yield scratch
            self._fill(Path(scratch))

    def _fill(self, folder):
        self.image.unlink(missing_ok=True)
        run("/sbin/mkfs.vfat", "-C", "-F32", "-n", "bootfs", self.image, str(MEGABYTES * 1024))
        run("mcopy", "-s", "-i", self.image, *folder.iterdir(), "::")


def install_on_laptop(folder):
    """HEAD, as a package outside any checkout."""
    with tempfile.TemporaryDirectory() as project:
        run("tar", "-xC", project, input=source("HEAD"))
        pip = sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-deps"
        run(*pip, "--no-build-isolation", "--target", folder, project)
    return folder
