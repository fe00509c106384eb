"""Compiling the native library for any platform, with Zig's C compiler."""

import hashlib
import tempfile
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from wits.host import bundle, system
from wits.host.extras import extra_imports
from wits.host.platforms import MACOS, Platform
from wits.io.files import write_file
from wits.shipping.targets import Target

#: As in native/CMakeLists.txt. Fused arithmetic would make results differ between platforms.
_FLAGS = ("-std=c11", "-O3", "-s", "-ffp-contract=off", "-fno-math-errno", "-Iinclude")
_LIBRARY_FLAGS = ("-shared", "-DNDEBUG", "-fvisibility=hidden", "-Isrc")


def _zig_folder() -> Path:
    with extra_imports("package", "building for other platforms"):
        return Path(import_module("ziglang").__path__[0])


def compile_c(target: Target, arguments: Sequence[str | Path]) -> None:
    """Runs the compiler in the folder of the native sources, for the target's oldest processor."""
    compiler = [_zig_folder() / "zig", "cc", "-target", target.triple, "-mcpu=baseline"]
    system.run_quietly([*map(str, compiler), *_FLAGS, *arguments], bundle.NATIVE)


def build_library(platform: Platform, target: Target) -> bytes:
    """The result is kept in the user's cache until a source, a flag or the compiler changes."""
    _zig_folder()
    flags = [*_LIBRARY_FLAGS, *_linker_flags(platform)]
    sources = sorted(bundle.NATIVE.rglob("*.[ch]"))
    digest = hashlib.sha256(repr([version("ziglang"), _FLAGS, flags]).encode())
    for source in sources:
        digest.update(source.name.encode() + source.read_bytes())
    kept = system.cache_folder() / "libraries" / f"{target.triple}-{digest.hexdigest()[:16]}"
    if not kept.exists():
        system.announce(f"compiling the library for {target.triple}")
        units = [path.relative_to(bundle.NATIVE) for path in sources if path.suffix == ".c"]
        with tempfile.TemporaryDirectory() as scratch:
            built = Path(scratch) / platform.library
            compile_c(target, [*flags, *units, "-o", built])
            write_file(kept, built.read_bytes())
    return kept.read_bytes()


def _linker_flags(platform: Platform) -> list[str]:
    if platform == MACOS:
        # A game's signature needs room among the load commands. Zig has no LTO for Mach-O.
        return ["-Wl,-headerpad,0x1000", f"-Wl,-install_name,@rpath/{platform.library}"]
    return ["-flto"]


def compiler_notices() -> bytes:
    """The licences of the start-up and arithmetic code that the compiler links into a library."""
    files = {"Zig": "LICENSE", "mingw-w64, on Windows": "lib/libc/mingw/COPYING"}
    return b"".join(
        f"\n\nThe Wits library holds support code from {title}:\n\n".encode()
        + (_zig_folder() / name).read_bytes()
        for title, name in files.items()
    )
