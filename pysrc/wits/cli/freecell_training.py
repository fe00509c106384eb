"""Commands that train FreeCell's policy networks."""

from dataclasses import asdict
from typing import Annotated

import typer

from wits.cli.console import AsJson, CacheFolder, Seed, progress_bars, show
from wits.cli.freecell import MAX_DEALS, describe_totals
from wits.cli.train import Output
from wits.games.freecell.settings import (
    ComparisonSettings,
    Design,
    FitSettings,
    NetworkSettings,
    PolicySettings,
)
from wits.host import system
from wits.host.extras import training_imports

Deals = Annotated[int, typer.Option(min=10, max=MAX_DEALS, help="Solved without a policy.")]
HeldOutDeals = Annotated[int, typer.Option(min=10, max=10_000, help="Deals that give the scores.")]
Shown = Annotated[int, typer.Option(min=1, help="Positions shown to a network in one fitting.")]
NetworkDesign = Annotated[Design, typer.Option(help="The paper's has 33 layers of width 3.")]
Layers = Annotated[int, typer.Option(min=3, max=41, help="One, and two for each residual block.")]
Width = Annotated[int, typer.Option(min=1, max=8, help="The first layer's filters, in sixteens.")]
Batch = Annotated[int, typer.Option(min=1, max=8192, help="Positions in one step of learning.")]
LearningRate = Annotated[float, typer.Option(min=0, max=1, help="At its highest.")]
Device = Annotated[str, typer.Option(help="Where torch learns, such as cuda.")]


def train(
    output: Output,
    deals: Deals = PolicySettings.deals,
    guided_deals: Annotated[
        int, typer.Option(min=10, max=MAX_DEALS, help="Solved with it, in each later round.")
    ] = PolicySettings.guided_deals,
    rounds: Annotated[
        int, typer.Option(min=1, max=1000, help="Rounds of solving and fitting.")
    ] = PolicySettings.rounds,
    shown: Shown = FitSettings.shown,
    design: NetworkDesign = NetworkSettings.design,
    layers: Layers = NetworkSettings.layers,
    width: Width = NetworkSettings.width,
    attention: Annotated[bool, typer.Option("--attention", help="Add self-attention.")] = False,
    batch: Batch = FitSettings.batch,
    learning_rate: LearningRate = FitSettings.learning_rate,
    weight_decay: Annotated[
        float, typer.Option(min=0, max=1, help="Of AdamW.")
    ] = FitSettings.weight_decay,
    held_out_deals: HeldOutDeals = PolicySettings.held_out_deals,
    device: Device = FitSettings.device,
    cache: CacheFolder = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Learn FreeCell's moves from the solver, then from the solver that they guide.

    It resumes if stopped.
    """
    from wits.models.saving import check_output, save_model

    check_output(output, "a network for freecell")
    network = NetworkSettings(design, layers, width, attention)
    fit = FitSettings(shown, batch, learning_rate, weight_decay, device)
    settings = PolicySettings(seed, deals, guided_deals, rounds, held_out_deals, network, fit)
    with training_imports():
        from wits.games.freecell.train import train_policy

    with progress_bars() as progress:
        model, report = train_policy(settings, cache or system.cache_folder() / "train", progress)
    save_model(model, output)
    summary = (
        f"Wrote {output}. On {held_out_deals} held-out deals:\n"
        f"  its first choice is the solver's move {report.accuracy['top1']:.1%} of the time, and "
        f"one of its first four {report.accuracy['top4']:.1%}\n"
        f"  without it, {describe_totals(report.plain)}\n"
        f"  with it, {describe_totals(report.guided)}"
    )
    show(asdict(report), as_json, summary)


def compare(
    deals: Deals = ComparisonSettings.deals,
    shown: Shown = ComparisonSettings.fit.shown,
    design: NetworkDesign = ComparisonSettings.network.design,
    layers: Layers = ComparisonSettings.network.layers,
    width: Width = ComparisonSettings.network.width,
    batch: Batch = ComparisonSettings.fit.batch,
    learning_rate: LearningRate = ComparisonSettings.fit.learning_rate,
    held_out_deals: HeldOutDeals = ComparisonSettings.held_out_deals,
    device: Device = ComparisonSettings.fit.device,
    cache: CacheFolder = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Train a network with less data, with weight decay and with self-attention. It resumes."""
    network = NetworkSettings(design, layers, width)
    fit = FitSettings(shown, batch, learning_rate, device=device)
    settings = ComparisonSettings(deals, held_out_deals, network, fit)
    with training_imports():
        from wits.research.reproduce.freecell_variants import compare_variants

    root = cache or system.cache_folder() / "reproduce"
    with progress_bars() as progress:
        table = compare_variants(settings, root, seed, progress)
    show({table.key: table.rows}, as_json, str(table))
