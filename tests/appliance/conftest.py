from contextlib import contextmanager

import pytest
from filelock import FileLock

from tests.appliance import images, phone
from tests.appliance.machine import BOOT, INSTALL, Machine
from tests.appliance.table import Table


def pytest_addoption(parser):
    parser.addoption("--reuse", action="store_true", help="Start from the last run's install.")


@pytest.fixture(scope="session")
def disks():
    return images.built()


@pytest.fixture(scope="session")
def installed(disks, booted, testrun_uid, pytestconfig):
    """A disk on which the installer has installed HEAD, made once for all the workers."""
    disk, stamp = disks / "installed.qcow2", disks / "installed-by"
    with FileLock(disks / "lock", timeout=2 * BOOT + INSTALL):
        if stamp.exists() and (pytestconfig.getoption("reuse") or stamp.read_text() == testrun_uid):
            return disk
        with booted(disks / "blank.img", "install") as machine:
            machine.copy_project()
            status, output = machine.install()
            assert status == 0, output
            machine.shut_down()
        disk.unlink(missing_ok=True)
        disk.write_bytes(machine.disk.read_bytes())
        stamp.write_text(testrun_uid)
    return disk


@pytest.fixture(scope="session")
def booted(disks, tmp_path_factory):
    """Boots a throw-away copy of a disk. Its console and journal are left in pytest's folder."""

    @contextmanager
    def booted(disk, name, recorded=False):
        # Two guests share the cores, and the one whose sound is recorded cannot wait.
        machine = Machine(disks, disk, tmp_path_factory.mktemp(name), 0 if recorded else 15)
        try:
            machine.power_on()
            yield machine
            machine.keep_journal()
        finally:
            machine.cut_power()

    return booted


@pytest.fixture(scope="session")
def on_hotspot(booted, installed):
    """A table that has found no network, as Ann's phone reaches it. She is its host."""
    with booted(installed, "hotspot", recorded=True) as machine:
        table = Table(machine, "phone", phone.HOTSPOT_ADDRESS)
        phone.join_hotspot(machine)
        table.join(["Ann"])
        yield table
