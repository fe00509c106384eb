"""A limit on a file's size stands in for a full disk or, by its signal, for a kill in mid-write."""

import subprocess
import sys

#: Runs the rest of its arguments as a command of Wits, or as another program.
_LIMITED = """
import os, resource, signal, sys
_, trouble, *command = sys.argv
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.SIG_DFL if trouble == "kill" else signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))
if command[0] != "wits":
    os.execv(command[0], command)
from wits.cli.main import main
sys.argv = command
main()
"""


def limited(trouble, *command):
    """`trouble` is "full" or "kill"."""
    words = [sys.executable, "-c", _LIMITED, trouble, *map(str, command)]
    return subprocess.run(words, capture_output=True, text=True, timeout=120, check=False)
