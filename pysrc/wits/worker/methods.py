"""What a method of the worker is, and what it may say while it runs."""

import math
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

Message = Mapping[str, Any]
Method = TypeVar("Method", bound=Callable[..., Message])

METHODS: dict[str, Callable[..., Message]] = {}

_SECONDS_BETWEEN_REPORTS = 0.05


def method(function: Method) -> Method:
    """Offers a function by its name. It takes a Job, and then a request's params by keyword."""
    METHODS[function.__name__] = function
    return function


class Job:
    """A request that is being carried out."""

    def __init__(self, send: Callable[[Message], None], state: dict[str, Any]) -> None:
        #: Lasts from one request to the next, for methods that go on where another left off.
        self.state = state
        self._send = send
        self._stage = ""
        self._reported_at = 0.0

    def progress(self, stage: str, done: int, total: int) -> None:
        now = time.monotonic()
        if stage != self._stage or now - self._reported_at > _SECONDS_BETWEEN_REPORTS:
            self._stage, self._reported_at = stage, now
            self._send({"stage": stage, "done": done, "total": total})

    def plot(self, curve: str, x: float, y: float) -> None:
        if math.isfinite(y):
            self._send({"curve": curve, "x": x, "y": y})
