"""Debian for arm64, with the last commit installed, run by QEMU a program at a time.

Nothing is registered with the kernel: `python3` there is a script that starts the emulator.
"""

import hashlib
import io
import os
import shlex
import shutil
import sys
import tarfile
from pathlib import Path

from filelock import FileLock

from tests.appliance.images import CACHE, PATIENCE, mirror, run, source

CORE = "cortex-a72"
"""A Pi 4's. Like a Pi 3's, it has no instruction newer than ARMv8.0."""
PACKAGES = "espeak-ng,fonts-unifont,libstdc++6,python3-evdev,python3-spidev,python3-venv"
EXTRAS = "usb,lcd,natural"
CPUINFO = """processor\t: {}
Features\t: fp asimd evtstrm crc32 cpuid
CPU implementer\t: 0x41
CPU architecture: 8
CPU variant\t: 0x0
CPU part\t: 0xd08
CPU revision\t: 3

"""
"""How Linux describes that core. onnxruntime reads it, and crashes on an x86's description."""


def environment(base=os.environ):
    """Without PYTHONPATH, which would hide the installed code, or a ban on keeping bytecode."""
    return {name: value for name, value in base.items() if not name.startswith("PYTHON")}


def debian():
    """Its root folder, which is unpacked once and kept."""
    recipe = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:12]
    root = CACHE / f"arm64-{recipe}"
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / "arm64.lock", timeout=PATIENCE):
        if not (root / "complete").exists():
            shutil.rmtree(root, ignore_errors=True)
            unpack(root)
            (root / "complete").touch()
    return root


def unpack(root):
    mode = "chrootless" if os.geteuid() else "root"
    options = (f"--mode={mode}", "--variant=extract", "--arch=arm64", f"--include={PACKAGES}")
    run("mmdebstrap", "--quiet", *options, "trixie", root, mirror())
    (root / "lib").symlink_to("usr/lib")
    # QEMU looks for each file in the root first, and these must be this machine's.
    for folder in ("dev", "tmp"):
        shutil.rmtree(root / folder, ignore_errors=True)
    (root / "proc").mkdir(exist_ok=True)
    (root / "proc/cpuinfo").write_text("".join(map(CPUINFO.format, range(os.cpu_count()))))
    python = root / "usr/bin/python3"
    program = shlex.quote(str(python.resolve()))
    emulator = shlex.join(["qemu-aarch64", "-cpu", CORE, "-L", str(root)])
    python.unlink()
    # Python finds its virtual environment by the name that it was called by.
    python.write_text(f'#!/bin/sh\nexec {emulator} -0 "$0" {program} "$@"\n')
    python.chmod(0o755)


def install(folder):
    """Returns the new environment's `bin`. As on a Pi, Debian's own pip chooses the wheels."""
    with tarfile.open(fileobj=io.BytesIO(source("HEAD"))) as packed:
        packed.extraction_filter = getattr(tarfile, "data_filter", None)
        packed.extractall(folder / "source")
    run(sys.executable, "-m", "build", "--no-isolation", "--wheel", "-o", folder, folder / "source")
    (wheel,) = folder.glob("*.whl")
    root, venv = debian(), folder / "venv"
    (pip,) = root.glob("usr/share/python-wheels/pip-*.whl")
    make_venv = (root / "usr/bin/python3", "-m", "venv", "--system-site-packages", "--without-pip")
    run(*make_venv, venv, env=environment())
    pip_install = (venv / "bin/python", pip / "pip", "install", "--quiet", "--no-compile")
    run(*pip_install, "--only-binary=:all:", f"{wheel}[{EXTRAS}]", env=environment())
    return venv / "bin"
