import pytest

from companion.narration.audio.kept import KeptSounds


@pytest.fixture
def kept(tmp_path):
    kept = KeptSounds()
    kept.folder = tmp_path / "sounds"
    assert kept.get("tick", lambda: b"first") == b"first"
    return kept


def test_a_sound_is_made_once(kept):
    assert kept.get("tick", lambda: b"second") == b"first"


@pytest.mark.parametrize(
    "spoilt",
    [
        lambda saved: saved[:-3],
        lambda saved: saved.replace(b"first", b"fir5t"),
        lambda saved: b"0" + saved,
        lambda saved: b"",
    ],
    ids=["cut short", "damaged", "from other code", "empty"],
)
def test_a_spoilt_one_is_made_again(kept, spoilt):
    file = kept.folder / "tick"
    file.write_bytes(spoilt(file.read_bytes()))
    assert kept.get("tick", lambda: b"second") == b"second"
    assert kept.get("tick", lambda: b"third") == b"second"


def test_one_that_cannot_be_saved_is_still_played(kept):
    kept.folder = kept.folder / "tick" / "not a folder"
    assert kept.get("tick", lambda: b"second") == b"second"
