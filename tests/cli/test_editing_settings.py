import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.script import Refused
from companion.settings import parse, template
from companion.settings.editing import PAGE_KEYS, edited

BY_HAND = """# Mine.
[Pads]   # under the table
Pad 1 Name = “Red”   # Zoë's
pad2_pins = [
  23, # green wire
  24,
]
display.rotate = 180
[narrator]
rate = 1,5
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_notes_other_keys_and_line_endings_survive(end):
    changes = {"pad1_name": "Blue", "pad2_pins": ["14", "15"], "rotate": "0", "card": "USB"}
    assert edited(BY_HAND.replace("\n", end), changes | {"wired": ["0", "2"]}).split(end) == [
        "# Mine.",
        "[Pads]   # under the table",
        'wired = ["host", 2]',
        'pad1_name = "Blue"  # Zoë\'s',
        "pad2_pins = [14, 15]",
        "# green wire",
        "display.rotate = 0",
        "[narrator]",
        "rate = 1,5",
        "",
        "[sound]",
        'card = "USB"',
        "",
    ]


def test_each_key_goes_under_its_example_and_reads_back():
    for key in PAGE_KEYS - {"hotspot_name", "hotspot_password"}:
        value = parse("")[key]
        sent = list(value) if isinstance(value, tuple) else "none" if value is None else value
        text = edited(template(), {key: sent})
        assert re.sub(rf"(?m)^(# {key} = .*\n){key} = .*\n", r"\1", text) == template()
        assert (parse(text).given, parse(text)[key]) == ({key}, value)


@given(st.lists(st.sampled_from("\"'\\#“”[]=é \u2028\x85") | st.characters(), max_size=6))
def test_a_name_is_refused_or_stays_that_very_text(letters):
    name = "".join(letters)
    try:
        once = edited(BY_HAND, {"hotspot_name": name})
    except Refused:
        return
    assert parse(once).values == parse(BY_HAND).values | {"hotspot_name": name}
    assert edited(once, {"hotspot_name": "Den"}) == edited(BY_HAND, {"hotspot_name": "Den"})


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"pad1_pins": [5, 22]}, "GPIO 5 is given to both pad 1 and pad 3."),
        ({"host_pins": [14, 14]}, "GPIO 14 is given twice to the host pad."),
        ({"pad1_pins": [2, 22]}, "GPIO 2 is given to both pad 1 and the display."),
        ({"kind": "st7789", "wired": [1, 2]}, "GPIO 27 is given to both pad 1 and the display."),
        ({"kind": "st7789", "dc_pin": 10}, "GPIO 10 is given twice to the display."),
        ({"pad1_pins": [40, 22]}, "A pad takes two pins"),
        ({"pad1_name": "Red", "pad2_name": "red"}, "Two pads cannot both be called red."),
        ({"pad1_name": "x" * 21}, "at most 20 characters"),
        ({"rotate": 90}, "An OLED cannot stand on end."),
        ({"dim_minutes": "soon"}, "from 0 to 1440"),
        ({"kind": "crt"}, "That is not one of the choices for kind."),
        ({"hotspot_name": " "}, "A network's name is"),
        ({"hotspot_name": "a\u200bb"}, "A network's name is"),
        ({"hotspot_password": "short"}, "8 to 63 characters"),
        ({"port": 80}, "This page cannot change that setting."),
    ],
)
def test_a_bad_value_gets_a_whole_sentence(changes, sentence):
    with pytest.raises(Refused, match=re.escape(sentence)):
        edited(template(), changes)


def test_a_file_with_a_mistake_is_not_added_to():
    with pytest.raises(Refused, match="Line 2 of the settings file has a mistake"):
        edited("[narrator]\nvolum = 3", {"card": "USB"})
