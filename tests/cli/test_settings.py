import codecs
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.cli import main
from companion.script import Refused
from companion.settings import HOMES, parse, read_settings, template
from companion.settings.lines import Mistake
from companion.settings.values import KINDS
from companion.table.preferences import Preferences
from companion.text import decode
from hardware.display import DisplaySettings, Kind
from hardware.pads import DEFAULT_WIRING

SAMPLE = """[narrator]
rate = 1.5
pace = "quick"
nudges = false
[pads]
wired = ["host", 1, 2]
pad1_pins = [14, 15]
pad1_name = "Zoë"
[display]
kind = "sh1106"
[network]
hotspot_name = "Café"
hotspot_password = "Open #Sesame"
"""
UNCOMMENTED = re.sub(r"(?m)^# ", "", template())


def test_the_shipped_file_is_toml_with_every_key_at_the_codes_default():
    assert {key for keys in tomllib.loads(UNCOMMENTED).values() for key in keys} == set(HOMES)
    read = parse(UNCOMMENTED)
    assert (read.wiring, read.preferences) == (DEFAULT_WIRING, Preferences())
    assert read.display == DisplaySettings()
    assert (read.card, read.hotspot, read.pad_names, read["voice"]) == (None, None, {}, None)
    assert set(KINDS) == set(Kind)


def test_each_line_can_be_uncommented_alone():
    for key in HOMES:
        assert parse(template().replace(f"\n# {key} =", f"\n{key} =")).given == {key}


def test_a_file_gives_the_wiring_names_display_narrator_and_hotspot():
    read = parse(SAMPLE)
    assert read.wiring == {0: (4, 17), 1: (14, 15), 2: (23, 24)}
    assert (read["rate"], read.pad_names, read.display.kind) == (1.5, {1: "Zoë"}, Kind.SH1106)
    assert read.preferences == Preferences("quick", nudges=False)
    assert read.hotspot.link == "WIFI:T:WPA;S:Café;P:Open #Sesame;;"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_however_it_was_saved_it_reads_the_same(encoding, end):
    assert parse(decode(f"\ufeff{SAMPLE}".replace("\n", end).encode(encoding))) == parse(SAMPLE)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Иван", "cp1251"),
        ("Zoë", "cp1252"),
        ("小明", "gbk"),
        ("Ann", "utf-16-le"),
        ("Ann", "utf-16-be"),
        ("Ann", "utf-32"),
    ],
)
def test_any_other_encoding_is_refused_with_what_to_do(tmp_path, name, encoding):
    (file := tmp_path / "mine.toml").write_bytes(f'[pads]\npad1_name = "{name}"'.encode(encoding))
    with pytest.raises(Refused, match=r"mine\.toml is not UTF-8 text\. Save it as UTF-8\."):
        read_settings(file)


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        ("[14, 15]", '["GPIO14", "gpio 15"]'),
        ("[14, 15]", "[GPIO14, BCM15]  # red"),
        ("[14, 15]", "[\n  14, # yes\n  15,\n]"),
        ("[14, 15]", "14, 15"),
        ('"Open #Sesame"', "\u201cOpen #Sesame\u201d"),
        ('"quick"', "\u2018QUICK\u2019"),
        ('"sh1106"', "SH1106"),
        ("[pads]", "[ Pads ]"),
        ("pad1_name =", "Pad 1 Name\u00a0="),
        ("false", "False"),
        ("quick", "\uff51uick"),
        ("1.5", "1,5"),
        ("Zoë", "Zoe\u0308"),
        ("[display]\nkind", "display.kind"),
    ],
)
def test_however_it_was_typed_it_reads_the_same(plain, typed):
    assert plain in SAMPLE
    assert parse(SAMPLE.replace(plain, typed)) == parse(SAMPLE)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("[narator]", "line 1: there is no section [narator]: write [narrator]."),
        ("[narrator]\n\nvolum = 3", "line 3: there is no setting volum: write volume."),
        ("[sound]\nvolume = 3", "line 2: write volume under [narrator]."),
        ("port = 80", "line 1: write port under [network]."),
        ("[network]\nport = 1\nPORT = 2", "line 3: port is already set on line 2"),
        ("[network]\nport = 8,000", "line 2: port must be a whole number"),
        ("[network]\nhotspot_password = open#sesame", "line 2: put text between"),
        pytest.param(f"network.port = 0x{'f' * 5000}", "line 1: port must be", id="huge"),
        ("[narrator]\nrate = nan", "line 2: rate must be a number"),
        ("[pads]\nwired = 5", "line 2: wired must be a list"),
        ("[pads]\nwired = [1,\npad1_name = 'A'", "line 2: end the list"),
        ("[pads]\npad1_pins = [14, 14]", "line 2: pad1_pins has GPIO 14 twice"),
        ("[pads]\npad1_pins = [14, 5]", "line 2: pad1_pins has GPIO 5, and so has pad3_pins"),
        ("[pads]\npad1_pins = [14, 3]", "I2C bus: write a free pin (15, 22, 27)"),
        ("[pads]\npad1_pins = [14, 40]", "line 2: pad1_pins must be two GPIO"),
        ("[pads]\npad1_name = 'Red'\npad2_name = 'RED'", "line 3: pad2_name is the same"),
        ("[pads]\nwired = [1, 2]\n[display]\nkind = 'st7789'", "write wired = [2]"),
        ("[pads]\nwired = []\n[display]\nkind = 'st7789'\ndc_pin = 10", "line 5: dc_pin has"),
        ("[display]\nrotate = 90", "line 2: an OLED cannot"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_what_to_write(text, advice):
    with pytest.raises(Mistake, match=re.escape(advice)):
        parse(text)


def test_a_colour_display_costs_the_pads_on_its_pins():
    read = parse('[display]\nkind = "st7789"')
    assert str(read.pads_left_out).endswith("the display needs their pins: 1, 6, 7 and 8.")
    assert len(read.wiring) == 7


SCRAPS = ["[", "]", '"', "'", "\\", "#", ",", "\n", "=", "{", "nan", "1e999", "0x" + "f" * 5000]
VALUES = [line.partition("= ")[2] for line in UNCOMMENTED.splitlines() if line[:1].isalpha()]
written = st.lists(st.sampled_from([*SCRAPS, *VALUES, *KINDS]) | st.text(max_size=4), max_size=3)


@given(st.dictionaries(st.sampled_from(list(HOMES)), written, max_size=3), st.binary(max_size=20))
def test_any_file_is_read_or_gets_one_line_of_advice(values, noise):
    text = "".join(f"[{HOMES[key]}]\n{key} = {''.join(value)}\n" for key, value in values.items())
    for content in (text.encode(), noise, codecs.BOM_UTF16_LE + noise):
        try:
            answer = f"line 1: {len(parse(decode(content)).wiring)} pads."
        except Mistake as mistake:
            answer = str(mistake)
        except UnicodeError:
            continue
        assert re.fullmatch(r"line \d+: .*\.", answer)


def test_a_file_that_is_not_there_is_named(tmp_path):
    with pytest.raises(Refused, match="Cannot read the settings in"):
        read_settings(tmp_path / "absent.toml")


def test_the_command_prints_the_file_or_its_values_without_the_password(tmp_path, capsys):
    assert main(["settings"]) == 0
    assert capsys.readouterr().out == template()
    (tmp_path / "mine.toml").write_bytes(SAMPLE.encode())
    assert main(["settings", "--config", str(tmp_path / "mine.toml")]) == 0
    assert parse(capsys.readouterr().out).values == parse(SAMPLE).values | {"hotspot_password": ""}
