"""A Debian guest under QEMU. It has no network, and every wait on it is bounded."""

import base64
import json
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path

from tests.appliance.images import HERE, run, source

QEMU = ("qemu-system-x86_64", "-nodefaults", "-nic", "none", "-display", "none", "-m", "1024")
QUICKER = (
    "mitigations=off norandmaps nokaslr init_on_alloc=0 cryptomgr.notests lsm=capability audit=0"
    " systemd.getty_auto=0 systemd.mask=getty.target modprobe.blacklist=floppy,ata_piix,ata_generic"
)
"""With random addresses, QEMU translates every program afresh each time that it is run."""
SERVICE = "resistance-companion"
BOOT = 420
INSTALL = 1500


def until(check, awaited, seconds=120):
    """The first true value that `check` gives. It asks seldom, since asking slows the guest."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"Gave up waiting for {awaited}."
        time.sleep(0.7)
    return value


@cache
def processor(kernel):
    """KVM only if a kernel runs on it: inside another virtual machine it may open and not work."""
    kvm = ("-accel", "kvm", "-cpu", "host", "-smp", "2")
    trial = (*QEMU, *kvm, "-no-reboot", "-kernel", kernel, "-append", "panic=-1")
    try:
        subprocess.run(trial, check=True, capture_output=True, timeout=8)
    except subprocess.SubprocessError:
        return "-accel", "tcg", "-cpu", "Nehalem"
    return kvm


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
        self._socket.settimeout(seconds)
        line = self._lines.readline()
        assert line, "The guest has stopped."
        return json.loads(line)


class Machine:
    """Its disk is an overlay in `folder`, so `base` is never written to."""

    def __init__(self, images, base, folder, niceness):
        self.images, self.folder, self._niceness = images, folder, niceness
        self.disk = folder / "disk.qcow2"
        self.recordings = []
        self._running = ExitStack()
        (folder / "shared").mkdir()
        kind = "raw" if base.suffix == ".img" else "qcow2"
        run("qemu-img", "create", "-f", "qcow2", "-F", kind, "-b", base, self.disk)

    def power_on(self):
        shutil.copytree(HERE / "guest", self.folder / "shared", dirs_exist_ok=True)
        # A socket's path can be only about a hundred bytes long.
        sockets = Path(self._running.enter_context(tempfile.TemporaryDirectory()))
        self._agent, self._monitor = Line(sockets / "agent"), Line(sockets / "monitor")
        kernel = self.images / "kernel"
        options = [
            ("-kernel", kernel),
            ("-initrd", self.images / "initrd"),
            ("-append", f"root=/dev/vda rw console=ttyS0 quiet {QUICKER}"),
            ("-drive", "file=disk.qcow2,if=virtio"),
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
        command = ["nice", f"-n{self._niceness}", *QEMU, *processor(kernel)]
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
        assert self.process.wait(BOOT) == 0
        self._running.close()

    def ask(self, name, *arguments, seconds=90):
        """Calls a function of guest/agent.py."""
        self._agent.send([name, *arguments])
        reply = self._agent.receive(seconds)
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def attempt(self, script, seconds=180):
        """Its exit status and its output."""
        return self.ask("shell", script, seconds, seconds=seconds + 30)

    def shell(self, script, seconds=180):
        status, output = self.attempt(script, seconds)
        assert status == 0, f"{script}\n{output}"
        return output.strip()

    def read(self, path):
        return base64.b64decode(self.ask("read", path))

    def copy_project(self):
        (self.folder / "shared/project.tar").write_bytes(source("HEAD"))
        self.shell("mkdir /root/project; tar -xf /mnt/project.tar -C /root/project")

    def install(self, options=""):
        return self.attempt(f"/root/project/systemd/install.sh --no-voice {options}", INSTALL)

    def service(self, fact):
        return self.shell(f"systemctl show --value --property={fact} {SERVICE}")

    def wait_for_service(self):
        self.shell(f"until systemctl is-active --quiet {SERVICE}; do sleep 3; done", BOOT)

    def wait_until_idle(self):
        """Emulated, the guest cannot both prepare its sounds and play one without a break."""
        idle = "vmstat 3 2 | awk 'END { print $15 }'"
        until(lambda: int(self.shell(idle)) > 20, "the guest to be idle", BOOT)

    def log(self):
        """The service's, since this boot."""
        return self.shell(f"journalctl --boot --output=cat --unit={SERVICE}")

    def keep_journal(self):
        if self.process.poll() is None:
            (self.folder / "journal.log").write_text(self.shell("journalctl"))

    def plug_speaker(self):
        tape = f"tape{len(self.recordings)}"
        self._order("device_add", driver="usb-audio", id="speaker", audiodev=tape, buffer=98304)
        self.recordings.append(self.folder / f"{tape}.wav")

    def unplug_speaker(self):
        self._order("device_del", id="speaker")

    def _order(self, command, **arguments):
        self._monitor.send({"execute": command, "arguments": arguments})
        while "return" not in (reply := self._monitor.receive(60)):
            assert "error" not in reply, reply
