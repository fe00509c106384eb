"""Training a ranker: get a log of battles, learn from it, and play again with what was learned.

sources.py gives the logs. How one is learned depends on what it holds: offline.py needs the
candidates that were passed over, and online.py and outcomes.py only those that were chosen.
"""

from collections.abc import Sequence
from dataclasses import asdict

import torch

from wits.battles import Scenario
from wits.io.jobs import Plot, Progress, silent
from wits.logs import Log
from wits.logs.features import score_decisions
from wits.logs.scenario import ScenarioSimulator
from wits.logs.simulator import AnyPlayer, Simulator
from wits.models import Model
from wits.models.export import with_card
from wits.native import seed_bits
from wits.ranking.dataset import Dataset, Fitted
from wits.ranking.examples import best_of_each
from wits.ranking.offline import learn_to_imitate, learn_to_win
from wits.ranking.online import OnlineLearner
from wits.ranking.outcomes import learn_outcomes
from wits.ranking.report import Report
from wits.ranking.settings import Labels, RankerSettings
from wits.ranking.sources import Recording, ScenarioSelfPlay, Simulation, Source

_STAGE = "Training"
_NO_EXPLORATION = (
    "the log holds no exploration; "
    "if a script made it, set recorder.exploration, or the model can only copy it"
)


def train_ranker(
    battles: Sequence[Scenario] | Simulator | Log,
    settings: RankerSettings,
    progress: Progress = silent,
    plot: Plot | None = None,
    teacher: AnyPlayer | None = None,
) -> tuple[Model, Report]:
    """Learns to win, or else to choose as `teacher` does. In a log, that is a name or "all".

    For anything but winning scenarios, start from `LOG_SETTINGS`.
    """
    source: Source
    if isinstance(battles, Log):
        source = Recording(battles, settings, teacher)
    elif not isinstance(battles, Sequence):
        source = Simulation(battles, settings, teacher)
    elif teacher:
        source = Simulation(ScenarioSimulator(battles[0]), settings, teacher)
    else:
        source = ScenarioSelfPlay(battles, settings)

    fitted = fit_ranker(source, progress, plot)
    model, log = fitted.export(), fitted.data.log
    can_only_copy = not (teacher or source.schema or log.decisions["explored"].any())
    report = Report(
        *source.count(log),
        _agreement(model, fitted.held_out) if fitted.held_out else None,
        source.test(model, progress),
        source.opponent,
        [*log.notes, _NO_EXPLORATION] if can_only_copy else log.notes,
    )
    card = report.figures()  # Not the notes, which may name files of this machine.
    if isinstance(source, ScenarioSelfPlay) and report.match:
        card = {"against_greedy": asdict(report.match)}
    return with_card(model, {"settings": asdict(settings), **card}), report


def fit_ranker(source: Source, progress: Progress = silent, plot: Plot | None = None) -> Fitted:
    """Plays and learns in turn."""
    settings = source.settings
    torch.set_num_threads(1)  # Battles run on every core instead, with results that do not vary.
    torch.manual_seed(seed_bits(settings.seed))
    recent: list[Log] = []
    latest, online = None, None

    for iteration in range(source.iterations):
        progress(_STAGE, iteration, source.iterations)
        recent = [*recent, source.play(latest, progress)][-settings.remembered_iterations :]
        data = Dataset.of(Log.join(recent), source.schema)
        if source.teacher:
            latest = learn_to_imitate(data, settings, progress)
        elif not isinstance(source, ScenarioSelfPlay):
            latest = learn_to_win(data, settings, progress)
        elif settings.labels == Labels.OUTCOME:
            latest = learn_outcomes(data, settings, source.random)
        else:
            online = online or OnlineLearner(data, settings)
            latest = online.learn(data, iteration)
            if plot:
                for curve, wins in source.win_rates(latest):
                    plot(curve, iteration + 1, wins)
    progress(_STAGE, source.iterations, source.iterations)
    assert latest, "there is at least one iteration"
    return latest


def _agreement(model: Model, held_out: Dataset) -> float:
    decisions = held_out.log.decisions
    scores = score_decisions(model, held_out.seen, decisions["count"])
    return float((best_of_each(scores, decisions["count"]) == decisions["choice"]).mean())
