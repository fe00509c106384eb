"""What the paper's experiments share: the maps, the algorithms, the splits and every walk."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wits.errors import InputError
from wits.io.jobs import run_chunks
from wits.maps import Map, load_problems
from wits.maps.movingai import SETS, list_maps
from wits.native import seed_bits
from wits.navigation.agent import make_trips
from wits.research.reproduce.selection.racing import ROUNDS, Indices, race
from wits.selection.portfolio import draw_learner
from wits.selection.sweep import Sweeper
from wits.selection.workload import Workload

TEST_SHARE = 0.25

#: The paper does not name its map for single problems. Only this one has its size and its count.
_PROBLEM_MAP = "lak506d"


@dataclass(frozen=True)
class StudySettings:
    seed: int = 0
    algorithms: int = 1000
    problems: int = 50
    splits: int = 20
    racing: bool = True
    #: Optuna tunes on this many of the splits, with this many trials for each game.
    tuned_splits: int = 5
    trials: int = 72


class Split(NamedTuple):
    training: Indices
    test: Indices
    #: The algorithms that it may choose from.
    field: Indices


class Study:
    def __init__(self, folder: Path, settings: StudySettings, sweeper: Sweeper) -> None:
        self.settings, self.sweeper = settings, sweeper
        listed = list_maps(folder)
        self.files = [file for _, file in listed]
        self.games = np.array([SETS.index(each) for each, _ in listed])
        self.game_types = np.array([each.game_type == "RTS" for each, _ in listed], np.intp)
        random = self.random("algorithms")
        self.algorithms = [draw_learner(random) for _ in range(settings.algorithms)]

    def random(self, purpose: str) -> np.random.Generator:
        return np.random.default_rng([seed_bits(self.settings.seed), *purpose.encode()])

    @cached_property
    def workloads(self) -> list[Workload]:
        def load(file: Path) -> Workload:
            return _load_workload(file, self.settings.problems, self.random(file.name))

        return run_chunks(load, self.files, "Reading maps", self.sweeper.progress)

    @cached_property
    def maps(self) -> tuple[NDArray[np.float64], list[Split]]:
        """Suboptimality as [map, problem, algorithm], and the splits of the maps."""
        parts = self._split([workload.packed_map for workload in self.workloads], "maps")
        groups = [labels == i for labels in (self.games, self.game_types) for i in set(labels)]
        trainings, rounds = [part for part, _ in parts], ROUNDS if self.settings.racing else ()
        table, fields = race(
            self.sweeper, self.workloads, self.algorithms, trainings, groups, rounds
        )
        return table, [Split(*part, field) for part, field in zip(parts, fields, strict=True)]

    @cached_property
    def problem_map(self) -> Path:
        return next((file for file in self.files if file.stem == _PROBLEM_MAP), self.files[0])

    @cached_property
    def problem_workload(self) -> Workload:
        return _load_workload(self.problem_map, None, self.random("problems"))

    @cached_property
    def problems(self) -> tuple[NDArray[np.float64], list[Split]]:
        """Suboptimality on the one map, as [problem, algorithm], and the splits of its problems."""
        workload, everyone = self.problem_workload, np.arange(len(self.algorithms))
        [table] = self.sweeper.run(
            [workload], self.algorithms, f"Every problem of {self.problem_map.stem}"
        )
        ends = [trip["start"].tobytes() + trip["goal"].tobytes() for trip in workload.trips]
        return table, [Split(*part, everyone) for part in self._split(ends, "problems")]

    def _split(self, identities: Sequence[bytes], purpose: str) -> list[tuple[Indices, Indices]]:
        """Keeps copies on one side: Baldur's Gate has a map twice."""
        numbers = {identity: number for number, identity in enumerate(dict.fromkeys(identities))}
        if len(numbers) < 4:
            raise InputError(f"there are too few different {purpose} to hold a quarter of them out")
        originals, random = np.array([numbers[each] for each in identities]), self.random(purpose)
        tests = (
            random.permutation(len(numbers))[originals] < TEST_SHARE * len(numbers)
            for _ in range(self.settings.splits)
        )
        return [(np.flatnonzero(~is_test), np.flatnonzero(is_test)) for is_test in tests]


def _load_workload(file: Path, count: int | None, random: np.random.Generator) -> Workload:
    """`count` of the listed problems that have a way to go, or all. Stated lengths are not used."""
    level, listing = Map.load(file), Path(f"{file}.scen")
    problems = random.permutation(load_problems(listing, level.bounds))
    grid = level.to_grid()
    workload = Workload.of(level, make_trips(grid, problems[: count and 2 * count], 1))
    if count and len(workload.trips) < count:
        workload = Workload.of(level, make_trips(grid, problems, 1))
    if not len(workload.trips):
        raise InputError(f"{listing}: no problem has a way from its start to its goal")
    # The few maps that list fewer problems repeat some.
    return workload.part(np.arange(count) % len(workload.trips)) if count else workload
