"""What the editor's set-up page asks."""

import platform
import sys
from importlib.metadata import version

from wits.host.extras import missing_for_training
from wits.worker.methods import Job, Message, method


@method
def describe_environment(job: Job) -> Message:
    return {
        "program": sys.executable,
        "python": platform.python_version(),
        "wits": version("godot-wits"),
        "missing": missing_for_training(),
    }
