"""Watching a program, with its threads and children, for any use of the network."""

import shutil

import pytest

from wits.host import system


def traced(log, *command):
    """The command that runs a program and, on Linux, logs each socket that it opens or uses."""
    if system.PLATFORM != "linux":
        return command
    watch = ["--follow-forks", "--seccomp-bpf", "--trace=socket,connect,execve", "--output", log]
    return [shutil.which("strace") or "strace", *watch, *command]


def network_calls(log):
    """The logged calls that could reach another machine, as a look-up of a name would too."""
    if system.PLATFORM != "linux":
        pytest.skip("strace is Linux's")
    calls = log.read_text(errors="replace").splitlines()
    assert "execve(" in calls[0]
    return [call for call in calls if "AF_INET" in call]
