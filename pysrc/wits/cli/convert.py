"""The convert command, which imports a map or a scenario."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from wits.cli.console import AsJson, show
from wits.cli.maps import check_map_name, show_map
from wits.cli.overwriting import Force, Output
from wits.errors import InputError
from wits.maps import Map

app = typer.Typer()

_UNTOUCHED = "an untouched import of the same source"


def _repeated(metavar: str, text: str, panel: str) -> Any:
    return typer.Option(metavar=metavar, help=text, rich_help_panel=panel)


_WALLS, _OPEN = "Walls (each may be repeated)", "Open over what is below, as a bridge is"
Names = list[str] | None


@app.command()
def convert(
    sources: Annotated[
        list[Path],
        typer.Argument(
            metavar="IN...",
            help="A map: Tiled, LDtk, Moving AI, PNG, CSV or text. "
            "A battle: CSV files or an RPG Maker project.",
        ),
    ],
    output: Annotated[Path, typer.Argument(metavar="OUT", help="The .wmap or .wbattle to write.")],
    solid_layer: Annotated[Names, _repeated("NAME", "All on a layer or a group.", _WALLS)] = None,
    solid_tile: Annotated[Names, _repeated("SET:ID", "A tile, such as Desert:9.", _WALLS)] = None,
    solid_class: Annotated[
        Names, _repeated("NAME", "Tiles and objects of a class.", _WALLS)
    ] = None,
    solid_terrain: Annotated[Names, _repeated("NAME", "Tiles of a Tiled terrain.", _WALLS)] = None,
    solid_property: Annotated[
        Names, _repeated("NAME[=VALUE]", "Whatever has a property.", _WALLS)
    ] = None,
    solid_shapes: Annotated[
        bool,
        typer.Option("--solid-shapes", help="Tiles' collision shapes.", rich_help_panel=_WALLS),
    ] = False,
    solid: Annotated[
        Names, _repeated("VALUE", "A symbol, number, colour or IntGrid value.", _WALLS)
    ] = None,
    open_layer: Annotated[Names, _repeated("NAME", "All on a layer or a group.", _OPEN)] = None,
    open_tile: Annotated[Names, _repeated("SET:ID", "A tile.", _OPEN)] = None,
    open_class: Annotated[Names, _repeated("NAME", "Tiles and objects of a class.", _OPEN)] = None,
    open_property: Annotated[
        Names, _repeated("NAME[=VALUE]", "Whatever has a property.", _OPEN)
    ] = None,
    agent_radius: Annotated[
        float | None,
        typer.Option(
            metavar="PIXELS", min=0, help="How far agents stay from walls; a quarter of a cell."
        ),
    ] = None,
    level: Annotated[
        str | None, typer.Option(metavar="NAME", help="The LDtk level, or a party's level.")
    ] = None,
    troop: Annotated[str | None, typer.Option(metavar="NAME", help="The RPG Maker troop.")] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Merge tables into OUT.")] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Import a map or a battle from another tool."""
    from wits.maps.importers import Choices
    from wits.maps.importers.source import import_for, is_untouched_import

    choices = Choices(
        solid_layer or (),
        solid_property or (),
        solid or (),
        level,
        solid_tile or (),
        solid_class or (),
        solid_terrain or (),
        solid_shapes,
        open_layer or (),
        open_property or (),
        open_tile or (),
        open_class or (),
        agent_radius,
    )
    file = Output(output, *sources)
    if output.suffix.lower() == ".wbattle":
        choices.allow_only("level")
        _convert_scenario(sources, file, merge, force, troop, level, as_json)
        return
    if len(sources) > 1 or troop or merge:
        raise InputError(f"{output}: several sources, --troop and --merge make only a .wbattle")
    check_map_name(output)
    imported = import_for(output, sources[0], choices)
    content = imported.map.format()
    if not force and output.resolve() != sources[0].resolve() and file.holds_work(content):
        try:
            present = Map.load(output)
        except InputError:
            raise file.refusal(_UNTOUCHED) from None
        if not is_untouched_import(present, output, sources[0], imported.map):
            raise file.refusal(_UNTOUCHED)
    imported.map.save(output)  # It says by itself what it came from.
    show_map(imported.map, output, as_json, imported.notes)


def _convert_scenario(
    sources: Sequence[Path],
    file: Output,
    merge: bool,
    force: bool,
    troop: str | None,
    level: str | None,
    as_json: bool,
) -> None:
    """With `merge`, the sources change the scenario in `file` instead of replacing it."""
    from wits.battles import Scenario
    from wits.battles.importers import import_scenario
    from wits.battles.layout import format_scenario

    if level is not None and not (level.isdecimal() and int(level) > 0):
        raise InputError(f"--level: expected the party's level, such as 10, not '{level}'")
    into = Scenario.load_without_map(file.path).data if merge else None
    imported = import_scenario(sources, into, troop, int(level) if level else None)
    scenario = imported.scenario
    content = format_scenario(scenario.data).encode()
    if merge:
        scenario.save(file.path)
    elif force or not file.holds_work(content):
        file.write(content)
    else:
        raise file.refusal(f"{_UNTOUCHED}; --merge adds to it")
    counts = {
        "skills": len(scenario.skill_ids),
        "statuses": len(scenario.status_ids),
        "units": len(scenario.unit_ids),
    }
    written = ", ".join(f"{count} {kind}" for kind, count in counts.items())
    summary = "\n".join([f"Wrote {file.path}: {written}.", *imported.notes])
    show({**counts, "notes": imported.notes}, as_json, summary)
