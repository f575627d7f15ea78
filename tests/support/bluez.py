"""A stand-in for BlueZ's daemon on a private D-Bus, for the real bluetoothctl to talk to.

Like the daemon, it refuses Low Energy pairing without an agent and any pairing with a device that
has a bond. It gives a signal strength only for devices heard in the scan that is under way.
"""

import shutil
import subprocess
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import pytest
from jeepney import (
    DBusAddress,
    HeaderFields,
    MatchRule,
    MessageType,
    message_bus,
    new_error,
    new_method_return,
    new_signal,
)
from jeepney.io.blocking import open_dbus_connection

ADAPTER = "/org/bluez/hci0"
HID = "00001812-0000-1000-8000-00805f9b34fb"
OBJECTS = DBusAddress("/", interface="org.freedesktop.DBus.ObjectManager")
BUS = """<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">
<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>"""


class Failure(Exception):
    """The name of one of BlueZ's errors."""


@dataclass
class Device:
    name: str = "Pad"
    icon: str = "input-gaming"
    low_energy: bool = True
    bond: str | None = None
    """Either "good" or, if the device has lost its key, "stale"."""
    awake_for: int = 99
    """The number of scans that it answers before it sleeps."""
    pairing_mode: bool = True
    shows_flags: bool = False
    connects: bool = True
    connected: bool = False
    trusted: bool = False
    heard: bool = False
    bonds_lost: int = 0

    def properties(self, path):
        found = {
            "Address": ("s", path.partition("dev_")[2].replace("_", ":")),
            "Adapter": ("o", ADAPTER),
            "Name": ("s", self.name),
            "Alias": ("s", self.name),
            "Paired": ("b", bool(self.bond)),
            "Trusted": ("b", self.trusted),
            "Connected": ("b", self.connected),
        }
        found |= {"Icon": ("s", self.icon)} if self.icon else {"UUIDs": ("as", [HID])}
        if self.heard:
            found["RSSI"] = ("n", -50)
        if self.shows_flags:
            found["AdvertisingFlags"] = ("ay", b"\x06" if self.pairing_mode else b"\x04")
        return found


class Daemon:
    def __init__(self, bus):
        self.bus, self.devices = bus, {}
        self.switches = {"Powered": False, "Pairable": False}
        self.agents, self.default_agent, self.scanners = {}, None, set()
        self.blocked = False

    def add(self, **facts):
        path = f"{ADAPTER}/dev_00_00_00_00_00_{len(self.devices):02X}"
        self.devices[path] = Device(**facts)
        return self.devices[path]

    def serve(self):
        with suppress(OSError):
            while True:
                message = self.bus.receive()
                fields = message.header.fields
                if message.header.message_type is MessageType.method_call:
                    self.bus.send(self.reply_to(message))
                elif fields.get(HeaderFields.member) == "NameOwnerChanged" and not message.body[2]:
                    self.forget_client(message.body[0])

    def forget_client(self, client):
        self.agents.pop(client, None)
        self.scanners.discard(client)
        if not self.scanners:
            for device in self.devices.values():
                device.heard = False

    def reply_to(self, call):
        fields = call.header.fields
        sender, path = fields[HeaderFields.sender], fields[HeaderFields.path]
        try:
            objects = self.obey(sender, path, fields[HeaderFields.member], *call.body)
        except Failure as failure:
            return new_error(call, f"org.bluez.Error.{failure}")
        if objects:
            return new_method_return(call, "a{oa{sa{sv}}}", (objects,))
        return new_method_return(call)

    def obey(self, sender, path, method, *arguments):
        device = self.devices.get(path)
        match method, *arguments:
            case ["GetManagedObjects"]:
                return self.objects()
            case "RegisterAgent", _, capability:
                self.agents[sender] = capability
            case "RequestDefaultAgent", _:
                self.default_agent = sender
            case "Set", _, "Trusted", (_, value):
                device.trusted = value
            case "Set", _, switch, (_, value) if not self.blocked:
                self.switches[switch] = value
            case "SetDiscoveryFilter", _:
                pass
            case ["StartDiscovery"] if self.switches["Powered"]:
                self.scan(sender)
            case ["Pair"]:
                self.pair(device)
            case ["Connect"] if device.bond == "good" and device.awake_for and device.connects:
                device.connected = True
            case "RemoveDevice", path:
                device = self.devices[path]
                device.bonds_lost += bool(device.bond)
                device.bond, device.trusted, device.heard = None, False, False
            case _:
                raise Failure("Failed")
        return None

    def objects(self):
        switches = self.switches | {"Discovering": bool(self.scanners)}
        adapter = {name: ("b", value) for name, value in switches.items()}
        return {
            "/org/bluez": {"org.bluez.AgentManager1": {}},
            ADAPTER: {"org.bluez.Adapter1": {"Address": ("s", "00:00:00:00:01:00"), **adapter}},
            **{
                path: {"org.bluez.Device1": device.properties(path)}
                for path, device in self.devices.items()
                if device.bond or device.heard
            },
        }

    def scan(self, client):
        self.scanners.add(client)
        for path, device in self.devices.items():
            if device.awake_for and not device.connected:
                device.heard, device.awake_for = True, device.awake_for - 1
                added = path, {"org.bluez.Device1": device.properties(path)}
                self.bus.send(new_signal(OBJECTS, "InterfacesAdded", "oa{sa{sv}}", added))

    def pair(self, device):
        if device.bond:
            raise Failure("AlreadyExists")
        has_agent = self.agents.get(self.default_agent) == "NoInputNoOutput"
        is_willing = device.pairing_mode and self.switches["Pairable"]
        if not is_willing or (device.low_energy and not has_agent):
            raise Failure("AuthenticationFailed")
        device.bond = "good"


@contextmanager
def bluez(folder, monkeypatch):
    if not (shutil.which("bluetoothctl") and shutil.which("dbus-daemon")):
        pytest.skip("BlueZ or D-Bus is not installed.")
    (config := folder / "bus.conf").write_text(BUS)
    command = ["dbus-daemon", f"--config-file={config}", "--print-address"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as dbus:
        try:
            address = dbus.stdout.readline().strip()
            monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
            with open_dbus_connection(address) as bus:
                bus.send_and_get_reply(message_bus.RequestName("org.bluez"))
                bus.send_and_get_reply(message_bus.AddMatch(MatchRule(member="NameOwnerChanged")))
                daemon = Daemon(bus)
                (thread := threading.Thread(target=daemon.serve, daemon=True)).start()
                yield daemon
                dbus.terminate()
                thread.join()
        finally:
            dbus.terminate()
