import os
from types import SimpleNamespace

from companion.narration import ClipCache

VOICE = SimpleNamespace(name="any", render=lambda text: bytes(1000))


def test_the_least_recently_used_clip_makes_room(tmp_path):
    clips = ClipCache(tmp_path, VOICE, limit=2500)
    for text in "abac":
        clips.get(text)
    assert [text for text in "abc" if clips.kept(text)] == ["a", "c"]


def test_what_a_crash_left_is_cleared_but_not_a_clip_being_written(tmp_path):
    for name in ("old.part", "new.part"):
        (tmp_path / name).touch()
    os.utime(tmp_path / "old.part", (0, 0))
    ClipCache(tmp_path, VOICE).get("a")
    assert [file.name for file in tmp_path.glob("*.part")] == ["new.part"]
