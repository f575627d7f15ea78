import os
import sys
import time
from pathlib import Path

import certifi
import pytest

from companion.cli import main
from companion.languages import LANGUAGES
from companion.narration.voices import install
from tests.support.voice_hub import NAME, certificate, files_of, voice_hub


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    with voice_hub(tmp_path, monkeypatch) as hub:
        yield hub


@pytest.fixture
def run(tmp_path, capsys):
    def run(*arguments):
        status = main(["voice", *map(str, arguments), "--data-dir", str(tmp_path / "data")])
        complaint = capsys.readouterr().err
        assert status == bool(complaint)
        return complaint, sorted(file.name for file in tmp_path.glob("data/voices/*"))

    return run


def test_the_default_voice_is_fetched_once(run, hub):
    assert run() == ("", [f"{NAME}.onnx", f"{NAME}.onnx.json"])
    hub.files.clear()
    assert run() == ("", [f"{NAME}.onnx", f"{NAME}.onnx.json"])


def test_a_folder_is_taken_and_a_damaged_one_never_replaces_it(run, tmp_path):
    (tmp_path / "mine.onnx").write_text("model")
    (tmp_path / "mine.onnx.json").write_text("{}")
    assert run(tmp_path) == ("", ["mine.onnx", "mine.onnx.json"])
    (tmp_path / "mine.onnx").write_text("rubbish")
    assert "cannot speak" in run(tmp_path)[0]
    assert (tmp_path / "data/voices/mine.onnx").read_text() == "model"


def test_a_wrong_name_or_folder_is_refused(run, tmp_path):
    assert run("en_US-nobody-low") == ("There is no voice called en_US-nobody-low.\n", [])
    assert "neither a folder nor" in run("no/such")[0]
    assert "exactly one voice" in run(tmp_path)[0]


def test_a_download_cut_short_leaves_nothing(run, hub):
    hub.missing = 1
    assert run() == ("The download was cut short; try again.\n", [])


def test_no_network_is_refused(run, hub):
    hub.shutdown()
    hub.server_close()
    assert "check the connection" in run()[0]


def test_a_python_with_no_root_certificates_trusts_certifis(run, tmp_path, monkeypatch):
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    with voice_hub(tmp_path, monkeypatch, root := certificate(tmp_path)):
        complaint, voices = run()
        assert ("certificate is not trusted (self" in complaint, voices) == (True, [])
        monkeypatch.setattr(certifi, "where", lambda: str(root))
        assert run() == ("", [f"{NAME}.onnx", f"{NAME}.onnx.json"])


def test_a_refusal_by_the_hub_is_named(run, hub):
    hub.refusal = 429
    assert run() == (f"The model hub would not send {NAME} (error 429).\n", [])


def test_a_full_disk_is_named(run, monkeypatch):
    monkeypatch.setattr(install, "config_of", lambda _: Path("/dev/full"))
    assert "No space left on device" in run()[0]


def test_a_voice_of_unknown_licence_is_fetched_only_when_asked_for(run, hub, tmp_path, capsys):
    hub.files = files_of("zh_CN-huayan-medium")
    (settings := tmp_path / "settings.toml").write_text('[narrator]\nlanguage = "zh"')
    complaint, voices = run("--config", settings)
    assert ("companion voice --language zh" in complaint, voices) == (True, [])
    assert main(["voice", "--language", "zh", "--data-dir", str(tmp_path / "data")]) == 0
    assert "The licence of zh_CN-huayan-medium is unknown." in capsys.readouterr().out
    assert (tmp_path / "data/voices/zh_CN-huayan-medium.onnx").exists()


def test_the_docs_give_each_voices_licence():
    docs = (Path(__file__).parents[2] / "docs/settings.md").read_text(encoding="utf-8")
    for each in LANGUAGES.values():
        assert f"| `{each.piper_voice}` | {each.voice_licence} |" in docs


def test_without_piper_it_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)
    assert "./run voice" in run()[0]


def test_what_a_crash_left_is_removed_but_not_a_download_under_way(run, tmp_path):
    for name, age in (("old.part", install.STALE + 60), ("new.part", 0)):
        (staging := tmp_path / "data/voices" / name).mkdir(parents=True)
        os.utime(staging, (time.time() - age,) * 2)
    assert run()[1] == [f"{NAME}.onnx", f"{NAME}.onnx.json", "new.part"]
