"""A settings file in Western ANSI is converted by an upgrade, and at no other time."""

import shutil
import stat

import click
import pytest

from companion.cli.options import config_option, data_dir_option
from companion.script import Refused
from companion.table import Table
from tests.releases.keep import KEPT

WESTERN = '[pads]\r\npad1_name = "Zoë"\r\n'.encode("cp1252")
CYRILLIC = '[pads]\r\npad1_name = "Иван"\r\n'.encode("cp1251")


@click.command()
@data_dir_option
@config_option
def first_pad(data_dir, settings):
    return settings.pad_names[1]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.toml"


@pytest.fixture
def read(tmp_path, file):
    def read(content=None):
        if content:
            file.write_bytes(content)
        flags = ["--config", str(file), "--data-dir", str(tmp_path)]
        return first_pad.main(flags, standalone_mode=False)

    return read


@pytest.fixture(params=["0.1.0", "0.2.0"])
def earlier_release(tmp_path, request):
    shutil.copy(KEPT / request.param / "resistance.sqlite3", tmp_path / "journal.sqlite3")


def test_an_upgrade_converts_once_says_so_and_keeps_the_original(
    earlier_release, file, read, caplog
):
    file.touch()
    file.chmod(0o640)
    assert read(WESTERN) == "Zoë"
    assert "Check these words: Zoë." in caplog.text
    original = file.with_name("settings.toml.ansi")
    assert file.read_bytes() == WESTERN.decode("cp1252").encode()
    assert {stat.S_IMODE(each.stat().st_mode) for each in (file, original)} == {0o640}
    assert read() == "Zoë"
    with pytest.raises(Refused, match="Save it as UTF-8"):
        read(CYRILLIC)
    assert (file.read_bytes(), original.read_bytes()) == (CYRILLIC, WESTERN)


def test_a_fresh_install_converts_nothing(tmp_path, file, read):
    for _ in ("before its first start", "after it"):
        with pytest.raises(Refused, match="Save it as UTF-8"):
            read(CYRILLIC)
        Table(tmp_path).close()
    assert file.read_bytes() == CYRILLIC


def test_nothing_is_converted_once_the_upgrade_has_run(earlier_release, tmp_path, read):
    assert read('[pads]\npad1_name = "Иван"'.encode()) == "Иван"
    Table(tmp_path).close()
    with pytest.raises(Refused, match="Save it as UTF-8"):
        read(CYRILLIC)
    assert not list(tmp_path.glob("*.ansi"))
