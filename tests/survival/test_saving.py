import signal
import sys

import pytest

from support import SAMPLES
from support.disks import limited

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the limit is POSIX's")

OLD = b"the old file"


@pytest.mark.parametrize(
    ("trouble", "name", "command"),
    [
        ("kill", "level.wmap", ["generate", "caves", "-o"]),
        ("full", "level.wmap", ["generate", "caves", "-o"]),
        ("full", "fight.wbattle", ["convert", "--force", SAMPLES / "sheets/crypt.csv"]),
        ("kill", "model.onnx", ["train", "meta-agent", "--no-built-in", "--plays", 1, "--work", 9]),
    ],
)
def test_a_command_leaves_the_old_file_whole(tmp_path, trouble, name, command):
    if name == "model.onnx":
        command = [*command, SAMPLES / "version1.wbattle", SAMPLES / "version1_tactics.wbattle"]
        command += ["--cache", tmp_path / "cache", "-o"]
    (tmp_path / name).write_bytes(OLD)
    done = limited(trouble, "wits", *command, tmp_path / name)
    assert (tmp_path / name).read_bytes() == OLD
    leftovers = list(tmp_path.glob(".*.tmp"))
    if trouble == "kill":
        assert (done.returncode, len(leftovers)) == (-signal.SIGXFSZ, 1)
    else:
        assert f"{name}: cannot be written: File too large" in done.stderr
        assert not leftovers
