"""The installer's edits to files that are not its own. Each leaves a file alone if it is right.

configure.py i2c|no-buses CONFIG_TXT
configure.py hotspot|fallback SETTINGS PROFILE
configure.py owner-code FILE

`companion card` makes some of the same edits, on any system.
"""

import os
import re
import secrets
import sys
import tomllib
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

I2C = """\
# resistance-companion: begin
[all]
dtparam=i2c_arm=on
dtparam=i2c_arm_baudrate=400000
# resistance-companion: end
"""
OUR_BLOCK = re.compile(r"# resistance-companion: begin.*?# resistance-companion: end\r?\n?", re.S)
SPI_BLOCK = re.compile(r"# resistance-companion spi: begin.*?spi: end\r?\n?", re.S)
NETWORK = re.compile(r"^[\ufeff \t]*\[[ \t]*network[ \t]*\].*\n", re.I | re.M)
SET_ASIDE = "# while the hotspot is off: "
"""How 0.1.0 kept the name and password of a hotspot that was turned off."""
HOTSPOT_UUID = str(uuid.uuid5(uuid.NAMESPACE_OID, "resistance-companion"))
HOTSPOT_NAME = "Resistance"
UNMISTAKABLE = "abcdefghjkmnpqrstuvwxyz23456789"
PROFILE = """\
[connection]
id=resistance-companion
uuid={uuid}
type=wifi
autoconnect={always}
autoconnect-priority=100

[wifi]
mode=ap
band=bg
ssid={name}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
# Off: the Pi's Wi-Fi chip does not reliably protect management frames as an access point.
pmf=1
psk={password}

[ipv4]
method=shared
address1=10.42.0.1/24

[ipv6]
method=disabled
"""


def i2c(config: Path) -> None:
    if not has_our_block(config):
        write(config, ended(read(config)) + I2C)


def has_our_block(config: Path) -> bool:
    return bool(OUR_BLOCK.search(read(config)))


def no_buses(config: Path) -> None:
    """Takes out the installer's I2C block, and the SPI block that the machine's page may add."""
    write(config, SPI_BLOCK.sub("", OUR_BLOCK.sub("", read(config))))


def hotspot(settings: Path, profile: Path, always: bool = True) -> None:
    text = with_hotspot(read(settings))
    name, password = (str(network_in(text)[f"hotspot_{key}"]) for key in ("name", "password"))
    write(
        profile,
        PROFILE.format(
            uuid=HOTSPOT_UUID,
            always=str(always).lower(),
            name=keyfile_bytes(name),
            password=keyfile_text(password),
        ),
    )
    write(settings, text)
    print(f"The hotspot is {name}, with the password {password}")


def with_hotspot(text: str) -> str:
    """Keeps the settings' name and password, and makes up whichever is missing."""
    if not any(key.startswith("hotspot_") for key in network_in(text)):
        text = text.replace(SET_ASIDE, "")
    given = network_in(text)
    name = given.get("hotspot_name") or HOTSPOT_NAME
    password = given.get("hotspot_password") or made_up(12)
    if not isinstance(name, str) or len(name.encode()) > 32:
        raise ValueError("hotspot_name must be text of at most 32 bytes")
    if not isinstance(password, str) or not re.fullmatch(r"[ -~]{8,63}", password):
        raise ValueError("hotspot_password must be 8 to 63 plain letters, digits or signs")
    for key, value in (("hotspot_password", password), ("hotspot_name", name)):
        if not given.get(key):
            text = with_setting(text, key, value)
    return text


def owner_code(file: Path) -> None:
    if not file.exists() or not read(file).strip():
        write(file, "-".join(made_up(4) for _ in range(3)).upper() + "\n")


def made_up(length: int) -> str:
    return "".join(secrets.choice(UNMISTAKABLE) for _ in range(length))


def keyfile_bytes(text: str) -> str:
    return "".join(f"{byte};" for byte in text.encode())


def keyfile_text(line: str) -> str:
    return line.replace("\\", "\\\\").replace(" ", "\\s")


def network_in(text: str) -> dict[str, object]:
    sections = {name.lower(): keys for name, keys in tomllib.loads(text.lstrip("\ufeff")).items()}
    return {key.lower(): value for key, value in sections.get("network", {}).items()}


def with_setting(text: str, key: str, value: str) -> str:
    """The value goes where the key stands, even commented out, or else under [network]."""
    text, line = ended(text), f'{key} = "{value}"'
    if not NETWORK.search(text):
        text += "\n[network]\n"
    if found := line_of(key).search(text) or line_of(rf"#[ \t]*{key}").search(text):
        text = text[: found.start()] + line + text[found.end() :]
    else:
        text = NETWORK.sub(lambda heading: f"{heading[0]}{line}\n", text, count=1)
    if network_in(text).get(key) != value:
        raise ValueError(f"write {key} under [network] yourself")
    return text


def line_of(key: str) -> re.Pattern[str]:
    return re.compile(rf"^[ \t]*{key}[ \t]*=[^\r\n]*", re.I | re.M)


def ended(text: str) -> str:
    return text if text.endswith("\n") or not text else text + "\n"


def read(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def write(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="surrogateescape"))


def write_bytes(path: Path, content: bytes) -> None:
    """Whole or not at all, since half a config.txt does not boot. A new file is private."""
    old = path.stat() if path.exists() else None
    if old and path.read_bytes() == content:
        return
    new = path.with_name(f".{path.name}.new")
    with open(new, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    # On the boot partition they are always the same, and cannot be set.
    if old and access(old) != access(new.stat()):
        with suppress(PermissionError):
            os.chown(new, old.st_uid, old.st_gid)
            new.chmod(old.st_mode)
    new.replace(path)


def access(file: os.stat_result) -> tuple[int, int, int]:
    return file.st_uid, file.st_gid, file.st_mode


if __name__ == "__main__":
    edit, *files = sys.argv[1:]
    edits: dict[str, Callable[..., None]] = {
        "i2c": i2c,
        "no-buses": no_buses,
        "hotspot": hotspot,
        "fallback": partial(hotspot, always=False),
        "owner-code": owner_code,
    }
    try:
        edits[edit](*map(Path, files))
    except (OSError, ValueError) as error:
        sys.exit(f"Could not change {files[0]}: {error}.")
