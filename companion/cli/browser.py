"""Opening a page for someone who sits at this machine."""

import os
import sys
import threading
import webbrowser


def open_browser(url: str) -> None:
    """Only on a desktop: elsewhere `webbrowser` would start a text browser in the terminal."""
    if sys.platform == "linux":
        desktop = bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    else:
        desktop = sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ
    if desktop:
        threading.Thread(target=webbrowser.open, args=[url], name="browser", daemon=True).start()
