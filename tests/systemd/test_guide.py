from gpiozero.pins.data import PI4_J8

from docs import wiring
from hardware.pads import DEFAULT_WIRING


def test_the_pin_table_and_the_diagram_are_current():
    """`python docs/wiring.py` writes them."""
    assert wiring.pin_table(DEFAULT_WIRING) in wiring.GUIDE.read_text("utf-8")
    assert wiring.diagram(DEFAULT_WIRING) == wiring.DIAGRAM.read_text("utf-8")


def test_the_header_is_as_gpiozero_knows_it():
    supplies = {"3.3 V": "3V3", "5 V": "5V", "Ground": "GND"}
    ours = [supplies.get(pin, f"GPIO{pin}") for pin in wiring.HEADER]
    _, _, theirs = PI4_J8
    assert ours == [theirs[place].get("gpio") or theirs[place][""] for place in range(1, 41)]
