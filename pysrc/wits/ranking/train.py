"""Training a ranker: play, label each chosen action with its advantage, learn, and play again."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from wits.battles import MatchResult, Scenario, play_match
from wits.errors import InputError
from wits.jobs import Plot, Progress, run_chunks, silent
from wits.models import Model
from wits.models.export import with_card
from wits.native import seed_bits
from wits.ranking.export import export_ranker
from wits.ranking.labels import advantages
from wits.ranking.leaves import LeafModel
from wits.ranking.network import RankerNetwork, Translator, Vocabulary, value_network
from wits.ranking.play import Arena, Log, play, win_rate

_BATTLES_PER_CHUNK = 250
_MIN_CHOICES = 20
_PLOTTED_BATTLES = 200


@dataclass(frozen=True)
class RankerSettings:
    seed: int = 0
    iterations: int = 20
    #: In each iteration; half are self-play and half are against random robots with higher stats.
    battles: int = 2000
    exploration: float = 0.15
    value_decay: float = 0.9
    advantage_decay: float = 0.7
    widths: tuple[int, int] = (64, 32)
    learning_rate: float = 2e-3
    #: How often an id is hidden from the network, so that it can judge ones that it has not seen.
    id_dropout: float = 0.1
    trees: int = 30
    tree_depth: int = 5
    #: The trees' share of the final score.
    tree_share: float = 0.15
    #: Battles of the first scenario against `greedy`, for the report.
    test_battles: int = 1000


def train_ranker(
    scenarios: Sequence[Scenario],
    settings: RankerSettings,
    progress: Progress = silent,
    plot: Plot | None = None,
) -> tuple[Model, MatchResult]:
    torch.set_num_threads(1)  # Battles run on every core instead, with results that do not vary.
    torch.manual_seed(seed_bits(settings.seed))
    random = np.random.default_rng(seed_bits(settings.seed))
    vocabulary = Vocabulary.of(scenarios)
    arenas = [
        Arena(scenario, Translator(scenario, vocabulary), robots)
        for scenario in scenarios
        for robots in (False, True)
    ]
    network, critic = RankerNetwork(vocabulary, settings.widths), value_network()
    optimizer = torch.optim.AdamW(network.parameters(), settings.learning_rate)
    critic_optimizer = torch.optim.AdamW(critic.parameters(), settings.learning_rate)
    schedules = [
        torch.optim.lr_scheduler.LinearLR(each, 1, 0.1, settings.iterations)
        for each in (optimizer, critic_optimizer)
    ]

    recent: list[Log] = []
    for iteration in range(settings.iterations):
        progress("Playing and learning", iteration, settings.iterations)
        exploration = settings.exploration if iteration else 1
        recent = [*recent[-1:], _play_all(arenas, network, settings.battles, exploration, random)]
        log = Log.join(recent)
        labels = _label(log, critic, critic_optimizer, settings, passes=1 if iteration else 4)
        _fit_network(network, optimizer, log, labels, settings.id_dropout)
        for schedule in schedules:
            schedule.step()
        if plot:
            for opponent in ("greedy", "scripted"):
                wins = win_rate(arenas[0], network, opponent, _PLOTTED_BATTLES)
                plot(f"Against {opponent}", iteration + 1, wins)
    progress("Playing and learning", settings.iterations, settings.iterations)

    progress("Growing trees", 0, 1)
    leaves = LeafModel.fit(log.seen, labels, settings.trees, settings.tree_depth, settings.seed)
    # The slope puts log-odds on the scale of advantages, which the network's scores are on.
    log_odds = leaves.log_odds(log.seen)
    slope = float(np.cov(log_odds, labels)[0, 1] / max(log_odds.var(), 1e-12))
    leaf_scale = slope * settings.tree_share / (1 - settings.tree_share)
    model = export_ranker(network, leaves, leaf_scale, vocabulary, scenarios[0])
    progress("Growing trees", 1, 1)

    result = play_match(
        scenarios[0], model, "greedy", settings.test_battles, settings.seed, progress
    )
    return with_card(
        model, {"settings": asdict(settings), "against_greedy": asdict(result)}
    ), result


def _play_all(
    arenas: Sequence[Arena],
    network: RankerNetwork,
    battles: int,
    exploration: float,
    random: np.random.Generator,
) -> Log:
    each = max(battles // len(arenas), 1)
    sizes = [min(each - first, _BATTLES_PER_CHUNK) for first in range(0, each, _BATTLES_PER_CHUNK)]
    chunks = [(arena, size, random.spawn(1)[0]) for arena in arenas for size in sizes]
    played = run_chunks(lambda c: play(c[0], network, c[1], exploration, c[2]), chunks)
    rewards = np.reshape([reward for _, reward in played], (len(arenas), -1))
    for arena, row in zip(arenas, rewards, strict=True):
        arena.rebalance(float(np.average(row, weights=sizes)))
    log = Log.join([log for log, _ in played])
    if len(log.reward) < _MIN_CHOICES:
        raise InputError(f"the battles held only {len(log.reward)} choices, too few to learn from")
    return log


def _regress(
    predict: Callable[[Tensor], Tensor], optimizer: torch.optim.Optimizer, targets: Tensor
) -> None:
    """One pass of least squares. `predict` takes the numbers of a batch's rows."""
    for rows in torch.randperm(len(targets)).split(min(max(len(targets) // 100, 32), 1024)):
        optimizer.zero_grad()
        torch.nn.functional.mse_loss(predict(rows), targets[rows]).backward()
        optimizer.step()


def _label(
    log: Log,
    critic: torch.nn.Module,
    optimizer: torch.optim.Optimizer,
    settings: RankerSettings,
    passes: int,
) -> NDArray[np.float32]:
    """Improves the value network on the log, and returns the advantages that it then implies."""
    inputs = torch.from_numpy(np.column_stack([log.seen.state, log.against_robots]))

    @torch.no_grad()
    def values() -> NDArray[np.float32]:
        return torch.cat([critic(rows) for rows in inputs.split(8192)]).numpy()

    for _ in range(passes):
        expected = values()
        returns = torch.from_numpy(expected + advantages(log, expected, settings.value_decay))
        _regress(lambda rows: critic(inputs[rows]), optimizer, returns)
    labels = advantages(log, values(), settings.advantage_decay)
    return labels / np.float32(max(labels.std(), 1e-6))


def _fit_network(
    network: RankerNetwork,
    optimizer: torch.optim.Optimizer,
    log: Log,
    labels: NDArray[np.float32],
    id_dropout: float,
) -> None:
    state, actor_ids, candidates, candidate_ids = map(torch.from_numpy, log.seen)

    def predict(rows: Tensor) -> Tensor:
        known = torch.rand(len(rows), 1) >= id_dropout
        context = network.context(state[rows], actor_ids[rows] * known)
        return network.score(context, candidates[rows], candidate_ids[rows] * known)

    _regress(predict, optimizer, torch.from_numpy(labels))
