"""The exported game has the same test, in tests/godot/test_demo.py."""

import os
import sys

from support.network import network_calls, traced
from support.programs import run
from wits.host import bundle


def test_a_command_that_runs_a_model_opens_no_connection(tmp_path):
    battle = ["battle", bundle.DEMO / "scenarios/reference.wbattle", "--battles", 2]
    players = ["--player", bundle.MODELS / "battle_ranker.onnx", "--opponent", "random"]
    command = traced(tmp_path / "calls", sys.executable, "-m", "wits", *battle, *players, "--json")
    environment = {name: value for name, value in os.environ.items() if "ORT_" not in name}
    assert "win_rate" in run(*command, env=environment)
    assert network_calls(tmp_path / "calls") == []


def test_the_watch_sees_a_socket_of_a_child(tmp_path):
    child = [sys.executable, "-S", "-c", "import socket; socket.socket().close()"]
    run(
        *traced(
            tmp_path / "calls",
            sys.executable,
            "-S",
            "-c",
            f"import subprocess as s; s.run({child})",
        )
    )
    assert len(network_calls(tmp_path / "calls")) == 1
