import subprocess
import sys

SERVING = """
import sys
from companion.cli import main
main(["serve", "--help"])
import hardware.pads
print(sorted({"numpy", "gpiozero", "PIL", "companion.cli.doctor"} & set(sys.modules)))
"""


def test_serving_with_usb_pads_loads_no_library_that_it_does_not_use():
    printed = subprocess.check_output([sys.executable, "-c", SERVING], text=True)
    assert printed.splitlines()[-1] == "[]"
