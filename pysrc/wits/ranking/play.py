"""Playing a scenario's battles with the network, and logging the actions that it chose."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wits.battles import Scenario
from wits.battles.batch import BattleBatch, Observation, rewards
from wits.battles.players import Seat
from wits.errors import InputError
from wits.io.jobs import run_chunks
from wits.ranking.examples import Vocabulary, chosen, stack, successors
from wits.ranking.network import RankerNetwork

BATTLES_PER_CHUNK = 250
_MIN_CHOICES = 20


def vocabulary_of(scenarios: Sequence[Scenario]) -> Vocabulary:
    return Vocabulary(
        list(dict.fromkeys(name for each in scenarios for name in each.skill_ids)),
        list(dict.fromkeys(name for each in scenarios for name in each.unit_ids)),
    )


def training_seeds(count: int, random: np.random.Generator) -> NDArray[np.int64]:
    """Users' seeds are small numbers, so seeds this large keep training apart from their tests."""
    return random.integers(2**62, 2**63, count)


class Arena:
    """A scenario and an opponent, with a handicap that keeps their battles close.

    Nothing can be learned from battles that are always won or always lost.
    """

    def __init__(self, scenario: Scenario, vocabulary: Vocabulary, robots: bool) -> None:
        self.scenario = scenario
        #: The second team is played at random, or else by the network too.
        self.robots = robots
        #: Multiplies the second team's stats.
        self.handicap = 1.0
        self._skills, self._units = (
            np.array([0] + [known.index(name) + 1 for name in own])
            for own, known in (
                (scenario.skill_ids, vocabulary.skills),
                (scenario.unit_ids, vocabulary.units),
            )
        )

    def observe(self, batch: BattleBatch) -> Observation:
        """With the vocabulary's numbers for ids, instead of the scenario's."""
        seen = batch.observe()
        actor, candidate = seen.actor_ids, seen.candidate_ids
        actor[:, 0], actor[:, 1:] = self._units[actor[:, 0]], self._skills[actor[:, 1:]]
        candidate[:, 0] = self._skills[candidate[:, 0]]
        candidate[:, 1] = self._units[candidate[:, 1]]
        return seen

    def rebalance(self, mean_reward: float) -> None:
        """Moves the handicap against the first team's mean reward, from -2 to 2."""
        self.handicap = float(np.clip(self.handicap * (1 + 0.08 * mean_reward), 0.05, 20))


#: What a log holds of each choice, beside what was seen.
CHOICE = np.dtype(
    [
        ("arena", np.int32),
        # The row of the same team's next choice, or -1 for its last.
        ("successor", np.int64),
        # What the team came away with: 1, 0 or -1 for the result, plus its margin in shares of HP.
        ("reward", np.float32),
        # How many the battle took.
        ("rounds", np.int32),
        # The share of its HP that the enemy lost from this choice to the team's next.
        ("enemy_loss", np.float32),
    ]
)


@dataclass(frozen=True)
class Log:
    """A row for each choice, with the chosen candidate only. A team's rows are in order of time."""

    examples: Observation
    choices: NDArray[Any]

    @classmethod
    def join(cls, logs: Sequence[Self]) -> Self:
        sizes = [len(log.choices) for log in logs]
        choices = np.concatenate([log.choices for log in logs])
        firsts = np.repeat(np.cumsum(sizes) - sizes, sizes)
        choices["successor"] += np.where(choices["successor"] < 0, 0, firsts)
        return cls(stack([log.examples for log in logs]), choices)


def win_rate(arena: Arena, network: RankerNetwork, opponent: str, battles: int) -> float:
    """Of the network's best choices, with no handicap, on the seeds from 0."""
    batch = BattleBatch(arena.scenario, range(battles), (None, opponent))
    while len(batch.waiting):
        batch.act(network.choose(arena.observe(batch), batch.candidate_counts()))
    return float((batch.progress["winner"] == 0).mean())


def play(
    arena: Arena,
    seeds: NDArray[np.int64],
    network: RankerNetwork | None = None,
    exploration: float = 0,
) -> tuple[Log, float]:
    """Plays as `random` does with the chance `exploration`, or always if there is no network.

    Returns the battles' log, and the first team's mean reward.
    """
    players = None, "random" if arena.robots else None
    batch = BattleBatch(arena.scenario, seeds.tolist(), players, (1, arena.handicap))
    explorer, random = Seat("random", arena.scenario), np.random.default_rng(seeds)
    examples, sides, shares = [], [np.zeros(0, np.int64)], [np.zeros(0, np.float32)]
    while len(batch.waiting):
        seen, counts = arena.observe(batch), batch.candidate_counts()
        choices = batch.suggest(explorer)
        if network:
            explores = random.random(len(counts)) < exploration
            choices = np.where(explores, choices, network.choose(seen, counts))
        examples.append(chosen(seen, counts, choices))
        teams = batch.progress["team"][batch.waiting]
        sides.append(2 * batch.waiting + teams)
        shares.append(batch.progress["hp_share"][batch.waiting, 1 - teams])
        batch.act(choices)
    examples.append(batch.observe())  # It has no rows by now, but gives an empty log its shape.

    reward, hp = rewards(batch.progress), batch.progress["hp_share"]
    side, enemy_hp = np.concatenate(sides), np.concatenate(shares)
    battle, team = np.divmod(side, 2)
    rows = np.zeros(len(side), CHOICE)
    rows["successor"] = after = successors(side)
    rows["reward"] = np.where(team, -reward[battle], reward[battle])
    rows["rounds"] = batch.progress["round"][battle]
    rows["enemy_loss"] = enemy_hp - np.where(after < 0, hp[battle, 1 - team], enemy_hp[after])
    return Log(stack(examples), rows), float(reward.mean())


def play_all(
    arenas: Sequence[Arena],
    battles: int,
    network: RankerNetwork | None,
    exploration: float,
    random: np.random.Generator,
) -> Log:
    """Shares the battles among the arenas, plays them on every core, and rebalances each arena."""
    each = max(battles // len(arenas), 1)
    sizes = [min(each - first, BATTLES_PER_CHUNK) for first in range(0, each, BATTLES_PER_CHUNK)]
    chunks = [(arena, training_seeds(size, random)) for arena in arenas for size in sizes]
    played = run_chunks(lambda chunk: play(*chunk, network, exploration), chunks)
    for index, (log, _) in enumerate(played):
        log.choices["arena"] = index // len(sizes)
    means = np.reshape([reward for _, reward in played], (len(arenas), -1))
    for arena, row in zip(arenas, means, strict=True):
        arena.rebalance(float(np.average(row, weights=sizes)))
    log = Log.join([log for log, _ in played])
    if len(log.choices) < _MIN_CHOICES:
        raise InputError(f"the battles held only {len(log.choices)} choices, too few to learn from")
    return log
