"""Learning from a log: to choose as its players did, or to win."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from wits.battles.batch import Observation
from wits.io.jobs import Progress, silent
from wits.logs.features import Features
from wits.logs.log import Log, runs
from wits.logs.network import Blend, LogNetwork
from wits.native import seed_bits
from wits.ranking.examples import successors
from wits.ranking.labels import Critic

_BATCH = 256


@dataclass(frozen=True)
class Effort:
    #: Over the log.
    passes: int
    most_steps: int


@dataclass(frozen=True)
class LogSettings:
    seed: int = 0
    widths: tuple[int, int] = (64, 32)
    learning_rate: float = 4e-3
    #: How often the ids are hidden from a network, so that it can judge ones that it has not seen.
    id_dropout: float = 0.1
    imitation: Effort = Effort(40, 4000)
    habit: Effort = Effort(8, 800)
    advantage: Effort = Effort(4, 2000)
    critic_passes: int = 6
    #: The weight of the players' habits beside the advantages, in a log of 10,000 decisions. It
    #: falls with the square root of their number, as the error of the advantages does.
    caution: float = 0.15


class _Decisions:
    """A log as tensors, from which to score batches of whole decisions."""

    def __init__(self, log: Log, features: Features) -> None:
        self.seen = features.encode(log)
        self.choices = torch.from_numpy(log.decisions["choice"].copy())
        self._firsts, self._counts = log.first_rows(), log.decisions["count"]

    def __len__(self) -> int:
        return len(self.choices)

    def score(
        self, network: LogNetwork, batch: Tensor, id_dropout: float = 0, padding: float = -torch.inf
    ) -> Tensor:
        """A row for each decision, and a column for each of its candidates."""
        state, actor_ids, candidates, candidate_ids = map(torch.from_numpy, self.seen)
        counts = self._counts[batch.numpy()]
        rows = torch.from_numpy(runs(self._firsts[batch.numpy()], counts))
        owners = torch.from_numpy(np.repeat(np.arange(len(counts)), counts))
        context = network.state(state[batch], _hide(actor_ids[batch], id_dropout))
        ids = _hide(candidate_ids.index_select(0, rows), id_dropout)
        scores = network.score(
            context.index_select(0, owners), candidates.index_select(0, rows), ids
        )
        is_candidate = torch.from_numpy(np.arange(counts.max()) < counts[:, None])
        return torch.full(is_candidate.shape, float(padding)).masked_scatter(is_candidate, scores)


def _hide(ids: Tensor, share: float) -> Tensor:
    return ids * (torch.rand(ids.shape) >= share) if share else ids


def learn_to_imitate(
    log: Log, features: Features, settings: LogSettings, progress: Progress = silent
) -> nn.Module:
    """Gives a network whose scores are the log-odds that the log's players take each candidate."""
    _seed(settings)
    decisions = _Decisions(log, features)
    network = LogNetwork(features, decisions.seen, settings.widths)
    _fit_choices(network, decisions, settings, settings.imitation, "Imitating", progress)
    return network


def learn_to_win(
    log: Log, features: Features, settings: LogSettings, progress: Progress = silent
) -> nn.Module:
    """Gives a network that scores a candidate by its advantage, plus a little for being usual.

    A log says nothing of moves that were never tried, and little of rare ones. The second term
    keeps to what the players did until the evidence against it is strong.
    """
    _seed(settings)
    decisions = _Decisions(log, features)
    habit, advantage = (LogNetwork(features, decisions.seen, settings.widths) for _ in range(2))
    _fit_choices(habit, decisions, settings, settings.habit, "Learning what is usual", progress)
    labels = torch.from_numpy(_label(log, decisions.seen, settings))

    # Only the chosen candidate's lead over the usual one is fitted. Its features also tell how the
    # battle stands, and a plain regression would credit the choice with that.
    def loss(batch: Tensor) -> Tensor:
        with torch.no_grad():
            usual = decisions.score(habit, batch).softmax(dim=1)
        scores = decisions.score(advantage, batch, settings.id_dropout, padding=0)
        taken = scores.gather(1, decisions.choices[batch, None]).squeeze(1)
        return nn.functional.mse_loss(taken - (usual * scores).sum(dim=1), labels[batch])

    _descend(
        advantage, loss, len(labels), settings.advantage, settings, "Learning what wins", progress
    )
    return Blend({advantage: 1.0, habit: settings.caution * (10_000 / len(labels)) ** 0.5})


def _seed(settings: LogSettings) -> None:
    torch.set_num_threads(1)  # The result then does not vary with the machine's cores.
    torch.manual_seed(seed_bits(settings.seed))


def _label(log: Log, seen: Observation, settings: LogSettings) -> NDArray[np.float32]:
    """Each choice's advantage. The critic also sees what was on offer, and who was playing."""
    decisions, deciders = log.decisions, log.deciders()
    usual = np.add.reduceat(seen.candidates, log.first_rows()) / decisions["count"][:, None]
    most = np.maximum.reduceat(seen.candidates, log.first_rows())
    players = [" ".join(team.player for team in ending.teams) for ending in log.endings]
    line_ups = np.unique(players, return_inverse=True)[1][decisions["battle"]]
    teams = int(decisions["team"].max()) + 1
    kinds = [line_ups * teams + decisions["team"], *seen.actor_ids.T]
    states = np.column_stack([seen.state, usual, most, *map(_one_hot, kinds)]).astype(np.float32)
    outcomes = np.array([team.outcome for team in deciders])
    reward = ((outcomes - outcomes.mean()) / outcomes.std()).astype(np.float32)
    successor = successors(decisions["battle"] * teams + decisions["team"])
    return Critic(states).label(states, successor, reward, settings.critic_passes)


def _one_hot(codes: NDArray[np.int64], most: int = 32) -> NDArray[np.bool_]:
    """A column for each of the commonest codes."""
    values, counts = np.unique(codes, return_counts=True)
    return np.asarray(codes[:, None] == values[np.argsort(-counts, kind="stable")[:most]])


def _fit_choices(
    network: LogNetwork,
    decisions: _Decisions,
    settings: LogSettings,
    effort: Effort,
    stage: str,
    progress: Progress,
) -> None:
    def loss(batch: Tensor) -> Tensor:
        scores = decisions.score(network, batch, settings.id_dropout)
        return nn.functional.cross_entropy(scores, decisions.choices[batch])

    _descend(network, loss, len(decisions), effort, settings, stage, progress)


def _descend(
    network: nn.Module,
    loss: Callable[[Tensor], Tensor],
    rows: int,
    effort: Effort,
    settings: LogSettings,
    stage: str,
    progress: Progress,
) -> None:
    """`loss` takes the numbers of a batch's rows. The rate falls to 0, which averages out noise."""
    steps = min(max(effort.passes * rows // _BATCH, effort.most_steps // 20), effort.most_steps)
    optimizer = torch.optim.AdamW(network.parameters(), settings.learning_rate, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, steps)
    for step in range(steps):
        if step % 100 == 0:
            progress(stage, step, steps)
        optimizer.zero_grad()
        loss(torch.randint(rows, [_BATCH])).backward()
        optimizer.step()
        schedule.step()
    progress(stage, steps, steps)
