"""A sound card that is only a recording, for tests that listen to a real process."""

import math
import os
import shutil
import subprocess
import tempfile
from array import array
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from companion.narration.audio import pcm
from tests.support.server import eventually

SINK = "Table"


def level(sound):
    """RMS, in dB below full scale."""
    samples = array("h", sound)
    return 10 * math.log10(sum(each * each for each in samples) / len(samples) / pcm.LOUDEST**2)


def without_gaps(sound):
    return array("h", filter(None, array("h", sound))).tobytes()


@dataclass
class SoundCard:
    env: dict[str, str]
    """The whole environment for a process that is to play on this card."""
    recording: Path
    server: subprocess.Popen

    def heard(self):
        """All that has been played so far, without the silence before and after."""
        sound = self.recording.read_bytes()
        return pcm.trim(sound[: len(sound) - len(sound) % pcm.WIDTH])

    def has_played(self, sound):
        """Every sample of it, in order. A busy machine may put a gap between any two."""
        return without_gaps(sound) in without_gaps(self.heard())

    def wait_to_hear(self, seconds):
        eventually(lambda: pcm.seconds(self.heard()) >= seconds, f"{seconds} s of sound")
        return self.heard()

    def unplug(self):
        self.server.terminate()
        self.server.wait()


@contextmanager
def sound_card(sink=SINK):
    """A PulseAudio server of the test's own, with one null sink that is being recorded."""
    if not shutil.which("pulseaudio"):
        pytest.skip("PulseAudio is not installed.")
    # Not under tmp_path: a socket's path can be only about a hundred bytes long.
    with tempfile.TemporaryDirectory(prefix="sound-") as name, ExitStack() as stack:
        folder = Path(name)
        socket, recording = folder / "socket", folder / "recording.raw"
        env = os.environ | {
            "PULSE_SERVER": f"unix:{socket}",
            "PULSE_COOKIE": str(folder / "cookie"),
        }
        private = env | {
            "HOME": name,
            "XDG_CONFIG_HOME": name,
            "XDG_RUNTIME_DIR": name,
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder / 'no-bus'}",
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={folder / 'no-bus'}",
        }
        audio = ["format=s16le", f"rate={pcm.RATE}", "channels=1"]
        daemon = [
            *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"),
            *("--disable-shm", "--realtime=no", "--high-priority=no"),
            f"--load=module-null-sink sink_name=card norewinds=1 {' '.join(audio)}"
            f" sink_properties=\"device.description='{sink}'\"",
            f"--load=module-native-protocol-unix auth-anonymous=1 socket={socket}",
        ]
        server = stack.enter_context(running(daemon, private))
        eventually(socket.exists, "PulseAudio's socket")
        recorder = ["parec", "--device=card.monitor", "--latency-msec=20"]
        file = stack.enter_context(recording.open("wb"))
        stack.enter_context(running([*recorder, *(f"--{each}" for each in audio)], private, file))
        eventually(lambda: recording.stat().st_size, "the recording to start")
        yield SoundCard(env, recording, server)


def no_sound_card(folder):
    """What to add to a process's environment so that, on Linux, it finds nothing to play on."""
    config = folder / "alsa.conf"
    config.write_text("")
    return {"PULSE_SERVER": f"unix:{folder / 'no-socket'}", "ALSA_CONFIG_PATH": str(config)}


@contextmanager
def running(command, env, output=subprocess.DEVNULL):
    with subprocess.Popen(command, env=env, stdout=output, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()
