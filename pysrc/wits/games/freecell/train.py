"""Training the policy: solve deals, learn their moves, then solve more with its help and repeat."""

from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import torch
from torch import nn

from wits.errors import WitsError
from wits.games.freecell.accuracy import measure_accuracy, random_accuracy
from wits.games.freecell.board import HELD_OUT_DEALS, TRAINING_DEALS
from wits.games.freecell.examples import Examples, solve_for_examples
from wits.games.freecell.fit import export_policy, fit_network
from wits.games.freecell.network import make_network
from wits.games.freecell.settings import PolicySettings
from wits.games.freecell.solver import solve_deals, summarize
from wits.io.cache import Arrays, Cache
from wits.io.jobs import Progress
from wits.models import Model
from wits.models.devices import check_device
from wits.models.export import with_card


@dataclass(frozen=True)
class PolicyReport:
    """On deals that the policy was not trained on."""

    #: At the moves of the solver without a policy, and what a random legal move scores there.
    accuracy: dict[str, float]
    random: dict[str, float]
    #: How the solver does without the policy, and with it.
    plain: dict[str, float]
    guided: dict[str, float]


def train_policy(
    settings: PolicySettings, cache_root: Path, progress: Progress
) -> tuple[Model, PolicyReport]:
    """Goes on from the last step that it finished with these settings."""
    check_device(settings.fit.device)
    cache = open_cache(settings, cache_root)
    network, policy, unused = make_network(settings.network, settings.seed), None, TRAINING_DEALS
    for number in range(1, settings.rounds + 1):
        count = settings.guided_deals if policy else settings.deals
        deals, unused = unused[:count], unused[count:]
        solve = partial(solve_for_examples, deals, policy, progress, f"Solving, round {number}")
        examples = Examples.replay(cache.arrays(f"solutions-{number}", solve))
        fit = partial(_fit_round, network, examples, settings, number, progress)
        weights = cache.arrays(f"weights-{number}", fit)
        network.load_state_dict({name: torch.from_numpy(each) for name, each in weights.items()})
        policy = export_policy(network, examples)
    assert policy
    report = _test(policy, HELD_OUT_DEALS[: settings.held_out_deals], progress)
    return with_card(policy, {"settings": asdict(settings), **asdict(report)}), report


def open_cache(settings: PolicySettings, root: Path) -> Cache:
    """More rounds, or another device, go on from the same steps."""
    shared = replace(settings, rounds=0, held_out_deals=0, fit=replace(settings.fit, device=""))
    return Cache(root, "freecell", asdict(shared))


def _fit_round(
    network: nn.Module,
    examples: Examples,
    settings: PolicySettings,
    number: int,
    progress: Progress,
) -> Arrays:
    """A later round only adjusts the network, so it is half as long and half as bold."""
    fit, stage = settings.fit, f"Learning, round {number}"
    if not len(examples):
        raise WitsError("the policy led to no solution; show it more positions")
    if number > 1:
        fit = replace(fit, shown=fit.shown // 2, learning_rate=fit.learning_rate / 2)
    fit_network(network, examples, fit, settings.seed + number, stage, progress)
    return {name: each.cpu().numpy() for name, each in network.state_dict().items()}


def _test(policy: Model, deals: range, progress: Progress) -> PolicyReport:
    plain = solve_deals(deals, None, progress, "Testing without the policy")
    guided = solve_deals(deals, policy, progress, "Testing with the policy")
    examples = Examples.of(deals, plain)
    accuracy = measure_accuracy(policy, examples)
    return PolicyReport(accuracy, random_accuracy(examples), summarize(plain), summarize(guided))
