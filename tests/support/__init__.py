"""What several tests share."""

from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"
