"""An installed machine in a scratch folder: the real server and the real settings helper.

Only systemd and NetworkManager are stood in for.
"""

import os
import runpy
import sys
import threading
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from companion.appliance.settings import UNDO
from companion.settings import template
from tests.support.sealed import Owner
from tests.support.server import Served

SYSTEMD = Path(__file__).parents[2] / "systemd"
OWNER = "ABCD-EFGH-JKMN"
HOTSPOT_PASSWORD = "first password"


class Helper:
    """systemd/settings.py, on the files that the installer would have left in this folder."""

    def __init__(self, folder, systemctl):
        self.request, self.settings = folder / "request", folder / "settings.toml"
        self.profile, self.boot_config = folder / "profile", folder / "config.txt"
        self.undo = folder / UNDO
        self.hotspot_is_up, self.hotspot_starts, self.raised, self.told = False, [], [], []
        with patch.object(sys, "path", [str(SYSTEMD), *sys.path]):
            script = runpy.run_path(SYSTEMD / "settings.py")["main"].__globals__
        network = SimpleNamespace(
            take_request=script["network"].take_request,
            nmcli=lambda *_: "",
            wifi_in_use=lambda: [script["HOTSPOT_UUID"]] * self.hotspot_is_up,
            bring_up=self._bring_up,
            raise_hotspot=self._bring_up,
            report=self.told.append,
        )
        script.update(REQUEST=self.request, SETTINGS=self.settings, PROFILE=self.profile, NOTICE=0)
        script.update(BOOT_CONFIG=self.boot_config, DEVICES=folder)
        script.update(network=network, systemctl=systemctl)
        self.script, self.run = script, script["main"]
        hotspot = f'hotspot_name = "Resistance"\nhotspot_password = "{HOTSPOT_PASSWORD}"\n'
        self.settings.write_text(template() + hotspot)
        self.boot_config.write_text("[pi5]\narm_boost=1\n")
        script["write_profile"](script["parse"](self.settings.read_text()), False)

    def _bring_up(self, _=None):
        """`hotspot_starts` says how the next tries go. After those, each works."""
        self.raised.append(self.profile.read_text())
        works = self.hotspot_starts.pop(0) if self.hotspot_starts else True
        self.hotspot_is_up = works
        return works


class Installed(Served):
    def __init__(self, folder, *flags, port=0):
        self.helper, self._first_port = Helper(folder, self.systemctl), port
        self.refused_starts = 0
        (folder / "owner").write_text(OWNER)
        (nmcli := folder / "nmcli").write_text(
            f"#!/bin/sh\ngrep -q autoconnect=true '{self.helper.profile}' && echo yes\n"
        )
        nmcli.chmod(0o755)
        files = {
            "SETTINGS_REQUEST": "request",
            "SETTINGS_FILE": "settings.toml",
            "NETWORK_FILE": "network",
            "NETWORK_REPORT": "network-report",
            "OWNER_CODE_FILE": "owner",
            "FALLBACK_TOLD_FILE": "told",
            "SHUTDOWN_FILE": "shutdown",
        }
        env = {f"COMPANION_{name}": str(folder / file) for name, file in files.items()}
        env["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"
        super().__init__(folder, "--config", self.helper.settings, *flags, env=os.environ | env)
        self.owner = Owner(self.fetch, OWNER)
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def start(self):
        self.port = self.port or self._first_port
        super().start()

    def systemctl(self, verb, *_):
        """There is no machine to restart, which the helper survives."""
        if verb != "restart":
            return False
        self.process.terminate()
        self.process.wait()
        if self.refused_starts:
            self.refused_starts -= 1
            return False
        self.start()
        return True

    def fetch(self, method, path, headers, body):
        with closing(self.connect()) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read()

    def close(self):
        self._closed.set()
        self._watcher.join()
        self.kill()

    def _watch(self):
        while not self._closed.wait(0.2):
            if self.helper.request.exists():
                self.helper.run()
            elif self.process.poll() is not None:
                self.start()
