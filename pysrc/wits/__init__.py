"""NPC navigation and battle AI for Godot 4.

This module imports nothing of the package, so that run.py can use its set-up code before any
dependency is installed.
"""

import os

# ONNX Runtime's official builds send telemetry unless this is set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
