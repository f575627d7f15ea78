import os
import subprocess
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import ifaddr
import pytest

from companion.appliance import network
from companion.cli.serve import announce_ready, invite_once_online
from companion.cli.serve import serve as serve_command
from companion.table import Table
from companion.table.cues import Aside
from companion.table.machine.state import Audio, Hotspot
from companion.table.seating.evening import HOST_PAD
from tests.support.server import eventually
from tests.support.sound import sound_card

OURS = Hotspot("Café", "password")
IW = "phy#0\n\tInterface wlan0\n\t\tifindex 3\n\t\tssid {}\n\t\ttype {}\n\t\ttxpower 31.00 dBm\n"


@pytest.fixture
def adapters(monkeypatch):
    ips = {"lo": "127.0.0.1"}
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in ips.copy().items()
        ],
    )
    return ips


@pytest.mark.parametrize(
    ("host", "ssid", "mode", "offered"),
    [
        ("0.0.0.0", r"Caf\xc3\xa9", "AP", OURS),
        ("0.0.0.0", r"Caf\xc3\xa9", "managed", None),
        ("0.0.0.0", "Other", "AP", None),
        ("127.0.0.1", r"Caf\xc3\xa9", "AP", None),
    ],
)
def test_the_hotspot_is_offered_only_if_it_leads_here(
    adapters, monkeypatch, host, ssid, mode, offered
):
    adapters["wlan0"] = "10.42.0.1"
    monkeypatch.setattr(
        "companion.appliance.adapters.wireless_interfaces", IW.format(ssid, mode).encode
    )
    assert network.whereabouts(host, 80, OURS)[1] == offered


def test_a_new_address_reaches_the_join_link(adapters, monkeypatch, tmp_path):
    monkeypatch.setattr(network, "LOOK_AGAIN", 0.01)
    stop = threading.Event()
    with closing(Table(tmp_path)) as table:
        arguments = [table, lambda: network.whereabouts("0.0.0.0", 80), stop]
        keeper = threading.Thread(target=network.keep_address, args=arguments, daemon=True)
        keeper.start()
        eventually(lambda: table.snapshot.machine.address == "http://127.0.0.1")
        adapters["wlan0"] = "192.168.1.9"
        eventually(lambda: table.snapshot.join_link.startswith("http://192.168.1.9/"))
        stop.set()
        keeper.join()


@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize("audio", Audio)
def test_ready_is_said_only_on_a_speaker_and_never_over_a_night(tmp_path, audio, night):
    with closing(Table(tmp_path)) as table:
        table.status.set_audio(audio)
        if night:
            table.night.begin(HOST_PAD)
        heard = []
        table.listen(lambda cue: heard.extend(cue.events))
        heard.clear()
        announce_ready(table, [])
    said = audio is Audio.SPEAKER and not night
    assert [(type(each), str(each.text)) for each in heard] == [
        (Aside, "The companion is ready.")
    ] * said


def test_at_boot_it_says_what_is_missing(serve, tmp_path):
    (tmp_path / "settings.toml").write_text("[pads]\nwired = [1, 2]")
    with sound_card() as card:
        served = serve("--audio", "auto", "--config", tmp_path / "settings.toml", env=card.env)
        said = eventually(lambda: served.said("Narrator"))
    assert said == ["The companion is ready. I cannot find the wired pads."]


def test_an_installed_machine_with_no_display_says_where_to_join(serve):
    with sound_card() as card:
        served = serve("--audio", "auto", env=card.env | {"COMPANION_SHUTDOWN_FILE": "shutdown"})
        said = eventually(lambda: served.said("Narrator"))
    assert said[0].startswith("The companion is ready. The join code is B, C, D, F, G. The address")


@pytest.mark.parametrize("seated", [False, True])
def test_it_says_so_when_a_network_first_comes_unless_people_are_seated(table, seated):
    heard = []
    table.status.set_audio(Audio.SPEAKER)
    table.status.set_address("http://127.0.0.1:8080")
    if seated:
        table.lobby.join("Ann")
    table.listen(lambda cue: heard.extend(str(event.text) for event in cue.events))
    heard.clear()
    (waiting := threading.Thread(target=invite_once_online, args=[table])).start()
    table.status.set_address("http://10.42.0.1:8080")
    waiting.join()
    said = "The join code is B, C, D, F, G. The address is 10 dot 42 dot 0 dot 1 colon 8080."
    assert heard == ([] if seated else [said])


def test_the_tvs_browser_is_told_where_the_table_page_is(serve, tmp_path):
    served = serve(env=os.environ | {"COMPANION_TABLE_PAGE_FILE": str(tmp_path / "page")})
    assert (tmp_path / "page").read_text() == f"http://127.0.0.1:{served.port}/table?code=BCDFG&tv"


def test_flags_beat_the_file(tmp_path):
    (tmp_path / "s.toml").write_text("[network]\nhost = '::1'\nport = 9\nnames = ['a.test']")

    def read(*flags):
        given = serve_command.make_context("serve", [*flags, "--config", str(tmp_path / "s.toml")])
        return [given.params[name] for name in ("host", "port", "names")]

    assert read() == ["::1", 9, ("a.test",)]
    assert read("--host", "127.0.0.1", "--port", "0", "--name", "b") == ["127.0.0.1", 0, ("b",)]


LAPTOP = """
import sys
from pathlib import Path
from companion.appliance import machine
from companion.cli.options import RunConfig
from companion.cli.application import running_application
from companion.settings import parse
machine.MODEL = machine.DEVICES = Path("absent")
with running_application(RunConfig(Path("data"), "127.0.0.1", 0, parse(""), None, "off")):
    print(sorted({"gpiozero", "luma", "PIL"} & set(sys.modules)))
"""


def test_with_no_devices_their_libraries_are_not_loaded(tmp_path):
    done = subprocess.run(
        [sys.executable, "-c", LAPTOP], cwd=tmp_path, capture_output=True, text=True, timeout=60
    )
    assert done.stdout == "[]\n", done.stderr
