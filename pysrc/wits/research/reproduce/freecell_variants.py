"""What less data does to a FreeCell policy, and the two remedies that Wake et al. propose."""

from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from wits.games.freecell.accuracy import measure_accuracy
from wits.games.freecell.board import HELD_OUT_DEALS, TRAINING_DEALS
from wits.games.freecell.examples import Examples, solve_for_examples
from wits.games.freecell.fit import fit_network, run_network
from wits.games.freecell.network import make_network
from wits.games.freecell.settings import ComparisonSettings
from wits.io.cache import Cache
from wits.io.jobs import Progress
from wits.io.table import Column, Table
from wits.models.devices import check_device

ACCURACY_COLUMNS = [
    Column("top1", "Top 1", ".3f"),
    Column("top4", "Top 4", ".3f"),
    Column("masked_top1", "Top 1, masked", ".3f"),
    Column("masked_top4", "Top 4, masked", ".3f"),
]


class Variant(NamedTuple):
    name: str
    share: float = 1
    weight_decay: float = 0
    attention: bool = False
    #: The paper's top-4 accuracy.
    paper: float | None = None


VARIANTS = [
    Variant("All the data", paper=0.831),
    Variant("64% of the data", share=0.64, paper=0.702),
    Variant("10% of the data", share=0.1),
    Variant("Weight decay", weight_decay=0.1),
    Variant("Self-attention", attention=True),
]


def compare_variants(
    settings: ComparisonSettings, root: Path, seed: int, progress: Progress
) -> Table:
    """Every variant is shown equally many positions, so one with less data sees more repeats."""
    check_device(settings.fit.device)
    cache = Cache(root, "freecell-variants", [asdict(settings), seed])

    def solved(name: str, deals: range) -> Examples:
        solve = partial(solve_for_examples, deals, None, progress, f"Solving the {name} deals")
        return Examples.replay(cache.arrays(name, solve))

    training = solved("training", TRAINING_DEALS[: settings.deals])
    held_out = solved("held-out", HELD_OUT_DEALS[: settings.held_out_deals])
    score = partial(score_variant, settings, training, held_out, seed, progress)
    rows = [cache.figures(f"variant-{i}", partial(score, each)) for i, each in enumerate(VARIANTS)]
    network = settings.network
    return Table(
        "freecell_variants",
        f"FreeCell: the {network.design} network of {network.layers} layers and width "
        f"{network.width}, after {settings.fit.shown:,} positions shown",
        [
            Column("variant", "Variant"),
            Column("positions", "Positions", ","),
            *ACCURACY_COLUMNS,
            Column("training_top1", "Top 1, in training", ".3f"),
            Column("paper", "Paper's top 4", ".3f"),
        ],
        rows,
    )


def score_variant(
    settings: ComparisonSettings,
    training: Examples,
    held_out: Examples,
    seed: int,
    progress: Progress,
    variant: Variant,
) -> dict[str, Any]:
    examples = training[: round(variant.share * len(training))]
    network = make_network(replace(settings.network, attention=variant.attention), seed)
    fit = replace(settings.fit, weight_decay=variant.weight_decay)
    fit_network(network, examples, fit, seed, variant.name, progress)
    policy = partial(run_network, network)
    return {
        "variant": variant.name,
        "positions": len(examples),
        **measure_accuracy(policy, held_out),
        "training_top1": measure_accuracy(policy, examples[: len(held_out)])["top1"],
        "paper": variant.paper,
    }
