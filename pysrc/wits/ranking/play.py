"""Playing battles with the network, and logging the actions that it chose."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray

from wits.battles import Scenario
from wits.battles.batch import BattleBatch, Observation
from wits.ranking.network import RankerNetwork, Translator


@dataclass
class Arena:
    """A scenario and an opponent, with a handicap that keeps their battles close.

    Nothing can be learned from battles that are always won or always lost.
    """

    scenario: Scenario
    translator: Translator
    #: The second team is played at random, or else by the network too.
    robots: bool
    #: Multiplies the second team's stats.
    handicap: float = 1.0

    def rebalance(self, mean_reward: float) -> None:
        """Moves the handicap against the first team's mean reward, from -2 to 2."""
        self.handicap = float(np.clip(self.handicap * (1 + 0.08 * mean_reward), 0.05, 20))


@dataclass(frozen=True)
class Log:
    """A row for each choice, with the chosen candidate only. A team's rows are in order of time."""

    seen: Observation
    against_robots: NDArray[np.float32]
    #: The row of the same team's next choice, or -1 for its last.
    successor: NDArray[np.int64]
    #: What the team came away with: 1, 0 or -1 for the result, plus its margin in shares of HP.
    reward: NDArray[np.float32]

    @classmethod
    def join(cls, logs: Sequence[Self]) -> Self:
        firsts = np.cumsum([0] + [len(log.reward) for log in logs[:-1]])
        return cls(
            _stack([log.seen for log in logs]),
            np.concatenate([log.against_robots for log in logs]),
            np.concatenate(
                [
                    np.where(log.successor < 0, -1, log.successor + first)
                    for log, first in zip(logs, firsts, strict=True)
                ]
            ),
            np.concatenate([log.reward for log in logs]),
        )


def _stack(observations: Sequence[Observation]) -> Observation:
    return Observation(*(np.concatenate(parts) for parts in zip(*observations, strict=True)))


def _best_of_each(scores: NDArray[Any], counts: NDArray[Any]) -> NDArray[np.int64]:
    """The place of the first highest score within each battle's run of scores."""
    table = np.full((len(counts), counts.max()), -np.inf, np.float32)
    table[np.arange(counts.max()) < counts[:, None]] = scores
    return np.asarray(table.argmax(axis=1))


@torch.no_grad()
def _choose(network: RankerNetwork, seen: Observation, counts: NDArray[Any]) -> NDArray[np.int64]:
    state, actor_ids, candidates, candidate_ids = map(torch.from_numpy, seen)
    context = network.context(state, actor_ids).repeat_interleave(torch.from_numpy(counts), dim=0)
    return _best_of_each(network.score(context, candidates, candidate_ids).numpy(), counts)


def win_rate(arena: Arena, network: RankerNetwork, opponent: str, battles: int) -> float:
    """Of the network's best choices, with no handicap, on the seeds from 0."""
    batch = BattleBatch(arena.scenario, range(battles), (None, opponent))
    while len(batch.waiting):
        seen = arena.translator.translate(batch.observe())
        batch.act(_choose(network, seen, batch.candidate_counts()))
    return float((batch.progress["winner"] == 0).mean())


def play(
    arena: Arena,
    network: RankerNetwork,
    battles: int,
    exploration: float,
    random: np.random.Generator,
) -> tuple[Log, float]:
    """Plays battles, choosing at random with the chance `exploration`.

    Returns their log, and the first team's mean reward.
    """
    # Users' seeds are small numbers, so seeds this large keep training apart from their tests.
    seeds = random.integers(2**62, 2**63, battles).tolist()
    players = None, "random" if arena.robots else None
    batch = BattleBatch(arena.scenario, seeds, players, (1, arena.handicap))
    chosen, sides = [], [np.zeros(0, np.int64)]
    while len(batch.waiting):
        seen, counts = arena.translator.translate(batch.observe()), batch.candidate_counts()
        choices = random.integers(counts)
        if exploration < 1:
            explores = random.random(len(counts)) < exploration
            choices = np.where(explores, choices, _choose(network, seen, counts))
        rows = np.cumsum(counts) - counts + choices
        chosen.append(
            Observation(seen.state, seen.actor_ids, seen.candidates[rows], seen.candidate_ids[rows])
        )
        sides.append(2 * batch.waiting + batch.progress["team"][batch.waiting])
        batch.act(choices)

    chosen.append(batch.observe())  # It has no rows by now, but gives even an empty log its shape.
    winner, hp = batch.progress["winner"], batch.progress["hp_share"]
    rewards = (hp[:, 0] - hp[:, 1] + (winner == 0) - (winner == 1)).astype(np.float32)
    side = np.concatenate(sides)
    order = np.argsort(side, kind="stable")
    successor = np.full(len(side), -1)
    continues = side[order[:-1]] == side[order[1:]]
    successor[order[:-1][continues]] = order[1:][continues]
    reward = np.where(side % 2, -rewards[side // 2], rewards[side // 2])
    against_robots = np.full(len(side), arena.robots, np.float32)
    return Log(_stack(chosen), against_robots, successor, reward), float(rewards.mean())
