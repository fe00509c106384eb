"""Answers requests, one after another. docs/architecture.md has the protocol."""

import inspect
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

from wits.errors import InputError, SetupError, WitsError
from wits.io.files import format_json, parse_json
from wits.io.scripts import ScriptError
from wits.maps.importers import ChoiceNeededError
from wits.worker.methods import METHODS, Job, Message

PROTOCOL = 1

_SUBJECTS = ("battles", "environment", "maps", "navigation", "taxonomy", "training")


def serve() -> None:
    """Runs until standard input ends, or the program that started it does."""
    # Whatever a script or a library prints or reads must not mix with the protocol.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()
    answer_all(requests, lambda message: print(format_json(message), file=replies, flush=True))


def answer_all(requests: Iterable[bytes], send: Callable[[Message], None]) -> None:
    for subject in _SUBJECTS:
        import_module(f"wits.worker.{subject}")
    send({"protocol": PROTOCOL})
    state: dict[str, Any] = {}
    for line in filter(bytes.strip, requests):
        _answer(line, send, state)


def _answer(line: bytes, send: Callable[[Message], None], state: dict[str, Any]) -> None:
    request: Any = {}

    def reply(message: Message) -> None:
        send({"id": request.get("id") if isinstance(request, dict) else None, **message})

    try:
        request = parse_json(line)
        reply({"result": _call(request, Job(reply, state))})
    except Exception as error:
        reply({"error": _describe(error)})


def _call(request: Any, job: Job) -> Message:
    name = request.get("method") if isinstance(request, dict) else None
    if not isinstance(name, str) or name not in METHODS:
        raise InputError(f"a request needs a method, one of: {', '.join(sorted(METHODS))}")
    try:
        bound = inspect.signature(METHODS[name]).bind(job, **request.get("params", {}))
    except TypeError as error:
        raise InputError(f"{name}: {error}") from None
    return METHODS[name](*bound.args, **bound.kwargs)


def _describe(error: Exception) -> Message:
    if isinstance(error, ChoiceNeededError):
        return {"kind": "choice", "message": error.question, "options": error.options}
    if isinstance(error, ScriptError):
        return {"kind": "script", "message": str(error), "traceback": error.traceback}
    if isinstance(error, WitsError | MemoryError):
        kind = "setup" if isinstance(error, SetupError) else "input"
        return {"kind": kind, "message": str(error) or "out of memory"}
    return {"kind": "internal", "message": repr(error), "traceback": traceback.format_exc()}


def _end_with_parent(parent: int) -> None:
    """An editor that crashes cannot cancel its jobs."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(1)
