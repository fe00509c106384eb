"""Playing a game's own scene into a log file."""

import shutil
import tempfile
from pathlib import Path

from wits.errors import InputError
from wits.io.files import check_writable
from wits.io.jobs import Progress
from wits.logs.simulator import Detail, NoisyPlayer, load_any_player, series
from wits.workflows.sources import load_scene


def record_scene(
    scene: Path,
    output: Path,
    players: tuple[str, str],
    exploration: float,
    battles: int,
    seed: int,
    progress: Progress,
) -> None:
    """The first of the `players` has the first team, and the second all others."""
    if output.exists():
        raise InputError(f"{output}: the file exists, and a log is never written over")
    simulator = load_scene(scene)
    check_writable(output)
    first, second = (NoisyPlayer(load_any_player(name)) for name in players)
    setups = series(first, second, battles, seed)
    with tempfile.TemporaryDirectory(prefix=".", dir=output.parent) as folder:
        whole, *parts = simulator.record(
            setups, Path(folder).absolute(), Detail.FEATURES, exploration, "Playing", progress
        )
        with whole.open("ab") as joined:
            for part in parts:
                with part.open("rb") as file:
                    shutil.copyfileobj(file, joined)
        whole.replace(output)
