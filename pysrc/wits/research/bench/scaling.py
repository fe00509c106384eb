"""Jobs at a usual size and at ten times that, each in a process of its own."""

import ctypes
import json
import platform
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from math import isqrt
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from PIL import Image

from wits.battles import Scenario
from wits.host import bundle
from wits.logs import read_logs
from wits.maps import Map
from wits.maps.generators import generate_map
from wits.maps.importers import import_map
from wits.maps.map import Marker
from wits.maps.problems import draw_problems
from wits.navigation import Search
from wits.research.bench.rig import Report, Rig, Row
from wits.taxonomy import Results, cluster, read_results

_PROCESS = Path("/proc/self")
_RESET_PEAK = "5"

#: It writes a file of that size, and returns the job.
_Preparer = Callable[[Path, int], Callable[[], object]]


def _caves(cells: int) -> Map:
    return generate_map("caves", isqrt(cells), isqrt(cells), 0, weighted=True)


def _map(folder: Path, cells: int) -> Callable[[], object]:
    markers = [Marker(f"spot {n}", (n % 100, n // 100)) for n in range(cells // 250)]
    replace(_caves(cells), markers=markers).save(folder / "caves.wmap")
    return partial(_load_and_search, folder / "caves.wmap")


def _load_and_search(path: Path) -> object:
    grid = Map.load(path).to_grid()
    return Search(grid).find_many(draw_problems(grid, 20, np.random.default_rng(0)))


def _image(folder: Path, cells: int) -> Callable[[], object]:
    Image.fromarray(~_caves(cells).to_grid().solid()).save(folder / "caves.png")
    return partial(import_map, folder / "caves.png")


def _scenario(folder: Path, skills: int) -> Callable[[], object]:
    data = dict(Scenario.load(bundle.DEMO / "scenarios/arena.wbattle").data)
    known = data["skills"]
    more = [known[n % len(known)] | {"id": f"skill_{n}"} for n in range(skills - len(known))]
    (folder / "fight.wbattle").write_text(json.dumps(data | {"skills": known + more}), "utf-8")
    return partial(Scenario.load, folder / "fight.wbattle")


def _log(folder: Path, decisions: int) -> Callable[[], object]:
    candidates = {"skill": list("abcdefgh"), "damage": list(range(8))}
    turn = json.dumps({"team": 0, "state": {"hp": 1}, "candidates": candidates, "choice": 0})
    battle = [turn] * 20 + ['{"outcomes":[1]}']
    lines = ['{"format":"wits-log","version":1}', *battle * (decisions // 20), ""]
    (folder / "log.jsonl").write_text("\n".join(lines), "utf-8")
    return partial(read_logs, [folder / "log.jsonl"])


def _table(folder: Path, rows: int) -> Callable[[], object]:
    names, values = [f"name {n}" for n in range(rows)], np.random.default_rng(0).random((rows, 27))
    (folder / "table.csv").write_bytes(Results(names, names[:27], values).to_csv())
    return partial(_read_and_cluster, folder / "table.csv")


def _read_and_cluster(path: Path) -> object:
    return cluster(read_results(path)[0].points())


_JOBS: dict[str, tuple[_Preparer, int]] = {
    "Load a weighted map of {:,} cells, and find 20 paths": (_map, 250_000),
    "Import an image of {:,} cells": (_image, 250_000),
    "Load a scenario of {:,} skills": (_scenario, 400),
    "Read a log of {:,} decisions": (_log, 20_000),
    "Cluster a table of {:,} rows by bubbles": (_table, 100),
}


def bench_scaling(rig: Rig) -> Report:
    """Memory is how far the job raises the process's peak, and is measured only on Linux."""
    rows = []
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as processes:
        for done, (title, (prepare, size)) in enumerate(_JOBS.items()):
            rig.progress("Scaling", done, len(_JOBS))
            usual, large = (
                processes.submit(_measure, prepare(rig.scratch, each)).result()
                for each in (size, 10 * size)
            )
            rows += [
                Row(title.format(10 * size), unit, figure, peer, "a tenth")
                for unit, figure, peer in zip(("ms", "MB"), large, usual, strict=False)
            ]
    return Report(rows)


def _measure(job: Callable[[], object]) -> list[float]:
    if platform.libc_ver()[0] != "glibc" or not (_PROCESS / "clear_refs").exists():
        return [_milliseconds(job)]
    # Heap that start-up has freed would take in half of a small job unseen, so it is given back.
    ctypes.CDLL(None).malloc_trim(0)
    (_PROCESS / "clear_refs").write_text(_RESET_PEAK)
    before = _peak_megabytes()
    return [_milliseconds(job), _peak_megabytes() - before]


def _milliseconds(job: Callable[[], object]) -> float:
    began = time.process_time()
    job()
    return 1000 * (time.process_time() - began)


def _peak_megabytes() -> float:
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", (_PROCESS / "status").read_text())
    return int(kilobytes) / 1024
