"""The command that fetches public data."""

from typing import Annotated

import typer

from wits.cli.console import AsJson, DataFolder, progress_bars, show
from wits.maps import movingai

app = typer.Typer(help="Public data for benchmarks and experiments.", no_args_is_help=True)


@app.command()
def fetch(
    data: DataFolder = None,
    site: Annotated[
        str, typer.Option(metavar="URL", help="Moving AI's site, or a mirror with its layout.")
    ] = movingai.SITE,
    as_json: AsJson = False,
) -> None:
    """Download Sturtevant's benchmark of 342 game maps. Their owners allow research use only."""
    folder = data or movingai.usual_folder()
    with progress_bars() as progress:
        count = movingai.fetch(folder, site, progress)
    summary = (
        f"{folder} holds {count} maps, from Sturtevant, Benchmarks for Grid-Based Pathfinding "
        "(2012).\nThey are for research only: do not ship them, or a model trained on them."
    )
    show({"folder": str(folder), "maps": count}, as_json, summary)
