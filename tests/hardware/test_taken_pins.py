from gpiozero.pins.mock import MockFactory

from companion import settings as settings_module
from hardware.pads import DEFAULT_WIRING
from hardware.pads.gpio import button_input
from hardware.taken_pins import around, taken_pins


def pi_with(root, **statuses):
    tree = root / "proc/device-tree"
    (tree / "__symbols__").mkdir(parents=True)
    for label, status in statuses.items():
        (tree / "__symbols__" / label).write_text(f"/soc/{label}@7e203000\0")
        (tree / f"soc/{label}@7e203000").mkdir(parents=True)
        (tree / f"soc/{label}@7e203000/status").write_text(f"{status}\0")
    return taken_pins(root)


def test_a_sound_board_costs_pads_nine_and_ten(tmp_path, monkeypatch):
    taken = pi_with(tmp_path, i2s="okay", spi0="disabled")
    monkeypatch.setattr(settings_module, "taken_pins", lambda: taken)
    (file := tmp_path / "settings.toml").write_text("")
    settings = settings_module.read_settings(file)
    assert list(settings.wiring) == list(range(9))
    assert str(settings.pads_left_out) == (
        "Wired pads left out, since the sound board needs their pins: 9 and 10."
    )


def test_with_neither_every_pad_is_wired(tmp_path):
    assert around(DEFAULT_WIRING, pi_with(tmp_path, i2s="disabled")) == (DEFAULT_WIRING, None)


def test_the_pin_library_is_told_to_drop_pulses_under_five_milliseconds():
    with button_input(4, MockFactory()) as device:
        assert device.pin.bounce == 0.005
