"""A program of its own: runs another, which then ends with its parent, however that ends.

Arguments: the parent's process id, the program, and the program's arguments.
"""

import os
import sys
from pathlib import Path

PR_SET_PDEATHSIG = 1


def worker_command(program: Path, *arguments: object) -> list[str]:
    """The command to run. On Linux the program also ends with the thread that started it."""
    return [sys.executable, "-P", *map(str, (__file__, os.getpid(), program, *arguments))]


def end_with(parent: int) -> None:
    import ctypes
    import signal
    import threading
    import time

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    if sys.platform == "linux":
        # Unlike a thread, this works while a library holds the interpreter.
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        if os.getppid() != parent:
            os._exit(1)
    elif os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    import runpy

    end_with(int(sys.argv[1]))
    del sys.argv[:2]
    runpy.run_path(sys.argv[0], run_name="__main__")
