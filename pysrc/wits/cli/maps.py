"""Commands that make a map: follow and generate."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from wits.cli.console import AsJson, Seed, parse_pair, show
from wits.cli.overwriting import Force, Output
from wits.errors import InputError
from wits.maps import Map

app = typer.Typer()


def check_map_name(output: Path) -> None:
    if output.suffix.lower() != ".wmap":
        raise InputError(f"{output}: a map's name must end in .wmap")


def show_map(level: Map, output: Path, as_json: bool, notes: Sequence[str] = ()) -> None:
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
    """Import a map again from its source, keeping what was added to it."""
    from wits.maps.importers import source

    check_map_name(path)
    level = Map.load(path)
    fresh = source.follow(level, path)
    if source.drops_changes(level, fresh.map) and not force:
        raise InputError(
            f"{path}: it has been painted or marked since its import; --force drops that"
        )
    fresh.map.save(path)
    show_map(fresh.map, path, as_json, fresh.notes)


@app.command()
def generate(
    kind: Annotated[str, typer.Argument(help="rooms, caves, mazes, open or towns.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .wmap to write.")],
    size: Annotated[str, typer.Option(metavar="WxH")] = "128x128",
    weighted: Annotated[bool, typer.Option("--weighted", help="Add mud and fast roads.")] = False,
    seed: Seed = 0,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a random map whose open cells are all connected."""
    from wits.maps.generators import generate_map

    width, height = parse_pair("--size", size, "128x96")
    check_map_name(output)
    level, file = generate_map(kind, width, height, seed, weighted), Output(output, "generate")
    content = level.format()
    if not force and file.holds_work(content) and b"wmap" in output.read_bytes():
        raise file.refusal("a generated map that nobody has edited")
    file.write(content)
    show_map(level, output, as_json)
