import subprocess
from pathlib import Path

import pytest

from tests.faults.disks import command


@pytest.mark.parametrize("kind", ["tmpfs", "limit"])
def test_a_disk_that_takes_no_writes_refuses_answers_until_it_does(kind, tmp_path):
    root = Path(__file__).parents[2]
    ran = subprocess.run(command(tmp_path, kind), cwd=root, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "played to its end" in ran.stdout
