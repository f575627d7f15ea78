import subprocess
import sys
import threading

from companion.cli import application
from companion.table.seating.evening import HOST_PAD
from tests.support.server import eventually
from tests.support.tables import play_until, seat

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


def test_memory_is_given_back_as_a_game_comes_and_goes_and_never_in_play(table, monkeypatch):
    trims, waiting, wait = [], threading.Event(), table.wait
    monkeypatch.setattr(table, "wait", lambda seen: waiting.set() or wait(seen))
    monkeypatch.setattr(application, "trim_heap", lambda: trims.append(1))
    thread = threading.Thread(target=application.trim_between_games, args=(table,))
    thread.start()
    assert waiting.wait(30)
    seat(table, 5)
    table.play.start(HOST_PAD)
    eventually(lambda: trims, "the trim at the start")
    play_until(table)
    table.hosting.new_evening(HOST_PAD)
    eventually(lambda: len(trims) > 1, "the trim at the end")
    table.close()
    thread.join()
    assert len(trims) == 2
