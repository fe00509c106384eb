"""Calibrating a ranker's file, or a new ranker in the way that its predecessor was."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from wits.balance.calibration import (
    Calibration,
    calibrate_by_play,
    calibrate_from_log,
    check_spread,
    merge_curves,
    with_source,
)
from wits.balance.difficulty import Curve, read_curves, with_curves
from wits.battles import Battle
from wits.errors import InputError, WitsError, located
from wits.host.extras import training_imports
from wits.io.files import check_writable, write_file
from wits.io.jobs import Progress
from wits.io.projects import resolve_name
from wits.logs import Log, read_logs
from wits.logs.features import Features
from wits.logs.scenario import ScenarioSimulator
from wits.logs.scene import SceneSimulator
from wits.logs.simulator import Simulator, load_any_player
from wits.models import Model
from wits.models.saving import role_of
from wits.workflows.sources import SourceKind, kind_of, load_simulator

#: For each team. Between these, a calibration plays as many battles as its training did.
_LEAST_BATTLES, _MOST_BATTLES = 500, 5000
#: A small fight is quick, so even a short training can afford this many over its number of units.
_UNIT_BATTLES = 6000
#: Apart from the small seeds on which users test, and from training's.
_SEED = 2**61


def calibrate_file(
    file: Path,
    sources: Sequence[Path],
    opponent: str | None,
    battles: int,
    seed: int,
    progress: Progress,
) -> Calibration:
    """Rewrites the model with the curves that are returned, beside its others."""
    model = Model.load(file)
    check_writable(file)
    with training_imports():
        import wits.models.export  # noqa: F401
    if kind_of(sources) is SourceKind.LOG:
        Features.read(model)
        log = read_logs(sources)
        with located(", ".join(map(str, sources))):
            curves, notes = calibrate_from_log(log, opponent)
    else:
        simulators, rival = (
            list(map(load_simulator, sources)),
            load_any_player(opponent or "scripted"),
        )
        curves, notes = [], []
        for source, simulator in zip(sources, simulators, strict=True):
            found = calibrate_by_play(simulator, model, rival, battles, seed, progress)
            curves += with_source(found.curves, source, file)
            notes += found.notes
    check_spread(curves)
    write_file(file, with_curves(model, merge_curves(curves, read_curves(model))).content)
    return Calibration(curves, notes)


def calibrate_successor(
    model: Model,
    output: Path,
    sources: Sequence[Path] | Log,
    trained_battles: int,
    progress: Progress,
    predecessor: Path | None = None,
) -> Calibration:
    """Measures the model on the scenarios or the scene that it was trained on, and on whatever the
    model that it replaces was measured on. That is the one at `output`, unless another is named.

    Logs cannot be played. With nothing else to go by, the model inherits earlier curves.
    """
    predecessor = predecessor or output
    earlier = _curves_of(predecessor, model)
    own = [] if isinstance(sources, Log) else [file.resolve() for file in sources]
    files = dict.fromkeys(own, earlier[0].opponent if earlier else "scripted")
    for curve in earlier:
        if curve.source:
            files[resolve_name(curve.source, predecessor).resolve()] = curve.opponent
    curves, notes = list[Curve](), list[str]()
    for file, opponent in files.items():
        # The training may have taken hours, so nothing here may cost the model.
        try:
            simulator = load_simulator(file)
            policies = ["random"] if isinstance(simulator, SceneSimulator) else ["random", "greedy"]
            rival = opponent if opponent in policies else "scripted"
            battles = _count_battles(simulator, trained_battles // len(files))
            found = calibrate_by_play(simulator, model, rival, battles, _SEED, progress).curves
        except WitsError as error:
            notes.append(f"It could not be calibrated on {file.name}: {error}")
            continue
        curves += with_source(found, file, output.resolve())
        if rival != opponent:
            notes.append(
                f"Its predecessor was calibrated against {opponent}, but it is against {rival}."
            )
    if curves:
        return Calibration(curves, notes)
    if isinstance(sources, Log):
        with suppress(InputError):
            earlier = earlier or calibrate_from_log(sources, None).curves
    advice = "run wits calibrate on a scene, or on logs of this model"
    notes.append(
        f"set_win_rate goes by the earlier ranker's win rates. To measure its own, {advice}."
        if earlier
        else f"It has no win rates yet. For set_win_rate, {advice}."
    )
    return Calibration([replace(curve, is_inherited=True) for curve in earlier], notes)


def _count_battles(simulator: Simulator, trained_battles: int) -> int:
    least = _LEAST_BATTLES
    if isinstance(simulator, ScenarioSimulator):
        least = max(least, _UNIT_BATTLES // len(Battle(simulator.scenario).units()))
    return min(max(trained_battles // 2, least), _MOST_BATTLES)


def _curves_of(file: Path, successor: Model) -> list[Curve]:
    try:
        model = Model.load(file)
    except InputError:
        return []
    return read_curves(model) if role_of(model) == role_of(successor) else []
