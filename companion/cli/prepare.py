"""What a first start would keep its first players waiting for, done by the installer instead.

`python -m companion.cli.prepare DATA_DIR` is not a public command.
"""

import sys
from pathlib import Path

from companion.cli.options import SOUNDS, TEMPLATES
from companion.narration.audio.kept import KEPT
from companion.narration.audio.music import tune
from companion.narration.speech.prerender import synthesise
from web.app import compile_templates


def prepare(data_dir: Path) -> None:
    compile_templates(data_dir / TEMPLATES)
    KEPT.folder = data_dir / SOUNDS
    synthesise()
    tune()


if __name__ == "__main__":
    prepare(Path(sys.argv[1]))
