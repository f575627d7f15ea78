"""A Debian guest under QEMU. It has no network, and every wait on it is bounded.

Seconds are the guest's own. Its clock counts instructions, so it keeps time on a slow host.
"""

import base64
import json
import shlex
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

from PIL import Image

from tests.appliance.card import Card
from tests.appliance.images import HERE, run, source
from tests.appliance.recording import Tape

QEMU = ("qemu-system-x86_64", "-nodefaults", "-nic", "none", "-display", "none")
QUICKER = (
    "mitigations=off norandmaps nokaslr init_on_alloc=0 cryptomgr.notests lsm=capability audit=0"
    " systemd.getty_auto=0 systemd.mask=getty.target modprobe.blacklist=floppy,ata_piix,ata_generic"
    " net.ifnames=0"
)
"""With random addresses, QEMU translates every program afresh each time that it is run."""
SERVICE = "resistance-companion"
BOOT = 420
INSTALL = 1500
SLOWEST = 20
"""The most seconds of the host's that one of the guest's may take."""


@cache
def processor(kernel):
    """KVM only if a kernel runs on it: inside another virtual machine it may open and not work."""
    kvm = ("-accel", "kvm", "-cpu", "host", "-smp", "2")
    trial = (*QEMU, *kvm, "-no-reboot", "-kernel", kernel, "-append", "panic=-1")
    try:
        subprocess.run(trial, check=True, capture_output=True, timeout=8)
    except subprocess.SubprocessError:
        return "-accel", "tcg", "-cpu", "Nehalem", "-icount", "shift=0,sleep=on"
    return kvm


