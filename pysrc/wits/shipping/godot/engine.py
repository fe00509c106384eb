"""Finding Godot and its export templates, and fetching them where there are none."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from wits.errors import SetupError
from wits.host import system
from wits.shipping.godot import debian, official

OLDEST_VERSION = (4, 6)


@dataclass(frozen=True)
class Template:
    path: Path
    #: Games built on Debian's templates need its private libraries, so they run only here.
    is_local: bool


@dataclass(frozen=True)
class Engine:
    path: Path
    #: Such as "4.6.3".
    version: str

    @classmethod
    def at(cls, path: Path) -> Self:
        printed = system.run_quietly([path, "--version"])
        match = re.search(r"^(\d+)\.(\d+)(\.\d+)?(?=\.[a-z])", printed, re.MULTILINE)
        if not match:
            raise SetupError(f"{path} does not answer --version as Godot does")
        if (int(match[1]), int(match[2])) < OLDEST_VERSION:
            oldest = ".".join(map(str, OLDEST_VERSION))
            raise SetupError(f"{path} is Godot {match[0]}, but Wits needs {oldest} or later")
        return cls(path, match[0])

    def release_template(self) -> Template:
        """Prefers an official template, as games built on it run on other machines."""
        if installed := official.find_template(self.version):
            return Template(installed, is_local=False)
        if beside := debian.find_template(self.path):
            return Template(beside, is_local=True)
        return Template(official.fetch_template(self.version), is_local=False)


def find_engine() -> Engine:
    """Takes $GODOT, or one on PATH, or Debian's build on Debian, or else the official download."""
    if given := os.environ.get("GODOT"):
        path = Path(shutil.which(given) or given).absolute()
        try:
            return Engine.at(path / "Contents/MacOS/Godot" if path.suffix == ".app" else path)
        except SetupError as error:
            raise SetupError(f"$GODOT: {error}") from None
    for found in filter(None, map(shutil.which, ("godot", "godot4"))):
        try:
            return Engine.at(Path(found))
        except SetupError as error:
            system.announce(f"{error}; looking further")
    return Engine.at(debian.fetch_editor() if system.is_debian() else official.fetch_editor())
