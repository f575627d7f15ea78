"""Runs in the guest, as root. Each line from the tests names a function here, with arguments."""

import base64
import http.client
import json
import os
import socket
import struct
import subprocess
import time
import traceback
from pathlib import Path

PORT = Path("/dev/virtio-ports/tests")
GAMEPAD = bytes.fromhex("0501 0905 a101 0509 1901 2908 1500 2501 7501 9508 8102 c0")
"""A HID report descriptor: eight buttons in one byte."""
UHID_CREATE, UHID_INPUT = 11, 12
TAP = 0.15
pads = {}


def shell(script, seconds):
    done = subprocess.run(
        ["timeout", "--kill-after=5", str(seconds), "sh", "-ec", script],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return done.returncode, done.stdout.decode(errors="replace")


def read(path):
    return base64.b64encode(Path(path).read_bytes()).decode()


def exists(path):
    return Path(path).exists()


def sleep(seconds):
    time.sleep(seconds)


def wait_for_file(pattern, seconds):
    deadline = time.monotonic() + seconds
    while not any(Path("/").glob(pattern.lstrip("/"))):
        assert time.monotonic() < deadline, f"{pattern} never came."
        time.sleep(0.25)


def plug_tv(is_plugged):
    """The emulated screen has no plug, so its state is forced, and the kernel's event is raised."""
    (output,) = Path("/sys/class/drm").glob("card*-Virtual-1")
    (output / "status").write_text("on" if is_plugged else "off")
    (output / "device/uevent").write_text("change")


def socket_of(owner):
    """One that has only that owner's radio to reach anything by."""
    if not owner:
        return socket.socket()
    with Path("/proc/self/ns/net").open() as own, Path("/run/netns", owner).open() as theirs:
        os.setns(theirs)
        try:
            return socket.socket()
        finally:
            os.setns(own)


def fetch(owner, host, port, method, path, headers, body):
    """The status, headers and text. The status is 0 if nothing answered."""
    connection = http.client.HTTPConnection(host, port)
    with socket_of(owner) as line:
        line.settimeout(40)
        try:
            line.connect((host, port))
            connection.sock = line
            connection.request(method, path, body and body.encode(), headers)
            answer = connection.getresponse()
            return answer.status, answer.getheaders(), answer.read().decode()
        except (OSError, http.client.HTTPException) as error:
            return 0, [], repr(error)


def plug(name, bus):
    pads[name] = os.open("/dev/uhid", os.O_RDWR)
    names = b"Test pad", f"socket-{name}/input0".encode(), name.encode()
    facts = len(GAMEPAD), bus, 0x1209, 0x0001, 1, 0
    os.write(pads[name], struct.pack("<I128s64s64sHHIIII", UHID_CREATE, *names, *facts) + GAMEPAD)


def unplug(name):
    os.close(pads.pop(name))


def hold(name, buttons):
    os.write(pads[name], struct.pack("<IHB", UHID_INPUT, 1, buttons))


def tap(name, buttons, seconds=TAP):
    hold(name, buttons)
    time.sleep(seconds)
    hold(name, 0)


def wake(name, bus, buttons, reader):
    """The pad returns, and reports its press as soon as process `reader` is there to see it."""
    before = set(Path("/dev/input").glob("event*"))
    plug(name, bus)
    deadline = time.monotonic() + 60
    while not open_in(reader) & set(Path("/dev/input").glob("event*")) - before:
        assert time.monotonic() < deadline, "The pad was never opened."
        time.sleep(0.05)
    tap(name, buttons)


def open_in(process):
    return {link.resolve() for link in Path("/proc", process, "fd").iterdir()}


def pulse(pin, seconds):
    """Grounds a pin. Returns the longest that it can have been low for."""
    (pull,) = Path("/sys/devices/platform").glob(f"gpio-sim.*/gpiochip*/sim_gpio{pin}/pull")
    with pull.open("wb", buffering=0) as wire:
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
        began = time.monotonic()
        wire.write(b"pull-down")
        time.sleep(seconds)
        wire.write(b"pull-up")
        lasted = time.monotonic() - began
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
    return lasted


def serve():
    while not PORT.exists():
        time.sleep(0.2)
    port = os.open(PORT, os.O_RDWR)
    with os.fdopen(port, closefd=False) as orders, os.fdopen(port, "w") as replies:
        print(json.dumps({"result": "ready"}), file=replies, flush=True)
        for order in orders:
            name, *arguments = json.loads(order)
            try:
                reply = {"result": globals()[name](*arguments)}
            except Exception:
                reply = {"error": traceback.format_exc()}
            print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    serve()
