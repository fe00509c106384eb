"""Commands that make a map: follow and generate."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from wits.cli.console import AsJson, Seed, parse_pair, show
from wits.errors import InputError
from wits.maps import Map

app = typer.Typer()


def write_map(level: Map, output: Path, as_json: bool, notes: Sequence[str] = ()) -> None:
    if output.suffix.lower() != ".wmap":
        raise InputError(f"{output}: a map's name must end in .wmap")
    level.save(output)
    _, _, width, height = level.bounds
    solid = int(level.to_grid().solid().sum())
    summary = "\n".join([f"Wrote {output}: {width} x {height} cells, {solid} solid.", *notes])
    show({"width": width, "height": height, "solid": solid, "notes": notes}, as_json, summary)


@app.command()
def follow(
    path: Annotated[Path, typer.Argument(metavar="MAP", help="A .wmap that was imported.")],
    force: Annotated[bool, typer.Option("--force", help="Drop what was painted since.")] = False,
    as_json: AsJson = False,
) -> None:
    """Import a map again from its source, keeping the markers and settings that were added."""
    from wits.importers.source import drops_changes, import_again

    level = Map.load(path)
    fresh = import_again(level, path)
    if drops_changes(level, fresh) and not force:
        raise InputError(
            f"{path}: it has been painted or marked since its import; --force drops that"
        )
    write_map(fresh, path, as_json)


@app.command()
def generate(
    kind: Annotated[str, typer.Argument(help="rooms, caves, mazes, open or towns.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .wmap to write.")],
    size: Annotated[str, typer.Option(metavar="WxH")] = "128x128",
    weighted: Annotated[bool, typer.Option("--weighted", help="Add mud and fast roads.")] = False,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Make a random map whose open cells are all connected."""
    from wits.maps.generators import generate_map

    width, height = parse_pair("--size", size, "128x96")
    write_map(generate_map(kind, width, height, seed, weighted), output, as_json)