def decoded(frame):
    """An SSD1306 holds eight rows in each byte, with the top one in the lowest bit."""
    assert len(frame) == 1024
    picture = Image.new("1", (128, 64))
    picture.putdata([frame[y // 8 * 128 + x] >> y % 8 & 1 for y in range(64) for x in range(128)])
    return picture.point(lambda lit: 255 * bool(lit))


class Line:
    """A socket to which QEMU connects, carrying JSON a line at a time."""

    def __init__(self, path):
        self.path = path
        self._listener = socket.create_server(str(path), family=socket.AF_UNIX)

    def accept(self):
        with self._listener:
            self._listener.settimeout(60)
            self._socket, _ = self._listener.accept()
        self._lines = self._socket.makefile()

    def send(self, message):
        self._socket.sendall(json.dumps(message).encode() + b"\n")

    def receive(self, seconds):
        self._socket.settimeout(seconds * SLOWEST)
        line = self._lines.readline()
        assert line, "The guest has stopped."
        return json.loads(line)


class Machine:
    """Its disk is an overlay in `folder`, so `base` is never written to."""

    def __init__(self, images, base, folder, megabytes=1024, cloud_init=True):
        self.images, self.folder = images, folder
        self._megabytes, self._cloud_init = megabytes, cloud_init
        self.disk, self.card = folder / "disk.qcow2", Card(folder / "card.img")
        self.has_shell = True
        self.process = None
        self._running = ExitStack()
        (folder / "shared").mkdir()
        kind = "raw" if base.suffix == ".img" else "qcow2"
        run("qemu-img", "create", "-f", "qcow2", "-F", kind, "-b", base, self.disk)

    def power_on(self, tv=None):
        """With `tv`, it has a socket for one, and that is whether one is plugged in."""
        self.tapes = []
        # A Pi's firmware gives the kernel this line. The guest's own disk and port come after it.
        line = f"{self.card.read('cmdline.txt').strip()} root=/dev/vda console=ttyS0 quiet"
        line += "" if self._cloud_init else " cloud-init=disabled"
        line += " video=Virtual-1:d" if tv is False else ""
        shutil.copytree(HERE / "guest", self.folder / "shared", dirs_exist_ok=True)
        # A socket's path can be only about a hundred bytes long.
        sockets = Path(self._running.enter_context(tempfile.TemporaryDirectory()))
        self._agent, self._monitor = Line(sockets / "agent"), Line(sockets / "monitor")
        kernel = self.images / "kernel"
        options = [
            ("-kernel", kernel),
            ("-initrd", self.images / "initrd"),
            ("-append", f"{line} rw {QUICKER}"),
            ("-m", str(self._megabytes)),
            ("-drive", "file=disk.qcow2,if=virtio"),
            ("-drive", "file=card.img,format=raw,if=virtio"),
            () if tv is None else ("-device", "VGA,xres=1280,yres=720"),
            ("-virtfs", "local,path=shared,mount_tag=guest,security_model=none,readonly=on"),
            ("-chardev", "file,id=console,path=console.log,append=on"),
            ("-serial", "chardev:console"),
            ("-chardev", f"socket,id=agent,path={self._agent.path}"),
            ("-device", "virtio-serial"),
            ("-device", "virtserialport,chardev=agent,name=tests"),
            ("-qmp", f"unix:{self._monitor.path}"),
            ("-device", "qemu-xhci"),
            ("-device", "virtio-rng"),
            # A speaker that is plugged in again would start its file again.
            *(("-audiodev", f"wav,id=tape{n},path=tape{n}.wav,out.channels=1") for n in range(3)),
        ]
        command = [*QEMU, *processor(kernel)]
        command += [word for option in options for word in option]
        self.process = self._running.enter_context(subprocess.Popen(command, cwd=self.folder))
        self._running.callback(self.process.kill)
        self._agent.accept()
        self._monitor.accept()
        self._order("qmp_capabilities")
        self._agent.receive(BOOT)

    def cut_power(self):
        self._running.close()

    def shut_down(self):
        self.shell("systemd-run --on-active=1 --timer-property=AccuracySec=1ms systemctl poweroff")
        self.wait_until_off()

    def wait_until_off(self):
        assert self.process.wait(BOOT * SLOWEST) == 0
        self._running.close()

    def ask(self, name, *arguments, seconds=90):
        """Calls a function of guest/agent.py."""
        self._agent.send([name, *arguments])
        reply = self._agent.receive(seconds)
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def sleep(self, seconds):
        self.ask("sleep", seconds, seconds=seconds + 90)

    def until(self, check, awaited, seconds=120, every=0.7):
        """The first true value that `check` gives. It asks seldom, since asking slows the guest."""
        for _ in range(int(seconds / every)):
            if value := check():
                return value
            self.sleep(every)
        raise AssertionError(f"Gave up waiting for {awaited}.")

    def beside(self, owner, script):
        """A command on one of the devices in radios.py, which is none in the machine itself."""
        command = f"ip netns exec {owner} sh -ec {shlex.quote(script)}"
        status, output = self.ask("shell", command, 180, seconds=210)
        assert status == 0, f"{script}\n{output}"
        return output.strip()

    def attempt(self, script, seconds=180):
        """Its exit status and its output."""
        assert self.has_shell, "This machine's owner has no shell."
        return self.ask("shell", script, seconds, seconds=seconds + 30)

    def shell(self, script, seconds=180):
        status, output = self.attempt(script, seconds)
        assert status == 0, f"{script}\n{output}"
        return output.strip()

    def read(self, path):
        return base64.b64decode(self.ask("read", path))

    def oled(self):
        return decoded(self.read("/proc/oled"))

    def screenshot(self, name):
        file = self.folder / f"{name}.png"
        self._order("screendump", filename=str(file), format="png")
        with Image.open(file) as picture:
            return picture.convert("RGB")

    def install_by_hand(self, options):
        (self.folder / "shared/project.tar").write_bytes(source("HEAD"))
        self.shell("mkdir /root/project; tar -xf /mnt/project.tar -C /root/project")
        return self.shell(f"/root/project/systemd/install.sh {options}", INSTALL)

    def service(self, fact):
        return self.shell(f"systemctl show --value --property={fact} {SERVICE}")

    def wait_for_service(self):
        self.shell(f"until systemctl is-active --quiet {SERVICE}; do sleep 3; done", BOOT)

    def wait_until_idle(self):
        """With its one slow core, the guest cannot both prepare its sounds and play one."""
        idle = "vmstat 3 2 | awk 'END { print $15 }'"
        self.until(lambda: int(self.shell(idle)) > 20, "the guest to be idle", BOOT)

    def log(self):
        """The service's, since this boot."""
        return self.shell(f"journalctl --boot --output=cat --unit={SERVICE}")

    def keep_journal(self):
        if self.process and self.process.poll() is None:
            (self.folder / "journal.log").write_text(self.ask("shell", "journalctl", 180)[1])

    @contextmanager
    def paused(self):
        """Meanwhile its disks are as a power cut would leave them."""
        self._order("stop")
        yield
        self._order("cont")

    def plug_speaker(self):
        tape = f"tape{len(self.tapes)}"
        self._order("device_add", driver="usb-audio", id="speaker", audiodev=tape, buffer=98304)
        self.tapes.append(Tape(self.folder / f"{tape}.wav"))

    def unplug_speaker(self):
        self._order("device_del", id="speaker")

    def _order(self, command, **arguments):
        self._monitor.send({"execute": command, "arguments": arguments})
        while "return" not in (reply := self._monitor.receive(60)):
            assert "error" not in reply, reply
