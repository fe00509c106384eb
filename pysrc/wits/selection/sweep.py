"""Running algorithms over many maps: in chunks, on threads or a cluster, and never twice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wits.io.cache import Cache
from wits.io.jobs import Progress, silent, stream_chunks
from wits.navigation import Algorithm, suboptimality
from wits.navigation.agent import walk_table
from wits.selection.workload import Workload

#: Of suboptimality, as [trip, algorithm].
Table = NDArray[np.float64]

#: By the text of each algorithm: its suboptimality on each trip, and its work on all.
_Columns = dict[str, tuple[NDArray[np.float64], int]]

#: A chunk's trips have about this optimal cost in all, which "lrta" walks in a few seconds.
_CHUNK_COST = 2e6
#: How much longer than "lrta" the others take.
_SEARCH_FACTOR = 30


@dataclass(frozen=True)
class _Chunk:
    digest: str
    workload: Workload
    algorithms: list[str]
    seed: int


class Sweeper:
    """Its tables depend on the seed alone, not on where or in what order the chunks run."""

    def __init__(
        self,
        seed: int = 0,
        cache: Path | None = None,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> None:
        """Each finished chunk is kept under `cache`. `scheduler` is a Dask cluster's address."""
        self.seed, self.scheduler, self.progress = seed, scheduler, progress
        self.cache = Cache(cache, "sweeps", seed) if cache else None
        #: The work units of the walks in its tables so far, be they from the cache or not.
        self.work = 0

    def run(
        self, workloads: Sequence[Workload], algorithms: Sequence[Algorithm], stage: str = "Walking"
    ) -> list[Table]:
        """A table for each workload."""
        names, digests = list(map(str, algorithms)), [workload.digest() for workload in workloads]
        distinct = dict(zip(digests, workloads, strict=True))
        known = {digest: self._recall(digest) for digest in distinct}
        chunks = [
            _Chunk(digest, workload, batch, self.seed)
            for digest, workload in distinct.items()
            for batch in _batches(
                workload, [x for x in dict.fromkeys(names) if x not in known[digest]]
            )
        ]

        def take(index: int, columns: _Columns) -> None:
            digest = chunks[index].digest
            known[digest] |= columns
            self._keep(digest, known[digest])

        if chunks:
            stream_chunks(_walk, chunks, take, stage, self.progress, self.scheduler)
        self.work += sum(known[digest][name][1] for digest in digests for name in names)
        return [np.stack([known[digest][name][0] for name in names], axis=1) for digest in digests]

    def _recall(self, digest: str) -> _Columns:
        kept = self.cache.kept_arrays(digest) if self.cache else None
        if not kept:
            return {}
        columns = zip(kept["scores"], kept["work"].tolist(), strict=True)
        return dict(zip(kept["algorithms"].astype(str).tolist(), columns, strict=True))

    def _keep(self, digest: str, columns: _Columns) -> None:
        if self.cache:
            scores, work = map(np.array, zip(*columns.values(), strict=True))
            names = np.array(list(columns), "S")
            self.cache.keep_arrays(digest, {"algorithms": names, "scores": scores, "work": work})


def _batches(workload: Workload, names: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    cost, each = 0.0, float(workload.trips["optimal_cost"].sum())
    for name in names:
        batch.append(name)
        cost += each * (1 if name.startswith("lrta") else _SEARCH_FACTOR)
        if cost >= _CHUNK_COST:
            yield batch
            batch, cost = [], 0
    if batch:
        yield batch


def _walk(chunk: _Chunk) -> _Columns:
    names, workload, trips = chunk.algorithms, chunk.workload, chunk.workload.trips
    algorithms = list(map(Algorithm, names))
    walks = walk_table(workload.to_grid(), algorithms, trips, chunk.seed, workload.max_work)
    scores, work = suboptimality(trips[:, None], walks), walks["work"].sum(axis=0)
    return {name: (scores[:, i], int(work[i])) for i, name in enumerate(names)}
