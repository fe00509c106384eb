"""This machine: its platform, its folders and its packages. run.py uses it, so it needs nothing."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from wits.errors import SetupError

#: As Godot's feature tags name them.
PLATFORM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
ARCHITECTURE = "arm64" if platform.machine().lower() in ("arm64", "aarch64") else "x86_64"


def cache_folder() -> Path:
    """Where Wits keeps the engines that it fetches."""
    given = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(given or Path.home() / ".cache") / "wits"


def has_display() -> bool:
    return PLATFORM != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def is_debian() -> bool:
    try:
        return platform.freedesktop_os_release()["ID"] == "debian"
    except OSError:
        return False


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def announce(message: str) -> None:
    print(f"wits: {message}", file=sys.stderr, flush=True)


def run_quietly(command: Sequence[str | Path], cwd: Path | None = None) -> str:
    """Runs a program and returns its output, which is shown only if it fails."""
    name = shlex.join(map(str, command))
    try:
        done = subprocess.run(
            command, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
    except OSError as error:
        raise SetupError(f"{command[0]} cannot be run: {error.strerror}") from None
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace")
        raise SetupError(f"this failed with status {done.returncode}: {name}\n{output[-6000:]}")
    return done.stdout.decode(errors="replace")


def install_packages(packages: Sequence[str], purpose: str) -> None:
    """Installs Debian packages as root. For anyone else, it fails with the command that does."""
    if not packages:
        return
    names = " ".join(packages)
    if not shutil.which("apt-get"):
        raise SetupError(f"{purpose} needs what Debian packages as: {names}")
    if not is_root():
        raise SetupError(f"{purpose} needs more packages; run: sudo apt-get install -y {names}")
    announce(f"installing {names}")
    run_quietly(["apt-get", "update"])
    install = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    run_quietly(["env", "DEBIAN_FRONTEND=noninteractive", *install])


def missing_packages(packages: Sequence[str]) -> list[str]:
    """Those of the Debian packages that are not installed; none on other kinds of system."""
    if not shutil.which("dpkg-query"):
        return []
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n", *packages]
    listed = subprocess.run(query, capture_output=True, text=True, check=False).stdout
    return [name for name in packages if f"installed {name}" not in listed.splitlines()]
