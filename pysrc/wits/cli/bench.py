"""The bench command."""

from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from wits import bundle, system
from wits.cli.console import AsJson, Seed, progress_bars, show
from wits.godot.engine import find_engine

app = typer.Typer()


class Benchmark(StrEnum):
    PATHS = "paths"


@app.command()
def bench(
    name: Annotated[Benchmark, typer.Argument(help="Which benchmark to run.")] = Benchmark.PATHS,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Moving AI's maps. By default, $WITS_DATA/movingai."),
    ] = None,
    maps: Annotated[int, typer.Option(min=1, help="How many of them to sample.")] = 32,
    queries: Annotated[int, typer.Option(min=1, help="Queries on each map.")] = 200,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Time Wits beside a peer in the same run."""
    from wits.bench.paths import bench_paths

    if not data and (usual := bundle.data_folder() / "movingai").is_dir():
        data = usual
    if not data:
        system.announce("Moving AI's maps were not found, so generated ones stand in; see --data")
    engine = find_engine()
    with progress_bars() as progress:
        result = bench_paths(engine, data, maps, queries, seed, progress)
    lines = [f"{'get_point_path on':32} {'AStarGrid2D':>14} {'WitsGrid':>12} {'ratio':>7}"]
    lines += [
        f"{row.name:32} {row.godot_microseconds:11.1f} us {row.wits_microseconds:9.1f} us "
        f"{row.speedup:6.1f}x"
        for row in result.maps
    ]
    lines.append(f"Geometric mean over {len(result.maps)} maps: {result.speedup:.1f} times faster")
    show({"benchmark": name, **asdict(result)}, as_json, "\n".join(lines))
