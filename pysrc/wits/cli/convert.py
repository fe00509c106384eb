"""The convert command, which imports a map or a scenario."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from wits.cli.console import AsJson, show
from wits.cli.maps import write_map
from wits.errors import InputError

app = typer.Typer()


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
    solid_layer: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A layer or group that is all walls.")
    ] = None,
    solid_property: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A Tiled property that marks walls.")
    ] = None,
    solid: Annotated[
        list[str] | None,
        typer.Option(metavar="VALUE", help="A symbol, number, colour or IntGrid value of walls."),
    ] = None,
    level: Annotated[
        str | None, typer.Option(metavar="NAME", help="The LDtk level, or a party's level.")
    ] = None,
    troop: Annotated[str | None, typer.Option(metavar="NAME", help="The RPG Maker troop.")] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Merge tables into OUT.")] = False,
    as_json: AsJson = False,
) -> None:
    """Import a map or a battle from another tool. Each --solid option may be repeated."""
    from wits.importers import Choices
    from wits.importers.source import import_for

    choices = Choices(solid_layer or (), solid_property or (), solid or (), level)
    if output.suffix.lower() == ".wbattle":
        choices.allow_only("level")
        _convert_scenario(sources, output, merge, troop, level, as_json)
        return
    if len(sources) > 1 or troop or merge:
        raise InputError(f"{output}: several sources, --troop and --merge make only a .wbattle")
    imported = import_for(output, sources[0], choices)
    write_map(imported.map, output, as_json, imported.notes)


def _convert_scenario(
    sources: Sequence[Path],
    output: Path,
    merge: bool,
    troop: str | None,
    level: str | None,
    as_json: bool,
) -> None:
    """With `merge`, the sources change the scenario at `output` instead of replacing it."""
    from wits.battles import Scenario
    from wits.importers.battles import import_scenario

    if level is not None and not (level.isdecimal() and int(level) > 0):
        raise InputError(f"--level: expected the party's level, such as 10, not '{level}'")
    into = Scenario.load_without_map(output).data if merge else None
    imported = import_scenario(sources, into, troop, int(level) if level else None)
    scenario = imported.scenario
    scenario.save(output)
    counts = {
        "skills": len(scenario.skill_ids),
        "statuses": len(scenario.status_ids),
        "units": len(scenario.unit_ids),
    }
    written = ", ".join(f"{count} {kind}" for kind, count in counts.items())
    summary = "\n".join([f"Wrote {output}: {written}.", *imported.notes])
    show({**counts, "notes": imported.notes}, as_json, summary)
