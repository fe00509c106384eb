"""The addon's bin folder, for every platform."""

from wits.host import bundle
from wits.host.platforms import LINUX_X86_64, MACOS
from wits.shipping.compiler import build_library, compiler_notices
from wits.shipping.godot.install import NOTICES, RUNTIME_NOTICES
from wits.shipping.onnx_runtime import runtime_library, runtime_notices
from wits.shipping.targets import TARGETS
from wits.shipping.universal import join_libraries


def portable_binaries() -> dict[str, bytes]:
    """Each file's content, by its path in that folder."""
    files = {NOTICES: bundle.LICENCE.read_bytes() + compiler_notices()}
    for platform, targets in TARGETS.items():
        libraries = {
            platform.runtime: [runtime_library(target) for target in targets],
            platform.library: [build_library(platform, target) for target in targets],
        }
        for name, parts in libraries.items():
            files[f"{platform.name}/{name}"] = (
                join_libraries(parts) if platform == MACOS else parts[0]
            )
    # The wheels' notices differ only in their line ends.
    return files | {RUNTIME_NOTICES: runtime_notices(TARGETS[LINUX_X86_64][0])}
