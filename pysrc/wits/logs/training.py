"""From logs, a scene or a policy to a ranker's file. torch is imported once the input is sound."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wits.balance.calibration import Calibration
from wits.balance.difficulty import with_curves
from wits.balance.succession import calibrate_successor
from wits.battles import Scenario
from wits.errors import InputError, located
from wits.host.extras import training_imports
from wits.io.jobs import Progress
from wits.logs.games import load_chooser
from wits.logs.lessons import check_lessons, lessons_of
from wits.logs.reader import read_logs
from wits.logs.scene import SceneGame
from wits.logs.sources import Source, kind_of
from wits.models.saving import LOG_RANKER, MAP_RANKER, RANKER, check_output
from wits.workflows.training import digests_of, write_model

if TYPE_CHECKING:
    from wits.logs.train import Report

_SCENE_ITERATIONS, _SCENE_BATTLES, _IMITATED_BATTLES = 4, 1500, 2000


def write_log_ranker(
    sources: Sequence[Path],
    output: Path,
    *,
    imitate: str | None,
    iterations: int | None,
    battles: int | None,
    seed: int,
    progress: Progress,
) -> tuple["Report", Calibration]:
    """`imitate` is a player that the logs name, the scene's script, or any player of a scenario."""
    kind, trained_on = kind_of(sources), {}
    if iterations and (imitate or kind is Source.LOG):
        raise InputError("--iterations is for learning to win by playing a scenario or a scene")
    if kind is Source.LOG:
        if battles:
            raise InputError("logs have been played already, so they take no --battles")
        log = read_logs(sources)
        with located(", ".join(map(str, sources))):
            check_lessons(lessons_of(log, imitate) if imitate else log, to_win=not imitate)
    elif kind is Source.SCENE:
        if imitate not in (None, "scripted"):
            raise InputError(f"in a scene, only scripted can be imitated, not '{imitate}'")
        game = SceneGame(sources[0])
    elif imitate and len(sources) == 1:
        scenario, teacher = Scenario.load(sources[0]), load_chooser(imitate)
        trained_on = digests_of([sources[0], *filter(Path.is_file, [Path(imitate)])], output)
    else:
        raise InputError("name one scenario, and the player to imitate in it")
    if kind is Source.SCENARIO:
        check_output(output, MAP_RANKER if scenario.has_map else RANKER)
    else:
        check_output(output, LOG_RANKER)

    with training_imports():
        from wits.logs import train
        from wits.logs.learning import LogSettings
    settings = LogSettings(seed)
    if kind is Source.LOG and imitate:
        model, report = train.train_to_imitate(log, imitate, settings, progress)
    elif kind is Source.LOG:
        model, report = train.train_to_win(log, settings, progress)
    elif kind is Source.SCENARIO:
        count = battles or _IMITATED_BATTLES
        model, report = train.imitate_policy(scenario, teacher, count, settings, progress)
    elif imitate:
        model, report = train.imitate_scene(game, battles or _IMITATED_BATTLES, settings, progress)
    else:
        size = iterations or _SCENE_ITERATIONS, battles or _SCENE_BATTLES
        model, report = train.train_by_play(game, *size, settings, progress)
    played = log if kind is Source.LOG else sources
    found = calibrate_successor(model, output, played, report.battles, progress)
    write_model(with_curves(model, found.curves), trained_on, output)
    return report, found
