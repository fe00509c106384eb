"""Training rankers on logs: ones that a game wrote, or ones that are played for the purpose."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np

from wits.battles import MatchResult, Scenario
from wits.io.jobs import Progress, silent
from wits.logs.features import KIND, SCHEMA, Features, Layout, score_decisions
from wits.logs.games import Chooser, Contestant, Detail, Fixture, Game, result_of, series
from wits.logs.learning import LogSettings, learn_to_imitate, learn_to_win
from wits.logs.lessons import check_lessons, lessons_of
from wits.logs.log import Log
from wits.logs.network import export_network
from wits.logs.simulation import ScenarioGame
from wits.models import Model
from wits.models.export import with_card
from wits.native import seed_bits
from wits.ranking.examples import best_of_each

_EXPLORATION = 0.15
_REMEMBERED_ITERATIONS = 3
_MOST_TEST_BATTLES = 1000
_MOST_TEST_DECISIONS = 5000
#: A scenario is played in batches of this many battles, until its log would fill memory.
_BATCH = 100
_MOST_CANDIDATES = 2_000_000


@dataclass(frozen=True)
class Report:
    #: That the model learned from.
    battles: int
    decisions: int
    #: For an imitation, how often it takes the same candidate, in battles that it has not seen.
    agreement: float | None = None
    #: On fresh seeds, against the scene's script or the player that it imitates.
    match: MatchResult | None = None
    notes: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        facts = {"trained_battles": self.battles, "decisions": self.decisions, "notes": self.notes}
        agreement = {} if self.agreement is None else {"agreement": self.agreement}
        return facts | agreement | (asdict(self.match) if self.match else {})

    def __str__(self) -> str:
        lines = [f"from {self.decisions} decisions of {self.battles} battles."]
        if self.agreement is not None:
            lines.append(f"It makes the same choice in {self.agreement:.1%} of held-out decisions.")
        if self.match:
            rival = "the script" if self.agreement is None else "its teacher"
            lines.append(f"Against {rival}: {self.match}")
        return "\n".join(lines + self.notes)


def train_to_win(
    log: Log, settings: LogSettings, progress: Progress = silent
) -> tuple[Model, Report]:
    check_lessons(log, to_win=True)
    features, notes = Features.of(log), log.notes
    network = learn_to_win(log, features, settings, progress)
    model = export_network(network, features, log, KIND, SCHEMA, {"features": [features.to_json()]})
    if not log.decisions["explored"].any():
        advice = "if a script made it, set recorder.exploration, or the model can only copy it"
        notes = [*notes, f"the log holds no exploration; {advice}"]
    return _finish(model, Report(len(log.endings), len(log.decisions), notes=notes), settings)


def train_to_imitate(
    log: Log, player: str, settings: LogSettings, progress: Progress = silent
) -> tuple[Model, Report]:
    """`player` is one that the log names, or "all"."""
    lessons = lessons_of(log, player)
    features = Features.of(lessons)
    lists = {"features": [features.to_json()]}
    return _finish(
        *_imitate(lessons, features, (KIND, SCHEMA, lists), settings, progress), settings
    )


def train_by_play(
    game: Game, iterations: int, battles: int, settings: LogSettings, progress: Progress = silent
) -> tuple[Model, Report]:
    """Plays, trains, and plays again. The game's script plays the first iteration against itself;
    after that the model plays half of the battles against the script, and half against itself."""
    script = latest = Contestant("scripted")
    recent: list[Log] = []
    for iteration in range(iterations):

        def advance(stage: str, done: int, total: int, number: int = iteration + 1) -> None:
            progress(f"{number} of {iterations}: {stage}", done, total)

        pairs = (latest, script), (latest, latest), (script, latest), (latest, latest)
        seeds = enumerate(_training_seeds(settings.seed, iteration, battles))
        fixtures = [Fixture(seed, *pairs[number % len(pairs)]) for number, seed in seeds]
        played = game.play(fixtures, Detail.FEATURES, _EXPLORATION, "Playing", advance)
        recent = [*recent, replace(played, notes=[])][-_REMEMBERED_ITERATIONS:]
        model, report = train_to_win(Log.join(recent), settings, advance)
        latest = Contestant(model)
    report = replace(report, match=_test(game, model, "scripted", battles, settings, progress))
    return _finish(model, report, settings, iterations=iterations, battles=battles)


def imitate_scene(
    game: Game, battles: int, settings: LogSettings, progress: Progress = silent
) -> tuple[Model, Report]:
    """Imitates the scene's own script."""
    log = _demonstrate(game, "scripted", 0, battles, settings, progress)
    model, report = train_to_imitate(log, "all", settings, progress)
    match = _test(game, model, "scripted", battles, settings, progress)
    return _finish(model, replace(report, match=match), settings)


