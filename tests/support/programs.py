"""Running the command line and Godot as a user would."""

import json
import os
import subprocess
import sys

_TROUBLE = ("ERROR", "WARNING", "leaked")


def wits(*arguments, status=0):
    command = [sys.executable, "-m", "wits", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def wits_json(*arguments):
    return json.loads(wits(*arguments, "--json").stdout)


def run(*command, **options):
    """Returns all that a program printed, once it has exited with 0."""
    done = subprocess.run(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=500,
        check=False,
        **options,
    )
    assert done.returncode == 0, done.stdout[-8000:]
    return done.stdout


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
    (folder / "project.godot").write_text(
        'config_version=5\n\n[application]\n\nconfig/name="Test"\n'
    )
    return folder
