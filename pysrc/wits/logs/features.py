"""Which of a log's features a model takes, and in what order."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wits.battles.batch import Observation
from wits.errors import InputError
from wits.logs.log import Log
from wits.logs.table import Table
from wits.models import Model
from wits.native import lib

#: The `wits.kind` and the `wits.schema` of a ranker for a game's own rules.
KIND, SCHEMA = "log ranker", "named in wits.features"


@dataclass(frozen=True)
class Layout:
    """The runtime's decision_inputs.gd lays a game's decision out in the same way."""

    numbers: list[str]
    #: For each id feature, the ids that are known. They are numbered from 1; 0 is any other.
    ids: dict[str, list[str]]

    @classmethod
    def of(cls, table: Table) -> Self:
        """It is sorted, so that the order in which a game lists features changes no model."""
        ids = {name: sorted(table.ids[name].used()) for name in sorted(table.ids)}
        return cls(sorted(table.numbers), ids)

    @classmethod
    def as_listed(cls, table: Table) -> Self:
        """In the table's own order, and with the ids that it lists but does not use."""
        return cls(list(table.numbers), {name: ids.names[1:] for name, ids in table.ids.items()})

    def encode(self, table: Table) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """Each of the two has at least one column, since a graph cannot take an empty input."""
        numbers = np.zeros((table.rows, max(len(self.numbers), 1)), np.float32)
        ids = np.zeros((table.rows, max(len(self.ids), 1)), np.int64)
        for column, name in enumerate(self.numbers):
            numbers[:, column] = table.number_column(name)
        for column, (name, known) in enumerate(self.ids.items()):
            ids[:, column] = table.id_column(name).renumber(known)
        return numbers, ids

    def unknown(self, table: Table) -> list[str]:
        """What the table holds that is new, as in "skill 'frost'"."""
        features = [name for name in table.numbers if name not in self.numbers]
        features += [name for name in table.ids if name not in self.ids]
        return [f"feature '{name}'" for name in features] + [
            f"{name} '{each}'"
            for name, known in self.ids.items()
            for each in table.id_column(name).used()
            if each not in known
        ]


@dataclass(frozen=True)
class Features:
    state: Layout
    candidates: Layout

    @classmethod
    def of(cls, log: Log) -> Self:
        return cls(Layout.of(log.states), Layout.of(log.candidates))

    @classmethod
    def read(cls, model: Model) -> Self:
        if model.metadata("wits.kind") != KIND:
            raise InputError(f"{model.name}: the model is not a ranker that was trained on logs")
        if model.metadata("wits.version") != str(lib.WITS_MODEL_VERSION):
            raise InputError(f"{model.name}: the model is from another version; update Wits")
        try:
            listed: Any = json.loads(model.metadata("wits.features") or "")
            return cls(Layout(**listed["state"]), Layout(**listed["candidates"]))
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{model.name}: the model's list of features is damaged") from None

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    def encode(self, log: Log) -> Observation:
        return Observation(*self.state.encode(log.states), *self.candidates.encode(log.candidates))

    def unknown(self, log: Log) -> list[str]:
        return self.state.unknown(log.states) + self.candidates.unknown(log.candidates)


def score_decisions(model: Model, seen: Observation, counts: NDArray[Any]) -> NDArray[np.float32]:
    """Runs a ranker on each decision, as a game would, and gives every candidate's score."""
    scores = np.empty(len(seen.candidates), np.float32)
    for at, (count, end) in enumerate(zip(counts, np.cumsum(counts), strict=True)):
        state, rows = slice(at, at + 1), slice(end - count, end)
        one = (
            seen.state[state],
            seen.actor_ids[state],
            seen.candidates[rows],
            seen.candidate_ids[rows],
        )
        scores[rows] = model.run(Observation(*one)._asdict())["scores"]
    return scores
