"""A map with the trips that algorithms make on it, small enough to keep by the thousand."""

import hashlib
import zlib
from dataclasses import dataclass, replace
from typing import Any, Self

from numpy.typing import NDArray

from wits.maps import Grid, Map


@dataclass(frozen=True)
class Workload:
    packed_map: bytes
    trips: NDArray[Any]
    #: Unless it is 0, a search that has taken this many units on one trip has failed.
    max_work: int = 0

    @classmethod
    def of(cls, level: Map, trips: NDArray[Any], max_work: int = 0) -> Self:
        """Leaves out the trips that have no way to go."""
        bare = replace(level, markers=(), source=())
        return cls(zlib.compress(bare.format(), 1), trips[trips["optimal_cost"] > 0], max_work)

    def part(self, trips: slice | NDArray[Any]) -> Self:
        return replace(self, trips=self.trips[trips])

    def to_grid(self) -> Grid:
        return Map.parse(zlib.decompress(self.packed_map)).to_grid()

    def digest(self) -> str:
        digest = hashlib.sha256(self.packed_map + str(self.max_work or "").encode())
        for name in self.trips.dtype.names or ():  # Between the fields lies padding.
            digest.update(self.trips[name].tobytes())
        return digest.hexdigest()[:24]
