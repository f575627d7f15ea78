"""`companion card`, on folders that hold what the Imager writes."""

import io
import json
import re
import tarfile
import tomllib
from html import unescape

import click
import pytest

from companion.appliance.card import partition, release, stages
from companion.appliance.card.sheet import keep_sheet
from companion.cli import main
from companion.languages import LANGUAGES, language
from companion.narration.voices.system import SystemVoice, VoiceFailed
from companion.settings import read_settings
from hardware.display.frame import TextScreen
from hardware.display.lettering import Lettering
from hardware.display.mono import tall
from hardware.display.mono.text_screen import fits
from tests.support.cards import FIRMWARE, STOCK_LINE, WITH_CLOUD_INIT, WITH_FIRSTRUN, imaged

PACKED, RENDER = release.packed, SystemVoice.render


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    """No voice and no packing, which have tests of their own, and no card but the test's."""

    def no_voice(voice, text):
        raise VoiceFailed

    monkeypatch.setattr(SystemVoice, "render", no_voice)
    monkeypatch.setattr(release, "packed", lambda: b"the release")
    monkeypatch.setattr(partition, "ROOT", tmp_path)
    monkeypatch.setattr("companion.cli.start_logging", lambda: None)
    monkeypatch.setattr("companion.cli.tune_memory", lambda: None)


@pytest.fixture
def card(tmp_path):
    return imaged(tmp_path / "media/zoë/boot fs")


@pytest.fixture
def opened(monkeypatch):
    opened = []
    monkeypatch.setattr(click, "launch", opened.append)
    return opened


def ready(*args):
    return main(["card", *map(str, args)])


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def on_the_sheet(card):
    sheet = (card / "companion-sheet.html").read_text("utf-8")
    return [unescape(each) for each in re.findall("<dd>(.*?)</dd>", sheet)]


@pytest.mark.parametrize("files", [WITH_CLOUD_INIT, WITH_FIRSTRUN], ids=["cloud-init", "firstrun"])
def test_all_that_the_imager_wrote_is_kept(tmp_path, files):
    card = imaged(tmp_path, files)
    assert ready(card) == 0
    for name, text in files.items():
        now = (card / name).read_bytes().decode()
        if name == "cmdline.txt":
            assert now.startswith(text.strip() + " systemd.run=")
            assert len(now.splitlines()) == 1
        elif name == "config.txt":
            assert now.startswith(text)
            assert "dtparam=i2c_arm=on" in now
        else:
            assert now == text


def test_after_an_older_imagers_script_only_ours_is_added_under_the_same_folder(tmp_path):
    ready(imaged(tmp_path, WITH_FIRSTRUN))
    added = (tmp_path / "cmdline.txt").read_text().removeprefix(WITH_FIRSTRUN["cmdline.txt"])
    assert added == " systemd.run=/boot/companion-install/hook.sh"


def test_a_command_line_that_was_saved_on_windows_stays_one_line(card):
    (card / "cmdline.txt").write_bytes(f"{STOCK_LINE} \r\n\r\n".encode())
    ready(card)
    assert re.fullmatch(rb"[^\r\n]+hook\.sh [^\r\n]+\r\n\r\n", (card / "cmdline.txt").read_bytes())


def test_a_second_run_changes_nothing_so_a_printed_sheet_stays_right(card):
    ready(card, "--language", "de")
    once = contents(card)
    assert ready(card) == 0
    assert contents(card) == once


def test_the_sheet_has_the_secrets_that_the_pi_will_take_and_each_card_has_its_own(card, tmp_path):
    ready(card)
    ready(other := imaged(tmp_path / "other"))
    hotspot = read_settings(card / "companion-install/settings.toml").hotspot
    owner_code = (card / "companion-install/owner-code").read_text().strip()
    assert {hotspot.name, hotspot.password, owner_code} <= set(on_the_sheet(card))
    assert not {hotspot.password, owner_code} & set(on_the_sheet(other))


def test_a_card_that_is_in_use_gets_the_release_and_no_new_secrets(card, capsys):
    ready(card)
    for file in (card / "companion-install").iterdir():
        file.unlink()
    sheet = on_the_sheet(card)
    assert ready(card) == 0
    assert "Games and settings are kept." in capsys.readouterr().out
    assert (card / "companion-install/release.tar.gz").exists()
    assert not {"settings.toml", "owner-code"} & {
        f.name for f in (card / "companion-install").iterdir()
    }
    assert on_the_sheet(card) == sheet


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "is not a Raspberry Pi's boot partition"),
        ({"config.txt": "", "cmdline.txt": "my notes"}, "is not a Raspberry Pi's boot partition"),
        ({"cmdline.txt": STOCK_LINE}, "is not a Raspberry Pi's boot partition"),
        (WITH_CLOUD_INIT | {"kernel7l.img": ""}, "32-bit"),
    ],
)
def test_any_other_folder_is_refused_and_left_alone(tmp_path, capsys, files, reason):
    before = contents(imaged(tmp_path, files))
    assert ready(tmp_path) == 1
    assert reason in capsys.readouterr().err
    assert contents(tmp_path) == before
    assert not (tmp_path / "companion-install").exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["config.txt", "cmdline.txt"])
