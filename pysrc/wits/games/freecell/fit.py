"""Fitting a network to examples, and turning it into a model."""

from collections.abc import Iterator

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.utils.flop_counter import FlopCounterMode

from wits.games.freecell.examples import Examples
from wits.games.freecell.settings import FitSettings
from wits.io.jobs import Progress
from wits.models import Model
from wits.models.export import check_agreement, finish_model
from wits.models.tracing import trace_network
from wits.native import lib, seed_bits, text

#: What ONNX Runtime gets through in the 50 ns of a work unit, on one position at a time.
_OPERATIONS_PER_UNIT = 1000


def _batches(count: int, size: int, random: np.random.Generator) -> Iterator[NDArray[np.int64]]:
    while True:
        yield from np.array_split(random.permutation(count), max(count // size, 1))


def fit_network(
    network: nn.Module,
    examples: Examples,
    settings: FitSettings,
    seed: int,
    stage: str,
    progress: Progress,
) -> None:
    """Illegal moves are not masked, as in the paper, so the network must learn the rules too."""
    device, steps = torch.device(settings.device), max(settings.shown // settings.batch, 1)
    torch.set_num_threads(1)  # Sums split across threads would depend on their number.
    torch.manual_seed(seed_bits(seed))
    network.to(device).train()
    optimizer = torch.optim.AdamW(
        network.parameters(),
        settings.learning_rate,
        betas=(0.9, 0.98),
        weight_decay=settings.weight_decay,
        fused=True,
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(30 * (step + 1) / steps, 1.5 * (1 - step / steps), 1)
    )
    batches = _batches(len(examples), settings.batch, np.random.default_rng(seed_bits(seed)))
    for step in range(steps):
        batch = examples[next(batches)]
        with torch.autocast("cuda", torch.bfloat16, enabled=device.type == "cuda"):
            logits = network(torch.from_numpy(batch.observations()).to(device))
        moves = torch.from_numpy(batch.moves).to(device).long()
        optimizer.zero_grad()
        nn.functional.cross_entropy(logits.float(), moves).backward()
        optimizer.step()
        schedule.step()
        progress(stage, step + 1, steps)
    network.eval()


def run_network(network: nn.Module, observations: NDArray[np.float32]) -> NDArray[np.float32]:
    device = next(network.parameters()).device
    with torch.no_grad():
        return np.asarray(network(torch.from_numpy(observations).to(device)).cpu())


def export_policy(network: nn.Module, examples: Examples) -> Model:
    """The model must agree with the network on the first of `examples`."""
    observations, rules = examples[:64].observations(), lib.wits_freecell_rules()
    with FlopCounterMode(display=False) as counter:
        trained = run_network(network.cpu().eval(), observations)
    work = max(counter.get_total_flops() // len(observations) // _OPERATIONS_PER_UNIT, 1)
    inputs = {"observation": observations}
    graph = trace_network(network, inputs, {"observation": "positions"}, ["policy"])
    lists = {"game": [text(rules.name)], "work": [str(work)]}
    model = finish_model(graph, "policy", text(rules.schema), lists)
    check_agreement(model.run(inputs)["policy"], trained)
    return model
