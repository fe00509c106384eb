"""Running the command line and Godot as a user would."""

import contextlib
import json
import os
import signal
import struct
import subprocess
import sys
import threading
import warnings
from unittest import mock

from typer.testing import CliRunner

from wits.cli.main import app, main

_TROUBLE = ("ERROR", "WARNING", "leaked")
#: Projects of one name share `user://`, where Godot starts by copying the log of the run before.
#: With no log, one test's output cannot reach into the next.
_PROJECT = """config_version=5

[debug]

file_logging/enable_file_logging.pc=false

[application]

config/name="Test"
"""


def wits(*arguments, status=0):
    """Runs a command in this process, which saves loading Python and torch for each."""
    words = ["wits", *map(str, arguments)]
    with CliRunner().isolation() as (stdout, stderr, _), _as_a_program(words):
        try:
            main()
        except SystemExit as ending:
            returncode = ending.code or 0
        sys.stdout.flush()
        sys.stderr.flush()
        printed = [stream.getvalue().decode() for stream in (stdout, stderr)]
    return _checked(subprocess.CompletedProcess(words, returncode, *printed), status)


def wits_process(*arguments, status=0):
    """The same in a process of its own, for tests of what a command imports or inherits."""
    command = [sys.executable, "-m", "wits", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    return _checked(done, status)


@contextlib.contextmanager
def _as_a_program(words):
    """Warnings go to standard error, and the folder, environment and hooks are put back."""
    with (
        contextlib.chdir(os.curdir),
        mock.patch.dict(os.environ),
        mock.patch.object(sys, "argv", words),
        mock.patch.object(sys, "path", sys.path.copy()),
        mock.patch.object(sys, "excepthook", sys.excepthook),
        warnings.catch_warnings(),
    ):
        warnings.showwarning = lambda *said: sys.stderr.write(warnings.formatwarning(*said[:4]))
        warnings.simplefilter("ignore", DeprecationWarning)
        yield


def _checked(done, status):
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def wits_json(*arguments):
    return json.loads(wits(*arguments, "--json").stdout)


def wits_here(*arguments):
    """Like `wits_json`, but a failure is raised as the exception that it is."""
    done = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(done.stdout)


def run(*command, fatal=None, **options):
    """Returns all that a program printed, once it has exited with 0.

    It is ended, with whatever it has started, after 300 s or shortly after it prints `fatal`.
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(list(map(str, command)), process_group=0, **pipes, **options) as program:
        timers, output = [_end_after(300, program)], ""
        try:
            for line in program.stdout:
                output += line
                if fatal and fatal in line:
                    timers.append(_end_after(1, program))
        except BaseException:
            _end(program)
            raise
        finally:
            for timer in timers:
                timer.cancel()
    assert program.returncode == 0, output[-8000:]
    return output


def _end(program):
    with contextlib.suppress(ProcessLookupError):
        os.killpg(program.pid, signal.SIGKILL) if os.name == "posix" else program.kill()


def _end_after(seconds, program):
    timer = threading.Timer(seconds, _end, [program])
    timer.start()
    return timer


def run_cleanly(*command, **options):
    """The same, for a run of Godot that must log no error, warning or leak."""
    output = run(*command, **options)
    assert not any(word in output for word in _TROUBLE), output[-8000:]
    return output


def on_a_screen(width, height, *godot_command):
    """The command that runs Godot without sound and, on Linux, on a virtual screen."""
    number = 100 + os.getpid() % 5000  # Two runs that both sought the first free one would clash.
    screen = (
        ["xvfb-run", "-n", number, "-a", "-s", f"-screen 0 {width}x{height}x24"]
        if sys.platform == "linux"
        else []
    )
    return [*screen, godot_command[0], "--audio-driver", "Dummy", *godot_command[1:]]


def empty_project(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "project.godot").write_text(_PROJECT)
    return folder


def files_in_pack(path):
    pack = path.read_bytes()
    [place] = struct.unpack_from("<Q", pack, 32)
    [count] = struct.unpack_from("<I", pack, place)
    place += 4
    for _ in range(count):
        [length] = struct.unpack_from("<I", pack, place)
        yield pack[place + 4 : place + 4 + length].rstrip(b"\0").decode()
        place += 4 + length + 36
