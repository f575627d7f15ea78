import configparser
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

CONFIGURE = Path(__file__).parents[2] / "systemd/configure.py"
BOOT = b"# caf\xe9\r\n#dtparam=i2c_arm=on\ndtparam=audio=on\n[cm4]\notg_mode=1\n"


def configure(*args):
    return subprocess.run([sys.executable, CONFIGURE, *args], capture_output=True, text=True)


@pytest.fixture
def files(tmp_path):
    return tmp_path / "settings.toml", tmp_path / "profile"


def network(settings):
    sections = tomllib.loads(settings.read_text("utf-8-sig"))
    (keys,) = (keys for name, keys in sections.items() if name.lower() == "network")
    return {key.lower(): value for key, value in keys.items()}


def joined_with(profile):
    read = configparser.ConfigParser(interpolation=None)
    read.read(profile)
    name = bytes(map(int, read["wifi"]["ssid"].split(";")[:-1])).decode()
    return name, read["wifi-security"]["psk"]


@pytest.mark.parametrize("before", [BOOT, BOOT.rstrip()])
def test_i2c_is_turned_on_once_for_every_model_and_can_be_taken_out(tmp_path, before):
    config = tmp_path / "config.txt"
    config.write_bytes(before)
    configure("i2c", config)
    once = config.read_bytes()
    assert once.startswith(BOOT)
    assert b"\n[all]\ndtparam=i2c_arm=on\ndtparam=i2c_arm_baudrate=400000\n" in once
    configure("i2c", config)
    assert config.read_bytes() == once
    configure("no-buses", config)
    assert config.read_bytes() == BOOT


@pytest.mark.parametrize(
    "before",
    [
        "",
        "[network]",
        '[network]\n# hotspot_name = "Example"\n# hotspot_password = "an example"\n[narrator]\n',
        '\ufeff[Network]\r\nHotspot_Name = ""\r\nhotspot_password = ""\r\n',
        "\ufeff[network]\r\n",
    ],
)
def test_the_hotspot_and_the_settings_agree_and_stay(files, before):
    settings, profile = files
    settings.write_bytes(before.encode())
    settings.chmod(0o640)
    assert configure("hotspot", *files).returncode == 0
    name, password = joined_with(profile)
    assert (name, len(password)) == ("Resistance", 12)
    assert network(settings) == {"hotspot_name": name, "hotspot_password": password}
    assert [file.stat().st_mode & 0o777 for file in files] == [0o640, 0o600]
    once = [file.read_bytes() for file in files]
    configure("hotspot", *files)
    assert [file.read_bytes() for file in files] == once


def test_the_owners_hotspot_survives_being_turned_off_and_on(files):
    settings, profile = files
    chosen = "[network]\nhotspot_name = 'Café; 1'\nhotspot_password = ' a\\b #cdef'\n"
    settings.write_text(chosen, "utf-8")
    for mode, always in [("hotspot", "true"), ("fallback", "false"), ("hotspot", "true")]:
        configure(mode, *files)
        assert f"\nautoconnect={always}\n" in profile.read_text()
        assert joined_with(profile) == ("Café; 1", r"\sa\\b\s#cdef")
        assert settings.read_text("utf-8") == chosen


def test_a_hotspot_that_the_first_release_set_aside_comes_back(files):
    settings, profile = files
    lines = ["hotspot_name = 'Den'", "hotspot_password = 'password'"]
    settings.write_text("\n# while the hotspot is off: ".join(["[network]", *lines]))
    configure("fallback", *files)
    assert joined_with(profile) == ("Den", "password")


def test_the_owners_code_is_made_once_and_is_private(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    configure("owner-code", first)
    code = first.read_text()
    for file in (first, second):
        configure("owner-code", file)
    assert first.read_text() == code != second.read_text()
    assert (len(code), first.stat().st_mode & 0o777) == (15, 0o600)


@pytest.mark.parametrize("line", ['hotspot_password = "short"', "hotspot_name = 5", "hotspot_name"])
def test_a_bad_hotspot_gets_one_sentence_and_changes_nothing(files, line):
    settings, profile = files
    settings.write_text(f"[network]\n{line}\n")
    done = configure("hotspot", *files)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert settings.read_text() == f"[network]\n{line}\n"
    assert not profile.exists()
