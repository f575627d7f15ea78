"""Firefox and WebKit, behind the few WebDriver commands that a game needs."""

import base64
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from marionette_driver import errors
from marionette_driver.marionette import Marionette

from tests.support.server import HOST, eventually, headless

PATIENCE = 60


class Missed(Exception):
    """The page changed under a command, or something covered its target."""


class Firefox:
    FAULT = re.compile(rf"JavaScript error: http://{HOST}.*|.*Content-Security-Policy.*{HOST}.*")

    def __init__(self, port, log):
        self._log = log
        self._client = Marionette("127.0.0.1", port=port, socket_timeout=PATIENCE)
        self._client.start_session()

    def go(self, url):
        self._client.navigate(url)

    def reload(self):
        self._client.refresh()

    def run(self, script, *args):
        try:
            return self._client.execute_script(script, args, sandbox=None)
        except errors.StaleElementException as error:
            raise Missed from error

    def faults(self):
        return self.FAULT.findall(self._log.read_text(errors="replace"))

    def click(self, element):
        try:
            element.click()
        except (
            errors.StaleElementException,
            errors.ElementClickInterceptedException,
            errors.ElementNotInteractableException,
        ) as error:
            raise Missed from error

    def type(self, element, text):
        element.send_keys(text)

    def cookie(self, name):
        return self._client.get_cookie(name)["value"]

    def resize(self, width, height):
        self._client.set_window_rect(width=width, height=height)

    def screenshot(self):
        return self._client.screenshot(format="binary", full=False)

    @contextmanager
    def hidden(self):
        first = self._client.current_window_handle
        self._client.switch_to_window(self._client.open("tab", focus=True)["handle"])
        yield
        self._client.close()
        self._client.switch_to_window(first)


class WebKit:
    # Its console is silent under automation, so each page is watched from its first command on.
    WATCH = """
      for (const name of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(name, window.noteFault ??= (event) => {
          const fault = event.message ?? event.reason ?? event.violatedDirective;
          sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault}\\n`;
        });
      }
    """
    ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
    MISSES = ("stale element reference", "element click intercepted", "element not interactable")

    def __init__(self, port, capabilities):
        self._port, self._path = port, "/session"
        opened = self._send("", {"capabilities": {"alwaysMatch": capabilities}})
        self._path += f"/{opened['sessionId']}"

    def _send(self, path, body=None, method="POST"):
        with closing(http.client.HTTPConnection("127.0.0.1", self._port, PATIENCE)) as connection:
            content = json.dumps(body or {}) if method == "POST" else None
            connection.request(method, self._path + path, content)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise (Missed if value["error"] in self.MISSES else AssertionError)(path, value)
        return value

    def go(self, url):
        self._send("/url", {"url": url})

    def reload(self):
        self._send("/refresh")

    def run(self, script, *args):
        return self._send("/execute/sync", {"script": self.WATCH + script, "args": args})

    def faults(self):
        return self.run("return sessionStorage.faults ?? '';").splitlines()

    def click(self, element):
        self._send(f"/element/{element[self.ELEMENT]}/click")

    def type(self, element, text):
        self._send(f"/element/{element[self.ELEMENT]}/value", {"text": text})

    def cookie(self, name):
        return self._send(f"/cookie/{name}", method="GET")["value"]

    def resize(self, width, height):
        self._send("/window/rect", {"width": width, "height": height})

    def screenshot(self):
        return base64.b64decode(self._send("/screenshot", method="GET"))

    @contextmanager
    def hidden(self):
        """Minimised: here a page behind another tab still counts as visible."""
        window = self._send("/window/rect", method="GET")
        self._send("/window/minimize")
        yield
        self.resize(window["width"], window["height"])


@contextmanager
def firefox(folder, env, table_port):
    """The table is its proxy: that gives the table its name, and nothing else can be reached."""
    preferences = {
        "marionette.port": 0,
        "network.proxy.type": 1,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": table_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": table_port,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.disabled": True,
        "network.trr.mode": 5,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "browser.newtabpage.enabled": False,
        "browser.region.network.url": "",
        "datareporting.policy.dataSubmissionEnabled": False,
        "media.gmp-manager.updateEnabled": False,
        "dom.push.connection.enabled": False,
        "dom.security.https_first": False,
        "devtools.console.stdout.content": True,
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
        # As on a phone: no sound before a tap.
        "media.autoplay.default": 1,
    }
    profile, log = folder / "profile", folder / "firefox.log"
    (profile / "chrome").mkdir(parents=True)
    (profile / "user.js").write_text(
        "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items())
    )
    # The toolbars keep a window wider than a phone.
    (profile / "chrome/userChrome.css").write_text(
        ":root { min-width: 0 !important } #navigator-toolbox { display: none !important }"
    )
    env = private(folder, env) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote"]
    with running([*command, "--profile", profile], env, log):
        port = profile / "MarionetteActivePort"
        eventually(lambda: port.exists() and port.read_text(), "Firefox", PATIENCE)
        yield Firefox(int(port.read_text()), log)


@contextmanager
def webkit(folder, env, table_port):
    """The table is its proxy too."""
    log, port = folder / "webkit.log", free_port()
    capabilities = {
        "proxy": {"proxyType": "manual", "httpProxy": f"127.0.0.1:{table_port}"},
        "webkitgtk:browserOptions": {
            "binary": str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))),
            "args": ["--automation"],
        },
    }
    with screen(folder) as display:
        env = private(folder, env) | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        env |= {"NO_AT_BRIDGE": "1"}
        driver = [program("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
        with running(driver, env, log):
            eventually(lambda: listening(port), "WebKit's driver", PATIENCE)
            yield WebKit(port, capabilities)


@contextmanager
def screen(folder):
    number = folder / "display"
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0"]
    with running([*command, "1400x1100x24"], os.environ, number, subprocess.DEVNULL):
        eventually(lambda: number.read_text().endswith("\n"), "Xvfb", PATIENCE)
        yield f":{number.read_text().strip()}"


def private(folder, env):
    kept = {
        name: value
        for name, value in headless(env).items()
        if not name.startswith("XDG_") and not name.lower().endswith("_proxy")
    }
    return kept | {"HOME": str(folder), "DBUS_SESSION_BUS_ADDRESS": f"unix:path={folder}/no-bus"}


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not installed: use ./run test-browsers."
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, env, log, stderr=subprocess.STDOUT):
    """In a process group of its own, so that its children end with it."""
    with log.open("wb") as file:
        process = subprocess.Popen(command, env=env, stdout=file, stderr=stderr, process_group=0)
    try:
        yield
    finally:
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(5)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
