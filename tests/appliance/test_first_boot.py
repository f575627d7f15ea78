"""From a card as the Imager leaves it to a narrated game, with no command typed in the guest."""

import re

import pytest
import zxingcpp
from PIL import ImageOps

from companion.appliance.card import stages
from companion.messages import ENGLISH
from tests.appliance import clips, radios
from tests.appliance.table import Table
from tests.support.cards import HOME_PASSWORD, HOME_WIFI, WITH_CLOUD_INIT
from tests.support.display import shows

pytestmark = pytest.mark.xdist_group("hotspot")


@pytest.fixture(scope="module")
def machine(new_pi):
    yield new_pi[0]
    new_pi[0].keep_journal()
    new_pi[0].cut_power()


@pytest.fixture(scope="module")
def seen(new_pi):
    return new_pi[1]


def has_said(machine, words):
    """Whether the speaker has played what the guest's own voice made of those words."""
    clip = clips.in_the_guest(words)
    return machine.ask("exists", clip) and machine.tapes[0].has(machine.read(clip))


def test_with_no_network_it_says_so_on_the_tv_the_display_the_speaker_and_the_card(seen):
    assert "I cannot reach the internet." in seen.console
    assert "Move the Pi nearer to the router" in seen.note
    assert shows(seen.oled, "No internet")
    sounds = dict(stages.files(ENGLISH))
    assert seen.tape.has(sounds["offline.wav"])
    assert not seen.tape.has(sounds["failed.wav"])


def test_after_two_power_cuts_it_is_installed_and_says_that_it_is_ready(machine):
    status = machine.read("/var/lib/dpkg/status").decode()
    assert set(re.findall(r"^Status: (.*)", status, re.M)) == {"install ok installed"}
    assert "Package: espeak-ng\n" in status
    machine.until(lambda: has_said(machine, "The companion is ready."), "the narrator", every=5)


def test_all_that_the_imager_asked_for_was_done_and_the_card_is_as_it_wrote_it(machine):
    assert machine.read("/etc/hostname") == b"kitchen\n"
    assert b"\nmaker:" in machine.read("/etc/passwd")
    assert machine.read("/var/imager-ran") == b"ran\n"
    for name in WITH_CLOUD_INIT.keys() - {"config.txt"}:
        assert machine.card.read(name) == WITH_CLOUD_INIT[name]


def test_the_sheet_that_was_printed_beforehand_is_right(machine, seen):
    assert machine.card.sheet() == seen.sheet
    owner_code, password = seen.sheet["Owner's code"], seen.sheet["Its password"]
    assert machine.read("/etc/resistance-companion/owner-code").decode().strip() == owner_code
    profile = "/etc/NetworkManager/system-connections/resistance-companion.nmconnection"
    assert f"psk={password}\n" in machine.read(profile).decode()
    assert owner_code not in machine.card.note()
    assert password not in machine.card.note()


def test_phones_scan_the_display_and_play_a_narrated_game(machine):
    def scanned():
        picture = machine.oled().convert("L").resize((512, 256))
        return zxingcpp.read_barcode(ImageOps.expand(picture, 16, "white"))

    link = machine.until(scanned, "a QR code on the display").text
    host, code = re.fullmatch(r"http://([\d.]+):8080/J/(\w+)", link).groups()
    radios.join_wifi(machine, HOME_WIFI, HOME_PASSWORD)
    table = Table(machine, code, "phone", host)
    table.join(clips.PHONES[:5])
    table.start(roles="dealt", night=False)
    table.play_to_the_vote_on([1, 2])
    for next_team in ([1, 2, 3], [1, 2], None):
        for token in table.tokens:
            table.answer(token, "approve")
        table.wait_for("card")
        for seat in table.board()["team"]:
            table.answer(table.tokens[seat - 1], "success")
        if next_team:
            table.wait_for("team")
            table.answer(table.tokens[table.board()["leader"] - 1], next_team)
            table.wait_for("vote")
    assert machine.until(lambda: table.view()["outcome"], "the end")["winner"] == "resistance"
    machine.until(lambda: has_said(machine, "Approved."), "the narrator", every=5)
    assert not machine.has_shell
