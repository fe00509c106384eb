"""Commands for Pentago."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from wits.cli import train
from wits.cli.console import AsJson, CacheFolder, Seed, progress_bars, show
from wits.games.pentago.settings import ValueSettings
from wits.host import system
from wits.host.extras import training_imports

app = typer.Typer(help="Judge and solve positions of Pentago.", no_args_is_help=True)


@app.command()
def evaluate(
    sheet: Annotated[
        Path,
        typer.Argument(
            metavar="CSV", help="With a column board, and optionally to_move and value."
        ),
    ],
    model: Annotated[
        Path | None,
        typer.Option(metavar="MODEL", help="A value network. By default, the shipped one."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Predict each position's value by the network alone: 1, 0 or -1 for the player to move."""
    from wits.games.pentago.boards import board_text
    from wits.games.pentago.evaluation import (
        SHIPPED_MODEL,
        estimate_chances,
        likeliest,
        score_predictions,
    )
    from wits.games.pentago.sheet import read_positions
    from wits.models import Model

    boards, values = read_positions(sheet)
    chances = estimate_chances(Model.load(model or SHIPPED_MODEL), boards)
    predictions = likeliest(chances)
    result = {"accuracy": None, "predictions": predictions.tolist(), "chances": chances.tolist()}
    if score := score_predictions(predictions, values):
        show(result | asdict(score), as_json, str(score.confusion_table(str(score))))
    else:
        lines = (
            f"{board_text(board)} {value:2}"
            for board, value in zip(boards, predictions, strict=True)
        )
        show(result, as_json, "\n".join(lines))


@app.command()
def solve(
    cells: Annotated[
        str, typer.Argument(metavar="BOARD", help="36 of X, O and dots, row by row from the top.")
    ],
    as_json: AsJson = False,
) -> None:
    """Find the exact value of a position of 18 stones or more, and of each of its moves."""
    from wits.games.pentago.boards import PLAYERS, final_value, move_name, mover, parse_board
    from wits.games.pentago.solver import VALUE_NAMES, Solver

    board = parse_board(cells)
    player, value = PLAYERS[mover(board)], final_value(board)
    moves = Solver().move_values(board) if value is None else {}
    value = max(moves.values()) if value is None else value
    best = [move_name(move) for move, each in moves.items() if each == value]
    summary = f"The game is over: a {VALUE_NAMES[value]} for {player}"
    if moves:
        summary = (
            f"A {VALUE_NAMES[value]} for {player}, after {len(best)} of its {len(moves)} moves, "
            f"such as {best[0]}"
        )
    named = {move_name(move): each for move, each in moves.items()}
    show({"to_move": player, "value": value, "best": best, "moves": named}, as_json, summary)


@train.app.command("pentago")
def train_network(
    output: train.Output,
    rounds: Annotated[
        int, typer.Option(min=1, help="Of looking one move ahead, and learning.")
    ] = ValueSettings.rounds,
    label_sets: Annotated[
        int, typer.Option(min=1, max=10_000, help="Each has about 6,000 exact labels.")
    ] = ValueSettings.label_sets,
    validation_roots: Annotated[
        int, typer.Option(min=1, help="Positions of 18 stones to solve and hold out.")
    ] = ValueSettings.validation_roots,
    device: Annotated[str, typer.Option(help="Where torch computes, such as cuda.")] = "cpu",
    cache: CacheFolder = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn Pentago's values and moves. The defaults take about 25 minutes of one core."""
    from wits.models.saving import check_output, save_model

    check_output(output, "a network for pentago")
    with training_imports():
        from wits.games.pentago.train import train_value

    settings = ValueSettings(seed, label_sets, validation_roots, rounds=rounds, device=device)
    with progress_bars() as progress:
        model, score = train_value(settings, cache or system.cache_folder() / "reproduce", progress)
    save_model(model, output)
    summary = (
        f"Wrote {output}. It is right on {score.accuracy:.1%} of the held-out positions, where "
        f"always answering the commonest value scores {score.majority:.1%}"
    )
    show({"accuracy": score.accuracy, "majority": score.majority}, as_json, summary)
