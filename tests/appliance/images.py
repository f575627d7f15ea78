"""The guest's disks, built once and kept in the user's cache folder."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
CACHE = user_cache_path("resistance-companion-tests") / "appliance"
OLD = "2af9f2d"
LGPIO = "lgpio==0.2.2.0"
FROM_APT = ("evdev", "spidev")
PATIENCE = 1800


def run(*command, **options):
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, timeout=PATIENCE, **options
    ).stdout


def source(commit):
    """The project at that commit, as a tar file."""
    parts = "pyproject.toml README.md LICENSE companion hardware systemd web"
    return run("git", "archive", commit, *parts.split(), cwd=PROJECT)


def requirements():
    """What the installer asks pip for, now and in the old release."""
    wanted = set()
    for commit in ("HEAD", OLD):
        read = tomllib.loads(run("git", "show", f"{commit}:pyproject.toml", cwd=PROJECT).decode())
        extras = read["project"]["optional-dependencies"]
        wanted.update(read["build-system"]["requires"], read["project"]["dependencies"])
        wanted.update(extras["usb"], extras["lcd"], extras["natural"])
    return sorted(each for each in wanted if not each.startswith(FROM_APT))


def mirror():
    """The one that this machine's apt uses."""
    found = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    assert found, "apt knows no Debian mirror. These tests need Debian, after apt-get update."
    return found[0].decode()


def built():
    """The folder that holds the kernel and the disks."""
    wanted = requirements()
    recipe = [path.read_bytes() for path in sorted((HERE / "image").iterdir())]
    folder = CACHE / hashlib.sha256(repr((recipe, wanted, OLD, LGPIO)).encode()).hexdigest()[:12]
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "lock", timeout=2 * PATIENCE):
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder, wanted)
            (folder / "complete").touch()
    return folder


def build(folder, wanted):
    download = (sys.executable, "-m", "pip", "download", "--quiet", "--quiet", "--dest")
    run(*download, folder / "wheels", "--python-version=3.13", "--only-binary=:all:", *wanted)
    run(*download, folder, "--no-deps", "--no-binary=lgpio", LGPIO)
    (folder / "old.tar").write_bytes(source(OLD))
    as_root = ("sudo", "--preserve-env") if os.geteuid() else ()
    run(*as_root, "sh", HERE / "image/build.sh", mirror(), folder)