def imitate_policy(
    scenario: Scenario,
    teacher: Chooser,
    battles: int,
    settings: LogSettings,
    progress: Progress = silent,
) -> tuple[Model, Report]:
    """Makes a scenario's ranker that plays as the teacher does, as far as its features allow."""
    game, logs = ScenarioGame(scenario), list[Log]()
    for first in range(0, battles, _BATCH):
        progress("Playing", first, battles)
        logs.append(_demonstrate(game, teacher, first, min(_BATCH, battles - first), settings))
        if sum(log.candidates.rows for log in logs) > _MOST_CANDIDATES:
            break
    progress("Playing", battles, battles)
    lessons = lessons_of(Log.join(logs), "all")
    # Every column lists all of the scenario's skills or units, as the library numbers them.
    features = Features(
        *(
            Layout(list(table.numbers), {name: ids.names[1:] for name, ids in table.ids.items()})
            for table in (lessons.states, lessons.candidates)
        )
    )
    lists = {"skills": scenario.skill_ids, "units": scenario.unit_ids}
    contract = "ranker", scenario.schema, lists
    model, report = _imitate(lessons, features, contract, settings, progress)
    match = _test(game, model, teacher, battles, settings, progress)
    return _finish(model, replace(report, match=match), settings)


def _training_seeds(seed: int, part: int, count: int) -> list[int]:
    """Users' seeds are small numbers, so seeds this large keep training apart from their tests."""
    return list(
        np.random.default_rng([seed_bits(seed), part]).integers(2**62, 2**63, count).tolist()
    )


def _demonstrate(
    game: Game,
    teacher: Chooser,
    part: int,
    battles: int,
    settings: LogSettings,
    progress: Progress = silent,
) -> Log:
    """Exploration shows what the teacher does after a slip, such as its pupil will make."""
    seat = Contestant(teacher)
    fixtures = [Fixture(seed, seat, seat) for seed in _training_seeds(settings.seed, part, battles)]
    return game.play(fixtures, Detail.FEATURES, _EXPLORATION, "Playing", progress)


def _imitate(
    lessons: Log,
    features: Features,
    contract: tuple[str, str, dict[str, list[str]]],
    settings: LogSettings,
    progress: Progress,
) -> tuple[Model, Report]:
    """Holds out up to a tenth of the battles. `contract` is a kind, a schema and lists."""
    battles, order = np.unique(lessons.decisions["battle"], return_inverse=True)
    stride = max(len(order) // _MOST_TEST_DECISIONS, 10)
    is_held = order % stride == stride - 1
    taught, held = lessons.where(~is_held), lessons.where(is_held)
    network = learn_to_imitate(taught, features, settings, progress)
    model, agreement = export_network(network, features, taught, *contract), None
    if is_held.any():
        counts = held.decisions["count"]
        choices = best_of_each(score_decisions(model, features.encode(held), counts), counts)
        agreement = float((choices == held.decisions["choice"]).mean())
    learned = len(battles) - len(np.unique(order[is_held]))
    return model, Report(learned, len(taught.decisions), agreement, notes=lessons.notes)


def _test(
    game: Game,
    model: Model,
    rival: Chooser,
    battles: int,
    settings: LogSettings,
    progress: Progress,
) -> MatchResult:
    count = min(battles, _MOST_TEST_BATTLES)
    fixtures = series(Contestant(model), Contestant(rival), count, settings.seed)
    return result_of(game.play(fixtures, Detail.OUTCOMES, stage="Testing", progress=progress))


def _finish(
    model: Model, report: Report, settings: LogSettings, **more: int
) -> tuple[Model, Report]:
    card = {"settings": asdict(settings) | more, **report.to_dict()}
    del card["notes"]  # They may name files of this machine.
    return with_card(model, card), report
