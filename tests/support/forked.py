"""The real `companion serve`, forked from a process that has already done the importing."""

import multiprocessing
import os
import sys

from companion.cli import main
from tests.support.server import Served

FORKS = multiprocessing.get_context("forkserver")
# A fork runs the main script again, which is often pytest's.
FORKS.set_forkserver_preload(["companion.cli.serve", "pytest", __name__])


def run_command(arguments, folder, env, output):
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = ["companion", *map(str, arguments)]
    sys.exit(main())


class Fork:
    """As much of a `Popen` as `Served` needs."""

    def __init__(self, arguments, folder, env):
        ours, theirs = FORKS.Pipe(duplex=False)
        with ours, theirs:
            given = arguments, folder, env, theirs
            process = FORKS.Process(target=run_command, args=given, daemon=True)
            process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()), encoding="utf-8")
        self.kill, self.wait = process.kill, process.join


class Forked(Served):
    def _launch(self, *arguments):
        return Fork(arguments, self.folder, self.env)
