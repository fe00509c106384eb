"""The paper's Table 1 at its four levels, and the work that it leaves for the future."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from wits.io.cache import Cache
from wits.io.jobs import run_chunks
from wits.navigation import Algorithm
from wits.research.reproduce.selection.classifiers import Classifier
from wits.research.reproduce.selection.pictures import PAPER_SIDE, draw_picture
from wits.research.reproduce.selection.resnet import features_of, load_resnet
from wits.research.reproduce.selection.study import Study
from wits.research.reproduce.selection.trials import Outcome, Trial, summarize
from wits.research.reproduce.selection.tuning import add_columns, with_specialists
from wits.selection.selector import IMAGE_SHAPE, map_image, request_features

Row = dict[str, Any]

GAME_TYPE, GAME, MAP, PROBLEM = LEVELS = ("Game type", "Game", "Map", "Problem")

#: A member's own mean may be this many times the best one's.
FLOOR = 1.1
#: They get one work unit a move, as Algorithm 1 does, and a move spent waiting costs 1.
OUTSIDERS = ("jps", "tbjps", "tbjps:w=2", "tbjps:w=5")


class Experiments:
    def __init__(self, study: Study, weights: Path | None, cache: Path) -> None:
        """Without the `weights` of ResNet-18, only the small network takes part."""
        self.study = study
        self._resnet = load_resnet(weights) if weights else None
        workloads = [workload.digest() for workload in (*study.workloads, study.problem_workload)]
        backbone = hashlib.sha256(weights.read_bytes()).hexdigest() if weights else None
        self._cache = Cache(cache, "selection", [asdict(study.settings), workloads])
        self._pretrained = Cache(cache, "resnet", [self._cache.folder.name, backbone])

    def table_one(self, level: str) -> Iterator[Row]:
        for classifier in self._classifiers(level):
            yield self._row(level, classifier, "As in the paper", self._trials(level, 2))

    def larger_portfolios(self, level: str) -> Iterator[Row]:
        classifier = self._classifiers(level)[-1 if level == PROBLEM else 0]
        for size in (2, 4, 8):
            for by_regret, floor in (False, np.inf), (True, np.inf), (True, FLOOR):
                changes = ["by regret" if by_regret else "0/1 loss", "floor" * (floor == FLOOR)]
                name = ", ".join(filter(None, [f"{size} members", *changes]))
                yield self._row(
                    level, classifier, name, self._trials(level, size, floor), by_regret
                )

    def outsiders(self, level: str) -> Row:
        study, algorithms = self.study, list(map(Algorithm, OUTSIDERS))
        workloads = study.workloads if level == MAP else [study.problem_workload]
        tables = study.sweeper.run(workloads, algorithms, f"{level}: algorithms from outside")
        columns = np.mean(tables, axis=1) if level == MAP else tables[0]
        trials = [
            Trial.by_portfolio(*add_columns(each.table, each.split, columns), 4)
            for each in self._trials(level, 1)
        ]
        classifier = self._classifiers(level)[-1 if level == PROBLEM else 0]
        return self._row(level, classifier, "4 members, by regret, outsiders", trials, True)

    def specialists(self) -> Iterator[Row]:
        study, classifier = self.study, self._classifiers(GAME)[0]
        drawn = self._trials(GAME, 0)[: study.settings.tuned_splits]
        tuned = [
            Trial.by_class(*with_specialists(study, each.table, each.split, number), study.games)
            for number, each in enumerate(drawn)
        ]
        yield self._row(GAME, classifier, f"Drawn at random, {len(drawn)} splits", drawn)
        yield self._row(GAME, classifier, f"Also tuned by Optuna, {len(drawn)} splits", tuned)

    def _trials(self, level: str, size: int, floor: float = np.inf) -> list[Trial]:
        table, splits = self.study.problems if level == PROBLEM else self.study.maps
        table = table if level == PROBLEM else table.mean(axis=1)
        if level in (MAP, PROBLEM):
            return [Trial.by_portfolio(table, split, size, floor) for split in splits]
        classes = self.study.games if level == GAME else self.study.game_types
        return [Trial.by_class(table, split, classes) for split in splits]

    def _row(
        self,
        level: str,
        classifier: Classifier,
        variant: str,
        trials: Sequence[Trial],
        by_regret: bool = False,
    ) -> Row:
        stage = f"{level}: {classifier.name}; {variant.lower()}"
        seeds = self.study.random("networks").integers(2**32, size=len(trials)).tolist()

        def run() -> list[Outcome]:
            outcomes: list[Outcome] = []
            for trial, seed in zip(trials, seeds, strict=True):
                self.study.sweeper.progress(stage, len(outcomes), len(trials))
                outcomes.append(trial.run(classifier, by_regret, seed))
            self.study.sweeper.progress(stage, len(trials), len(trials))
            return outcomes

        cache = self._pretrained if classifier.is_pretrained else self._cache
        outcomes = cache.figures("".join(filter(str.isalnum, stage)), run)
        if level == MAP and self.study.settings.problems > 1:
            for outcome, trial in zip(outcomes, trials, strict=True):
                if trial.table.shape[1] == len(self.study.algorithms):
                    outcome["split_oracle"] = trial.split_oracle(self.study.maps[0])
        return {"level": level, "selector": classifier.name, "variant": variant} | summarize(
            outcomes
        )

    def _classifiers(self, level: str) -> list[Classifier]:
        return self._for_problems if level == PROBLEM else self._for_maps

    @cached_property
    def _for_maps(self) -> list[Classifier]:
        workloads = self.study.workloads
        images = np.stack([map_image(workload.to_grid()) for workload in workloads])
        frozen = self._frozen(
            "maps", workloads, lambda each: draw_picture(each.to_grid(), PAPER_SIDE)
        )
        return [*frozen, Classifier.on_pictures(images, is_symmetric=True)]

    @cached_property
    def _for_problems(self) -> list[Classifier]:
        grid, trips = self.study.problem_workload.to_grid(), self.study.problem_workload.trips
        pictures = np.stack([draw_picture(grid, IMAGE_SHAPE[1], trip) for trip in trips])
        images = np.float32(1 / 255) * pictures.transpose(0, 3, 1, 2)
        return [
            *self._frozen(
                "problems", list(trips), lambda each: draw_picture(grid, PAPER_SIDE, each)
            ),
            Classifier.on_pictures(images, is_symmetric=False),
            Classifier.on_requests(request_features(grid, trips, 1)),
        ]

    def _frozen(
        self, name: str, items: Sequence[Any], draw: Callable[[Any], Any]
    ) -> list[Classifier]:
        if (resnet := self._resnet) is None:
            return []

        def look() -> dict[str, Any]:
            stage, progress = f"ResNet-18 looks at the {name}", self.study.sweeper.progress
            rows = run_chunks(lambda each: features_of(resnet, draw(each)), items, stage, progress)
            return {"features": np.stack(rows)}

        return [Classifier.on_frozen_features(self._pretrained.arrays(name, look)["features"])]
