"""Asks Chromium directly, where that costs much less than Playwright's way."""

from weakref import WeakKeyDictionary

STAMP = {"width": 80, "height": 45}
SESSIONS = WeakKeyDictionary()


def session_of(page):
    """What is emulated lasts only as long as the session that asked for it."""
    if page not in SESSIONS:
        SESSIONS[page] = page.context.new_cdp_session(page)
    return SESSIONS[page]


def emulate_size(page, size, shrunk=False):
    """Lays the page out at that size, and leaves its window as it is.

    A shrunk page has the same layout and next to nothing to paint, but cannot be clicked.
    """
    metrics = size | {"deviceScaleFactor": 1, "mobile": False, "dontSetVisibleSize": True}
    if shrunk:
        metrics["scale"] = 1 / 64
        if page.viewport_size != STAMP:
            page.set_viewport_size(STAMP)
    session_of(page).send("Emulation.setDeviceMetricsOverride", metrics)


def emulate_text_size(page, pixels):
    session_of(page).send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
