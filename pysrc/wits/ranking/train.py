"""Training a ranker on scenarios: play, label each chosen action, learn, and play again."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
import torch
from numpy.typing import NDArray

from wits.battles import MatchResult, Scenario, play_match
from wits.errors import InputError
from wits.io.jobs import Plot, Progress, silent
from wits.models import Model
from wits.models.export import with_card
from wits.native import seed_bits
from wits.ranking.export import export_ranker
from wits.ranking.gld import Fitter
from wits.ranking.labels import Critic, sum_ahead
from wits.ranking.network import RankerNetwork, descend
from wits.ranking.outcomes import outcome_examples, up_sample
from wits.ranking.play import Arena, Log, play_all, vocabulary_of, win_rate
from wits.ranking.settings import Labels, RankerSettings

_PLOTTED_BATTLES = 200
#: The reinforcement learner's discount for each choice, and its reward for all the enemy's HP.
_DISCOUNT, _HP_REWARD = 0.9, 10


def train_ranker(
    scenarios: Sequence[Scenario],
    settings: RankerSettings,
    progress: Progress = silent,
    plot: Plot | None = None,
) -> tuple[Model, MatchResult]:
    """Returns the model, and how it did against `greedy` in the first scenario."""
    fitter = gather_examples(scenarios, settings, progress, plot)
    progress("Fitting the model", 0, 1)
    model = export_ranker(fitter.fit(), fitter.examples, fitter.vocabulary, scenarios[0].schema)
    progress("Fitting the model", 1, 1)
    result = play_match(
        scenarios[0], model, "greedy", settings.test_battles, settings.seed, progress
    )
    card = {"settings": asdict(settings), "against_greedy": asdict(result)}
    return with_card(model, card), result


def gather_examples(
    scenarios: Sequence[Scenario],
    settings: RankerSettings,
    progress: Progress = silent,
    plot: Plot | None = None,
) -> Fitter:
    """Plays all the battles of a training, and returns what fits a model to their labels."""
    if len({scenario.has_map for scenario in scenarios}) > 1:
        raise InputError("a ranker is for battles on a map or for those without; give one kind")
    torch.set_num_threads(1)  # Battles run on every core instead, with results that do not vary.
    torch.manual_seed(seed_bits(settings.seed))
    random = np.random.default_rng(seed_bits(settings.seed))
    if settings.labels != Labels.OUTCOME:
        return _learn_by_playing(scenarios, settings, random, progress, plot)
    vocabulary, battles = vocabulary_of(scenarios), settings.iterations * settings.battles
    logged = outcome_examples(scenarios, vocabulary, battles, random, progress)
    examples, labels = up_sample(*logged, settings.positive_share, random)
    return Fitter(examples, labels, vocabulary, settings.model, settings.seed)


def _learn_by_playing(
    scenarios: Sequence[Scenario],
    settings: RankerSettings,
    random: np.random.Generator,
    progress: Progress,
    plot: Plot | None,
) -> Fitter:
    stage, model, vocabulary = "Playing and learning", settings.model, vocabulary_of(scenarios)
    arenas = [Arena(each, vocabulary, robots) for each in scenarios for robots in (False, True)]
    progress(stage, 0, settings.iterations)
    log = latest = play_all(arenas, settings.battles, None, 1, random)

    network = RankerNetwork(log.examples, vocabulary, model.widths, model.scaling)
    optimizer = torch.optim.AdamW(network.parameters(), model.learning_rate, fused=True)
    critic = Critic(_critic_inputs(log, len(arenas)), model.learning_rate)
    half_life = settings.patience * float(log.choices["rounds"].mean())

    for iteration in range(settings.iterations):
        if iteration:
            earlier = latest
            latest = play_all(arenas, settings.battles, network, settings.exploration, random)
            log = Log.join([earlier, latest])
        for group in optimizer.param_groups + critic.optimizer.param_groups:
            group["lr"] = model.learning_rate * (1 - 0.9 * iteration / settings.iterations)
        if settings.labels == Labels.ENEMY_HP:
            labels = _sarsa_targets(log, network, settings.advantage_decay)
        else:
            labels = critic.label(
                _critic_inputs(log, len(arenas)),
                log.choices["successor"],
                log.choices["reward"] * np.exp2(-log.choices["rounds"] / half_life, dtype="f"),
                1 if iteration else 4,
                settings.value_decay,
                settings.advantage_decay,
            )
        descend(network.predictor(log.examples, model.id_dropout), optimizer, labels)
        if plot:
            for opponent in ("greedy", "scripted"):
                wins = win_rate(arenas[0], network, opponent, _PLOTTED_BATTLES)
                plot(f"Against {opponent}", iteration + 1, wins)
        progress(stage, iteration + 1, settings.iterations)
    return Fitter(log.examples, labels, vocabulary, model, settings.seed, network)


def _critic_inputs(log: Log, arenas: int) -> NDArray[np.float32]:
    """A state's value depends on who the opponent is, which the ranker is not told."""
    return np.hstack([log.examples.state, np.eye(arenas, dtype=np.float32)[log.choices["arena"]]])


def _sarsa_targets(log: Log, network: RankerNetwork, decay: float) -> NDArray[np.float32]:
    """SARSA(λ)'s: the discounted HP that the enemy loses after each action."""
    expected, after = network.predict(log.examples), log.choices["successor"]
    ahead = np.where(after < 0, 0, _DISCOUNT * expected[after])
    surprises = _HP_REWARD * log.choices["enemy_loss"] + ahead - expected
    return expected + sum_ahead(surprises, after, _DISCOUNT * decay)
