import sys
import threading
from types import SimpleNamespace

from gpiozero import Device, DigitalInputDevice
from gpiozero.pins.mock import MockFactory

from hardware.pads import find_pin_factory
from tests.support.pads import YES, Fingers


def test_all_the_default_pins_are_claimed_without_the_global_factory(table, fingers):
    fingers.start(10)
    assert len(table.snapshot.evening.players) == 10
    assert table.snapshot.machine.troubles == {}
    assert Device.pin_factory is None


def test_a_pin_in_use_is_reported_and_tried_again(table):
    factory = MockFactory()
    with DigitalInputDevice(5, pin_factory=factory):
        fingers = Fingers(table, factory)
        assert "GPIO 5 (pad 3)" in str(table.snapshot.machine.troubles["pads"])
        fingers.tap(1, YES)
    fingers.wait(10)
    fingers.tap(3, YES)
    assert table.snapshot.machine.troubles == {}
    assert table.snapshot.evening.names == ("Pad 1", "Pad 3")


def test_the_thread_outlives_a_fault_and_ends_on_close(table, fingers, monkeypatch, caplog):
    sit = table.lobby.sit

    def faulty(pad, name):
        if pad.number == 1:
            raise ValueError("a secret")
        sit(pad, name)

    monkeypatch.setattr(table.lobby, "sit", faulty)
    thread = threading.Thread(target=fingers.pads.run, daemon=True)
    thread.start()
    before = table.snapshot
    fingers.flick(1, YES)
    fingers.flick(2, YES)
    assert table.wait(before, timeout=10).evening.names == ("Pad 2",)
    fingers.pads.close()
    thread.join(10)
    assert not thread.is_alive()
    assert "ValueError" in caplog.text
    assert "a secret" not in caplog.text


def test_off_a_pi_there_are_no_pins_and_not_a_word(tmp_path, capfd, caplog, recwarn):
    assert find_pin_factory(tmp_path) is None
    assert (*capfd.readouterr(), caplog.text, len(recwarn)) == ("", "", "", 0)


def make_pi(root, chips):
    (root / "proc/device-tree").mkdir(parents=True)
    (root / "proc/device-tree/model").write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    (root / "dev").mkdir()
    for chip in chips:
        (root / f"dev/gpiochip{chip}").touch()


def test_on_a_pi_the_chip_is_found_by_its_label(tmp_path, monkeypatch):
    labels = {0: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}
    make_pi(tmp_path, labels)
    closed = []
    lgpio = SimpleNamespace(
        gpiochip_open=lambda chip: chip,
        gpio_get_chip_info=lambda chip: [0, 54, f"gpiochip{chip}", labels[chip]],
        gpiochip_close=closed.append,
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=dict))
    assert find_pin_factory(tmp_path) == {"chip": 15}
    assert closed == [0, 15]


def test_a_pi_without_lgpio_is_told_what_it_needs(tmp_path, monkeypatch, caplog):
    make_pi(tmp_path, [0])
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert find_pin_factory(tmp_path) is None
    assert "python3-lgpio" in caplog.text
