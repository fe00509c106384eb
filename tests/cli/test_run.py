"""run.py. The test command itself is the test of its first start."""

import json
import os
import subprocess
import sys

import pytest

from wits.host import bundle, system


def run_py(*arguments):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    command = [sys.executable, "-I", "-S", bundle.ROOT / "run.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)


def test_a_second_start_repeats_no_step_and_passes_on_the_exit_status():
    run_py("--help")
    done = run_py("battle", "nowhere.wbattle")
    assert done.returncode == 2
    assert done.stderr.splitlines() == [
        "wits: nowhere.wbattle: cannot be read: No such file or directory"
    ]


@pytest.mark.skipif(system.PLATFORM != "linux", reason="other platforms always have a display")
def test_with_no_display_it_exports_the_demo_and_prints_its_report():
    done = run_py()
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["ranker"] == "onnx"
