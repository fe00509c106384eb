"""A designer's `.py` file. Making a Script runs it, so do that only when they have asked."""

import linecache
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from wits.errors import InputError
from wits.io.files import read_file

_MAX_MEGABYTES = 16


class ScriptError(InputError):
    """A script has raised an exception, or has given an answer that cannot be used."""

    def __init__(self, message: str, details: str = "") -> None:
        super().__init__(message)
        self.traceback = details or message


class Script:
    def __init__(self, path: Path, function: str, parameter: str) -> None:
        """Runs the file, which must define `function(parameter)`. It may import its neighbours."""
        self.path = path
        source = read_file(path, _MAX_MEGABYTES)
        module = sys.modules["wits_script"] = ModuleType("wits_script")
        module.__file__ = str(path)
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))
        linecache.checkcache(str(path))
        with self._explained():
            exec(compile(source, path, "exec"), module.__dict__)
        self._function: Any = getattr(module, function, None)
        if not callable(self._function):
            raise self.error(f"it must define {function}({parameter})")

    def call(self, argument: Any) -> Any:
        with self._explained():
            return self._function(argument)

    def error(self, problem: str) -> ScriptError:
        return ScriptError(f"{self.path.name}: {problem}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            report = traceback.TracebackException.from_exception(error)
            report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
            lines = [frame.lineno for frame in report.stack if frame.filename == str(self.path)]
            place = f", line {lines[-1]}" if lines else ""
            message = f"{self.path.name}{place}: {type(error).__name__}: {error}"
            raise ScriptError(message, "".join(report.format())) from None
