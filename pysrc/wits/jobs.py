"""Long jobs, as chunks that run on every core and report their progress."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

#: Told the name of a stage, how many of its steps are done, and how many it has.
Progress = Callable[[str, int, int], None]

#: Told the name of a curve, and its next point.
Plot = Callable[[str, float, float], None]


def silent(stage: str, done: int, total: int) -> None:
    """The progress of a job that nobody watches."""


def run_chunks(
    work: Callable[[Chunk], Result],
    chunks: Sequence[Chunk],
    stage: str = "",
    progress: Progress = silent,
) -> list[Result]:
    """Returns `work` of each chunk, in order. Threads suffice, as native calls release the GIL."""
    executor = ThreadPoolExecutor(os.cpu_count())
    results: list[Result] = []
    try:
        progress(stage, 0, len(chunks))
        for result in executor.map(work, chunks):
            results.append(result)
            progress(stage, len(results), len(chunks))
    finally:
        executor.shutdown(cancel_futures=True)
    return results
