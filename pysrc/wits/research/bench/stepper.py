"""How fast a sweep walks Algorithm 1, beside the plain reference that the tests hold it to."""

import os
import time
from typing import Any

import cffi
import numpy as np

from wits.errors import InputError, SetupError, WitsError
from wits.host import bundle, system
from wits.native import ffi, lib, seed_bits
from wits.navigation.agent import make_trips, walk_table
from wits.research.bench.rig import Report, Rig, Row
from wits.selection.portfolio import draw_learner

_ALGORITHMS, _TRIPS_PER_MAP = 100, 2
_DECLARATION = "bool plain_sweep(void *, int, int, void *, int, void *, int, int, void *);"


def bench_stepper(rig: Rig) -> Report:
    loader = cffi.FFI()
    reference, address = _build_reference(rig, loader), loader.from_buffer
    random = rig.random()
    algorithms = [draw_learner(random) for _ in range(_ALGORITHMS)]
    packed = ffi.new("WitsAlgorithm[]", [each.handle[0] for each in algorithms])
    favourite = lib.wits_random_below(ffi.new("WitsRandom *", [seed_bits(rig.seed)]), 8)
    seconds, moves = np.zeros(2), 0
    for name, level, problems in rig.sample("Stepping"):
        grid = level.to_grid()
        trips, solid = make_trips(grid, problems[:_TRIPS_PER_MAP], 1), grid.solid()
        began = time.process_time()
        walks = walk_table(grid, algorithms, trips, rig.seed)
        between, expected = time.process_time(), np.zeros_like(walks)
        reference.plain_sweep(
            *(address(solid), *solid.shape[::-1]),
            *(address(ffi.buffer(packed)), len(algorithms)),
            *(address(trips), len(trips), favourite, address(expected)),
        )
        seconds += np.diff([began, between, time.process_time()])
        if not (walks == expected).all():
            raise WitsError(f"{name}: the walks differ from those of the reference")
        moves += int(walks["moves"].sum())
    if not moves:
        raise InputError(f"{rig.folder}: none of the maps has a path to find")
    own, plain = seconds * 1e9 / moves
    return Report([Row("A move of Algorithm 1 in a sweep", "ns", own, plain, "a plain loop")])


def _build_reference(rig: Rig, loader: cffi.FFI) -> Any:
    if not bundle.IS_CHECKOUT:
        raise SetupError("this benchmark compiles its peer from the tests, so it needs a checkout")
    library = rig.scratch / "plain_learner.so"
    system.run_quietly(
        [
            *os.environ.get("CC", "cc").split(),
            *("-O3", "-ffp-contract=off", "-shared", "-fPIC", "-o", library),
            *("-I", bundle.ROOT / "native" / "include"),
            *("-x", "c", bundle.ROOT / "tests" / "native" / "plain_learner.h"),
        ]
    )
    loader.cdef(_DECLARATION)
    return loader.dlopen(str(library))