def test_a_boot_file_that_a_pi_could_not_read_is_named(card, capsys, name, encoding):
    (card / name).write_text(WITH_CLOUD_INIT[name], encoding)
    assert ready(card) == 1
    assert f"{name} was saved with a byte order mark" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["missing", "config.txt", "x" * 300])
def test_what_is_no_folder_is_refused(card, capsys, name):
    assert ready(card / name) == 1
    assert "is not a Raspberry Pi's boot partition" in capsys.readouterr().err


def test_a_card_that_cannot_be_written_still_boots_as_it_did(card, capsys):
    (card / "companion-install/.release.tar.gz.new").mkdir(parents=True)
    assert ready(card) == 1
    assert "Cannot write to" in capsys.readouterr().err
    assert (card / "cmdline.txt").read_text() == WITH_CLOUD_INIT["cmdline.txt"]


@pytest.mark.parametrize(("answer", "is_written"), [("\n", True), ("n\n", False), ("", False)])
def test_with_no_folder_it_finds_the_card_and_asks(card, monkeypatch, opened, answer, is_written):
    (card.parent / "rootfs").mkdir()
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert (ready() == 0) == is_written
    assert (card / "companion-install").exists() == is_written
    assert opened == [str(card / "companion-sheet.html")] * is_written


def test_with_no_folder_the_pis_last_note_is_shown(card, monkeypatch, capsys):
    (card / "companion-status.txt").write_text("Not installed\r\nThe disk is full.\r\n")
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    ready()
    assert "  The disk is full.\n" in capsys.readouterr().out


def test_with_no_card_or_several_it_says_what_to_do(tmp_path, capsys):
    assert ready() == 1
    assert "No Raspberry Pi card was found" in capsys.readouterr().err
    cards = [imaged(tmp_path / "Volumes" / name) for name in ("bootfs", "bootfs 1")]
    assert ready() == 1
    assert f"There are several cards: {cards[0]}, {cards[1]}." in capsys.readouterr().err


@pytest.mark.parametrize(
    ("files", "needs_cable"),
    [
        (WITH_CLOUD_INIT, False),
        (WITH_FIRSTRUN, False),
        (FIRMWARE | {"cmdline.txt": STOCK_LINE, "network-config": "#  wifis:\n"}, True),
    ],
)
def test_it_says_when_the_imager_was_given_no_wifi(tmp_path, capsys, files, needs_cable):
    ready(imaged(tmp_path, files))
    assert ("with a network cable" in capsys.readouterr().out) == needs_cable


def test_the_language_is_that_of_the_progress_the_sheet_and_the_table(card):
    ready(card, "--language", "DE")
    assert read_settings(card / "companion-install/settings.toml")["language"] == "de"
    assert '<html lang="de">' in (card / "companion-sheet.html").read_text("utf-8")
    text = json.loads((card / "companion-install/stages.json").read_bytes())["offline"]["text"]
    assert text.startswith("Kein Internet")
    assert "No internet" in text


def test_a_hotspots_name_is_only_text_on_the_sheet(tmp_path):
    (tmp_path / "settings").write_text(
        '[network]\nhotspot_name = "<b>Zoë"\nhotspot_password = "a&b <i> c d"', "utf-8"
    )
    (tmp_path / "code").write_text("ABCD\n")
    keep_sheet(tmp_path / "settings", tmp_path / "code", tmp_path)
    assert {"<b>Zoë", "a&b <i> c d", "ABCD"} <= set(on_the_sheet(tmp_path))
    assert "<b>" not in (tmp_path / "companion-sheet.html").read_text("utf-8")


def test_each_stage_before_the_companion_runs_has_a_sound(monkeypatch):
    monkeypatch.setattr(SystemVoice, "render", RENDER)
    sounds = {name: wav for name, wav in stages.files(language("en")) if name.endswith(".wav")}
    assert set(sounds) == {f"{name}.wav" for name in stages.STAGES if name not in stages.SILENT}
    assert all(len(wav) > 2 * len(stages.LEAD_IN) for wav in sounds.values())


@pytest.mark.parametrize("tag", LANGUAGES)
def test_each_stage_fits_the_small_display(tag):
    lettering = Lettering(language(tag))
    for name in stages.STAGES.keys() - stages.SILENT:
        stage = stages.STAGES[name]
        screen = TextScreen(lettering.text(stage.title), lettering.text(stage.words))
        pages = tall.pages(screen, lettering)
        assert len(pages) == 1 if pages else fits(screen), name


def test_the_release_holds_what_the_installer_builds_from():
    with tarfile.open(fileobj=io.BytesIO(PACKED())) as archive:
        modes = {entry.name: entry.mode for entry in archive}
        project = tomllib.load(archive.extractfile("pyproject.toml"))["project"]
    assert {project["readme"], "companion/languages/de.po", "web/static/phone.js"} <= modes.keys()
    assert modes["systemd/install.sh"] == 0o755
    assert not [name for name in modes if "pycache" in name or name.startswith("tests")]


def test_scripts_that_were_saved_with_windows_line_endings_still_run(tmp_path, monkeypatch):
    monkeypatch.setattr(release, "SYSTEMD", tmp_path)
    (tmp_path / "hook.sh").write_bytes(b"#!/bin/sh\r\ntrue\r\n")
    assert release.for_linux(tmp_path / "hook.sh") == b"#!/bin/sh\ntrue\n"
