"""Loading a file runs no code from it, and reads no other but a scenario's map."""

import json
import re
import sys
from pathlib import Path

import pytest

from support import SAMPLES
from support.programs import run
from wits import native
from wits.battles import Scenario
from wits.errors import InputError
from wits.shipping.godot.demo import last_json_line

#: The first round imports whatever the readers need, so that the second shows their own doings.
WATCHED = """
import json, sys
from pathlib import Path
from wits.battles import Scenario
from wits.logs import read_logs
from wits.maps import Map
from wits.models import Model

readers = {".wmap": Map.load, ".wbattle": Scenario.load, ".onnx": Model.load}
events, seen = [], {}
sys.addaudithook(lambda event, details: events.append((event, details)))
for path in map(Path, 2 * sys.argv[1:]):
    events.clear()
    readers.get(path.suffix, lambda log: read_logs([log]))(path)
    risky = ("open", "exec", "compile", "import", "subprocess", "os.system", "socket", "pickle")
    seen[path.name] = [f"{x} {Path(str(y[0])).name}" for x, y in events[:] if x.startswith(risky)]
print(json.dumps(seen))
"""


def test_python_opens_the_file_and_does_nothing_else(tmp_path):
    imported = tmp_path / "imported.wmap"
    source = 'source file ["/etc/passwd", "0"]\nrows\n'
    imported.write_text((SAMPLES / "version1.wmap").read_text().replace("rows\n", source))
    names = "version1.wbattle", "version1_tactics.wbattle", "version1.jsonl"
    files = [imported, SAMPLES / "models/version1_ranker.onnx", *(SAMPLES / x for x in names)]
    expected = {file.name: {f"open {file.name}"} for file in files}
    expected["version1_tactics.wbattle"].add("open version1_hexagons.wmap")
    seen = last_json_line(run(sys.executable, "-c", WATCHED, *files))
    assert {name: set(events) for name, events in seen.items()} == expected


@pytest.mark.skipif(sys.platform != "linux", reason="it reads an ELF file")
def test_the_library_cannot_open_a_file_or_start_a_program():
    used = set(re.findall(r" U (\w+)", run("nm", "-D", native.LIBRARY_PATH)))
    assert "malloc" in used
    assert not [x for x in used if re.match(r"_*(f|fre|p)?open|exec|system|fork|posix_spawn", x)]


@pytest.mark.parametrize("path", ["/etc/passwd", "../secret.txt", "/maps/town.wmap", "C:/a.wmap"])
def test_a_scenario_can_name_only_a_map_and_only_from_its_own_folder(tmp_path, path):
    data = json.loads((SAMPLES / "version1_tactics.wbattle").read_text())
    Path(tmp_path / "fight.wbattle").write_text(json.dumps(data | {"map": path}))
    with pytest.raises(InputError, match=r"map: expected the path of a \.wmap"):
        Scenario.load(tmp_path / "fight.wbattle")
