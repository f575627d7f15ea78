import shutil
from contextlib import contextmanager

import pytest
from filelock import FileLock

from tests.appliance import first_boot, images, radios
from tests.appliance.card import Card, install_on_laptop
from tests.appliance.machine import Machine
from tests.appliance.table import Table


def pytest_addoption(parser):
    parser.addoption("--reuse", action="store_true", help="Start from the last run's install.")


@pytest.fixture(scope="session")
def disks():
    return images.built()


@pytest.fixture(scope="session")
def laptop(tmp_path_factory):
    return install_on_laptop(tmp_path_factory.mktemp("laptop"))


@pytest.fixture(scope="session")
def machines(disks, tmp_path_factory):
    """Makes a machine on a throw-away copy of a disk. Its logs are left in pytest's folder."""

    @contextmanager
    def machine_on(disk, name, **options):
        machine = Machine(disks, disk, tmp_path_factory.mktemp(name), **options)
        try:
            yield machine
        finally:
            try:
                machine.keep_journal()
            finally:
                machine.cut_power()

    return machine_on


@pytest.fixture(scope="session")
def new_pi(disks, machines, laptop, testrun_uid):
    """A machine that has just installed HEAD from its card, and what was seen meanwhile."""
    with machines(disks / "blank.img", "first-boot") as machine:
        with FileLock(disks / "lock", is_singleton=True):
            (disks / "installed-by").unlink(missing_ok=True)
            Card.from_the_imager(machine.card.image).ready(laptop)
            machine.has_shell = False
            seen = first_boot.install(machine)
            with machine.paused():
                shutil.copy(machine.disk, disks / "installed.qcow2")
                shutil.copy(machine.card.image, disks / "installed-card.img")
            (disks / "installed-by").write_text(testrun_uid)
        yield machine, seen


@pytest.fixture(scope="session")
def booted(disks, machines, testrun_uid, request):
    """Boots a copy of the install that `new_pi` made, away from home."""
    stamp = disks / "installed-by"
    with FileLock(disks / "lock", is_singleton=True):
        made_by = stamp.read_text() if stamp.exists() else None
        if not (made_by == testrun_uid or (made_by and request.config.getoption("reuse"))):
            request.getfixturevalue("new_pi")

    @contextmanager
    def booted(name, tv=None):
        with machines(disks / "installed.qcow2", name, cloud_init=False) as machine:
            shutil.copy(disks / "installed-card.img", machine.card.image)
            machine.power_on(tv)
            yield machine

    return booted


@pytest.fixture(scope="session")
def on_hotspot(booted):
    """A table that has found no network, as Ann's phone reaches it. She is its host."""
    with booted("hotspot") as machine:
        table = Table.of(machine, "phone", radios.HOTSPOT_ADDRESS)
        radios.join_hotspot(machine)
        table.join(["Ann"])
        yield table
