import atexit
import errno
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest
import smbus2
from luma.core.error import DeviceNotFoundError

from hardware.display import Display, DisplaySettings, Kind, SimulatedPanel, opener
from hardware.display.display import TROUBLE
from hardware.display.shapes import blank, solid
from tests.support.display import drawn, frame_of, picture, shows


class LoosePanel(SimulatedPanel):
    """Can be unplugged, and lets a test wait for traffic on its bus."""

    def __init__(self):
        super().__init__()
        self.plugged, self.refusals, self.frames = True, 0, 0
        self.traffic = threading.Condition()

    def write_i2c_block_data(self, address, mode, block):
        with self.traffic:
            self.traffic.notify_all()
            if not self.plugged:
                self.refusals += 1
                raise OSError(errno.EIO, "unplugged")
            self.frames += (mode, block[0]) == (0, 0x21)
            super().write_i2c_block_data(address, mode, block)

    def until(self, condition):
        with self.traffic:
            assert self.traffic.wait_for(condition, 10)

    def until_it_shows(self, text):
        self.until(lambda: shows(self.png(), text))


@contextmanager
def running(table, panel):
    display = Display(table, panel.connect, retry_seconds=0.01)
    assert display.connect()
    thread = threading.Thread(target=display.run, daemon=True)
    thread.start()
    panel.until_it_shows("0 seated")
    yield
    table.close()
    thread.join(10)
    assert not thread.is_alive()


def test_it_follows_the_table_and_goes_blank_at_the_end(table):
    panel = LoosePanel()
    with running(table, panel):
        table.lobby.join("Ann")
        panel.until_it_shows("1 seated")
        assert picture(panel.png()).tobytes() == drawn(table.snapshot).tobytes()
    assert frame_of(panel.png()) == "blank"


def test_an_unchanged_picture_is_not_sent_again(table, monkeypatch):
    panel = LoosePanel()
    steps = [
        lambda: table.presenter.caption("Hello."),
        lambda: table.lobby.join("Ann"),
        table.close,
    ]
    sent = []

    def wait(seen, timeout):
        sent.append(panel.frames)
        steps.pop(0)()
        return table.snapshot

    monkeypatch.setattr(table, "wait", wait)
    Display(table, panel.connect).run()
    assert [frames - sent[0] for frames in sent] == [0, 0, 1]


def test_a_display_that_fails_is_reported_once_and_retried(table, caplog):
    panel = LoosePanel()
    with running(table, panel):
        panel.plugged = False
        table.lobby.join("Ann")
        panel.until(lambda: panel.refusals > 5)
        troubled = table.snapshot
        assert troubled.machine.troubles == {"display": TROUBLE}
        panel.plugged = True
        assert table.wait(troubled, 10).machine.troubles == {}
        assert shows(panel.png(), "1 seated")
    assert caplog.messages.count(str(TROUBLE)) == 1
    assert sum("Writing to the display" in message for message in caplog.messages) == 1


def test_having_no_display_is_no_trouble_and_is_not_retried(table):
    panel = LoosePanel()
    panel.plugged = False
    display = Display(table, panel.connect)
    assert not display.connect()
    display.run()
    assert (panel.refusals, table.snapshot.machine.troubles) == (1, {})


def test_a_bus_with_nothing_on_it_is_closed_again(monkeypatch):
    closed = []

    class EmptyBus(LoosePanel):
        def close(self):
            closed.append(self)

    bus = EmptyBus()
    bus.plugged = False
    monkeypatch.setattr(smbus2, "SMBus", lambda port: bus)
    with pytest.raises(DeviceNotFoundError):
        opener(DisplaySettings())()
    assert closed == [bus]


def test_luma_leaves_no_exit_handler(monkeypatch):
    handlers = []
    monkeypatch.setattr(atexit, "register", handlers.append)
    SimulatedPanel().connect()
    assert handlers == []


def test_half_a_frame_is_never_seen():
    seen = set()

    class Watched(SimulatedPanel):
        def write_i2c_block_data(self, *block):
            super().write_i2c_block_data(*block)
            seen.add(picture(self.png()).tobytes())

    Watched().connect().light(solid(128, 64))
    assert seen == {blank(128, 64).tobytes(), solid(128, 64).tobytes()}


def test_a_display_that_was_asked_for_is_a_trouble_until_it_is_plugged_in(table):
    panel, before = LoosePanel(), table.snapshot
    panel.plugged = False
    display = Display(table, panel.connect, DisplaySettings(Kind.SSD1306), retry_seconds=0.01)
    thread = threading.Thread(target=display.run, daemon=True)
    thread.start()
    troubled = table.wait(before, 10)
    assert troubled.machine.troubles == {"display": TROUBLE}
    panel.plugged = True
    assert table.wait(troubled, 10).machine.troubles == {}
    assert shows(panel.png(), "0 seated")
    table.close()
    thread.join(10)


def test_it_dims_when_idle_and_wakes_only_for_what_it_shows(table):
    panel, time = SimulatedPanel(), [0]
    display = Display(table, panel.connect, DisplaySettings(dim_minutes=2), clock=lambda: time[0])

    def contrast_at(seconds):
        time[0] = seconds
        display.refresh(table.snapshot)
        return panel.contrast

    bright = contrast_at(0)
    assert contrast_at(119) == bright > contrast_at(120)
    table.presenter.caption("Not shown.")
    assert contrast_at(121) < bright
    table.lobby.join("Ann")
    assert contrast_at(122) == bright


def test_a_panel_replugged_while_nothing_changes_gets_its_picture_back(table):
    panel = SimulatedPanel()
    display = Display(table, panel.connect)
    display.refresh(table.snapshot)
    panel.power_up()
    assert frame_of(panel.png()) == "blank"
    display.refresh(table.snapshot)
    assert frame_of(panel.png()) == "lobby"


def test_no_driver_or_colour_code_is_loaded_until_a_panel_needs_it():
    code = "import sys, hardware.display; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "hardware.display" in loaded
    assert not {"luma", "hardware.display.colour"} & set(loaded)
