"""Keeps a command from writing over a designer's work.

The cache folder has a receipt for each file that a command wrote. While a file matches its receipt,
nobody has touched it, and the same command may write it again.
"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from wits.errors import InputError
from wits.host import system
from wits.io.files import write_file
from wits.io.projects import digest

Force = Annotated[bool, typer.Option("--force", help="Write over a file that has been edited.")]


class Output:
    def __init__(self, path: Path, *origin: Path | str) -> None:
        """The `origin` is what the command makes the file of."""
        self.path = path
        self._origin = [str(each.resolve() if isinstance(each, Path) else each) for each in origin]
        self._receipt = system.cache_folder() / "receipts" / digest(bytes(path.resolve()))

    def holds_work(self, content: bytes) -> bool:
        """Whether writing `content` would lose something that the command cannot make again."""
        present = self.path.read_bytes() if self.path.is_file() else b""
        if digest(present) in (digest(b""), digest(content)):
            return False
        with suppress(OSError):
            return self._receipt.read_text() != self._receipt_for(present)
        return True

    def refusal(self, what_it_is_not: str) -> InputError:
        return InputError(
            f"{self.path}: this file exists and is not {what_it_is_not}; --force writes over it"
        )

    def write(self, content: bytes) -> None:
        write_file(self.path, content)
        with suppress(InputError):  # Without a receipt, the next run only asks for --force.
            write_file(self._receipt, self._receipt_for(content).encode())

    def _receipt_for(self, content: bytes) -> str:
        return digest(repr([*self._origin, digest(content)]).encode())
